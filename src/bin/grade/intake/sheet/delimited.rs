//! The rows of a CSV file, whichever delimiter it has.

use std::collections::BTreeMap;

use anyhow::Result;

/// Of two that cut a sheet equally well, the later one is taken.
const DELIMITERS: [u8; 4] = *b"|,\t;";
/// How many rows are looked at to choose the delimiter.
const SAMPLE_ROWS: usize = 200;

pub fn split(text: &str, delimiter: u8) -> Result<Vec<Vec<String>>> {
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
pub fn best_delimiter(text: &str) -> Result<u8> {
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
