//! Looks for the one small change that makes a program compile, and grades it with that change.

use anyhow::Result;

use super::program::ProgramJudge;
use crate::changes::repairs::{place_in_message, repaired_texts};
use crate::intake::{Source, Unit};
use crate::model::{Location, Rubric};
use crate::results::{Attempt, CompileFix, Concern, Doubt, Findings, Fix, Requirement};
use crate::text::{file_name, regex};

const MOST_BUILDS: usize = 12;
/// Several changes may compile, such as a bracket in two places. The cases choose among so many.
const MOST_COMPARED: usize = 4;

pub struct Repaired {
    pub unit: Unit,
    /// The changed file, as it was.
    original: Source,
    compile_fix: CompileFix,
}

/// `findings` are those of the unit as it is. `stand_ins` are the solution's versions of the files
/// that it builds on, where the student's own do not compile either.
pub fn find(
    judge: &mut ProgramJudge,
    index: usize,
    unit: &Unit,
    findings: &Findings,
    stand_ins: &[&Unit],
) -> Result<Option<Repaired>> {
    let Attempt::DoesNotCompile(message) = &findings.attempt else {
        return Ok(None);
    };
    let assignment = judge.answer_key.assignment;
    let toolchain = &assignment.toolchains[unit.language()];
    let faulty = if !stand_ins.is_empty() {
        0
    } else {
        faulty_source(unit, message)
    };
    let original = &unit.sources[faulty];

    let mut compiled: Vec<(usize, Unit)> = Vec::new();
    for text in repaired_texts(
        toolchain,
        &original.name,
        &original.text,
        message,
        MOST_BUILDS,
    ) {
        let mut repaired = unit.clone();
        repaired.sources[faulty] = original.with_text(text);
        let Some(passed) = judge.cases_passed(index, &repaired.with_dependencies(stand_ins))?
        else {
            continue;
        };
        compiled.push((passed, repaired));
        if passed == assignment.exercises[index].cases.len() || compiled.len() == MOST_COMPARED {
            break;
        }
    }
    // Of those that pass the most, the likeliest.
    let best = compiled.into_iter().rev().max_by_key(|(passed, _)| *passed);
    Ok(best.map(|(_, unit)| Repaired {
        compile_fix: CompileFix {
            message: message.clone(),
            fix: Fix::between(&original.path, &original.text, &unit.sources[faulty].text),
        },
        original: original.clone(),
        unit,
    }))
}

/// The index of the student's file that the message names first, or else of the exercise's own.
fn faulty_source(unit: &Unit, message: &str) -> usize {
    let mut named = Vec::new();
    for (index, source) in unit.sources.iter().enumerate() {
        if !source.is_provided
            && let Some((offset, _line)) = place_in_message(message, &source.name)
        {
            named.push((offset, index));
        }
    }
    named.into_iter().min().map_or(0, |(_, index)| index)
}

impl Repaired {
    /// The line before which an import was added. No other repair moves a line.
    fn added_line(&self) -> Option<usize> {
        let [fix] = &self.compile_fix.fix[..] else {
            return None;
        };
        let is_import = fix.before.is_empty() && !self.original.text.is_empty();
        is_import.then_some(fix.line)
    }

    pub fn keeps_line_numbers(&self) -> bool {
        self.added_line().is_none()
    }

    fn own_line(&self, line: usize) -> usize {
        match self.added_line() {
            Some(added) if line > added => line - 1,
            _ => line,
        }
    }

    /// Makes what was found in the repaired program speak of the student's own lines.
    pub fn use_own_lines(&self, findings: &mut Findings) {
        let Source {
            path, name, text, ..
        } = &self.original;
        for warning in &mut findings.warnings {
            if &warning.file == name {
                warning.line = self.own_line(warning.line);
            }
        }
        for mistake in &mut findings.mistakes {
            for fix in mistake.fix.iter_mut().filter(|fix| &fix.file == path) {
                fix.line = self.own_line(fix.line);
                let lines = text.lines().skip(fix.line - 1);
                let own: Vec<&str> = lines.take(fix.before.lines().count()).collect();
                fix.before = own.join("\n");
            }
            let evidence = &mut mistake.evidence;
            if let Some(place) = &mut evidence.location
                && self.is_its_name(&place.file)
            {
                *place = Location::quote(&place.file, text, self.own_line(place.line));
            }
            for call in &mut evidence.trace {
                *call = self.with_own_line(call);
            }
        }
    }

    fn is_its_name(&self, file: &str) -> bool {
        let Source { path, name, .. } = &self.original;
        [path, name, file_name(path)].contains(&file)
    }

    fn with_own_line(&self, call: &str) -> String {
        let renumbered =
            regex!(r"(\S+):(\d+)").replace(call, |place: &regex::Captures| {
                match place[2].parse() {
                    Ok(line) if self.is_its_name(&place[1]) => {
                        format!("{}:{}", &place[1], self.own_line(line))
                    }
                    _ => place[0].to_owned(),
                }
            });
        renumbered.into_owned()
    }

    /// The findings that count, of those for the program as it was written and as it was repaired.
    pub fn outcome(self, written: Findings, mut repaired: Findings, rubric: &Rubric) -> Findings {
        if !repaired.ran() {
            return written;
        }
        let compile_fix = Some(self.compile_fix);
        // It may compile as it is on its author's computer, and then a person has to decide.
        let mut doubts = written.doubts.iter();
        let may_be_ours = doubts.any(|doubt| matches!(doubt, Doubt::Needs(_)));
        let Some(cost) = rubric.compile_fix.filter(|_| !may_be_ours) else {
            let mut findings = Findings {
                compile_fix,
                with_compile_fix: Some(Box::new(repaired)),
                ..written
            };
            findings.doubts.push(Doubt::CompilesWithFix);
            return findings;
        };
        let charge = Requirement::new(Concern::CompileFix { cost });
        repaired.requirements.insert(0, charge);
        for doubt in written.doubts {
            if matches!(
                doubt,
                Doubt::OtherCopyDiffers { .. } | Doubt::ManyCopies { .. }
            ) {
                repaired.doubts.push(doubt);
            }
        }
        Findings {
            compile_fix,
            // The compiler's message is from the build as it was written.
            with_solution: written.with_solution || repaired.with_solution,
            ..repaired
        }
    }
}
