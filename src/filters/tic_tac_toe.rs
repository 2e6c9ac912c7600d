//! `tic-tac-toe`: its strategies, and the board that it draws in the games' dialogue.

use super::filter::{Filter, IntoFilter};
use super::game::{self, Dialogue, Narrated};
use crate::games::{Player, TicTacToe};

/// Plays tic-tac-toe on squares 1 to 9, counted from the top left; whoever starts is X
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  printf 'n\\n2\\n9\\n4\\n' | tic-tac-toe")]
pub struct Options {
    /// How the program chooses its moves
    #[arg(long, value_enum, default_value = "perfect")]
    strategy: Strategy,
    /// Make the random strategy repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Clone, clap::ValueEnum)]
enum Strategy {
    Perfect,
    Random,
}

impl IntoFilter for Options {
    fn into_filter(self) -> Box<dyn Filter> {
        let strategy: game::Strategy<TicTacToe> = match self.strategy {
            Strategy::Perfect => game::perfect(),
            Strategy::Random => game::random(self.seed),
        };
        Box::new(Dialogue::new(strategy))
    }
}

impl Narrated for TicTacToe {
    fn after_move(&self) -> String {
        let mark = |square: u8| match self.owner(square) {
            Some(Player::First) => 'X',
            Some(Player::Second) => 'O',
            None => char::from(b'0' + square),
        };
        let rows = [1, 4, 7]
            .map(|left| format!(" {} | {} | {}", mark(left), mark(left + 1), mark(left + 2)));
        format!("\n{}", rows.join("\n---+---+---\n"))
    }

    fn why_illegal(&self, choice: Option<u8>) -> String {
        match choice {
            Some(square) if self.owner(square).is_some() => format!("square {square} is taken"),
            _ => "take a free square from 1 to 9".into(),
        }
    }
}
