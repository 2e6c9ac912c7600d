//! Splits the text of a `.call` file into what jshell calls snippets.
//!
//! As at that prompt, a snippet ends with the first line on which it is complete, and its last
//! semicolon may be left out. A file also shows its next line, so `else` or `.add(1)` can go on.

use crate::language::java::grammar::parse;
use crate::syntax::Code;
use crate::text::regex;

/// What a semicolon can complete. After `for (…)`, it would take the place of the body.
const ENDS_WITH_SEMICOLON: [&str; 6] = [
    "assert_statement",
    "do_statement",
    "expression_statement",
    "import_declaration",
    "local_variable_declaration",
    "throw_statement",
];

#[derive(Debug, PartialEq)]
pub struct Snippet {
    /// As the instructor wrote it.
    pub written: String,
    /// With its last semicolon.
    pub code: String,
}

pub fn snippets(text: &str) -> Vec<Snippet> {
    let mut snippets = Vec::new();
    let mut start = 0;
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        end += line.len();
        if !goes_on(&text[end..])
            && let Some(complete) = complete_snippets(&text[start..end])
        {
            snippets.extend(complete);
            start = end;
        }
    }
    // The compiler will say what is wrong with it.
    let unfinished = text[start..].trim();
    if !unfinished.is_empty() {
        snippets.push(Snippet {
            written: unfinished.to_owned(),
            code: format!("{unfinished}\n;"),
        });
    }
    snippets
}

/// Whether the next code can only be the rest of something. A minus may start a number.
fn goes_on(rest: &str) -> bool {
    regex!(r"\A(\s|//.*\n)*((else|catch|finally|throws)\b|[{?:&|*%=<>]|\.\D|[-+/] )").is_match(rest)
}

/// `None` when the lines end in the middle of a snippet.
fn complete_snippets(lines: &str) -> Option<Vec<Snippet>> {
    let file = parse(lines)?;
    if !file.has_error() {
        return Some(top_level(&file, lines.len()));
    }
    // The semicolon goes before any comment at the end.
    let end = file.tokens.last()?.end();
    let completed = format!("{};", &lines[..end]);
    let file = parse(&completed)?;
    let statement = file.node_around(&(end..end + 1));
    if file.has_error() || !ENDS_WITH_SEMICOLON.contains(&statement.kind()) {
        return None;
    }
    Some(top_level(&file, end))
}

/// Whatever comes after `written_end` was added.
fn top_level(file: &Code, written_end: usize) -> Vec<Snippet> {
    let mut snippets = Vec::new();
    for node in file.root().parts() {
        snippets.push(Snippet {
            written: file.text[node.start()..node.end().min(written_end)].to_owned(),
            code: node.text().to_owned(),
        });
    }
    snippets
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_snippet_ends_where_it_is_complete() {
        let expected = [
            "import java.time.*",
            "int n = 3",
            "n",
            "-1",
            "a.add(1,\n  2);",
            "for (int i = 0; i < n; i++)\n  a.add(i)",
            "if (n > 1) { f(); }\nelse g()",
            "list.stream()\n  // All of them.\n  .count()",
            "int twice(int x)\n{\n  return 2 * x;\n}",
            "String s = \"\"\"\n  a; b\n  \"\"\"",
            "n < 4",
            "new int[] {1, 2}",
        ];
        for separator in ["\n", " // Why (not?\n\n"] {
            let found = snippets(&expected.join(separator));
            let written: Vec<&str> = found.iter().map(|snippet| &*snippet.written).collect();
            assert_eq!(written, expected);
        }
    }

    #[test]
    fn a_line_may_hold_several_and_an_unfinished_one_is_kept() {
        let codes = |text| Vec::from_iter(snippets(text).into_iter().map(|snippet| snippet.code));
        assert_eq!(codes("f(); g()\n"), ["f();", "g();"]);
        assert_eq!(codes("f()\ng(\n"), ["f();", "g(\n;"]);
        assert!(codes("/* Nothing\nat all. */\n").is_empty());
    }
}
