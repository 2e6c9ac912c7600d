//! Who is going to read a report.

use crate::results::{FixShown, Results};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// They see no hidden case, nothing about another team, and no suspicion.
    Students,
    Instructor,
}

/// An audience, with how much it is told of a fix.
#[derive(Clone, Copy)]
pub struct Reader {
    pub audience: Audience,
    pub fix_shown: FixShown,
}

impl Reader {
    pub const INSTRUCTOR: Self = Self {
        audience: Audience::Instructor,
        fix_shown: FixShown::Patch,
    };

    pub fn new(audience: Audience, results: &Results) -> Self {
        match audience {
            Audience::Instructor => Self::INSTRUCTOR,
            Audience::Students => Self {
                audience,
                fix_shown: results.fix_shown,
            },
        }
    }
}
