//! Which columns of a roster hold names, ids and addresses: by the headings, or else by the cells.

use std::collections::BTreeSet;

use regex::Regex;

use crate::intake::sheet::Sheet;
use crate::results::Platform;
use crate::text::regex;

// Each list has headings without spaces, punctuation or capitals, the best first.
const NAME: &str = "fullname name student studentname nombrecompleto nomcomplet vollständigername";
const GIVEN: &str = "firstname first givenname forename preferredname vorname prénom nombre";
const FAMILY: &str = "lastname last surname familyname nachname nom apellido apellidos";
pub const ID: &str = "studentid sid idnumber studentnumber studentno studentidnumber sisuserid \
    orgdefinedid matrikelnummer idnummer númerodeid numérodidentification id userid sisloginid \
    loginid username login netid identifier githubusername githublogin github \
    gitlabusername gitlab";
const GROUP: &str = "group groupname team teamname gruppe groupe grupo gruppo groep grupa skupina \
    группа";
const STATUS: &str = "status statut estado estatus stato";
const EMAIL: &str = "email emailaddress mail emailadresse";

/// How far down a header may stand, below titles and notes.
pub const MAX_HEADER_ROW: usize = 30;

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
    pub group: Option<usize>,
    /// In Moodle's worksheet: when the work was handed in, how far it has got, and any override
    /// of its deadline.
    pub submitted: Option<usize>,
    pub status: Option<usize>,
    pub due: Option<usize>,
    /// The course system that exported the sheet, if one did.
    pub platform: Option<Platform>,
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

    /// Those that say who a row is.
    pub fn identifying(&self) -> Vec<usize> {
        let mut columns = [&self.name[..], &self.ids].concat();
        columns.extend(self.account);
        columns
    }

    pub fn all(&self) -> Vec<usize> {
        let others = [
            self.email,
            self.group,
            self.submitted,
            self.status,
            self.due,
        ];
        let mut columns = self.identifying();
        columns.extend(others.into_iter().flatten());
        columns
    }

    fn from_header(sheet: &Sheet, row: usize) -> Option<Self> {
        let headings = Headings::of(sheet, row);
        if is_title(sheet, row, &headings) {
            return None;
        }
        // Moodle translates its headings, and other lists have an `Identifier` too.
        let is_english = headings.has("identifier");
        let identifier = headings.best("identifier").unwrap_or(0);
        let is_moodle =
            is_above_participants(sheet, row, identifier) && (is_english || headings.0.len() > 5);

        let mut name = headings.name_columns();
        if name.is_empty() && is_moodle && !is_english && holds_names(sheet, row, 1) {
            name.push(1);
        }
        let mut ids = headings.all(ID);
        let mut account = None;
        let mut platform = None;
        if is_moodle {
            platform = Some(Platform::Moodle);
            account = Some(identifier);
            ids.retain(|&column| column != identifier);
        } else if headings.has("canvasuserid") {
            platform = Some(Platform::Canvas);
            account = headings.best("canvasuserid");
        } else if is_canvas_gradebook(&sheet.rows[row], &headings) {
            platform = Some(Platform::Canvas);
            // In Canvas, `ID` is the system's own number. Students are likelier to know the others.
            account = headings.best("id");
            ids.sort_by_key(|&column| Some(column) == account);
        } else if headings.has("orgdefinedid endoflineindicator") {
            platform = Some(Platform::Brightspace);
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
            group: headings.best(GROUP),
            submitted: headings.best("lastmodifiedsubmission"),
            status: headings.best(STATUS).filter(|_| is_moodle),
            due: headings.best("duedate").filter(|_| is_moodle),
            platform,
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
            group: None,
            submitted: None,
            status: None,
            due: None,
            platform: None,
        })
    }
}

/// The cells of a row, in the form of the lists above.
pub struct Headings(Vec<String>);

impl Headings {
    pub fn of(sheet: &Sheet, row: usize) -> Self {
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

    pub fn best(&self, list: &str) -> Option<usize> {
        self.all(list).first().copied()
    }

    /// How many columns have one of these headings.
    pub fn count(&self, list: &str) -> usize {
        let is_listed = |heading: &&String| list.split_whitespace().any(|one| one == *heading);
        self.0.iter().filter(is_listed).count()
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

/// An instructor's own list may well have `Student` and `ID`, but not Canvas's other headings.
fn is_canvas_gradebook(written: &[String], headings: &Headings) -> bool {
    let is_assignment = |heading: &String| regex!(r"\(\d+\)\s*$").is_match(heading);
    headings.has("id")
        && (headings.has("sisuserid sisloginid")
            || (headings.has("student lastname") && written.iter().any(is_assignment)))
}

fn filled_cells(row: &[String]) -> usize {
    row.iter().filter(|cell| !cell.trim().is_empty()).count()
}

/// A single cell above wider rows is a title, even if it says `Student`.
fn is_title(sheet: &Sheet, row: usize, headings: &Headings) -> bool {
    filled_cells(&headings.0) == 1 && sheet.rows[row..].iter().any(|row| filled_cells(row) > 1)
}

/// The filled cells of a column, below its heading.
fn cells_below(sheet: &Sheet, header: usize, column: usize) -> Vec<&str> {
    let mut cells = Vec::new();
    for row in header + 1..sheet.rows.len() {
        let cell = sheet.cell(row, column);
        if !cell.is_empty() && cell != sheet.cell(header, column) {
            cells.push(cell);
        }
    }
    cells
}

/// Moodle's worksheet is known by its identifiers, which are one long word and a number:
/// `Participant 123`. They start right under the headings, and a few notes may follow.
fn is_above_participants(sheet: &Sheet, header: usize, column: usize) -> bool {
    let participant = regex!(r"^(\D{8,}?|[^\x00-\x7F]{2,})\s?\d+$");
    let cells = cells_below(sheet, header, column);
    let participants = cells.iter().filter(|cell| participant.is_match(cell));
    let heading = sheet.cell(header, column);
    !heading.is_empty()
        && !participant.is_match(heading)
        && cells
            .first()
            .is_some_and(|first| participant.is_match(first))
        && 2 * participants.count() > cells.len()
}

/// Where names are hidden, the second column is the status, which many rows share.
fn holds_names(sheet: &Sheet, header: usize, column: usize) -> bool {
    let cells = cells_below(sheet, header, column);
    2 * BTreeSet::from_iter(&cells).len() > cells.len()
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
