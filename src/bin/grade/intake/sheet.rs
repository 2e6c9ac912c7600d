//! CSV as spreadsheets and gradebooks save it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::text::decode;

pub struct Sheet {
    /// Every cell as it was written.
    pub rows: Vec<Vec<String>>,
    delimiter: u8,
    /// Without one, Excel takes UTF-8 for something else.
    has_mark: bool,
    has_crlf: bool,
}

impl Sheet {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&fs::read(path).with_context(|| format!("cannot read {}", path.display()))?)
            .with_context(|| path.display().to_string())
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            bail!("this is a workbook: save it as CSV");
        }
        let (decoded, encoding) = decode(bytes);
        // Decoding evens out line ends, and those inside a cell are the instructor's own.
        let text = str::from_utf8(bytes)
            .ok()
            .filter(|it| !it.contains('\0'))
            .unwrap_or(&decoded);
        let text = text
            .trim_start_matches('\u{feff}')
            .trim_end_matches('\u{1a}');
        let text = crate::text::regex!(r#"\A"?sep=."?[\r\n]+"#).replace(text, "");
        let split = |delimiter: u8| -> Result<(u8, Vec<Vec<String>>)> {
            let mut reader = csv::ReaderBuilder::new()
                .has_headers(false)
                .flexible(true)
                .delimiter(delimiter)
                .from_reader(text.as_bytes());
            Ok((
                delimiter,
                reader
                    .records()
                    .map(|row| Ok(row?.iter().map(str::to_owned).collect()))
                    .collect::<Result<_>>()?,
            ))
        };
        // The right delimiter cuts the most rows, header included, into the same number of cells.
        let evenness = |(_, rows): &(u8, Vec<Vec<String>>)| {
            let widths = || {
                rows.iter()
                    .take(200)
                    .map(Vec::len)
                    .filter(|&width| width > 1)
            };
            widths()
                .map(|width| (widths().filter(|&other| other == width).count(), width))
                .max()
        };
        let splits = [b'|', b',', b'\t', b';']
            .into_iter()
            .map(split)
            .collect::<Result<Vec<_>>>()?;
        let best = splits
            .iter()
            .filter(|it| evenness(it).is_some())
            .max_by_key(|it| evenness(it));
        let (delimiter, rows) = best.unwrap_or(&splits[1]).clone();
        Ok(Self {
            rows,
            delimiter,
            has_mark: encoding.is_some(),
            has_crlf: text.contains("\r\n"),
        })
    }

    /// A cell without padding, or the marks that keep a spreadsheet from making a number of it.
    pub fn cell(&self, row: usize, column: usize) -> &str {
        let cell = self.rows[row].get(column).map_or("", |cell| cell.trim());
        cell.strip_prefix("=\"")
            .or(cell.strip_prefix(['\'', '"']))
            .map_or(cell, |cell| cell.trim_end_matches('"'))
    }

    /// As UTF-8, and otherwise in the form in which it came.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mark = if self.has_mark { "\u{feff}" } else { "" };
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
        self.rows
            .iter()
            .try_for_each(|row| writer.write_record(row))?;
        Ok(writer.into_inner()?)
    }
}
