//! What is said about a submission, once for text and pages alike. Every string is safe to show.

use super::diff::{self, Diff};
use super::points;
use crate::model::{
    CheckOutcome, ExerciseResult, Mistake, Points, Results, Rubric, Status, Submission, Turn,
};
use crate::score::charged;
use crate::text::{clip, count, printable, visible};

const MOST_INPUT_LINES: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// Sees no hidden case, and nothing about another team.
    Students,
    Instructor,
}

pub struct Feedback {
    pub id: String,
    pub names: String,
    pub score: String,
    /// About the submission as a whole.
    pub remarks: Vec<String>,
    pub notes: Vec<String>,
    pub exercises: Vec<ExerciseFeedback>,
}

pub struct ExerciseFeedback {
    pub name: String,
    pub score: String,
    pub verdict: String,
    pub detail: Option<String>,
    pub errors: Vec<Explanation>,
    pub remarks: Vec<String>,
}

#[derive(Default)]
pub struct Explanation {
    pub summary: String,
    /// What a review made of it.
    pub ruling: Option<String>,
    pub input: Option<String>,
    pub diff: Option<Diff>,
    /// What a refereed program should have done.
    pub rule: Option<String>,
    /// Each line, and whether it was typed.
    pub transcript: Vec<(bool, String)>,
    pub trace: Option<String>,
    /// Labelled sentences: the hint, and the instructor's comments.
    pub advice: Vec<(&'static str, String)>,
    pub repeat: Option<String>,
    pub program: Option<String>,
}

/// `19/20`, with the automatic score beside it when a review has changed it.
fn score(final_points: Option<Points>, automatic: Option<Points>, most: Points) -> String {
    let changed = if automatic == final_points {
        String::new()
    } else {
        format!(" (automatic score: {})", points(automatic))
    };
    final_points.map_or("not graded".into(), |points| {
        format!("{points}/{most}{changed}")
    })
}

impl Feedback {
    pub fn new(submission: &Submission, results: &Results, audience: Audience) -> Self {
        let mut remarks = Vec::new();
        remarks.extend(
            submission
                .needs_review
                .then(|| "This score is provisional: the instructor will review it.".into()),
        );
        remarks.extend(
            submission
                .set_score
                .iter()
                .map(|set| format!("The instructor set this score: {}", set.reason)),
        );
        for (student, set) in submission
            .students
            .iter()
            .filter_map(|it| Some((it, it.set_score.as_ref()?)))
        {
            // Partners share this page, and one's reason may be none of the other's business.
            remarks.push(
                match audience == Audience::Instructor || submission.students.len() == 1 {
                    true => format!(
                        "The instructor set the score of {} to {}: {}",
                        student.name, set.points, set.reason
                    ),
                    false => format!(
                        "The instructor set the score of {} separately: see the gradebook.",
                        student.name
                    ),
                },
            );
        }
        remarks.extend(
            submission
                .comments
                .iter()
                .map(|comment| format!("Instructor: {comment}")),
        );
        let notes = if audience == Audience::Instructor {
            &submission.notes
        } else {
            &submission.student_notes
        };
        Self {
            id: visible(&submission.id),
            names: visible(&submission.names()),
            score: score(
                submission.points,
                submission.automatic_points,
                results.max_points,
            ),
            remarks: remarks.iter().map(|remark| visible(remark)).collect(),
            notes: notes.iter().map(|note| visible(note)).collect(),
            exercises: submission
                .exercises
                .iter()
                .map(|it| ExerciseFeedback::new(it, &results.rubric, audience))
                .collect(),
        }
    }
}

impl ExerciseFeedback {
    pub fn new(exercise: &ExerciseResult, rubric: &Rubric, audience: Audience) -> Self {
        let errors = count(charged(exercise).count(), "error");
        let with = |outcome: CheckOutcome| {
            exercise
                .checks
                .iter()
                .filter(move |check| check.outcome == outcome)
        };
        let passes = format!(
            "{} of {} pass",
            with(CheckOutcome::Passed).count(),
            count(exercise.checks.len(), "check")
        );
        let verdict = match exercise.status {
            Status::Perfect => "no errors".into(),
            Status::Errors if charged(exercise).count() == 0 => "a requirement is not met".into(),
            Status::Errors => errors,
            Status::Mercy if exercise.no_solution => {
                format!("mercy points, for no working solution; {passes}")
            }
            Status::Mercy => format!("mercy points, for {errors}; {passes}"),
            Status::DoesNotCompile => "it does not compile".into(),
            Status::Missing => "missing".into(),
            Status::Ungraded => "this is no judgement of the work".into(),
        };
        let mut remarks = exercise.notes.clone();
        if rubric.compile_failure_zeroes_all && exercise.status == Status::DoesNotCompile {
            remarks.push("In this assignment, that makes the whole submission score 0.".into());
        }
        let excused: Vec<&str> = with(CheckOutcome::Excused)
            .map(|check| check.name.as_str())
            .collect();
        if !excused.is_empty()
            && (audience == Audience::Instructor || exercise.errors.iter().all(|it| !it.hidden))
        {
            remarks.push(format!(
                "Not judged, and not charged, because of the errors above: {}.",
                excused.join(", ")
            ));
        }
        for requirement in &exercise.requirements {
            remarks.push(match requirement.cost {
                None => format!(
                    "Unchecked, since output cannot show it: {}",
                    requirement.text
                ),
                Some(Points::ZERO) => format!("Checked by the instructor: {}", requirement.text),
                Some(cost) => format!(
                    "Not met ({} off): {}",
                    count(cost, "point"),
                    requirement.text
                ),
            });
        }
        remarks.extend(
            exercise
                .review_reasons
                .iter()
                .map(|reason| format!("To be reviewed: {reason}")),
        );
        remarks.extend(
            exercise
                .set_points
                .map(|_| "The instructor set this score.".into()),
        );
        remarks.extend(
            exercise
                .comments
                .iter()
                .map(|comment| format!("Instructor: {comment}")),
        );
        Self {
            name: visible(&exercise.name),
            score: score(
                exercise.points,
                exercise.automatic_points,
                exercise.max_points,
            ),
            verdict,
            detail: exercise.detail.as_deref().map(printable),
            errors: exercise
                .errors
                .iter()
                .map(|error| Explanation::new(error, audience))
                .collect(),
            remarks: remarks.iter().map(|remark| visible(remark)).collect(),
        }
    }
}

impl Explanation {
    pub fn new(mistake: &Mistake, audience: Audience) -> Self {
        let ruling = mistake.cost.map(|cost| {
            if mistake.is_waived() {
                "waived".into()
            } else {
                format!("costs {}", count(cost, "point"))
            }
        });
        let hint = mistake.hint.iter().map(|hint| ("Hint", visible(hint)));
        let advice = hint
            .chain(
                mistake
                    .comments
                    .iter()
                    .map(|comment| ("Instructor", visible(comment))),
            )
            .collect();
        let mut explanation = Self {
            summary: visible(&mistake.summary),
            ruling,
            advice,
            ..Self::default()
        };
        if mistake.hidden {
            explanation.advice.insert(
                0,
                (
                    "Hidden case",
                    "Its input and output are not shown to students.".into(),
                ),
            );
            if audience == Audience::Students {
                return explanation;
            }
        }
        explanation.diff = mistake
            .difference
            .map(|at| Diff::new(&mistake.expected, &mistake.actual, at));
        explanation.rule = mistake.by_referee.then(|| visible(&mistake.expected));
        for turn in &mistake.transcript {
            match turn {
                Turn::Typed(line) => explanation.transcript.push((true, diff::line(line))),
                Turn::Printed(text) => explanation
                    .transcript
                    .extend(text.split_terminator('\n').map(|it| (false, visible(it)))),
            }
        }
        explanation.input =
            (!mistake.by_referee || mistake.transcript.is_empty()).then(|| input(&mistake.input));
        explanation.trace =
            (!mistake.trace.is_empty()).then(|| printable(&mistake.trace.join("\n")));
        if let Some(repeat) = &mistake.repeat {
            let commands = visible(
                &repeat
                    .commands
                    .iter()
                    .map(|it| format!("`{it}`"))
                    .collect::<Vec<String>>()
                    .join(", then "),
            );
            explanation.program = repeat
                .program
                .as_deref()
                .map(|program| printable(program.trim_end()));
            explanation.repeat = Some(match (&repeat.program, mistake.by_referee) {
                (Some(_), _) => {
                    format!("Save this as Repeat.java beside your files, and run {commands}.")
                }
                (None, true) => format!("Run {commands}, and type the same lines."),
                (None, false) => format!(
                    "Run {commands}, type the input, and end it with Ctrl-D (Ctrl-Z on Windows)."
                ),
            });
        }
        explanation
    }
}

/// With a long run of one line said once.
fn input(text: &str) -> String {
    let lines: Vec<&str> = text.split_terminator('\n').collect();
    let mut shown: Vec<String> = Vec::new();
    for run in lines.chunk_by(|a, b| a == b) {
        let line = diff::line(&clip(run[0], 2_000));
        shown.extend(if run.len() > 8 {
            vec![format!("{line}    <{} times>", run.len())]
        } else {
            vec![line; run.len()]
        });
    }
    if shown.len() > MOST_INPUT_LINES {
        shown.truncate(MOST_INPUT_LINES);
        shown.push(format!("<{} lines in all>", lines.len()));
    }
    if shown.is_empty() {
        "<nothing>".into()
    } else {
        shown.join("\n")
    }
}
