//! The right answers, in a form that a runner can match without knowing a check's settings.

mod calls;
mod range;
mod text;

pub use calls::statements;
pub use text::Text;
