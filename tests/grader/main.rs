//! `grade`, through its command line, with the real toolchains.

mod mistakes;
mod planted;
mod support;
