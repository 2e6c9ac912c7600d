//! Feedback as plain text, for a file or a terminal.

use console::measure_text_width;

use super::diff::{Diff, Excerpt, Row};
use super::explanation::Explanation;
use super::feedback::{ExerciseFeedback, Feedback};
use super::shown_fix::ShownFix;
use super::words::{self, Audience, Reader};
use crate::model::{Rubric, SourceFile};
use crate::results::{ExerciseResult, Results, Submission};
use crate::text::{printable, visible};

/// A submission's whole report.
pub fn feedback(submission: &Submission, results: &Results, audience: Audience) -> String {
    let feedback = Feedback::new(submission, results, audience);
    let mut parts = vec![opening_of(&feedback, results)];
    parts.extend(feedback.exercises.iter().map(section));
    if let Some(policy) = &feedback.policy {
        parts.push(format!("How this was graded: {policy}\n"));
    }
    parts.extend((!feedback.packaging.is_empty()).then(|| noted(&feedback.packaging)));
    parts.join("\n")
}

/// The part of a report that is about the submission as a whole.
pub fn opening(submission: &Submission, results: &Results, audience: Audience) -> String {
    let feedback = Feedback::new(submission, results, audience);
    opening_of(&feedback, results) + &noted(&feedback.packaging)
}

fn noted(notes: &[String]) -> String {
    notes.iter().map(|note| format!("Note: {note}\n")).collect()
}

fn opening_of(feedback: &Feedback, results: &Results) -> String {
    let mut text = format!("{}: {}", visible(&results.title), feedback.id);
    if !feedback.names.is_empty() {
        text += &format!(" ({})", feedback.names);
    }
    text += &format!("\nScore: {}\n", feedback.score);
    let lines = feedback.late.iter().chain([&feedback.next_step]);
    for line in lines.chain(&feedback.remarks) {
        text += &format!("{line}\n");
    }
    for annotation in &feedback.annotations {
        text += &block(
            &annotation.text,
            annotation.code.as_deref().unwrap_or_default(),
        );
    }
    text + &noted(&feedback.notes)
}

/// The part of a report that is about one exercise.
pub fn exercise(exercise: &ExerciseResult, rubric: &Rubric, reader: Reader) -> String {
    section(&ExerciseFeedback::new(exercise, rubric, reader))
}

fn section(exercise: &ExerciseFeedback) -> String {
    let mut text = format!(
        "== {}: {}, {} ==\n",
        exercise.name, exercise.score, exercise.verdict
    );
    if let Some(detail) = &exercise.detail {
        text += &indent(detail);
    }
    text += &indent(&fix(&exercise.compile_fix));
    if !exercise.failing_cases.is_empty() {
        text += &block(
            &format!("{}:", words::parts::FAILING),
            &exercise.failing_cases.join("\n"),
        );
    }
    for sentence in &exercise.other_cases {
        text += &format!("{sentence}\n");
    }
    for (index, error) in exercise.errors.iter().enumerate() {
        text += &format!("\nError {}: {}", index + 1, explanation(error));
    }
    if !exercise.errors.is_empty() && !exercise.remarks.is_empty() {
        text.push('\n');
    }
    for remark in &exercise.remarks {
        text += &format!("{remark}\n");
    }
    text.extend(exercise.unfollowed.as_ref().map(explanation));
    text
}

pub fn explanation(error: &Explanation) -> String {
    let mut body = String::new();
    if let Some(rule) = &error.rule {
        body += &format!("Expected: {rule}\n");
    }
    for input in error.messages.iter().chain(&error.inputs) {
        body += &block(&format!("{}:", input.label), &input.text);
    }
    if let Some(difference) = &error.diff {
        body += &diff(difference, &error.diff_label);
    }
    if !error.transcript.is_empty() {
        let mut lines = String::new();
        for line in &error.transcript {
            let mark = if line.is_typed { '>' } else { ' ' };
            lines += &format!("{mark} {}\n", line.text);
        }
        body += &block("The run, with > before each typed line:", &lines);
    }
    if let Some(trace) = &error.trace {
        body += &block(&format!("{}:", error.trace_label), trace);
    }
    body += &fix(&error.fix);
    for advice in &error.advice {
        body += &format!("{}: {}\n", advice.label, advice.text);
    }
    if let Some(how) = &error.repeat {
        let program = error.repeat_program.as_deref().unwrap_or_default();
        body += &block(&format!("To see it yourself: {how}"), program);
    }
    match &error.ruling {
        Some(ruling) => format!("{} [{ruling}]\n{}", error.summary, indent(&body)),
        None => format!("{}\n{}", error.summary, indent(&body)),
    }
}

pub fn fix(fix: &ShownFix) -> String {
    let mut text = String::new();
    for remark in &fix.remarks {
        text += &format!("{remark}\n");
    }
    for place in &fix.places {
        let rows = signed_lines(&place.rows);
        let ending = if rows.is_empty() { '.' } else { ':' };
        text += &block(&format!("{}{ending}", place.label), &rows);
    }
    text
}

/// `label` says what the two texts are.
pub fn diff(diff: &Diff, label: &str) -> String {
    let rows = signed_lines(&diff.rows);
    // The two excerpts are lined up at the difference, with a mark under it.
    let before = |excerpt: &Excerpt| measure_text_width(&excerpt.before);
    let width = before(&diff.expected).max(before(&diff.actual));
    let mut excerpts = String::new();
    for (label, excerpt) in [("expected: ", &diff.expected), ("actual:   ", &diff.actual)] {
        let padding = " ".repeat(width - before(excerpt));
        let Excerpt {
            before,
            differing,
            after,
        } = excerpt;
        excerpts += &format!("{label}{padding}{before}{differing}{after}\n");
    }
    excerpts += &format!("{}^", " ".repeat("expected: ".len() + width));
    let place = format!(
        "{}, at line {}, column {}:",
        diff.label, diff.line, diff.column
    );
    block(&format!("{label}, expected (-) and actual (+):"), &rows) + &block(&place, &excerpts)
}

fn signed_lines(rows: &[Row]) -> String {
    let lines = rows
        .iter()
        .map(|row| format!("{} {}\n", row.sign, row.text));
    lines.collect()
}

/// A source file with its line numbers.
pub fn listing(file: &SourceFile) -> String {
    let mut text = format!("--- {} ---\n", visible(&file.path));
    for (index, line) in printable(&file.text).lines().enumerate() {
        text += &format!("{:4}  {line}\n", index + 1);
    }
    text
}

pub fn block(title: &str, body: &str) -> String {
    format!("{title}\n{}", indent(body))
}

fn indent(text: &str) -> String {
    let mut indented = String::new();
    for line in text.lines() {
        if !line.is_empty() {
            indented += "  ";
        }
        indented += line;
        indented.push('\n');
    }
    indented
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Crash;
    use crate::results::samples::{self, class, findings};
    use crate::results::{Cause, Decisions, Doubt, Findings, FixShown, Problem, WrongOutput};

    fn report(findings: Findings, audience: Audience) -> String {
        let mut results = class(vec![findings]);
        crate::score::apply(&mut results, &Decisions::default());
        feedback(&results.submissions[0], &results, audience)
    }

    /// One error, with a fix, in a check that has a sentence and a hint.
    fn fixed(cause: Cause) -> Findings {
        let mut findings = findings(1, 3);
        let mistake = &mut findings.mistakes[0];
        mistake.cause = cause;
        mistake.says = Some("The sum is wrong.".into());
        mistake.hint = Some("Use a loop.".into());
        mistake.fix = vec![samples::fix(4, "\tint sum = 1;\r\n", "\tint sum = 0;\r\n")];
        findings
    }

    fn student_report(findings: &Findings, shown: FixShown) -> String {
        let mut results = class(vec![findings.clone()]);
        results.fix_shown = shown;
        crate::score::apply(&mut results, &Decisions::default());
        let for_instructor = feedback(&results.submissions[0], &results, Audience::Instructor);
        assert!(
            for_instructor.contains("+ int sum = 0;"),
            "{for_instructor}"
        );
        feedback(&results.submissions[0], &results, Audience::Students)
    }

    #[test]
    fn students_see_the_line_or_the_change_or_neither() {
        let slip = fixed(Cause::Slip);
        let line = student_report(&slip, FixShown::Line);
        assert!(line.contains("  Look at line 4 of sum.c:\n      int sum = 1;\n"));
        assert!(line.contains("2 3") && !line.contains("sum = 0"));
        let patch = student_report(&slip, FixShown::Patch);
        assert!(patch.contains("    - int sum = 1;\n    + int sum = 0;\n"));
        let none = student_report(&slip, FixShown::None);
        assert!(none.contains("Hint: Use a loop.\n"));
        assert!(!none.contains("sum.c") && !none.contains("int sum"));
    }

    #[test]
    fn students_get_no_patch_from_a_hidden_case_or_from_the_solution() {
        let mut hidden = fixed(Cause::Slip);
        hidden.mistakes[0].evidence.hidden = true;
        let report = student_report(&hidden, FixShown::Patch);
        assert!(report.contains("line 4 of sum.c.") && !report.contains("int sum"));

        for cause in [Cause::WrongMember, Cause::MissingMember] {
            let member = fixed(cause("total(int)".into()));
            let report = student_report(&member, FixShown::Patch);
            assert!(report.contains("`total(int)`") && !report.contains("int sum"));
            assert!(!student_report(&member, FixShown::None).contains("total(int)"));
        }
    }

    #[test]
    fn a_known_cause_takes_the_place_of_the_checks_sentence_and_hint() {
        let with_problem = |cause, problem| {
            let mut findings = fixed(cause);
            findings.mistakes[0].problem = problem;
            findings
        };
        let status = Problem::Crash(Crash::ExitStatus(7));
        let space = with_problem(Cause::Slip, Problem::WrongOutput(WrongOutput::OnlySpacing));
        let mut exit = with_problem(Cause::Slip, Problem::WrongOutput(WrongOutput::Empty));
        exit.mistakes[0].fix = vec![samples::fix(9, "System.exit(0);", "")];
        let (written, wanted) = ("totl".into(), "total".into());
        let table = [
            (fixed(Cause::Wording), "every value is right"),
            (with_problem(Cause::ExitStatus, status.clone()), "status 7"),
            (with_problem(Cause::VoidMain, status), "`void main`"),
            (fixed(Cause::Misspelt { written, wanted }), "spelt `total`"),
            (space, "differs in its spaces"),
            (exit, "because `System.exit` ends"),
        ];
        for (findings, expected) in table {
            let report = report(findings, Audience::Students);
            assert!(report.contains(expected), "{report}");
            assert!(!report.contains("sum is wrong") && !report.contains("Hint"));
        }
        let mut about_wording = fixed(Cause::Wording);
        about_wording.mistakes[0].check_covers_wording = true;
        assert!(report(about_wording, Audience::Students).contains("1: The sum is wrong."));
    }

    #[test]
    fn a_score_with_no_fix_is_called_an_estimate() {
        let mut unfixed = findings(1, 3);
        unfixed.doubts.push(Doubt::NoFixFound);
        let report = report(unfixed, Audience::Students);
        assert!(report.contains("This score is provisional"));
        assert!(report.contains(", an estimate; 2 of 3 cases passed =="));
    }

    #[test]
    fn a_perfect_report_is_three_lines() {
        let expected = "Lab 1: s0\nScore: 10/10\n3 of 3 cases passed. There is nothing to fix.\n";
        assert_eq!(report(findings(0, 3), Audience::Students), expected);
    }

    #[test]
    fn a_report_opens_with_the_score_and_the_next_step_and_ends_with_the_rubric() {
        let report = report(findings(1, 3), Audience::Students);
        let lines: Vec<&str> = report.lines().collect();
        assert_eq!(
            lines[1..3],
            ["Score: 9/10", "Next: fix error 1 in sum, below."]
        );
        assert!(lines[lines.len() - 1].starts_with("How this was graded:"));
    }

    #[test]
    fn only_the_instructor_reads_a_suspicion() {
        let mut stub = findings(3, 3);
        stub.no_solution = true;
        stub.doubts.push(Doubt::SameAnswerEveryTime);
        let for_students = report(stub.clone(), Audience::Students);
        assert!(for_students.contains("Your program printed the same answer for every input."));
        assert!(!for_students.contains("stub"));
        assert!(report(stub, Audience::Instructor).contains("stub"));
    }

    #[test]
    fn only_the_instructor_sees_a_hidden_case() {
        let mut hidden = findings(1, 3);
        hidden.mistakes[0].evidence.hidden = true;
        let for_students = report(hidden.clone(), Audience::Students);
        assert!(!for_students.contains("Sum: 5") && !for_students.contains("check-0"));
        assert!(report(hidden, Audience::Instructor).contains("Sum: 5"));
    }
}
