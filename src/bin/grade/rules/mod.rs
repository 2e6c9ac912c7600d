//! Judges an assignment's rules, such as "use recursion", by what `syntax/` says of a program.
//!
//! `facts` gathers that for one file, and `program` puts the files together. `resolve` works out
//! which function each name may mean, and `reach` which code the cases can run. `forbid` and
//! `require` then give the `verdicts`.
//!
//! There is no type checker here. Where a name could mean two things, the verdict is "unsure".

mod facts;
mod forbid;
mod program;
mod reach;
mod require;
mod resolve;
mod rule;
mod settings;
mod sightings;
#[cfg(test)]
mod tests;
mod verdicts;

pub use program::{Role, RuleFile};
pub use reach::Entries;
pub use rule::{Demand, Rule, Uncertainty, Verdict};
pub use settings::{RuleSettings, collect};
pub use verdicts::verdicts;
