//! Decides who gets one submission's grade.
//!
//! The team is whoever handed it in and whoever it names, as the roster knows them. Each keeps the
//! evidence for being there. Signs that disagree always leave a note, and one that could send a
//! grade astray asks for review.

use super::sender::{self, Sender};
use crate::intake::names::{Name, id_key, same_student};
use crate::intake::roster::{Match, Roster};
use crate::results::{Folder, NoMatch, Platform, Sign, Student, TeamNote, Uploader};

/// All that a submission says about whose it is.
pub struct Signs<'a> {
    pub uploader: Option<&'a Uploader>,
    pub folder: Option<&'a Folder>,
    /// By the README, or by the download's own list.
    pub named: Vec<Student>,
    /// How many students a team may have.
    pub limit: usize,
}

#[derive(Default)]
pub struct Team {
    pub students: Vec<Student>,
    pub notes: Vec<TeamNote>,
    pub limit: usize,
}

pub fn decide(signs: Signs, roster: Option<&Roster>) -> Team {
    let mut team = Team {
        limit: signs.limit,
        ..Team::default()
    };
    let folder = signs.folder;
    match roster {
        Some(roster) => team.fill_from_roster(signs, roster),
        None => {
            for student in signs.named {
                team.add(student);
            }
            if let Some(uploader) = signs.uploader {
                team.add_unmatched_uploader(uploader);
            }
        }
    }
    team.question_prose(folder);
    // A group's size was the instructor's own choice.
    let is_counted =
        |student: &&Student| !student.unknown && !student.evidence.contains(&Sign::Group);
    if team.students.iter().filter(is_counted).count() > team.limit {
        team.notes.push(TeamNote::TeamTooLarge {
            limit: team.limit,
            students: team.labels(),
        });
    }
    team
}

impl Team {
    fn labels(&self) -> Vec<String> {
        self.students.iter().map(Student::label).collect()
    }

    fn position_of(&self, student: &Student) -> Option<usize> {
        let mut known = self.students.iter();
        known.position(|known| same_student(known, student))
    }

    /// A student who is there already gains the evidence.
    fn add(&mut self, student: Student) {
        let Some(position) = self.position_of(&student) else {
            self.students.push(student);
            return;
        };
        let known = &mut self.students[position];
        known.set_score = known.set_score.take().or(student.set_score);
        if known.annotations.is_empty() {
            known.annotations = student.annotations;
        }
        for sign in student.evidence {
            if !known.evidence.contains(&sign) {
                known.evidence.push(sign);
            }
        }
    }

    fn question_prose(&mut self, folder: Option<&Folder>) {
        for student in &self.students {
            // With no roster, a folder may still be named after the only student in its README.
            let is_folders = |folder: &Folder| {
                let name = Name::new(&folder.name);
                !name.is_empty() && name.could_be(&Name::new(&student.label()))
            };
            let is_owner =
                student.is_sender() || (self.students.len() == 1 && folder.is_some_and(is_folders));
            if student.evidence.contains(&Sign::Prose) && !is_owner && !student.unknown {
                let student = student.label();
                self.notes.push(TeamNote::NamedInProse { student });
            }
        }
    }

    fn fill_from_roster(&mut self, signs: Signs, roster: &Roster) {
        let sender = match (signs.uploader, signs.folder) {
            (Some(uploader), _) => sender::of_upload(uploader, roster),
            (None, Some(folder)) => sender::of_folder(folder, roster),
            (None, None) => Sender::Unknown,
        };
        let expected = match &sender {
            Sender::Student(index) | Sender::Renumbered(index) => vec![*index],
            Sender::Group(members) => members.clone(),
            _ => Vec::new(),
        };
        let stranger = (signs.uploader).filter(|uploader| roster.is_stranger(&uploader.account));
        for mut student in signs.named {
            // Its number shows that whoever handed it in is not their namesake on the roster.
            if let (Sender::Unknown, Some(stranger)) = (&sender, stranger)
                && Name::new(&student.name).agrees_with(&Name::new(&stranger.name))
            {
                student.account = Some(stranger.account.clone());
                student.evidence.push(Sign::Upload);
            }
            let student = self.look_up(student, roster, &expected);
            self.add(student);
        }
        match (sender, signs.uploader) {
            (Sender::Group(members), uploader) => self.make_group(&members, uploader, roster),
            (sender, Some(uploader)) => self.add_uploader(sender, uploader, roster),
            (Sender::Student(index), None) => {
                self.add_owner(roster.student(index).clone(), Sign::FolderName);
            }
            (_, None) if self.students.is_empty() => self.notes.push(TeamNote::OwnerUnknown),
            (_, None) => {}
        }
    }

    /// The student as the roster has them. Of two with one name, an `expected` one is meant.
    fn look_up(&mut self, mut student: Student, roster: &Roster, expected: &[usize]) -> Student {
        student.roster_index = None;
        if student.unknown {
            return student;
        }
        let index = match roster.find(&student) {
            Match::Sure(index) => index,
            Match::Likely(index) => {
                self.note_loose_match(student.label(), roster.student(index));
                index
            }
            Match::Unknown(reason) => {
                let mut namesakes = roster.all_by_name(&student.name);
                namesakes.retain(|index| expected.contains(index));
                if let ([only], NoMatch::CouldBe(_)) = (&namesakes[..], &reason) {
                    *only
                } else {
                    let label = student.label();
                    self.notes.push(TeamNote::UnknownPartner {
                        student: label,
                        reason,
                    });
                    // The id may be someone else's, who must not get this grade.
                    student.unknown = true;
                    return student;
                }
            }
        };
        Student {
            evidence: student.evidence,
            set_score: student.set_score,
            annotations: student.annotations,
            ..roster.student(index).clone()
        }
    }

    fn note_loose_match(&mut self, written: String, known: &Student) {
        let on_roster = known.label();
        self.notes
            .push(TeamNote::MatchedLoosely { written, on_roster });
    }

    /// The roster's group is the team, whatever the README says.
    fn make_group(&mut self, members: &[usize], uploader: Option<&Uploader>, roster: &Roster) {
        let named = std::mem::take(&mut self.students);
        for &index in members {
            let mut member = roster.student(index).clone();
            member.evidence.push(Sign::Group);
            self.students.push(member);
        }
        if members.len() > 1 && uploader.is_some_and(|uploader| uploader.account.is_empty()) {
            let students = self.labels();
            self.notes.push(TeamNote::DefaultGroup { students });
        }
        for student in named {
            if student.unknown || self.position_of(&student).is_some() {
                self.add(student);
            } else {
                self.notes.push(TeamNote::NotInGroup {
                    student: student.label(),
                    group: roster.people[members[0]].group.clone().unwrap_or_default(),
                });
            }
        }
    }

    fn add_uploader(&mut self, sender: Sender, uploader: &Uploader, roster: &Roster) {
        let name = uploader.name.clone();
        let account = uploader.account.clone();
        let index = match sender {
            Sender::Student(index) => index,
            Sender::Renumbered(index) => {
                self.note_loose_match(format!("{name}, number {account},"), roster.student(index));
                index
            }
            Sender::MemberOfGroup(index) if self.position_of(roster.student(index)).is_some() => {
                index
            }
            Sender::MemberOfGroup(index) if Name::new(&name).is_like_a_groups() => {
                if self.students.is_empty() {
                    self.notes
                        .push(TeamNote::GroupMembersUnknown { group: name });
                }
                index
            }
            Sender::MemberOfGroup(index) | Sender::Disputed(index) => {
                let owner = roster.student(index).label();
                self.notes.push(TeamNote::UploaderDisputed {
                    name,
                    account,
                    owner,
                });
                return;
            }
            Sender::Group(_) | Sender::Unknown => return self.add_stranger(uploader),
        };
        let mut student = roster.student(index).clone();
        student.account.get_or_insert(account);
        self.add_owner(student, Sign::Upload);
    }

    /// An uploader whom the roster does not have.
    fn add_stranger(&mut self, uploader: &Uploader) {
        let name = Name::new(&uploader.name);
        // The README may have shown which of two namesakes it is.
        let is_named = |student: &Student| Name::new(&student.name).agrees_with(&name);
        if self.students.iter().any(is_named) {
            return;
        }
        if self.students.is_empty() || may_be_a_person(uploader) {
            self.notes.push(TeamNote::UploaderNotOnRoster {
                name: uploader.name.clone(),
                account: uploader.account.clone(),
            });
        }
        self.add_unmatched_uploader(uploader);
    }

    /// Only the team itself can show whether this is one of its students, another, or a group.
    fn add_unmatched_uploader(&mut self, uploader: &Uploader) {
        let student = Student {
            name: uploader.name.clone(),
            account: Some(uploader.account.clone()),
            ..Student::default()
        };
        for known in &mut self.students {
            if same_student(known, &student) || has_account_as_id(known, uploader) {
                known.account = student.account;
                known.evidence.push(Sign::Upload);
                return;
            }
        }
        let has_room = self.students.len() < self.limit;
        let name = uploader.name.clone();
        if self.students.is_empty() || (has_room && may_be_a_person(uploader)) {
            self.add_owner(student, Sign::Upload);
        } else if Name::new(&name).is_personal() {
            self.notes.push(TeamNote::UploaderLeftOut { name });
        } else {
            let account = uploader.account.clone();
            self.notes.push(TeamNote::UploadedAs { name, account });
        }
    }

    /// Puts the student who handed it in first, unless the team has them already.
    fn add_owner(&mut self, mut owner: Student, sign: Sign) {
        owner.evidence.push(sign);
        if let Some(position) = self.position_of(&owner) {
            self.students[position].account = owner.account.clone();
            self.add(owner);
            return;
        }
        if !self.students.is_empty() {
            let student = owner.label();
            self.notes.push(TeamNote::UploaderAdded { student });
        }
        self.students.insert(0, owner);
    }
}

/// Canvas runs a name's words together, and Blackboard may give just a login.
fn may_be_a_person(uploader: &Uploader) -> bool {
    let name = Name::new(&uploader.name);
    match uploader.platform {
        Platform::Moodle | Platform::Brightspace => name.is_personal(),
        Platform::Canvas => !name.is_anonymous() && !name.is_like_a_groups(),
        Platform::Blackboard => true,
    }
}

/// Some course systems number their accounts with the students' own ids.
fn has_account_as_id(student: &Student, uploader: &Uploader) -> bool {
    student.id.as_deref().map(id_key) == Some(id_key(&uploader.account))
        && Name::new(&student.name).could_be(&Name::new(&uploader.name))
}
