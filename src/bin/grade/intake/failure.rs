//! Why a file could not be read, in a library's own words.

use std::fmt::Display;

use crate::results::FailureCause;

pub fn damaged(error: impl Display) -> FailureCause {
    FailureCause::Damaged(error.to_string())
}

pub fn failed(error: impl Display) -> FailureCause {
    FailureCause::Other(error.to_string())
}
