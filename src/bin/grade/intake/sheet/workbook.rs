//! The cells of an `.xlsx`, `.xls` or `.ods` file, as the text that its CSV form would have.

use std::io::Cursor;

use anyhow::{Context, Result};
use calamine::{Data, Dimensions, Range, Reader, SheetVisible, Sheets};

use super::open_document::{self, Layout};

const UNREADABLE: &str =
    "this workbook is damaged, has a password, or is of a kind that cannot be read: save it as CSV";

pub struct Page {
    pub name: String,
    pub rows: Vec<Vec<String>>,
    /// The row and the column of each formula that was saved without its value.
    pub uncomputed: Vec<(usize, usize)>,
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

/// Each sheet that is neither hidden nor empty.
pub fn sheets(bytes: &[u8]) -> Result<Vec<Page>> {
    let workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes));
    let mut workbook = workbook.ok().context(UNREADABLE)?;
    let mut pages = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        let cells = workbook.worksheet_range(&sheet.name).context(UNREADABLE)?;
        if sheet.visible == SheetVisible::Visible && !cells.is_empty() {
            let layout = layout(&mut workbook, bytes, &sheet.name).context(UNREADABLE)?;
            pages.push(page(sheet.name, &cells, &layout));
        }
    }
    Ok(pages)
}

fn layout(workbook: &mut Sheets<Cursor<&[u8]>>, bytes: &[u8], name: &str) -> Result<Layout> {
    let merged = match workbook {
        Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_name(name)?,
        Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_name(name)?,
        Sheets::Xlsb(workbook) => workbook.merge_cells_by_sheet_name(name)?,
        Sheets::Ods(_) => return open_document::layout(bytes, name),
    };
    let written = workbook.worksheet_formula(name)?;
    let (top, left) = written.start().unwrap_or_default();
    let mut formulas = Vec::new();
    for (row, column, _) in written.used_cells() {
        formulas.push((top + row as u32, left + column as u32));
    }
    Ok(Layout { merged, formulas })
}

fn page(name: String, cells: &Range<Data>, layout: &Layout) -> Page {
    // Empty rows at the top stay, so that an error gives the row's number as people see it.
    let (top, left) = cells.start().unwrap_or_default();
    let mut rows = vec![vec![String::new()]; top as usize];
    for row in cells.rows() {
        rows.push(row.iter().map(text).collect());
    }
    // A merged cell counts for each of its rows. It is not repeated across, as a title would be.
    for &Dimensions { start, end } in &layout.merged {
        let Some(value) = cells.get_value(start) else {
            continue;
        };
        for row in rows
            .iter_mut()
            .take(end.0 as usize + 1)
            .skip(start.0 as usize)
        {
            row[(start.1 - left) as usize] = text(value);
        }
    }
    let mut uncomputed = Vec::new();
    for &(row, column) in &layout.formulas {
        if column >= left && matches!(cells.get_value((row, column)), None | Some(Data::Empty)) {
            uncomputed.push((row as usize, (column - left) as usize));
        }
    }
    Page {
        name,
        rows,
        uncomputed,
    }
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
        let Page { name, rows, .. } = &sheets[1];
        assert_eq!(name, "Class");
        assert_eq!(rows[4], ["José Muestra", "4021", "2026-10-05T23:59:00"]);
        assert_eq!(rows[5], ["Bob Sample", "004022", ""]);
    }

    /// Ada's deadline is merged with the cell below it, and Cy's is a formula.
    fn extensions(file: &str) -> Page {
        let path = format!("{}/fixtures/saved-files/{file}", env!("CARGO_MANIFEST_DIR"));
        sheets(&std::fs::read(path).unwrap()).unwrap().remove(0)
    }

    #[test]
    fn a_merged_cell_counts_for_each_row_and_a_formula_with_no_value_is_found() {
        for file in ["extensions.xlsx", "extensions.ods"] {
            let page = extensions(file);
            assert_eq!(page.rows[1], ["Lab 1", "", ""], "{file}");
            assert_eq!(
                page.rows[3],
                ["Ada Example", "4021", "2026-10-08"],
                "{file}"
            );
            assert_eq!(page.rows[4], ["Bob Sample", "4022", "2026-10-08"], "{file}");
            assert_eq!(page.uncomputed, [(5, 2)], "{file}");
        }
    }
}
