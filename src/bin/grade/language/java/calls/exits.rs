//! Makes a program's calls of `System.exit` go to another class first.
//!
//! A JVM tells nobody the status with which it is exiting, and a void method that exits with 0
//! would look like one that returned.

use crate::language::java::grammar::parse;
use crate::syntax::{Code, Edit, apply_edits, blank};

/// The ways to write it, token by token. Of two that overlap, the longer starts first.
const SPELLINGS: [&str; 4] = [
    "java . lang . System . exit (",
    "System . exit (",
    "Runtime . getRuntime ( ) . exit (",
    "Runtime . getRuntime ( ) . halt (",
];

/// Every line keeps its number. `None` when there is nothing to change.
pub fn with_exits_redirected(text: &str, class: &str) -> Option<String> {
    if !text.contains("exit") && !text.contains("halt") {
        return None;
    }
    let file = parse(text)?;
    let mut spellings = SPELLINGS.to_vec();
    if imports_exit(&file) && !file.defined_names().contains(&"exit") {
        spellings.push("exit (");
    }
    let mut edits = Vec::new();
    for (index, token) in file.tokens.iter().enumerate() {
        for spelling in &spellings {
            if file.token_text_before(index) != "." && is_at(&file, index, spelling) {
                let parenthesis = &file.tokens[index + spelling.matches(' ').count()];
                let range = token.start..parenthesis.start;
                let line_ends = blank(&text[range.clone()]).replace(' ', "");
                let replacement = format!("{class}.exit{line_ends}");
                edits.push(Edit { range, replacement });
            }
        }
    }
    if edits.is_empty() {
        return None;
    }
    Some(apply_edits(text, &edits))
}

fn imports_exit(file: &Code) -> bool {
    (0..file.tokens.len())
        .any(|index| is_at(file, index, "System . * ;") || is_at(file, index, "System . exit ;"))
}

fn is_at(file: &Code, index: usize, spelling: &str) -> bool {
    let mut parts = spelling.split(' ').enumerate();
    parts.all(|(offset, part)| file.token_text(index + offset) == part)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_real_exits_change_and_lines_keep_their_numbers() {
        let text = "import static java.lang.System.*; class A { void f() { System\n.exit(1); \
            exit(2); door.exit(); g(\"System.exit(3)\"); Runtime.getRuntime().halt(4); } }";
        let expected = "import static java.lang.System.*; class A { void f() { P.exit\n(1); \
            P.exit(2); door.exit(); g(\"System.exit(3)\"); P.exit(4); } }";
        assert_eq!(with_exits_redirected(text, "P").unwrap(), expected);
        assert_eq!(
            with_exits_redirected("class A { void f() { exit(); } }", "P"),
            None
        );
    }
}
