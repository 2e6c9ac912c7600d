//! An instructor's regular expression, written so that Python and Java read it as Rust does.
//!
//! The three differ in their flags, their classes and the meaning of `$`. So the pattern is parsed,
//! and written again with no flags and with every class spelled out.

use regex_syntax::hir::{Class, Hir, HirKind, Look};

/// `None` for a pattern that uses something which the other two lack.
pub fn portable(pattern: &str) -> Option<String> {
    written(&regex_syntax::parse(pattern).ok()?)
}

/// A pattern that matches just this text.
pub fn literal(text: &str) -> String {
    text.chars().map(escaped).collect()
}

fn written(tree: &Hir) -> Option<String> {
    let all = |parts: &[Hir]| parts.iter().map(written).collect::<Option<Vec<String>>>();
    Some(match tree.kind() {
        HirKind::Empty => String::new(),
        HirKind::Literal(bytes) => literal(str::from_utf8(&bytes.0).ok()?),
        HirKind::Class(class) => spelled_out(class)?,
        HirKind::Look(look) => assertion(*look)?.to_owned(),
        HirKind::Repetition(repetition) => {
            let most = repetition.max.map(|most| most.to_string());
            let counts = format!("{},{}", repetition.min, most.unwrap_or_default());
            let lazy = if repetition.greedy { "" } else { "?" };
            format!("(?:{}){{{counts}}}{lazy}", written(&repetition.sub)?)
        }
        HirKind::Capture(capture) => format!("({})", written(&capture.sub)?),
        HirKind::Concat(parts) => all(parts)?.concat(),
        HirKind::Alternation(parts) => format!("(?:{})", all(parts)?.join("|")),
    })
}

fn spelled_out(class: &Class) -> Option<String> {
    let class = match class {
        Class::Unicode(class) => class.clone(),
        Class::Bytes(class) => class.to_unicode_class()?,
    };
    let mut ranges = String::new();
    for range in class.ranges() {
        ranges += &escaped(range.start());
        if range.end() != range.start() {
            ranges += &format!("-{}", escaped(range.end()));
        }
    }
    if ranges.is_empty() {
        return Some("(?!)".to_owned());
    }
    Some(format!("[{ranges}]"))
}

fn assertion(look: Look) -> Option<&'static str> {
    match look {
        Look::Start => Some(r"\A"),
        Look::End => Some(r"(?![\s\S])"),
        Look::StartLF => Some(r"(?<![^\n])"),
        Look::EndLF => Some(r"(?![^\n])"),
        Look::WordUnicode => Some(r"\b"),
        Look::WordUnicodeNegate => Some(r"\B"),
        Look::WordStartUnicode => Some(r"\b(?=\w)"),
        Look::WordEndUnicode => Some(r"\b(?<=\w)"),
        _ => None,
    }
}

fn escaped(character: char) -> String {
    if character.is_ascii() && !character.is_ascii_alphanumeric() {
        return format!(r"\x{:02x}", u32::from(character));
    }
    character.to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_classes_and_anchors_are_spelled_out() {
        for (pattern, expected) in [
            (r"(?i)a", "[Aa]"),
            (r"(?<n>[[:digit:]]+?)\.", r"((?:[0-9]){1,}?)\x2e"),
            (r"x$", r"x(?![\s\S])"),
            (r"(?m)^(?:yes|no)$", r"(?<![^\n])(?:yes|no)(?![^\n])"),
        ] {
            assert_eq!(portable(pattern).as_deref(), Some(expected));
        }
    }

    #[test]
    fn what_cannot_be_said_in_the_others_is_refused() {
        assert_eq!(portable(r"(?mR)a$"), None);
    }
}
