//! The small changes that might put a student's program right. `fixes/` tries them.
//!
//! | Files | What they are for |
//! |---|---|
//! | `repairs/` | Changes that might make a program compile |
//! | `slips/` | Changes that are made from the student's own code |
//! | `wording`, `spacing`, `specifiers` | Changes to printed strings, and the reading of formats |
//! | `borrowed/`, `translation` | A small piece of a solution's, in its language or in another |
//! | `members`, `counterparts`, `transplant` | A member renamed, or a whole one of a solution's |
//! | `mapping`, `alignment` | Which of the student's variables and pieces match a solution's |
//! | `offers`, `cost`, `tidy` | Gathering changes, with their repeats, and putting them in order |
//! | `shape`, `literals` | Knowing one mistake in two programs, and finding answers typed in |

mod alignment;
mod borrowed;
mod change;
mod cost;
mod counterparts;
mod literals;
mod mapping;
mod members;
mod offers;
pub mod repairs;
mod shape;
mod slips;
mod spacing;
mod specifiers;
#[cfg(test)]
mod tests;
mod tidy;
mod translation;
mod transplant;
mod wording;

pub use change::{Change, ChangeKind};
pub use literals::literals;
pub use members::{Member, member_changes, members};
pub use shape::shape;
pub use slips::prints;
pub use translation::formulas_in;

use std::collections::BTreeSet;
use std::ops::Range;

use crate::language::Toolchain;
use crate::syntax::Code;
use offers::Offers;

/// About 1,500 lines. Some of the work grows with the square of a file's size.
const MOST_TOKENS: usize = 12_000;
const MOST_VARIABLES: usize = 600;

/// Changes of a token, a statement or a string, cheapest first and then by position. `solutions`
/// are the texts of correct files in the same language.
pub fn small_changes(toolchain: &Toolchain, text: &str, solutions: &[&str]) -> Vec<Change> {
    let read = |text| toolchain.read(text).filter(is_small_enough);
    let Some(code) = read(text) else {
        return Vec::new();
    };
    let solutions: Vec<Code> = solutions.iter().copied().filter_map(read).collect();
    let mut offers = Offers::new(&code);
    slips::offer(&code, &solutions, &mut offers);
    wording::offer(&code, &solutions, &mut offers);
    spacing::offer(&code, &mut offers);
    borrowed::offer(&code, &solutions, &mut offers);
    offers.finish()
}

fn is_small_enough(code: &Code) -> bool {
    code.tokens.len() <= MOST_TOKENS && code.variables.len() <= MOST_VARIABLES
}

/// Whether a file has no small changes only because of its size.
pub fn is_too_large(toolchain: &Toolchain, text: &str) -> bool {
    // Each variable takes several bytes to declare, so a short text need not be read.
    text.len() > 4 * MOST_VARIABLES
        && toolchain
            .read(text)
            .is_some_and(|code| !is_small_enough(&code))
}

/// The small changes in a file that is too large. It leaves out each function that has none of
/// `lines`, and each that a solution has too.
pub fn small_changes_near(
    toolchain: &Toolchain,
    text: &str,
    solutions: &[&str],
    lines: &BTreeSet<usize>,
) -> Vec<Change> {
    let theirs = Vec::from_iter(solutions.iter().map(|text| members(toolchain, text)));
    let line_ends = Vec::from_iter(text.match_indices('\n').map(|(offset, _)| offset));
    let line_of = |offset: usize| line_ends.partition_point(|&end| end < offset) + 1;
    let (mut kept, mut left_out) = (Vec::new(), Vec::new());
    for member in members(toolchain, text) {
        let own_lines = line_of(member.range.start)..=line_of(member.range.end);
        let is_right = theirs
            .iter()
            .flatten()
            .any(|correct| correct.tokens == member.tokens);
        if is_right || lines.range(own_lines).next().is_none() {
            left_out.push(member.range);
        } else {
            kept.push(member.name);
        }
    }
    let mut shortened = Vec::new();
    for (solution, mut members) in solutions.iter().zip(theirs) {
        members.retain(|member| !kept.contains(&member.name));
        shortened.push(blanked(
            solution,
            members.into_iter().map(|member| member.range),
        ));
    }
    let shortened = Vec::from_iter(shortened.iter().map(String::as_str));
    small_changes(toolchain, &blanked(text, left_out), &shortened)
}

/// The text with spaces in some ranges, so that the rest keeps its offsets.
fn blanked(text: &str, ranges: impl IntoIterator<Item = Range<usize>>) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for offset in ranges.into_iter().flatten() {
        if !matches!(bytes[offset], b'\r' | b'\n') {
            bytes[offset] = b' ';
        }
    }
    String::from_utf8(bytes).expect("a member starts and ends between characters")
}
