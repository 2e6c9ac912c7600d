//! Grades a game program by playing against it. Any strategy and any wording are allowed, so the
//! referee follows the position, and checks only the rules.
//!
//! Start at `verdict`. Each file imports only from its own row and the rows above:
//!
//! | Files | Job |
//! |---|---|
//! | `settings`, `found` | What the instructor writes, and what is stored of a game |
//! | `position` | The true state of a game |
//! | `screen`, `talk` | A program's output as sentences and numbers, and the typing between them |
//! | `typing`, `questions` | What might have to be typed: a move, or an answer before the game |
//! | `numbers`, `board`, `endings` | What output might show: the pile and the move, a board, the winner |
//! | `dialogue`, `reading` | The choices among those that fit one program, and what its output then means |
//! | `umpire`, `seat` | One game, held to the rules |
//! | `rehearsal`, `discovery` | Finding a program's dialogue, by games that are played blind |
//! | `opponent`, `probe`, `walk` | Every game that an opponent can bring about, or a sample |
//! | `naming`, `strength`, `causes`, `verdict` | From all those games to the rules that are charged |
//! | `duel` | Two programs against each other |
//!
//! An `Ending` is how a process ended. How a *game* ended is an `End`, and `endings` reads its words.

mod board;
mod causes;
mod dialogue;
mod discovery;
mod duel;
mod endings;
mod found;
mod naming;
mod numbers;
mod opponent;
mod position;
mod probe;
mod questions;
mod reading;
mod rehearsal;
mod screen;
#[cfg(test)]
mod scripted;
mod seat;
mod settings;
mod strength;
mod talk;
#[cfg(test)]
mod tests;
mod typing;
mod umpire;
mod verdict;
mod walk;

pub use causes::Charge;
pub use discovery::{Attempts, Plan};
pub use duel::{Duel, duel, sides, usual_dialogue};
pub use found::{
    Absence, Coverage, Forfeit, GameCrash, GameDoubt, GameResult, GameRule, PileRules, Strength,
    Unfollowed, UnreadEnding, Violation,
};
pub use opponent::{Opponent, Record};
#[cfg(any(test, feature = "fuzz"))]
pub use rehearsal::fuzz;
pub use seat::Side;
pub use settings::{EndOfInput, GameName, RefereeSettings};
pub use talk::{Launcher, plain};
pub use verdict::{GameReport, Verdict, examine, play, rules_asked_for};
