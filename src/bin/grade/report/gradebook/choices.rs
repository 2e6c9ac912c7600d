//! What the instructor chooses about filling in a gradebook.

use anyhow::{Result, bail};

use crate::text::{list, regex};

#[derive(clap::Args, Default)]
pub struct Choices {
    /// The heading of the column to fill in, or a part of it
    #[arg(long, value_name = "HEADING")]
    pub column: Option<String>,
    /// Also fill in the scores that still need review, and those of drafts
    #[arg(long)]
    pub provisional: bool,
    /// Give 0 to students who handed in nothing
    #[arg(long)]
    pub zero_missing: bool,
    /// What to do when the gradebook's maximum is not the assignment's
    #[arg(long, value_enum, value_name = "HOW")]
    pub points: Option<Scaling>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Scaling {
    /// Scale each score to the gradebook's maximum
    Scaled,
    /// Write each score as it is
    Raw,
}

impl Choices {
    /// The column that the instructor named, or the only assignment's, or the one with our title.
    pub fn column(&self, headings: &[String], assignments: &[usize], title: &str) -> Result<usize> {
        match (&self.column, assignments) {
            (Some(wanted), _) => column_named(headings, wanted, assignments),
            (None, [only]) => Ok(*only),
            (None, _) => column_named(headings, title, assignments),
        }
    }
}

/// The one column among these whose heading is, or else contains, what the instructor typed.
pub fn column_named(headings: &[String], wanted: &str, among: &[usize]) -> Result<usize> {
    let wanted = wanted.trim().to_lowercase();
    let mut exact = Vec::new();
    let mut partial = Vec::new();
    for &column in among {
        let heading = headings[column].trim().to_lowercase();
        // After the title, Canvas puts the assignment's number, and Brightspace its kind.
        if regex!(r"\s*(\(\d+\)|points grade\b.*)$").replace(&heading, "") == wanted {
            exact.push(column);
        }
        if has_part(&heading, &wanted) {
            partial.push(column);
        }
    }
    let found = if exact.is_empty() { partial } else { exact };
    let [only] = found[..] else {
        let headings = among.iter().map(|&column| &headings[column]);
        bail!(
            "choose the column with --column; there are: {}",
            list(headings, 40)
        );
    };
    Ok(only)
}

/// A part may not cut a number in two: `lab 1` is no part of `lab 10`, nor of `lab 1.5`.
fn has_part(heading: &str, part: &str) -> bool {
    let starts_with_digit = part.starts_with(char::is_numeric);
    let ends_with_digit = part.ends_with(char::is_numeric);
    heading.match_indices(part).any(|(start, _)| {
        let (before, after) = (&heading[..start], &heading[start + part.len()..]);
        let cuts_start = starts_with_digit && regex!(r"\d\.?$").is_match(before);
        let cuts_end = ends_with_digit && regex!(r"^\.?\d").is_match(after);
        !cuts_start && !cuts_end
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_assignments_number_is_never_taken_for_ours() {
        let headings = ["Lab 10 (5502)", "Lab 1.5 (5503)", "Quiz 2: loops (7)"].map(String::from);
        for title in ["Lab 1", "502"] {
            assert!(
                Choices::default()
                    .column(&headings, &[0, 2], title)
                    .is_err(),
                "{title}"
            );
        }
        assert!(column_named(&headings, "lab 1", &[1, 2]).is_err());
        assert_eq!(column_named(&headings, "quiz 2", &[0, 1, 2]).unwrap(), 2);
    }

    #[test]
    fn a_whole_title_goes_before_a_part_of_one() {
        let headings = ["Lab 10 (5502)", "Lab 1 (5501)", "Quiz (7)"].map(String::from);
        let named = |wanted| column_named(&headings, wanted, &[0, 1, 2]);
        assert_eq!(named(" lab 1").unwrap(), 1);
        assert_eq!(named("5502").unwrap(), 0);
        assert!(
            named("lab")
                .unwrap_err()
                .to_string()
                .contains("Lab 10 (5502), Lab 1 (5501)")
        );
    }
}
