//! One row of a roster, as a student.

use anyhow::{Context, Result, bail};

use super::columns::Columns;
use super::progress::Progress;
use crate::intake::names::{Name, id_key};
use crate::intake::sheet::Sheet;
use crate::results::Student;
use crate::text::regex;

const CANVAS_PREVIEW_STUDENT: &str = "Test Student";

pub struct Person {
    pub student: Student,
    /// In the sheet.
    pub row: usize,
    pub group: Option<String>,
    pub progress: Progress,
    pub(super) name: Name,
    /// What Moodle calls the student when names are hidden, such as `Participant`.
    pub(super) alias: Name,
    /// Every id, login and address, as written. The student's own id is the first.
    pub(super) handles: Vec<String>,
    /// The same, as they compare when none is written exactly so.
    pub(super) keys: Vec<String>,
}

impl Person {
    /// `None` for a row that is nobody's, such as a blank line or a total.
    pub(super) fn read(sheet: &Sheet, row: usize, columns: &Columns) -> Result<Option<Self>> {
        let filled = |column: usize| Some(sheet.cell(row, column)).filter(|cell| !cell.is_empty());
        let cells = |columns: &[usize]| -> Vec<&str> {
            columns.iter().copied().filter_map(filled).collect()
        };
        let name = given_name_first(&cells(&columns.name).join(" "));
        let mut ids = Vec::new();
        for cell in cells(&columns.ids) {
            ids.push(read_id(cell).with_context(|| format!("row {}", row + 1))?);
        }
        ids.retain(|id| !id.is_empty());
        let account = columns.account.and_then(filled).and_then(account_number);
        // In a gradebook every student has an account, even where names and ids are hidden.
        let is_student = match columns.account {
            Some(_) => account.is_some(),
            None => !is_note(&name, &ids),
        };
        let email = columns.email.and_then(filled);
        let group = columns.group.and_then(filled);
        // `Sum` is a name too, so only a row with nothing else of a student's is a total.
        let is_bare = ids.is_empty() && account.is_none() && email.is_none() && group.is_none();
        if !is_student || name == CANVAS_PREVIEW_STUDENT || (is_bare && is_total_or_comment(&name))
        {
            return Ok(None);
        }

        let mut handles = ids.clone();
        handles.extend(email.map(str::to_owned));
        for address in handles.clone() {
            if let Some((login, _)) = address.split_once('@') {
                handles.push(login.to_owned());
            }
        }
        let identifier = columns.account.and_then(filled).unwrap_or_default();
        // Moodle's `Participant 123` may be all that tells two namesakes apart.
        if identifier.starts_with(char::is_alphabetic) {
            handles.push(identifier.to_owned());
        }
        let student = Student {
            name,
            id: ids.first().cloned(),
            email: email.map(str::to_owned),
            account,
            ..Student::default()
        };
        Ok(Some(Self {
            progress: Progress::read(sheet, row, columns),
            name: Name::new(&student.name),
            student,
            row,
            group: group.map(str::to_owned),
            alias: Name::new(identifier.trim_end_matches(char::is_numeric)),
            keys: handles.iter().map(|handle| id_key(handle)).collect(),
            handles,
        }))
    }
}

/// `Example,  Ada` becomes `Ada Example`.
fn given_name_first(name: &str) -> String {
    let (family, given) = name.split_once(',').unwrap_or((name, ""));
    let words: Vec<&str> = given
        .split_whitespace()
        .chain(family.split_whitespace())
        .collect();
    words.join(" ")
}

pub fn read_id(cell: &str) -> Result<String> {
    let id = plain_id(cell);
    let with_an_exponent = regex!(r"^\d([.,]\d+)?[eE]\+\d+$");
    if with_an_exponent.is_match(&id) {
        bail!(
            "a spreadsheet has rounded the id {id}; format that column as text, and save it again"
        );
    }
    Ok(id)
}

/// Undoes a spreadsheet's `4021.0` and `4,021`, and Brightspace's `#4021`.
fn plain_id(cell: &str) -> String {
    let mut id = regex!(r"^(\d[\d,.\s']*?)[.,]00?$")
        .replace(cell.trim_start_matches('#'), "$1")
        .into_owned();
    let in_groups_of_three = regex!(r"^\d{1,3}([,.\s']\d{3})+$");
    if in_groups_of_three.is_match(&id) {
        id.retain(|character| character.is_ascii_digit());
    }
    id
}

/// The `123` of `Participant 123`.
fn account_number(cell: &str) -> Option<String> {
    Some(regex!(r"\d+$").find(&plain_id(cell))?.as_str().to_owned())
}

/// A row with no name, and nothing that could be an id.
fn is_note(name: &str, ids: &[String]) -> bool {
    let is_words = |id: &String| {
        id.contains(' ') || !id.contains(char::is_alphanumeric) || id.eq_ignore_ascii_case("total")
    };
    !name.contains(char::is_alphanumeric) && ids.iter().all(is_words)
}

fn is_total_or_comment(name: &str) -> bool {
    regex!(r"(?i)^(#|(total|count|sum|points possible|test student)\b)").is_match(name)
}
