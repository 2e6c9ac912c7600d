//! The whole referee, on programs that run inside the test.

use Flaw::*;
use GameRule::*;
use Violation::*;

use super::scripted::{ChipsLauncher, Flaw, NO_PATTERNS, PATTERNS, settings};
use super::{Coverage, GameDoubt, GameReport, GameResult, GameRule, PileRules};
use super::{Verdict, Violation, examine};
use crate::model::CheckOutcome;

const PERFECT: &str = "must_be_perfect = true";

fn try_report(flaws: &[Flaw], text: &str) -> Option<GameReport> {
    match examine(&mut ChipsLauncher::new(flaws), &settings(text)).unwrap() {
        Verdict::Played(_, report) => Some(report),
        Verdict::NotFollowed(tried) => {
            assert!(tried.transcript.len() > 1);
            None
        }
    }
}

fn report_on(flaws: &[Flaw], text: &str) -> GameReport {
    try_report(flaws, text).unwrap_or_else(|| panic!("{flaws:?} was not followed with: {text}"))
}

fn charged(report: &GameReport) -> Vec<(GameRule, Violation)> {
    let breaches = report.charges.iter().map(|charge| &charge.breach);
    breaches
        .map(|breach| (breach.rule, breach.violation))
        .collect()
}

fn rules_that(outcome: CheckOutcome, report: &GameReport) -> Vec<GameRule> {
    let results = report
        .rules
        .iter()
        .filter(|result| result.outcome == outcome);
    results.map(|result| result.rule).collect()
}

/// With the dialogue given and discovered, and with the pile shown and not.
fn in_every_way(flaws: &[Flaw], more: &str) -> Vec<GameReport> {
    let mut reports = Vec::new();
    for text in [PATTERNS, NO_PATTERNS] {
        for shown in [&[][..], &[ShowsThePile]] {
            reports.push(report_on(
                &[flaws, shown].concat(),
                &format!("{text}\n{more}"),
            ));
        }
    }
    reports
}

#[test]
fn a_correct_program_passes_every_rule() {
    for report in in_every_way(&[], &format!("{PERFECT}\nend_of_input = 'stops'")) {
        assert_eq!(rules_that(CheckOutcome::Passed, &report), GameRule::ALL);
        assert_eq!(report.doubts, []);
        let [first, second] = &report.strengths()[..] else {
            panic!("it plays two sides");
        };
        assert_eq!((first.won, first.lost), (27, 0));
        // Second, it loses only to an opponent who leaves 12, 8, 4 and then 0 chips.
        assert_eq!(second.lost, 1);
        assert_eq!(second.shortest_loss, Some(vec![3, 1, 3, 1, 3, 1, 3]));
    }
}

#[test]
fn other_ways_of_being_right_cost_nothing() {
    let styles: [&[Flaw]; 8] = [
        &[AsksWithASlash],
        &[StartsAgain],
        &[StartsAgain, ShowsThePile],
        &[DrawsLots, PlaysAtRandom],
        &[Mumbles, ShowsThePile],
        &[UsesOtherWords, AlwaysTakesOne],
        &[PausesBeforeItsMove],
        &[Mumbles, ShowsThePile, DrawsLots, StartsAgain],
    ];
    for style in styles {
        let report = report_on(style, NO_PATTERNS);
        assert_eq!(
            rules_that(CheckOutcome::Passed, &report),
            GameRule::ALL[..6],
            "{style:?}"
        );
        assert!(
            report.doubts.is_empty() && report.unread_endings.is_empty(),
            "{style:?}"
        );
    }
}

#[test]
fn each_flaw_is_charged_to_one_rule() {
    let flaws = [
        (AlwaysGoesSecond, PlaysFirst),
        (AlwaysGoesFirst, PlaysSecond),
        (TakesFour, MovesLegally),
        (AcceptsZero, RefusesIllegalMoves),
        (RefusesOnlyOnce, RefusesIllegalMoves),
        (RefusalTakesAChip, RefusesIllegalMoves),
        (StopsWithOneChipLeft, StopsAtTheEnd),
        (NeverStops, StopsAtTheEnd),
        (SwapsTheWinners, NamesTheWinner),
        (NamesNoWinner, NamesTheWinner),
        (SpinsAtEndOfInput, StopsAtEndOfInput),
        (AlwaysTakesOne, PlaysPerfectly),
    ];
    for (flaw, rule) in flaws {
        let more = if flaw == AlwaysTakesOne {
            PERFECT
        } else {
            "end_of_input = 'stops'"
        };
        for (way, report) in in_every_way(&[flaw], more).iter().enumerate() {
            assert_eq!(
                rules_that(CheckOutcome::Failed, report),
                [rule],
                "{flaw:?} {way}"
            );
        }
    }
}

#[test]
fn one_side_is_an_error_unless_it_is_enough() {
    let report = report_on(&[AlwaysGoesSecond], NO_PATTERNS);
    assert_eq!(charged(&report), [(PlaysFirst, PlaysOneSide)]);
    assert!(matches!(&report.strengths()[..], [only] if !only.goes_first));
    assert_eq!(report.doubts, []);
    assert_eq!(
        charged(&report_on(&[AlwaysGoesSecond], "both_sides = false")),
        []
    );
}

#[test]
fn a_yes_to_going_first_has_to_mean_that() {
    let report = report_on(&[GetsTheQuestionBackwards], NO_PATTERNS);
    assert_eq!(
        rules_that(CheckOutcome::Failed, &report),
        [PlaysFirst, PlaysSecond]
    );
}

#[test]
fn a_crash_at_the_end_of_input_counts_only_where_a_clean_stop_is_asked_for() {
    let report = report_on(&[], "end_of_input = true");
    assert_eq!(charged(&report), [(StopsAtEndOfInput, CrashesAtEndOfInput)]);
    assert_eq!(charged(&report_on(&[SpinsAtEndOfInput], NO_PATTERNS)), []);
}

#[test]
fn two_flaws_are_two_charges() {
    for report in in_every_way(&[AcceptsZero, SwapsTheWinners], "") {
        let failed = rules_that(CheckOutcome::Failed, &report);
        assert_eq!(failed, [RefusesIllegalMoves, NamesTheWinner]);
    }
}

#[test]
fn a_missing_result_is_excused_when_the_program_misjudges_the_end() {
    let report = report_on(&[MissesItsOwnWin, NamesNoWinner], PATTERNS);
    assert_eq!(rules_that(CheckOutcome::Failed, &report), [StopsAtTheEnd]);
    assert_eq!(rules_that(CheckOutcome::Excused, &report), [NamesTheWinner]);
}

#[test]
fn other_rules_are_named_and_no_loss_is_made_up() {
    let asked = PileRules::GAME_OF_15;
    let others = [
        (
            StartsWithSixteen,
            PileRules {
                pile: Some(16),
                ..asked
            },
            "pile = 16",
        ),
        (
            LastChipLoses,
            PileRules {
                last_loses: true,
                ..asked
            },
            "last_loses = true",
        ),
    ];
    for (flaw, played, setting) in others {
        for report in in_every_way(&[flaw], PERFECT) {
            assert_eq!(
                charged(&report),
                [(MovesLegally, PlaysAnotherGame)],
                "{flaw:?}"
            );
            assert_eq!(
                report.doubts,
                [GameDoubt::PlaysAnotherGame { played, asked }]
            );
        }
        for report in in_every_way(&[flaw], &format!("{PERFECT}\n{setting}")) {
            assert_eq!(charged(&report), [], "{flaw:?}");
        }
    }
    let shown = report_on(&[StartsWithSixteen, ShowsThePile], "pile = 'shown'");
    assert_eq!(charged(&shown), []);
}

#[test]
fn a_prompt_shows_another_largest_take() {
    let report = report_on(&[AllowsFour, ShowsThePile], NO_PATTERNS);
    let asked = PileRules::GAME_OF_15;
    let played = PileRules { most: 4, ..asked };
    assert_eq!(charged(&report), [(MovesLegally, PlaysAnotherGame)]);
    assert_eq!(
        report.doubts,
        [GameDoubt::PlaysAnotherGame { played, asked }]
    );
}

#[test]
fn where_the_last_chip_loses_a_program_may_insist_that_one_is_left() {
    let flaws = [LastChipLoses, WantsAChipLeft, AlwaysTakesOne];
    assert_eq!(charged(&report_on(&flaws, "last_loses = true")), []);
}

#[test]
fn a_winner_who_is_named_in_the_next_line_is_asked_about() {
    let report = report_on(&[NamesTheWinnerBelow], NO_PATTERNS);
    assert_eq!(charged(&report), []);
    assert_eq!(report.unread_endings.len(), 2);
}

#[test]
fn a_dialogue_that_cannot_be_followed_is_not_judged() {
    assert!(try_report(&[UsesOtherWords], PATTERNS).is_none());
    assert!(try_report(&[Mumbles], NO_PATTERNS).is_none());
}

#[test]
fn an_ending_in_an_unknown_language_is_asked_about() {
    let report = report_on(&[SpeaksHungarian], NO_PATTERNS);
    assert_eq!(charged(&report), []);
    let asked = report
        .unread_endings
        .iter()
        .map(|ending| (ending.result, &*ending.sentence));
    let expected = [
        (GameResult::ProgramWins, "Nyertem."),
        (GameResult::OpponentWins, "Te nyertél."),
    ];
    assert_eq!(Vec::from_iter(asked), expected);
}

#[test]
fn perfect_play_is_in_doubt_when_the_time_runs_out() {
    let report = report_on(&[], &format!("{PERFECT}\nbudget_seconds = 0"));
    assert_eq!(report.walks[0].coverage, Coverage::CutShort);
    assert_eq!(report.doubts, [GameDoubt::PerfectPlayUnproven]);
}

#[test]
fn a_few_games_are_too_few_to_pass_a_program() {
    let report = report_on(&[], "budget_seconds = 0");
    assert_eq!(charged(&report), []);
    assert_eq!(report.doubts, [GameDoubt::TooFewGames]);
}

#[test]
fn a_program_that_plays_on_after_it_has_lost_was_beaten() {
    for report in in_every_way(&[MissesItsOwnLoss], "") {
        assert_eq!(charged(&report), [(StopsAtTheEnd, PlaysOnAfterEnd)]);
        let second = &report.strengths()[1];
        assert_eq!((second.lost, second.finished), (1, second.started));
        assert_eq!(second.shortest_loss, Some(vec![3, 1, 3, 1, 3, 1, 3]));
    }
}
