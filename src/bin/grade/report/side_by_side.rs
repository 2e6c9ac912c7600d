//! Two submissions that share code, as the instructor's page shows them.

use crate::model::Sources;
use crate::results::{Passages, Results, SimilarPair};
use crate::text::{printable, visible};

pub struct SideBySide {
    pub percent: f64,
    pub sides: [Side; 2],
}

pub struct Side {
    pub id: String,
    /// An index of the results' submissions.
    pub number: usize,
    pub names: String,
    /// Those that have a shared passage.
    pub files: Vec<MarkedFile>,
}

pub struct MarkedFile {
    pub path: String,
    /// Each with whether it is shared.
    pub lines: Vec<(String, bool)>,
}

impl SideBySide {
    /// Absent when the results do not have both submissions.
    pub fn new(pair: &SimilarPair, results: &Results, sources: &Sources) -> Option<Self> {
        Some(Self {
            percent: pair.percent(),
            sides: [
                side(&pair.a, &pair.a_lines, results, sources)?,
                side(&pair.b, &pair.b_lines, results, sources)?,
            ],
        })
    }
}

fn side(id: &str, passages: &Passages, results: &Results, sources: &Sources) -> Option<Side> {
    let number = results.submissions.iter().position(|one| one.id == id)?;
    let students = results.submissions[number].students.iter();
    let names = Vec::from_iter(students.map(|student| student.name.as_str()));
    let mut files = Vec::new();
    for file in sources.get(id).into_iter().flatten() {
        let Some(passages) = passages.get(&file.path) else {
            continue;
        };
        let mut lines = Vec::new();
        for (line, text) in (1..).zip(printable(&file.text).lines()) {
            let is_shared = passages
                .iter()
                .any(|&(first, last)| (first..=last).contains(&line));
            lines.push((text.to_owned(), is_shared));
        }
        files.push(MarkedFile {
            path: visible(&file.path),
            lines,
        });
    }
    Some(Side {
        id: visible(id),
        number,
        names: visible(&names.join(", ")),
        files,
    })
}
