//! Grades a game program by playing it. Any strategy is allowed, so only the rules are checked.

mod causes;
mod duel;
mod reading;
mod rules;
mod seat;
mod strength;
mod walk;

use answer_key::games::{GameOf15, Player, TicTacToe};
use anyhow::Result;

pub use duel::{Duel, duel};
#[cfg(any(test, feature = "fuzz"))]
pub use reading::read;

use super::evidence::{abridged, by_typing};
use super::symptom::Symptom;
use super::{Findings, Judge};
use crate::assignment::{Dialogue, GameName};
use crate::execute::{Allowance, Program, Session};
use crate::intake::Unit;
use crate::model::{CheckOutcome, CheckResult, Mistake, Turn};
use crate::text::short_digest;
use causes::Causes;
use rules::Rules;
use seat::{Breach, Rule};
use walk::{Coverage, Record, Walk, Walker};

/// Each rule's check, and what it asks for.
const CHECKS: [(Rule, &str, &str); 7] = [
    (
        Rule::PlaysFirst,
        "plays first",
        "When it is to go first, it opens the game with a move.",
    ),
    (
        Rule::PlaysSecond,
        "plays second",
        "When it is to go second, it waits for the opponent's move.",
    ),
    (
        Rule::MovesLegally,
        "moves legally",
        "In each of its turns it makes one legal move.",
    ),
    (
        Rule::RefusesIllegalMoves,
        "refuses illegal moves",
        "After an illegal move it asks again, with the game unchanged.",
    ),
    (
        Rule::StopsAtTheEnd,
        "stops at the end",
        "It ends the game when the rules do, no sooner and no later.",
    ),
    (
        Rule::NamesTheWinner,
        "names the winner",
        "At the end it says who won, or that it is a draw.",
    ),
    (
        Rule::PlaysPerfectly,
        "plays perfectly",
        "It loses only where every move would.",
    ),
];

pub(super) fn examine<'m>(
    judge: &Judge<'m>,
    session: &mut Session<'m>,
    index: usize,
    dialogue: &Dialogue,
    unit: &Unit,
    program: &Program,
) -> Result<Findings> {
    let allowance = Allowance {
        per_turn: true,
        ..judge.machine.allowance(unit.language())
    };
    let mut walker = Walker {
        session,
        program,
        dialogue,
        allowance,
        seconds: 0.0,
    };
    let referee = Referee {
        judge,
        exercise: &judge.assignment.exercises[index].name,
        dialogue,
        unit,
    };
    match dialogue.game {
        GameName::GameOf15 => referee.examine::<GameOf15>(&mut walker),
        GameName::TicTacToe => referee.examine::<TicTacToe>(&mut walker),
    }
}

struct Referee<'a> {
    judge: &'a Judge<'a>,
    exercise: &'a str,
    dialogue: &'a Dialogue,
    unit: &'a Unit,
}

impl Referee<'_> {
    fn examine<G: Rules>(&self, walker: &mut Walker) -> Result<Findings> {
        let sides = [Player::First, Player::Second]
            .into_iter()
            .filter(|&side| self.dialogue.setup(side).is_some());
        let walks: Vec<Walk> = sides
            .map(|side| walker.walk::<G>(side))
            .collect::<Result<_>>()?;
        let games = || walks.iter().flat_map(|walk| &walk.games);
        let weak = walks
            .iter()
            .filter(|_| self.dialogue.must_be_perfect)
            .filter_map(strength::weakest::<G>);
        let weak = weak.map(|record| {
            (
                record,
                Breach::new(Rule::PlaysPerfectly, "loses a game that it need not"),
            )
        });
        let Causes { breaches, doubt } = causes::of(&walks, weak);

        let mut findings = Findings {
            notes: walks.iter().map(strength::describe).collect(),
            ..Findings::default()
        };
        // A program that got anywhere made a move of its own after one of the opponent's.
        let has_played = games().any(|game| game.moves.len() > 2);
        let has_finished = games().any(|game| game.outcome.is_some());
        for (rule, name, asks) in CHECKS {
            let side = |side: Player| {
                walks
                    .iter()
                    .find(|walk| walk.side == side)
                    .map(|it| it.games.iter().any(|game| game.moves.len() > 1))
            };
            let was_seen = match rule {
                Rule::PlaysFirst => side(Player::First),
                Rule::PlaysSecond => side(Player::Second),
                Rule::MovesLegally => Some(has_played),
                Rule::RefusesIllegalMoves => {
                    Some(has_played && walks.iter().any(|walk| !walk.probes.is_empty()))
                }
                Rule::StopsAtTheEnd | Rule::NamesTheWinner => Some(has_finished),
                Rule::PlaysPerfectly => self.dialogue.must_be_perfect.then_some(has_finished),
            };
            let Some(was_seen) = was_seen else { continue };
            let found = breaches.iter().find(|(_, breach)| breach.rule == rule);
            let outcome = match found {
                Some(_) => CheckOutcome::Failed,
                None if was_seen && !causes::breaks(&walks, rule) => CheckOutcome::Passed,
                None => CheckOutcome::Excused,
            };
            findings.checks.push(CheckResult {
                name: name.into(),
                outcome,
                trivial: false,
            });
            let Some((record, breach)) = found else {
                continue;
            };
            let mistake = self.mistake(name, asks, record, breach);
            let is_known_crash = mistake.location.is_some()
                && findings
                    .errors
                    .iter()
                    .any(|it| it.location == mistake.location);
            let is_known_limit =
                |it: &Mistake| breach.ending.is_some() && it.summary == mistake.summary;
            if !is_known_crash && !findings.errors.iter().any(is_known_limit) {
                findings.errors.push(mistake);
            }
        }
        findings.doubts.extend(doubt.map(str::to_owned));
        let unreadable = breaches.iter().any(|(_, breach)| breach.unreadable);
        findings.no_solution = !has_finished;
        findings.doubts.extend(match (unreadable, has_finished) {
            (true, _) => {
                Some("The referee could not follow the dialogue: read the transcript.".into())
            }
            (false, false) => {
                Some("It finishes no game: a slip that stops everything, or no solution.".into())
            }
            (false, true) => None,
        });
        if self.dialogue.must_be_perfect
            && findings.errors.is_empty()
            && walks.iter().any(|it| it.coverage == Coverage::CutShort)
        {
            findings.doubts.push(
                "It was too slow for every line to be played, so perfect play is not proven."
                    .into(),
            );
        }
        Ok(findings)
    }

    fn mistake(&self, check: &str, asks: &str, record: &Record, breach: &Breach) -> Mistake {
        let assignment = self.judge.assignment;
        let toolchain = &assignment.toolchains[self.unit.language()];
        let symptom = breach
            .ending
            .as_ref()
            .map(|ending| Symptom::of(ending, self.unit, toolchain, &assignment.limits));
        let Symptom {
            kind,
            clause,
            trace,
            location,
        } = symptom.unwrap_or_default();
        let transcript = abridged(record.turns.clone());
        let (mut input, mut actual) = (String::new(), String::new());
        for turn in &transcript {
            match turn {
                Turn::Typed(line) => input += &format!("{line}\n"),
                Turn::Printed(text) => actual += text,
            }
        }
        Mistake {
            check: check.into(),
            summary: match breach.rule {
                _ if clause.is_empty() => format!("It {}.", breach.what),
                Rule::RefusesIllegalMoves => format!("After an illegal move it {clause}."),
                _ => format!("It {clause}."),
            },
            expected: asks.into(),
            by_referee: true,
            fingerprint: short_digest([self.exercise, check, breach.what, &kind]),
            repeat: by_typing(self.unit, toolchain),
            input,
            actual,
            transcript,
            trace,
            location,
            ..Mistake::default()
        }
    }
}
