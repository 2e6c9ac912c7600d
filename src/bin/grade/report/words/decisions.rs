//! What reviewers decided, in words.

use jiff::Timestamp;

use crate::results::{Annotation, Decisions, Ruling};
use crate::score::Addressee;
use crate::text::{count, list};

/// One entry of `decisions.toml`.
pub struct Entry<'a> {
    pub by: Option<&'a str>,
    pub at: Option<Timestamp>,
    pub sentence: String,
}

impl Entry<'_> {
    /// Who made it, and when.
    pub fn signature(&self) -> String {
        let by = self.by.unwrap_or("Unsigned");
        match self.at {
            Some(at) => format!("{by}, {}", at.strftime("%F %R UTC")),
            None => by.to_owned(),
        }
    }
}

pub fn ruling(ruling: Ruling) -> String {
    match ruling {
        Ruling::Keep => "kept".into(),
        Ruling::Waive => "waived".into(),
        Ruling::Points(points) => format!("set to {points}"),
    }
}

/// The oldest first.
pub fn history(decisions: &Decisions) -> Vec<Entry<'_>> {
    let mut entries = Vec::new();
    for entry in &decisions.decisions {
        let who = list(entry.submissions.keys(), 3);
        let verb = entry.ruling.map_or("commented on".into(), ruling);
        let mut sentence = format!("For {who}, {verb}: {}", entry.about);
        if let Some(comment) = &entry.comment {
            sentence += &format!(" Comment: {comment}");
        }
        entries.push((&entry.by, entry.at, sentence));
    }
    for entry in &decisions.scores {
        let who = Addressee::of_score(entry).label();
        let score = match entry.points {
            Some(points) => format!("set the score to {points}"),
            None => "made the score automatic again".into(),
        };
        let sentence = format!("For {who}, {score}: {}", entry.reason);
        entries.push((&entry.by, entry.at, sentence));
    }
    for entry in &decisions.annotations {
        let who = Addressee::of_annotation(entry).label();
        let verb = match entry.adjust {
            Some(adjust) => format!("adjusted the score by {adjust}"),
            None => format!("commented{}", place(entry)),
        };
        entries.push((
            &entry.by,
            entry.at,
            format!("For {who}, {verb}: {}", entry.text),
        ));
    }
    entries.sort_by_key(|&(_, at, _)| at);
    let mut history = Vec::new();
    for (by, at, sentence) in entries {
        history.push(Entry {
            by: by.as_deref(),
            at,
            sentence,
        });
    }
    history
}

fn place(annotation: &Annotation) -> String {
    match &annotation.line {
        Some(line) => format!(" on line {} of {}", line.number, line.file),
        None => String::new(),
    }
}

/// As a report shows it. `student` is named when it is not for the whole team.
pub fn annotation(annotation: &Annotation, student: Option<&str>, is_score_set: bool) -> String {
    let whom = student
        .map(|name| format!(" for {name}"))
        .unwrap_or_default();
    let text = &annotation.text;
    match annotation.adjust {
        None => format!("Instructor's comment{whom}{}: {text}", place(annotation)),
        Some(adjust) if is_score_set => {
            format!("An adjustment of {adjust}{whom} does not count, since the score was set.")
        }
        Some(adjust) => {
            let sign = if f64::from(adjust) < 0.0 { '-' } else { '+' };
            format!(
                "Adjustment{whom}: {sign}{}. {text}",
                count(adjust.size(), "point")
            )
        }
    }
}
