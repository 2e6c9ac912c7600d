//! Tells a program in which the last chip loses, where the assignment has it win, from one that has
//! only swapped `I win` and `You win`. The first plays another game, and the second has a slip.

use anyhow::Result;

use super::opponent::Record;
use super::report::{GameReport, play};
use super::walk::Walk;
use crate::referee::Violation;
use crate::referee::discovery::Plan;
use crate::referee::game::talk::Launcher;

/// Whether it gets every result backwards, and also plays for the other result.
pub fn seems_reversed(report: &GameReport) -> bool {
    let games = || report.walks.iter().flat_map(|walk| &walk.games);
    !games().any(names_the_winner) && any_ends_wrongly(report) && games().any(plays_to_lose)
}

/// The plan and the report with the other rule for the last chip, if all games then end rightly.
pub fn play_reversed<'a>(
    launcher: &mut dyn Launcher,
    plan: &Plan<'a>,
) -> Result<Option<(Plan<'a>, GameReport)>> {
    let mut plan = plan.clone();
    for side in plan.all_sides_mut() {
        if let Some(rules) = &mut side.dialogue.rules {
            rules.last_loses = !rules.last_loses;
        }
    }
    let report = play(launcher, &plan)?;
    Ok((!any_ends_wrongly(&report)).then_some((plan, report)))
}

fn names_the_winner(game: &Record) -> bool {
    game.breach.is_none() && game.end.as_ref().is_some_and(|end| end.stated.is_some())
}

fn any_ends_wrongly(report: &GameReport) -> bool {
    let about_the_end = [Violation::WrongWinner, Violation::EndsEarly];
    let mut broken = report.walks.iter().flat_map(Walk::broken_games);
    broken.any(|game| about_the_end.contains(&game.breach.violation))
}

/// Whether the program could once choose between taking the last chip and leaving it, and chose what
/// loses by the assignment's rules.
fn plays_to_lose(game: &Record) -> bool {
    for (position, &choice) in game.positions().iter().zip(&game.moves) {
        let Some(chips) = position.chips() else {
            return false;
        };
        let has_the_choice =
            position.turn() == game.side && chips > 1 && position.after(chips).is_some();
        let takes_the_last = position.play(choice).is_over();
        if has_the_choice && takes_the_last == position.last_loses() {
            return true;
        }
    }
    false
}
