//! Which slips an exercise's cases would let through, for `grade verify`.

use std::fmt::Write;

use crate::fixes::{MissedSlip, Planting};
use crate::model::Entry;
use crate::text::count;

const MOST_LISTED: usize = 6;

/// It is empty when nothing was planted.
pub fn report(exercise: &str, planting: &Planting) -> String {
    if planting.planted == 0 {
        return String::new();
    }
    let planted = count(planting.planted, "slip");
    let caught = planting.caught;
    let mut text =
        format!("The cases of {exercise} catch {caught} of {planted} planted in its solution.\n");
    for slip in planting.missed.iter().take(MOST_LISTED) {
        text += &missed(slip);
    }
    if let Some(more @ 1..) = planting.missed.len().checked_sub(MOST_LISTED) {
        let _ = writeln!(text, "  Slips get by in {}.", count(more, "more line"));
    }
    text
}

fn missed(slip: &MissedSlip) -> String {
    let one_line = |code: &str| Vec::from_iter(code.split_whitespace()).join(" ");
    let place = format!("Line {} of {}", slip.change.line, slip.change.file);
    let mut text = match one_line(&slip.change.after).as_str() {
        "" => format!("  {place} can be deleted."),
        after => format!("  {place} can be changed to `{after}`."),
    };
    let input = &slip.telling_input;
    let case = match &input.entry {
        Entry::Calls(calls) => calls,
        _ => &input.typed,
    };
    text += " This case would catch that:\n";
    if !input.arguments.is_empty() {
        let words = shlex::try_join(input.arguments.iter().map(String::as_str));
        let _ = writeln!(text, "      Arguments: {}", words.unwrap_or_default());
    }
    for line in case.lines() {
        let _ = writeln!(text, "      {line}");
    }
    text
}
