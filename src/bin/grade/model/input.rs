//! Everything that goes into one run of a program. A case is a named one of these.

use std::sync::Arc;

use crate::text::clash;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    /// Its standard input, in whole lines.
    pub typed: String,
    /// The last line end of `typed` is ours, and was not in the case's file.
    pub lacks_line_end: bool,
    pub arguments: Vec<String>,
    /// What it finds in its working folder.
    pub files: Vec<DataFile>,
    pub entry: Entry,
}

impl Input {
    /// The program itself, with nothing but lines typed into it.
    pub fn typed(lines: impl Into<String>) -> Self {
        Self {
            typed: lines.into(),
            ..Self::default()
        }
    }

    /// Its calls, its arguments and its typed lines, on one line. A suite's test has none.
    pub fn in_one_line(&self) -> String {
        let mut pieces = Vec::new();
        if let Entry::Calls(calls) = &self.entry {
            let lines = calls.lines().map(|line| line.trim().trim_end_matches(';'));
            pieces.push(Vec::from_iter(lines.filter(|line| !line.is_empty())).join("; "));
        }
        if !self.arguments.is_empty() {
            let noun = ["argument", "arguments"][usize::from(self.arguments.len() > 1)];
            let words = shlex::try_join(self.arguments.iter().map(String::as_str));
            pieces.push(format!("the {noun} {}", words.unwrap_or_default()));
        }
        let typed = Vec::from_iter(self.typed.lines()).join(" ⏎ ");
        if pieces.is_empty() {
            return typed;
        }
        if !typed.is_empty() {
            pieces.push(format!("the input {typed}"));
        }
        pieces.join(" and ")
    }

    /// Takes its standard input from a file's text, whichever line ends that was saved with.
    pub fn type_file(&mut self, text: &str) {
        self.typed = whole_lines(text);
        self.lacks_line_end = !text.is_empty() && !text.ends_with('\n');
    }
}

/// The text with a line end after its last line too, as when it is typed.
pub fn whole_lines(text: &str) -> String {
    text.lines().flat_map(|line| [line, "\n"]).collect()
}

/// Where a run enters the student's code.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Entry {
    /// Where the program itself starts.
    #[default]
    Main,
    /// Through the statements of a `.call` file.
    Calls(String),
    /// Through the test with this id in the exercise's suite.
    Test(String),
}

impl Entry {
    /// The calls, or the test's id.
    pub fn text(&self) -> &str {
        match self {
            Self::Main => "",
            Self::Calls(text) | Self::Test(text) => text,
        }
    }
}

/// A file in a run's working folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DataFile {
    /// Relative to that folder, with `/` between the parts.
    pub path: String,
    pub bytes: Arc<[u8]>,
}

/// Adds the files that have a place of their own among some others, which go first.
pub fn add_where_free(files: &mut Vec<DataFile>, own: &[DataFile]) {
    for file in own {
        if files.iter().all(|other| !clash(&other.path, &file.path)) {
            files.push(file.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_typed_lines_look_typed() {
        let mut input = Input::typed("3\n4\n");
        assert_eq!(input.in_one_line(), "3 ⏎ 4");
        input.arguments = vec!["6".into()];
        assert_eq!(input.in_one_line(), "the argument 6 and the input 3 ⏎ 4");
        input.arguments.clear();
        input.entry = Entry::Calls("ask()\n".into());
        assert_eq!(input.in_one_line(), "ask() and the input 3 ⏎ 4");
        (input.entry, input.typed) = (Entry::Main, String::new());
        input.arguments = vec!["-n".into(), "a b".into()];
        assert_eq!(input.in_one_line(), "the arguments -n 'a b'");
    }
}
