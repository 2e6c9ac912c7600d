//! Columns that line up on a terminal.

use console::{Alignment, measure_text_width, pad_str};

use crate::text::visible;

/// The cells may hold students' text.
pub fn aligned(rows: &[Vec<String>]) -> String {
    let mut widths: Vec<usize> = Vec::new();
    for row in rows {
        widths.resize(widths.len().max(row.len()), 0);
        for (cell, width) in row.iter().zip(&mut widths) {
            *width = measure_text_width(&visible(cell)).max(*width);
        }
    }
    let mut table = String::new();
    for row in rows {
        let mut line = String::new();
        for (cell, &width) in row.iter().zip(&widths) {
            line += &pad_str(&visible(cell), width, Alignment::Left, None);
            line += "  ";
        }
        table += line.trim_end();
        table.push('\n');
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_letters_line_up_and_escapes_are_harmless() {
        let rows = [["王", "1"], ["\u{1b}", "2"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(aligned(&rows), "王        1\n<U+001B>  2\n");
    }
}
