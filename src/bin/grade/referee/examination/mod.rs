//! The referee's verdict on one program.
//!
//! Once its dialogue is known, a `walk` plays it through every game on one side, and a `probe` adds
//! illegal moves. Many games break the same rule, or break one because of another, so `causes` picks
//! the few that are mistakes of their own. `report` puts all that together.

pub mod causes;
mod last_chip;
mod naming;
pub mod opponent;
mod probe;
pub mod report;
mod strength;
mod walk;

use anyhow::Result;

use super::RefereeSettings;
use super::discovery::{Attempts, Discovery, Plan, discover};
use super::game::position::MOVES_IN_A_ROUND;
use super::game::talk::Launcher;
use crate::model::Turn;
use report::{GameReport, play};

pub enum Verdict<'a> {
    Played(Box<Plan<'a>>, GameReport),
    /// That is the referee's failure, and no rule was judged.
    NotFollowed(Attempts),
}

pub fn examine<'a>(
    launcher: &mut dyn Launcher,
    settings: &'a RefereeSettings,
) -> Result<Verdict<'a>> {
    let mut plan = match discover(launcher, settings)? {
        Discovery::Found(plan) => *plan,
        Discovery::NeverAsks => Plan::with_no_setup(settings),
        Discovery::NotFollowed(tried) => return Ok(Verdict::NotFollowed(tried)),
    };
    let mut report = play(launcher, &plan)?;
    if last_chip::seems_reversed(&report)
        && let Some(reversed) = last_chip::play_reversed(launcher, &plan)?
    {
        (plan, report) = reversed;
    }
    if !plan.was_followed
        && let Some(transcript) = game_that_was_not_understood(&report)
    {
        return Ok(Verdict::NotFollowed(Attempts {
            transcript: transcript.to_vec(),
            ..Attempts::default()
        }));
    }
    Ok(Verdict::Played(Box::new(plan), report))
}

/// The assignment's own patterns may not fit a program at all. It then took what was typed, but no
/// move of its own was ever read, and all that it is charged with may be a misreading.
fn game_that_was_not_understood(report: &GameReport) -> Option<&[Turn]> {
    let mut walks = report.walks.iter();
    if walks.any(|walk| walk.longest_game() >= MOVES_IN_A_ROUND) {
        return None;
    }
    let charges = &report.charges;
    if !charges.iter().all(|charge| charge.breach.may_be_misread()) {
        return None;
    }
    let mut transcripts = charges.iter().map(|charge| &charge.game.transcript[..]);
    // The first turn is only the program's opening.
    transcripts.find(|transcript| transcript.len() > 1)
}
