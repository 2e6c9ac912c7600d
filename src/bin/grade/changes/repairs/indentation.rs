//! Python's indentation. The grammar accepts nearly any, so the order matters here.

use super::rejected::{Rejected, Repair};
use crate::syntax::replace;

const STEP: &str = "    ";

pub fn repairs(rejected: &Rejected) -> Vec<Repair> {
    let is_misplaced = rejected.says("IndentationError")
        || rejected.says("TabError")
        || rejected.says("outside function")
        || rejected.says("outside loop")
        || starts_a_branch(rejected);
    if !rejected.file.is_python() || !is_misplaced {
        return Vec::new();
    }
    let mut repairs = without_tabs(rejected);
    let start = rejected.named_line().start;
    let Some(previous) = rejected.file.tokens_in(0..start).last() else {
        repairs.push(indented(rejected, start, ""));
        return repairs;
    };
    let own = rejected.file.indentation_at(start);
    let above = rejected.file.indentation_at(previous.start);
    if previous.text == ":" {
        let next = rejected
            .file
            .tokens_in(rejected.named_line().end..usize::MAX);
        if let Some(next) = next.first() {
            repairs.push(indented(
                rejected,
                start,
                rejected.file.indentation_at(next.start),
            ));
        }
        let step = if above.contains('\t') { "\t" } else { STEP };
        repairs.push(indented(rejected, start, &format!("{above}{step}")));
        return repairs;
    }
    // The depths of the blocks that are open here, the nearest to its own first.
    let mut depths = vec![above];
    for token in rejected.file.tokens_in(0..start).iter().rev() {
        let depth = rejected.file.indentation_at(token.start);
        if depths.iter().all(|deeper| depth.len() < deeper.len()) {
            depths.push(depth);
        }
    }
    depths.sort_by_key(|depth| depth.len().abs_diff(own.len()));
    for depth in depths {
        repairs.push(indented(rejected, start, depth));
    }
    // The line above may be the one that is out of place.
    repairs.push(indented(rejected, previous.start, own));
    repairs
}

/// An `else` at the wrong depth is only "invalid syntax".
fn starts_a_branch(rejected: &Rejected) -> bool {
    let line = rejected.file.text[rejected.named_line()].trim();
    let is_branch = line == "else:" || line.starts_with("elif ") || line.starts_with("except");
    is_branch && line.ends_with(':')
}

/// Gives the line in which a byte lies another indentation.
fn indented(rejected: &Rejected, offset: usize, indentation: &str) -> Repair {
    let start = rejected.file.line_start(offset);
    let end = start + rejected.file.indentation_at(offset).len();
    vec![replace(start..end, indentation)]
}

/// Spaces for the tabs in a file that mixes them, at each width that an editor may have shown.
fn without_tabs(rejected: &Rejected) -> Vec<Repair> {
    let text = rejected.file.text;
    if !text.contains("\n\t") || !text.contains("\n ") {
        return Vec::new();
    }
    let mut repairs = Vec::new();
    for width in [4, 8, 2] {
        let mut repair = Vec::new();
        for (line_end, _) in text.match_indices('\n') {
            let spaces = rejected
                .file
                .indentation_at(line_end + 1)
                .replace('\t', &" ".repeat(width));
            repair.extend(indented(rejected, line_end + 1, &spaces));
        }
        repairs.push(repair);
    }
    repairs
}
