//! The students of one upload: gathers what it says about them, and has that decided.

use super::decide::{Signs, Team, decide};
use crate::assignment::{Assignment, ReadmeRules};
use crate::intake::names::Name;
use crate::intake::readme::{self, Readme};
use crate::intake::roster::Roster;
use crate::intake::upload::Upload;
use crate::results::{Sign, Student, TeamNote};
use crate::text::regex;

pub fn identify(upload: &Upload, assignment: &Assignment, roster: Option<&Roster>) -> Team {
    let mut signs = Signs {
        uploader: upload.uploader.as_ref(),
        folder: upload.folder.as_ref(),
        named: with_evidence(upload.listed.clone(), Sign::Upload),
        limit: upload.listed.len().max(1),
    };
    let mut notes = Vec::new();
    if let Some(rules) = assignment.readme {
        let in_readme = read_readme(upload, rules, &vocabulary(assignment), &mut notes);
        signs.named.extend(with_evidence(in_readme, Sign::Readme));
        signs.limit = rules.team;
    }
    let mut team = decide(signs, roster);
    team.notes.splice(0..0, notes);
    team
}

fn with_evidence(mut students: Vec<Student>, sign: Sign) -> Vec<Student> {
    for student in &mut students {
        student.evidence.push(sign);
    }
    students
}

/// The students whom the README names. What it lacks is noted.
fn read_readme(
    upload: &Upload,
    rules: ReadmeRules,
    vocabulary: &[String],
    notes: &mut Vec<TeamNote>,
) -> Vec<Student> {
    let readme = fullest_readme(upload, vocabulary);
    if let Some(file) = upload.readmes.iter().find(|file| file.text.is_none()) {
        // Whatever the others lack may be in this one.
        let path = file.path.clone();
        notes.push(TeamNote::ReadmeUnreadable { path });
        return readme.map(|readme| readme.students).unwrap_or_default();
    }
    let Some(readme) = readme else {
        // What could not be opened may well hold it.
        if upload.failure.is_none() {
            let needs_pledge = rules.pledge;
            notes.push(TeamNote::ReadmeMissing { needs_pledge });
        }
        return Vec::new();
    };
    if rules.pledge && !readme.has_pledge {
        notes.push(TeamNote::NoPledge);
    }
    if readme.students.is_empty() {
        notes.push(TeamNote::NoNames);
    }
    for student in &readme.students {
        if student.id.is_none() {
            let name = student.name.clone();
            notes.push(TeamNote::NoStudentId { name });
        }
    }
    readme.students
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
            words.extend(Name::new(name).words);
            words.extend(Name::new(&spaced).words);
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

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::intake::sheet::Sheet;
    use crate::intake::upload::ReadmeFile;
    use crate::results::{NoMatch, Platform, Uploader};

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
            attachment: None,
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
    fn an_unreadable_readme_is_reviewed_even_beside_another() {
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
        assert_eq!(labels(&team), ["Ada Example (4021)"]);
        assert!(team.notes[0].needs_review());
        let team = team_of(Upload::default(), &[], None);
        assert_eq!(team.notes, [TeamNote::ReadmeMissing { needs_pledge: true }]);
    }
}
