//! CSV as spreadsheets and gradebooks save it, and written back in the same form.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::text::{decode_keeping_line_ends, is_readable, regex};

/// Of two that cut a sheet equally well, the later one is taken.
const DELIMITERS: [u8; 4] = *b"|,\t;";
/// How many rows are looked at to choose the delimiter.
const SAMPLE_ROWS: usize = 200;

pub struct Sheet {
    /// Every cell as it was written.
    pub rows: Vec<Vec<String>>,
    delimiter: u8,
    /// It was not plain UTF-8. Without a byte-order mark, Excel would misread our copy.
    needs_mark: bool,
    has_crlf: bool,
}

impl Sheet {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Self::parse(&bytes).with_context(|| path.display().to_string())
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            bail!("this is a workbook: save it as CSV");
        }
        // The line ends inside a cell are the instructor's own, and go back into the gradebook.
        let (text, encoding) = decode_keeping_line_ends(bytes);
        if !is_readable(&text) {
            bail!(
                "this is not text, or it is UTF-16 without a byte-order mark: \
                 save it as CSV in UTF-8"
            );
        }
        // Excel's first line may name the delimiter, and is no row.
        let text = regex!(r#"\A"?sep=."?[\r\n]+"#).replace(&text, "");
        let delimiter = best_delimiter(&text)?;
        Ok(Self {
            rows: split(&text, delimiter)?,
            delimiter,
            needs_mark: encoding.is_some(),
            has_crlf: text.contains("\r\n"),
        })
    }

    /// A cell without padding, or the marks that keep a spreadsheet from making a number of it.
    pub fn cell(&self, row: usize, column: usize) -> &str {
        let cell = self.rows[row].get(column).map_or("", |cell| cell.trim());
        match cell.strip_prefix("=\"").or(cell.strip_prefix(['\'', '"'])) {
            Some(marked) => marked.trim_end_matches('"'),
            None => cell,
        }
    }

    /// Makes the row longer if it ends before that column.
    pub fn set_cell(&mut self, row: usize, column: usize, text: String) {
        let cells = &mut self.rows[row];
        if cells.len() <= column {
            cells.resize(column + 1, String::new());
        }
        cells[column] = text;
    }

    /// As UTF-8, and otherwise in the form in which it came.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mark = if self.needs_mark { "\u{feff}" } else { "" };
        let terminator = if self.has_crlf {
            csv::Terminator::CRLF
        } else {
            csv::Terminator::Any(b'\n')
        };
        let mut writer = csv::WriterBuilder::new()
            .flexible(true)
            .delimiter(self.delimiter)
            .terminator(terminator)
            .from_writer(Vec::from(mark));
        for row in &self.rows {
            writer.write_record(row)?;
        }
        Ok(writer.into_inner()?)
    }
}

fn split(text: &str, delimiter: u8) -> Result<Vec<Vec<String>>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let mut rows = Vec::new();
    for record in reader.records() {
        rows.push(record?.iter().map(str::to_owned).collect());
    }
    Ok(rows)
}

/// How well a delimiter cuts a sheet. More rows are better, and then more cells.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    rows: usize,
    cells_in_each: usize,
}

/// The right delimiter cuts the most rows, header included, into the same number of cells.
fn best_delimiter(text: &str) -> Result<u8> {
    let mut best = b',';
    let mut best_fit = Fit::default();
    for delimiter in DELIMITERS {
        let mut rows_by_width: BTreeMap<usize, usize> = BTreeMap::new();
        for row in split(text, delimiter)?.iter().take(SAMPLE_ROWS) {
            *rows_by_width.entry(row.len()).or_default() += 1;
        }
        for (cells_in_each, rows) in rows_by_width {
            let fit = Fit {
                rows,
                cells_in_each,
            };
            if cells_in_each > 1 && fit >= best_fit {
                best = delimiter;
                best_fit = fit;
            }
        }
    }
    Ok(best)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sheet_is_written_back_as_it_came() {
        let sheets = [
            "Name,Note\r\nAda,\"two\nlines\"\r\n".to_owned(),
            "\u{feff}Name;Grade\nExample, Ada;9,5\n".to_owned(),
            "Name\tID\nJosé\t007\nshort\n".to_owned(),
            "Name\nAda\n".to_owned(),
        ];
        for text in sheets {
            assert_eq!(
                Sheet::parse(text.as_bytes()).unwrap().to_bytes().unwrap(),
                text.as_bytes()
            );
        }
    }

    #[test]
    fn another_encoding_comes_back_as_marked_utf8() {
        let sheet = Sheet::parse(b"Name;ID\r\nJos\xe9;1\r\n").unwrap();
        assert_eq!(
            sheet.to_bytes().unwrap(),
            "\u{feff}Name;ID\r\nJosé;1\r\n".as_bytes()
        );
    }
}
