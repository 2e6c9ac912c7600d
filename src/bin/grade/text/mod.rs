//! Small tools for text that every other module uses.
//!
//! `decode` turns bytes into text, and `visible` makes text safe to show. `phrases` writes counts
//! and lists, `pattern` has regular expressions, and `digest` has the hashes that name things.
//! `path` takes the name out of a path.

mod decode;
mod digest;
mod path;
mod pattern;
mod phrases;
mod visible;

pub use decode::{decode, decode_names, decode_output, is_readable, is_uncertain};
pub use digest::{digest, short_digest};
pub use path::{clash, file_name};
pub use pattern::Pattern;
pub(crate) use pattern::regex;
pub use phrases::{count, list};
pub use visible::{clip, printable, visible};
