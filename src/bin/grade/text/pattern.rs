//! Regular expressions: our own, and those that an instructor writes.

use ::regex::Regex;
use serde::Deserialize;

/// A regular expression that is compiled once.
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).expect("a valid pattern"));
        &*REGEX
    }};
}
pub(crate) use regex;

/// A regular expression in the settings.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern(Regex);

impl Pattern {
    pub fn ignoring_case(self) -> Self {
        // Only a pattern that was close to the limit on size can fail here.
        Regex::new(&format!("(?i){}", self.0.as_str())).map_or(self, Self)
    }
}

impl TryFrom<String> for Pattern {
    type Error = regex::Error;

    fn try_from(pattern: String) -> Result<Self, regex::Error> {
        Regex::new(&pattern).map(Self)
    }
}

impl std::ops::Deref for Pattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        &self.0
    }
}
