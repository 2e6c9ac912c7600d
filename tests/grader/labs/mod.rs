//! The kinds of lab, each graded from its starter for a small class of right and wrong programs.

mod c_header;
mod data_files;
mod guessing_game;
mod java_class;
mod many_answers;
mod points_per_test;
mod python_functions;
mod rules;
mod suites;
