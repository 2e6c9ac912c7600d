//! Whether a Python file does anything when it is run, what it imports, and its coding line.

use crate::language::draft::{Correction, Draft};
use crate::language::outline::{Import, Outline, Start};
use crate::syntax::{Code, Grammar, Node, Role, Tag, words};
use crate::text::regex;

/// A file with none of these words cannot read its standard input.
const WORDS_THAT_READ: [&str; 7] = [
    "input",
    "stdin",
    "__stdin__",
    "fileinput",
    "open",
    "fdopen",
    "read",
];

pub fn outline(text: &str) -> Outline {
    let Some(file) = Code::parse(Grammar::Python, text) else {
        return Outline::of_text(text, Start::UNKNOWN);
    };
    let start = Start::Script {
        only_defines: only_defines(&file),
        may_read_input: may_read_input(&file),
    };
    Outline {
        imports: imports(&file),
        ..Outline::of_parsed(&file, start)
    }
}

/// `python -m shapes.main` allows relative imports, and `python main.py` does not.
pub fn absolute_imports(text: &str) -> Vec<Correction> {
    let mut corrections = Vec::new();
    for found in regex!(r"(?m)^[ \t]*(from +\.+(\w[\w.]*)? +import)\b").captures_iter(text) {
        let meant = match found.get(2) {
            Some(module) => format!("from {} import", module.as_str()),
            None => "import".to_owned(),
        };
        let written = found[1].to_owned();
        corrections.push(Correction { written, meant });
    }
    corrections
}

/// Whether nothing is called outside the file's functions.
fn only_defines(file: &Code) -> bool {
    let is_definition =
        |node: Node| node.is(Role::Function) || node.has(Tag::Lambda) || node.has(Tag::Decorator);
    let mut outside = file.root().descendants_outside(is_definition);
    !file.has_error()
        && !outside.any(|node| node.is(Role::Call) || node.kind() == "print_statement")
}

fn may_read_input(file: &Code) -> bool {
    // Strings are searched too, since an f-string can hold a call.
    let mut all_words = file.tokens.iter().flat_map(|token| words(token.text));
    all_words.any(|word| WORDS_THAT_READ.contains(&word))
}

/// Any name in an import statement may be a file: `from shapes import circle` gives two.
fn imports(file: &Code) -> Vec<Import> {
    let mut imports = Vec::new();
    for statement in file.tagged(Tag::Import) {
        for token in statement.tokens() {
            if token.is_word() && !matches!(token.text, "from" | "import" | "as") {
                imports.push(Import {
                    path: format!("{}.py", token.text),
                    range: token.start..token.end(),
                    is_textual: false,
                });
            }
        }
    }
    imports
}

/// Python decodes a file as its coding line says, so the bytes and that line have to agree.
pub fn respect_coding_line(draft: &mut Draft) {
    let Some(encoding) = draft.encoding else {
        return;
    };
    let Some(declared) = declared_encoding(draft.text()) else {
        return;
    };
    // Editors write `utf-8` there whatever they save, and only Windows knows the other two.
    let name = declared.as_str().to_lowercase();
    let is_unusable = name.starts_with("utf") || name == "mbcs" || name == "ansi";
    // Unicode's encodings are told by a mark, which is surer than the coding line.
    let was_guessed = !encoding.starts_with("UTF-");
    if was_guessed && !is_unusable {
        let end_of_file_mark = b"\x1a";
        let bytes = draft.bytes.strip_suffix(end_of_file_mark);
        draft.build_bytes = Some(bytes.unwrap_or(draft.bytes).to_vec());
        draft.encoding = None;
    } else {
        draft.build_bytes = Some(declaring_utf8(draft.text()).into_bytes());
    }
}

/// The name in a coding line. PEP 263 gives its form, on the first line or the second.
fn declared_encoding(text: &str) -> Option<regex::Match<'_>> {
    let coding_line = regex!(r"\A(?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)");
    coding_line.captures(text)?.get(1)
}

/// The text with a coding line that is true of it in UTF-8, if it has one.
pub fn declaring_utf8(text: &str) -> String {
    let mut converted = text.to_owned();
    if let Some(declared) = declared_encoding(text) {
        converted.replace_range(declared.range(), "utf-8");
    }
    converted
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::decode;

    fn does_nothing(text: &str) -> bool {
        matches!(
            outline(text).start,
            Start::Script {
                only_defines: true,
                ..
            }
        )
    }

    fn built(bytes: &[u8]) -> Vec<u8> {
        let (text, encoding) = decode(bytes);
        let mut draft = Draft::new("a.py", bytes, &text, encoding);
        respect_coding_line(&mut draft);
        draft.build_bytes.unwrap_or(text.into_bytes())
    }

    #[test]
    fn a_file_acts_when_it_calls_something_outside_its_functions() {
        assert!(does_nothing(
            "import math\nN = 3\n@cache(1)\ndef f():\n    print(N)\n"
        ));
        assert!(!does_nothing(
            "def f(): pass\nif __name__ == '__main__':\n    f()\n"
        ));
        assert!(!does_nothing("class Main:\n    print(input())\n"));
        assert!(!does_nothing("def f(:\n"));
    }

    #[test]
    fn indentation_counts_in_normalized_code_and_comments_do_not() {
        let code = |text| outline(text).normalized_code_digest;
        let inside = code("if a:\n  b()\n  c()\n");
        assert_eq!(inside, code("if a: # why\n\tb( )\n\n\tc()\n"));
        assert_ne!(inside, code("if a:\n  b()\nc()\n"));
    }

    #[test]
    fn a_file_that_names_its_encoding_keeps_its_bytes() {
        for bytes in [
            &b"# coding: cp1252\r\nprint('\xB0')\r\n"[..],
            b"#!/usr/bin/python3\n# -*- coding: shift_jis -*-\nprint('\x95\x5C')\n",
        ] {
            assert_eq!(built(bytes), bytes);
        }
    }

    #[test]
    fn any_other_file_is_given_as_utf_8() {
        assert_eq!(built(b"print('5 \xB0C')"), "print('5 °C')".as_bytes());
        assert_eq!(
            built(b"a\n# coding: gbk\n'5 \xB0C'"),
            "a\n# coding: gbk\n'5 °C'".as_bytes()
        );
        for bytes in [
            &b"# coding: utf-8\n'5 \xB0C'"[..],
            b"# coding: mbcs\n'5 \xB0C'",
            "\u{feff}# coding: latin-1\n'5 °C'".as_bytes(),
        ] {
            assert_eq!(built(bytes), "# coding: utf-8\n'5 °C'".as_bytes());
        }
    }
}
