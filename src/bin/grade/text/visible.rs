//! Students' text, made safe to show on a terminal or a page.

use std::fmt::Write;

/// One line in which nothing is invisible, and nothing can steer a terminal.
pub fn visible(line: &str) -> String {
    let mut shown = String::new();
    for character in line.chars() {
        let unseen = character.is_control()
            || (character.is_whitespace() && character != ' ')
            || matches!(character, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
            || matches!(character, '\u{2060}'..='\u{2069}' | '\u{feff}');
        match character {
            '\t' => shown.push_str("<TAB>"),
            '\r' => shown.push_str("<CR>"),
            '\n' => shown.push_str("<LF>"),
            _ if unseen => drop(write!(shown, "<U+{:04X}>", u32::from(character))),
            _ => shown.push(character),
        }
    }
    shown
}

/// Like [`visible`], for text whose line ends and tabs are only layout.
pub fn printable(text: &str) -> String {
    text.split('\n')
        .map(|line| visible(&line.replace('\t', "    ")))
        .collect::<Vec<_>>()
        .join("\n")
}

/// At most this many bytes of a text, and a sign that there was more.
pub fn clip(text: &str, bytes: usize) -> String {
    match (0..=bytes).rev().find(|&end| text.is_char_boundary(end)) {
        Some(end) if end < text.len() => format!("{}…", &text[..end]),
        _ => text.to_owned(),
    }
}
