//! The small changes that might put a student's program right. `judge/fixes/` tries them.
//!
//! | Files | What they are for |
//! |---|---|
//! | `code/` | One tree for every language, with types, variables and edits that keep the layout |
//! | `slips/` | Changes that are made from the student's own code |
//! | `wording`, `specifiers` | Changes to printed strings, and the reading of formats |
//! | `borrowed/` | A small piece of a solution's |
//! | `members`, `counterparts`, `transplant` | A member renamed, or a whole one of a solution's |
//! | `mapping`, `alignment` | Which of the student's variables and pieces match a solution's |
//! | `offers` | Gathering changes, with their repeats, and putting them in order |
//! | `shape`, `literals` | Knowing one mistake in two programs, and finding answers typed in |

mod alignment;
mod borrowed;
mod change;
mod code;
mod counterparts;
mod literals;
mod mapping;
mod members;
mod offers;
mod shape;
mod slips;
mod specifiers;
#[cfg(test)]
mod tests;
mod transplant;
mod wording;

pub use change::{Change, ChangeKind};
pub use literals::literals;
pub use members::{member_changes, members};
pub use shape::shape;

use super::Toolchain;
use code::Code;
use offers::Offers;

/// About 1,500 lines. Some of the work grows with the square of a file's size.
const MOST_TOKENS: usize = 12_000;
const MOST_VARIABLES: usize = 600;

/// Changes of a token, a statement or a string, cheapest first and then by position. `solutions`
/// are the texts of correct files in the same language.
pub fn small_changes(toolchain: &Toolchain, text: &str, solutions: &[&str]) -> Vec<Change> {
    let read = |text| {
        let code = Code::read(toolchain.syntax()?, text)?;
        (code.tokens.len() <= MOST_TOKENS && code.variables.len() <= MOST_VARIABLES).then_some(code)
    };
    let Some(code) = read(text) else {
        return Vec::new();
    };
    let solutions: Vec<Code> = solutions.iter().copied().filter_map(read).collect();
    let mut offers = Offers::new(&code);
    slips::offer(&code, &solutions, &mut offers);
    wording::offer(&code, &solutions, &mut offers);
    borrowed::offer(&code, &solutions, &mut offers);
    offers.finish()
}
