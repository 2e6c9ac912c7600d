//! Signs that two charged checks fail for one mistake, where stand-ins cannot show it.

use std::collections::{BTreeMap, BTreeSet};

use super::evidence::Charged;
use super::examiner::Examiner;
use crate::assignment::{Check, Expect};
use crate::language::{self, Method};
use crate::model::{CheckOutcome, CheckResult, Mistake, Problem, SameCause};
use crate::text::regex;

pub enum Kinship {
    Unrelated,
    /// Two errors, but a person should look.
    Possible,
    /// One error, for this reason.
    Likely(SameCause),
    Certain,
}

pub fn between(
    examiner: &Examiner,
    outcomes: &[CheckResult],
    earlier: &Charged,
    later: &Charged,
) -> Kinship {
    let checks = &examiner.exercise.checks;
    let (first, second) = (&checks[earlier.check], &checks[later.check]);
    let same_place = earlier.mistake.evidence.location == later.mistake.evidence.location
        && earlier.crash_code == later.crash_code;
    if first.implicit && second.implicit {
        // Loose cases that all show one change.
        return if same_place && earlier.signature == later.signature {
            Kinship::Certain
        } else {
            Kinship::Unrelated
        };
    }
    if same_place && earlier.mistake.evidence.location.is_some() && !earlier.crash_code.is_empty() {
        return Kinship::Likely(SameCause::CrashAtOneLine);
    }
    // With no line to go by, and no stand-ins to part them, two time-outs or two signals look
    // alike.
    if same_place
        && !earlier.crash_code.is_empty()
        && first.members.is_empty()
        && second.members.is_empty()
    {
        return Kinship::Likely(SameCause::CrashInOneWay);
    }
    // Whatever checks they are in, two cases may leave a file wrong in the very same way.
    let is_about_a_file = matches!(later.mistake.problem, Problem::WrongFile { .. });
    if is_about_a_file && earlier.signature == later.signature {
        return Kinship::Certain;
    }
    if (first.expect, second.expect) == (Expect::EachLine, Expect::NothingElse)
        && has_only_answers(&later.mistake)
    {
        return Kinship::Likely(SameCause::AnswersOutOfStep);
    }
    if !(first.core && second.core) {
        return Kinship::Unrelated;
    }
    let code = Code::of(examiner);
    let working = checks
        .iter()
        .zip(outcomes)
        .filter(|(_, it)| it.outcome == CheckOutcome::Passed);
    let proven: BTreeSet<&str> = working.flat_map(|(check, _)| code.helpers(check)).collect();
    let shared = &code.helpers(first) & &code.helpers(second);
    match shared.difference(&proven).next() {
        None => Kinship::Unrelated,
        Some(_) if !(code.only_delegates(first) && code.only_delegates(second)) => {
            Kinship::Possible
        }
        Some(helper) => Kinship::Likely(SameCause::SharedHelper(helper.to_string())),
    }
}

/// Whether each line of the output is an expected one but for its numbers: no prompt, label or
/// blank line.
fn has_only_answers(mistake: &Mistake) -> bool {
    let shapes = |text: &str| -> BTreeSet<String> {
        let whole_lines = text
            .split_inclusive('\n')
            .filter(|line| line.ends_with('\n'));
        whole_lines
            .map(|line| regex!("[0-9]+").replace_all(line, "0").into_owned())
            .collect()
    };
    mistake.evidence.actual.ends_with('\n')
        && shapes(&mistake.evidence.actual).is_subset(&shapes(&mistake.evidence.expected))
}

/// A program's methods by name, with overloads run together.
struct Code {
    methods: BTreeMap<String, Method>,
    /// The methods that checks test, which stand-ins can rule out.
    tested: BTreeSet<String>,
}

fn name(signature: &str) -> &str {
    signature.split('(').next().unwrap_or_default()
}

impl Code {
    fn of(examiner: &Examiner) -> Self {
        let sources = examiner.unit.sources.iter();
        let with_members = sources.filter(|source| source.has_members());
        let methods = language::methods(with_members.map(|source| source.text.as_str()));
        let members = examiner
            .exercise
            .checks
            .iter()
            .flat_map(|check| &check.members);
        Self {
            methods,
            tested: members.map(|member| name(member).into()).collect(),
        }
    }

    fn members(&self, check: &Check) -> Vec<&Method> {
        check
            .members
            .iter()
            .filter_map(|member| self.methods.get(name(member)))
            .collect()
    }

    /// The student's own methods that a check's members call, directly or not.
    fn helpers(&self, check: &Check) -> BTreeSet<&str> {
        let (mut found, mut pending) = (BTreeSet::new(), self.members(check));
        while let Some(method) = pending.pop() {
            for helper in &method.calls {
                if let Some(called) = self.methods.get(helper)
                    && !self.tested.contains(helper)
                    && found.insert(helper.as_str())
                {
                    pending.push(called);
                }
            }
        }
        found
    }

    /// One statement that does little but call leaves no room for a mistake of its own.
    fn only_delegates(&self, check: &Check) -> bool {
        self.members(check)
            .iter()
            .all(|method| method.only_delegates())
    }
}
