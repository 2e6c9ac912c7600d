//! The words by which a program asks for chance or for the time.
//!
//! They say which programs are worth running again. One that then varies goes to review unfixed.

pub const RANDOM_WORDS: [&str; 11] = [
    "random",
    "Random",
    "rand",
    "random_device",
    "default_rng",
    "SecureRandom",
    "ThreadLocalRandom",
    "secrets",
    "urandom",
    "uuid",
    "RandomState",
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
