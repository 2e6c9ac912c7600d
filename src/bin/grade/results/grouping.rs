//! Under scoring by tests, each test that fails is a mistake. Those that fail for one and the same
//! reason, such as a class that is missing, are one error to a reader. No points depend on that.

use super::{CallFault, Cause, Evidence, Findings, Mistake, Problem, TestOutcome};
use crate::language::suites::missing_name;
use crate::model::{CallError, Crash, JavaMisfit, NativeCallError, ScoreBy};
use crate::syntax::words;

/// Why several tests may fail together.
#[derive(Clone, Copy, PartialEq)]
pub enum Lack<'a> {
    /// The program has no class, function or method of this name.
    Missing(&'a str),
    Unwritten(&'a str),
    /// It has one, which the tests cannot call as it is.
    Misfit(&'a CallError),
    /// The tests stop at these very lines of the suite, with this very message, as in a set-up.
    Exception(&'a [String], &'a [String]),
}

/// What a report calls an error.
pub struct Group<'a> {
    /// There is at least one. The first is the one to show.
    pub mistakes: Vec<&'a Mistake>,
    pub lack: Option<Lack<'a>>,
}

impl Group<'_> {
    pub fn is_waived(&self) -> bool {
        self.mistakes[0].is_waived()
    }
}

impl Findings {
    /// In the order of their earliest mistakes.
    pub fn groups(&self, by: ScoreBy) -> Vec<Group<'_>> {
        let mut groups: Vec<Group> = Vec::new();
        for mistake in &self.mistakes {
            // What a review said of one test is shown with that test.
            let is_reviewed = mistake.cost.is_some() || !mistake.comments.is_empty();
            let may_join = by == ScoreBy::Tests && !is_reviewed;
            let lack = self.lack_behind(mistake).filter(|_| may_join);
            let is_alike = |group: &&mut Group| {
                lack.is_some() && group.lack == lack && group.mistakes[0].hint == mistake.hint
            };
            match groups.iter_mut().find(is_alike) {
                Some(group) => group.mistakes.push(mistake),
                None => groups.push(Group {
                    mistakes: vec![mistake],
                    lack,
                }),
            }
        }
        for group in &mut groups {
            group.mistakes.sort_by_key(|mistake| is_secret(mistake));
        }
        groups
    }

    /// What the run itself says goes first, since a test may need several things that are missing.
    fn lack_behind<'a>(&'a self, mistake: &'a Mistake) -> Option<Lack<'a>> {
        let of_run = match &mistake.problem {
            _ if is_secret(mistake) => None,
            Problem::Crash(Crash::CannotBeCalled(error)) => lack_in(error),
            Problem::Call(call) => match &call.fault {
                CallFault::Missing { name, .. } => Some(Lack::Missing(name)),
                _ => None,
            },
            Problem::Test(_) => self.named_by(&mistake.evidence),
            _ => None,
        };
        let of_cause = match &mistake.cause {
            Cause::MissingMember(name) | Cause::Misspelt { wanted: name, .. } => {
                Some(Lack::Missing(name))
            }
            Cause::Unwritten(name) => Some(Lack::Unwritten(name)),
            _ => None,
        };
        of_run.or(of_cause).or(exception_in(mistake))
    }

    /// A suite may word its own message. That is about a missing name if it has the name in it, and
    /// is the very message of a test that is known to need the name.
    fn named_by<'a>(&'a self, evidence: &'a Evidence) -> Option<Lack<'a>> {
        let message = evidence.trace.first()?;
        // In the student's own code, such a name may be a variable that is not yet set.
        if let Some(name) = missing_name(message).filter(|_| evidence.location.is_none()) {
            return Some(Lack::Missing(name));
        }
        // One test knows that it needs `Shelf`, and says "No class Shelf". So does this one.
        for other in &self.mistakes {
            if let Cause::MissingMember(name) = &other.cause
                && !is_secret(other)
                && other.evidence.trace == evidence.trace
                && words(message).any(|word| word == name)
            {
                return Some(Lack::Missing(name));
            }
        }
        None
    }
}

/// Students may learn nothing from such a run, not even that it ended as another did.
fn is_secret(mistake: &Mistake) -> bool {
    mistake.evidence.hidden || mistake.evidence.with_solution
}

/// A test that has a fix is shown with that.
fn exception_in(mistake: &Mistake) -> Option<Lack<'_>> {
    let Problem::Test(fault) = &mistake.problem else {
        return None;
    };
    let is_raised = matches!(fault.outcome, TestOutcome::Raised(_));
    let is_plain = !fault.statement.is_empty() && mistake.fix.is_empty() && !is_secret(mistake);
    (is_raised && is_plain).then_some(Lack::Exception(&fault.statement, &mistake.evidence.trace))
}

fn lack_in(error: &CallError) -> Option<Lack<'_>> {
    match error {
        // These do not say which function they are about.
        CallError::Native(NativeCallError::WrongResult)
        | CallError::Java(JavaMisfit::Other { .. })
        | CallError::Compiler(_) => None,
        CallError::Native(NativeCallError::Missing(name)) if !name.starts_with("operator") => {
            Some(Lack::Missing(name))
        }
        CallError::Java(JavaMisfit::NoClass { class, .. }) => Some(Lack::Missing(class)),
        _ => Some(Lack::Misfit(error)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Points;
    use crate::results::TestFault;
    use crate::results::samples::findings;

    /// Each test fails with a message, and may be known to need a name that is missing.
    fn failing(tests: &[(&str, &str)]) -> Findings {
        let mut found = findings(tests.len(), tests.len());
        for (mistake, (message, needed)) in found.mistakes.iter_mut().zip(tests) {
            mistake.problem = Problem::Test(TestFault {
                test: mistake.check.clone(),
                variant: String::new(),
                statement: Vec::new(),
                outcome: TestOutcome::Failed,
            });
            mistake.evidence.trace = vec![message.to_string()];
            if !needed.is_empty() {
                mistake.cause = Cause::MissingMember(needed.to_string());
            }
        }
        found
    }

    /// The numbers of the tests in each group.
    fn grouped(found: &Findings, by: ScoreBy) -> Vec<String> {
        let numbers = |group: &Group| {
            let checks = group.mistakes.iter().map(|mistake| &*mistake.check);
            String::from_iter(checks).replace("check-", "")
        };
        found.groups(by).iter().map(numbers).collect()
    }

    #[test]
    fn one_message_joins_tests_only_when_it_names_what_is_missing() {
        let found = failing(&[
            ("No class Shelf", ""),
            ("expected true", ""),
            ("No class Shelf", "put"),
            ("expected true", "size"),
            ("No class Shelf", "Shelf"),
            ("Shelf is too full", ""),
        ]);
        assert_eq!(grouped(&found, ScoreBy::Tests), ["024", "1", "3", "5"]);
        assert_eq!(grouped(&found, ScoreBy::Errors).len(), 6);
    }

    #[test]
    fn a_reviewed_test_stands_alone_and_a_hidden_one_joins_only_by_its_cause() {
        let (needs, says) = (("No Shelf", "Shelf"), ("No Shelf", ""));
        let mut found = failing(&[needs, says, needs, needs]);
        found.mistakes[0].evidence.hidden = true;
        found.mistakes[1].evidence.hidden = true;
        found.mistakes[2].cost = Some(Points::ZERO);
        assert_eq!(grouped(&found, ScoreBy::Tests), ["30", "1", "2"]);
    }
}
