//! The one place where bytes become text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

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

/// What a program printed, with LF in place of CRLF.
pub fn decode_output(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace("\r\n", "\n")
}
