//! What the submissions of a class say about each other: partners who both uploaded, students in
//! two teams, identical code, and who handed in nothing.
//!
//! Each person gets one number, however their name is spelled, so that a team is a set of numbers.

use std::collections::{BTreeMap, BTreeSet};

use crate::intake::names::{Name, first_mentions, same_student};
use crate::intake::roster::Roster;
use crate::model::Points;
use crate::results::{Status, Student, Submission, TeamNote};

/// What is compared of an upload, apart from its students.
pub struct UploadFacts {
    /// Later is higher, and 0 is unknown.
    pub time: i64,
    /// The time is a course system's, and not just that of files on a disk.
    pub is_time_recorded: bool,
    /// A digest of its code without comments and spacing, if it has any code.
    pub code: Option<String>,
}

pub struct Comparison {
    /// For each submission, in their order.
    pub notes: Vec<Vec<TeamNote>>,
    /// On the roster, and in no submission.
    pub absent: Vec<Student>,
}

/// Marks each upload that a partner's later one supersedes. `facts` has an entry for each
/// submission.
pub fn compare_teams(
    submissions: &mut [Submission],
    facts: &[UploadFacts],
    roster: Option<&Roster>,
) -> Comparison {
    let people = People::number(submissions, roster);
    let mut notes = vec![Vec::new(); submissions.len()];
    for uploads in double_uploads(&people.teams) {
        if !are_from_different_groups(&uploads, submissions) {
            keep_latest(&uploads, submissions, facts, &mut notes);
        }
    }

    let mut counting = Vec::from_iter(0..submissions.len());
    counting.retain(|&index| submissions[index].counts());
    for &index in &counting {
        let others_that = |share: &dyn Fn(usize) -> bool| {
            let mut ids = Vec::new();
            for &other in &counting {
                if other != index && share(other) {
                    ids.push(submissions[other].id.clone());
                }
            }
            ids
        };
        let team = &people.teams[index];
        for person in team {
            let others = others_that(&|other| people.teams[other].contains(person));
            if !others.is_empty() {
                let student = people.mentions[*person].label();
                notes[index].push(TeamNote::InTwoTeams { student, others });
            }
        }
        let code = &facts[index].code;
        let others = others_that(&|other| {
            let is_same_team = !team.is_empty() && people.teams[other] == *team;
            code.is_some() && facts[other].code == *code && !is_same_team
        });
        if !others.is_empty() {
            notes[index].push(TeamNote::IdenticalCode { others });
        }
    }
    Comparison {
        notes,
        absent: people.absent,
    }
}

struct People {
    /// The students of every submission, and then of the roster. A person's number is the index
    /// of their first mention.
    mentions: Vec<Student>,
    /// For each submission.
    teams: Vec<BTreeSet<usize>>,
    absent: Vec<Student>,
}

impl People {
    fn number(submissions: &[Submission], roster: Option<&Roster>) -> Self {
        let mut mentions = Vec::new();
        for submission in submissions {
            mentions.extend_from_slice(&submission.students);
        }
        let roster_start = mentions.len();
        if let Some(roster) = roster {
            mentions.extend(roster.people.iter().map(|person| person.student.clone()));
        }
        let numbers = first_mentions(&mentions);

        let mut teams = Vec::new();
        let mut start = 0;
        for submission in submissions {
            let end = start + submission.students.len();
            teams.push(numbers[start..end].iter().copied().collect());
            start = end;
        }
        let mut absent = Vec::new();
        for index in roster_start..mentions.len() {
            if numbers[index] >= roster_start {
                absent.push(mentions[index].clone());
            }
        }
        Self {
            mentions,
            teams,
            absent,
        }
    }
}

/// The submissions of each team that uploaded more than once.
fn double_uploads(teams: &[BTreeSet<usize>]) -> Vec<Vec<usize>> {
    let mut by_team: BTreeMap<&BTreeSet<usize>, Vec<usize>> = BTreeMap::new();
    for (index, team) in teams.iter().enumerate() {
        by_team.entry(team).or_default().push(index);
    }
    // More uploads than members is no pair that uploaded twice: it is a README that went round.
    by_team.retain(|team, uploads| (2..=team.len()).contains(&uploads.len()));
    by_team.into_values().collect()
}

/// Two groups whose READMEs name the same students are still two groups.
fn are_from_different_groups(uploads: &[usize], submissions: &[Submission]) -> bool {
    let mut groups = BTreeSet::new();
    for &index in uploads {
        if let Some(uploader) = &submissions[index].uploader
            && submissions[index]
                .team_notes()
                .any(|note| matches!(note, TeamNote::UploadedAs { .. }))
            && Name::new(&uploader.name).is_like_a_groups()
        {
            groups.insert(&uploader.name);
        }
    }
    groups.len() > 1
}

fn keep_latest(
    uploads: &[usize],
    submissions: &mut [Submission],
    facts: &[UploadFacts],
    notes: &mut [Vec<TeamNote>],
) {
    let Some(&latest) = uploads.iter().max_by_key(|&&index| facts[index].time) else {
        return;
    };
    for &earlier in uploads {
        // This fails for the latest upload itself, which is passed over.
        let Ok([old, new]) = submissions.get_disjoint_mut([earlier, latest]) else {
            continue;
        };
        old.superseded_by = Some(new.id.clone());
        notes[earlier].push(TeamNote::Superseded { by: new.id.clone() });
        notes[latest].push(TeamNote::Supersedes {
            earlier: old.id.clone(),
        });
        let other = old.id.clone();
        let is_order_unknown = [0, facts[latest].time].contains(&facts[earlier].time);
        if is_order_unknown && old.digest != new.digest {
            notes[latest].push(TeamNote::UploadOrderUnknown { other });
        } else if !facts[latest].is_time_recorded && points(old) != points(new) {
            notes[latest].push(TeamNote::LaterByFileTimes { other });
        } else if lacks_an_exercise_of(new, old) {
            notes[latest].push(TeamNote::LacksEarlierWork { other });
        }
        copy_accounts(&old.students, &mut new.students);
    }
}

/// Partners may share out the files, or one may upload only the README.
fn lacks_an_exercise_of(new: &Submission, old: &Submission) -> bool {
    let mut exercises = new.exercises.iter().zip(&old.exercises);
    exercises.any(|(new, old)| {
        new.score.status == Status::Missing && old.score.status != Status::Missing
    })
}

fn points(submission: &Submission) -> Option<Points> {
    let exercises = submission.exercises.iter();
    exercises.map(|exercise| exercise.score.points).sum()
}

/// Only a student's own upload shows their account, which the gradebook knows them by.
fn copy_accounts(from: &[Student], to: &mut [Student]) {
    for student in to {
        if student.account.is_none()
            && let Some(same) = from.iter().find(|other| same_student(other, student))
        {
            student.account = same.account.clone();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each upload is its students' ids, its time and its code. Its own id is its index.
    fn notes_of(uploads: &[(&str, i64, &str)]) -> Vec<Vec<TeamNote>> {
        let mut submissions = Vec::new();
        let mut facts = Vec::new();
        for (index, &(ids, time, code)) in uploads.iter().enumerate() {
            let student = |id: &str| Student {
                id: Some(id.into()),
                ..Student::default()
            };
            submissions.push(Submission {
                id: index.to_string(),
                students: ids.split(' ').map(student).collect(),
                digest: code.into(),
                ..Submission::default()
            });
            facts.push(UploadFacts {
                time,
                is_time_recorded: true,
                code: Some(code.into()),
            });
        }
        compare_teams(&mut submissions, &facts, None).notes
    }

    #[test]
    fn the_later_of_two_partners_uploads_counts() {
        let notes = notes_of(&[("a b", 2, "x"), ("b a", 1, "y")]);
        assert_eq!(
            notes[0],
            [TeamNote::Supersedes {
                earlier: "1".into()
            }]
        );
        assert_eq!(notes[1], [TeamNote::Superseded { by: "0".into() }]);
    }

    #[test]
    fn equal_times_are_reviewed_only_when_the_code_differs() {
        let unknown = TeamNote::UploadOrderUnknown { other: "0".into() };
        assert!(notes_of(&[("a b", 1, "x"), ("a b", 1, "y")])[1].contains(&unknown));
        assert!(!notes_of(&[("a b", 1, "x"), ("a b", 1, "x")])[1].contains(&unknown));
    }

    #[test]
    fn shared_students_and_shared_code_are_noted() {
        let notes = notes_of(&[("a b", 1, "x"), ("b c", 1, "y"), ("d", 1, "y")]);
        assert_eq!(
            notes[0],
            [TeamNote::InTwoTeams {
                student: "(b)".into(),
                others: vec!["1".into()]
            }]
        );
        assert_eq!(
            notes[2],
            [TeamNote::IdenticalCode {
                others: vec!["1".into()]
            }]
        );
    }
}
