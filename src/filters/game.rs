//! The dialogue that both games share.

use std::io::{self, Write};

use super::{Failure, Filter, quote};
use crate::games::{Game, Outcome, Player};

const QUESTION: &str = "Do you want to go first? (y/n)";

/// What a game's dialogue says for itself.
pub trait Narrated: Game {
    /// What follows `I take N.` once the move is made.
    fn after_move(&self) -> String;
    fn why_illegal(&self, choice: Option<u8>) -> String;
}

/// Chooses a move from the position and the opponent's last move.
pub type Strategy<G> = Box<dyn FnMut(&G, Option<u8>) -> Option<u8>>;

pub fn perfect<G: Game>() -> Strategy<G> {
    Box::new(|game, _| game.best_move())
}

pub fn random<G: Game>(seed: Option<u64>) -> Strategy<G> {
    let mut random = seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
    Box::new(move |game, _| random.choice(game.moves().collect::<Vec<u8>>()))
}

pub struct Dialogue<G> {
    strategy: Strategy<G>,
    /// The game under way, and the program's side in it.
    game: Option<(G, Player)>,
}

impl<G: Narrated> Dialogue<G> {
    pub fn new(strategy: Strategy<G>) -> Self {
        Self {
            strategy,
            game: None,
        }
    }

    /// Moves if it is the program's turn, then ends the game or asks for the next move.
    fn go_on(
        &mut self,
        mut game: G,
        side: Player,
        last: Option<u8>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if game.turn() == side && game.outcome().is_none() {
            let choice = (self.strategy)(&game, last).expect("a game under way has a move");
            game = game.play(choice).expect("strategies move legally");
            writeln!(out, "I take {choice}.{}", game.after_move())?;
        }
        self.game = game.outcome().is_none().then_some((game, side));
        match game.outcome() {
            None => writeln!(out, "Your move (1-{}):", G::HIGHEST_MOVE),
            Some(Outcome::Draw) => writeln!(out, "Draw.\n{QUESTION}"),
            Some(Outcome::Win(winner)) if winner == side => writeln!(out, "I win.\n{QUESTION}"),
            Some(Outcome::Win(_)) => writeln!(out, "You win.\n{QUESTION}"),
        }
    }
}

impl<G: Narrated> Filter for Dialogue<G> {
    fn start(&mut self, out: &mut dyn Write) -> io::Result<bool> {
        writeln!(out, "{QUESTION}").map(|()| true)
    }

    fn answer(&mut self, command: &str, out: &mut dyn Write) -> Result<(), Failure> {
        let Some((game, side)) = self.game else {
            let side = match command {
                "y" | "yes" => Player::Second,
                "n" | "no" => Player::First,
                _ => {
                    return Err(format!(
                        "{} does not say who goes first: type y or n",
                        quote(command)
                    )
                    .into());
                }
            };
            return Ok(self.go_on(G::default(), side, None, out)?);
        };
        let choice = command.parse().ok();
        let next = choice.and_then(|choice| Some((choice, game.play(choice)?)));
        match next {
            Some((choice, next)) => writeln!(out, "You take {choice}.{}", next.after_move())?,
            None => writeln!(out, "Illegal move: {}.", game.why_illegal(choice))?,
        }
        Ok(self.go_on(next.map_or(game, |(_, next)| next), side, choice, out)?)
    }
}
