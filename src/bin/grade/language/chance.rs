//! The signs by which a program's source asks for chance or for the time.
//!
//! They only say which programs are worth many more runs, however slow those are. Whether a program
//! varies is decided by its runs. One with none of these signs is run again only where it fails, or
//! where that costs next to nothing.

use crate::text::regex;

/// A sign is some words that are all in one file.
pub type Sign = &'static [&'static str];

pub const SIGNS_OF_CHANCE: [Sign; 16] = [
    &["random"],
    &["Random"],
    &["rand"],
    &["srand"],
    &["mt19937"],
    &["random_device"],
    &["default_rng"],
    &["SecureRandom"],
    &["ThreadLocalRandom"],
    &["secrets"],
    &["urandom"],
    &["uuid"],
    &["RandomState"],
    &["Collections", "shuffle"],
    // Rust's tables have another order in each run.
    &["std", "HashMap"],
    &["std", "HashSet"],
];

pub const CLOCK_WORDS: [&str; 11] = [
    "time",
    "datetime",
    "clock",
    "chrono",
    "nanoTime",
    "currentTimeMillis",
    "LocalDate",
    "LocalDateTime",
    "LocalTime",
    "Date",
    "Instant",
];

/// Whether it makes one of Java's unchangeable sets or maps. Each JVM draws their order once.
pub fn may_vary_between_jvms(text: &str) -> bool {
    regex!(r"\b(?:Set|Map)\s*\.\s*(?:of|ofEntries|copyOf)\b|\btoUnmodifiable(?:Set|Map)\b")
        .is_match(text)
}
