//! Looks up what has been decided about one item for one submission.

use super::item_id::ItemId;
use crate::model::{Decisions, Ruling};

#[derive(Default)]
pub struct Decided {
    /// The latest ruling on the code as it is now.
    pub ruling: Option<Ruling>,
    pub comments: Vec<String>,
    /// The only rulings are for code that has changed since.
    pub is_stale: bool,
}

/// The decisions, as they apply to one version of one submission.
pub struct Rulings<'a> {
    pub decisions: &'a Decisions,
    pub submission: &'a str,
    pub digest: &'a str,
}

impl Rulings<'_> {
    pub fn on(&self, item: &ItemId) -> Decided {
        let mut decided = Decided::default();
        let mut ruled_on_other_code = false;
        for decision in &self.decisions.decisions {
            if !item.is(&decision.item) {
                continue;
            }
            let Some(digest_then) = decision.submissions.get(self.submission) else {
                continue;
            };
            if digest_then == self.digest {
                decided.ruling = decision.ruling.or(decided.ruling);
                decided.comments.extend(decision.comment.clone());
            } else if decision.ruling.is_some() {
                ruled_on_other_code = true;
            }
        }
        decided.is_stale = ruled_on_other_code && decided.ruling.is_none();
        decided
    }
}
