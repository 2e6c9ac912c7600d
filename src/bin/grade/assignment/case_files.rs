//! Reads the cases in a folder. A case is any of `NAME.in`, `NAME.args` and `NAME.call`, with
//! its answer in `NAME.out` or `NAME.ans`, and its data in `NAME.files/`.

use std::collections::BTreeMap;

use super::case::Case;
use super::files::Files;
use crate::model::{Entry, whole_lines};
use crate::text::{is_readable, regex};

const INPUT_EXTENSIONS: [&str; 3] = ["in", "args", "call"];
/// Where there are both, the first counts.
const ANSWER_EXTENSIONS: [&str; 2] = ["out", "ans"];

/// In the order of their files' names. `Err` says what is wrong with which file.
pub fn read(files: &Files, folder: &str) -> Result<Vec<Case>, String> {
    let mut names = BTreeMap::new();
    for path in files.paths_below(folder) {
        if path.contains(".files/") {
            continue;
        }
        let (name, extension) = path.rsplit_once('.').unwrap_or((path, ""));
        let has = |extension: &&str| files.has(&format!("{folder}/{name}.{extension}"));
        if INPUT_EXTENSIONS.contains(&extension) {
            // Order decides which case names an error, so each is sorted as if it were `NAME.in`.
            names.insert(format!("{name}.in"), name);
        } else if ANSWER_EXTENSIONS.contains(&extension) && !INPUT_EXTENSIONS.iter().any(has) {
            return Err(format!(
                "{folder}/{path} has no .in, .args or .call file beside it"
            ));
        } else if is_misnamed(name, extension) {
            return Err(format!(
                "{folder}/{path} is not read: a case's files end in .in, .args, .call or .out"
            ));
        }
    }
    names
        .into_values()
        .map(|name| read_case(files, folder, name))
        .collect()
}

/// Windows hides the `.txt` that its editor adds, and ignores letter case.
fn is_misnamed(name: &str, extension: &str) -> bool {
    let mut known = INPUT_EXTENSIONS.iter().chain(&["out"]);
    known.any(|known| name.ends_with(&format!(".{known}")))
        || INPUT_EXTENSIONS
            .iter()
            .any(|known| known.eq_ignore_ascii_case(extension))
}

fn read_case(files: &Files, folder: &str, name: &str) -> Result<Case, String> {
    let mut case = Case {
        name: name.to_owned(),
        ..Case::default()
    };
    for extension in INPUT_EXTENSIONS.into_iter().chain(ANSWER_EXTENSIONS) {
        let path = format!("{folder}/{name}.{extension}");
        let Some(text) = files.text(&path) else {
            continue;
        };
        if !is_readable(&text) {
            return Err(format!("{path} is not text: save it as UTF-8"));
        }
        match extension {
            "in" => case.input.type_file(&text),
            "call" => case.input.entry = Entry::Calls(calls_in(&text)),
            "args" => {
                let unclosed = || format!("{path} has a quotation mark that is not closed");
                case.input.arguments = shlex::split(&text).ok_or_else(unclosed)?;
            }
            _ if case.expected.is_some() => continue,
            _ => case.expected = Some(text),
        }
        case.paths.push(path);
    }
    let data_folder = format!("{folder}/{name}.files");
    case.input.files = files.data_below(&data_folder);
    for file in &case.input.files {
        case.paths.push(format!("{data_folder}/{}", file.path));
    }
    Ok(case)
}

/// Of a session that was pasted from Python's prompt, only the typed lines.
fn calls_in(text: &str) -> String {
    let text = whole_lines(text);
    if !text.trim_start().starts_with(">>>") {
        return text;
    }
    let typed = regex!(r"(?m)^[ \t]*(?:>>>|\.\.\.) ?(.*\n)").captures_iter(&text);
    typed.map(|line| line[1].to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_cases(entries: &[(&str, &str)]) -> Result<Vec<Case>, String> {
        let mut files = Files::default();
        for (path, text) in entries {
            files
                .by_path
                .insert(format!("cases/{path}"), text.as_bytes().to_vec());
        }
        read(&files, "cases")
    }

    #[test]
    fn files_that_share_a_stem_are_one_case() {
        let cases = read_cases(&[
            ("a.args", "--top 3 'my scores.txt'\r\n"),
            ("a.in", "yes"),
            ("a.files/my scores.txt", "1\r\n"),
            ("a.files/notes.in", ""),
            ("b.call", "f(1)"),
            ("b.ans", "2"),
        ])
        .unwrap();
        assert_eq!(cases.len(), 2);
        assert_eq!(cases[0].input.arguments, ["--top", "3", "my scores.txt"]);
        assert_eq!(cases[0].input.typed, "yes\n");
        assert!(cases[0].input.lacks_line_end && !cases[1].input.lacks_line_end);
        assert_eq!(&*cases[0].input.files[0].bytes, b"1\r\n");
        assert_eq!(cases[0].paths.len(), 4);
        assert_eq!(cases[1].input.entry, Entry::Calls("f(1)\n".into()));
        assert_eq!(cases[1].expected.as_deref(), Some("2"));
    }

    #[test]
    fn a_pasted_session_loses_its_prompts_and_its_answers() {
        let session = "\n  >>> f(1)\r\n  2\n  >>> for n in g():\n  ...     n\n  3";
        assert_eq!(calls_in(session), "f(1)\nfor n in g():\n    n\n");
        assert_eq!(calls_in("x\n>>> 1"), "x\n>>> 1\n");
    }

    #[test]
    fn a_file_that_cannot_be_what_it_seems_is_refused_by_name() {
        let files = [
            ("a.in.txt", ""),
            ("a.call.txt", ""),
            ("a.IN", ""),
            ("a.out", ""),
            ("a.args", "'open"),
            ("a.in", "1\0\n\0"),
        ];
        for file in files {
            let message = read_cases(&[file]).err().expect(file.0);
            assert!(
                message.starts_with(&format!("cases/{}", file.0)),
                "{message}"
            );
        }
    }
}
