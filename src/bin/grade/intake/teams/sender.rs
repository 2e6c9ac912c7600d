//! Whom the name of a submission stands for on a roster.
//!
//! A course system gives a name and a number. The number never counts alone, because Moodle numbers
//! groups and students separately and writes both in the same way.

use crate::intake::names::Name;
use crate::intake::roster::{Match, Roster};
use crate::results::{Folder, Platform, Student, Uploader};

/// Each number is an index of the roster's `people`.
#[derive(Debug, PartialEq)]
pub enum Sender {
    Student(usize),
    /// The name fits, and the roster has another number for them.
    Renumbered(usize),
    Group(Vec<usize>),
    /// The number is this student's, and the name may be that of a group that they are in.
    MemberOfGroup(usize),
    /// The number is this student's, and the name is not.
    Disputed(usize),
    Unknown,
}

pub fn of_upload(uploader: &Uploader, roster: &Roster) -> Sender {
    let owner = match roster.platform {
        Some(platform) if platform == uploader.platform => roster.by_account(&uploader.account),
        _ => None,
    };
    let groups = roster.groups_named(&uploader.name);
    if !groups.is_empty() {
        return of_groups(groups, uploader.platform, owner);
    }
    let Some(owner) = owner else {
        return without_account(uploader, roster);
    };
    if roster.is_called(owner, &uploader.name) {
        return Sender::Student(owner);
    }
    let is_someone_else = !roster.all_by_name(&uploader.name).is_empty();
    match uploader.platform {
        Platform::Canvas if !is_someone_else => Sender::MemberOfGroup(owner),
        // The number is the group's own, and says nothing about any student.
        Platform::Moodle if Name::new(&uploader.name).is_like_a_groups() => Sender::Unknown,
        _ => Sender::Disputed(owner),
    }
}

fn of_groups(mut groups: Vec<Vec<usize>>, platform: Platform, owner: Option<usize>) -> Sender {
    if platform == Platform::Canvas
        && let Some(owner) = owner
    {
        groups.retain(|members| members.contains(&owner));
        if groups.is_empty() {
            return Sender::Disputed(owner);
        }
    }
    match &groups[..] {
        [only] => Sender::Group(only.clone()),
        _ => Sender::Unknown,
    }
}

/// The roster does not have the number as an account. It may have it as a login or an id.
fn without_account(uploader: &Uploader, roster: &Roster) -> Sender {
    if uploader.platform == Platform::Blackboard
        && let [owner] = roster.all_by_handle(&uploader.account)[..]
    {
        let by_name = roster.all_by_name(&uploader.name);
        if by_name.is_empty() || by_name.contains(&owner) {
            return Sender::Student(owner);
        }
        return Sender::Disputed(owner);
    }
    let with_account_as_id = Student {
        name: uploader.name.clone(),
        id: Some(uploader.account.clone()),
        ..Student::default()
    };
    let index = match roster.find(&with_account_as_id) {
        Match::Sure(index) => index,
        _ => match roster.all_by_name(&uploader.name)[..] {
            [only] => only,
            _ => return Sender::Unknown,
        },
    };
    let has_another_number =
        roster.student(index).account.is_some() && roster.platform == Some(uploader.platform);
    if !has_another_number {
        Sender::Student(index)
    } else if roster.has_very_name(index, &uploader.name) && !roster.is_stranger(&uploader.account)
    {
        Sender::Renumbered(index)
    } else {
        // It may well be a namesake, or someone with a similar name.
        Sender::Unknown
    }
}

/// Tries the whole name, and then what is left after each part of the prefix that the class shares.
pub fn of_folder(folder: &Folder, roster: &Roster) -> Sender {
    let mut handles = vec![folder.name.as_str()];
    for (separator, _) in folder.shared_prefix.match_indices(['-', '_', ' ']) {
        handles.extend(folder.name.get(separator + 1..));
    }
    for handle in handles {
        // The 2 of `team-2` is nobody's id.
        let is_small_number = handle.len() < 4 && handle.parse::<u32>().is_ok();
        if is_small_number && handle != folder.name {
            continue;
        }
        let students = roster.all_by_handle(handle);
        match (&students[..], &roster.groups_named(handle)[..]) {
            ([], []) => {}
            ([only], []) => return Sender::Student(*only),
            ([], [only]) => return Sender::Group(only.clone()),
            _ => break,
        }
    }
    Sender::Unknown
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::intake::sheet::Sheet;

    fn roster(csv: &str) -> Roster {
        Roster::new(&Sheet::parse(csv.as_bytes()).unwrap()).unwrap()
    }

    fn assert_senders(platform: Platform, csv: &str, uploads: &[(&str, &str, Sender)]) {
        for (name, account, expected) in uploads {
            let uploader = Uploader {
                attachment: None,
                platform,
                name: name.to_string(),
                account: account.to_string(),
                prefix: String::new(),
            };
            assert_eq!(of_upload(&uploader, &roster(csv)), *expected, "{name}");
        }
    }

    #[test]
    fn a_moodle_groups_number_is_never_taken_for_a_students() {
        let worksheet = "Identifier,Full name,Group\nParticipant 1,Selma Orrel,Team_Elm\n\
            Participant 2,Pax Undry,Team_Elm\nParticipant 3,Rue Talbin,Pax Undry\n\
            Participant 4,Sol Vekker,A_1\nParticipant 5,Tam Wold,A 1\n\
            Participant 6,Uma Yarrow,R&D\nParticipant 7,Vic Zender,Q &amp; A <3\n";
        let uploads = [
            ("Team Elm", "3", Sender::Group(vec![0, 1])),
            ("Pax Undry", "2", Sender::Group(vec![2])),
            ("A 1", "4", Sender::Unknown),
            ("Ramp;D", "14", Sender::Group(vec![5])),
            ("Q amp; A lt;3", "15", Sender::Group(vec![6])),
            ("Team Oak", "1", Sender::Unknown),
            ("Binary Beasts", "1", Sender::Disputed(0)),
        ];
        assert_senders(Platform::Moodle, worksheet, &uploads);
    }

    #[test]
    fn a_number_counts_only_with_its_name() {
        let worksheet = "Identifier,Full name\nParticipant 1,Ada Example\n\
            Participant 2,Bea Example\nParticipant 3,Cy Dvoøák\n";
        let uploads = [
            ("Ada Example", "1", Sender::Student(0)),
            ("Participant", "2", Sender::Student(1)),
            ("Cy Dvořák", "3", Sender::Student(2)),
            ("Ada Example", "2", Sender::Disputed(1)),
            ("Ada Example", "9", Sender::Renumbered(0)),
            ("Ada Example Other", "9", Sender::Unknown),
        ];
        assert_senders(Platform::Moodle, worksheet, &uploads);
        let from_canvas = [("exampleada", "2", Sender::Student(0))];
        assert_senders(Platform::Canvas, worksheet, &from_canvas);
    }

    #[test]
    fn a_canvas_group_has_the_member_whose_number_it_carries() {
        let groups = "name,canvas_user_id,user_id,login_id,sections,group_name\n\
            \"Example, Ada\",71,4021,ada,A,Team Elm\n\"Sample, Bob\",72,4022,bob,A,Team Elm\n\
            \"Pretend, Cy\",73,4023,cy,A,Team Fir\n";
        let uploads = [
            ("teamelm", "72", Sender::Group(vec![0, 1])),
            ("teamelm", "73", Sender::Disputed(2)),
            ("teamoak", "73", Sender::MemberOfGroup(2)),
            ("exampleada", "73", Sender::Disputed(2)),
        ];
        assert_senders(Platform::Canvas, groups, &uploads);
    }

    #[test]
    fn a_cloned_folder_is_matched_by_the_login_after_the_prefix() {
        let roster = roster(
            "Name,ID,GitHub username,Team\nAda Example,2,a-example,Elm\nBea Other,7,example,Elm\n",
        );
        let folders = [
            ("cs1-lab3-a-example", Sender::Student(0)),
            ("cs1-lab3-example", Sender::Student(1)),
            ("cs1-lab3-elm", Sender::Group(vec![0, 1])),
            ("cs1-lab3-b-example", Sender::Unknown),
            ("cs1-lab3-2", Sender::Unknown),
        ];
        for (name, expected) in folders {
            let folder = Folder {
                name: name.into(),
                shared_prefix: "cs1-lab3-".into(),
            };
            assert_eq!(of_folder(&folder, &roster), expected, "{name}");
        }
    }
}
