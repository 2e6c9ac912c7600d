//! The small changes that might make a program compile. `grading/compile_fix` tries them.
//!
//! | Files | What they are for |
//! |---|---|
//! | `rejected` | A file, with what its compiler said of it |
//! | `imports`, `names`, `declarations`, `complaints` | Changes that a message points to |
//! | `quotes`, `braces`, `indentation`, `punctuation` | Changes to a file that does not parse |
//! | `search` | Puts them in order, and drops those that are not worth a build |
//!
//! Only an import adds a line. Every other change leaves each line its number.

mod braces;
mod complaints;
mod declarations;
mod imports;
mod indentation;
mod names;
mod punctuation;
mod quotes;
mod rejected;
mod search;
#[cfg(test)]
mod tests;

pub use rejected::place_in_message;
pub use search::repaired_texts;
