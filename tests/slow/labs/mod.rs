//! The kinds of lab whose wrong programs take long to debug. `tests/grader/labs/` has the rest.

mod data_files;
mod guessing_game;
mod many_answers;
mod python_functions;
mod suites;
