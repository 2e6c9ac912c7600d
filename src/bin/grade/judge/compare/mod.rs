//! Judges one run against its answer. Start at `verdict`, which tells the kinds of case apart.

pub mod calls;
pub mod mismatch;
pub mod output;
pub mod prompts;
pub mod reading;
pub mod signature;
pub mod suite;
pub mod validator;
pub mod verdict;
pub mod written;
