//! Small tools for text that every other module uses.

mod decode;
mod digest;
mod pattern;
mod phrases;
mod visible;

pub use decode::{decode, decode_keeping_line_ends, decode_output, is_readable, is_uncertain};
pub use digest::{digest, short_digest};
pub use pattern::Pattern;
pub(crate) use pattern::regex;
pub use phrases::{count, list};
pub use visible::{clip, printable, visible};
