//! A file's tokens without its comments, each with how freely its author could have changed it.

use std::collections::HashSet;

use super::Toolchain;
use crate::syntax::{Code, Node, Tag};
use crate::text::regex;

#[derive(Clone, Copy, Debug)]
pub struct CodeToken<'a> {
    pub text: &'a str,
    pub role: TokenRole,
    /// From 1.
    pub line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenRole {
    /// The author could have chosen any other name.
    OwnName,
    /// A string or a character, without its quotes.
    Text,
    /// A brace or a semicolon. To write one or not is often only a matter of style.
    Grouping,
    /// A keyword, an operator, a number, or the name of a library's function.
    Fixed,
}

/// Without a toolchain that has a grammar, every word is taken for a name.
pub fn code_tokens<'a>(text: &'a str, toolchain: Option<&Toolchain>) -> Vec<CodeToken<'a>> {
    let parsed = toolchain.and_then(|toolchain| toolchain.parse(text));
    let line_ends = Vec::from_iter(text.match_indices('\n').map(|(offset, _)| offset));
    let mut tokens = Vec::new();
    let mut add = |start: usize, text: &'a str, role: TokenRole| {
        let (text, role) = match (text, role) {
            (_, TokenRole::Text) => (text.trim_matches(['"', '\'']), role),
            ("{" | "}" | ";", _) => (text, TokenRole::Grouping),
            _ => (text, role),
        };
        let line = line_ends.partition_point(|&end| end < start) + 1;
        tokens.push(CodeToken { text, role, line });
    };
    match parsed {
        Some(file) => read_parsed(&file, &mut add),
        None => read_plain(text, &mut add),
    }
    tokens
}

/// It is given each token's start, text and role.
type Add<'add, 'a> = &'add mut dyn FnMut(usize, &'a str, TokenRole);

fn read_parsed<'a>(file: &Code<'a>, add: Add<'_, 'a>) {
    let names: HashSet<usize> = file.tagged(Tag::Identifier).map(Node::start).collect();
    let docstrings = file.docstring_starts();
    let defined = HashSet::<&str>::from_iter(file.defined_names());
    for (index, token) in file.tokens.iter().enumerate() {
        // What is called and not defined here is a library's, and cannot be renamed.
        let is_from_library = || file.token_text(index + 1) == "(" && !defined.contains(token.text);
        if token.is_literal {
            if !docstrings.contains(&token.start) {
                add(token.start, token.text, TokenRole::Text);
            }
        } else if names.contains(&token.start) && !is_from_library() {
            add(token.start, token.text, TokenRole::OwnName);
        } else {
            add(token.start, token.text, TokenRole::Fixed);
        }
    }
}

/// Comments and strings are taken to look as they do in most languages.
fn read_plain<'a>(text: &'a str, add: Add<'_, 'a>) {
    let pattern = regex!(r#"(?://|#)[^\n]*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|\w+|\S"#);
    for found in pattern.find_iter(text) {
        let text = found.as_str();
        if text.starts_with('"') {
            add(found.start(), text, TokenRole::Text);
        } else if text.starts_with(|first: char| first.is_alphabetic() || first == '_') {
            add(found.start(), text, TokenRole::OwnName);
        } else if !["//", "/*", "#"]
            .iter()
            .any(|start| text.starts_with(start))
        {
            add(found.start(), text, TokenRole::Fixed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn roles(language: &str, text: &str) -> String {
        let tokens = code_tokens(text, Toolchain::built_in().get(language));
        let shown = |token: &CodeToken| match token.role {
            TokenRole::OwnName => "_".to_owned(),
            TokenRole::Text => format!("<{}>", token.text),
            TokenRole::Grouping => "|".to_owned(),
            TokenRole::Fixed => token.text.to_owned(),
        };
        Vec::from_iter(tokens.iter().map(shown)).join(" ")
    }

    #[test]
    fn keywords_and_library_calls_are_told_from_names_and_comments_go() {
        let python = "def f(xs):\n    'Sums.'\n    return f(sum(xs), 'a')  # why";
        assert_eq!(
            roles("python", python),
            "def _ ( _ ) : return _ ( sum ( _ ) , <a> )"
        );
        let c = "int f(int n) { /* why */ puts(\"a\"); }";
        assert_eq!(roles("c", c), "int _ ( int _ ) | puts ( <a> ) | |");
        let java = "class A { int n = Math.abs(-1); }";
        assert_eq!(roles("java", java), "class _ | int _ = _ . abs ( - 1 ) | |");
        assert_eq!(
            roles("go", "x := f(\"a\", 2) // why"),
            "_ : = _ ( <a> , 2 )"
        );
    }

    #[test]
    fn a_token_knows_its_line() {
        let lines = Vec::from_iter(
            code_tokens("a\n\n/*\n*/ b\n", None)
                .iter()
                .map(|one| one.line),
        );
        assert_eq!(lines, [1, 4]);
    }
}
