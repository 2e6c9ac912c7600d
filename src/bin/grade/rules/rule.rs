//! A rule, and what is found about it.

use serde::{Deserialize, Serialize};

use crate::model::{Location, Points};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub demand: Demand,
    /// It holds only for this function, and for those of the program's own that this calls.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<String>,
    /// Without one, those who break it are listed for review.
    pub cost: Option<Points>,
}

/// Review items are named by the stored form of these, so a variant keeps its name and its fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Demand {
    /// Keywords, and names in the library that may be neither called nor imported.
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
    /// The rule is for one function, and the program defines none of that name.
    NoSuchFunction,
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
