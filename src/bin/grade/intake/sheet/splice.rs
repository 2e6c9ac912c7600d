//! Replaces cells of a CSV file, and copies every other byte.
//!
//! Delimiters, quotes, line ends and grades are ASCII, and are the same in every encoding but
//! UTF-16, where each is two bytes. So the file is walked in units of one or two bytes, undecoded.

use std::collections::BTreeMap;

/// The new text of each cell, by its row and column. Blank lines are no rows.
pub type Changes = BTreeMap<(usize, usize), String>;

const QUOTE: u16 = b'"' as u16;

pub fn splice(file: &[u8], delimiter: u8, changes: &Changes) -> Vec<u8> {
    let is_big_endian = file.starts_with(b"\xfe\xff");
    if !is_big_endian && !file.starts_with(b"\xff\xfe") {
        let units: Vec<u16> = file.iter().map(|&byte| byte.into()).collect();
        let spliced = splice_units(&units, &[0xef, 0xbb, 0xbf], delimiter, changes);
        return spliced.into_iter().map(|unit| unit as u8).collect();
    }
    let in_order = |unit: u16| {
        if is_big_endian {
            unit.swap_bytes()
        } else {
            unit
        }
    };
    let (pairs, odd_byte) = file.as_chunks();
    let units: Vec<u16> = pairs
        .iter()
        .map(|&pair| in_order(u16::from_le_bytes(pair)))
        .collect();
    let mut bytes = Vec::new();
    for unit in splice_units(&units, &[0xfeff], delimiter, changes) {
        bytes.extend(in_order(unit).to_le_bytes());
    }
    bytes.extend(odd_byte);
    bytes
}

fn splice_units(file: &[u16], mark: &[u16], delimiter: u8, changes: &Changes) -> Vec<u16> {
    let (start, end) = extent_of_rows(file, mark);
    let mut spliced = file[..start].to_vec();
    let mut rest = &file[start..end];
    let mut row = 0;
    while let Some(&first) = rest.first() {
        if is_line_end(first) {
            spliced.push(first);
            rest = &rest[1..];
            continue;
        }
        let mut cells = take_row(&mut rest, delimiter.into());
        for (&(_, column), text) in changes.range((row, 0)..(row + 1, 0)) {
            cells.resize(cells.len().max(column + 1), Vec::new());
            cells[column] = text.encode_utf16().collect();
            if text.contains(char::from(delimiter)) {
                cells[column].insert(0, QUOTE);
                cells[column].push(QUOTE);
            }
        }
        spliced.extend(cells.join(&u16::from(delimiter)));
        row += 1;
    }
    spliced.extend(&file[end..]);
    spliced
}

/// Before the rows may come byte-order marks and Excel's `sep=;`, and after them DOS's Ctrl-Z.
fn extent_of_rows(file: &[u16], mark: &[u16]) -> (usize, usize) {
    let mut start = 0;
    while file[start..].starts_with(mark) {
        start += mark.len();
    }
    let line = file[start..]
        .split(|&unit| is_line_end(unit))
        .next()
        .unwrap_or_default();
    let unquoted = line.strip_prefix(&[QUOTE]).unwrap_or(line);
    if unquoted.starts_with(&b"sep=".map(u16::from)) && unquoted.len() <= 6 {
        start += line.len();
    }
    let end_marks = file[start..].iter().rev().take_while(|&&unit| unit == 0x1a);
    (start, file.len() - end_marks.count())
}

fn is_line_end(unit: u16) -> bool {
    unit == u16::from(b'\r') || unit == u16::from(b'\n')
}

/// The cells up to the end of the row, with their quotes.
fn take_row(rest: &mut &[u16], delimiter: u16) -> Vec<Vec<u16>> {
    let mut cells = Vec::new();
    let mut cell = Vec::new();
    let mut in_quotes = false;
    let mut may_open = true;
    while let Some((&unit, after)) = rest.split_first() {
        if !in_quotes && is_line_end(unit) {
            break;
        }
        *rest = after;
        if !in_quotes && unit == delimiter {
            cells.push(std::mem::take(&mut cell));
            may_open = true;
            continue;
        }
        cell.push(unit);
        // A quote opens only at the start of a cell, or right after a closing one: `""` inside
        // quotes closes them and opens them again. Anywhere else it is an ordinary character.
        if unit == QUOTE && (in_quotes || may_open) {
            in_quotes = !in_quotes;
            may_open = true;
        } else {
            may_open = false;
        }
    }
    cells.push(cell);
    cells
}
