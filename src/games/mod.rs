//! Two games for two players, with their rules and perfect play.
//!
//! ```
//! use answer_key::games::{Game, GameOf15, Outcome, Player};
//!
//! let mut game = GameOf15::default();
//! while let Some(chips) = game.best_move() {
//!     game = game.play(chips).unwrap();
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Win(Player::First)));
//! ```

mod game;
mod game_of_15;
mod tic_tac_toe;

pub use game::{Game, Outcome, Player};
pub use game_of_15::GameOf15;
pub use tic_tac_toe::TicTacToe;
