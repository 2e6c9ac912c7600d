//! What an assignment asks of the code itself, which output cannot show.

use serde::{Deserialize, Serialize};

use super::game::UnreadEnding;
use super::mistake::Location;
use super::points::Points;
use super::warning::WarningKind;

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub demand: Demand,
    /// Without one, those who break it are listed for review.
    pub cost: Option<Points>,
}

/// Review items are named by the stored form of these, so a variant keeps its name and its fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Demand {
    /// Names in the library that may be neither called nor imported.
    Forbid(Vec<String>),
    /// At least this many recursive functions.
    Recursion(usize),
    /// At least this many loops.
    Loops(usize),
}

/// What the syntax tree shows about a rule that is not plainly kept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Broken {
        /// How many forbidden uses, loops or recursive functions there are.
        found: usize,
        /// Where those are. With no recursive function, where the other functions are.
        lines: Vec<Location>,
    },
    Unsure {
        why: Uncertainty,
        lines: Vec<Location>,
    },
}

/// Why the tree cannot tell. Where several apply, the first is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Uncertainty {
    NoGrammar,
    PartlyParsed,
    /// A name could mean more than one thing.
    AmbiguousName,
    /// The code finds functions by name while it runs, as with `getattr` or `eval`.
    Reflection,
    /// The body of a C macro has no tree.
    Macro,
    /// A `goto` or a `forEach` may stand for a loop.
    LikeALoop,
    /// The code that decides it is unused, or is the student's own test.
    NotReached,
}
