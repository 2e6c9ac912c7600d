//! Which columns of a roster hold names, ids and addresses: by the headings, or else by the cells.

use regex::Regex;

use crate::intake::sheet::Sheet;
use crate::text::regex;

// Each list has headings without spaces, punctuation or capitals, the best first.
const NAME: &str = "fullname name student studentname nombrecompleto nomcomplet vollständigername";
const GIVEN: &str = "firstname first givenname forename preferredname vorname prénom nombre";
const FAMILY: &str = "lastname last surname familyname nachname nom apellido apellidos";
const ID: &str = "studentid sid idnumber studentnumber studentno studentidnumber sisuserid \
    matrikelnummer idnummer númerodeid numérodidentification id userid sisloginid username login \
    netid";
const EMAIL: &str = "email emailaddress mail emailadresse";

/// How far down a header may stand, below titles and notes.
const MAX_HEADER_ROW: usize = 30;

pub struct Columns {
    /// The row of the headings, if there are any.
    pub header: Option<usize>,
    /// Their cells, in this order, make the name.
    pub name: Vec<usize>,
    /// The first is the one that students know as their id.
    pub ids: Vec<usize>,
    /// The course system's own number for the student.
    pub account: Option<usize>,
    pub email: Option<usize>,
}

impl Columns {
    pub fn find(sheet: &Sheet) -> Option<Self> {
        for row in 0..sheet.rows.len().min(MAX_HEADER_ROW) {
            if let Some(columns) = Self::from_header(sheet, row) {
                return Some(columns);
            }
        }
        Self::from_cells(sheet)
    }

    fn from_header(sheet: &Sheet, row: usize) -> Option<Self> {
        let headings = Headings::of(sheet, row);
        if is_title(sheet, row, &headings) {
            return None;
        }
        let is_english_moodle = headings.0[0] == "identifier";
        let is_translated_moodle = !is_english_moodle && is_above_participants(sheet, row);

        let mut name = headings.name_columns();
        if name.is_empty() && is_translated_moodle {
            name.push(1);
        }
        let mut ids = headings.all(ID);
        let mut account = None;
        if is_english_moodle || is_translated_moodle {
            account = Some(0);
            ids.retain(|&column| column != 0);
        } else if headings.has("student") && headings.has("sisuserid sisloginid section") {
            // In Canvas, `ID` is the system's own number. Students are likelier to know the others.
            account = headings.best("id");
            ids.sort_by_key(|&column| Some(column) == account);
        }
        if name.is_empty() && ids.is_empty() && account.is_none() {
            return None;
        }
        Some(Self {
            header: Some(row),
            name,
            ids,
            account,
            email: headings.best(EMAIL),
        })
    }

    /// For a list with no header: one column of ids, and one or two of names.
    fn from_cells(sheet: &Sheet) -> Option<Self> {
        let ids = columns_matching(sheet, regex!(r"^\p{L}{0,10}\d{3,}\p{L}?$"));
        let name = columns_matching(sheet, regex!(r"^\p{L}[^\d@]*$"));
        if ids.len() != 1 || !matches!(name.len(), 1 | 2) {
            return None;
        }
        let email = columns_matching(sheet, regex!("@")).first().copied();
        Some(Self {
            header: None,
            name,
            ids,
            account: None,
            email,
        })
    }
}

/// The cells of a row, in the form of the lists above.
struct Headings(Vec<String>);

impl Headings {
    fn of(sheet: &Sheet, row: usize) -> Self {
        let mut headings = Vec::new();
        for cell in &sheet.rows[row] {
            let letters = cell.chars().filter(|character| character.is_alphanumeric());
            headings.push(letters.flat_map(char::to_lowercase).collect());
        }
        Self(headings)
    }

    /// The columns with any of these headings, in the order of the list.
    fn all(&self, list: &str) -> Vec<usize> {
        let column = |wanted: &str| self.0.iter().position(|heading| heading == wanted);
        list.split_whitespace().filter_map(column).collect()
    }

    fn best(&self, list: &str) -> Option<usize> {
        self.all(list).first().copied()
    }

    fn has(&self, list: &str) -> bool {
        self.best(list).is_some()
    }

    fn name_columns(&self) -> Vec<usize> {
        // Beside a column of given names, `Name` means the family name.
        if !self.has("fullname")
            && let Some(given) = self.best(GIVEN)
            && let Some(family) = self.best(FAMILY).or(self.best("name"))
        {
            return vec![given, family];
        }
        Vec::from_iter(self.best(NAME))
    }
}

fn filled_cells(row: &[String]) -> usize {
    row.iter().filter(|cell| !cell.trim().is_empty()).count()
}

/// A single cell above wider rows is a title, even if it says `Student`.
fn is_title(sheet: &Sheet, row: usize, headings: &Headings) -> bool {
    filled_cells(&headings.0) == 1 && sheet.rows[row..].iter().any(|row| filled_cells(row) > 1)
}

/// Moodle translates its headings, so its worksheet is known by its first cells: `Participant 123`.
fn is_above_participants(sheet: &Sheet, header: usize) -> bool {
    let is_participant = |cell: &str| cell.len() > 5 && regex!(r"^\D+\s?\d+$").is_match(cell);
    if sheet.rows[header].len() <= 5 || is_participant(sheet.cell(header, 0)) {
        return false;
    }
    let mut below: Vec<&str> = (header + 1..sheet.rows.len())
        .map(|row| sheet.cell(row, 0))
        .collect();
    below.retain(|cell| !cell.is_empty());
    !below.is_empty() && below.into_iter().all(is_participant)
}

/// The columns in which every row that is not blank matches.
fn columns_matching(sheet: &Sheet, pattern: &Regex) -> Vec<usize> {
    let width = sheet.rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut columns = Vec::from_iter(0..width);
    for (row, cells) in sheet.rows.iter().enumerate() {
        if filled_cells(cells) > 0 {
            columns.retain(|&column| pattern.is_match(sheet.cell(row, column)));
        }
    }
    columns
}
