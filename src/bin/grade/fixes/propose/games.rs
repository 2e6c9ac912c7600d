//! The oracle for a game. Its tests are games that are replayed, and what confirms a change is a whole
//! examination by the referee.

use std::rc::Rc;

use anyhow::Result;

use super::oracle::Oracle;
use super::search::search;
use super::suspects::{self, Suspect};
use crate::execute::{Conversation, Program, Session};
use crate::fixes::prove;
use crate::fixes::survey::{Level, Mark, Survey, Vetting};
use crate::fixes::trials::bench::{Bench, Fuel};
use crate::fixes::trials::builds::{Prepared, Variant};
use crate::intake::Unit;
use crate::judge::examine::chance::may_vary;
use crate::judge::examine::changes::{Changes, Patch, without};
use crate::judge::examine::launchers::ProgramLauncher;
use crate::judge::key::answer_key::AnswerKey;
use crate::judge::program::build::Built;
use crate::judge::run::Run;
use crate::model::{CheckOutcome, Turn};
use crate::referee::{self, Charge, GameReport, Launcher, Opponent, Plan, Record};
use crate::referee::{Coverage, GameRule};
use crate::results::Fix;

/// Of the games that broke the rule, and again of those that broke none.
const MOST_OTHER_GAMES: usize = 4;
/// A program that plays at random replays the failing game until it would have failed this often,
/// unless that takes too many games.
const FAILURES_TO_OUTLAST: usize = 3;
const MOST_REPLAYS: usize = 40;
/// The fuel rises in steps of this size until the program plays as it does without any limit.
const FUEL_STEP: u64 = 8;

pub struct GameFixer<'f, 'a> {
    answer_key: &'a AnswerKey<'a>,
    session: &'f Session<'a>,
    exercise: usize,
    plan: &'f Plan<'f>,
    changes: Rc<Changes>,
    bench: Bench<'f>,
    fuel: Fuel,
    may_vary: bool,
}

/// A change, and the report on the program with it.
pub struct Mended {
    pub change: usize,
    pub report: GameReport,
}

/// What a change is tried on.
struct Task<'t> {
    report: &'t GameReport,
    /// Those that it has to mend.
    rules: Vec<GameRule>,
    /// The games that it has to get through, the one that shows the mistake first.
    games: Vec<&'t Record>,
    sieve: Option<Sieve>,
}

/// With all the failing game's lines typed ahead, a run costs far less than a conversation. A change
/// that alters nothing in it, or alters what came before the mistake, is no fix.
struct Sieve {
    typed: String,
    before_the_mistake: String,
    as_written: Run,
}

impl<'f, 'a: 'f> GameFixer<'f, 'a> {
    pub fn new(
        answer_key: &'a AnswerKey<'a>,
        session: &'f Session<'a>,
        exercise: usize,
        (unit, program): (&'f Unit, &Program),
        plan: &'f Plan<'f>,
    ) -> Self {
        let changes = Rc::new(Changes::list(answer_key, exercise, unit));
        let context = answer_key.context(exercise, unit);
        let mut bench = Bench::new(answer_key, session, exercise, context, Rc::clone(&changes));
        bench.builds.needed_flags.clone_from(&program.build.flags);
        Self {
            answer_key,
            session,
            exercise,
            plan,
            changes,
            fuel: Fuel::of(bench.builds.prices().least_fuel()),
            bench,
            may_vary: may_vary(unit),
        }
    }

    /// One more change, with which the program keeps the rules of some charges. `report` is on it with
    /// the `patch`. The search may spend one part in `parts` of what is left of the budget.
    pub fn mend(
        &mut self,
        patch: &Patch,
        report: &GameReport,
        charges: &[&Charge],
        parts: usize,
    ) -> Result<Option<Mended>> {
        let spent = self.bench.spent();
        let until = spent + self.bench.builds.prices().budget.saturating_sub(spent) / parts as u64;
        let games = charges
            .iter()
            .filter_map(|charge| games_to_replay(report, charge));
        let games = Vec::from_iter(games.flatten());
        let has_trials = self.bench.builds.dialect.is_some() && !self.changes.list.is_empty();
        if games.is_empty() || until == spent || !has_trials {
            return Ok(None);
        }
        let mut oracle = GameOracle {
            fixer: self,
            task: Task {
                report,
                rules: charges.iter().map(|charge| charge.breach.rule).collect(),
                games,
                sieve: None,
            },
            confirmed: None,
        };
        let Some(start) = oracle.survey(patch)? else {
            return Ok(None);
        };
        let goal = vec![Level::Right; start.marks.len()];
        let found = search(&mut oracle, &start, &goal, 1, until)?;
        Ok(found.zip(oracle.confirmed).map(|(found, report)| Mended {
            change: without(&found.patch, patch)[0],
            report,
        }))
    }

    /// The lines of each of some changes, which have been confirmed together.
    pub fn fixes(&self, changes: &[usize]) -> Vec<Vec<Fix>> {
        let alone = Vec::from_iter(changes.iter().map(|&change| vec![change]));
        prove::lines_of(&self.changes, &alone)
    }

    /// Raises the fuel until a game goes as it did with no limit. False if it never does.
    fn find_enough_fuel(&mut self, variant: &Variant, game: &Record) -> Result<bool> {
        let crashes = |game: &Record| game.breach.as_ref().is_some_and(|it| it.ending.is_some());
        let most_fuel = self.bench.builds.prices().most_fuel();
        loop {
            self.fuel = Fuel::of((self.fuel.steps * FUEL_STEP).min(most_fuel));
            let again = self.replay(variant, game)?;
            if !crashes(&again) || (crashes(game) && again.moves.len() >= game.moves.len()) {
                break;
            }
            if self.fuel.steps == most_fuel {
                return Ok(false);
            }
        }
        // A game is charged half of the last amount that was too little. Other games may need more
        // than this one, so they may take four times what was enough.
        self.fuel.likely_steps = self.fuel.steps / FUEL_STEP / 2;
        self.fuel.steps = (self.fuel.steps * 4).min(most_fuel);
        Ok(true)
    }

    fn replay(&mut self, variant: &Variant, game: &Record) -> Result<Record> {
        let mut launcher = TrialLauncher {
            bench: &mut self.bench,
            variant,
            fuel: self.fuel,
            may_vary: self.may_vary,
        };
        let record =
            Opponent::new(&mut launcher, self.plan.side(game.side)).replay(game, game.mischief)?;
        let ending = record.breach.as_ref().and_then(|it| it.ending.as_ref());
        self.bench.pay_for_a_game(ending, self.fuel);
        Ok(record)
    }
}

struct GameOracle<'o, 'f, 'a> {
    fixer: &'o mut GameFixer<'f, 'a>,
    task: Task<'o>,
    /// The report on the last patch that was confirmed.
    confirmed: Option<GameReport>,
}

impl<'f, 'a: 'f> Oracle for GameOracle<'_, 'f, 'a> {
    /// It also sets the fuel and the sieve. `None` when the program does not play in a trial as it
    /// does otherwise.
    fn survey(&mut self, patch: &Patch) -> Result<Option<Survey>> {
        let (fixer, task) = (&mut *self.fixer, &mut self.task);
        let Some(variant) = fixer.bench.builds.single(patch)? else {
            return Ok(None);
        };
        // With no sound game to go by, it has to get as far as it did.
        let sound = task.games.iter().find(|game| game.breach.is_none());
        if !fixer.find_enough_fuel(&variant, sound.unwrap_or(&task.games[0]))? {
            return Ok(None);
        }
        let reporting = Fuel {
            reports: true,
            ..fixer.fuel
        };
        let (mut marks, mut lines) = (Vec::new(), Vec::new());
        for (index, game) in task.games.iter().enumerate() {
            marks.push(mark_for(game.breach.is_none()));
            // A game that went by chance would not run the same lines again.
            if !is_random(task.report) {
                let (run, readings) = fixer.bench.type_ahead(&variant, &game.typed(), reporting)?;
                lines.push(readings.marked_lines);
                if index == 0 && fixer.bench.has_a_server() {
                    task.sieve = Sieve::new(game, run);
                }
            }
        }
        Ok(Some(Survey {
            patch: patch.to_vec(),
            marks,
            lines: (!lines.is_empty()).then_some(lines),
            answers: Vec::new(),
        }))
    }

    fn suspects(&self, survey: &Survey, goal: &[Level]) -> Vec<Suspect> {
        let (changes, dialect) = (&self.fixer.changes, self.fixer.bench.builds.dialect);
        suspects::rank(changes, dialect, survey, goal, &changes.slips(), None)
    }

    fn prepare(&mut self, patch: &Patch, changes: &[usize]) -> Result<Prepared> {
        self.fixer.bench.builds.prepare(patch, changes)
    }

    fn prepare_alone(&mut self, patch: &Patch) -> Result<bool> {
        self.fixer.bench.builds.prepare_alone(patch)
    }

    fn mark(&mut self, patch: &Patch, test: usize) -> Result<Mark> {
        let (fixer, task) = (&mut *self.fixer, &self.task);
        let variant = fixer.bench.builds.prepared[patch].clone();
        if let Some(sieve) = task.sieve.as_ref().filter(|_| test == 0) {
            let (run, _) = fixer.bench.type_ahead(&variant, &sieve.typed, fixer.fuel)?;
            if !sieve.lets_through(&run) {
                return Ok(Mark::WRONG);
            }
        }
        let again = fixer.replay(&variant, task.games[test])?;
        Ok(mark_for(is_put_right(&again, task.games[test], task)))
    }

    fn size(&self, test: usize) -> (u64, usize) {
        (0, test)
    }

    /// A game has no probes, since the referee then tries every line of play.
    fn vet(&mut self, _: &Patch) -> Result<Vetting> {
        Ok(Vetting::Sound(1.0))
    }

    fn confirm(&mut self, patch: &Patch, _: &[Level]) -> Result<bool> {
        let fixer = &*self.fixer;
        let unit = fixer.changes.unit_with(patch);
        let Built::Program(executable) = fixer.answer_key.build(fixer.exercise, &unit)? else {
            return Ok(false);
        };
        let program = executable.main().expect("a game is a program");
        let mut launcher = ProgramLauncher {
            session: fixer.session,
            program,
            may_fork: fixer.session.machine.forks(&program.build),
        };
        let report = referee::play(&mut launcher, fixer.plan)?;
        self.confirmed = is_better(&report, &self.task).then_some(report);
        Ok(self.confirmed.is_some())
    }

    fn spent(&self) -> u64 {
        self.fixer.bench.spent()
    }
}

fn mark_for(is_sound: bool) -> Mark {
    if is_sound { Mark::RIGHT } else { Mark::WRONG }
}

fn is_random(report: &GameReport) -> bool {
    report
        .walks
        .iter()
        .any(|walk| walk.coverage == Coverage::RandomSample)
}

/// `None` when the mistake shows too seldom for a few games to tell a fix from luck.
fn games_to_replay<'r>(report: &'r GameReport, charge: &'r Charge) -> Option<Vec<&'r Record>> {
    let all = report
        .walks
        .iter()
        .flat_map(|walk| walk.games.iter().chain(&walk.probes));
    let all = Vec::from_iter(all);
    let breaks_it = |game: &&Record| {
        game.breach
            .as_ref()
            .is_some_and(|it| it.rule == charge.breach.rule)
    };
    let failing = Vec::from_iter(all.iter().copied().filter(breaks_it));
    let mut games = vec![&charge.game];
    if is_random(report) && charge.game.mischief.is_none() {
        let replays = FAILURES_TO_OUTLAST * all.len() / failing.len().max(1);
        if replays > MOST_REPLAYS {
            return None;
        }
        games.extend(failing.iter().cycle().take(replays));
    }
    let sound = Vec::from_iter(
        all.iter()
            .copied()
            .filter(|game| game.breach.is_none() && game.end.is_some()),
    );
    // Games that are far apart in the walk differ the most.
    for group in [sound, failing] {
        games.extend(
            group
                .iter()
                .step_by(group.len().div_ceil(MOST_OTHER_GAMES).max(1)),
        );
    }
    Some(games)
}

fn is_put_right(again: &Record, before: &Record, task: &Task) -> bool {
    let Some(breach) = &again.breach else {
        return ending_is_no_worse(again, before, task);
    };
    // Another of the program's mistakes may still stop the game.
    let is_known =
        |it: &Charge| it.breach.rule == breach.rule && it.breach.violation == breach.violation;
    !task.rules.contains(&breach.rule) && task.report.charges.iter().any(is_known)
}

/// A change could break no rule only because it makes the program say less.
fn ending_is_no_worse(again: &Record, before: &Record, task: &Task) -> bool {
    if hides_last_move(again) && !task.games.iter().copied().any(hides_last_move) {
        return false;
    }
    let Some(unread) = again.end.as_ref().filter(|end| end.stated.is_none()) else {
        return true;
    };
    if !task.rules.contains(&GameRule::NamesTheWinner) {
        return before.end.as_ref().is_none_or(|it| it.stated.is_none());
    }
    // It has to be one of the program's own endings, which the instructor will then be asked about.
    let games = task.report.walks.iter().flat_map(|walk| &walk.games);
    let mut own_ends = games.filter_map(|game| game.end.as_ref());
    !unread.sentences.is_empty() && own_ends.any(|it| it.sentences == unread.sentences)
}

fn hides_last_move(game: &Record) -> bool {
    game.end.as_ref().is_some_and(|end| end.hides_last_move)
}

/// The rules are kept, and nothing that was right has gone wrong.
fn is_better(report: &GameReport, task: &Task) -> bool {
    let outcome = |report: &GameReport, rule| {
        report
            .rules
            .iter()
            .find(|it| it.rule == rule)
            .map(|it| it.outcome)
    };
    let mut passed = task
        .report
        .rules
        .iter()
        .filter(|rule| rule.outcome == CheckOutcome::Passed);
    (task.rules.iter()).all(|&rule| outcome(report, rule) == Some(CheckOutcome::Passed))
        && passed.all(|it| outcome(report, it.rule) == Some(CheckOutcome::Passed))
}

impl Sieve {
    /// `None` when the run does not show the game, as when a crash has lost buffered output.
    fn new(game: &Record, as_written: Run) -> Option<Self> {
        let mut before_the_mistake = String::new();
        for turn in game.transcript.split_last()?.1 {
            if let Turn::Printed(text) = turn {
                before_the_mistake += text;
            }
        }
        let output = referee::plain(as_written.output.as_bytes());
        let shows_it = output.starts_with(&before_the_mistake) && !as_written.met_a_limit();
        shows_it.then(|| Self {
            typed: game.typed(),
            before_the_mistake,
            as_written,
        })
    }

    fn lets_through(&self, run: &Run) -> bool {
        let differs =
            run.output != self.as_written.output || run.ending.exit != self.as_written.ending.exit;
        differs && referee::plain(run.output.as_bytes()).starts_with(&self.before_the_mistake)
    }
}

struct TrialLauncher<'l, 'f> {
    bench: &'l mut Bench<'f>,
    variant: &'l Variant,
    fuel: Fuel,
    may_vary: bool,
}

impl Launcher for TrialLauncher<'_, '_> {
    fn launch(&mut self) -> Result<Box<dyn Conversation + '_>> {
        self.bench.converse(self.variant, self.fuel)
    }

    // A trial decides nothing, and there are too many to start each of them again and again.
    fn may_draw_lots(&self) -> bool {
        self.may_vary
    }
}
