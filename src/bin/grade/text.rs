//! Text as people save it, and as it is safe to show.

use std::fmt::Write;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use sha2::{Digest, Sha256};

/// A regular expression that is compiled once.
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).expect("a valid pattern"));
        &*REGEX
    }};
}
pub(crate) use regex;

/// A file's text with LF line ends, and its encoding unless that is plain UTF-8.
pub fn decode(bytes: &[u8]) -> (String, Option<&'static str>) {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| match bytes {
        [1..=127, 0, _, 0, ..] => (UTF_16LE, 0),
        [0, 1..=127, 0, _, ..] => (UTF_16BE, 0),
        _ if str::from_utf8(bytes).is_ok() => (UTF_8, 0),
        _ => (WINDOWS_1252, 0),
    });
    let text = encoding
        .decode_without_bom_handling(&bytes[mark..])
        .0
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let unusual = match mark {
        _ if encoding != UTF_8 => Some(encoding.name()),
        0 => None,
        _ => Some("UTF-8 with a byte-order mark"),
    };
    (
        text.trim_start_matches('\u{feff}')
            .trim_end_matches('\u{1a}')
            .to_owned(),
        unusual,
    )
}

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

/// A SHA-256 in hex, of parts that cannot run into each other.
pub fn digest<Part: AsRef<[u8]>>(parts: impl IntoIterator<Item = Part>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.as_ref().len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher
        .finalize()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// A digest that is short enough to type.
pub fn short_digest<Part: AsRef<[u8]>>(parts: impl IntoIterator<Item = Part>) -> String {
    digest(parts)[..12].to_owned()
}

/// `1 error`, `2 errors`.
pub fn count(number: impl ToString, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// The first few names, and how many more there are.
pub fn list<Name: AsRef<str>>(names: impl IntoIterator<Item = Name>, most: usize) -> String {
    let names: Vec<Name> = names.into_iter().collect();
    let shown = names
        .iter()
        .take(most)
        .map(AsRef::as_ref)
        .collect::<Vec<&str>>()
        .join(", ");
    if names.len() > most {
        format!("{shown} and {} more", names.len() - most)
    } else {
        shown
    }
}
