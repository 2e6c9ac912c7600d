//! A program that was pasted into a course system's text box, in place of a file.

use super::documents;
use super::text_file::TextFile;
use crate::assignment::Assignment;
use crate::language::toolchain_for_file;
use crate::text::{decode, regex};

/// Whether a file of a submission is what Moodle or Canvas makes of the text box.
pub fn is_text_box(path: &str) -> bool {
    regex!(r"^(online)?text\.html$").is_match(path)
}

/// The words that the student typed. Canvas puts a heading of its own above them.
pub fn typed_text(path: &str, html: &[u8]) -> Option<String> {
    let html = decode(html).0;
    let typed = regex!(r"(?s)\A.*<body>\s*<h1>.*?</h1>").replace(&html, "");
    // The editor keeps indentation as spaces that do not break, and those would be collapsed.
    let marked = regex!(r"&nbsp;|&#160;|\u{a0}").replace_all(&typed, "\u{e000}");
    let text = documents::plain_text(path, marked.as_bytes())?;
    Some(text.replace('\u{e000}', " "))
}

/// The text as a source file, if it looks like code, and only one program can be meant.
pub fn as_program(text: &str, assignment: &Assignment) -> Option<TextFile> {
    let [exercise] = assignment.exercises.as_slice() else {
        return None;
    };
    // Code has a call such as `print("`. Prose has brackets too, but as in `Lab(2)` or `part(3)`.
    let call = regex!(r"\b\p{Ll}\w*!?\(\D");
    if !call.is_match(text) {
        return None;
    }
    let stem = exercise.file.as_deref().unwrap_or("pasted");
    Some(TextFile {
        path: format!("{stem}.{}", extension(assignment)?),
        bytes: text.into(),
        text: text.to_owned(),
        encoding: None,
    })
}

/// That of the only language that is allowed, or else of the solution's.
fn extension(assignment: &Assignment) -> Option<&str> {
    let toolchains = &assignment.toolchains;
    let toolchain = match Vec::from_iter(toolchains.values())[..] {
        [only] => only,
        _ => {
            let mut paths = assignment.files.by_path.keys();
            let in_solution =
                |path: &String| toolchain_for_file(path.strip_prefix("solution/")?, toolchains);
            paths.find_map(in_solution)?.0
        }
    };
    toolchain.extensions.first().map(String::as_str)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_keeps_its_lines_and_its_indentation() {
        let pages = [
            "<p>if a &lt; b:</p><p>&nbsp; &nbsp; print(a)</p>",
            "<p>if a &lt; b:<br>\u{a0}\u{a0}\u{a0}\u{a0}print(a)</p>",
            "<html><body>\n<h1>Lab 1: Ada</h1><div><pre>if a &lt; b:\n    print(a)</pre></div>",
        ];
        for page in pages {
            let text = typed_text("text.html", page.as_bytes()).unwrap();
            let lines: Vec<&str> = text.lines().filter(|line| !line.is_empty()).collect();
            assert_eq!(lines, ["if a < b:", "    print(a)"], "{page}");
        }
    }
}
