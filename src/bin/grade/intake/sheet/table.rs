//! A sheet's cells, and the changes to them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::splice::{Changes, splice};
use super::{delimited, workbook};
use crate::text::{decode_names, is_readable, list, regex};

pub struct Sheet {
    /// Every cell as it was written.
    pub rows: Vec<Vec<String>>,
    /// Unless it is plain UTF-8.
    pub encoding: Option<&'static str>,
    /// The file and its delimiter, unless it is a workbook.
    original: Option<(Vec<u8>, u8)>,
    changes: Changes,
    /// The row and the column of each formula that a workbook has without its value.
    uncomputed: Vec<(usize, usize)>,
}

impl Sheet {
    /// Of a workbook's sheets, it takes the only one that is wanted.
    pub fn read(path: &Path, is_wanted: fn(&Self) -> bool) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Self::choose(&bytes, is_wanted).with_context(|| path.display().to_string())
    }

    #[cfg(any(test, feature = "fuzz"))]
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        Self::choose(bytes, |_| true)
    }

    fn choose(bytes: &[u8], is_wanted: fn(&Self) -> bool) -> Result<Self> {
        if !workbook::is_workbook(bytes) {
            return Self::from_csv(bytes);
        }
        let mut sheets = Vec::new();
        for page in workbook::sheets(bytes)? {
            let mut sheet = Self::from_rows(page.rows);
            sheet.uncomputed = page.uncomputed;
            sheets.push((page.name, sheet));
        }
        // When none is wanted, the caller says what the first one lacks.
        if sheets.iter().any(|(_, sheet)| is_wanted(sheet)) {
            sheets.retain(|(_, sheet)| is_wanted(sheet));
            if sheets.len() > 1 {
                let names = list(sheets.iter().map(|(name, _)| name), 5);
                bail!("several of its sheets could be meant ({names}): save the right one alone");
            }
        }
        let first = sheets.into_iter().next();
        Ok(first.context("the workbook is empty")?.1)
    }

    pub fn from_rows(rows: Vec<Vec<String>>) -> Self {
        Self {
            rows,
            encoding: None,
            original: None,
            changes: BTreeMap::new(),
            uncomputed: Vec::new(),
        }
    }

    fn from_csv(bytes: &[u8]) -> Result<Self> {
        let (text, encoding) = decode_names(bytes);
        if !is_readable(&text) {
            bail!(
                "this is not text, or it is UTF-16 without a byte-order mark: \
                 save it as CSV in UTF-8"
            );
        }
        let text = without_delimiter_line(&text);
        let delimiter = delimited::best_delimiter(text)?;
        Ok(Self {
            encoding,
            original: Some((bytes.to_vec(), delimiter)),
            ..Self::from_rows(delimited::split(text, delimiter)?)
        })
    }

    /// A formula with no value would otherwise be taken for an empty cell.
    pub fn require_values(&self, is_read: impl Fn(usize) -> bool) -> Result<()> {
        if let Some((row, _)) = self.uncomputed.iter().find(|&&(_, column)| is_read(column)) {
            bail!(
                "row {} has a formula that was saved without its value: open the workbook in a \
                 spreadsheet, and save it again",
                row + 1
            );
        }
        Ok(())
    }

    /// That of the file which [`Self::to_bytes`] gives.
    pub fn delimiter(&self) -> u8 {
        self.original
            .as_ref()
            .map_or(b',', |(_, delimiter)| *delimiter)
    }

    /// A cell without padding, or the marks that keep a spreadsheet from making a number of it.
    pub fn cell(&self, row: usize, column: usize) -> &str {
        let cell = self.rows[row].get(column).map_or("", |cell| cell.trim());
        match cell.strip_prefix("=\"").or(cell.strip_prefix(['\'', '"'])) {
            Some(marked) => marked.trim_end_matches('"'),
            None => cell,
        }
    }

    /// Makes the row longer if it ends before that column. The text has to be ASCII.
    pub fn set_cell(&mut self, row: usize, column: usize, text: String) {
        let cells = &mut self.rows[row];
        if cells.len() <= column {
            cells.resize(column + 1, String::new());
        }
        cells[column] = text.clone();
        self.changes.insert((row, column), text);
    }

    /// The file that it came from, with only the changed cells touched. A workbook becomes CSV.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let Some((original, delimiter)) = &self.original else {
            self.require_values(|_| true)?;
            let mut writer = csv::WriterBuilder::new()
                .flexible(true)
                .from_writer(Vec::new());
            for row in &self.rows {
                writer.write_record(row)?;
            }
            return Ok(writer.into_inner()?);
        };
        let bytes = splice(original, *delimiter, &self.changes);
        // A grade in the wrong cell would be found by nobody, so the result is read back.
        let (text, _) = decode_names(&bytes);
        let read_back = delimited::split(without_delimiter_line(&text), *delimiter)?;
        let is_in_place = |(&(row, column), text): (&(usize, usize), &String)| {
            read_back[row].len() == self.rows[row].len() && read_back[row][column] == *text
        };
        if read_back.len() != self.rows.len() || !self.changes.iter().all(is_in_place) {
            bail!("its cells cannot be changed safely: save it as CSV in UTF-8, with commas");
        }
        Ok(bytes)
    }
}

/// Excel's first line may name the delimiter, and is no row.
fn without_delimiter_line(text: &str) -> &str {
    let line = regex!(r#"\A"?sep=."?[\r\n]+"#).find(text);
    &text[line.map_or(0, |line| line.end())..]
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251};

    use super::*;

    /// Checks that filling in the cell at `@` changes no other byte.
    fn assert_fills(template: &str, cell: (usize, usize), save: impl Fn(&str) -> Vec<u8>) {
        for old in ["", "3", "\"a \"\"b\"\"\n;,\""] {
            let mut sheet = Sheet::parse(&save(&template.replace('@', old))).unwrap();
            sheet.set_cell(cell.0, cell.1, "9.5".into());
            let expected = save(&template.replace('@', "9.5"));
            assert_eq!(sheet.to_bytes().unwrap(), expected, "{template}");
        }
    }

    #[test]
    fn every_other_byte_stays_in_any_layout() {
        let templates = [
            "Name,Note,Grade\r\n\"Ada\",\"two\nlines\",@\r\nBob,,\r\n",
            "\u{feff}\"Name\";Note;Grade\n\n\nExample, Ada;5\" disk;@\nBob;;",
            "sep=|\r\nName|Note|Grade|More\r\nAda| x |@|\"\"\r\nBob|||\u{1a}",
            "Name\tNote\tGrade\rJosé\t007\t@\rBob\t\t\r",
        ];
        for template in templates {
            assert_fills(template, (1, 2), |text| text.into());
            for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_fills(template, (1, 2), |text| {
                    let marked = format!("\u{feff}{text}");
                    marked.encode_utf16().flat_map(to_bytes).collect()
                });
            }
        }
    }

    #[test]
    fn every_other_byte_stays_in_any_encoding() {
        let names = [
            (WINDOWS_1250, "Antonín Dvořák"),
            (WINDOWS_1251, "Иван Примеров"),
            (GBK, "王示例"),
            (SHIFT_JIS, "能田ポール"),
            (UTF_8, "Zoë"),
        ];
        for (encoding, name) in names {
            let template = format!("Name;Grade;Again\r\n{name};@;{name}\r\nBob;;\r\n");
            assert_fills(&template, (1, 1), |text| encoding.encode(text).0.into());
        }
    }

    #[test]
    fn a_short_row_grows_and_a_decimal_comma_is_quoted() {
        let mut sheet = Sheet::parse(b"Name,ID,Grade\nAda\nBob,2,\n").unwrap();
        sheet.set_cell(1, 2, "9,5".into());
        assert_eq!(
            sheet.to_bytes().unwrap(),
            b"Name,ID,Grade\nAda,,\"9,5\"\nBob,2,\n"
        );
    }
}
