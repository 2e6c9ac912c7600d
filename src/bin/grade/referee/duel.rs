//! Two programs in one game. Each one's moves are typed into the other, in that one's dialogue.

use answer_key::games::{Outcome, Player};
use anyhow::Result;

use super::discovery::{Discovery, discover};
use super::game::seat::{Seat, Side, with_seat};
use super::game::talk::Launcher;
use super::game::umpire::Breach;
use super::{Absence, Forfeit, RefereeSettings};
use crate::execute::{Exit, Limit};
use crate::model::Turn;
use crate::text::clip;

/// How much of a crashed program's message is kept.
const MESSAGE_BYTES: usize = 120;

/// The dialogue of the reference filters.
const USUAL_DIALOGUE: &str = r#"
    program_first = ["n"]
    program_second = ["y"]
    announces = '(?i)\bI take (-?\d+)'
    program_wins = '(?i)\bI win\b'
    opponent_wins = '(?i)\byou win\b'
    draw = '(?i)\bdraw\b'
"#;

pub struct Duel {
    /// The chips at the start, in a game with a pile.
    pub chips: Option<i64>,
    /// Both programs' moves, in order.
    pub moves: Vec<u8>,
    pub outcome: Outcome,
    /// Why the loser lost, unless the moves decided it.
    pub forfeit: Option<Forfeit>,
}

/// The settings for a program that asks for its input with no words at all. It was written for
/// other programs to talk to, and so is taken to talk as the filters do.
pub fn usual_dialogue(settings: &RefereeSettings) -> RefereeSettings {
    let usual = toml::from_str(&format!("game = 'game-of-15'\n{USUAL_DIALOGUE}"));
    settings.with_dialogue_of(usual.expect("the settings are valid"))
}

/// The sides on which a program can be played against others.
pub fn sides<'a>(
    launcher: &mut dyn Launcher,
    settings: &'a RefereeSettings,
    usual: &'a RefereeSettings,
) -> Result<Result<Vec<Side<'a>>, Absence>> {
    let mut found = discover(launcher, settings)?;
    if let Discovery::NotFollowed(tried) = &found
        && tried.transcript.first() == Some(&Turn::Printed(String::new()))
    {
        found = discover(launcher, usual)?;
    }
    let mut plan = match found {
        Discovery::Found(plan) => *plan,
        Discovery::NeverAsks => return Ok(Err(Absence::NeverAsks)),
        Discovery::NotFollowed(_) => return Ok(Err(Absence::NotFollowed)),
    };
    if plan
        .sides
        .iter()
        .any(|side| side.dialogue.rules != settings.pile_rules())
    {
        return Ok(Err(Absence::OtherRules));
    }
    if let Some(unseen) = plan.unseen_side
        && with_seat(launcher, &unseen.side, |seat| Ok(seat.breach.is_none()))?
    {
        plan.sides.push(unseen.side);
    }
    Ok(Ok(plan.sides))
}

/// `None` when the two start from different piles.
pub fn duel(
    first: (&mut dyn Launcher, &Side),
    second: (&mut dyn Launcher, &Side),
) -> Result<Option<Duel>> {
    assert!(first.1.player == Player::First && second.1.player == Player::Second);
    with_seat(second.0, second.1, |mut second| {
        with_seat(first.0, first.1, |mut first| play(&mut first, &mut second))
    })
}

fn play(first: &mut Seat, second: &mut Seat) -> Result<Option<Duel>> {
    if let Some(lost) = forfeit(second).or(forfeit(first)) {
        return Ok(Some(lost));
    }
    if first.umpire.start != second.umpire.start {
        return Ok(None);
    }
    loop {
        if let Some(duel) = pass_move(first, second)? {
            return Ok(Some(duel));
        }
        if let Some(duel) = pass_move(second, first)? {
            return Ok(Some(duel));
        }
    }
}

/// Types one program's last move into the other. Gives the duel if that has decided it.
fn pass_move(from: &Seat, to: &mut Seat) -> Result<Option<Duel>> {
    to.type_legal_move(*from.umpire.moves.last().expect("it has just moved"))?;
    // Once the moves have decided the game, what the programs say about it changes nothing.
    let outcome = to.umpire.game.outcome();
    let outcome = outcome.or(to.umpire.end.as_ref().map(|end| end.outcome));
    Ok(match outcome {
        Some(outcome) => Some(ended(to, outcome, None)),
        None => forfeit(to),
    })
}

fn forfeit(seat: &Seat) -> Option<Duel> {
    let reason = reason(seat.breach.as_ref()?);
    Some(ended(
        seat,
        Outcome::Win(seat.umpire.side.other()),
        Some(reason),
    ))
}

fn ended(seat: &Seat, outcome: Outcome, forfeit: Option<Forfeit>) -> Duel {
    Duel {
        chips: seat.umpire.start.chips(),
        moves: seat.umpire.moves.clone(),
        outcome,
        forfeit,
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
    use super::super::scripted::{ChipsLauncher, Flaw, NO_PATTERNS, settings};
    use super::*;
    use crate::referee::Violation;

    fn between(first: &[Flaw], second: &[Flaw], text: &str) -> Duel {
        let settings = settings(text);
        let (mut first, mut second) = (ChipsLauncher::new(first), ChipsLauncher::new(second));
        let ones = sides(&mut first, &settings, &settings).unwrap().unwrap();
        let others = sides(&mut second, &settings, &settings).unwrap().unwrap();
        duel((&mut first, &ones[0]), (&mut second, &others[1]))
            .unwrap()
            .unwrap()
    }

    #[test]
    fn the_moves_decide_whatever_the_programs_say() {
        let game = between(
            &[Flaw::SwapsTheWinners],
            &[Flaw::UsesOtherWords],
            NO_PATTERNS,
        );
        assert_eq!(game.moves, [3, 1, 3, 1, 3, 1, 3]);
        assert_eq!(game.outcome, Outcome::Win(Player::First));
        assert_eq!(game.forfeit, None);
    }

    #[test]
    fn a_broken_rule_a_hang_or_a_crash_forfeits() {
        let message = Some("Error: no move found".to_owned());
        let forfeits = [
            (Flaw::TakesFour, Forfeit::Violation(Violation::IllegalMove)),
            (Flaw::HangsWhenLosing, Forfeit::TimeLimit),
            (Flaw::CrashesWhenLosing, Forfeit::Crash { message }),
        ];
        for (flaw, forfeit) in forfeits {
            let game = between(&[], &[flaw], USUAL_DIALOGUE);
            assert_eq!(game.moves, [3]);
            assert_eq!(game.outcome, Outcome::Win(Player::First));
            assert_eq!(game.forfeit, Some(forfeit));
        }
    }
}
