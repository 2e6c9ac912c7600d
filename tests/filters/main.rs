//! The six filters and the library behind them.

mod fraction;
mod games;
mod pig;
mod reading;
mod shuffler;
mod sqrt;
mod transcripts;

use assert_cmd::Command;
use proptest::test_runner::{Config, RngSeed};

/// Cargo builds all the binaries into one folder.
fn binary(name: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_BIN_EXE_big-fraction")).with_file_name(name)
}

fn filter(name: &str) -> Command {
    Command::new(binary(name))
}

/// What a filter prints for an input without a bad line.
fn answers(name: &str, input: impl Into<Vec<u8>>) -> String {
    let run = filter(name)
        .write_stdin(input)
        .assert()
        .success()
        .stderr("");
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// Property tests try the same values on every run.
fn seeded() -> Config {
    Config {
        cases: 128,
        rng_seed: RngSeed::Fixed(112),
        failure_persistence: None,
        ..Config::default()
    }
}
