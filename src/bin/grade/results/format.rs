//! The format number that every stored file carries.

use anyhow::{Result, bail};
use serde::Deserialize;

/// The format of `assignment.toml`, `results.json` and `decisions.toml` that this release writes.
pub const FORMAT: u32 = 1;

/// Just enough of a stored file to tell whether the rest can be understood.
#[derive(Deserialize)]
pub struct Versioned {
    format: Option<u32>,
}

impl Versioned {
    pub fn check(self) -> Result<()> {
        if let Some(format) = self.format
            && format != FORMAT
        {
            bail!(
                "it has format {format}, and this release reads format {FORMAT}: \
                 install a newer grade"
            );
        }
        Ok(())
    }
}
