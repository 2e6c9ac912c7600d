//! `grades.csv`: a row for each student.

use anyhow::Result;

use crate::model::{Points, Results, Submission};
use crate::score::{Grade, roll};
use crate::text::visible;

pub fn render(results: &Results) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let exercises = results
        .submissions
        .first()
        .map_or(&[][..], |submission| &submission.exercises);
    let fixed = [
        "name",
        "id",
        "submission",
        "points",
        "max_points",
        "automatic_points",
        "needs_review",
        "late",
    ];
    let titles = fixed
        .into_iter()
        .chain(exercises.iter().map(|exercise| exercise.name.as_str()));
    writer.write_record(titles.chain(["notes"]).map(inert))?;
    let number =
        |points: Option<Points>| points.map(|points| points.to_string()).unwrap_or_default();
    for row in roll(results) {
        let (points, needs_review, note) = match row.grade() {
            Grade::Final(points) => (Some(points), false, None),
            Grade::Provisional(points) => (Some(points), true, None),
            Grade::Ungraded | Grade::Disputed => (None, true, None),
            Grade::NothingHandedIn => (None, false, Some("Handed in nothing".to_owned())),
        };
        let only: Option<&Submission> = row
            .submissions
            .first()
            .copied()
            .filter(|_| row.submissions.len() == 1);
        let set = row
            .mentions
            .iter()
            .filter_map(|it| it.set_score.as_ref())
            .chain(only.and_then(|it| it.set_score.as_ref()));
        let notes = set
            .take(1)
            .map(|set| format!("Score set: {}", set.reason))
            .chain(note);
        let notes: Vec<String> = notes
            .chain(row.submissions.iter().flat_map(|it| it.notes.clone()))
            .collect();
        let mut cells = vec![
            row.mentions
                .first()
                .map(|student| student.name.clone())
                .unwrap_or_default(),
            row.mentions
                .iter()
                .find_map(|student| student.id.clone())
                .unwrap_or_default(),
            row.submissions
                .iter()
                .map(|submission| submission.id.as_str())
                .collect::<Vec<&str>>()
                .join(" | "),
            number(points),
            results.max_points.to_string(),
            number(only.and_then(|submission| submission.automatic_points)),
            needs_review.to_string(),
            row.submissions
                .iter()
                .any(|submission| submission.late)
                .to_string(),
        ];
        cells.extend(
            (0..exercises.len())
                .map(|index| number(only.and_then(|it| it.exercises[index].points))),
        );
        cells.push(notes.join(" | "));
        writer.write_record(cells.iter().map(|cell| inert(cell)))?;
    }
    let bytes = writer.into_inner()?;
    // Excel needs the mark to read names as UTF-8; in plain ASCII it would only get in the way of scripts.
    Ok(if bytes.is_ascii() {
        bytes
    } else {
        ["\u{feff}".as_bytes(), &bytes].concat()
    })
}

/// A cell that no spreadsheet takes for a formula, even one that splits it at semicolons.
fn inert(cell: &str) -> String {
    crate::text::regex!(r#"(^|;)([\s"]*[-=+@＝＋－＠])"#)
        .replace_all(&visible(cell), "$1'$2")
        .into_owned()
}
