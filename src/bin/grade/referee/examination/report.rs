//! Walks each side of a plan, and reports on each rule.

use answer_key::games::Player;
use anyhow::Result;

use super::causes::{self, Causes, Charge};
use super::opponent::{Opponent, Record};
use super::walk::{BrokenGame, Walk, any_game_breaks, walk};
use super::{naming, strength};
use crate::model::CheckOutcome;
use crate::referee::discovery::Plan;
use crate::referee::game::position::MOVES_IN_A_ROUND;
use crate::referee::game::talk::Launcher;
use crate::referee::game::umpire::Breach;
use crate::referee::{
    Coverage, EndOfInput, GameDoubt, GameRule, RefereeSettings, Strength, UnreadEnding, Violation,
};

pub struct GameReport {
    /// Each rule that the assignment asks for.
    pub rules: Vec<RuleResult>,
    /// One for each failed rule, in the same order. Several may show one crash.
    pub charges: Vec<Charge>,
    pub doubts: Vec<GameDoubt>,
    pub unread_endings: Vec<UnreadEnding>,
    /// One for each side that the program can play.
    pub walks: Vec<Walk>,
}

pub struct RuleResult {
    pub rule: GameRule,
    pub outcome: CheckOutcome,
}

impl GameReport {
    pub fn finished_a_game(&self) -> bool {
        finished_a_game(&self.walks)
    }

    pub fn strengths(&self) -> Vec<Strength> {
        // A program that never starts on a side has no strength there.
        let played = self.walks.iter().filter(|walk| !never_starts(walk));
        played.map(strength::measure).collect()
    }
}

/// Plays all the games with a program whose dialogue is known.
pub fn play(launcher: &mut dyn Launcher, plan: &Plan) -> Result<GameReport> {
    let settings = plan.sides[0].dialogue.settings;
    let mut doubts = Vec::new();
    let mut walks = walk_each_side(launcher, plan, &mut doubts)?;
    let unread_endings = naming::settle(&mut walks);

    let losses = if settings.must_be_perfect {
        avoidable_losses(&walks)
    } else {
        Vec::new()
    };
    let Causes {
        mut charges,
        doubts: of_causes,
    } = causes::find(&walks, losses);
    doubts.extend(of_causes);
    let misread = GameDoubt::DialogueNotUnderstood;
    let is_charged_without_a_crash = charges.iter().any(|charge| charge.breach.ending.is_none());
    if plan.may_start_too_early && is_charged_without_a_crash && !doubts.contains(&misread) {
        doubts.push(misread);
    }
    if let Some((violation, doubt)) = departure(plan) {
        let mut game = walks[0].games[0].clone();
        game.transcript.clone_from(&plan.example);
        let breach = Breach::new(GameRule::MovesLegally, violation);
        charges.push(Charge { breach, game });
        doubts.push(doubt);
    }
    doubts.extend(doubt_about_coverage(&walks, &charges, &doubts, settings));

    Ok(GameReport {
        rules: rule_results(settings, &charges, &walks),
        charges,
        doubts,
        unread_endings,
        walks,
    })
}

/// With the program first, and then with it second.
fn walk_each_side(
    launcher: &mut dyn Launcher,
    plan: &Plan,
    doubts: &mut Vec<GameDoubt>,
) -> Result<Vec<Walk>> {
    let mut walks = Vec::new();
    for side in &plan.sides {
        walks.push(walk(Opponent::new(launcher, side))?);
    }
    if let Some(unseen) = &plan.unseen_side
        && unseen.side.dialogue.settings.needs_both_sides()
    {
        let mut walk = walk(Opponent::new(launcher, &unseen.side))?;
        if !never_starts(&walk) {
            walks.push(walk);
        } else if unseen.is_surely_tried {
            charge_for_playing_one_side(&mut walk);
            walks.push(walk);
        } else {
            doubts.push(GameDoubt::OtherSideNotFound);
        }
    }
    walks.sort_by_key(|walk| walk.side == Player::Second);
    Ok(walks)
}

/// A crash stays what it is, since that says more.
fn charge_for_playing_one_side(walk: &mut Walk) {
    for game in &mut walk.games {
        if let Some(breach) = &mut game.breach
            && breach.ending.is_none()
        {
            breach.violation = Violation::PlaysOneSide;
        }
    }
}

/// The rule for a side that was not played is left out.
fn rule_results(settings: &RefereeSettings, charges: &[Charge], walks: &[Walk]) -> Vec<RuleResult> {
    let was_played = |side: Player| walks.iter().any(|walk| walk.side == side);
    let mut results = Vec::new();
    for rule in rules_asked_for(settings) {
        if side_of(rule).is_none_or(was_played) {
            let outcome = outcome(rule, charges, walks);
            results.push(RuleResult { rule, outcome });
        }
    }
    results
}

fn never_starts(walk: &Walk) -> bool {
    walk.games.iter().all(fails_to_start)
}

fn fails_to_start(game: &Record) -> bool {
    game.breach
        .as_ref()
        .is_some_and(|breach| side_of(breach.rule).is_some())
}

/// Where a program was refereed on its own terms, which are not the assignment's or its prompt's.
fn departure(plan: &Plan) -> Option<(Violation, GameDoubt)> {
    let dialogue = &plan.sides[0].dialogue;
    if let (Some(played), Some(asked)) = (dialogue.rules, dialogue.settings.pile_rules())
        && played != asked
    {
        return Some((
            Violation::PlaysAnotherGame,
            GameDoubt::PlaysAnotherGame { played, asked },
        ));
    }
    (plan.misnumbers_squares)
        .then_some((Violation::MisnumbersSquares, GameDoubt::MisnumbersSquares))
}

/// Whether too little was seen of the program for its verdict to be final.
fn doubt_about_coverage(
    walks: &[Walk],
    charges: &[Charge],
    doubts: &[GameDoubt],
    settings: &RefereeSettings,
) -> Option<GameDoubt> {
    let games = Vec::from_iter(walks.iter().flat_map(|walk| &walk.games));
    let finished = games.iter().filter(|game| game.end.is_some()).count();
    let is_sampled = |walk: &Walk| matches!(walk.coverage, Coverage::CutShort | Coverage::TooMany);
    let crashes = charges.iter().any(|charge| charge.breach.ending.is_some());
    // A dialogue that was not understood already explains why games were not finished.
    if doubts.contains(&GameDoubt::DialogueNotUnderstood) {
        None
    } else if finished == 0 {
        Some(GameDoubt::NoGameFinished)
    } else if finished < games.len() - finished && crashes {
        Some(GameDoubt::MostGamesUnfinished)
    } else if settings.must_be_perfect && walks.iter().any(is_sampled) && charges.is_empty() {
        Some(GameDoubt::PerfectPlayUnproven)
    } else if walks.iter().any(Walk::is_short) {
        Some(GameDoubt::TooFewGames)
    } else {
        None
    }
}

fn avoidable_losses(walks: &[Walk]) -> Vec<BrokenGame<'_>> {
    let mut losses = Vec::new();
    for walk in walks {
        if let Some(record) = strength::shortest_avoidable_loss(walk) {
            let breach = Breach::new(GameRule::PlaysPerfectly, Violation::AvoidableLoss);
            losses.push(BrokenGame { record, breach });
        }
    }
    losses
}

pub fn rules_asked_for(settings: &RefereeSettings) -> Vec<GameRule> {
    let mut rules = GameRule::ALL.to_vec();
    rules.retain(|rule| match rule {
        GameRule::PlaysPerfectly => settings.must_be_perfect,
        GameRule::StopsAtEndOfInput => settings.end_of_input != EndOfInput::Anything,
        _ => true,
    });
    rules
}

fn side_of(rule: GameRule) -> Option<Player> {
    match rule {
        GameRule::PlaysFirst => Some(Player::First),
        GameRule::PlaysSecond => Some(Player::Second),
        _ => None,
    }
}

fn outcome(rule: GameRule, charges: &[Charge], walks: &[Walk]) -> CheckOutcome {
    if charges.iter().any(|charge| charge.breach.rule == rule) {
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
        on_this_side.any(|walk| walk.longest_game() >= MOVES_IN_A_ROUND)
    };
    // After more than a round, on either side, the program has replied to a move of the opponent's.
    let has_replied = walks
        .iter()
        .any(|walk| walk.longest_game() > MOVES_IN_A_ROUND);
    let was_probed = walks.iter().any(|walk| !walk.probes.is_empty());
    match rule {
        GameRule::PlaysFirst => both_moved(Player::First),
        GameRule::PlaysSecond => both_moved(Player::Second),
        GameRule::MovesLegally => has_replied,
        GameRule::RefusesIllegalMoves | GameRule::StopsAtEndOfInput => has_replied && was_probed,
        GameRule::StopsAtTheEnd | GameRule::NamesTheWinner | GameRule::PlaysPerfectly => {
            finished_a_game(walks)
        }
    }
}

fn finished_a_game(walks: &[Walk]) -> bool {
    let mut games = walks.iter().flat_map(|walk| &walk.games);
    games.any(|game| game.end.is_some())
}
