//! The class on a terminal.

use console::{Alignment, measure_text_width, pad_str, truncate_str};

use super::points;
use crate::model::{ExerciseResult, Points, Results, Status, Student, Submission};
use crate::score::{Grade, roll};
use crate::text::{count, list, visible};

/// Columns that line up. The cells may hold students' text.
pub fn aligned(rows: &[Vec<String>]) -> String {
    let rows: Vec<Vec<String>> = rows
        .iter()
        .map(|row| row.iter().map(|cell| visible(cell)).collect())
        .collect();
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|it| measure_text_width(it))
            .max()
    };
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .zip(&widths)
            .map(|(cell, &width)| pad_str(cell, width, Alignment::Left, None));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// An exercise's points, and why when they are not by deduction.
pub fn cell(exercise: &ExerciseResult) -> String {
    let why = match exercise.status {
        Status::Perfect | Status::Errors => "",
        Status::Mercy => " mercy",
        Status::DoesNotCompile => " no compile",
        Status::Missing => " missing",
        Status::Ungraded => " ungraded",
    };
    format!("{}{why}", points(exercise.points))
}

pub fn flags(submission: &Submission) -> String {
    let flags = [
        (submission.needs_review, "review".to_owned()),
        (submission.late, "late".into()),
        (submission.superseded_by.is_some(), "superseded".into()),
        (
            submission.points != submission.automatic_points,
            format!("automatic {}", points(submission.automatic_points)),
        ),
    ];
    list(
        flags
            .iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, flag)| flag),
        flags.len(),
    )
}

pub fn class(results: &Results) -> String {
    let exercises = results
        .submissions
        .first()
        .map_or(&[][..], |submission| &submission.exercises);
    let titles = exercises
        .iter()
        .map(|it| format!("{} /{}", it.name, it.max_points));
    let mut rows = vec![
        ["submission".into()]
            .into_iter()
            .chain(titles)
            .chain([format!("total /{}", results.max_points)])
            .collect(),
    ];
    for submission in &results.submissions {
        let id = truncate_str(&visible(&submission.id), 36, "…").into_owned();
        let cells = submission
            .exercises
            .iter()
            .map(cell)
            .chain([points(submission.points), flags(submission)]);
        rows.push([id].into_iter().chain(cells).collect());
    }
    format!(
        "{}\n{}",
        aligned(&rows),
        summary(results)
            .iter()
            .map(|line| visible(line) + "\n")
            .collect::<String>()
    )
}

/// What the instructor should know about the class as a whole, a line each.
pub fn summary(results: &Results) -> Vec<String> {
    let counting = || {
        results
            .submissions
            .iter()
            .filter(|submission| submission.superseded_by.is_none())
    };
    let mut scores: Vec<Points> = counting()
        .filter_map(|submission| submission.points)
        .collect();
    scores.sort();
    let mut lines = vec![count(counting().count(), "submission")];
    if !scores.is_empty() {
        let middle = scores[scores.len() / 2]
            .as_f64()
            .midpoint(scores[(scores.len() - 1) / 2].as_f64());
        let mean = scores.iter().copied().sum::<Points>().as_f64() / scores.len() as f64;
        lines[0] += &format!(
            "; mean {mean:.1} and median {} of {}",
            (middle * 100.0).round() / 100.0,
            results.max_points
        );
    }
    lines[0].push('.');
    lines.push(results.rubric.policy());
    let noting = |start: &str| -> Vec<String> {
        counting()
            .filter(|it| it.notes.iter().any(|note| note.starts_with(start)))
            .map(|it| it.id.clone())
            .collect()
    };
    let has_unchecked = |it: &&ExerciseResult| {
        it.requirements
            .iter()
            .any(|requirement| requirement.cost.is_none())
    };
    let unchecked: std::collections::BTreeSet<&String> = counting()
        .flat_map(|it| &it.exercises)
        .filter(has_unchecked)
        .map(|it| &it.name)
        .collect();
    let disputed = roll(results)
        .into_iter()
        .filter(|row| row.grade() == Grade::Disputed);
    let lists = [
        (
            "Unchecked requirements, which output cannot show, in",
            unchecked.into_iter().cloned().collect(),
        ),
        (
            "Not graded",
            counting()
                .filter(|it| it.points.is_none())
                .map(|it| it.id.clone())
                .collect(),
        ),
        (
            "Handed in nothing",
            results.absent.iter().map(Student::label).collect(),
        ),
        (
            "In two teams with different scores",
            disputed.map(|row| row.mentions[0].label()).collect(),
        ),
        ("Identical code", noting("Identical code")),
        ("README incomplete", noting("README")),
        (
            "Set aside",
            results
                .set_aside
                .iter()
                .map(|it| format!("{} ({})", it.path, it.reason))
                .collect::<Vec<String>>(),
        ),
    ];
    lines.extend(
        lists
            .into_iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(what, names)| format!("{what}: {}.", list(names, 12))),
    );
    lines.extend((!results.sandboxed).then(|| "The programs ran without the sandbox.".into()));
    lines
}

/// Whose score differs from an earlier run's.
pub fn changes(before: &Results, after: &Results) -> String {
    let score = |results: &Results, id: &str| {
        results
            .submissions
            .iter()
            .find(|it| it.id == id)
            .map(|it| it.points)
    };
    let gone = before
        .submissions
        .iter()
        .filter(|it| score(after, &it.id).is_none());
    let shown = |score: Option<Option<Points>>| {
        score.map_or("absent".into(), |it| {
            it.map_or("ungraded".into(), |it| it.to_string())
        })
    };
    let changed = after
        .submissions
        .iter()
        .chain(gone)
        .filter(|it| score(before, &it.id) != score(after, &it.id));
    let rows: Vec<Vec<String>> = changed
        .map(|it| {
            vec![
                String::new(),
                it.id.clone(),
                format!(
                    "{} -> {}",
                    shown(score(before, &it.id)),
                    shown(score(after, &it.id))
                ),
            ]
        })
        .collect();
    if rows.is_empty() {
        "No score has changed.\n".into()
    } else {
        format!("Changed scores:\n{}", aligned(&rows))
    }
}
