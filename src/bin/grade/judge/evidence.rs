//! A charged check, as a mistake that a student can understand and repeat.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use similar::{ChangeTag, TextDiff};

use super::compare::{completed, difference};
use super::examiner::{Examiner, Trial};
use super::run::Run;
use super::shrink;
use super::symptom::Symptom;
use crate::assignment::{Check, Expect, View};
use crate::intake::Unit;
use crate::language::{Toolchain, drivers, without_addresses};
use crate::model::{Difference, Mistake, Repeat, Turn};
use crate::text::{clip, regex, short_digest};

/// How much of an output is kept past its first difference.
const CONTEXT_BYTES: usize = 2_000;
const MOST_TURNS: usize = 40;

pub struct Failure {
    pub check: usize,
    pub case: usize,
    /// The stand-ins with which it still fails.
    pub mends: Vec<usize>,
}

pub struct Evidence {
    pub mistake: Mistake,
    pub check: usize,
    /// What is wrong, apart from the case that shows it.
    pub signature: String,
    /// How it ends badly, if it does.
    pub kind: String,
}

impl Evidence {
    pub fn gather(examiner: &mut Examiner, failure: Failure, broken: &[usize]) -> Result<Self> {
        let (exercise, assignment) = (examiner.exercise, examiner.judge.assignment);
        let (check, case) = (
            &exercise.checks[failure.check],
            &exercise.cases[failure.case],
        );
        let toolchain = &assignment.toolchains[examiner.unit.language()];
        let unit = examiner.unit;
        // The first view that does not rest on something broken shows this mistake and no other.
        let shown = |trial: &Trial| -> (usize, Rc<Run>) {
            let is_sound = |view: &usize| {
                check.views[*view]
                    .needs
                    .is_none_or(|observer| !broken.contains(&observer))
            };
            let view = (0..trial.runs.len())
                .find(is_sound)
                .unwrap_or(trial.runs.len() - 1);
            let run = trial.runs[view].clone();
            // How it ends after the end of input is another check's mistake, and must not show as this one.
            let is_apart = exercise.checks_ending()
                && check.expect != Expect::CleanEnd
                && run.before_end_of_input.is_some();
            (
                view,
                if is_apart {
                    Rc::new(run.with_clean_ending())
                } else {
                    run
                },
            )
        };
        let symptom = |run: &Run| Symptom::of(&run.ending, unit, toolchain, &assignment.limits);

        let isolated = examiner.case(&failure.mends, failure.check, failure.case)?;
        let (_, run) = shown(&isolated);
        let kind = symptom(&run).kind;
        let signature = signature(&isolated.expected, &run, &kind);
        let trial = shrink::smallest(examiner, &failure, &|trial| symptom(&shown(trial).1).kind)?;
        let (view, run) = shown(&trial);
        let Symptom {
            clause,
            trace,
            location,
            ..
        } = symptom(&run);
        let actual = without_addresses(&run.output);
        let found = difference(check.expect, &check.compare, &trial.expected, &actual);
        let keep = |text: &str, from: Option<usize>| {
            clip(text, from.unwrap_or(trial.expected.len()) + CONTEXT_BYTES)
        };
        let mistake = Mistake {
            check: check.name.clone(),
            summary: summary(check, &clause, found, &trial.expected, &actual, case.hidden),
            expected: keep(&trial.expected, found.map(|at| at.expected)),
            actual: keep(&actual, found.map(|at| at.actual)),
            fingerprint: short_digest([&exercise.name, &check.name, &signature]),
            hidden: case.hidden,
            difference: found,
            transcript: abridged(run.transcript()),
            hint: check.hint.clone(),
            repeat: repeat(examiner, &check.views[view], &trial.input, toolchain)?,
            input: trial.input,
            trace,
            location,
            ..Mistake::default()
        };
        Ok(Self {
            mistake,
            check: failure.check,
            signature,
            kind,
        })
    }
}

/// The kind of a bad ending, or else the set of edits that turn the expected output into this one.
fn signature(expected: &str, run: &Run, kind: &str) -> String {
    if !kind.is_empty() {
        return kind.to_owned();
    }
    let actual = without_addresses(&run.output);
    let (expected, actual) = (
        clip(&completed(expected), CONTEXT_BYTES),
        clip(&completed(&actual), CONTEXT_BYTES),
    );
    let pieces = |text| {
        regex!(r"\w+|(?s:.)")
            .find_iter(text)
            .map(|piece| piece.as_str())
            .collect::<Vec<&str>>()
    };
    let (expected, actual) = (pieces(&expected), pieces(&actual));
    let diff = TextDiff::configure()
        .timeout(Duration::from_secs(60))
        .diff_slices(&expected, &actual);
    let edit = |op| {
        let side = |tag: ChangeTag| {
            diff.iter_changes(op)
                .filter(|it| it.tag() == tag)
                .map(|it| it.value())
                .collect::<String>()
        };
        (side(ChangeTag::Delete), side(ChangeTag::Insert))
    };
    format!(
        "{:?}",
        diff.ops()
            .iter()
            .map(edit)
            .collect::<BTreeSet<(String, String)>>()
    )
}

fn summary(
    check: &Check,
    clause: &str,
    found: Option<Difference>,
    expected: &str,
    actual: &str,
    hidden: bool,
) -> String {
    let is_about_ending =
        found.is_none() || check.says.is_none() || !check.views[0].driver.is_empty();
    match (&check.says, found) {
        (says, _) if hidden => says
            .clone()
            .unwrap_or_else(|| "It fails a hidden case.".into()),
        (Some(says), _) if clause.is_empty() => says.clone(),
        (Some(says), _) if !is_about_ending || check.trivial => {
            format!("{}: it {clause}.", says.trim_end_matches('.'))
        }
        _ if !clause.is_empty() => format!("{}: it {clause}.", check.name),
        (_, found) => format!(
            "{}: {}.",
            check.name,
            found.map_or("the output is wrong".into(), |at| describe(
                at, expected, actual
            ))
        ),
    }
}

fn describe(at: Difference, expected: &str, actual: &str) -> String {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    match () {
        () if squeezed(expected) == squeezed(actual) => {
            "the output differs in its spaces or blank lines".into()
        }
        () if expected.trim_end().to_lowercase() == actual.trim_end().to_lowercase() => {
            "the output differs in letter case".into()
        }
        () if actual.is_empty() => "nothing is printed".into(),
        () if at.actual == actual.len() => "the output stops too soon".into(),
        () if at.expected == expected.len() => "there is more output than expected".into(),
        () => format!(
            "line {} of the output is wrong",
            actual[..at.actual].matches('\n').count() + 1
        ),
    }
}

pub fn abridged(turns: Vec<Turn>) -> Vec<Turn> {
    let shorten = |turn: Turn| match turn {
        Turn::Printed(text) => (!text.is_empty())
            .then(|| Turn::Printed(clip(&without_addresses(&text), CONTEXT_BYTES))),
        typed => Some(typed),
    };
    if turns.len() > MOST_TURNS {
        Vec::new()
    } else {
        turns.into_iter().filter_map(shorten).collect()
    }
}

fn repeat(
    examiner: &mut Examiner,
    view: &View,
    input: &str,
    toolchain: &Toolchain,
) -> Result<Option<Repeat>> {
    if view.driver.is_empty() {
        return Ok(by_typing(examiner.unit, toolchain));
    }
    if view.repeat.is_empty() {
        return Ok(None);
    }
    let run = examiner.run(
        &[],
        &View {
            driver: view.repeat.clone(),
            ..View::default()
        },
        input,
        0,
    )?;
    let commands = drivers::commands_to_repeat();
    Ok(run.is_clean().then(|| Repeat {
        commands,
        program: Some(run.output.clone()),
    }))
}

pub fn by_typing(unit: &Unit, toolchain: &Toolchain) -> Option<Repeat> {
    let file = &unit.sources[0].name;
    (!toolchain.repeat.is_empty()).then(|| Repeat {
        commands: toolchain.commands_to_repeat(&unit.compiled_names(), file, &unit.main),
        program: None,
    })
}
