//! A graded class, with its teams decided again against a gradebook.
//!
//! The run may have had no roster, or another one. Whom it found is taken as named, and the name of
//! the upload is looked up afresh, since only the gradebook may know it for a group's.

use std::mem::discriminant;

use super::decide::{Signs, decide};
use crate::intake::roster::{Match, Roster};
use crate::results::{Folder, Results, Student, Submission, TeamNote};

/// A copy of the results in which each `roster_index` is one of the gradebook's.
pub fn match_to_gradebook(results: &Results, gradebook: &Roster) -> Results {
    let mut matched = results.clone();
    for submission in &mut matched.submissions {
        decide_again(submission, gradebook);
    }
    for index in 0..matched.submissions.len() {
        restore_if_another_teams(index, &mut matched.submissions);
    }
    for submission in &mut matched.submissions {
        let mut notes = submission.gradebook_notes.iter();
        if notes.any(TeamNote::questions_the_team) && submission.set_score.is_none() {
            submission.needs_review = true;
        }
    }
    matched.absent = absent(&matched, gradebook);
    carry_set_scores(results, &mut matched, gradebook);
    matched
}

fn decide_again(submission: &mut Submission, gradebook: &Roster) {
    // What was meant for a student who works alone goes with them, in case partners turn up.
    if let [only] = &mut submission.students[..] {
        only.annotations.clone_from(&submission.annotations);
        only.annotations.retain(|entry| entry.student.is_some());
    }
    // A run that could not tell whose an upload was made a student of its name. That may be a
    // group's, so it is left out here. Only what a review decided for it is kept.
    let mut named = Vec::new();
    let mut score_for_uploader = None;
    let mut annotations_for_uploader = Vec::new();
    for student in &submission.students {
        if is_only_the_uploads_name(student, submission) {
            score_for_uploader = score_for_uploader.or(student.set_score.clone());
            annotations_for_uploader.extend_from_slice(&student.annotations);
        } else {
            named.push(student.clone());
        }
    }
    // Release 0.1 stored no folder's name, but made the id from it.
    let folder = submission.folder.clone().unwrap_or_else(|| Folder {
        name: submission.id.clone(),
        shared_prefix: String::new(),
    });
    let signs = Signs {
        uploader: submission.uploader.as_ref(),
        folder: Some(&folder),
        limit: submission.team_limit.unwrap_or(named.len() + 1),
        named,
    };
    let mut team = decide(signs, Some(gradebook));
    for student in &mut team.students {
        if student.is_sender() && student.set_score.is_none() {
            student.set_score.clone_from(&score_for_uploader);
        }
        if student.is_sender() {
            student
                .annotations
                .extend_from_slice(&annotations_for_uploader);
        }
    }
    team.notes
        .retain(|note| !was_raised_by_the_run(note, submission));
    submission.students = team.students;
    submission.gradebook_notes = team.notes;
}

fn is_only_the_uploads_name(student: &Student, submission: &Submission) -> bool {
    submission.uploader.as_ref().is_some_and(|uploader| {
        student.id.is_none()
            && student.name == uploader.name
            && student.account.as_ref() == Some(&uploader.account)
    })
}

/// What the run raised is the review's to settle, so an export does not raise it again.
fn was_raised_by_the_run(note: &TeamNote, submission: &Submission) -> bool {
    submission.team_notes().any(|earlier| match earlier {
        // Once the gradebook knows the uploader, they join the team and make it too large.
        TeamNote::UploaderLeftOut { .. } if matches!(note, TeamNote::TeamTooLarge { .. }) => true,
        // There is one of these for each student, and one of any other kind for the whole team.
        TeamNote::UnknownPartner { .. } | TeamNote::MatchedLoosely { .. } => earlier == note,
        _ => discriminant(earlier) == discriminant(note),
    })
}

/// A copied README makes two teams look like two partners. The earlier upload counts again when
/// whoever handed it in has no part in the later one.
fn restore_if_another_teams(index: usize, submissions: &mut [Submission]) {
    let earlier = &submissions[index];
    let is_later = |other: &&Submission| earlier.superseded_by.as_ref() == Some(&other.id);
    let Some(later) = submissions.iter().find(is_later) else {
        return;
    };
    let mut senders = earlier
        .students
        .iter()
        .filter(|student| student.is_sender());
    if senders.any(|sender| sender.roster_index.is_some() && !has(later, sender)) {
        let other = later.id.clone();
        let earlier = &mut submissions[index];
        earlier.superseded_by = None;
        earlier
            .gradebook_notes
            .push(TeamNote::SharedReadme { other });
    }
}

fn has(submission: &Submission, student: &Student) -> bool {
    let mut members = submission.students.iter();
    members.any(|member| member.roster_index == student.roster_index)
}

fn absent(results: &Results, gradebook: &Roster) -> Vec<Student> {
    let mut absent = Vec::new();
    for person in &gradebook.people {
        if !results
            .counting()
            .any(|submission| has(submission, &person.student))
        {
            absent.push(person.student.clone());
        }
    }
    absent
}

/// A score that was set for a student holds, whichever submission they turn out to be in.
fn carry_set_scores(graded: &Results, matched: &mut Results, gradebook: &Roster) {
    for student in graded.students() {
        if student.unknown || student.set_score.is_none() {
            continue;
        }
        let (Match::Sure(index) | Match::Likely(index)) = gradebook.find(student) else {
            continue;
        };
        let members =
            (matched.submissions.iter_mut()).flat_map(|submission| &mut submission.students);
        for same in members.chain(&mut matched.absent) {
            if same.roster_index == Some(index) && same.set_score.is_none() {
                same.set_score = student.set_score.clone();
            }
        }
    }
}
