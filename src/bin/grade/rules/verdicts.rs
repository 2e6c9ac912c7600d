//! Reads a program once, and gives a verdict on each of an exercise's rules.

use super::program::{Program, Role, RuleFile};
use super::reach::{Entries, Reach};
use super::{Demand, Rule, Uncertainty, Verdict, forbid, require};
use crate::language::Toolchain;
use crate::syntax::Code;

/// For each rule in turn, `None` if it is kept. The exercise's own file comes first in `files`.
pub fn verdicts(
    toolchain: &Toolchain,
    files: &[RuleFile],
    entries: &Entries,
    rules: &[Rule],
) -> Vec<Option<Verdict>> {
    let Some(grammar) = toolchain.grammar() else {
        let unsure = Verdict::Unsure {
            why: Uncertainty::NoGrammar,
            lines: Vec::new(),
        };
        return vec![Some(unsure); rules.len()];
    };
    let mut sources = Vec::new();
    for file in files {
        if file.role != Role::Spare || grammar.table().names.are_linked {
            sources.push((file, Code::parse(grammar, file.text)));
        }
    }
    let program = Program::new(grammar.table(), &sources);
    let mut verdicts = Vec::new();
    for rule in rules {
        if rule
            .within
            .as_ref()
            .is_some_and(|name| program.functions_named(name).is_empty())
        {
            let (why, lines) = (Uncertainty::NoSuchFunction, Vec::new());
            verdicts.push(Some(Verdict::Unsure { why, lines }));
            continue;
        }
        let reach = Reach::new(&program, entries, rule.within.as_deref());
        verdicts.push(match &rule.demand {
            Demand::Forbid(names) => forbid::verdict(&reach, names),
            Demand::Recursion(count) => require::recursion(&reach, *count),
            Demand::Loops(count) => require::loops(&reach, *count),
        });
    }
    verdicts
}
