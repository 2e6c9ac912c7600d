//! What an assignment asks of the code itself, which output cannot show.

use serde::{Deserialize, Serialize};

use crate::model::{Location, Points, WarningKind};
use crate::referee::UnreadEnding;
use crate::rules::{Rule, Verdict};

/// Something in a program's code that a person may want to read. A rule that is kept has none.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Requirement {
    /// `results.json` has a sentence under `text`, so the value is stored beside it.
    #[serde(rename = "text_value")]
    pub concern: Concern,
    /// What is taken off for it: zero when it is met or waived. Absent while it is open.
    pub cost: Option<Points>,
}

impl Requirement {
    /// As it stands before any review.
    pub fn new(concern: Concern) -> Self {
        let cost = concern.automatic_cost();
        Self { concern, cost }
    }

    /// Nothing is taken off for it until the instructor decides.
    pub fn is_open(&self) -> bool {
        self.cost.is_none()
    }

    /// The grader should have judged it and could not, so the score is provisional until someone has.
    pub fn holds_the_score_back(&self) -> bool {
        self.is_open() && matches!(self.concern, Concern::Ending(_))
    }

    /// Whether students should read of it even when they have full marks.
    pub fn is_news(&self) -> bool {
        let is_warning = matches!(self.concern, Concern::Warnings { .. });
        let is_compile_fix = matches!(self.concern, Concern::CompileFix { .. });
        is_warning || is_compile_fix || (self.is_open() && self.concern.is_broken_rule())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Concern {
    /// The instructor's own sentence, which only a person can check.
    Unchecked(String),
    /// Such a sentence that the assignment no longer has, and that a stored decision is about.
    Withdrawn(String),
    Rule {
        rule: Rule,
        verdict: Verdict,
    },
    /// It was graded with the one small change that makes it compile, at the rubric's cost.
    CompileFix {
        cost: Points,
    },
    /// A game's last sentence, which only a person can tell to be true.
    Ending(UnreadEnding),
    /// The compiler's warnings of one kind.
    Warnings {
        kind: WarningKind,
        lines: Vec<WarnedLine>,
    },
}

impl Concern {
    /// What it costs with no review. A rule costs nothing unless it is surely broken.
    pub fn automatic_cost(&self) -> Option<Points> {
        match self {
            Self::Rule { rule, .. } if self.is_broken_rule() => rule.cost,
            Self::CompileFix { cost } => Some(*cost),
            _ => None,
        }
    }

    pub fn is_broken_rule(&self) -> bool {
        matches!(
            self,
            Self::Rule {
                verdict: Verdict::Broken { .. },
                ..
            }
        )
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WarnedLine {
    pub location: Location,
    /// The compiler's own words.
    pub message: String,
}
