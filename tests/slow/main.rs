//! The slow tests of `grade`: the exhaustive sweeps, the comparisons with `--fresh`, and the
//! browser. `cargo test` leaves them out, and `scripts/test-slow.sh` runs them.

#[path = "../support/mod.rs"]
pub mod support;

mod as_written;
mod assignments;
mod broken_jvms;
mod call_values;
mod canaries;
mod compile_fixes;
mod courses;
mod durability;
mod feedback;
mod fixes;
mod forks;
mod frameworks;
mod game_faults;
mod games;
mod gradebooks;
mod gradescope;
mod gradescope_suites;
mod java_25;
mod java_calls;
mod kit;
mod labs;
mod library_calls;
mod manual;
mod misbehaviour;
mod mistakes;
mod native;
mod packaging;
mod pages;
mod pig;
mod portability;
mod proof;
mod provided;
mod python_loading;
mod readmes;
mod released;
mod review;
mod rules;
mod sample_games;
mod starters;
mod styles;
mod suites;
mod validators;
mod versions;
mod warm;
