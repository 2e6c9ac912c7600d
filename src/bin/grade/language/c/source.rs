//! Where a C or C++ program starts, what it includes, and what only works on other systems.

use encoding_rs::Encoding;

use crate::language::draft::{Draft, Neighbour};
use crate::language::outline::{Import, Outline, Start};
use crate::model::Repair;
use crate::syntax::{Code, Edit, Grammar, Node, Tag, apply_edits};
use crate::text::regex;

/// The standard headers that first courses use. `"string.h"` means the standard one even when a
/// student has a `String.h`, and `<Math.h>` works wherever the case of a name does not count.
const STANDARD_HEADERS: &str = "assert.h complex.h ctype.h errno.h float.h inttypes.h limits.h \
    locale.h malloc.h math.h memory.h signal.h stdarg.h stdbool.h stddef.h stdint.h stdio.h \
    stdlib.h string.h strings.h time.h unistd.h wchar.h algorithm array cassert cctype climits \
    cmath cstdio cstdlib cstring ctime fstream iomanip iostream limits list map memory numeric \
    queue random set sstream stack string vector";

pub enum CFamily {
    C,
    Cpp,
}

impl CFamily {
    pub(super) fn parse<'a>(&self, text: &'a str) -> Option<Code<'a>> {
        let grammar = match self {
            Self::C => Grammar::C,
            Self::Cpp => Grammar::Cpp,
        };
        Code::parse(grammar, text)
    }

    /// In Shift-JIS, GBK and Big5, the second byte of a character can be that of a backslash. At
    /// the end of a `//` comment, it would make the next line a part of the comment. That
    /// happens when a file has too few such characters for its encoding to be recognised.
    pub(super) fn end_comments(&self, draft: &mut Draft) {
        let label = draft.encoding.unwrap_or_default().as_bytes();
        let was_read_bytewise = Encoding::for_label(label).is_some_and(Encoding::is_single_byte);
        if !was_read_bytewise || !draft.text().contains('\\') {
            return;
        }
        let Some(file) = self.parse(draft.text()) else {
            return;
        };
        let mut comments = file.comments().to_vec();
        comments.retain(|comment| file.text[comment.clone()].starts_with("//"));
        // The grammar counts a comment after a `#define` as a part of the definition.
        let bodies = file.tagged(Tag::MacroBody);
        comments.extend(
            bodies
                .filter(|body| body.text().contains("//"))
                .map(Node::range),
        );
        let mut backslashes = Vec::new();
        for comment in comments {
            for offset in false_continuations(&file.text[comment.clone()]) {
                backslashes.push(comment.start + offset);
            }
        }
        let mut text = draft.text().to_owned();
        for &backslash in &backslashes {
            text.replace_range(backslash..=backslash, " ");
        }
        if let Some(&first) = backslashes.iter().min() {
            let line = text[..first].matches('\n').count() + 1;
            draft.repairs.push(Repair::CommentEnded { line });
        }
        draft.set_text(text);
    }

    /// Windows and macOS find `util.h` by the name `Util.h`, and a copy may have a new name.
    pub(super) fn correct_includes(&self, draft: &mut Draft, neighbours: &[Neighbour]) {
        let includes = draft
            .outline(|text| self.read_outline(text))
            .imports
            .clone();
        let mut edits = Vec::new();
        for include in includes {
            let Some(corrected) = meant_by(&include.path, draft.folder(), neighbours) else {
                continue;
            };
            if corrected == include.path {
                continue;
            }
            edits.push(Edit {
                range: include.range,
                replacement: corrected.clone(),
            });
            draft.repairs.push(Repair::ImportCorrected {
                written: include.path,
                corrected,
            });
        }
        draft.set_text(apply_edits(draft.text(), &edits));
    }

    pub(super) fn read_outline(&self, text: &str) -> Outline {
        let Some(file) = self.parse(text) else {
            return Outline::of_unparsed(text);
        };
        let start = if has_main(&file) {
            Start::MainFunction
        } else {
            Start::Nowhere
        };
        Outline {
            imports: includes(&file),
            ..Outline::of_parsed(&file, start)
        }
    }
}

/// It goes by tokens, so that `main` is found also after a missing brace, or with no return type.
fn has_main(file: &Code) -> bool {
    for (index, token) in file.tokens.iter().enumerate() {
        let is_member = matches!(file.token_text_before(index), "." | "->" | "::");
        if token.text == "main" && file.token_text(index + 1) == "(" && !is_member {
            return true;
        }
    }
    false
}

pub(super) fn includes(file: &Code) -> Vec<Import> {
    let mut includes = Vec::new();
    for pair in file.tokens.windows(2) {
        let (directive, name) = (&pair[0], &pair[1]);
        let is_include = directive.text.starts_with('#') && directive.text.ends_with("include");
        if !is_include {
            continue;
        }
        let Some(after_opening) = name.text.strip_prefix(['"', '<']) else {
            continue;
        };
        if let Some(path) = after_opening.strip_suffix(['"', '>']) {
            includes.push(Import {
                path: path.to_owned(),
                range: name.start + 1..name.end() - 1,
                is_textual: true,
            });
        }
    }
    includes
}

/// The names of the files that a text may include, found without the cost of parsing it.
pub fn included_names(text: &str) -> impl Iterator<Item = &str> {
    let includes = regex!(r#"#\s*include\s*["<](?:[^">\n]*[/\\])?([^">\n]+)"#).captures_iter(text);
    includes.filter_map(|found| Some(found.get(1)?.as_str()))
}

/// The offsets in a comment of the backslashes that end a two-byte character and hide some code.
fn false_continuations(comment: &str) -> Vec<usize> {
    let mut offsets = Vec::new();
    for (offset, _) in comment.match_indices("\\\n") {
        let follows_first_byte = comment[..offset].ends_with(|before: char| !before.is_ascii());
        let next_line = comment[offset + 2..]
            .lines()
            .next()
            .unwrap_or_default()
            .trim();
        if follows_first_byte && !next_line.is_empty() && !next_line.starts_with("//") {
            offsets.push(offset);
        }
    }
    offsets
}

/// The name that finds, here, the file that an `#include` in this folder found for its author.
fn meant_by(written: &str, folder: &str, neighbours: &[Neighbour]) -> Option<String> {
    let relative = written.replace('\\', "/");
    let relative = relative.strip_prefix("./").unwrap_or(&relative);
    let path = format!("{folder}{relative}");
    let is_found = neighbours.iter().any(|file| file.path_of_copy == path);
    if is_found {
        return Some(written.replace('\\', "/"));
    }
    if is_standard_header(written) {
        return None;
    }
    for file in neighbours {
        let is_meant =
            file.path.eq_ignore_ascii_case(&path) || file.path_of_copy.eq_ignore_ascii_case(&path);
        if is_meant && let Some(corrected) = file.path_of_copy.strip_prefix(folder) {
            return Some(corrected.to_owned());
        }
    }
    let lowercase = written.to_lowercase();
    if is_standard_header(&lowercase) {
        return Some(lowercase);
    }
    None
}

pub fn is_standard_header(header: &str) -> bool {
    STANDARD_HEADERS.split(' ').any(|name| name == header)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::interface::Language;
    use encoding_rs::WINDOWS_1252;

    fn repaired(bytes: &[u8], others: &[&str]) -> String {
        let mut neighbours = Vec::new();
        for path in others {
            neighbours.push(Neighbour::of(&Draft::new(path, b"", "", None)));
        }
        let text = WINDOWS_1252.decode(bytes).0;
        let mut draft = Draft::new("hw/main.c", bytes, &text, Some(WINDOWS_1252.name()));
        CFamily::C.repair(&mut [&mut draft], &neighbours);
        draft.text().to_owned()
    }

    #[test]
    fn main_is_found_in_files_that_do_not_parse() {
        for text in [
            "int main(void) { return 0; }",
            "main() { puts(\"hi\") }",
            "void f() { if (1) {\nint main() { }",
        ] {
            assert_eq!(
                CFamily::C.outline(text).start,
                Start::MainFunction,
                "{text}"
            );
            assert_eq!(
                CFamily::Cpp.outline(text).start,
                Start::MainFunction,
                "{text}"
            );
        }
        let helper = "// main()\nvoid Game::main() { puts(\"main()\"); }";
        assert_eq!(CFamily::Cpp.outline(helper).start, Start::Nowhere);
    }

    #[test]
    fn an_include_finds_the_file_that_it_found_on_windows() {
        let files = ["hw/util.h", "hw/Lib/list.h", "hw/String.h", "other.h"];
        for (written, expected) in [
            ("\"Util.h\"", "\"util.h\""),
            ("\"lib\\List.h\"", "\"Lib/list.h\""),
            ("<Stdio.h>", "<stdio.h>"),
            ("\"./util.h\"", "\"./util.h\""),
            ("\"string.h\"", "\"string.h\""),
            ("\"String.h\"", "\"String.h\""),
            ("\"Other.h\"", "\"Other.h\""),
        ] {
            let text = format!("# include {written}\nint x;\n");
            let expected = format!("# include {expected}\nint x;\n");
            assert_eq!(repaired(text.as_bytes(), &files), expected);
        }
    }

    #[test]
    fn a_two_byte_character_does_not_continue_a_comment() {
        assert_eq!(repaired(b"// \x95\x5C\nint x;\n", &[]), "// • \nint x;\n");
        assert_eq!(
            repaired(b"#define N 3 // \x95\x5C\nint x;\n", &[]),
            "#define N 3 // • \nint x;\n"
        );
        let meant = b"// \xE9 \\\nstill the comment\nchar *s = \"\xE9\\n\";\n";
        assert_eq!(repaired(meant, &[]), WINDOWS_1252.decode(meant).0);
    }
}
