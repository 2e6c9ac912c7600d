//! Who is in the class, from a list of the instructor's or a gradebook's export.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::Sheet;
use super::names::{Name, id_key};
use super::source::key;
use crate::model::Student;
use crate::text::regex;

pub struct Roster {
    pub header: Option<usize>,
    pub people: Vec<Person>,
}

pub struct Person {
    pub student: Student,
    /// In the sheet.
    pub row: usize,
    name: Name,
    /// Every id, login and address, as they compare. The student's own id is the first.
    keys: Vec<String>,
}

pub enum Match {
    /// An index of `people`.
    Sure(usize),
    /// By the name alone, or by the id with the name spelled otherwise. It has to be mentioned.
    Likely(usize),
    /// With the reason.
    Unknown(String),
}

#[derive(Default)]
struct Columns {
    /// Their cells, in this order, make the name.
    name: Vec<usize>,
    /// The first is the one that students know as their id.
    ids: Vec<usize>,
    account: Option<usize>,
    email: Option<usize>,
}

const NAME: &str = "fullname name student studentname nombrecompleto nomcomplet vollständigername";
const GIVEN: &str = "firstname first givenname forename preferredname vorname prénom nombre";
const FAMILY: &str = "lastname last surname familyname nachname nom apellido apellidos";
const ID: &str = "studentid sid idnumber studentnumber studentno studentidnumber sisuserid matrikelnummer idnummer \
    númerodeid numérodidentification id userid sisloginid username login netid";
const EMAIL: &str = "email emailaddress mail emailadresse";

impl Columns {
    fn of_header(sheet: &Sheet, row: usize) -> Option<Self> {
        let titles: Vec<String> = (0..sheet.rows[row].len())
            .map(|column| key(sheet.cell(row, column)))
            .collect();
        let all = |names: &str| -> Vec<usize> {
            names
                .split_whitespace()
                .filter_map(|name| titles.iter().position(|title| title == name))
                .collect()
        };
        let first = |names: &str| all(names).first().copied();
        let is_participant = |row: usize| {
            regex!(r"^\D+\s?\d+$").is_match(sheet.cell(row, 0)) && sheet.cell(row, 0).len() > 5
        };
        let below: Vec<usize> = (row + 1..sheet.rows.len())
            .filter(|&row| !sheet.cell(row, 0).is_empty())
            .collect();
        // Moodle translates its headers, so its worksheet is known by its first cells: `Participant 123`.
        let is_moodle = titles[0] == "identifier"
            || (titles.len() > 5
                && !is_participant(row)
                && !below.is_empty()
                && below.iter().all(|&row| is_participant(row)));
        let account = if is_moodle {
            Some(0)
        } else {
            first("sisuserid sisloginid section")
                .and(first("student"))
                .and(first("id"))
        };
        let name = match (first(GIVEN), first(FAMILY).or(first("name"))) {
            (Some(given), Some(family)) if first("fullname").is_none() => vec![given, family],
            _ => Vec::from_iter(
                first(NAME).or((is_moodle && titles[0] != "identifier").then_some(1)),
            ),
        };
        let mut ids = all(ID);
        ids.retain(|&column| !is_moodle || column != 0);
        // In a gradebook, `ID` is the system's own number: students are likelier to know the others.
        ids.sort_by_key(|&column| Some(column) == account);
        let is_title = titles.iter().filter(|title| !title.is_empty()).count() == 1
            && sheet.rows[row..]
                .iter()
                .any(|it| it.iter().filter(|cell| !cell.trim().is_empty()).count() > 1);
        (!is_title && (!name.is_empty() || !ids.is_empty() || is_moodle)).then(|| Self {
            name,
            ids,
            account,
            email: first(EMAIL),
        })
    }

    /// For a list with no header: one column of ids, and one or two of names.
    fn of_content(sheet: &Sheet) -> Option<Self> {
        let rows: Vec<usize> = (0..sheet.rows.len())
            .filter(|&row| sheet.rows[row].iter().any(|it| !it.trim().is_empty()))
            .collect();
        let columns = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
            let width = sheet.rows.iter().map(Vec::len).max().unwrap_or(0);
            (0..width)
                .filter(|&column| rows.iter().all(|&row| test(sheet.cell(row, column))))
                .collect()
        };
        let ids = columns(&|cell| regex!(r"^\p{L}{0,10}\d{3,}\p{L}?$").is_match(cell));
        let name = columns(&|cell| regex!(r"^\p{L}[^\d@]*$").is_match(cell));
        let email = columns(&|cell| cell.contains('@')).first().copied();
        (ids.len() == 1 && matches!(name.len(), 1 | 2)).then_some(Self {
            name,
            ids,
            account: None,
            email,
        })
    }
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self> {
        Self::new(&Sheet::read(path)?).with_context(|| path.display().to_string())
    }

    pub fn new(sheet: &Sheet) -> Result<Self> {
        let header = (0..sheet.rows.len().min(30))
            .find_map(|row| Some((Some(row), Columns::of_header(sheet, row)?)));
        let (header, columns) = header
            .or_else(|| Some((None, Columns::of_content(sheet)?)))
            .context(
                "no column is headed `Name` (or `First name` and `Last name`) or `Student ID`",
            )?;
        let mut people: Vec<Person> = Vec::new();
        for row in header.map_or(0, |header| header + 1)..sheet.rows.len() {
            let repeats_header = header.is_some_and(|header| sheet.rows[header] == sheet.rows[row]);
            let Some(person) = person(sheet, row, &columns)?.filter(|_| !repeats_header) else {
                continue;
            };
            let id = &person.student.id;
            let twin = people.iter().find(|it| {
                id.is_some() && it.student.id == *id && it.student.account == person.student.account
            });
            match twin {
                Some(twin) if twin.name.0 == person.name.0 => {}
                Some(twin) => {
                    bail!(
                        "row {}: {} has the same id as {}",
                        row + 1,
                        person.student.label(),
                        twin.student.name
                    )
                }
                None => people.push(person),
            }
        }
        if people.is_empty() {
            bail!("it lists no students");
        }
        Ok(Self { header, people })
    }

    pub fn by_account(&self, account: &str) -> Option<usize> {
        self.people
            .iter()
            .position(|person| person.student.account.as_deref() == Some(account))
    }

    /// Whether a name does not contradict a person's. In an anonymous list none does.
    pub fn could_be(&self, person: usize, name: &str) -> bool {
        self.people[person].name.could_be(&Name::new(name))
    }

    fn all(&self, test: impl Fn(&Person) -> bool) -> Vec<usize> {
        (0..self.people.len())
            .filter(|&index| test(&self.people[index]))
            .collect()
    }

    /// Whom a name, an id or an address stands for. It never picks one of several.
    pub fn find(&self, wanted: &Student) -> Match {
        let keys: Vec<String> = wanted
            .id
            .iter()
            .chain(&wanted.email)
            .map(|id| id_key(id))
            .collect();
        // A student's own id goes before another's number in the course system.
        let mut by_id = self.all(|person| person.keys.first().is_some_and(|id| keys.contains(id)));
        if by_id.is_empty() {
            by_id = self.all(|person| person.keys.iter().any(|key| keys.contains(key)));
        }
        let name = Name::new(&wanted.name);
        let mut by_name = self.all(|person| person.name.is(&name));
        if by_name.is_empty() {
            by_name = self.all(|person| person.name.is_nearly(&name));
        }
        let both: Vec<usize> = by_id
            .iter()
            .copied()
            .filter(|index| by_name.contains(index))
            .collect();
        let label = |index: usize| self.people[index].student.label();
        match (both.as_slice(), by_id.as_slice(), by_name.as_slice()) {
            (&[one], ..) => Match::Sure(one),
            (_, &[one], []) if self.people[one].name.could_be(&name) => Match::Likely(one),
            (_, &[one, ..], _) => Match::Unknown(format!("has the id of {}", label(one))),
            (_, [], &[one]) if wanted.id.is_none() || self.people[one].student.id.is_none() => {
                Match::Sure(one)
            }
            (_, [], &[one]) => Match::Likely(one),
            (_, [], []) => Match::Unknown("is not on the roster".into()),
            (_, [], several) => Match::Unknown(format!(
                "could be {}",
                several
                    .iter()
                    .map(|&it| label(it))
                    .collect::<Vec<_>>()
                    .join(" or ")
            )),
        }
    }

    /// Whom a folder's name or a login stands for, if exactly one.
    pub fn by_handle(&self, handle: &str) -> Option<usize> {
        let (key, name) = (id_key(handle), Name::new(handle));
        let found = self.all(|person| person.keys.contains(&key) || person.name.is(&name));
        (found.len() == 1).then(|| found[0])
    }
}

fn person(sheet: &Sheet, row: usize, columns: &Columns) -> Result<Option<Person>> {
    let cell = |column: usize| Some(sheet.cell(row, column)).filter(|cell| !cell.is_empty());
    let name = columns
        .name
        .iter()
        .filter_map(|&column| cell(column))
        .collect::<Vec<&str>>()
        .join(" ");
    let name = name
        .split_once(',')
        .map_or(name.clone(), |(family, given)| format!("{given} {family}"));
    let name = name.split_whitespace().collect::<Vec<&str>>().join(" ");
    let ids: Vec<String> = columns
        .ids
        .iter()
        .filter_map(|&column| cell(column))
        .map(plain_id)
        .collect();
    if let Some(id) = ids
        .iter()
        .find(|id| regex!(r"^\d([.,]\d+)?[eE]\+\d+$").is_match(id))
    {
        bail!(
            "row {}: a spreadsheet has rounded the id {id}; format that column as text, and save it again",
            row + 1
        );
    }
    let number = |cell: &str| {
        regex!(r"\d+$")
            .find(cell)
            .map(|number| number.as_str().to_owned())
    };
    let account = columns
        .account
        .and_then(cell)
        .map(plain_id)
        .and_then(|cell| number(&cell));
    let is_filler =
        regex!(r"(?i)^(#|(total|count|sum|points possible|test student)\b)").is_match(&name);
    let is_note = !name.contains(char::is_alphanumeric)
        && ids
            .iter()
            .all(|id| id.contains(' ') || id.eq_ignore_ascii_case("total"));
    if (account.is_none() && (is_note || columns.account.is_some()))
        || (is_filler && (ids.is_empty() || name == "Test Student"))
    {
        return Ok(None);
    }
    let email = columns.email.and_then(cell).map(str::to_owned);
    let addresses = email
        .iter()
        .flat_map(|email| [email.as_str(), email.split('@').next().unwrap_or_default()]);
    let keys = ids
        .iter()
        .map(String::as_str)
        .chain(addresses)
        .map(id_key)
        .collect();
    let student = Student {
        name,
        id: ids.first().cloned(),
        email,
        account,
        ..Student::default()
    };
    Ok(Some(Person {
        name: Name::new(&student.name),
        student,
        row,
        keys,
    }))
}

/// Undoes a spreadsheet's `4021.0` and `4,021`.
fn plain_id(cell: &str) -> String {
    let whole = regex!(r"^(\d[\d,.\s']*?)[.,]00?$").replace(cell, "$1");
    if regex!(r"^\d{1,3}([,.\s']\d{3})+$").is_match(&whole) {
        whole.replace(|it: char| !it.is_ascii_digit(), "")
    } else {
        whole.into_owned()
    }
}
