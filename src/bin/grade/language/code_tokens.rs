//! A file's tokens without what a copier changes: comments, layout, texts and the choice of names.

use std::collections::HashSet;

use super::definitions::defined_names;
use super::syntax::ParsedFile;
use super::toolchain::Toolchain;
use crate::text::regex;

/// Whether these are written or left out is often only a matter of style.
const LAYOUT: [&str; 3] = ["{", "}", ";"];

/// What stands for every string and character.
const LITERAL: &str = "\"\"";

#[derive(Clone, Copy, Debug)]
pub struct CodeToken<'a> {
    pub text: &'a str,
    /// The author could have chosen any other name.
    pub is_own_name: bool,
    /// From 1.
    pub line: usize,
}

/// Without a toolchain that has a grammar, every word is taken for a name.
pub fn code_tokens<'a>(text: &'a str, toolchain: Option<&Toolchain>) -> Vec<CodeToken<'a>> {
    let grammar = toolchain.and_then(Toolchain::grammar);
    let parsed = grammar.and_then(|grammar| ParsedFile::parse(text, &grammar.tree_sitter()));
    let line_ends = Vec::from_iter(text.match_indices('\n').map(|(offset, _)| offset));
    let mut tokens = Vec::new();
    let mut add = |start: usize, text: &'a str, is_own_name: bool| {
        if !LAYOUT.contains(&text) {
            let line = line_ends.partition_point(|&end| end < start) + 1;
            tokens.push(CodeToken {
                text,
                is_own_name,
                line,
            });
        }
    };
    match parsed {
        Some(file) => read_parsed(&file, &mut add),
        None => read_plain(text, &mut add),
    }
    tokens
}

/// It is given each token's start and text, and whether it is the author's own name.
type Add<'add, 'a> = &'add mut dyn FnMut(usize, &'a str, bool);

fn read_parsed<'a>(file: &ParsedFile<'a>, add: Add<'_, 'a>) {
    let mut names = HashSet::new();
    let mut docstrings = HashSet::new();
    for visit in file.walk() {
        let kind = visit.node.kind();
        if kind.ends_with("identifier") {
            names.insert(visit.node.start_byte());
        } else if kind == "string" && visit.parent_kind == "expression_statement" {
            docstrings.insert(visit.node.start_byte());
        }
    }
    let defined = defined_names(file);
    for (index, token) in file.tokens.iter().enumerate() {
        if !token.is_literal {
            // What is called and not defined here is a library's, and cannot be renamed.
            let is_fixed = file.token_text(index + 1) == "(" && !defined.contains(&token.text);
            add(
                token.start,
                token.text,
                names.contains(&token.start) && !is_fixed,
            );
        } else if !docstrings.contains(&token.start) {
            add(token.start, LITERAL, false);
        }
    }
}

/// Comments and strings are taken to look as they do in most languages.
fn read_plain<'a>(text: &'a str, add: Add<'_, 'a>) {
    let pattern = regex!(r#"(?://|#)[^\n]*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|\w+|\S"#);
    for found in pattern.find_iter(text) {
        let text = found.as_str();
        if text.starts_with('"') {
            add(found.start(), LITERAL, false);
        } else if !["//", "/*", "#"]
            .iter()
            .any(|start| text.starts_with(start))
        {
            let is_word = text.starts_with(|first: char| first.is_alphabetic() || first == '_');
            add(found.start(), text, is_word);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With `_` for each name of the author's own.
    fn shape(language: &str, text: &str) -> String {
        let tokens = code_tokens(text, Toolchain::built_in().get(language));
        let shown = |token: &CodeToken| if token.is_own_name { "_" } else { token.text }.to_owned();
        Vec::from_iter(tokens.iter().map(shown)).join(" ")
    }

    #[test]
    fn keywords_and_library_calls_stay_and_the_rest_of_the_wording_goes() {
        let python = "def f(xs):\n    'Sums.'\n    return f(sum(xs), 'a')  # why";
        assert_eq!(
            shape("python", python),
            "def _ ( _ ) : return _ ( sum ( _ ) , \"\" )"
        );
        let c = "int f(int n) { /* why */ if (n) { puts(\"a\"); } }";
        assert_eq!(shape("c", c), "int _ ( int _ ) if ( _ ) puts ( \"\" )");
        let java = "class A { int n = Math.abs(-1); }";
        assert_eq!(shape("java", java), "class _ int _ = _ . abs ( - 1 )");
        assert_eq!(
            shape("go", "x := f(\"a\", 2) // why"),
            "_ : = _ ( \"\" , 2 )"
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
