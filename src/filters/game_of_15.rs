//! `game-of-15`: its strategies, and its own words in the games' dialogue.

use super::filter::{Filter, IntoFilter};
use super::game::{self, Dialogue, Narrated};
use crate::games::GameOf15;

/// Plays the game of 15: take 1, 2 or 3 of 15 chips in turn; whoever takes the last one wins
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  printf 'n\\n1\\n2\\n3\\n' | game-of-15")]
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
    #[value(name = "always-2")]
    Always2,
    Copy,
}

impl IntoFilter for Options {
    fn into_filter(self) -> Box<dyn Filter> {
        let strategy: game::Strategy<GameOf15> = match self.strategy {
            Strategy::Perfect => game::perfect(),
            Strategy::Random => game::random(self.seed),
            Strategy::Always2 => Box::new(take_two),
            Strategy::Copy => Box::new(copy_the_opponent),
        };
        Box::new(Dialogue::new(strategy))
    }
}

fn take_two(game: &GameOf15, _opponents_move: Option<u8>) -> Option<u8> {
    Some(game.chips().min(2))
}

/// With no move to copy, it takes two.
fn copy_the_opponent(game: &GameOf15, opponents_move: Option<u8>) -> Option<u8> {
    Some(game.chips().min(opponents_move.unwrap_or(2)))
}

impl Narrated for GameOf15 {
    fn after_move(&self) -> String {
        format!(" Chips left: {}.", self.chips())
    }

    fn why_illegal(&self, _: Option<u8>) -> String {
        let advice = match self.chips() {
            1 => "take 1, the last chip",
            2 => "take 1 or 2",
            _ => "take 1, 2 or 3",
        };
        advice.into()
    }
}
