//! The words in a README that a word processor saved.

use std::io::{Cursor, Read};

use regex::Captures;

use crate::text::{decode, regex};

/// Empty when the format is not one that can be read.
pub fn plain_text(name: &str, bytes: &[u8]) -> String {
    let text = decode(bytes).0;
    if bytes.starts_with(b"PK\x03\x04") {
        office_xml(bytes)
            .map(|xml| without_tags(&xml))
            .unwrap_or_default()
    } else if text.starts_with(r"{\rtf") {
        without_rtf(&text)
    } else if regex!(r"(?i)\.html?$").is_match(name) {
        without_tags(&text)
    } else if bytes.starts_with(b"%PDF") || text.contains('\0') {
        String::new()
    } else {
        text
    }
}

/// The body of a `.docx` or `.odt`.
fn office_xml(bytes: &[u8]) -> Option<String> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).ok()?;
    let index = zip
        .index_for_name("word/document.xml")
        .or_else(|| zip.index_for_name("content.xml"))?;
    let mut xml = String::new();
    zip.by_index(index)
        .ok()?
        .take(4 << 20)
        .read_to_string(&mut xml)
        .ok()?;
    Some(xml)
}

fn without_tags(markup: &str) -> String {
    let replace = |found: &Captures| match &found[0] {
        tag if regex!(r"^<(?:/(?:\w+:)?(?:p|div|li|tr|h\d?)>|(?:\w+:)?(?:br|line-break)\b)")
            .is_match(tag) =>
        {
            "\n".into()
        }
        tag if regex!(r"^<(?:/td|\w+:(?:tab|s)\b)").is_match(tag) => " ".into(),
        tag if tag.starts_with('<') => String::new(),
        "&amp;" => "&".into(),
        "&apos;" => "'".into(),
        entity => {
            let code = entity.trim_matches(['&', '#', ';']).parse().ok();
            code.and_then(char::from_u32).unwrap_or(' ').to_string()
        }
    };
    regex!(r"<[^>]*>|&#?\w+;")
        .replace_all(markup, replace)
        .into_owned()
}

fn without_rtf(rtf: &str) -> String {
    let body = regex!(r"\{\\(?:fonttbl|colortbl|stylesheet|info|\*)(?:[^{}]|\{[^{}]*\})*\}")
        .replace_all(rtf, "");
    let replace =
        |found: &Captures| match (found.get(1), found.get(2), found[0].trim_end_matches(' ')) {
            (Some(hex), ..) => decode(&[u8::from_str_radix(hex.as_str(), 16).unwrap_or(b' ')]).0,
            (_, Some(code), _) => code
                .as_str()
                .parse()
                .ok()
                .and_then(char::from_u32)
                .unwrap_or(' ')
                .to_string(),
            (.., r"\par" | r"\line" | r"\row" | "\\\n") => "\n".into(),
            (.., r"\tab" | r"\cell" | r"\~") => " ".into(),
            _ => String::new(),
        };
    let control =
        regex!(r"\\'([0-9a-fA-F]{2})|\\u(\d+) ?(?:\?|\\'3f)?|\\[a-z]+-?\d* ?|\\(?s:.)|[{}\n]");
    control.replace_all(&body, replace).into_owned()
}
