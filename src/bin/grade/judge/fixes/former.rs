//! What release 0.1 called the failures that an error explains, so that its decisions still apply.
//!
//! It charged a check by the first case that it failed with stand-ins for the other failing checks,
//! and it charged each case that no check takes by itself.

use std::collections::BTreeSet;

use anyhow::Result;

use super::errors::Error;
use super::members::owners;
use crate::judge::changes::{AS_WRITTEN, with};
use crate::judge::evidence::fingerprint_of_output;
use crate::judge::examiner::{Examiner, FailedCase};
use crate::model::Cause;

/// `broken` has the checks that are charged.
pub fn fingerprints(
    examiner: &mut Examiner,
    error: &Error,
    broken: &[usize],
) -> Result<Vec<String>> {
    let exercise = examiner.exercise;
    let mut found = BTreeSet::from([fingerprint_of_output(examiner, &error.failed, broken)?]);
    let is_implicit = exercise.checks[error.failed.check].implicit;
    for (check, settings) in exercise.checks.iter().enumerate() {
        let is_explained = check == error.failed.check || (is_implicit && settings.implicit);
        if is_explained && let Some(case) = first_failure(examiner, check, &error.failed.patch)? {
            let patch = AS_WRITTEN.to_vec();
            let failed = FailedCase { check, case, patch };
            found.insert(fingerprint_of_output(examiner, &failed, broken)?);
        }
    }
    // Where the other mistakes have fixes, those have done what the stand-ins did.
    if error.cause == Cause::Unknown {
        let patch = stand_ins_for_others(examiner, error.failed.check)?;
        if examiner.can_build(&patch)? {
            let failed = FailedCase {
                patch,
                ..error.failed
            };
            found.insert(fingerprint_of_output(examiner, &failed, broken)?);
        }
    }
    Ok(found.into_iter().collect())
}

/// The first case that a check fails both as written and with a patch.
fn first_failure(examiner: &mut Examiner, check: usize, patch: &[usize]) -> Result<Option<usize>> {
    let exercise = examiner.exercise;
    for case in exercise.visible_first(&exercise.checks[check].cases) {
        if !examiner.counts(AS_WRITTEN, case)? {
            continue;
        }
        let as_written = examiner.case(AS_WRITTEN, check, case)?;
        if !as_written.passed()
            && (as_written.hung() || !examiner.case(patch, check, case)?.passed())
        {
            return Ok(Some(case));
        }
    }
    Ok(None)
}

fn stand_ins_for_others(examiner: &mut Examiner, check: usize) -> Result<Vec<usize>> {
    let changes = std::rc::Rc::clone(&examiner.changes);
    let mut patch = Vec::new();
    let mut names = BTreeSet::new();
    // A stand-in is listed before the solution's version of the same member.
    for (number, candidate) in changes.list.iter().enumerate() {
        let Some(name) = candidate.supplied_member() else {
            continue;
        };
        let owners = owners(examiner.exercise, name);
        let mut fails = false;
        for &owner in &owners {
            fails |= first_failure(examiner, owner, AS_WRITTEN)?.is_some();
        }
        if fails && !owners.contains(&check) && changes.fits(&patch, number) && names.insert(name) {
            patch = with(&patch, &[number]);
        }
    }
    Ok(patch)
}
