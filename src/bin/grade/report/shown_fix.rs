//! A fix as a reader sees it: the lines to look at, or the change itself.
//!
//! Every string here is safe to show.

use similar::{ChangeTag, TextDiff};

use super::diff::Row;
use super::words::{self, Audience, Reader};
use crate::results::{Findings, Fix, FixShown, Mistake};
use crate::text::{clip, count, printable, visible};

const MOST_PLACES: usize = 6;
const MOST_ROWS: usize = 60;
const MOST_LINE_BYTES: usize = 400;

/// The default shows nothing.
#[derive(Default)]
pub struct ShownFix {
    /// Whole sentences.
    pub remarks: Vec<String>,
    pub places: Vec<Place>,
}

pub struct Place {
    pub label: String,
    pub rows: Vec<Row>,
}

impl ShownFix {
    pub fn of_mistake(mistake: &Mistake, reader: Reader) -> Self {
        let mut shown = reader.fix_shown;
        let is_student = reader.audience == Audience::Students;
        if shown == FixShown::None || (is_student && mistake.fix_may_be_luck) {
            return Self::default();
        }
        // Release c832e30 stored a whole member of the solution's as a fix.
        let is_member = mistake.cause.is_of_member();
        if is_student && is_member {
            shown = FixShown::None;
        }
        let mut fix = Self::new(&mistake.fix, shown);
        // The code may hold the values of a hidden case, so only its place is told.
        if is_student && mistake.evidence.hidden && !is_member {
            fix = Self::new(&mistake.fix, FixShown::Line);
            let labels = fix.places.drain(..).map(|place| place.label + ".");
            fix.remarks.extend(labels);
        }
        if let Some(member) = words::fixes::member(&mistake.cause) {
            fix.remarks.insert(0, visible(&member));
        }
        fix
    }

    /// The change with which a program compiles.
    pub fn to_compile(findings: &Findings, reader: Reader) -> Self {
        let Some(found) = &findings.compile_fix else {
            return Self::default();
        };
        match reader.fix_shown {
            // Students should know what was graded in place of their own code.
            FixShown::Line if findings.ran() => Self::new(&found.fix, FixShown::Patch),
            shown => Self::new(&found.fix, shown),
        }
    }

    fn new(fixes: &[Fix], shown: FixShown) -> Self {
        let place = match shown {
            FixShown::None => return Self::default(),
            FixShown::Line => own_lines,
            FixShown::Patch => change,
        };
        let mut remarks = Vec::new();
        if fixes.len() > MOST_PLACES {
            let places = count(fixes.len(), "place");
            remarks.push(format!(
                "It has to be fixed in {places}. These are the first {MOST_PLACES}."
            ));
        }
        let places = fixes.iter().take(MOST_PLACES).map(place).collect();
        Self { remarks, places }
    }
}

fn own_lines(fix: &Fix) -> Place {
    let lines = fix.before.lines().map(|line| (' ', line)).collect();
    Place {
        label: visible(&words::fixes::where_to_look(fix)),
        rows: rows(lines),
    }
}

fn change(fix: &Fix) -> Place {
    let before: Vec<&str> = fix.before.lines().collect();
    let after: Vec<&str> = fix.after.lines().collect();
    let mut lines = Vec::new();
    let diff = TextDiff::from_slices(&before, &after);
    for change in diff.iter_all_changes() {
        let sign = match change.tag() {
            ChangeTag::Delete => '-',
            ChangeTag::Insert => '+',
            ChangeTag::Equal => ' ',
        };
        lines.push((sign, change.value()));
    }
    Place {
        label: visible(&words::fixes::change_label(fix)),
        rows: rows(lines),
    }
}

/// Without the indentation that all the lines share.
fn rows(lines: Vec<(char, &str)>) -> Vec<Row> {
    let mut rows = Vec::new();
    for &(sign, line) in lines.iter().take(MOST_ROWS) {
        let text = printable(&clip(line.trim_end(), MOST_LINE_BYTES));
        rows.push(Row { sign, text });
    }
    let shared = rows
        .iter()
        .filter_map(|row| row.text.find(|character| character != ' '))
        .min()
        .unwrap_or(0);
    for row in &mut rows {
        row.text.drain(..shared.min(row.text.len()));
    }
    if lines.len() > MOST_ROWS {
        let text = format!("<{} lines in all>", lines.len());
        rows.push(Row { sign: ' ', text });
    }
    rows
}
