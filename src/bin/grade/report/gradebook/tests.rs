//! The whole path but the grading, on generated classes: from a download to the filled-in sheet.
//!
//! Team N always scores N + 1, so a cell shows whose grade it got. Names repeat, groups have the
//! numbers of participants, and READMEs are right, missing, short of a partner or another team's.

use std::collections::BTreeSet;
use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use fastrand::Rng;

use super::{Choices, Export, brightspace, canvas, moodle};
use crate::assignment::{Assignment, ReadmeRules};
use crate::intake::{self, Origin, Roster, Sheet, UploadFacts};
use crate::model::Points;
use crate::results::{Note, Results, Submission, samples};

const CLASSES: u64 = 400;
const SYSTEMS: [Origin; 4] = [
    Origin::Moodle,
    Origin::Canvas,
    Origin::Brightspace,
    Origin::Folders,
];
const GIVEN_NAMES: [&str; 4] = ["Ada", "Selma", "Li", "Zoë"];
const FAMILY_NAMES: [&str; 5] = ["Example", "Mock", "O'Made", "Elm", "Pretend"];
const GROUP_NAMES: [&str; 5] = [
    "Team Elm",
    "Team_Fir",
    "Group 1",
    "Binary Beasts",
    "Ada Mock",
];
const GRADE_COLUMN: usize = 5;

struct Person {
    given: &'static str,
    family: &'static str,
    /// The course system's number. The student id is 4000 more.
    number: usize,
    team: usize,
}

impl Person {
    fn name(&self) -> String {
        format!("{} {}", self.given, self.family)
    }

    fn id(&self) -> usize {
        4000 + self.number
    }
}

struct Course {
    system: Origin,
    /// The system knows the teams as groups.
    has_groups: bool,
    people: Vec<Person>,
    /// The teams below this number handed something in.
    active_teams: usize,
    /// For each of them, the team that its README names.
    readmes: Vec<Option<usize>>,
    /// How many of a team's students a README names at most.
    most_named: usize,
}

impl Course {
    fn generate(random: &mut Rng) -> Self {
        let system = SYSTEMS[random.usize(..SYSTEMS.len())];
        let has_groups = matches!(system, Origin::Moodle | Origin::Canvas) && random.bool();
        let teams = random.usize(2..=GROUP_NAMES.len());
        let mut numbers = Vec::from_iter(1..=2 * teams);
        random.shuffle(&mut numbers);
        let mut people = Vec::new();
        for team in 0..teams {
            for _ in 0..random.usize(1..=2) {
                people.push(Person {
                    given: GIVEN_NAMES[random.usize(..GIVEN_NAMES.len())],
                    family: FAMILY_NAMES[random.usize(..FAMILY_NAMES.len())],
                    number: numbers[people.len()],
                    team,
                });
            }
        }
        let active_teams = random.usize(2..=teams);
        let mut readmes = Vec::new();
        for team in 0..active_teams {
            readmes.push(match random.u8(..6) {
                0 if has_groups && system == Origin::Moodle => Some(random.usize(..teams)),
                1 => None,
                2..=3 if has_groups => None,
                _ => Some(team),
            });
        }
        Self {
            system,
            has_groups,
            people,
            active_teams,
            readmes,
            most_named: if random.u8(..5) == 0 { 1 } else { 2 },
        }
    }

    fn members(&self, team: usize) -> impl Iterator<Item = &Person> {
        self.people.iter().filter(move |person| person.team == team)
    }

    /// How the names of a team's files start.
    fn prefix(&self, team: usize) -> String {
        let first = self.members(team).next().unwrap();
        let (name, number) = (first.name(), first.number);
        let squeezed = |name: &str| name.to_lowercase().replace([' ', '\''], "");
        let group = GROUP_NAMES[team];
        match (self.system, self.has_groups) {
            (Origin::Moodle, true) => {
                format!(
                    "{}_{}_assignsubmission_file/",
                    group.replace('_', " "),
                    team + 1
                )
            }
            (Origin::Moodle, false) => format!("{name}_{number}_assignsubmission_file/"),
            (Origin::Canvas, true) => format!("{}_{number}_90{team}_", squeezed(group)),
            (Origin::Canvas, false) => {
                let name = squeezed(&format!("{}{}", first.family, first.given));
                format!("{name}_{number}_90{team}_")
            }
            (Origin::Brightspace, _) => format!("{number}-55 - {name} - Oct 1, 2026 926 PM/"),
            _ => format!("cs1-lab3-user{number}/"),
        }
    }

    fn write_download(&self, folder: &Path) {
        for team in 0..self.active_teams {
            let write = |name: &str, text: String| {
                let path = folder.join(self.prefix(team) + name);
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, text).unwrap();
            };
            write("main.py", (team + 1).to_string());
            if let Some(named) = self.readmes[team] {
                let lines = self
                    .members(named)
                    .take(self.most_named)
                    .map(|one| format!("{} {}\n", one.name(), one.id()));
                write("README.txt", lines.collect());
            }
        }
    }

    fn gradebook(&self) -> String {
        let mut csv = String::from(match self.system {
            Origin::Moodle if self.has_groups => {
                "Identifier,Full name,ID number,Status,Group,Grade\n"
            }
            Origin::Moodle => "Identifier,Full name,ID number,Status,Other,Grade\n",
            Origin::Brightspace => {
                "OrgDefinedId,Username,Last Name,First Name,Email,\
                 Lab 1 Points Grade,End-of-Line Indicator\n"
            }
            _ => "LastName,FirstName,ID,SIS User ID,SIS Login ID,Lab 1 (77)\n",
        });
        for person in &self.people {
            let Person {
                given,
                family,
                number,
                team,
            } = person;
            let (name, id, group) = (person.name(), person.id(), GROUP_NAMES[*team]);
            csv += &match self.system {
                Origin::Moodle => format!("Participant {number},{name},{id},,{group},\n"),
                Origin::Brightspace => format!("#{id},#user{number},{family},{given},,,#\n"),
                _ => format!("{family},{given},{number},{id},user{number},\n"),
            };
        }
        csv
    }

    fn export(&self, results: &Results) -> Export {
        let sheet = Sheet::parse(self.gradebook().as_bytes()).unwrap();
        let choices = Choices {
            zero_missing: true,
            ..Choices::default()
        };
        let export = match self.system {
            Origin::Moodle => moodle::export,
            Origin::Brightspace => brightspace::export,
            _ => canvas::export,
        };
        export(sheet, results, &choices).unwrap()
    }

    fn has_namesakes(&self) -> bool {
        let mut names: BTreeSet<String> = self.people.iter().map(Person::name).collect();
        names.insert("Ada Mock".into());
        names.len() <= self.people.len()
    }
}

/// What `grade run` would find, if each program scored the number that it holds.
fn run(course: &Course, assignment: &Assignment, roster: Option<&Roster>) -> Results {
    let folder = tempfile::tempdir().unwrap();
    course.write_download(folder.path());
    let class = intake::read_class(folder.path(), &[], None, assignment).unwrap();
    assert_eq!(class.origin, course.system);
    assert!(class.set_aside.is_empty());
    assert_eq!(class.uploads.len(), course.active_teams);

    let mut results = samples::class(Vec::new());
    let mut facts = Vec::new();
    for upload in class.uploads {
        let team = intake::identify(&upload, assignment, roster);
        facts.push(UploadFacts {
            time: 1 + facts.len() as i64,
            is_time_recorded: true,
            code: None,
        });
        results.submissions.push(Submission {
            id: upload.id,
            students: team.students,
            notes: team.notes.into_iter().map(Note::Team).collect(),
            team_limit: Some(team.limit),
            uploader: upload.uploader,
            folder: upload.folder,
            points: Some(upload.files[0].text.parse::<Points>().unwrap()),
            ..Submission::default()
        });
    }
    let comparison = intake::compare_teams(&mut results.submissions, &facts, roster);
    results.absent = comparison.absent;
    for (submission, notes) in results.submissions.iter_mut().zip(comparison.notes) {
        submission.notes.extend(notes.into_iter().map(Note::Team));
        submission.needs_review = submission.counts() && submission.has_notes_for_review();
    }
    results
}

/// Checks that each page is under the number of the team that it is about.
fn assert_feedback_is_their_own(course: &Course, zip: &[u8]) {
    let mut zip = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    for index in 0..zip.len() {
        let mut file = zip.by_index(index).unwrap();
        let name = file.name().unwrap().into_owned();
        let number: usize = name.split('_').nth(1).unwrap().parse().unwrap();
        let team = if course.has_groups {
            number - 1
        } else {
            course
                .people
                .iter()
                .find(|person| person.number == number)
                .unwrap()
                .team
        };
        let mut page = String::new();
        file.read_to_string(&mut page).unwrap();
        assert!(page.contains(&format!("{}/10", team + 1)), "{name}: {page}");
    }
}

#[test]
fn every_student_gets_their_own_teams_grade_or_is_named() {
    let mut assignment = Assignment::load(Path::new("design-practice")).unwrap();
    assignment.readme = Some(ReadmeRules {
        pledge: false,
        team: 2,
    });
    for seed in 0..CLASSES {
        let random = &mut Rng::with_seed(seed);
        let course = Course::generate(random);
        let roster = Roster::new(&Sheet::parse(course.gradebook().as_bytes()).unwrap()).unwrap();
        let has_roster = random.bool();
        let results = run(&course, &assignment, has_roster.then_some(&roster));
        let export = course.export(&results);
        let filled = Sheet::parse(&export.files[0].1).unwrap();
        let report = export.report.join("\n");

        let readmes_are_own =
            (course.readmes.iter().enumerate()).all(|(team, named)| match named {
                Some(named) => *named == team,
                None => course.system == Origin::Moodle && course.has_groups,
            });
        // With no roster, a run takes `Binary Beasts` for a student whom the README leaves out.
        let are_groups_clear = has_roster || !course.has_groups || course.active_teams <= 3;
        let is_clear = readmes_are_own
            && course.most_named == 2
            && are_groups_clear
            && !course.has_namesakes();
        // Only Moodle's worksheet shows that a team of one is whole.
        let may_hide_a_partner = !(course.system == Origin::Moodle && course.has_groups)
            && (0..course.active_teams).any(|team| course.members(team).count() == 1);
        for (index, person) in course.people.iter().enumerate() {
            let own = if person.team < course.active_teams {
                person.team + 1
            } else {
                0
            };
            let is_clear = is_clear && !(own == 0 && may_hide_a_partner);
            let cell = filled.cell(index + 1, GRADE_COLUMN);
            let is_named = report.contains(&format!("{} ({})", person.name(), person.id()));
            assert!(
                cell == own.to_string() || (cell.is_empty() && is_named && !is_clear),
                "seed {seed}: row {index} has `{cell}` for {own}\n{}{:?}\n{report}",
                course.gradebook(),
                Vec::from_iter(results.submissions.iter().map(|one| (&one.id, &one.notes))),
            );
        }
        if course.system == Origin::Moodle {
            assert_feedback_is_their_own(&course, &export.files[1].1);
        }
    }
}
