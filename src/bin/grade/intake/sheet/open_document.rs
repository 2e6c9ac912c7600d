//! The merged cells and the bare formulas of an `.ods` file, which the reader of workbooks leaves out.

use std::io::{BufReader, Cursor};

use anyhow::Result;
use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};

/// A place is a row and a column, counting from 0.
#[derive(Default)]
pub struct Layout {
    pub merged: Vec<Dimensions>,
    /// The formulas that may have no value.
    pub formulas: Vec<(u32, u32)>,
}

pub fn layout(bytes: &[u8], sheet: &str) -> Result<Layout> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(zip.by_name("content.xml")?));
    let mut layout = Layout::default();
    let mut is_in_sheet = false;
    let (mut next_row, mut next_column) = (0u32, 0u32);
    let mut place = (0, 0);
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        let element = match reader.read_event_into(&mut buffer)? {
            Event::Start(element) | Event::Empty(element) => element,
            Event::Eof => return Ok(layout),
            _ => continue,
        };
        match element.name().as_ref() {
            "table:table" => {
                is_in_sheet = attribute(&element, "table:name")?.as_deref() == Some(sheet);
            }
            _ if !is_in_sheet => {}
            "table:table-row" => {
                (place.0, next_column) = (next_row, 0);
                next_row = next_row.saturating_add(number(&element, "rows-repeated")?);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                place.1 = next_column;
                next_column = next_column.saturating_add(number(&element, "columns-repeated")?);
                let rows = number(&element, "rows-spanned")?;
                if rows > 1 {
                    let end = (place.0.saturating_add(rows - 1), place.1);
                    layout.merged.push(Dimensions::new(place, end));
                }
                if attribute(&element, "table:formula")?.is_some() {
                    layout.formulas.push(place);
                }
            }
            // A formula whose value is the empty text has nothing but a paragraph to show for it.
            "text:p" if layout.formulas.last() == Some(&place) => drop(layout.formulas.pop()),
            _ => {}
        }
    }
}

fn attribute(element: &BytesStart, name: &str) -> Result<Option<String>> {
    match element.try_get_attribute(name)? {
        Some(found) => Ok(Some(
            quick_xml::escape::unescape(&found.value)?.into_owned(),
        )),
        None => Ok(None),
    }
}

/// A count of rows or columns, which is 1 unless it is given.
fn number(element: &BytesStart, of: &str) -> Result<u32> {
    let written = attribute(element, &format!("table:number-{of}"))?;
    Ok(written.map_or(Ok(1), |number| number.parse())?)
}
