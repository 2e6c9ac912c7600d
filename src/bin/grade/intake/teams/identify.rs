//! The students of one submission.
//!
//! The team is whoever the download lists and the README names, as the roster knows them. The
//! student who uploaded it is then looked for among them, and added where there is room.

use crate::assignment::{Assignment, ReadmeRules};
use crate::intake::names::{Name, id_key, same_student};
use crate::intake::readme::{self, Readme};
use crate::intake::roster::{Match, Roster};
use crate::intake::upload::Upload;
use crate::model::{Platform, Student, TeamNote, Uploader};
use crate::text::regex;

#[derive(Default)]
pub struct Team {
    pub students: Vec<Student>,
    pub notes: Vec<TeamNote>,
}

pub fn identify(upload: &Upload, assignment: &Assignment, roster: Option<&Roster>) -> Team {
    let mut team = Team::default();
    let mut named = upload.listed.clone();
    let mut max_size = upload.listed.len().max(1);
    if let Some(rules) = assignment.readme {
        named.extend(team.read_readme(upload, rules, &vocabulary(assignment)));
        max_size = rules.team;
    }
    for student in named {
        let student = team.look_up(student, roster);
        if !team.has(&student) {
            team.students.push(student);
        }
    }

    if let Some(uploader) = &upload.uploader {
        team.add_uploader(uploader, max_size, roster);
    } else if let Some(roster) = roster {
        team.add_owner_of_folder(&upload.id, roster);
    }

    let known = team
        .students
        .iter()
        .filter(|student| !student.unknown)
        .count();
    if known > max_size {
        let students = team.students.iter().map(Student::label).collect();
        team.notes.push(TeamNote::TeamTooLarge {
            limit: max_size,
            students,
        });
    }
    team
}

/// The words in the names of the exercises and their files, which a README may well mention.
fn vocabulary(assignment: &Assignment) -> Vec<String> {
    let mut words = Vec::new();
    for exercise in &assignment.exercises {
        for name in [
            exercise.name.as_str(),
            exercise.file.as_deref().unwrap_or_default(),
        ] {
            let spaced = regex!(r"(\p{Ll})(\p{Lu})").replace_all(name, "$1 $2");
            words.extend(Name::new(name).0);
            words.extend(Name::new(&spaced).0);
        }
    }
    words
}

/// An editor adds a README of its own, so the first of those that say the most counts.
fn fullest_readme(upload: &Upload, vocabulary: &[String]) -> Option<Readme> {
    let mut fullest: Option<Readme> = None;
    for text in upload.readmes.iter().filter_map(|file| file.text.as_ref()) {
        let readme = readme::parse(text, vocabulary);
        if fullest
            .as_ref()
            .is_none_or(|other| says_more(&readme, other))
        {
            fullest = Some(readme);
        }
    }
    fullest
}

/// Ids count first, then the pledge, then names.
fn says_more(readme: &Readme, other: &Readme) -> bool {
    let measure = |readme: &Readme| {
        let ids = readme
            .students
            .iter()
            .filter(|student| student.id.is_some());
        (ids.count(), readme.has_pledge, readme.students.len())
    };
    measure(readme) > measure(other)
}

impl Team {
    fn has(&self, student: &Student) -> bool {
        self.students
            .iter()
            .any(|known| same_student(known, student))
    }

    /// The students whom the README names. What it lacks is noted.
    fn read_readme(
        &mut self,
        upload: &Upload,
        rules: ReadmeRules,
        vocabulary: &[String],
    ) -> Vec<Student> {
        let readme = fullest_readme(upload, vocabulary);
        if readme
            .as_ref()
            .is_none_or(|readme| readme.students.is_empty())
            && let Some(file) = upload.readmes.iter().find(|file| file.text.is_none())
        {
            self.notes.push(TeamNote::ReadmeUnreadable {
                path: file.path.clone(),
            });
            return Vec::new();
        }
        let Some(readme) = readme else {
            // What could not be opened may well hold it.
            if upload.failure.is_none() {
                self.notes.push(TeamNote::ReadmeMissing {
                    needs_pledge: rules.pledge,
                });
            }
            return Vec::new();
        };
        if rules.pledge && !readme.has_pledge {
            self.notes.push(TeamNote::NoPledge);
        }
        if readme.students.is_empty() {
            self.notes.push(TeamNote::NoNames);
        }
        for student in &readme.students {
            if student.id.is_none() {
                self.notes.push(TeamNote::NoStudentId {
                    name: student.name.clone(),
                });
            }
        }
        readme.students
    }

    /// The student as the roster has them, if there is a roster.
    fn look_up(&mut self, student: Student, roster: Option<&Roster>) -> Student {
        let Some(roster) = roster else {
            return student;
        };
        match roster.find(&student) {
            Match::Sure(index) => roster.student(index).clone(),
            Match::Likely(index) => {
                let known = roster.student(index);
                self.notes.push(TeamNote::MatchedLoosely {
                    written: student.label(),
                    on_roster: known.label(),
                });
                known.clone()
            }
            Match::Unknown(reason) => {
                self.notes.push(TeamNote::UnknownPartner {
                    student: student.label(),
                    reason,
                });
                // The id may be someone else's, who must not get this grade.
                Student {
                    unknown: true,
                    ..student
                }
            }
        }
    }

    /// Without a course system, the name of the folder may tell whose it is.
    fn add_owner_of_folder(&mut self, folder: &str, roster: &Roster) {
        if let Some(index) = roster.by_handle(folder) {
            self.add_owner(roster.student(index).clone());
        } else if self.students.is_empty() {
            self.notes.push(TeamNote::OwnerUnknown);
        }
    }

    fn add_uploader(&mut self, uploader: &Uploader, max_size: usize, roster: Option<&Roster>) {
        let student = self.look_up_uploader(uploader, roster);
        for known in &mut self.students {
            if same_student(known, &student) || has_account_as_id(known, uploader) {
                known.account = student.account;
                return;
            }
        }

        let is_personal = Name::new(&uploader.name).is_personal();
        // Canvas runs a name's words together, so only Moodle's names show what is a person's.
        let may_be_a_person =
            uploader.name != "anon" && (is_personal || uploader.platform != Platform::Moodle);
        let has_room = self.students.len() < max_size;
        let name = uploader.name.clone();
        if self.students.is_empty() || student.id.is_some() || (has_room && may_be_a_person) {
            self.add_owner(student);
        } else if is_personal {
            self.notes.push(TeamNote::UploaderLeftOut { name });
        } else {
            self.notes.push(TeamNote::UploadedAs {
                name,
                account: uploader.account.clone(),
            });
        }
    }

    /// The uploader as the roster has them, or else as the download does.
    fn look_up_uploader(&mut self, uploader: &Uploader, roster: Option<&Roster>) -> Student {
        let mut student = Student {
            name: uploader.name.clone(),
            ..Student::default()
        };
        if let Some(roster) = roster {
            if let Some(index) = find_uploader(uploader, roster) {
                student = roster.student(index).clone();
            } else if self.students.is_empty() || Name::new(&uploader.name).is_personal() {
                self.notes.push(TeamNote::UploaderNotOnRoster {
                    name: uploader.name.clone(),
                    account: uploader.account.clone(),
                });
            }
        }
        student.account = Some(uploader.account.clone());
        student
    }

    /// Puts the student who handed it in first, unless the team has them already.
    fn add_owner(&mut self, owner: Student) {
        if self.has(&owner) {
            return;
        }
        if !self.students.is_empty() {
            self.notes.push(TeamNote::UploaderAdded {
                student: owner.label(),
            });
        }
        self.students.insert(0, owner);
    }
}

/// Some course systems number their accounts with the students' own ids.
fn has_account_as_id(student: &Student, uploader: &Uploader) -> bool {
    student.id.as_deref().map(id_key) == Some(id_key(&uploader.account))
        && Name::new(&student.name).could_be(&Name::new(&uploader.name))
}

/// Tries the surest sign first: the account, then that as a login or an id, then the name.
fn find_uploader(uploader: &Uploader, roster: &Roster) -> Option<usize> {
    if let Some(index) = roster.by_account(&uploader.account) {
        return Some(index);
    }
    if uploader.platform == Platform::Blackboard
        && let Some(index) = roster.by_handle(&uploader.account)
    {
        return Some(index);
    }
    let with_account_as_id = Student {
        name: uploader.name.clone(),
        id: Some(uploader.account.clone()),
        ..Student::default()
    };
    if let Match::Sure(index) = roster.find(&with_account_as_id) {
        return Some(index);
    }
    roster.by_handle(&uploader.name)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::intake::sheet::Sheet;
    use crate::intake::upload::ReadmeFile;
    use crate::model::NoMatch;

    const ROSTER: &str = "Name,ID\nAda Example,4021\nRobert Sample,4022\nCy Pretend,4023\n";

    /// The team of an upload with these READMEs, where `None` is one that cannot be read.
    fn team_of(mut upload: Upload, readmes: &[Option<&str>], roster: Option<&str>) -> Team {
        let mut assignment = Assignment::load(Path::new("design-practice")).unwrap();
        assignment.readme = Some(ReadmeRules {
            pledge: true,
            team: 2,
        });
        for names in readmes {
            let text = names.map(|names| format!("We pledge our honor.\n{names}"));
            upload.readmes.push(ReadmeFile {
                path: "README".into(),
                text,
            });
        }
        let roster = roster.map(|csv| Roster::new(&Sheet::parse(csv.as_bytes()).unwrap()).unwrap());
        identify(&upload, &assignment, roster.as_ref())
    }

    fn moodle_upload(name: &str) -> Upload {
        let mut upload = Upload::default();
        upload.uploader = Some(Uploader {
            platform: Platform::Moodle,
            name: name.into(),
            account: "77".into(),
            prefix: String::new(),
        });
        upload
    }

    fn labels(team: &Team) -> Vec<String> {
        team.students.iter().map(Student::label).collect()
    }

    #[test]
    fn the_roster_corrects_a_nickname_and_marks_a_stranger() {
        let readme = Some("Bob Sample 4022\nZed Elsewhere 9999");
        let team = team_of(Upload::default(), &[readme], Some(ROSTER));
        assert_eq!(
            labels(&team),
            ["Robert Sample (4022)", "Zed Elsewhere (9999)"]
        );
        assert!(team.students[1].unknown);
        let notes = [
            TeamNote::MatchedLoosely {
                written: "Bob Sample (4022)".into(),
                on_roster: "Robert Sample (4022)".into(),
            },
            TeamNote::UnknownPartner {
                student: "Zed Elsewhere (9999)".into(),
                reason: NoMatch::NotOnRoster,
            },
        ];
        assert_eq!(team.notes, notes);
    }

    #[test]
    fn an_uploader_joins_a_team_that_has_room() {
        let team = team_of(
            moodle_upload("Cy Pretend"),
            &[Some("Ada Example 4021")],
            None,
        );
        assert_eq!(labels(&team), ["Cy Pretend", "Ada Example (4021)"]);

        let full = Some("Ada Example 4021\nBob Sample 4022");
        let team = team_of(moodle_upload("Cy Pretend"), &[full], None);
        assert_eq!(
            team.notes,
            [TeamNote::UploaderLeftOut {
                name: "Cy Pretend".into()
            }]
        );

        let team = team_of(moodle_upload("Group A"), &[Some("Ada Example 4021")], None);
        assert_eq!(labels(&team), ["Ada Example (4021)"]);
    }

    #[test]
    fn an_unreadable_readme_is_reviewed_unless_another_names_the_team() {
        let team = team_of(Upload::default(), &[Some(""), None], None);
        assert_eq!(
            team.notes,
            [TeamNote::ReadmeUnreadable {
                path: "README".into()
            }]
        );
        let team = team_of(
            Upload::default(),
            &[Some(""), None, Some("Ada Example 4021")],
            None,
        );
        assert_eq!(team.notes, []);
        let team = team_of(Upload::default(), &[], None);
        assert_eq!(team.notes, [TeamNote::ReadmeMissing { needs_pledge: true }]);
    }
}
