//! Grades a game program by playing against it. Any strategy and any wording are allowed, so the
//! referee keeps the true position itself, and checks only the rules.
//!
//! It works in two steps. First comes the `discovery` of how this program talks. The referee answers
//! its questions, types a few games blind, and tries every way of reading what came back. It keeps
//! the way by which those games were most nearly legal. Suppose that it types `1` and reads
//! `I take 2. 12 are left.` From a pile of 15, the only reading that fits is that the first number is
//! the program's move and the second is the pile.
//!
//! Then comes the `examination`, in new games, so that no wrong guess is held against a student. The
//! referee plays every game that an opponent can bring about, replays a few with an illegal move in
//! them, and charges each broken rule once.
//!
//! Both steps rest on `game`, which holds one program to the rules for one game, and on `output`,
//! which finds numbers, boards, questions and winners in text. A `duel` seats two programs at once.

mod discovery;
mod duel;
mod examination;
mod found;
mod game;
mod output;
#[cfg(test)]
mod scripted;
mod settings;
#[cfg(test)]
mod tests;

#[cfg(any(test, feature = "fuzz"))]
pub use discovery::fuzz;
pub use discovery::{Attempts, Plan};
pub use duel::{Duel, duel, sides, usual_dialogue};
pub use examination::causes::Charge;
pub use examination::opponent::{Opponent, Record};
pub use examination::report::{GameReport, play, rules_asked_for};
pub use examination::{Verdict, examine};
pub use found::{
    Absence, Coverage, Forfeit, GameCrash, GameDoubt, GameResult, GameRule, PileRules, Strength,
    Unfollowed, UnreadEnding, Violation,
};
pub use game::seat::Side;
pub use game::talk::{Launcher, plain};
pub use settings::{EndOfInput, GameName, RefereeSettings};
