//! Judges an assignment's rules, such as "use recursion", on a program's syntax trees.
//!
//! Each file imports only from those that are listed before it:
//!
//! | Files | Job |
//! |---|---|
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
mod sightings;
#[cfg(test)]
mod tests;
mod variables;
mod verdicts;

pub use forbid::is_name;
pub use program::{Role, RuleFile};
pub use reach::Entries;
pub use verdicts::verdicts;
