//! What is said about a submission: the parts that the text and the page both show.
//!
//! A report opens with the score and what to do next, and the rubric comes last. When everything
//! passed, that opening is all there is. Every string here is safe to show.

use super::explanation::Explanation;
use super::gate;
use super::shown_fix::ShownFix;
use super::words::{self, Audience, Reader};
use crate::model::{CheckOutcome, Rubric};
use crate::results::{Annotation, ExerciseResult, Note, Results, Status, Submission};
use crate::score;
use crate::text::{printable, visible};

pub struct Feedback {
    pub id: String,
    pub names: String,
    pub score: String,
    /// The line for a late penalty.
    pub late: Option<String>,
    pub next_step: String,
    /// About the score as a whole.
    pub remarks: Vec<String>,
    pub annotations: Vec<ShownAnnotation>,
    pub notes: Vec<String>,
    /// What was done with its files. That costs nothing, so it comes after the exercises.
    pub packaging: Vec<String>,
    /// Those about which there is something to say.
    pub exercises: Vec<ExerciseFeedback>,
    /// Absent when no points were lost.
    pub policy: Option<String>,
}

pub struct ShownAnnotation {
    pub text: String,
    /// The line of source that it is about.
    pub code: Option<String>,
}

pub struct ExerciseFeedback {
    pub name: String,
    pub score: String,
    pub verdict: String,
    /// Why there was nothing to run, or why it did not compile as it was.
    pub detail: Option<String>,
    pub compile_fix: ShownFix,
    /// A line for each case that fails, or for several.
    pub failing_cases: Vec<String>,
    /// Sentences about the hidden cases, and those that were not run.
    pub other_cases: Vec<String>,
    pub errors: Vec<Explanation>,
    pub unfollowed: Option<Explanation>,
    pub remarks: Vec<String>,
}

impl Feedback {
    pub fn new(submission: &Submission, results: &Results, audience: Audience) -> Self {
        let reader = Reader::new(audience, results);
        let all_passed = submission.exercises.iter().all(passed_everything);
        let is_brief = all_passed && audience == Audience::Students;
        let mut exercises = Vec::new();
        for exercise in &submission.exercises {
            if !is_brief || has_news(exercise) {
                exercises.push(ExerciseFeedback::new(exercise, &results.rubric, reader));
            }
        }
        let names: Vec<&str> = submission
            .students
            .iter()
            .map(|student| &*student.name)
            .collect();
        let most = results.max_points;
        Self {
            id: visible(&submission.id),
            names: visible(&names.join(", ")),
            score: words::scores::out_of(submission.points, submission.automatic_points, most),
            late: words::late::penalty(submission, results),
            next_step: visible(&words::scores::next_step(submission, &results.rubric)),
            remarks: all_visible(remarks(submission, audience)),
            annotations: annotations(submission, audience),
            notes: all_visible(notes(submission, audience)),
            packaging: all_visible(packaging(submission, is_brief)),
            exercises,
            policy: (!all_passed).then(|| words::scores::policy(&results.rubric)),
        }
    }
}

fn passed_everything(exercise: &ExerciseResult) -> bool {
    exercise.findings.is_clean() && exercise.score.points == Some(exercise.max_points)
}

/// Whether there is something to read about an exercise even at full marks.
fn has_news(exercise: &ExerciseResult) -> bool {
    let findings = &exercise.findings;
    let mut requirements = findings.requirements.iter();
    !findings.notes.is_empty()
        || !findings.doubts.is_empty()
        || !exercise.score.comments.is_empty()
        || requirements.any(|requirement| requirement.is_news())
}

fn all_visible(lines: Vec<String>) -> Vec<String> {
    lines.iter().map(|line| visible(line)).collect()
}

fn remarks(submission: &Submission, audience: Audience) -> Vec<String> {
    let mut remarks = Vec::new();
    if submission.needs_review && submission.points.is_some() {
        remarks.push("This score is provisional: the instructor will review it.".into());
    }
    if let Some(set) = &submission.set_score {
        remarks.push(
            format!("The instructor set this score. {}", set.reason)
                .trim()
                .into(),
        );
    }
    for student in &submission.students {
        let Some(set) = &student.set_score else {
            continue;
        };
        let start = format!("The instructor set the score of {}", student.name);
        // Partners share a report, and one's reason may be none of the other's business.
        if audience == Audience::Instructor || submission.students.len() == 1 {
            remarks.push(format!("{start} to {}: {}", set.points, set.reason));
        } else {
            remarks.push(format!("{start} separately: see the gradebook."));
        }
    }
    for comment in &submission.comments {
        remarks.push(format!("Instructor: {comment}"));
    }
    remarks
}

fn annotations(submission: &Submission, audience: Audience) -> Vec<ShownAnnotation> {
    let show = |annotation: &Annotation, student, is_score_set| ShownAnnotation {
        text: visible(&words::decisions::annotation(
            annotation,
            student,
            is_score_set,
        )),
        code: annotation
            .line
            .as_ref()
            .map(|line| visible(line.code.trim())),
    };
    let mut shown = Vec::new();
    for annotation in &submission.annotations {
        shown.push(show(annotation, None, submission.has_set_total()));
    }
    for student in &submission.students {
        // Partners share a report, so a student who is told more gets one of their own.
        if audience == Audience::Instructor || submission.students.len() == 1 {
            for annotation in &student.annotations {
                shown.push(show(
                    annotation,
                    Some(&student.name),
                    student.set_score.is_some(),
                ));
            }
        } else if student.annotations.iter().any(|one| one.adjust.is_some()) {
            let name = visible(&student.name);
            shown.push(ShownAnnotation {
                text: format!(
                    "The instructor adjusted the score of {name} separately: see the gradebook."
                ),
                code: None,
            });
        }
    }
    shown
}

fn notes(submission: &Submission, audience: Audience) -> Vec<String> {
    let is_for_instructor = audience == Audience::Instructor;
    let mut notes = Vec::new();
    if is_for_instructor {
        notes.extend(
            submission
                .stale_decisions
                .iter()
                .map(words::notes::stale_decision),
        );
    }
    let mut own = Vec::from_iter(&submission.notes);
    own.retain(|note| {
        !matches!(note, Note::Packaging(_)) && (is_for_instructor || note.is_for_students())
    });
    own.into_iter()
        .map(words::notes::note)
        .chain(notes)
        .collect()
}

fn packaging(submission: &Submission, is_brief: bool) -> Vec<String> {
    let mut sentences = Vec::new();
    for note in &submission.notes {
        // Which files were opened and used matters only when something went wrong.
        if matches!(note, Note::Packaging(note) if !(is_brief && note.is_inventory())) {
            sentences.push(words::notes::note(note));
        }
    }
    sentences
}

impl ExerciseFeedback {
    pub fn new(exercise: &ExerciseResult, rubric: &Rubric, reader: Reader) -> Self {
        let audience = reader.audience;
        let exercise = match audience {
            Audience::Students => &gate::for_students(exercise),
            Audience::Instructor => exercise,
        };
        let score = &exercise.score;
        let groups = exercise.findings.groups(rubric.by);
        let attempt = &exercise.findings.attempt;
        let mut detail = words::scores::attempt(attempt).filter(|detail| !detail.is_empty());
        if let Some(found) = &exercise.findings.compile_fix {
            detail = Some(found.message.clone());
        }
        let (mut failing_cases, mut other_cases) = (Vec::new(), Vec::new());
        if exercise.findings.ran() && exercise.findings.unfollowed.is_none() {
            failing_cases = words::parts::failing_cases(&exercise.findings, audience);
            other_cases = words::parts::other_cases(&exercise.findings, audience);
        }
        Self {
            failing_cases: all_visible(failing_cases),
            other_cases: all_visible(other_cases),
            compile_fix: ShownFix::to_compile(&exercise.findings, reader),
            name: visible(&exercise.name),
            score: words::scores::out_of(score.points, score.automatic_points, exercise.max_points),
            verdict: words::scores::verdict(exercise, rubric),
            detail: detail.as_deref().map(printable),
            unfollowed: exercise
                .findings
                .unfollowed
                .as_ref()
                .map(Explanation::of_unfollowed),
            errors: groups
                .iter()
                .map(|group| Explanation::of_group(group, reader))
                .collect(),
            remarks: all_visible(exercise_remarks(exercise, rubric, audience)),
        }
    }
}

fn exercise_remarks(exercise: &ExerciseResult, rubric: &Rubric, audience: Audience) -> Vec<String> {
    let findings = &exercise.findings;
    let status = exercise.score.status;
    let mut remarks = review_reasons(exercise, rubric, audience);
    if status == Status::Mercy {
        remarks.push(words::scores::mercy(findings, rubric));
    }
    for part in score::costs_of_parts(exercise, rubric) {
        remarks.push(words::parts::cost(&part, findings, rubric));
    }
    if status == Status::DoesNotCompile && rubric.compile_failure_zeroes_all {
        remarks.push("In this assignment, that makes the whole submission score 0.".into());
    }
    remarks.extend(findings.notes.iter().map(words::notes::exercise_note));

    let excused = findings
        .checks
        .iter()
        .filter(|check| check.outcome == CheckOutcome::Excused);
    let excused: Vec<&str> = excused.map(|check| check.name.as_str()).collect();
    // A check may be named after a hidden case.
    let has_hidden = findings
        .mistakes
        .iter()
        .any(|mistake| mistake.evidence.hidden);
    if !excused.is_empty() && (audience == Audience::Instructor || !has_hidden) {
        remarks.push(words::scores::untested(&excused, status, rubric));
    }
    for requirement in &findings.requirements {
        remarks.extend(words::requirements::remarks(requirement, status, audience));
    }
    if exercise.score.set_points.is_some() {
        remarks.push("The instructor set this score.".into());
    }
    for comment in &exercise.score.comments {
        remarks.push(format!("Instructor: {comment}"));
    }
    remarks
}

fn review_reasons(exercise: &ExerciseResult, rubric: &Rubric, audience: Audience) -> Vec<String> {
    let mut reasons = Vec::new();
    for doubt in score::open_doubts(&exercise.findings, exercise.max_points, rubric) {
        if audience == Audience::Students {
            reasons.extend(words::doubts::for_students(&doubt, &exercise.findings));
        } else if exercise.score.needs_review {
            let reason = words::doubts::for_instructor(&doubt, exercise, rubric);
            reasons.push(format!("To review: {reason}"));
        }
    }
    reasons
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Points, ScoreBy};
    use crate::results::samples::findings;
    use crate::results::{Concern, Requirement};

    /// The remarks on ten checks, of which some failed and the last was excused, and on a
    /// requirement that costs 2 points.
    fn remarks_on(failed: usize, by: ScoreBy) -> String {
        let mut findings = findings(failed, 10);
        findings.checks[9].outcome = CheckOutcome::Excused;
        findings.requirements.push(Requirement {
            concern: Concern::Unchecked("It uses a loop.".into()),
            cost: Some(Points::whole(2)),
        });
        let rubric = Rubric {
            by,
            ..Rubric::default()
        };
        let exercise = score::scored("lab", Points::whole(10), findings, &rubric);
        exercise_remarks(&exercise, &rubric, Audience::Students).join("\n")
    }

    #[test]
    fn an_excused_check_is_called_free_only_where_it_is() {
        assert!(remarks_on(1, ScoreBy::Errors).contains("above, and cost nothing: check-9."));
        assert!(remarks_on(1, ScoreBy::Tests).contains("above, and earned no points: check-9."));
        assert!(remarks_on(5, ScoreBy::Errors).contains("above: check-9."));
    }

    #[test]
    fn under_mercy_a_requirement_only_limits_the_score() {
        assert!(remarks_on(1, ScoreBy::Errors).contains("Not met (2 points off)"));
        let remarks = remarks_on(5, ScoreBy::Errors);
        assert!(remarks.contains("Not met (it lowers the highest possible score by 2 points)"));
    }
}
