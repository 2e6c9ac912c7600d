//! Edits that keep the author's layout: spaces, indentation, line ends, braces and parentheses.

use super::{Code, Edit, Node, Role, insert, power, replace};

pub fn is_spaced(code: &Code) -> bool {
    let operations = code.all(Role::Binary);
    let marks = operations.iter().filter_map(|node| node.mark());
    let spaced = marks.filter(|mark| code.text[mark.end()..].starts_with(' '));
    spaced.count() * 2 >= operations.len()
}

impl Code<'_> {
    /// An operator, with the spaces that this file's author would give it.
    pub fn spaced(&self, operator: &str) -> String {
        if self.is_spaced || operator.starts_with(char::is_alphabetic) {
            format!(" {operator} ")
        } else {
            operator.to_owned()
        }
    }

    /// What ends a simple statement.
    pub fn terminator(&self) -> &'static str {
        self.table().words.terminator
    }

    /// A whole statement that gives a value to something: `total += 1;`
    pub fn assignment(&self, target: &str, operator: &str, value: &str) -> String {
        [target, &self.spaced(operator), value, self.terminator()].concat()
    }

    /// The blanks that start the line in which a byte lies.
    pub fn indentation_at(&self, offset: usize) -> &str {
        let line = &self.text[self.line_start(offset)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    pub fn line_start(&self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(0, |end| end + 1)
    }

    /// Where the line's own characters end.
    fn line_end(&self, offset: usize) -> usize {
        let rest = &self.text[offset..];
        offset + rest.find(['\r', '\n']).unwrap_or(rest.len())
    }
}

impl<'a> Node<'a> {
    pub fn becomes(self, text: impl Into<String>) -> Edit {
        replace(self.range(), text)
    }

    pub fn surrounded(self, before: &str, after: &str) -> Vec<Edit> {
        let mut edits = vec![insert(self.start(), before), insert(self.end(), after)];
        edits.retain(|edit| !edit.replacement.is_empty());
        edits
    }

    /// Keeps only this part of an enclosing node.
    pub fn in_place_of(self, whole: Self) -> Vec<Edit> {
        let around = [whole.start()..self.start(), self.end()..whole.end()];
        let around = around.into_iter().filter(|range| !range.is_empty());
        around.map(|range| replace(range, "")).collect()
    }

    pub fn swapped_with(self, other: Self) -> Vec<Edit> {
        vec![self.becomes(other.text()), other.becomes(self.text())]
    }

    /// Whether an expression of this power would come apart if it stood here.
    pub fn needs_parentheses(self, new_power: u8) -> bool {
        let parent = self.parent();
        match parent.role() {
            Role::Binary if parent.first() == Some(self) => new_power < parent.power(),
            Role::Binary | Role::Unary | Role::Cast => new_power <= parent.power(),
            Role::Access | Role::Index | Role::Call | Role::Step => {
                parent.first() == Some(self) && new_power < power::WHOLE
            }
            _ => false,
        }
    }

    /// Makes it the left side of an operator, with any parentheses that this takes.
    pub fn followed_by(self, operator: &str, right: &str) -> Vec<Edit> {
        let new_power = super::binding_power(operator);
        let (mut before, mut after) = (String::new(), self.code.spaced(operator) + right);
        if self.power() < new_power {
            before.push('(');
            after.insert(0, ')');
        }
        if self.needs_parentheses(new_power) {
            before.push('(');
            after.push(')');
        }
        self.surrounded(&before, &after)
    }

    /// That of the line on which it starts.
    pub fn indentation(self) -> &'a str {
        self.code.indentation_at(self.start())
    }

    /// How much further a block is indented than the line that opens it.
    pub fn step(self) -> &'a str {
        let step = self.indentation().strip_prefix(self.parent().indentation());
        step.filter(|step| !step.is_empty()).unwrap_or("    ")
    }

    pub fn starts_line(self) -> bool {
        self.code.line_start(self.start()) + self.indentation().len() == self.start()
    }

    /// Whether nothing but a comment follows it on its line.
    fn ends_line(self) -> bool {
        let rest = self.end()..self.code.line_end(self.end());
        let is_open_comment = self.code.text[rest.clone()].contains("/*");
        self.code.tokens_in(rest).is_empty() && !is_open_comment
    }

    /// Its text as if it started at the margin.
    pub fn unindented(self) -> String {
        self.rewritten(self.end(), |_| None)
    }

    /// The same up to some offset, with other text for some of its leaves.
    pub fn rewritten<'new>(
        self,
        end: usize,
        new_text: impl Fn(Self) -> Option<&'new str>,
    ) -> String {
        let (source, mut text, mut next) = (self.code.text, String::new(), self.start());
        for leaf in self.descendants().take_while(|node| node.start() < end) {
            if let Some(new) = new_text(leaf) {
                text.extend([&source[next..leaf.start()], new]);
                next = leaf.end();
            }
        }
        text += &source[next..end.max(next)];
        let text = text.replace("\r\n", "\n");
        text.replace(&format!("\n{}", self.indentation()), "\n")
    }

    /// Lines that start at the margin, as they go in where this starts.
    pub fn indented(self, lines: &str) -> String {
        lines.replace('\n', &self.line_break())
    }

    pub fn line_break(self) -> String {
        format!("{}{}", self.code.newline, self.indentation())
    }

    /// Puts a statement before this one. There are no edits where that cannot be written.
    pub fn preceded_by_statement(self, statement: &str) -> Vec<Edit> {
        let statement = self.indented(statement);
        if !self.parent().is(Role::Block) && self.is_statement() {
            self.surrounded(&format!("{{ {statement} "), " }")
        } else if self.starts_line() {
            vec![insert(self.start(), statement + &self.line_break())]
        } else if self.code.is_python() {
            Vec::new()
        } else {
            vec![insert(self.start(), statement + " ")]
        }
    }

    /// Puts a statement after this one. There are no edits where that cannot be written.
    pub fn followed_by_statement(self, statement: &str) -> Vec<Edit> {
        let statement = self.indented(statement);
        if !self.parent().is(Role::Block) && self.is_statement() {
            self.surrounded("{ ", &format!(" {statement} }}"))
        } else if self.starts_line() && self.ends_line() {
            let end = self.code.line_end(self.end());
            vec![insert(end, self.line_break() + &statement)]
        } else if self.code.is_python() {
            Vec::new()
        } else {
            vec![insert(self.end(), format!(" {statement}"))]
        }
    }

    /// Takes a statement out, with its lines if it has them to itself.
    pub fn deleted(self) -> Edit {
        let (code, parent) = (self.code, self.parent());
        if self.is_statement() && !parent.is(Role::Block) {
            return self.becomes("{}");
        } else if code.is_python() && (parent.parts().len() == 1 || !self.starts_line()) {
            return self.becomes("pass");
        }
        let rest = &code.text[self.end()..];
        match rest.find('\n') {
            Some(length) if self.starts_line() && rest[..length].trim().is_empty() => {
                replace(code.line_start(self.start())..self.end() + length + 1, "")
            }
            _ if code.is_python() && !self.ends_line() => self.becomes("pass"),
            _ => self.becomes(""),
        }
    }

    /// Gives the first line of a statement this indentation, and moves its other lines with it.
    pub fn reindented(self, indentation: &str) -> Vec<Edit> {
        let old = self.indentation();
        let mut edits = Vec::new();
        for token in self.tokens().iter().filter(|_| self.starts_line()) {
            let start = self.code.line_start(token.start);
            let margin = &self.code.text[start..token.start];
            if margin.starts_with(old) && margin.trim().is_empty() {
                edits.push(replace(start..start + old.len(), indentation));
            }
        }
        edits
    }
}
