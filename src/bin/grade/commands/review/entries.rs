//! From what a reviewer asked for to entries of `decisions.toml`, or to the reason why it cannot be.

use anyhow::{Context, Result, bail};

use super::who::{self, Target};
use crate::model::{Points, SourceFile, Sources};
use crate::report::words;
use crate::results::{
    Adjustment, Annotation, Decision, Decisions, Results, Ruling, SetScore, SourceLine, Submission,
};
use crate::score::{self, Item, Kind, Member, Subject};
use crate::text::{count, list};

/// A ruling, a comment or both, about an item for some of its members.
pub fn on_item(
    item: &Item,
    members: &[&Member],
    ruling: Option<Ruling>,
    comment: Option<String>,
    results: &Results,
) -> Result<Decisions> {
    let most = match item.exercise() {
        Some(index) => results.exercises()[index].max_points,
        None => results.max_points,
    };
    if let Some(Ruling::Points(points)) = ruling {
        refuse_above(points, most)?;
    }
    if ruling == Some(Ruling::Waive) && item.kind() == Kind::Notes {
        bail!("there is nothing to waive in this item: accept it, or set the total");
    }
    let score_of = match item.members[0].subject {
        Subject::Doubt { exercise } => Some(results.exercises()[exercise].name.clone()),
        Subject::Notes => Some(Decision::WHOLE_SUBMISSION.to_owned()),
        Subject::Late | Subject::Mistake { .. } | Subject::Requirement { .. } => None,
    };
    let mut decision = Decision {
        item: item.id.current.clone(),
        about: words::items::title(item, results),
        score_of,
        ruling,
        comment,
        ..Decision::default()
    };
    for member in members {
        let Submission { id, digest, .. } = &results.submissions[member.submission];
        decision.submissions.insert(id.clone(), digest.clone());
    }
    Ok(Decisions {
        decisions: vec![decision],
        ..Decisions::default()
    })
}

fn refuse_above(points: Points, most: Points) -> Result<()> {
    if points > most {
        bail!(
            "{points} is more than the {} that there are",
            count(most, "point")
        );
    }
    Ok(())
}

/// The score of a student or of a whole submission. With no points, it takes that back.
pub fn score(
    who: &str,
    points: Option<Points>,
    reason: &str,
    results: &Results,
) -> Result<Decisions> {
    if points.is_some_and(|points| points > results.max_points) {
        bail!("a score is at most {}", results.max_points);
    }
    let mut new = Decisions::default();
    for target in who::find(who, results)? {
        let submission = target.submission;
        new.scores.push(SetScore {
            submission: submission.map(|submission| submission.id.clone()),
            digest: submission.map(|submission| submission.digest.clone()),
            student: target.student.map(score::student_key),
            account: target.account(),
            email: target.email(),
            points,
            reason: reason.to_owned(),
            ..SetScore::default()
        });
    }
    Ok(new)
}

pub fn adjustment(
    who: &str,
    adjust: Adjustment,
    reason: &str,
    results: &Results,
) -> Result<Decisions> {
    refuse_above(adjust.size(), results.max_points)?;
    let mut new = Decisions::default();
    for target in who::find(who, results)? {
        let (annotation, submission) = annotation(target, reason)?;
        let is_set = match target.student {
            Some(student) if submission.students.len() > 1 => student.set_score.is_some(),
            _ => submission.has_set_total(),
        };
        let label = target.label();
        if is_set {
            bail!(
                "the score of {label} was set, so nothing is added to it: set another, or take that back"
            );
        }
        if submission.points.is_none() {
            bail!("{label} was not graded, so there is no score to adjust: set one");
        }
        new.annotations.push(Annotation {
            adjust: Some(adjust),
            ..annotation
        });
    }
    Ok(new)
}

/// `line` is `FILE:NUMBER`, or the number alone where there is one file.
pub fn comment(
    who: &str,
    text: &str,
    line: Option<&str>,
    results: &Results,
    sources: &Sources,
) -> Result<Decisions> {
    if text.trim().is_empty() {
        bail!("the comment is empty");
    }
    let mut new = Decisions::default();
    for target in who::find(who, results)? {
        let (mut annotation, submission) = annotation(target, text)?;
        let files = sources.get(&submission.id).map_or(&[][..], Vec::as_slice);
        annotation.line = line.map(|line| source_line(line, files)).transpose()?;
        new.annotations.push(annotation);
    }
    Ok(new)
}

fn annotation<'a>(target: Target<'a>, text: &str) -> Result<(Annotation, &'a Submission)> {
    let Some(submission) = target.submission else {
        bail!(
            "{} handed in nothing, and so has no report and no score: set one with --points",
            target.label()
        );
    };
    let annotation = Annotation {
        submission: submission.id.clone(),
        digest: submission.digest.clone(),
        student: target.student.map(score::student_key),
        account: target.account(),
        email: target.email(),
        text: text.to_owned(),
        ..Annotation::default()
    };
    Ok((annotation, submission))
}

fn source_line(place: &str, files: &[SourceFile]) -> Result<SourceLine> {
    let (name, number) = place.trim().rsplit_once(':').unwrap_or(("", place));
    let Ok(number) = number.trim().parse::<usize>() else {
        bail!("`{place}` is not a line such as 12 or Main.java:12");
    };
    let mut matching = Vec::from_iter(files.iter().filter(|file| file.path == name));
    if matching.is_empty() {
        let ending = format!("/{name}");
        matching.extend(
            files
                .iter()
                .filter(|file| name.is_empty() || file.path.ends_with(&ending)),
        );
    }
    let [file] = matching[..] else {
        let Some(first) = files.first() else {
            bail!("that submission has no source to comment on");
        };
        let paths = list(files.iter().map(|file| &file.path), 10);
        bail!(
            "name one of its files ({paths}), as in {}:{number}",
            first.path
        );
    };
    let code = number
        .checked_sub(1)
        .and_then(|index| file.text.lines().nth(index));
    let code = code.with_context(|| {
        let lines = count(file.text.lines().count(), "line");
        format!("{} has {lines}, and no line {number}", file.path)
    })?;
    Ok(SourceLine {
        file: file.path.clone(),
        number,
        code: code.to_owned(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_found_by_the_end_of_its_files_path_and_has_to_exist() {
        let files = ["hw.zip/a.py", "hw.zip/data.py"].map(|path| SourceFile {
            path: path.into(),
            text: format!("first\n  in {path}\n"),
        });
        assert_eq!(
            source_line("a.py:2", &files).unwrap().code,
            "  in hw.zip/a.py"
        );
        assert_eq!(
            source_line("1", &files[1..]).unwrap().file,
            "hw.zip/data.py"
        );
        let mistakes = [
            ("2", "as in hw.zip/a.py:2"),
            ("b.py:2", "name one of its files"),
            ("a.py:3", "has 2 lines"),
            ("a.py:0", "no line 0"),
            ("a.py", "is not a line"),
        ];
        for (place, cause) in mistakes {
            let error = source_line(place, &files).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
