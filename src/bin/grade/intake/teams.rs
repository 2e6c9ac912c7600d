//! Who is behind each submission, and what the submissions of a class say about each other.

use std::collections::{BTreeMap, BTreeSet};

use super::names::{Name, first_mentions, id_key, same_student};
use super::{Match, Roster, Upload, readme};
use crate::assignment::{Assignment, ReadmeRules};
use crate::model::{Platform, Student, Submission};
use crate::text::{count, list, regex};

/// Fills in a submission's students, from the download, the README and the roster.
pub fn identify(
    submission: &mut Submission,
    upload: &Upload,
    assignment: &Assignment,
    roster: Option<&Roster>,
) {
    let typed = assignment
        .readme
        .map(|rules| read_readme(submission, upload, assignment, rules))
        .unwrap_or_default();
    for student in upload.listed.iter().cloned().chain(typed) {
        let student = match roster.map(|roster| (roster.find(&student), &roster.people)) {
            None => student,
            Some((Match::Sure(index), people)) => people[index].student.clone(),
            Some((Match::Likely(index), people)) => {
                let known = &people[index].student;
                submission.notes.push(format!(
                    "{} was taken to be {} on the roster",
                    student.label(),
                    known.label()
                ));
                known.clone()
            }
            Some((Match::Unknown(reason), _)) => {
                submission.doubt(format!("Unknown partner: {} {reason}", student.label()));
                // The id may be someone else's, who must not get this grade.
                Student {
                    unknown: true,
                    ..student
                }
            }
        };
        if !submission
            .students
            .iter()
            .any(|known| same_student(known, &student))
        {
            submission.students.push(student);
        }
    }
    let team = assignment
        .readme
        .map_or(upload.listed.len().max(1), |rules| rules.team);
    add_uploader(submission, upload, team, roster);
    if submission
        .students
        .iter()
        .filter(|student| !student.unknown)
        .count()
        > team
    {
        let names = list(submission.students.iter().map(Student::label), 6);
        submission.doubt(format!(
            "A team has at most {}, and this one has {names}",
            count(team, "student")
        ));
    }
}

fn read_readme(
    submission: &mut Submission,
    upload: &Upload,
    assignment: &Assignment,
    rules: ReadmeRules,
) -> Vec<Student> {
    let spaced = |name: &str| {
        regex!(r"(\p{Ll})(\p{Lu})")
            .replace_all(name, "$1 $2")
            .into_owned()
    };
    let names = assignment
        .exercises
        .iter()
        .flat_map(|it| [it.name.as_str(), it.file.as_deref().unwrap_or_default()]);
    let vocabulary: Vec<String> = names
        .flat_map(|name| {
            Name::new(name)
                .0
                .into_iter()
                .chain(Name::new(&spaced(name)).0)
        })
        .collect();
    // An editor adds a README of its own, so the one that says the most counts.
    let readmes = upload
        .readmes
        .iter()
        .map(|file| (file, readme::parse(&file.text, &vocabulary)));
    let says = |readme: &readme::Readme| {
        (
            readme.students.iter().filter(|it| it.id.is_some()).count(),
            readme.has_pledge,
            readme.students.len(),
        )
    };
    let Some((file, readme)) = readmes.rev().max_by_key(|(_, readme)| says(readme)) else {
        if upload.failure.is_none() {
            submission.tell_students(
                if rules.pledge {
                    "README: missing, so no honor pledge"
                } else {
                    "README: missing"
                }
                .into(),
            );
        }
        return Vec::new();
    };
    if file.text.trim().is_empty()
        && regex!(r"(?i)\.(pdf|doc|docx|odt|pages)$").is_match(&file.path)
    {
        submission.doubt(format!(
            "README: {} cannot be read; look in it for the partner",
            file.path
        ));
        return Vec::new();
    }
    if rules.pledge && !readme.has_pledge {
        submission.tell_students("README: no honor pledge".into());
    }
    if readme.students.is_empty() {
        submission.tell_students("README: no names or student ids were found".into());
    }
    for student in readme
        .students
        .iter()
        .filter(|student| student.id.is_none())
    {
        submission.tell_students(format!("README: no student id for {}", student.name));
    }
    readme.students
}

fn add_uploader(
    submission: &mut Submission,
    upload: &Upload,
    team: usize,
    roster: Option<&Roster>,
) {
    let Some(uploader) = &upload.uploader else {
        match roster.and_then(|roster| Some(&roster.people[roster.by_handle(&upload.id)?].student))
        {
            Some(owner) => join(submission, owner.clone()),
            None if roster.is_some() && submission.students.is_empty() => {
                submission.doubt(
                    "Nothing in it or in its name says who on the roster handed it in".into(),
                );
            }
            None => {}
        }
        return;
    };
    let account = Some(uploader.account.clone());
    let name = Name::new(&uploader.name);
    let is_login = uploader.platform == Platform::Blackboard;
    let mut student = Student {
        name: uploader.name.clone(),
        account: account.clone(),
        ..Student::default()
    };
    if let Some(roster) = roster {
        let by_number = || match roster.find(&Student {
            id: account.clone(),
            ..student.clone()
        }) {
            Match::Sure(index) => Some(index),
            _ => None,
        };
        let found = roster
            .by_account(&uploader.account)
            .or_else(|| roster.by_handle(&uploader.account).filter(|_| is_login));
        match found
            .or_else(by_number)
            .or_else(|| roster.by_handle(&uploader.name))
        {
            Some(index) => {
                student = Student {
                    account: account.clone(),
                    ..roster.people[index].student.clone()
                }
            }
            None if submission.students.is_empty() || name.is_personal() => {
                submission.doubt(format!(
                    "The uploader, {} ({}), is not on the roster",
                    uploader.name, uploader.account
                ));
            }
            None => {}
        }
    }
    let has_number = |known: &Student| {
        known.id.as_deref().map(id_key) == Some(id_key(&uploader.account))
            && Name::new(&known.name).could_be(&name)
    };
    if let Some(known) = submission
        .students
        .iter_mut()
        .find(|known| same_student(known, &student) || has_number(known))
    {
        known.account = account;
    } else if submission.students.is_empty()
        || student.id.is_some()
        || (submission.students.len() < team
            && uploader.name != "anon"
            && (uploader.platform != Platform::Moodle || name.is_personal()))
    {
        join(submission, student);
    } else if name.is_personal() {
        submission.doubt(format!(
            "It was uploaded by {}, whom the README does not name",
            uploader.name
        ));
    } else {
        submission.notes.push(format!(
            "It was uploaded as {} ({})",
            uploader.name, uploader.account
        ));
    }
}

fn join(submission: &mut Submission, owner: Student) {
    if !submission
        .students
        .iter()
        .any(|known| same_student(known, &owner))
    {
        if !submission.students.is_empty() {
            submission.notes.push(format!(
                "It was handed in by {}, whom the README does not name",
                owner.label()
            ));
        }
        submission.students.insert(0, owner);
    }
}

/// Settles double uploads, and reports students in two teams and identical code. `facts` has each
/// submission's time and the digest of its code's essence. Returns who handed in nothing.
pub fn compare_teams(
    submissions: &mut [Submission],
    facts: &[(i64, Option<String>)],
    roster: Option<&Roster>,
) -> Vec<Student> {
    let listed = roster
        .into_iter()
        .flat_map(|roster| &roster.people)
        .map(|person| &person.student);
    let people: Vec<Student> = submissions
        .iter()
        .flat_map(|it| &it.students)
        .chain(listed)
        .cloned()
        .collect();
    let mut numbers = first_mentions(&people).into_iter();
    let teams: Vec<BTreeSet<usize>> = submissions
        .iter()
        .map(|it| numbers.by_ref().take(it.students.len()).collect())
        .collect();
    let mut by_team: BTreeMap<&BTreeSet<usize>, Vec<usize>> = BTreeMap::new();
    for (index, team) in teams
        .iter()
        .enumerate()
        .filter(|(_, team)| !team.is_empty())
    {
        by_team.entry(team).or_default().push(index);
    }
    // More uploads than members is no pair that uploaded twice: it is a README that went round.
    for (_, uploads) in by_team
        .into_iter()
        .filter(|(team, uploads)| (2..=team.len()).contains(&uploads.len()))
    {
        let latest = uploads
            .iter()
            .copied()
            .max_by_key(|&index| facts[index].0)
            .unwrap_or_default();
        for earlier in uploads.into_iter().filter(|&index| index != latest) {
            supersede(
                submissions,
                earlier,
                latest,
                facts[earlier].0 == facts[latest].0,
            );
        }
    }
    let counting: Vec<usize> = (0..submissions.len())
        .filter(|&it| submissions[it].superseded_by.is_none())
        .collect();
    let ids: Vec<String> = submissions
        .iter()
        .map(|submission| submission.id.clone())
        .collect();
    for &index in &counting {
        let others = |shares: &dyn Fn(usize) -> bool| -> Vec<&String> {
            counting
                .iter()
                .filter(|&&other| other != index && shares(other))
                .map(|&other| &ids[other])
                .collect()
        };
        for &person in &teams[index] {
            let rivals = others(&|other| teams[other].contains(&person));
            if !rivals.is_empty() {
                let (who, rivals) = (people[person].label(), list(rivals, 3));
                submissions[index]
                    .doubt(format!("{who} is claimed by two teams: also by {rivals}"));
            }
        }
        let same_code = |other: usize| facts[index].1.is_some() && facts[other].1 == facts[index].1;
        let copies = others(&|other| {
            same_code(other) && (teams[other] != teams[index] || teams[index].is_empty())
        });
        if !copies.is_empty() {
            submissions[index].notes.push(format!(
                "Identical code, comments and spacing aside: {}",
                list(copies, 5)
            ));
        }
    }
    // What is left of the numbers is the roster's.
    let named = people.len() - numbers.len();
    numbers
        .zip(&people[named..])
        .filter(|&(first, _)| first >= named)
        .map(|(_, student)| student.clone())
        .collect()
}

fn supersede(submissions: &mut [Submission], earlier: usize, latest: usize, same_time: bool) {
    let Ok([earlier, latest]) = submissions.get_disjoint_mut([earlier, latest]) else {
        return;
    };
    earlier.superseded_by = Some(latest.id.clone());
    earlier.tell_students(format!(
        "Both partners uploaded: the later upload, {}, counts and this one does not",
        latest.id
    ));
    latest.tell_students(format!(
        "Both partners uploaded: this later upload counts, and {} does not",
        earlier.id
    ));
    if same_time && earlier.digest != latest.digest {
        latest.doubt(format!(
            "Its code differs from that of {}, and nothing tells which is later",
            earlier.id
        ));
    }
    for student in latest
        .students
        .iter_mut()
        .filter(|student| student.account.is_none())
    {
        student.account = earlier
            .students
            .iter()
            .find(|it| same_student(it, student))
            .and_then(|it| it.account.clone());
    }
}
