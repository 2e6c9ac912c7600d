//! Java's grammar and its keywords.

use crate::syntax::{Code, Grammar};

/// The words that begin the declaration of a class of some kind.
pub const CLASS_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];

pub fn parse(text: &str) -> Option<Code<'_>> {
    Code::parse(Grammar::Java, text)
}

pub fn is_keyword(word: &str) -> bool {
    // The grammar gives these a kind of node to themselves. It lists the rest as plain tokens.
    let others = [
        "_", "boolean", "const", "false", "goto", "null", "super", "this", "true", "void",
    ];
    others.contains(&word) || Grammar::Java.has_token(word)
}
