//! Java's grammar and its keywords.

use crate::syntax::{Grammar, ParsedFile};

/// The words that begin the declaration of a class of some kind.
pub const CLASS_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];

/// The grammar is that of Java 21, with methods outside classes. It reads later additions, such
/// as `import module`, as small errors.
pub fn parse(text: &str) -> Option<ParsedFile<'_>> {
    Grammar::Java.parse(text)
}

pub fn is_keyword(word: &str) -> bool {
    // The grammar gives these a kind of node to themselves. It lists the rest as plain tokens.
    let others = [
        "_", "boolean", "const", "false", "goto", "null", "super", "this", "true", "void",
    ];
    let grammar = Grammar::Java.tree_sitter();
    others.contains(&word) || grammar.id_for_node_kind(word, false) != 0
}
