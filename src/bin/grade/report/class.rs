//! The class as a whole: its table of scores, its summary, and what changed since the last run.

use std::collections::{BTreeMap, BTreeSet};

use console::truncate_str;

use super::table::aligned;
use super::words::{self, scores::points};
use crate::model::Points;
use crate::results::{ExerciseResult, Results, Status, Student, Submission, TeamNote};
use crate::score::{Grade, points_of, student_grades, student_key};
use crate::text::{count, list, visible};

const MOST_ID_COLUMNS: usize = 36;
const MOST_NAMES_IN_A_LINE: usize = 12;
const MOST_PAIRS_IN_A_LINE: usize = 3;
pub(super) const LATE_COLUMN: &str = "late penalty";
pub(super) const UNKNOWN_IN_DECISIONS: &str =
    "Decisions are kept for submissions that are not in this class";

/// The table of scores, and the summary under it.
pub fn overview(results: &Results) -> String {
    let mut titles = vec!["submission".to_owned()];
    for exercise in results.exercises() {
        titles.push(format!("{} /{}", exercise.name, exercise.max_points));
    }
    titles.extend(results.late_work.as_ref().map(|_| LATE_COLUMN.to_owned()));
    titles.push(format!("total /{}", results.max_points));
    let mut rows = vec![titles];
    for submission in &results.submissions {
        let id = visible(&submission.id);
        let mut row = vec![truncate_str(&id, MOST_ID_COLUMNS, "…").into_owned()];
        row.extend(submission.exercises.iter().map(cell));
        row.extend(results.late_work.as_ref().map(|_| late_cell(submission)));
        row.extend([points(submission.points), flags(submission)]);
        rows.push(row);
    }
    format!("{}\n{}\n", aligned(&rows), summary(results).join("\n"))
}

/// An exercise's points, and why when they are not by deduction.
pub fn cell(exercise: &ExerciseResult) -> String {
    let why = match exercise.score.status {
        Status::Perfect | Status::Errors => "",
        Status::Mercy => " mercy",
        Status::DoesNotCompile => " no compile",
        Status::Missing => " missing",
        Status::Ungraded => " ungraded",
    };
    format!("{}{why}", points(exercise.score.points))
}

pub fn late_cell(submission: &Submission) -> String {
    let is_in_doubt = submission.needs_review && submission.may_be_late();
    match (submission.late_penalty, is_in_doubt) {
        (Points::ZERO, false) => "0".into(),
        (Points::ZERO, true) => "?".into(),
        (points, false) => format!("-{points}"),
        (points, true) => format!("-{points}?"),
    }
}

pub fn flags(submission: &Submission) -> String {
    let mut flags = Vec::new();
    if submission.needs_review {
        flags.push("review".to_owned());
    }
    if submission.late {
        flags.push("late".into());
    }
    if !submission.counts() {
        flags.push("superseded".into());
    }
    if submission.points != submission.automatic_points {
        flags.push(format!("automatic {}", points(submission.automatic_points)));
    }
    flags.join(", ")
}

/// What the instructor should know about the class, a line each, safe to show.
pub fn summary(results: &Results) -> Vec<String> {
    let mut lines = vec![averages(results), words::scores::policy(&results.rubric)];
    if let Some(late) = &results.late_work {
        let late_lines = words::late::summary(late, results.max_points);
        lines.extend(late_lines.iter().map(|line| visible(line)));
    }
    let mut add = |heading: &str, names: Vec<String>| {
        if !names.is_empty() {
            lines.push(visible(&format!(
                "{heading}: {}.",
                list(names, MOST_NAMES_IN_A_LINE)
            )));
        }
    };
    add(
        "Requirements are left for you to check in",
        with_unchecked_requirements(results),
    );
    let with_lapsed = results
        .counting()
        .filter(|submission| submission.needs_review && !submission.stale_decisions.is_empty());
    add(
        "An earlier decision no longer applies to",
        with_lapsed
            .map(|submission| submission.id.clone())
            .collect(),
    );
    add(UNKNOWN_IN_DECISIONS, results.unknown_in_decisions.clone());
    let ungraded = results
        .counting()
        .filter(|submission| submission.points.is_none());
    add(
        "Not graded",
        ungraded.map(|submission| submission.id.clone()).collect(),
    );
    let rows = student_grades(results);
    for (heading, grade) in [
        ("Handed in nothing", Grade::NothingHandedIn),
        (
            "May be in a submission that was not matched",
            Grade::Unmatched,
        ),
        (
            "Named nowhere, but may be someone's partner",
            Grade::MayBePartner,
        ),
        ("In two teams with different scores", Grade::Disputed),
    ] {
        let such = rows.iter().filter(|row| row.grade() == grade);
        add(
            heading,
            such.map(|row| results.label_of(row.mentions[0])).collect(),
        );
    }
    add(
        "Identical code",
        with_team_note(results, |note| {
            matches!(note, TeamNote::IdenticalCode { .. })
        }),
    );
    let most_alike = results.similar.iter().take(MOST_PAIRS_IN_A_LINE);
    add(
        "The most similar code",
        most_alike
            .map(|pair| format!("{} and {} ({}%)", pair.a, pair.b, pair.percent()))
            .collect(),
    );
    add(
        "README incomplete",
        with_team_note(results, TeamNote::is_about_readme),
    );
    let mut set_aside = Vec::new();
    for entry in &results.set_aside {
        set_aside.push(format!(
            "{} ({})",
            entry.path,
            words::unread::set_aside(entry.reason)
        ));
    }
    add("Set aside", set_aside);
    if !results.sandboxed {
        lines.push("The programs ran without the sandbox.".into());
    }
    lines
}

fn averages(results: &Results) -> String {
    let submissions = count(results.counting().count(), "submission");
    let mut scores: Vec<Points> = results
        .counting()
        .filter_map(|submission| submission.points)
        .collect();
    if scores.is_empty() {
        return format!("{submissions}.");
    }
    scores.sort();
    let lower_middle = scores[(scores.len() - 1) / 2];
    let upper_middle = scores[scores.len() / 2];
    let median = [lower_middle, upper_middle]
        .into_iter()
        .sum::<Points>()
        .half();
    let mean = scores.iter().copied().sum::<Points>().as_f64() / scores.len() as f64;
    format!(
        "{submissions}; mean {mean:.1} and median {median} of {}.",
        results.max_points
    )
}

/// The names of the exercises in which someone's requirements are still unchecked.
fn with_unchecked_requirements(results: &Results) -> Vec<String> {
    let mut names = BTreeSet::new();
    for exercise in results
        .counting()
        .flat_map(|submission| &submission.exercises)
    {
        if exercise.findings.has_unchecked_requirements() {
            names.insert(exercise.name.clone());
        }
    }
    names.into_iter().collect()
}

/// The ids of the submissions that have such a note.
fn with_team_note(results: &Results, is_wanted: fn(&TeamNote) -> bool) -> Vec<String> {
    let mut ids = Vec::new();
    for submission in results.counting() {
        if submission.team_notes().any(is_wanted) {
            ids.push(submission.id.clone());
        }
    }
    ids
}

/// Whose score differs from what it was before a run or a decision.
pub fn changes(before: &Results, after: &Results) -> String {
    let mut ids: Vec<&String> = after.submissions.iter().map(|now| &now.id).collect();
    for earlier in &before.submissions {
        let is_renamed = |now: &Submission| now.former_ids.contains(&earlier.id);
        if !ids.contains(&&earlier.id) && !after.submissions.iter().any(is_renamed) {
            ids.push(&earlier.id);
        }
    }
    let mut rows = Vec::new();
    for id in ids {
        let now = after.submissions.iter().find(|now| now.id == *id);
        let is_new = before.submissions.iter().all(|old| old.id != *id);
        let old_id = now.filter(|_| is_new).and_then(|now| now.former_ids.last());
        let old = score_of(old_id.unwrap_or(id), before);
        let new = score_of(id, after);
        if old != new {
            rows.push(vec![String::new(), id.clone(), format!("{old} -> {new}")]);
        }
    }
    let (students_before, students_after) = (student_scores(before), student_scores(after));
    for (key, new) in &students_after {
        if let Some(old) = students_before.get(key)
            && (old.is_own || new.is_own)
            && old.points != new.points
        {
            let change = format!("{} -> {}", points(old.points), points(new.points));
            rows.push(vec![String::new(), new.label.clone(), change]);
        }
    }
    if rows.is_empty() {
        return "No score has changed.\n".into();
    }
    format!("Changed scores:\n{}", aligned(&rows))
}

struct StudentScore {
    label: String,
    points: Option<Points>,
    /// It was set or adjusted for this student, so it can change while the submission's does not.
    is_own: bool,
}

fn student_scores(results: &Results) -> BTreeMap<String, StudentScore> {
    let mut scores = BTreeMap::new();
    let mut add = |student: &Student, worked_out: Option<Points>| {
        let set = student.set_score.as_ref().map(|set| set.points);
        let score = StudentScore {
            label: results.label_of(student),
            points: set.or(worked_out),
            is_own: set.is_some() || !student.annotations.is_empty(),
        };
        let handle = student.handle().unwrap_or_default();
        scores.insert(format!("{} {handle}", student_key(student)), score);
    };
    for submission in results.counting() {
        for student in &submission.students {
            add(student, points_of(student, submission));
        }
    }
    for student in &results.absent {
        add(student, None);
    }
    scores
}

fn score_of(id: &str, results: &Results) -> String {
    let submission = results
        .submissions
        .iter()
        .find(|submission| submission.id == id);
    match submission.map(|submission| submission.points) {
        None => "absent".into(),
        Some(None) => "ungraded".into(),
        Some(Some(points)) => points.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::Decisions;
    use crate::results::samples::{class, findings};

    fn scored(errors: &[usize]) -> Results {
        let mut results = class(errors.iter().map(|&errors| findings(errors, 9)).collect());
        crate::score::apply(&mut results, &Decisions::default());
        results
    }

    #[test]
    fn the_median_of_an_even_class_is_between_its_middle_scores() {
        let expected = "4 submissions; mean 9.0 and median 9.5 of 10.";
        assert_eq!(averages(&scored(&[0, 0, 1, 3])), expected);
    }

    #[test]
    fn changes_list_new_scores_and_submissions_that_are_gone() {
        let changes = changes(&scored(&[0, 1, 2]), &scored(&[0, 0]));
        assert_eq!(
            changes,
            "Changed scores:\n  s1  9 -> 10\n  s2  8 -> absent\n"
        );
    }
}
