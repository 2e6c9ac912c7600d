//! Rust. It is run only as a whole program.

mod source;
mod trials;

use super::harness::dialect::Dialect;
use super::interface::Language;
use super::outline::Outline;

pub struct Rust;

impl Language for Rust {
    fn outline(&self, text: &str) -> Outline {
        source::outline(text)
    }

    fn canary(&self) -> Option<(&'static str, &'static str)> {
        Some(("rs", include_str!("Canary.rs")))
    }

    fn dialect(&self) -> Option<&'static Dialect> {
        Some(&trials::DIALECT)
    }
}
