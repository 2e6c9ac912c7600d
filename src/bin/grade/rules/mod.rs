//! Judges an assignment's rules, such as "use recursion", on a program's syntax trees.
//!
//! Each file imports only from those that are listed before it:
//!
//! | Files | Job |
//! |---|---|
//! | `rule`, `settings` | A rule, as it is stored and as the instructor writes it |
//! | `grammar`, `facts` | How the languages differ, and what is kept of a file |
//! | `functions`, `variables`, `imports`, `mentions` | One kind of fact each |
//! | `read` | One walk over a tree that gathers them |
//! | `program`, `resolve` | All the files together, and what each name in them means |
//! | `reach` | Which code the cases can run |
//! | `sightings` | The lines that a verdict rests on |
//! | `forbid`, `require`, `verdicts` | The verdicts |
//!
//! There is no type checker here. Where a name could mean two things, the verdict is "unsure".

mod facts;
mod forbid;
mod functions;
mod grammar;
mod imports;
mod mentions;
mod program;
mod reach;
mod read;
mod require;
mod resolve;
mod rule;
mod settings;
mod sightings;
#[cfg(test)]
mod tests;
mod variables;
mod verdicts;

pub use program::{Role, RuleFile};
pub use reach::Entries;
pub use rule::{Demand, Rule, Uncertainty, Verdict};
pub use settings::{RuleSettings, collect};
pub use verdicts::verdicts;
