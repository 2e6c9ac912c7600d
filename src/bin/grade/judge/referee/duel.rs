//! Two programs in one game. Each one's moves are typed into the other.

use answer_key::games::{GameOf15, Outcome, Player, TicTacToe};
use anyhow::Result;

use super::position::Position;
use super::seat::{Breach, Seat};
use crate::assignment::{Dialogue, GameName};
use crate::execute::{Conversation, Exit, Limit};
use crate::model::Forfeit;
use crate::text::clip;

/// How much of a crashed program's message is kept.
const MESSAGE_BYTES: usize = 120;

pub struct Duel {
    /// Both programs' moves, in order.
    pub moves: Vec<u8>,
    pub outcome: Outcome,
    /// Why the loser lost, unless the moves decided it.
    pub forfeit: Option<Forfeit>,
}

pub fn duel<'a>(
    dialogue: &'a Dialogue,
    first: Box<dyn Conversation + 'a>,
    second: Box<dyn Conversation + 'a>,
) -> Result<Duel> {
    match dialogue.game {
        GameName::GameOf15 => play::<GameOf15>(dialogue, first, second),
        GameName::TicTacToe => play::<TicTacToe>(dialogue, first, second),
    }
}

fn play<'a, G: Position>(
    dialogue: &'a Dialogue,
    first: Box<dyn Conversation + 'a>,
    second: Box<dyn Conversation + 'a>,
) -> Result<Duel> {
    let mut moves_next = Seat::<G>::new(second, dialogue, Player::Second);
    let mut moved_last = Seat::<G>::new(first, dialogue, Player::First);
    for seat in [&mut moves_next, &mut moved_last] {
        if let Some(breach) = seat.open_game()? {
            return Ok(forfeited_by(seat, &breach));
        }
    }
    loop {
        let last_move = *moved_last.moves.last().expect("it has just moved");
        let breach = moves_next.type_legal_move(last_move)?;
        // Once the moves have decided the game, what the programs say about it changes nothing.
        if let Some(outcome) = moves_next.game.outcome() {
            return Ok(Duel {
                moves: moves_next.moves,
                outcome,
                forfeit: None,
            });
        }
        if let Some(breach) = breach {
            return Ok(forfeited_by(&moves_next, &breach));
        }
        std::mem::swap(&mut moves_next, &mut moved_last);
    }
}

fn forfeited_by<G>(loser: &Seat<G>, breach: &Breach) -> Duel {
    Duel {
        moves: loser.moves.clone(),
        outcome: Outcome::Win(loser.side.other()),
        forfeit: Some(reason(breach)),
    }
}

fn reason(breach: &Breach) -> Forfeit {
    let Some(ending) = &breach.ending else {
        return Forfeit::Violation(breach.violation);
    };
    match ending.exit {
        Exit::Limit(Limit::Time) => Forfeit::TimeLimit,
        Exit::Limit(Limit::Memory) => Forfeit::MemoryLimit,
        Exit::Limit(Limit::Output) => Forfeit::OutputLimit,
        Exit::Limit(Limit::Disk) => Forfeit::DiskLimit,
        Exit::Limit(Limit::Processes) => Forfeit::ProcessLimit,
        Exit::Code(_) | Exit::Signal(_) => {
            let first_line = ending.errors.trim_start().lines().next();
            Forfeit::Crash {
                message: first_line.map(|line| clip(line.trim_end(), MESSAGE_BYTES)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::scripted::{ChipsProgram, Flaw, dialogue};
    use super::*;
    use crate::model::Violation;

    fn between(first: &[Flaw], second: &[Flaw]) -> Duel {
        let first = Box::new(ChipsProgram::new(first, 0));
        let second = Box::new(ChipsProgram::new(second, 0));
        duel(&dialogue(""), first, second).unwrap()
    }

    #[test]
    fn the_moves_decide_whatever_the_programs_say() {
        let game = between(&[Flaw::SwapsTheWinners], &[]);
        assert_eq!(game.moves, [3, 1, 3, 1, 3, 1, 3]);
        assert_eq!(game.outcome, Outcome::Win(Player::First));
        assert_eq!(game.forfeit, None);
    }

    #[test]
    fn a_broken_rule_a_hang_or_a_crash_forfeits() {
        let message = Some("no move found".to_owned());
        let forfeits = [
            (Flaw::TakesFour, Forfeit::Violation(Violation::IllegalMove)),
            (Flaw::HangsWhenLosing, Forfeit::TimeLimit),
            (Flaw::CrashesWhenLosing, Forfeit::Crash { message }),
        ];
        for (flaw, forfeit) in forfeits {
            let game = between(&[], &[flaw]);
            assert_eq!(game.moves, [3]);
            assert_eq!(game.outcome, Outcome::Win(Player::First));
            assert_eq!(game.forfeit, Some(forfeit));
        }
    }
}
