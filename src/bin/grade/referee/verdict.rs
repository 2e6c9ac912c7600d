//! The referee's verdict on one program: it walks each side, and reports on each rule.

use answer_key::games::Player;
use anyhow::Result;

use super::causes::{self, Causes, Charge};
use super::dialogue::Dialogue;
use super::discovery::{Attempts, Discovery, Plan, discover};
use super::opponent::{Opponent, Record};
use super::seat::Side;
use super::talk::Launcher;
use super::umpire::Breach;
use super::walk::{BrokenGame, Walk, any_game_breaks, walk};
use super::{
    Coverage, EndOfInput, GameDoubt, GameRule, RefereeSettings, Strength, UnreadEnding, Violation,
    naming, strength,
};
use crate::model::CheckOutcome;

pub enum Verdict<'a> {
    Played(Box<Plan<'a>>, GameReport),
    /// That is the referee's failure, and no rule was judged.
    NotFollowed(Attempts),
}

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

pub fn examine<'a>(
    launcher: &mut dyn Launcher,
    settings: &'a RefereeSettings,
) -> Result<Verdict<'a>> {
    let mut plan = match discover(launcher, settings)? {
        Discovery::Found(plan) => *plan,
        Discovery::NeverAsks => plan_with_no_setup(settings),
        Discovery::NotFollowed(tried) => return Ok(Verdict::NotFollowed(tried)),
    };
    let mut report = play(launcher, &plan)?;
    if seems_to_reverse_the_last_chip(&report)
        && let Some(reversed) = with_last_chip_reversed(launcher, &plan)?
    {
        (plan, report) = reversed;
    }
    // The assignment's own patterns may not fit this program.
    let is_all_unseen = report.charges.iter().all(|it| it.breach.may_be_misread());
    let has_typed = |it: &&Charge| it.game.transcript.len() > 1;
    let has_read_a_move = report.walks.iter().any(|walk| longest_game(walk) >= 2);
    if !plan.was_followed
        && !has_read_a_move
        && is_all_unseen
        && let Some(charge) = report.charges.iter().find(has_typed)
    {
        return Ok(Verdict::NotFollowed(Attempts {
            transcript: charge.game.transcript.clone(),
            ..Attempts::default()
        }));
    }
    Ok(Verdict::Played(Box::new(plan), report))
}

/// The plan and the report with the other rule for the last chip, if all games then end rightly.
fn with_last_chip_reversed<'a>(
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
    let ends_wrongly = report
        .walks
        .iter()
        .flat_map(Walk::broken_games)
        .any(|it| is_about_the_end(&it));
    Ok((!ends_wrongly).then_some((plan, report)))
}

/// For a program that ends before it reads anything. One game shows that.
fn plan_with_no_setup(settings: &RefereeSettings) -> Plan<'_> {
    Plan {
        sides: vec![Side {
            player: Player::Second,
            dialogue: Dialogue::new(settings, Vec::new()),
            may_be_by_lot: false,
        }],
        unseen_side: None,
        was_followed: false,
        may_start_too_early: false,
        misnumbers_squares: false,
        example: Vec::new(),
    }
}

/// Plays all the games with a program whose dialogue is known.
pub fn play(launcher: &mut dyn Launcher, plan: &Plan) -> Result<GameReport> {
    let settings = plan.sides[0].dialogue.settings;
    let mut walks = Vec::new();
    let mut doubts = Vec::new();
    for side in &plan.sides {
        walks.push(walk(Opponent::new(launcher, side))?);
    }
    if let Some(unseen) = plan
        .unseen_side
        .as_ref()
        .filter(|_| settings.needs_both_sides())
    {
        let mut walk = walk(Opponent::new(launcher, &unseen.side))?;
        if !never_starts(&walk) {
            walks.push(walk);
        } else if unseen.is_surely_tried {
            for game in &mut walk.games {
                let breaches = game.breach.iter_mut().filter(|it| it.ending.is_none());
                breaches.for_each(|breach| breach.violation = Violation::PlaysOneSide);
            }
            walks.push(walk);
        } else {
            doubts.push(GameDoubt::OtherSideNotFound);
        }
    }
    walks.sort_by_key(|walk| walk.side == Player::Second);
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
    let is_charged_without_a_crash = charges.iter().any(|it| it.breach.ending.is_none());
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

    let mut rules = Vec::new();
    for rule in rules_asked_for(settings) {
        let is_another_side =
            side_of(rule).is_some_and(|side| walks.iter().all(|it| it.side != side));
        if !is_another_side {
            let outcome = outcome(rule, &charges, &walks);
            rules.push(RuleResult { rule, outcome });
        }
    }
    Ok(GameReport {
        rules,
        charges,
        doubts,
        unread_endings,
        walks,
    })
}

fn never_starts(walk: &Walk) -> bool {
    walk.games.iter().all(fails_to_start)
}

fn fails_to_start(game: &Record) -> bool {
    game.breach
        .as_ref()
        .is_some_and(|it| side_of(it.rule).is_some())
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

fn doubt_about_coverage(
    walks: &[Walk],
    charges: &[Charge],
    doubts: &[GameDoubt],
    settings: &RefereeSettings,
) -> Option<GameDoubt> {
    let games = Vec::from_iter(walks.iter().flat_map(|walk| &walk.games));
    let finished = games.iter().filter(|game| game.end.is_some()).count();
    let is_sampled = |walk: &Walk| matches!(walk.coverage, Coverage::CutShort | Coverage::TooMany);
    let crashes = charges.iter().any(|it| it.breach.ending.is_some());
    // A dialogue that was not understood already explains why games were not finished.
    if doubts.contains(&GameDoubt::DialogueNotUnderstood) {
        None
    } else if finished == 0 {
        Some(GameDoubt::NoGameFinished)
    } else if 2 * finished < games.len() && crashes {
        Some(GameDoubt::MostGamesUnfinished)
    } else if settings.must_be_perfect && walks.iter().any(is_sampled) && charges.is_empty() {
        Some(GameDoubt::PerfectPlayUnproven)
    } else if walks.iter().any(Walk::is_short) {
        Some(GameDoubt::TooFewGames)
    } else {
        None
    }
}

fn is_about_the_end(game: &BrokenGame) -> bool {
    matches!(
        game.breach.violation,
        Violation::WrongWinner | Violation::EndsEarly
    )
}

/// Whether it gets every result backwards, and does not play for the last chip as the assignment's
/// rules would have it. One that does play for it has only swapped its two sentences.
fn seems_to_reverse_the_last_chip(report: &GameReport) -> bool {
    let games = Vec::from_iter(report.walks.iter().flat_map(|walk| &walk.games));
    let is_named_rightly = |game: &&Record| {
        game.breach.is_none() && game.end.as_ref().is_some_and(|it| it.stated.is_some())
    };
    let mut broken = report.walks.iter().flat_map(Walk::broken_games);
    if games.iter().any(is_named_rightly) || !broken.any(|it| is_about_the_end(&it)) {
        return false;
    }
    for game in games {
        for (position, &choice) in game.positions().iter().zip(&game.moves) {
            let can_take_all = position
                .chips()
                .is_some_and(|it| it > 1 && position.after(it).is_some());
            let plays_to_lose = position.play(choice).is_over() == position.last_loses();
            if position.turn() == game.side && can_take_all && plays_to_lose {
                return true;
            }
        }
    }
    false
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
        on_this_side.any(|walk| longest_game(walk) >= 2)
    };
    // With three moves, on either side, the program has replied to a move of the opponent's.
    let has_replied = walks.iter().any(|walk| longest_game(walk) >= 3);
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

/// How many moves the longest game of a walk has.
fn longest_game(walk: &Walk) -> usize {
    let lengths = walk.games.iter().map(|game| game.moves.len());
    lengths.max().unwrap_or(0)
}

fn finished_a_game(walks: &[Walk]) -> bool {
    let mut games = walks.iter().flat_map(|walk| &walk.games);
    games.any(|game| game.end.is_some())
}
