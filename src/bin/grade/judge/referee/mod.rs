//! Grades a game program by playing against it. Any strategy is allowed, so only the rules are
//! checked.
//!
//! Each file builds on those above it:
//!
//! - `position` adds to the library's games what the referee needs to know about them.
//! - `reading` says what a program's output means, and how a move is typed.
//! - `seat` holds one running program to the rules, turn by turn.
//! - `duel` plays two programs against each other.
//! - `opponent` plays one whole game against a program, and keeps a record of it.
//! - `probe` replays games with an illegal move typed in.
//! - `walk` plays every possible game on one side, or a sample of them.
//! - `strength` says how well the program played, and `causes` which broken rules to charge.
//! - `verdict` puts all that together.

mod causes;
mod duel;
mod opponent;
mod position;
mod probe;
mod reading;
#[cfg(test)]
mod scripted;
mod seat;
mod strength;
mod verdict;
mod walk;

pub use causes::Charge;
pub use duel::{Duel, duel};
#[cfg(any(test, feature = "fuzz"))]
pub use reading::read;
pub use verdict::examine;
