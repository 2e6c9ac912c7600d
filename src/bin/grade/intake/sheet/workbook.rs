//! The cells of an `.xlsx`, `.xls` or `.ods` file, as the text that its CSV form would have.

use std::io::Cursor;

use anyhow::{Context, Result};
use calamine::{Data, Reader, SheetVisible};

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

/// The name and the rows of each sheet that is neither hidden nor empty.
pub fn sheets(bytes: &[u8]) -> Result<Vec<(String, Vec<Vec<String>>)>> {
    let unreadable = "this workbook is damaged, has a password, or is of a kind that cannot be \
        read: save it as CSV";
    let workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes));
    let mut workbook = workbook.ok().context(unreadable)?;
    let mut sheets = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        let cells = workbook.worksheet_range(&sheet.name).context(unreadable)?;
        if sheet.visible != SheetVisible::Visible || cells.is_empty() {
            continue;
        }
        // Empty rows at the top stay, so that an error gives the row's number as people see it.
        let top = cells.start().map_or(0, |(row, _)| row as usize);
        let mut rows = vec![vec![String::new()]; top];
        for row in cells.rows() {
            rows.push(row.iter().map(text).collect());
        }
        sheets.push((sheet.name, rows));
    }
    Ok(sheets)
}

fn text(cell: &Data) -> String {
    match cell {
        // A workbook keeps a date as a count of days.
        Data::DateTime(time) if time.is_datetime() => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
        }
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_dates_become_text_in_their_own_rows() {
        let path = concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/fixtures/saved-files/roster.xlsx"
        );
        let sheets = sheets(&std::fs::read(path).unwrap()).unwrap();
        let (name, rows) = &sheets[1];
        assert_eq!(name, "Class");
        assert_eq!(rows[4], ["José Muestra", "4021", "2026-10-05T23:59:00"]);
        assert_eq!(rows[5], ["Bob Sample", "004022", ""]);
    }
}
