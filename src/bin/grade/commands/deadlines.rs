//! The part of `grade run` that is about late work.

use std::path::Path;

use anyhow::{Result, bail};

use super::terminal::warn;
use crate::assignment::Assignment;
use crate::intake::{Extensions, Origin, Roster};
use crate::model::{HandIn, LateDoubt, LatePolicy, Results};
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
        if let Some(roster) = roster {
            for (submission, hand_in) in results.submissions.iter().zip(&mut hand_ins) {
                roster.add_to_hand_in(submission, hand_in);
            }
        }
        let mut unknown_ids = Vec::new();
        if let Some(extensions) = &self.extensions {
            unknown_ids = extensions.hand_out(&results.submissions, &mut hand_ins);
        }
        score::find_late_work(results, self.policy, &hand_ins);
        if let Some(late_work) = &mut results.late_work {
            late_work.unknown_ids = unknown_ids;
        }
    }

    /// Names the options that seem to have been left out.
    pub fn advise(&self, results: &Results, earlier: Option<&Results>, origin: Origin) {
        let before = earlier.and_then(|earlier| earlier.late_work.as_ref());
        if self.extensions.is_none() && before.is_some_and(|late| late.has_extensions) {
            warn(
                "The last run had extensions and this one has none, so those students may now be \
                 late. To keep them, run it again with --extensions.",
            );
        }
        let mut late = results.counting().filter_map(|one| one.lateness.as_ref());
        if origin == Origin::Moodle && late.any(|late| late.doubt == Some(LateDoubt::NoTime)) {
            warn(
                "Moodle's download does not say when work was handed in. Its grading worksheet \
                 does: give that to --roster, in English.",
            );
        }
    }
}
