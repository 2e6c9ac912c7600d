//! The referee's verdict on one program: it walks each side, and reports on each rule.

use answer_key::games::{GameOf15, Player, TicTacToe};
use anyhow::Result;

use super::causes::{self, Causes, Charge};
use super::opponent::{Launcher, Opponent};
use super::position::Position;
use super::seat::Breach;
use super::strength;
use super::walk::{BrokenGame, Walk, any_game_breaks, walk};
use crate::assignment::{Dialogue, GameName};
use crate::execute::{Allowance, Conversation, Launch, Program, Session};
use crate::model::{CheckOutcome, Coverage, GameDoubt, GameRule, Strength, Violation};

pub struct GameReport {
    /// Each rule that the assignment asks for.
    pub rules: Vec<RuleResult>,
    /// One for each failed rule, in the same order. Several may show one crash.
    pub charges: Vec<Charge>,
    pub finished_a_game: bool,
    pub doubts: Vec<GameDoubt>,
    /// One for each side that the program can play.
    pub strengths: Vec<Strength>,
}

pub struct RuleResult {
    pub rule: GameRule,
    pub outcome: CheckOutcome,
}

/// Plays against a program. The time in `allowance` is for each of its turns.
pub fn examine(
    session: &mut Session,
    program: &Program,
    dialogue: &Dialogue,
    allowance: Allowance,
) -> Result<GameReport> {
    let allowance = Allowance {
        per_turn: true,
        ..allowance
    };
    let mut launcher = SessionLauncher {
        session,
        launch: Launch::new(program, allowance),
    };
    match dialogue.game {
        GameName::GameOf15 => report::<GameOf15>(&mut launcher, dialogue),
        GameName::TicTacToe => report::<TicTacToe>(&mut launcher, dialogue),
    }
}

struct SessionLauncher<'a, 'machine> {
    session: &'a mut Session<'machine>,
    launch: Launch<'a>,
}

impl Launcher for SessionLauncher<'_, '_> {
    fn launch(&mut self) -> Result<Box<dyn Conversation + '_>> {
        self.session.start(&self.launch)
    }
}

fn report<G: Position>(launcher: &mut dyn Launcher, dialogue: &Dialogue) -> Result<GameReport> {
    let mut walks = Vec::new();
    for side in [Player::First, Player::Second] {
        if dialogue.setup(side).is_some() {
            walks.push(walk::<G>(Opponent::new(launcher, dialogue, side))?);
        }
    }

    let losses = if dialogue.must_be_perfect {
        avoidable_losses::<G>(&walks)
    } else {
        Vec::new()
    };
    let Causes {
        charges,
        mut doubts,
    } = causes::find(&walks, losses);

    let mut rules = Vec::new();
    for rule in GameRule::ALL {
        if is_asked_for(rule, dialogue) {
            let outcome = outcome(rule, &charges, &walks);
            rules.push(RuleResult { rule, outcome });
        }
    }

    let finished_a_game = finished_a_game(&walks);
    // A dialogue that was not understood already explains why no game was finished.
    if !finished_a_game && !doubts.contains(&GameDoubt::DialogueNotUnderstood) {
        doubts.push(GameDoubt::NoGameFinished);
    }
    let was_cut_short = walks.iter().any(|walk| walk.coverage == Coverage::CutShort);
    if dialogue.must_be_perfect && was_cut_short && charges.is_empty() {
        doubts.push(GameDoubt::PerfectPlayUnproven);
    }

    Ok(GameReport {
        rules,
        charges,
        finished_a_game,
        doubts,
        strengths: walks.iter().map(strength::measure).collect(),
    })
}

fn avoidable_losses<G: Position>(walks: &[Walk]) -> Vec<BrokenGame<'_>> {
    let mut losses = Vec::new();
    for walk in walks {
        if let Some(record) = strength::shortest_avoidable_loss::<G>(walk) {
            let breach = Breach::new(GameRule::PlaysPerfectly, Violation::AvoidableLoss);
            losses.push(BrokenGame { record, breach });
        }
    }
    losses
}

fn is_asked_for(rule: GameRule, dialogue: &Dialogue) -> bool {
    match rule {
        GameRule::PlaysFirst => dialogue.setup(Player::First).is_some(),
        GameRule::PlaysSecond => dialogue.setup(Player::Second).is_some(),
        GameRule::PlaysPerfectly => dialogue.must_be_perfect,
        _ => true,
    }
}

fn outcome(rule: GameRule, charges: &[Charge], walks: &[Walk]) -> CheckOutcome {
    if charges.iter().any(|charge| charge.rule == rule) {
        CheckOutcome::Failed
    } else if was_put_to_the_test(rule, walks) && !any_game_breaks(walks, rule) {
        CheckOutcome::Passed
    } else {
        CheckOutcome::Excused
    }
}

/// Whether any game got far enough to show that the program keeps a rule.
fn was_put_to_the_test(rule: GameRule, walks: &[Walk]) -> bool {
    let both_moved = |side: Player| {
        let mut on_this_side = walks.iter().filter(|walk| walk.side == side);
        on_this_side.any(|walk| longest_game(walk) >= 2)
    };
    // With three moves, on either side, the program has replied to a move of the opponent's.
    let has_replied = walks.iter().any(|walk| longest_game(walk) >= 3);
    let was_probed = walks.iter().any(|walk| !walk.probes.is_empty());
    match rule {
        GameRule::PlaysFirst => both_moved(Player::First),
        GameRule::PlaysSecond => both_moved(Player::Second),
        GameRule::MovesLegally => has_replied,
        GameRule::RefusesIllegalMoves => has_replied && was_probed,
        GameRule::StopsAtTheEnd | GameRule::NamesTheWinner | GameRule::PlaysPerfectly => {
            finished_a_game(walks)
        }
    }
}

/// How many moves the longest game of a walk has.
fn longest_game(walk: &Walk) -> usize {
    let lengths = walk.games.iter().map(|game| game.moves.len());
    lengths.max().unwrap_or(0)
}

fn finished_a_game(walks: &[Walk]) -> bool {
    let mut games = walks.iter().flat_map(|walk| &walk.games);
    games.any(|game| game.outcome.is_some())
}

#[cfg(test)]
mod tests {
    use GameRule::*;
    use Violation::*;

    use super::super::scripted::{ChipsLauncher, Flaw, dialogue};
    use super::*;

    const PERFECT: &str = "must_be_perfect = true";

    fn report_on(flaws: &[Flaw], settings: &str) -> GameReport {
        report::<GameOf15>(&mut ChipsLauncher::new(flaws), &dialogue(settings)).unwrap()
    }

    fn charged(report: &GameReport) -> Vec<(GameRule, Violation)> {
        let charges = report.charges.iter();
        charges
            .map(|charge| (charge.rule, charge.violation))
            .collect()
    }

    fn rules_that(outcome: CheckOutcome, report: &GameReport) -> Vec<GameRule> {
        let results = report
            .rules
            .iter()
            .filter(|result| result.outcome == outcome);
        results.map(|result| result.rule).collect()
    }

    #[test]
    fn a_correct_program_passes_every_rule() {
        let report = report_on(&[], PERFECT);
        assert_eq!(rules_that(CheckOutcome::Passed, &report), GameRule::ALL);
        assert_eq!(charged(&report), []);
        assert_eq!(report.doubts, []);
        let [first, second] = &report.strengths[..] else {
            panic!("it plays two sides");
        };
        assert_eq!((first.won, first.lost), (27, 0));
        // Second, it loses only to an opponent who leaves 12, 8, 4 and then 0 chips.
        assert_eq!(second.lost, 1);
        assert_eq!(second.shortest_loss, Some(vec![3, 1, 3, 1, 3, 1, 3]));
    }

    #[test]
    fn each_flaw_is_charged_to_one_rule() {
        let flaws = [
            (Flaw::AlwaysGoesSecond, PlaysFirst, NoMove),
            (Flaw::AlwaysGoesFirst, PlaysSecond, MoveOutOfTurn),
            (Flaw::TakesFour, MovesLegally, IllegalMove),
            (Flaw::AcceptsZero, RefusesIllegalMoves, AcceptsIllegalMove),
            (Flaw::StopsWithOneChipLeft, StopsAtTheEnd, EndsEarly),
            (Flaw::SwapsTheWinners, NamesTheWinner, WrongWinner),
            (Flaw::AlwaysTakesOne, PlaysPerfectly, AvoidableLoss),
        ];
        for (flaw, rule, violation) in flaws {
            let report = report_on(&[flaw], PERFECT);
            assert_eq!(charged(&report), [(rule, violation)], "{flaw:?}");
            assert_eq!(
                rules_that(CheckOutcome::Failed, &report),
                [rule],
                "{flaw:?}"
            );
        }
    }

    #[test]
    fn a_refused_move_has_to_leave_the_game_unchanged() {
        let report = report_on(&[Flaw::AlwaysTakesOne, Flaw::RefusalTakesAChip], "");
        assert_eq!(
            charged(&report),
            [(RefusesIllegalMoves, IllegalMoveChangesGame)]
        );
    }

    #[test]
    fn weak_play_is_no_mistake_unless_the_assignment_says_so() {
        let report = report_on(&[Flaw::AlwaysTakesOne], "");
        assert_eq!(charged(&report), []);
        assert_eq!(
            rules_that(CheckOutcome::Passed, &report),
            GameRule::ALL[..6]
        );
    }

    #[test]
    fn two_flaws_are_two_charges() {
        let report = report_on(&[Flaw::AcceptsZero, Flaw::SwapsTheWinners], "");
        let failed = rules_that(CheckOutcome::Failed, &report);
        assert_eq!(failed, [RefusesIllegalMoves, NamesTheWinner]);
    }

    #[test]
    fn a_missing_result_is_excused_when_the_program_misjudges_the_end() {
        let report = report_on(&[Flaw::MissesItsOwnWin, Flaw::NamesNoWinner], "");
        assert_eq!(rules_that(CheckOutcome::Failed, &report), [StopsAtTheEnd]);
        assert_eq!(rules_that(CheckOutcome::Excused, &report), [NamesTheWinner]);
    }

    #[test]
    fn a_wrong_position_is_one_charge_and_is_reviewed() {
        let report = report_on(&[Flaw::StartsWithSixteen], "");
        assert_eq!(charged(&report), [(MovesLegally, IllegalMove)]);
        assert_eq!(report.doubts, [GameDoubt::LostPositionChargedOnce]);
    }

    #[test]
    fn words_that_the_referee_does_not_know_are_reviewed() {
        let report = report_on(&[Flaw::UsesOtherWords], "");
        assert!(!report.finished_a_game);
        assert_eq!(report.doubts, [GameDoubt::DialogueNotUnderstood]);
        assert_eq!(rules_that(CheckOutcome::Passed, &report), []);
    }

    #[test]
    fn perfect_play_is_in_doubt_when_the_time_runs_out() {
        let report = report_on(&[], &format!("{PERFECT}\nbudget_seconds = 0"));
        assert_eq!(charged(&report), []);
        assert_eq!(report.doubts, [GameDoubt::PerfectPlayUnproven]);
    }
}
