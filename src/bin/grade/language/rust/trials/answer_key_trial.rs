// Runs beside a student's program in Rust while changes to it are tried. It becomes a module of
// that program, and is no part of the grader itself.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

const SETTINGS_FILE: &str = ".answer-key-trial";
const MOST_LINES: usize = 16_384;

// The places of the settings in that file.
const VARIANT: usize = 0;
const FUEL: usize = 1;
const REPORTS: usize = 2;

static SETTINGS: OnceLock<Vec<u64>> = OnceLock::new();
static STEPS: AtomicU64 = AtomicU64::new(0);
const UNMARKED: AtomicBool = AtomicBool::new(false);
static MARKED: [AtomicBool; MOST_LINES] = [UNMARKED; MOST_LINES];

fn setting(place: usize) -> u64 {
    let settings = SETTINGS.get_or_init(|| {
        let text = std::fs::read_to_string(SETTINGS_FILE).unwrap_or_default();
        let words = text.split_whitespace();
        words.filter_map(|word| word.parse().ok()).collect()
    });
    settings[place]
}

pub fn variant() -> u64 {
    setting(VARIANT)
}

pub fn step() {
    let steps = STEPS.fetch_add(1, Ordering::Relaxed) + 1;
    if steps.is_power_of_two() && setting(REPORTS) == 1 {
        eprintln!("answer-key-steps {}", steps);
    }
    if steps > setting(FUEL) {
        eprintln!("answer-key-out-of-fuel");
        std::process::exit(1);
    }
}

pub fn mark(line: usize) {
    if setting(REPORTS) == 1 && !MARKED[line % MOST_LINES].swap(true, Ordering::Relaxed) {
        eprintln!("answer-key-line {}", line);
    }
}
