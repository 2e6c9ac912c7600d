//! One file with many changes in it, of which a run uses the one that it is told to.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;

use super::sites::{self, Form, Site};
use crate::language::harness::dialect::{Dialect, Spelling};
use crate::syntax::Edit;
use crate::text::regex;

pub struct Switched {
    pub text: String,
    /// Those that are in the text, in the order of their numbers.
    pub variants: Vec<Variant>,
    /// The indexes of the changes that no switch can hold.
    pub left_out: Vec<usize>,
}

pub struct Variant {
    /// The index of its change.
    pub change: usize,
    /// What a run is told, to use it.
    pub number: usize,
    /// Counted from 1. No other variant shares them.
    lines: Range<usize>,
    /// The lines of its whole site, with the other versions and the student's own.
    site_lines: Range<usize>,
}

/// A site, with the index and the text of each change to it.
struct Choice {
    site: Site,
    versions: Vec<(usize, String)>,
}

impl Switched {
    /// Each change is a list of edits to `text`. Numbers are given out from `first_number` up.
    pub fn new(dialect: &Dialect, text: &str, changes: &[Vec<Edit>], first_number: usize) -> Self {
        let (Some(spelling), Some(code)) = (&dialect.spelling, dialect.parse(text)) else {
            return Self {
                text: text.to_owned(),
                variants: Vec::new(),
                left_out: Vec::from_iter(0..changes.len()),
            };
        };
        let mut choices: Vec<Choice> = Vec::new();
        let mut left_out = Vec::new();
        for (index, edits) in changes.iter().enumerate() {
            let Some((site, version)) = sites::find(spelling, &code, edits) else {
                left_out.push(index);
                continue;
            };
            match choices.iter_mut().find(|choice| choice.site == site) {
                Some(choice) => choice.versions.push((index, version)),
                None => choices.push(Choice {
                    site,
                    versions: vec![(index, version)],
                }),
            }
        }
        let mut writer = Writer {
            spelling,
            original: text,
            copied_up_to: 0,
            text: String::new(),
            line: 1,
            variants: Vec::new(),
            first_number,
        };
        writer.write(choices);
        Self {
            text: writer.text,
            variants: writer.variants,
            left_out,
        }
    }

    /// The indexes of the changes to which a compiler's errors point. `name` is this file's.
    pub fn rejected(&self, name: &str, compiler_output: &str) -> BTreeSet<usize> {
        let mut rejected = BTreeSet::new();
        for (file, line) in error_lines(compiler_output) {
            if file == name {
                rejected.extend(self.changes_at(line));
            }
        }
        rejected
    }

    /// The change that has this line, or else all those of the smallest site that has it.
    fn changes_at(&self, line: usize) -> Vec<usize> {
        let mut variants = self.variants.iter();
        if let Some(variant) = variants.find(|variant| variant.lines.contains(&line)) {
            return vec![variant.change];
        }
        let sites = self.variants.iter().map(|variant| &variant.site_lines);
        let smallest = sites
            .filter(|lines| lines.contains(&line))
            .min_by_key(|lines| lines.len());
        let mut changes = Vec::new();
        for variant in &self.variants {
            if Some(&variant.site_lines) == smallest {
                changes.push(variant.change);
            }
        }
        changes
    }
}

/// The file and the line of each error, as GCC, javac or rustc prints it.
pub fn error_lines(compiler_output: &str) -> impl Iterator<Item = (&str, usize)> {
    let error = regex!(concat!(
        r"(?m)^(?:\./)?([^\s:]+):(\d+):(?:\d+:)? (?:fatal )?error",
        r"|^error.*\n\s*--> ([^\s:]+):(\d+)"
    ));
    error.captures_iter(compiler_output).map(|found| {
        let (_, [file, line]) = found.extract();
        (file, line.parse().unwrap_or_default())
    })
}

struct Writer<'a> {
    spelling: &'a Spelling,
    original: &'a str,
    copied_up_to: usize,
    text: String,
    /// The one that is being written.
    line: usize,
    variants: Vec<Variant>,
    first_number: usize,
}

/// A site whose own version is being copied.
struct OpenSite {
    site: Site,
    variants: Range<usize>,
}

impl Writer<'_> {
    fn write(&mut self, mut choices: Vec<Choice>) {
        // Sites are nodes, so they nest. One that is empty stands before any that starts there.
        choices.sort_by_key(|Choice { site, .. }| {
            let range = &site.range;
            (range.start, !range.is_empty(), Reverse(range.end))
        });
        let mut open: Vec<OpenSite> = Vec::new();
        for choice in choices {
            let start = choice.site.range.start;
            while let Some(finished) = open.pop_if(|last| last.site.range.end <= start) {
                self.close(finished);
            }
            self.copy_up_to(start);
            open.push(self.open(choice));
        }
        while let Some(finished) = open.pop() {
            self.close(finished);
        }
        self.copy_up_to(self.original.len());
    }

    fn push(&mut self, text: &str) {
        self.line += text.matches('\n').count();
        self.text += text;
    }

    fn copy_up_to(&mut self, end: usize) {
        self.push(&self.original[self.copied_up_to..end]);
        self.copied_up_to = end;
    }

    /// Whether the site is written with `?` and `:`, and not with `if`.
    fn front_of_value<'s>(&self, site: &'s Site) -> Option<&'s str> {
        match &site.form {
            Form::Expression(front) if !self.spelling.has_block_values => Some(front),
            _ => None,
        }
    }

    /// Writes the changed versions. One test of the range keeps all other runs from going through
    /// them one by one.
    fn open(&mut self, Choice { site, versions }: Choice) -> OpenSite {
        let variant = self.spelling.variant;
        let first = self.first_number + self.variants.len();
        let last = first + versions.len() - 1;
        let in_range = format!("{variant} >= {first} && {variant} <= {last}");
        let front = self.front_of_value(&site);
        self.push("\n");
        let first_line = self.line;
        self.push(&match (front, &site.form) {
            (Some(_), _) => format!("(({in_range}) ? (\n"),
            (None, Form::Statements) => format!("{{ if ({in_range}) {{\n"),
            (None, Form::Expression(_)) => format!("({{ if ({in_range}) {{\n"),
        });
        let first_variant = self.variants.len();
        for (number, (change, version)) in (first..).zip(versions) {
            let mut text = String::new();
            let test = format!("{variant} == {number}");
            let _ = match (front, number == last) {
                (Some(front), false) => writeln!(text, "{test} ? {front}({version}\n) :"),
                (Some(front), true) => writeln!(text, "{front}({version}\n)"),
                (None, false) => writeln!(text, "if ({test}) {{ {version}\n}} else"),
                (None, true) => writeln!(text, "{{ {version}\n}}"),
            };
            let start = self.line;
            self.push(&text);
            self.variants.push(Variant {
                change,
                number,
                lines: start..self.line,
                site_lines: first_line..first_line,
            });
        }
        self.push(&match front {
            Some(front) => format!(") : {front}("),
            None => "} else { ".to_owned(),
        });
        OpenSite {
            variants: first_variant..self.variants.len(),
            site,
        }
    }

    fn close(&mut self, OpenSite { site, variants }: OpenSite) {
        self.copy_up_to(site.range.end);
        self.push(match (self.front_of_value(&site), &site.form) {
            (Some(_), _) => "))\n",
            (None, Form::Statements) => " } }\n",
            (None, Form::Expression(_)) => " } })\n",
        });
        for variant in &mut self.variants[variants] {
            variant.site_lines.end = self.line;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Toolchain;

    const PROGRAM: &str = "int n;\nint main() {\n  int sum = 1;\n  while (n < 3) sum += n++;\n  \
                           return sum;\n}\n";

    fn replace(old: &str, new: &str) -> Vec<Edit> {
        let start = PROGRAM.find(old).unwrap();
        vec![Edit {
            range: start..start + old.len(),
            replacement: new.to_owned(),
        }]
    }

    fn switched(changes: &[Vec<Edit>]) -> Switched {
        let dialect = Dialect::of(&Toolchain::built_in()["c"]).unwrap();
        Switched::new(dialect, PROGRAM, changes, 1)
    }

    fn compact(text: &str) -> String {
        let words: Vec<&str> = text.split_whitespace().collect();
        words.join(" ").replace("answer_key_variant", "V")
    }

    #[test]
    fn changes_to_one_condition_share_a_switch_inside_the_loop() {
        let text = compact(&switched(&[replace("<", "<="), replace("3", "4")]).text);
        let expected = "while ( ((V >= 1 && V <= 2) ? ( V == 1 ? !!(n <= 3 ) : !!(n < 4 ) ) \
                        : !!(n < 3)) ) sum += n++;";
        assert!(text.contains(expected), "{text}");
    }

    #[test]
    fn a_declaration_takes_its_block_and_a_global_takes_a_build() {
        let found = switched(&[replace("int sum", "long sum"), replace("int n", "long n")]);
        assert_eq!(found.left_out, [1]);
        assert_eq!(found.text.matches("return sum;").count(), 2);
    }

    #[test]
    fn an_error_is_laid_to_the_change_on_its_line() {
        let found = switched(&[replace("<", "<="), replace("return sum", "return total")]);
        let line = found.text.lines().position(|line| line.contains("total"));
        let error = format!("a.c:{}:9: error: 'total' undeclared", line.unwrap() + 1);
        assert_eq!(found.rejected("a.c", &error), BTreeSet::from([1]));
        assert!(found.rejected("b.c", &error).is_empty());
    }
}
