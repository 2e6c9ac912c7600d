//! An exercise that builds on another is not charged again for that one's mistakes.

use anyhow::Result;

use super::{Findings, Judge, mend};
use crate::assignment::Check;
use crate::execute::{Program, Session};
use crate::intake::Unit;
use crate::model::{ExerciseResult, Mistake, Status};
use crate::text::short_digest;

/// The other exercise's index, what was found in it, and the copy that was graded there.
pub type Dependency<'a> = (usize, &'a ExerciseResult, Option<&'a Unit>);

impl<'a> Judge<'a> {
    pub(super) fn with_dependency(
        &self,
        session: &mut Session<'a>,
        index: usize,
        unit: &Unit,
        together: Option<&Program>,
        dependency: Option<Dependency>,
    ) -> Result<Findings> {
        let known = dependency.and_then(|(on, result, graded)| {
            Some((on, result, graded, self.references.model(on)?))
        });
        let Some((on, result, graded, model)) =
            known.filter(|(.., model)| model.language() == unit.language())
        else {
            return self.examine(session, index, unit, together);
        };
        let name = &model.sources[0].name;
        let own = unit
            .sources
            .iter()
            .find(|source| source.defines(&model.main));
        let is_broken = result.status != Status::Perfect || !result.errors.is_empty();
        let is_same_copy = own.map(|own| own.normalized_code_digest())
            == graded.map(|graded| graded.sources[0].normalized_code_digest());
        let on_model = |session: &mut Session<'a>| {
            self.examine(session, index, &unit.with_dependency(model), None)
        };

        if !(is_broken && (is_same_copy || own.is_none())) {
            let as_written = self.examine(session, index, unit, together)?;
            if as_written.is_perfect() {
                return Ok(as_written);
            }
            return Ok(charge_copy(
                as_written,
                on_model(session)?,
                &self.assignment.exercises[index].name,
                name,
            ));
        }
        // The model's goes first: on a broken dependency the program might only hang.
        let mut best = on_model(session)?;
        best.notes.push(format!(
            "It was graded with the model solution's {name}, so that nothing is charged twice."
        ));
        let fits_model = best.compiler_message.is_none();
        // It may call something that only the student's own class has. Then that class is mended instead:
        // all of it, or failing that only what was charged.
        let exercise = &self.assignment.exercises[on];
        for only_charged in [false, true] {
            let is_charged = |check: &&Check| {
                !only_charged || result.errors.iter().any(|it| it.check == check.name)
            };
            let members = exercise
                .checks
                .iter()
                .filter(is_charged)
                .flat_map(|check| &check.members);
            let mended = mend::mended(unit, self.assignment, exercise, members);
            if let Some(mended) =
                mended.filter(|_| !fits_model && !best.is_perfect() && !result.errors.is_empty())
            {
                let mut found = self.examine(session, index, &mended, None)?;
                found
                    .notes
                    .push(format!("It was graded with the errors in {name} mended, so that nothing is charged twice."));
                best = if found.badness() < best.badness() {
                    found
                } else {
                    best
                };
            }
        }
        if best.is_perfect() {
            return Ok(best);
        }
        let as_written = self.examine(session, index, unit, together)?;
        let is_own_fault = best
            .compiler_message
            .as_ref()
            .is_some_and(|message| !message.contains(&model.main));
        if as_written.badness() < best.badness() {
            best = as_written;
        }
        if !fits_model && !is_own_fault && !best.is_perfect() {
            best.doubts.push(format!(
                "It does not fit the model solution's {name}, so its errors may come from its own."
            ));
        }
        Ok(best)
    }
}

/// A fault in the dependency that its own exercise did not charge costs one error here, and no more.
fn charge_copy(
    as_written: Findings,
    mut on_model: Findings,
    exercise: &str,
    file: &str,
) -> Findings {
    if on_model.badness() >= as_written.badness() {
        return as_written;
    }
    let shown = as_written
        .errors
        .iter()
        .find(|it| on_model.errors.iter().all(|other| other.check != it.check));
    let message = || Mistake {
        trace: Vec::from_iter(as_written.compiler_message.clone()),
        ..Mistake::default()
    };
    on_model.errors.push(Mistake {
        check: file.to_owned(),
        summary: format!("It fails because of a fault in the {file} that it was handed in with."),
        fingerprint: short_digest([exercise, file]),
        hint: None,
        ..shown
            .or(as_written.errors.first())
            .cloned()
            .unwrap_or_else(message)
    });
    on_model.doubts.push(format!(
        "It works better with the model solution's {file} than with its own, whose fault was not charged elsewhere."
    ));
    on_model
}
