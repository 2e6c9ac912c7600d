//! The part of `grade run` that is about late work.

use std::path::Path;

use anyhow::{Result, bail};

use super::terminal::warn;
use crate::assignment::Assignment;
use crate::intake::{Extensions, Origin, Roster};
use crate::results::{HandIn, LateDoubt, LatePolicy, Results};
use crate::score;

pub struct Deadlines {
    policy: LatePolicy,
    extensions: Option<Extensions>,
}

impl Deadlines {
    /// Absent when the assignment has none.
    pub fn read(
        assignment: &Assignment,
        sheet: Option<&Path>,
        roster: Option<&Roster>,
    ) -> Result<Option<Self>> {
        let Some(policy) = assignment.late else {
            if sheet.is_some() {
                bail!("--extensions needs a deadline to extend: add [late] to assignment.toml");
            }
            return Ok(None);
        };
        let extensions = sheet.map(|path| Extensions::read(path, &policy, roster));
        Ok(Some(Self {
            policy,
            extensions: extensions.transpose()?,
        }))
    }

    /// `hand_ins` has what the download said of each submission.
    pub fn apply(&self, results: &mut Results, mut hand_ins: Vec<HandIn>, roster: Option<&Roster>) {
        let mut unknown_ids = Vec::new();
        let mut awaited = Vec::new();
        if let Some(extensions) = &self.extensions {
            unknown_ids = extensions.hand_out(&results.submissions, &mut hand_ins);
            awaited = extensions.awaited(results, &self.policy);
        }
        let mut given = hand_ins.iter().flat_map(|hand_in| &hand_in.extensions);
        let has_extensions = given.any(Option::is_some);
        if let Some(roster) = roster {
            for (submission, hand_in) in results.submissions.iter().zip(&mut hand_ins) {
                roster.add_time(submission, hand_in);
                roster.add_deadlines(submission, hand_in, &self.policy);
            }
        }
        score::find_late_work(results, self.policy, &hand_ins);
        if let Some(late_work) = &mut results.late_work {
            late_work.has_extensions = has_extensions;
            late_work.unknown_ids = unknown_ids;
            late_work.awaited = awaited;
        }
    }

    /// A forgotten option must not make students late.
    pub fn require_extensions_of(&self, earlier: &Results) -> Result<()> {
        let had_some = (earlier.late_work.as_ref())
            .is_some_and(|late| late.has_extensions || !late.awaited.is_empty());
        if had_some && self.extensions.is_none() {
            bail!(
                "the last run had extensions, which this one would take away: give --extensions \
                 again, or give it a sheet with only its headings if there are none now"
            );
        }
        Ok(())
    }

    /// Names the option that seems to have been left out.
    pub fn advise(results: &Results, origin: Origin) {
        let mut late = results.counting().filter_map(|one| one.lateness.as_ref());
        if origin == Origin::Moodle && late.any(|late| late.doubt == Some(LateDoubt::NoTime)) {
            warn(
                "Moodle's download does not say when work was handed in. Its grading worksheet \
                 does: give that to --roster, in English.",
            );
        }
    }
}
