//! The sheet of extensions, and whose each is.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail};
use jiff::Timestamp;
use jiff::civil::Time;

use super::dates::{self, Unreadable};
use super::names::id_key;
use super::roster::{Headings, ID, MAX_HEADER_ROW, Roster, read_id};
use super::sheet::Sheet;
use crate::results::{HandIn, LatePolicy, Platform, Results, Student, Submission, When};

const DUE: &str = "due duedate newdue newduedate deadline newdeadline";

#[derive(Default)]
pub struct Extensions(Vec<Extension>);

struct Extension {
    id: String,
    /// Which of the roster's students it is for, when there is a roster.
    roster_index: Option<usize>,
    due: When,
}

/// Where the two columns are.
struct Header {
    row: usize,
    id: usize,
    due: usize,
}

impl Header {
    fn find(sheet: &Sheet) -> Option<Self> {
        for row in 0..sheet.rows.len().min(MAX_HEADER_ROW) {
            let headings = Headings::of(sheet, row);
            if let (Some(id), Some(due)) = (headings.best(ID), headings.best(DUE)) {
                return Some(Self { row, id, due });
            }
        }
        None
    }
}

impl Extensions {
    pub fn read(path: &Path, policy: &LatePolicy, roster: Option<&Roster>) -> Result<Self> {
        let sheet = Sheet::read(path, |sheet| Header::find(sheet).is_some())?;
        Self::new(&sheet, policy, roster).with_context(|| path.display().to_string())
    }

    pub(super) fn new(sheet: &Sheet, policy: &LatePolicy, roster: Option<&Roster>) -> Result<Self> {
        let header = Header::find(sheet)
            .context("it needs a column headed `Student ID` and one headed `Due`")?;
        let headings = Headings::of(sheet, header.row);
        if headings.count(DUE) > 1 {
            bail!("several of its columns could be `Due`: keep only the new deadline");
        }
        sheet.require_values(|column| [header.id, header.due].contains(&column))?;
        let mut extensions = Self::default();
        for row in header.row + 1..sheet.rows.len() {
            let (id, due) = (sheet.cell(row, header.id), sheet.cell(row, header.due));
            // A list of the whole class has a deadline only for some.
            if due.is_empty() || due == sheet.cell(header.row, header.due) {
                continue;
            }
            Extension::read(id, due, policy, roster)
                .and_then(|extension| extensions.add(extension))
                .with_context(|| format!("row {}", row + 1))?;
        }
        if extensions.0.is_empty() && has_rows_below(sheet, header.row) {
            bail!("no row has anything under `Due`");
        }
        Ok(extensions)
    }

    fn add(&mut self, new: Extension) -> Result<()> {
        let is_same_student = |old: &&Extension| match new.roster_index {
            Some(index) => old.roster_index == Some(index),
            None => id_key(&old.id) == id_key(&new.id),
        };
        match self.0.iter().find(is_same_student) {
            Some(old) if old.due != new.due => {
                bail!("{} has another deadline above: keep only one", new.id)
            }
            Some(_) => {}
            None => self.0.push(new),
        }
        Ok(())
    }

    /// An extension for the whole submission stands for all of them.
    fn of_each_student(&self, submission: &Submission) -> Vec<Option<&Extension>> {
        if let Some(for_all) = self.0.iter().find(|it| it.is_for_all_of(submission)) {
            return vec![Some(for_all)];
        }
        let own = |student| self.0.iter().find(|it| it.is_for(student, submission));
        submission.students.iter().map(own).collect()
    }

    /// Those who are in no submission, and still have time. With no roster, only the id is known.
    pub fn awaited(&self, results: &Results, policy: &LatePolicy) -> Vec<Student> {
        let now = policy.on_clock(When::Exact(Timestamp::now()));
        let mut awaited = Vec::new();
        for extension in self.0.iter().filter(|one| policy.on_clock(one.due) > now) {
            if extension.roster_index.is_some() {
                let absent = results.absent.iter();
                awaited.extend(
                    absent
                        .filter(|one| one.roster_index == extension.roster_index)
                        .cloned(),
                );
                continue;
            }
            let has_it = |submission| {
                self.of_each_student(submission)
                    .into_iter()
                    .flatten()
                    .any(|own| own.id == extension.id)
            };
            if !results.submissions.iter().any(has_it) {
                awaited.push(Student {
                    id: Some(extension.id.clone()),
                    ..Student::default()
                });
            }
        }
        awaited
    }

    /// Gives each submission its students' extensions, and names the ids that are nobody's.
    pub fn hand_out(&self, submissions: &[Submission], hand_ins: &mut [HandIn]) -> Vec<String> {
        let mut used = BTreeSet::new();
        for (submission, hand_in) in submissions.iter().zip(hand_ins.iter_mut()) {
            for extension in self.of_each_student(submission) {
                used.extend(extension.map(|it| &it.id));
                hand_in.extensions.push(extension.map(|it| it.due));
            }
        }

        let unused = Vec::from_iter(self.0.iter().filter(|one| !used.contains(&one.id)));
        for (submission, hand_in) in submissions.iter().zip(hand_ins) {
            let students = &submission.students;
            let is_unidentified = |student: &Student| {
                student.unknown || (student.id.is_none() && student.roster_index.is_none())
            };
            hand_in.may_have_extension = !unused.is_empty()
                && hand_in.extensions.iter().all(Option::is_none)
                && (students.is_empty() || students.iter().any(is_unidentified));
        }
        // A student on the roster may simply have handed in nothing yet.
        let unknown = unused.iter().filter(|one| one.roster_index.is_none());
        unknown.map(|extension| extension.id.clone()).collect()
    }
}

fn has_rows_below(sheet: &Sheet, header: usize) -> bool {
    let mut cells = sheet.rows[header + 1..].iter().flatten();
    cells.any(|cell| cell.contains(char::is_alphanumeric))
}

impl Extension {
    fn read(id: &str, due: &str, policy: &LatePolicy, roster: Option<&Roster>) -> Result<Self> {
        let id = read_id(id)?;
        if id.is_empty() {
            bail!("the deadline {due} has no `Student ID`");
        }
        let roster_index = match roster.map(|roster| roster.all_by_handle(&id)).as_deref() {
            None => None,
            Some(&[only]) => Some(only),
            Some([]) => bail!("{id} is not on the roster: correct the id, or remove the row"),
            Some(_) => bail!("{id} fits several students on the roster: give the student's id"),
        };
        Ok(Self {
            due: read_due(due, policy)?,
            id,
            roster_index,
        })
    }

    fn is_for(&self, student: &Student, submission: &Submission) -> bool {
        if self.roster_index.is_some() {
            return self.roster_index == student.roster_index;
        }
        // Only Blackboard's account is a login. Another system's number may be someone's id.
        let uploader = submission.uploader.as_ref();
        let has_login = uploader.is_some_and(|one| one.platform == Platform::Blackboard);
        let login = student.account.as_ref().filter(|_| has_login);
        let mut handles = student.id.iter().chain(&student.email).chain(login);
        handles.any(|handle| id_key(handle) == id_key(&self.id))
    }

    /// With no roster, a folder's name may be all that there is to go by.
    fn is_for_all_of(&self, submission: &Submission) -> bool {
        self.roster_index.is_none() && submission.id == self.id
    }
}

fn read_due(text: &str, policy: &LatePolicy) -> Result<When> {
    let due = match dates::read(text) {
        // A workbook stores a day alone as its first moment.
        Ok(When::Clock(clock)) if clock.time() == Time::midnight() => When::Day(clock.date()),
        Ok(due) => due,
        Err(Unreadable::Ambiguous(one, other)) => {
            bail!("`{text}` could be {one} or {other}: write it with the year first")
        }
        Err(Unreadable::NotADate) => bail!(
            "`{text}` is not a date such as 2026-10-08, 2026-10-08 23:59 \
             or 2026-10-08T23:59:00-04:00"
        ),
    };
    let usual = policy.on_clock(When::Exact(policy.due));
    if policy.on_clock(due) < usual {
        let usual = usual.strftime("%F %R");
        bail!("`{text}` is before the assignment's own deadline, {usual}");
    }
    Ok(due)
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::results::samples::late_policy;

    const OCTOBER_8: Option<When> = Some(When::Day(date(2026, 10, 8)));

    fn read(csv: &str, roster: Option<&str>) -> Result<Extensions> {
        let sheet = |csv: &str| Sheet::parse(csv.as_bytes()).unwrap();
        let roster = roster.map(|csv| Roster::new(&sheet(csv)).unwrap());
        Extensions::new(&sheet(csv), &late_policy(), roster.as_ref())
    }

    fn team(id: &str, ids: &[&str]) -> Submission {
        let student = |id: &&str| Student {
            id: Some(id.to_string()),
            ..Student::default()
        };
        Submission {
            id: id.into(),
            students: ids.iter().map(student).collect(),
            ..Submission::default()
        }
    }

    #[test]
    fn an_extension_goes_to_its_student_or_folder_and_one_for_nobody_is_named() {
        let csv = "Lab 1;;\nNote;Student ID;Due\nill;04021;2026-10-08\n;4022;\n\
                   ;cy;2026-10-08T00:00:00\n;4099;2026-10-09\n;4021;8.10.2026\n";
        let submissions = [
            team("ada", &["4021", "4022"]),
            team("cy", &[]),
            team("dee", &[]),
            team("eve", &["4025"]),
        ];
        let mut hand_ins = vec![HandIn::default(); 4];
        let unknown = read(csv, None)
            .unwrap()
            .hand_out(&submissions, &mut hand_ins);
        assert_eq!(unknown, ["4099"]);
        assert_eq!(hand_ins[0].extensions, [OCTOBER_8, None]);
        assert_eq!(hand_ins[1].extensions, [OCTOBER_8]);
        let may_have = Vec::from_iter(hand_ins.iter().map(|one| one.may_have_extension));
        assert_eq!(may_have, [false, false, true, false]);
    }

    #[test]
    fn a_sheet_that_cannot_be_trusted_is_refused_with_its_row() {
        let roster = "Name,ID\nAda Example,4021\nSam Twin,26\nSam Twin,27";
        let rows = [
            ("4021,soon", "row 2: `soon` is not a date"),
            ("4021,10/11/2026", "could be 2026-11-10 or 2026-10-11"),
            ("4021,2025-10-08", "before the assignment's own deadline"),
            ("4012,2026-10-08", "row 2: 4012 is not on the roster"),
            ("Sam Twin,2026-10-08", "fits several students"),
            (",2026-10-08", "has no `Student ID`"),
            ("4.02E+07,2026-10-08", "has rounded the id"),
            (
                "4021,2026-10-08\n4021,2026-10-09",
                "row 3: 4021 has another",
            ),
            ("4021,", "no row has anything under `Due`"),
        ];
        for (row, cause) in rows {
            let error = read(&format!("Student ID,Due\n{row}"), Some(roster));
            let error = format!("{:#}", error.err().expect(row));
            assert!(error.contains(cause), "{error}");
        }
        for (headings, cause) in [
            ("Name,Due", "needs a column"),
            ("ID,Due,New due", "several"),
        ] {
            let error = read(headings, None).err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn a_deadline_that_a_workbook_never_worked_out_is_refused() {
        let path =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/saved-files/extensions.xlsx");
        let error = Extensions::read(&path, &late_policy(), None).err().unwrap();
        assert!(
            format!("{error:#}").contains("row 6 has a formula that was saved without its value")
        );
        // As a roster, nothing of that column is read.
        assert_eq!(Roster::read(&path).unwrap().people.len(), 3);
    }
}
