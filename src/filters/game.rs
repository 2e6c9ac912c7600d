//! The dialogue that both games share.

use std::io::{self, Write};

use super::filter::{AfterStart, Failure, Filter, quote};
use crate::games::{Game, Outcome, Player};

const QUESTION: &str = "Do you want to go first? (y/n)";

/// What a game's dialogue says for itself.
pub trait Narrated: Game {
    /// What follows `I take N.` once the move is made.
    fn after_move(&self) -> String;

    /// What follows `Illegal move:`. The choice is `None` when the line was no small number.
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

#[derive(Clone, Copy)]
struct GameUnderWay<G> {
    position: G,
    program_side: Player,
}

pub struct Dialogue<G> {
    strategy: Strategy<G>,
    /// Between games there is none, and the next line says who goes first.
    game: Option<GameUnderWay<G>>,
}

impl<G: Narrated> Dialogue<G> {
    pub fn new(strategy: Strategy<G>) -> Self {
        Self {
            strategy,
            game: None,
        }
    }

    /// Moves if it is the program's turn, then ends the game or asks for the next move.
    fn play_on(
        &mut self,
        mut game: GameUnderWay<G>,
        opponents_move: Option<u8>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let position = game.position;
        if position.turn() == game.program_side && position.outcome().is_none() {
            let choice = (self.strategy)(&position, opponents_move);
            let choice = choice.expect("a game under way has a move");
            game.position = position.play(choice).expect("strategies move legally");
            writeln!(out, "I take {choice}.{}", game.position.after_move())?;
        }
        let result = match game.position.outcome() {
            None => {
                self.game = Some(game);
                return ask_for_a_move::<G>(out);
            }
            Some(Outcome::Draw) => "Draw.",
            Some(Outcome::Win(winner)) if winner == game.program_side => "I win.",
            Some(Outcome::Win(_)) => "You win.",
        };
        self.game = None;
        writeln!(out, "{result}\n{QUESTION}")
    }

    fn take_opponents_move(
        &mut self,
        mut game: GameUnderWay<G>,
        command: &str,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let choice = command.parse().ok();
        if let Some(choice) = choice
            && let Some(next) = game.position.play(choice)
        {
            game.position = next;
            writeln!(out, "You take {choice}.{}", next.after_move())?;
            return self.play_on(game, Some(choice), out);
        }
        // Refusing a move is part of the game, so this is no bad line.
        writeln!(out, "Illegal move: {}.", game.position.why_illegal(choice))?;
        ask_for_a_move::<G>(out)
    }
}

fn ask_for_a_move<G: Game>(out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "Your move (1-{}):", G::HIGHEST_MOVE)
}

/// The program's side, from the answer to the opening question.
fn program_side(answer: &str) -> Result<Player, String> {
    match answer {
        "y" | "yes" => Ok(Player::Second),
        "n" | "no" => Ok(Player::First),
        _ => Err(format!(
            "{} does not say who goes first: type y or n",
            quote(answer)
        )),
    }
}

impl<G: Narrated> Filter for Dialogue<G> {
    fn start(&mut self, out: &mut dyn Write) -> io::Result<AfterStart> {
        writeln!(out, "{QUESTION}")?;
        Ok(AfterStart::ReadInput)
    }

    fn answer(&mut self, command: &str, out: &mut dyn Write) -> Result<(), Failure> {
        if let Some(game) = self.game {
            self.take_opponents_move(game, command, out)?;
        } else {
            let new_game = GameUnderWay {
                position: G::default(),
                program_side: program_side(command)?,
            };
            self.play_on(new_game, None, out)?;
        }
        Ok(())
    }
}
