//! A file that does not compile, with its compiler's first message.

use std::ops::Range;

use crate::syntax::{Code, Edit, Grammar, Token, replace};
use crate::text::{file_name, regex};

/// The edits of one small change, in the order of the text.
pub type Repair = Vec<Edit>;

/// What a Java method may return, or a variable start with, when nothing says.
pub const PLAIN_VALUES: [&str; 4] = ["0", "false", "\"\"", "null"];

pub struct Rejected<'a> {
    pub file: Code<'a>,
    /// With plain quotes, whatever the compiler's locale is.
    pub message: String,
    /// The one that the message names, counted from 1. A linker names none.
    pub line: Option<usize>,
}

impl<'a> Rejected<'a> {
    pub fn new(grammar: Grammar, text: &'a str, name: &str, message: &str) -> Option<Self> {
        Some(Self {
            file: Code::parse(grammar, text)?,
            line: place_in_message(message, name).map(|(_offset, line)| line),
            message: message.replace(['‘', '’', '`'], "'"),
        })
    }

    pub fn says(&self, part: &str) -> bool {
        self.message.contains(part)
    }

    /// The first group of a pattern in the compiler's message.
    pub fn named_by(&self, pattern: &regex::Regex) -> Option<&str> {
        Some(pattern.captures(&self.message)?.get(1)?.as_str())
    }

    /// Rewrites the first match of a pattern in the line that the message names.
    pub fn rewrite_line(&self, pattern: &regex::Regex, replacement: &str) -> Repair {
        let line = pattern.replace(&self.file.text[self.named_line()], replacement);
        vec![replace(self.named_line(), line)]
    }

    /// Without the line end. It is empty past the end of the file.
    pub fn bytes_of_line(&self, line: usize) -> Range<usize> {
        let mut start = 0;
        for (index, text) in self.file.text.split_inclusive('\n').enumerate() {
            if index + 1 == line {
                return start..start + text.trim_end_matches(['\r', '\n']).len();
            }
            start += text.len();
        }
        start..start
    }

    /// The bytes of the line that the message names.
    pub fn named_line(&self) -> Range<usize> {
        self.bytes_of_line(self.line.unwrap_or(0))
    }

    /// Each token with this text, and its index.
    pub fn find(&self, text: &str) -> Vec<(usize, &Token<'a>)> {
        let tokens = self.file.tokens.iter().enumerate();
        tokens.filter(|(_, token)| token.text == text).collect()
    }

    /// Those with this text in the line that the message names.
    pub fn tokens_on_line(&self, text: &str) -> Vec<&Token<'a>> {
        let on_line = self.file.tokens_in(self.named_line()).iter();
        on_line.filter(|token| token.text == text).collect()
    }

    /// The token before the one with this index, if it is a word.
    pub fn word_before(&self, index: usize) -> Option<&Token<'a>> {
        Some(&self.file.tokens[index.checked_sub(1)?]).filter(|token| token.is_word())
    }

    /// The name that the compiler says it does not know.
    pub fn unknown_name(&self) -> Option<&str> {
        let patterns = [
            regex!(r"symbol: +(?:variable|method|class) (\w+)|package (\w+) does not exist"),
            regex!(
                r"'(\w+)'(?: in namespace '\w+')? (?:undeclared|does not name a|is not a member)"
            ),
            regex!(r"'(\w+)' (?:was not|has not been) declared"),
            regex!(r"(?:unknown type name|member named|of function|reference to) '(\w+)"),
            regex!(r"(?:cannot find|undeclared|no method|no field|no function)[a-z ,]* '(\w+)'"),
        ];
        let mut found = patterns
            .iter()
            .filter_map(|name| name.captures(&self.message));
        let name = found.next()?.iter().skip(1).flatten().next()?;
        Some(name.as_str())
    }
}

/// Where a compiler's message first names a line of the file with this name, and that line.
pub fn place_in_message(message: &str, name: &str) -> Option<(usize, usize)> {
    let name = file_name(name);
    let places = regex!(r#"([\w$-]+\.\w+)(?::|"?, line )(\d+)"#);
    let place = places
        .captures_iter(message)
        .find(|place| &place[1] == name)?;
    Some((place.get_match().start(), place[2].parse().ok()?))
}

pub fn replace_token(token: &Token, text: &str) -> Edit {
    replace(token.start..token.end(), text)
}
