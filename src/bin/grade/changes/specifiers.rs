//! The `%d` and `%.2f` of formats, and the values that they go with.

use std::ops::Range;

use crate::syntax::{Code, Grammar, Node, Role};
use crate::text::regex;

#[derive(Clone)]
pub struct Specifier {
    /// Within its literal, from the `%` on.
    pub range: Range<usize>,
    /// Such as `.2`. It may be empty.
    pub precision: Range<usize>,
    /// Such as `lld`.
    pub letters: Range<usize>,
}

/// Those that take a value.
pub fn specifiers(literal: &str) -> Vec<Specifier> {
    let pattern = regex!(r"%[-+#,0-9]*([.0-9]*)([lhLz]*(?:\[[^\]]*\]|[\[diufFeEgGcsxXob%]))");
    let mut found = Vec::new();
    for parts in pattern.captures_iter(literal) {
        if let (Some(precision), Some(letters)) = (parts.get(1), parts.get(2))
            && !letters.as_str().ends_with('%')
        {
            found.push(Specifier {
                range: parts.get_match().range(),
                precision: precision.range(),
                letters: letters.range(),
            });
        }
    }
    found
}

/// A format with its values.
pub struct Format<'a> {
    pub literal: Node<'a>,
    pub specifiers: Vec<Specifier>,
    pub values: Vec<Node<'a>>,
    /// Whether it reads, as `scanf` does.
    pub is_input: bool,
}

impl<'a> Format<'a> {
    pub fn all(code: &'a Code) -> Vec<Self> {
        code.all(Role::Text)
            .into_iter()
            .filter_map(Self::of)
            .collect()
    }

    /// `None` unless the node is a string that is used as a format.
    pub fn of(literal: Node<'a>) -> Option<Self> {
        if !literal.is(Role::Text) {
            return None;
        }
        let (mut values, mut is_input) = (Vec::new(), false);
        if let Some((left, right)) = literal.parent().sides()
            && literal.parent().operator() == "%"
            && left == literal
        {
            values = if right.kind() == "tuple" {
                right.parts()
            } else {
                vec![right]
            };
        } else {
            let call = literal.passed_to()?;
            is_input = call.called().ends_with("scanf");
            let place = match call.called() {
                "printf" | "scanf" => 0,
                "format" if !literal.code.is_python() => 0,
                "fprintf" | "sprintf" | "fscanf" | "sscanf" => 1,
                _ => return None,
            };
            let arguments = call.arguments();
            if arguments.get(place) != Some(&literal) {
                return None;
            }
            values.extend(&arguments[place + 1..]);
        }
        let specifiers = specifiers(literal.text());
        Some(Self {
            literal,
            specifiers,
            values,
            is_input,
        })
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&Specifier, Node<'a>)> {
        self.specifiers.iter().zip(self.values.iter().copied())
    }

    /// The literal with other text in some parts of it, which are in order.
    pub fn with(&self, parts: &[(Range<usize>, &str)]) -> String {
        let mut text = self.literal.text().to_owned();
        for (range, new) in parts.iter().rev() {
            text.replace_range(range.clone(), new);
        }
        text
    }
}

/// The letters for a value of a type of C's or Java's.
pub fn letters_for(written_type: &str, grammar: Grammar) -> Option<&'static str> {
    let is_java = grammar == Grammar::Java;
    let count = |word| {
        written_type
            .split(' ')
            .filter(|written| *written == word)
            .count()
    };
    Some(match () {
        _ if is_java && count("double") + count("float") > 0 => "f",
        _ if is_java && count("long") + count("int") > 0 => "d",
        _ if count("double") > 0 && count("long") > 0 => "Lf",
        _ if count("double") > 0 => "lf",
        _ if count("float") > 0 => "f",
        _ if count("char") > 0 => "c",
        _ if count("unsigned") + count("short") > 0 => return None,
        _ if count("long") == 2 => "lld",
        _ if count("long") == 1 => "ld",
        _ if count("int") > 0 => "d",
        _ => return None,
    })
}
