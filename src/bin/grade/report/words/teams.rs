//! Notes about who is behind a submission, in words.

use crate::results::{NoMatch, TeamNote};
use crate::score::Orphan;
use crate::text::{count, list};

pub fn sentence(note: &TeamNote) -> String {
    match note {
        TeamNote::ReadmeMissing { needs_pledge: true } => {
            "README: missing, so no honor pledge was found.".into()
        }
        TeamNote::ReadmeMissing {
            needs_pledge: false,
        } => "README: missing.".into(),
        TeamNote::ReadmeUnreadable { path } => {
            format!("README: {path} cannot be read. Open it to see who is in the team.")
        }
        TeamNote::NoPledge => "README: no honor pledge was found.".into(),
        TeamNote::NoNames => "README: no names or student ids were found.".into(),
        TeamNote::NoStudentId { name } => format!("README: no student id was found for {name}."),
        TeamNote::MatchedLoosely { written, on_roster } => {
            format!("{written} was taken to be {on_roster} on the roster.")
        }
        TeamNote::UnknownPartner { student, reason } => format!(
            "{}, so this name gets no grade in the gradebook.",
            no_match(student, reason)
        ),
        TeamNote::TeamTooLarge { limit, students } => format!(
            "A team has at most {}, and this one has {}: {}.",
            count(limit, "student"),
            students.len(),
            list(students, 6)
        ),
        TeamNote::OwnerUnknown => {
            "Neither its files nor its name show which student on the roster handed it in.".into()
        }
        TeamNote::UploaderNotOnRoster { name, account } => format!(
            "The uploader, {}, is not on the roster as one student or one group.",
            uploader(name, account)
        ),
        TeamNote::UploaderDisputed {
            name,
            account,
            owner,
        } => format!(
            "It was uploaded as {name}, but its number, {account}, is that of {owner}. \
             If {name} is a group, give --roster a list that has the groups."
        ),
        TeamNote::GroupMembersUnknown { group } => format!(
            "Canvas names only one member of the group {group}. \
             To find the others, give --roster the list of groups that Canvas exports."
        ),
        TeamNote::DefaultGroup { students } => format!(
            "Moodle keeps this one submission for everyone who is in no group: {}.",
            list(students, 6)
        ),
        TeamNote::NotInGroup { student, group } => format!(
            "The README names {student}, who is not in {group} and so does not get this grade."
        ),
        TeamNote::NamedInProse { student } => format!(
            "The README mentions {student} among other words, and not in a plain list. Read it. \
             This student gets the team's grade, unless you set another with --student."
        ),
        TeamNote::LaterByFileTimes { other } => format!(
            "A partner's upload, {other}, scores differently. Only the times of the files \
             make this one the later, and copying can change those."
        ),
        TeamNote::LacksEarlierWork { other } => {
            format!("A partner's earlier upload, {other}, has an exercise that this one lacks.")
        }
        TeamNote::SharedReadme { other } => {
            format!("Its README names the same team as that of {other}, which is someone else's.")
        }
        TeamNote::UploaderLeftOut { name } => {
            format!("It was uploaded by {name}, whom the README does not name.")
        }
        TeamNote::UploaderAdded { student } => format!(
            "It was handed in by {student}, whom the README does not name. \
             This student gets the grade too."
        ),
        TeamNote::UploadedAs { name, account } => {
            format!("It was uploaded as {}.", uploader(name, account))
        }
        TeamNote::Superseded { by } => {
            format!("Both partners uploaded. The later upload, {by}, counts in place of this one.")
        }
        TeamNote::Supersedes { earlier } => format!(
            "Both partners uploaded. This upload is the later one, \
             so it counts in place of {earlier}."
        ),
        TeamNote::UploadOrderUnknown { other } => format!(
            "A partner's upload, {other}, has different code, and nothing tells which is later."
        ),
        TeamNote::InTwoTeams { student, others } => {
            format!(
                "{student} is named in this team and also in {}.",
                list(others, 3)
            )
        }
        TeamNote::IdenticalCode { others } => {
            format!(
                "Identical code, comments and spacing aside: {}.",
                list(others, 5)
            )
        }
    }
}

pub fn orphan(orphan: &Orphan) -> String {
    match orphan {
        Orphan::Score {
            who,
            points,
            reason,
        } => format!(
            "The score of {points} that you set for {who} ({reason}) no longer applies to anyone. \
             Set it again, or delete it from decisions.toml."
        ),
        Orphan::Adjustment {
            who,
            adjust,
            reason,
        } => format!(
            "The adjustment of {adjust} for {who} ({reason}) no longer applies to anyone. \
             Make it again, or delete it from decisions.toml."
        ),
        Orphan::Ruling { submission, about } => format!(
            "Your decision on \"{about}\" no longer applies to {submission}, \
             which is gone or was replaced by a partner's upload."
        ),
    }
}

fn uploader(name: &str, account: &str) -> String {
    if account.is_empty() {
        name.to_owned()
    } else {
        format!("{name} ({account})")
    }
}

/// Why a student was not found on the roster, as a clause without a full stop.
fn no_match(student: &str, reason: &NoMatch) -> String {
    match reason {
        NoMatch::NotOnRoster => format!("{student} is not on the roster"),
        NoMatch::HasIdOf(owner) => format!("{student} has the id of {owner}"),
        NoMatch::CouldBe(people) => format!("{student} could be {}", people.join(" or ")),
    }
}
