//! Reads the lines in which a suite's harness reports.
//!
//! The first is a random secret, printed before any of the student's code runs. Each later one is
//! that secret, the name of a field, and a text. No other line counts.
//!
//! A `test` field, with a test's key, starts a block about one run of that test. A `group` field
//! starts one about work for several tests, such as their set-up: its key may end in `*`. A block has
//! a `verdict` unless the process ended in it. The last field of a whole report is `end`.

use crate::language::suites::{Test, steady_message};

#[derive(Default)]
pub struct Report<'a> {
    pub blocks: Vec<Block<'a>>,
    pub is_whole: bool,
}

#[derive(Default)]
pub struct Block<'a> {
    pub key: &'a str,
    pub is_group: bool,
    /// Names and texts. A name may come several times.
    fields: Vec<(&'a str, &'a str)>,
}

impl<'a> Report<'a> {
    pub fn read(output: &'a str) -> Self {
        let mut report = Self::default();
        for (name, text) in Self::fields(output, 0) {
            match (name, report.blocks.last_mut()) {
                ("test" | "group", _) => report.blocks.push(Block {
                    key: text,
                    is_group: name == "group",
                    fields: Vec::new(),
                }),
                ("end", _) => report.is_whole = true,
                (_, Some(block)) => block.fields.push((name, text)),
                (_, None) => {}
            }
        }
        report
    }

    /// The fields in the whole lines from an offset on.
    pub fn fields(output: &'a str, offset: usize) -> impl Iterator<Item = (&'a str, &'a str)> {
        let secret = output.lines().next().unwrap_or_default();
        let lines = output[offset..].split_inclusive('\n');
        lines.filter_map(move |line| {
            let rest = line.strip_suffix('\n')?.strip_prefix(secret)?;
            rest.strip_prefix(' ')?.split_once(' ')
        })
    }

    /// The block in which the process ended, if it ended in one.
    pub fn unfinished(&self) -> Option<&Block<'a>> {
        let last = self.blocks.last().filter(|_| !self.is_whole)?;
        last.verdict().is_empty().then_some(last)
    }

    /// The block that decides a test. `None` when the report has too little to say that it passed.
    pub fn deciding(&self, test: &Test) -> Option<&Block<'a>> {
        let blocks = Vec::from_iter(self.blocks.iter().filter(|block| block.is_about(&test.key)));
        let own = || blocks.iter().copied().filter(|block| !block.is_group);
        let has_passed = |it: &&Block| it.verdict() == "passed" && it.skips() <= test.skips;
        let passed = Vec::from_iter(own().filter(has_passed));
        let failure = own()
            .chain(blocks.iter().copied())
            .find(|it| it.has_failed());
        let is_cut_off = self
            .unfinished()
            .is_some_and(|it| !it.is_group && it.key == test.key);
        if failure.is_some() || is_cut_off {
            return failure;
        }
        // Sets of parameters may be skipped, but no more of them than for the solution.
        if passed.len() >= test.runs {
            return passed.first().copied();
        }
        let skipped = blocks.into_iter().find(|it| it.verdict() == "skipped");
        skipped.filter(|_| self.is_whole)
    }

    /// The tests in a run of everything, in their order.
    pub fn tests(&self) -> Vec<Test> {
        let mut tests: Vec<Test> = Vec::new();
        for block in self.blocks.iter().filter(|block| !block.is_group) {
            if tests.iter().all(|test| test.key != block.key) {
                tests.push(Test {
                    key: block.key.to_owned(),
                    declared: block.first("declared").to_owned(),
                    skips: block.skips(),
                    weight: block.first("weight").parse().ok(),
                    is_hidden: !block.first("hidden").is_empty(),
                    is_plain: !block.first("plain").is_empty(),
                    examples: block.all("examples").join("\n"),
                    ..Test::default()
                });
            }
            for test in tests.iter_mut().filter(|test| test.key == block.key) {
                test.runs += usize::from(block.verdict() != "skipped");
            }
        }
        tests
    }
}

impl<'a> Block<'a> {
    /// Reads what `text` has written.
    pub fn read(text: &'a str) -> Self {
        Self {
            fields: Vec::from_iter(text.lines().filter_map(|line| line.split_once(' '))),
            ..Self::default()
        }
    }

    /// It stands for the output of a run of one test.
    pub fn text(&self) -> String {
        let lines = self.fields.iter();
        String::from_iter(lines.map(|(name, text)| format!("{name} {text}\n")))
    }

    pub fn is_about(&self, key: &str) -> bool {
        match self.key.strip_suffix('*') {
            Some(start) => key.starts_with(start),
            None => self.key == key,
        }
    }

    pub fn all(&self, name: &str) -> Vec<&'a str> {
        let named = self.fields.iter().filter(|field| field.0 == name);
        named.map(|field| field.1).collect()
    }

    /// It is empty when there is no such field.
    pub fn first(&self, name: &str) -> &'a str {
        self.all(name).first().copied().unwrap_or_default()
    }

    pub fn verdict(&self) -> &'a str {
        self.first("verdict")
    }

    fn skips(&self) -> usize {
        self.first("skips").parse().unwrap_or_default()
    }

    pub fn has_failed(&self) -> bool {
        !matches!(self.verdict(), "" | "passed" | "skipped")
    }

    /// The exception and its message, as the framework would print them.
    pub fn message(&self) -> String {
        let message = steady_message(&self.all("message").join("\n"));
        let mut parts = vec![self.first("exception"), message.trim()];
        parts.retain(|part| !part.is_empty());
        parts.join(": ")
    }
}

#[cfg(any(test, feature = "fuzz"))]
pub fn fuzz(output: &str) {
    let report = Report::read(output);
    for test in report.tests() {
        if let Some(block) = report.deciding(&test) {
            assert!(!block.verdict().is_empty());
            Block::read(&block.text()).message();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The verdict on `f::C.t`, which the solution runs twice. Each `;` ends a field.
    fn verdict(fields: &str) -> Option<String> {
        let lines = fields
            .split(';')
            .map(|field| format!("k {}\n", field.trim()));
        let output = "k\n".to_owned() + &String::from_iter(lines);
        let test = Test {
            key: "f::C.t".into(),
            runs: 2,
            ..Test::default()
        };
        Some(Report::read(&output).deciding(&test)?.verdict().to_owned())
    }

    #[test]
    fn a_test_passes_only_with_as_many_runs_as_the_solution_has() {
        let pass = "test f::C.t; verdict passed";
        let skip = "test f::C.t; verdict skipped";
        for (fields, expected) in [
            (format!("{pass}; {skip}; {pass}"), Some("passed")),
            (format!("{pass}; {skip}; end ."), Some("skipped")),
            (format!("{pass}; end ."), None),
            (format!("{pass}; {pass}; test f::C.t"), None),
            (
                format!("{pass}; test f::C.t; verdict failed"),
                Some("failed"),
            ),
            (
                format!("{pass}; {pass}; group f::C.*; verdict raised"),
                Some("raised"),
            ),
            (
                format!("{pass}; {pass}; group f::D.*; verdict raised"),
                Some("passed"),
            ),
            (format!("{pass}; test f::C.t2; verdict passed"), None),
        ] {
            assert_eq!(verdict(&fields).as_deref(), expected, "{fields}");
        }
    }

    #[test]
    fn only_a_whole_line_with_the_first_lines_secret_counts() {
        let verdict_in = |rest: &str| {
            let output = format!("k1\nk1 test t\n{rest}");
            Report::read(&output).blocks[0].verdict().to_owned()
        };
        assert_eq!(verdict_in("noise\nk1 verdict passed\n"), "passed");
        for rest in [
            "verdict passed\n",
            "k2\nk2 verdict passed\n",
            " verdict passed\n",
            "k1 message k1 verdict passed\n",
            "k1 verdict passed",
        ] {
            assert_eq!(verdict_in(rest), "", "{rest}");
        }
    }

    #[test]
    fn a_message_keeps_its_shape() {
        let block = Block::read("exception AssertionError\nmessage 1 != 2\nmessage  - 1\n");
        assert_eq!(block.message(), "AssertionError: 1 != 2\n - 1");
    }
}
