//! The kinds of lab, each graded from its starter for a small class of right and wrong programs.

mod c_header;
mod java_class;
mod points_per_test;
mod rules;
