//! The roster, and whom a name, an id or an account stands for in it. It never picks one of
//! several.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::columns::Columns;
use super::person::Person;
use super::progress;
use crate::intake::names::{Name, id_key};
use crate::intake::sheet::Sheet;
use crate::results::{HandIn, LatePolicy, NoMatch, Platform, Sign, Student, Submission, Uploader};
use crate::text::regex;

pub struct Roster {
    /// The sheet's row of headings, if it has one.
    pub header: Option<usize>,
    /// The course system that exported it, if one did. The accounts are that system's.
    pub platform: Option<Platform>,
    /// In Moodle's worksheet, the column that says how far each student's work has got.
    pub status_column: Option<usize>,
    pub guessed_encoding: Option<&'static str>,
    pub people: Vec<Person>,
    /// The numbers in a download that belong to nobody here.
    strangers: BTreeSet<String>,
    due_dates: Vec<String>,
}

/// Each number is an index of the roster's `people`.
#[derive(Debug, PartialEq)]
pub enum Match {
    Sure(usize),
    /// By the name with another id, or by the id with the name spelled otherwise. It has to be
    /// mentioned.
    Likely(usize),
    Unknown(NoMatch),
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self> {
        Self::new(&Self::read_sheet(path)?).with_context(|| path.display().to_string())
    }

    /// Of a workbook's sheets, the one that lists students.
    pub fn read_sheet(path: &Path) -> Result<Sheet> {
        Sheet::read(path, |sheet| Columns::find(sheet).is_some())
    }

    pub fn new(sheet: &Sheet) -> Result<Self> {
        let Some(columns) = Columns::find(sheet) else {
            bail!("no column is headed `Name` (or `First name` and `Last name`) or `Student ID`");
        };
        sheet.require_values(|column| columns.all().contains(&column))?;
        let header = columns.header;
        let mut roster = Self {
            header,
            platform: columns.platform,
            status_column: columns.status,
            guessed_encoding: sheet.encoding.filter(|name| !name.starts_with("UTF-")),
            people: Vec::new(),
            strangers: BTreeSet::new(),
            due_dates: Vec::new(),
        };
        let first_row = header.map_or(0, |header| header + 1);
        for row in first_row..sheet.rows.len() {
            let repeats_header = header.is_some_and(|header| {
                let is_heading =
                    |&column: &usize| sheet.cell(header, column) == sheet.cell(row, column);
                columns.identifying().iter().all(is_heading)
            });
            if !repeats_header && let Some(person) = Person::read(sheet, row, &columns)? {
                roster.add(person)?;
            }
        }
        if roster.people.is_empty() {
            bail!("it lists no students");
        }
        roster.due_dates = progress::due_dates(roster.people.iter().map(|one| &one.progress));
        Ok(roster)
    }

    /// A student may be listed twice, but two students may not share an id.
    fn add(&mut self, mut person: Person) -> Result<()> {
        let student = &person.student;
        for known in &self.people {
            let has_same_id = student.id.is_some()
                && known.student.id == student.id
                && known.student.account == student.account;
            if !has_same_id {
                continue;
            }
            if known.name.words == person.name.words {
                return Ok(());
            }
            bail!(
                "row {}: {} has the same id as {}",
                person.row + 1,
                student.label(),
                known.student.name
            );
        }
        person.student.roster_index = Some(self.people.len());
        self.people.push(person);
        Ok(())
    }

    pub fn student(&self, index: usize) -> &Student {
        &self.people[index].student
    }

    /// Adds the deadlines that a gradebook gives to a submission's students. One who has an
    /// extension already keeps the later of the two.
    pub fn add_deadlines(
        &self,
        submission: &Submission,
        hand_in: &mut HandIn,
        policy: &LatePolicy,
    ) {
        // Each student gets an entry, which stays empty for one with no extension.
        hand_in.extensions.resize(submission.students.len(), None);
        for (student, known) in submission.students.iter().zip(&mut hand_in.extensions) {
            let Some(index) = student.roster_index else {
                continue;
            };
            match self.people[index]
                .progress
                .deadline(policy, &self.due_dates)
            {
                Ok(own) => {
                    let both = own.into_iter().chain(*known);
                    *known = both.max_by_key(|&due| policy.on_clock(due));
                }
                Err(_) => hand_in.may_have_extension |= known.is_none(),
            }
        }
    }

    /// Adds what a gradebook says of when a submission came, unless its download has said that.
    pub fn add_time(&self, submission: &Submission, hand_in: &mut HandIn) {
        if hand_in.recorded.is_some() || hand_in.mark.is_some() {
            return;
        }
        let mut senders = Vec::new();
        for student in &submission.students {
            // The row of a partner whom only the README names is about another upload.
            if student.is_sender() {
                senders.extend(
                    student
                        .roster_index
                        .map(|index| &self.people[index].progress),
                );
            }
        }
        let times = senders.iter().filter_map(|sender| sender.submitted);
        hand_in.recorded = times.max_by_key(|time| time.order());
        hand_in.mark = senders.iter().filter_map(|sender| sender.late_mark).max();
    }

    /// Moodle numbers a class anew for each assignment, so another number need not mean another
    /// student. It does once some upload shows that this list has the download's numbers.
    pub fn find_strangers<'a>(&mut self, uploaders: impl Iterator<Item = &'a Uploader>) {
        let mut has_same_numbers = false;
        for uploader in uploaders.filter(|one| Some(one.platform) == self.platform) {
            match self.by_account(&uploader.account) {
                Some(owner) => has_same_numbers |= self.is_called(owner, &uploader.name),
                None => drop(self.strangers.insert(uploader.account.clone())),
            }
        }
        if !has_same_numbers {
            self.strangers.clear();
        }
    }

    pub fn is_stranger(&self, account: &str) -> bool {
        self.strangers.contains(account)
    }

    pub fn by_account(&self, account: &str) -> Option<usize> {
        self.people
            .iter()
            .position(|person| person.student.account.as_deref() == Some(account))
    }

    /// Everyone whom a folder's name or a login fits best. What is written exactly so goes first.
    pub fn all_by_handle(&self, handle: &str) -> Vec<usize> {
        let lower_case = handle.to_lowercase();
        let key = id_key(handle);
        let name = Name::new(handle);
        self.first_that_finds(&[
            &|person| person.handles.iter().any(|own| own == handle),
            &|person| (person.handles.iter()).any(|own| own.to_lowercase() == lower_case),
            &|person| (!key.is_empty() && person.keys.contains(&key)) || person.name.is(&name),
        ])
    }

    pub fn has_groups(&self) -> bool {
        self.people.iter().any(|person| person.group.is_some())
    }

    /// The members of each group that a download could have given this name. Canvas takes all
    /// punctuation out of a name. Moodle escapes it as HTML and then takes out some, so that `R&D`
    /// becomes `Ramp;D`.
    pub fn groups_named(&self, name: &str) -> Vec<Vec<usize>> {
        let as_moodle = |name: &str| {
            let spaced = name.replace('_', " ");
            let spaced = regex!(r"(amp|lt|gt|quot|#0?39);").replace_all(&spaced, "");
            spaced.replace(|character| "&<>\"`|':\\/".contains(character), "")
        };
        let letters = |name: &str| {
            name.to_lowercase()
                .replace(|c: char| !c.is_alphanumeric(), "")
        };
        let members = self.first_that_finds(&[
            &|person| person.group.as_deref().map(as_moodle) == Some(as_moodle(name)),
            &|person| person.group.as_deref().map(letters) == Some(letters(name)),
        ]);
        let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for index in members {
            let group = &self.people[index].group;
            groups.entry(group).or_default().push(index);
        }
        groups.into_values().collect()
    }

    /// Whether this is what the person's own course system would call them.
    pub fn is_called(&self, index: usize, name: &str) -> bool {
        let person = &self.people[index];
        let called = Name::new(name);
        person.name.agrees_with(&called)
            || person.alias.is(&called)
            || differ_only_in_encoding(&person.student.name, name)
    }

    /// Whether this is the person's name, with no word more or less.
    pub fn has_very_name(&self, index: usize, name: &str) -> bool {
        self.people[index].name.is(&Name::new(name))
    }

    /// Whether a name does not contradict a person's. In an anonymous list none does.
    fn could_be(&self, index: usize, name: &str) -> bool {
        self.people[index].name.could_be(&Name::new(name))
    }

    /// Whom an account, a name, an id and an address together stand for.
    pub fn find(&self, wanted: &Student) -> Match {
        // The account may be another system's, so it never counts without the name.
        if let Some(index) = wanted.account.as_ref().and_then(|own| self.by_account(own))
            && (self.student(index).name == wanted.name || self.is_called(index, &wanted.name))
        {
            return Match::Sure(index);
        }
        let by_id = self.all_by_id(wanted);
        let by_name = self.all_by_name(&wanted.name);
        let mut by_both = by_id.clone();
        by_both.retain(|index| by_name.contains(index));
        if let [only] = by_both[..] {
            return Match::Sure(only);
        }
        if let Some(&owner) = by_id.first() {
            if by_id.len() == 1 && by_name.is_empty() && self.could_be(owner, &wanted.name) {
                return Match::Likely(owner);
            }
            return Match::Unknown(NoMatch::HasIdOf(self.student(owner).label()));
        }
        let has_another_id = |index| wanted.id.is_some() && self.student(index).id.is_some();
        let is_stranger = wanted.evidence.contains(&Sign::Upload)
            && (wanted.account.as_ref()).is_some_and(|account| self.is_stranger(account));
        match by_name[..] {
            _ if is_stranger => Match::Unknown(NoMatch::NotOnRoster),
            [] => Match::Unknown(NoMatch::NotOnRoster),
            [only] if !has_another_id(only) => Match::Sure(only),
            // With another id and a name that is only similar, it may well be someone else.
            [only] if self.has_very_name(only, &wanted.name) => Match::Likely(only),
            _ => {
                let labels = by_name.iter().map(|&index| self.student(index).label());
                Match::Unknown(NoMatch::CouldBe(labels.collect()))
            }
        }
    }

    /// The one who is meant, or else all who could be.
    pub fn all_who_may_be(&self, wanted: &Student) -> Vec<usize> {
        match self.find(wanted) {
            Match::Sure(index) | Match::Likely(index) => vec![index],
            Match::Unknown(_) => [self.all_by_id(wanted), self.all_by_name(&wanted.name)].concat(),
        }
    }

    /// A student's own id goes before another student's number in the course system.
    fn all_by_id(&self, wanted: &Student) -> Vec<usize> {
        let ids = wanted.id.iter().chain(&wanted.email);
        let keys: Vec<String> = ids.map(|id| id_key(id)).collect();
        self.first_that_finds(&[
            &|person| wanted.id.is_some() && person.student.id == wanted.id,
            &|person| person.keys.first().is_some_and(|id| keys.contains(id)),
            &|person| person.keys.iter().any(|key| keys.contains(key)),
        ])
    }

    /// The very name goes before one with a word more or less.
    pub fn all_by_name(&self, name: &str) -> Vec<usize> {
        let name = Name::new(name);
        self.first_that_finds(&[&|person| person.name.is(&name), &|person| {
            person.name.is_nearly(&name)
        }])
    }

    /// Everyone who passes the first test that anyone passes.
    fn first_that_finds(&self, tests: &[&dyn Fn(&Person) -> bool]) -> Vec<usize> {
        for test in tests {
            let mut found = Vec::from_iter(0..self.people.len());
            found.retain(|&index| test(&self.people[index]));
            if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }
}

/// A sheet with few accents does not show its encoding, so `Dvořák` may have been read as `Dvoøák`.
/// That is too little to find a student by, but it does not contradict an account.
fn differ_only_in_encoding(name: &str, other: &str) -> bool {
    let masked = |name: &str| Name::new(&name.replace(|letter: char| !letter.is_ascii(), "0"));
    name.contains(|letter: char| letter.is_ascii_alphabetic()) && masked(name).is(&masked(other))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn roster(csv: &str) -> Result<Roster> {
        Roster::new(&Sheet::parse(csv.as_bytes())?)
    }

    #[test]
    fn rosters_are_read_as_people_and_gradebooks_save_them() {
        let forms = [
            "Name,ID\nAda Example,4021\nBob Sample,4022",
            "\u{feff}CS 112;;\r\nLast Name;First Name;Student ID\r\n\
             Example;Ada;4021\r\nSample;Bob;4022\r\n;;\r\n---\r\n",
            "sep=|\nID|Name\n4021|Example, Ada\n4022|Sample,  Bob\n",
            "Vorname\tName\tMatrikelnummer\nAda\tExample\t4.021\nBob\tSample\t4022,0\n",
            "Student\nName,ID\nAda Example,'4021\nName,ID\nBob Sample,=\"4022\"\nTotal,\n",
            "Ada,Example,4021\n\nBob,Sample,4022\nAda,Example,4021\n",
            "Student,ID,SIS User ID,Section\n Points Possible,,,\n\"Example, Ada\",7,4021,A\n\
             \"Sample, Bob\",8,4022,A\n\"Student, Test\",9,x1,A\n",
            "Identifier,Full name,ID number\nParticipant 7,Ada Example,4021\n\
             Participant 8,Bob Sample,4022\n",
            "ID,Naam,ID-nummer,Status,Cijfer,Maximum\nDeelnemer 7,Ada Example,4021,,,10\n\
             Deelnemer 8,Bob Sample,4022,,,10\n",
            "CS 112,,,,,\n,Who,,,,\nFull name,Identifier,ID number,Status,Grade,Maximum Grade\n\
             Ada Example,Participant 7,4021,,,10\nBob Sample,Participant 8,4022,,,10\n",
            "CS 112,,,,,\nID,Naam,ID-nummer,Status,Cijfer,Maximum\n\
             Deelnemer 7,Ada Example,4021,,,10\nDeelnemer 8,Bob Sample,4022,,,10\n",
            "```\nID,Name\n4021,Ada Example\n4022,Bob Sample\n```\n",
            "LastName,FirstName,ID,SIS User ID\nExample,Ada,7,4021\nSample,Bob,8,4022\n",
            "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n\
             #4021,#ada,Example,Ada,#\n#4022,#bob,Sample,Bob,#\n",
            "identifier,github_username,github_id,name\n4021,ae,91,Ada Example\n\
             4022,bs,92,Bob Sample\n",
        ];
        for form in forms {
            let people = roster(form).unwrap().people;
            let labels: Vec<String> = people.iter().map(|person| person.student.label()).collect();
            assert_eq!(
                labels,
                ["Ada Example (4021)", "Bob Sample (4022)"],
                "{form}"
            );
        }
    }

    #[test]
    fn a_roster_that_cannot_be_trusted_is_refused_with_the_cause() {
        let forms = [
            (
                "Name,ID\nAda Example,4.02E+07",
                "row 2: a spreadsheet has rounded the id",
            ),
            ("a,b\n1,2", "no column"),
            (
                "Name,ID\nA B,1\nC D,1",
                "row 3: C D (1) has the same id as A B",
            ),
            ("Name,ID\n", "no students"),
            ("PK\x03\x04", "save it as CSV"),
            ("N\0a\0m\0e\0\n\0A\0", "save it as CSV in UTF-8"),
        ];
        for (form, cause) in forms {
            let error = format!("{:#}", roster(form).err().unwrap());
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn a_student_is_found_by_name_and_id_and_never_guessed() {
        let people = "Name,ID\nAda Example,04021\nRobert Sample,4022\nSam Twin,26\nSam Twin,27";
        let roster = roster(people).unwrap();
        let twins = vec!["Sam Twin (26)".to_owned(), "Sam Twin (27)".to_owned()];
        let searches = [
            ("example ADA", Some("4021"), Match::Sure(0)),
            ("Ada B. Example", None, Match::Sure(0)),
            ("Sam Twin", Some("27"), Match::Sure(3)),
            ("Ada Example", Some("4012"), Match::Likely(0)),
            (
                "Ada Example Other",
                Some("5555"),
                Match::Unknown(NoMatch::CouldBe(vec!["Ada Example (04021)".into()])),
            ),
            ("Bob Sample", Some("4022"), Match::Likely(1)),
            ("Sam Twin", None, Match::Unknown(NoMatch::CouldBe(twins))),
            (
                "Zed Elsewhere",
                Some("9"),
                Match::Unknown(NoMatch::NotOnRoster),
            ),
            (
                "Ada Example",
                Some("26"),
                Match::Unknown(NoMatch::HasIdOf("Sam Twin (26)".into())),
            ),
        ];
        for (name, id, expected) in searches {
            let wanted = Student {
                name: name.into(),
                id: id.map(str::to_owned),
                ..Student::default()
            };
            assert_eq!(roster.find(&wanted), expected, "{name}");
        }
        assert_eq!(roster.all_by_handle("exampleada"), [0]);
        assert_eq!(roster.all_by_handle("sam-twin"), [2, 3]);
    }

    #[test]
    fn a_student_whose_name_starts_like_a_total_is_kept() {
        let forms = [
            "Identifier,Full name\nParticipant 1,Sum Yi Mock\nParticipant 2,Ada Example",
            "Name,Team\nSum Yi Mock,Elm\nAda Example,Elm\nTotal,",
            "Name,Email\nSum Yi Mock,s@example.edu\nAda Example,\nCount: 2,",
        ];
        for form in forms {
            let people = roster(form).unwrap().people;
            let names = Vec::from_iter(people.iter().map(|person| &person.student.name));
            assert_eq!(names, ["Sum Yi Mock", "Ada Example"], "{form}");
        }
    }

    #[test]
    fn what_is_written_exactly_so_goes_first() {
        let people = "Name,ID,Login\nAda Example,ab123,j.smith\nBea Example,AB123,jsmith";
        let roster = roster(people).unwrap();
        for (handle, index) in [("ab123", 0), ("AB123", 1), ("J.Smith", 0), ("jsmith", 1)] {
            assert_eq!(roster.all_by_handle(handle), [index], "{handle}");
        }
        assert_eq!(roster.all_by_handle("j_smith"), [0, 1]);
    }
}
