//! Looks for the small change that mends one broken rule of a game.
//!
//! Each change first has to get through the game that showed the mistake, and then through a few
//! others. Only one that does is built in the ordinary way, and refereed in full.

use std::rc::Rc;

use anyhow::Result;

use super::bench::{Bench, Fuel};
use super::builds::Variant;
use super::marks::{Level, Mark};
use super::repair::small_changes;
use super::suspects::{self, Suspect};
use super::tester::Survey;
use crate::execute::{Conversation, Program, Session};
use crate::intake::Unit;
use crate::judge::answer_key::AnswerKey;
use crate::judge::build::Built;
use crate::judge::changes::{Changes, Patch, with};
use crate::judge::launchers::ProgramLauncher;
use crate::judge::referee::{self, Charge, GameReport, Launcher, Opponent, Plan, Record};
use crate::judge::run::Run;
use crate::judge::steadiness::may_vary;
use crate::model::{CheckOutcome, Coverage, GameRule, Turn};

/// Of the games that broke the rule, and again of those that broke none.
const MOST_OTHER_GAMES: usize = 4;
/// A program that plays at random replays the failing game until it would have failed this often,
/// unless that takes too many games.
const FAILURES_TO_OUTLAST: usize = 3;
const MOST_REPLAYS: usize = 40;
/// Each is a whole examination, and so is not priced against the budget.
const MOST_CONFIRMATIONS: usize = 3;
/// The fuel rises in steps of this size until the program plays as it does without any limit.
const FUEL_STEP: u64 = 8;

pub struct GameFixer<'f, 'a> {
    answer_key: &'a AnswerKey<'a>,
    session: &'f Session<'a>,
    exercise: usize,
    plan: &'f Plan<'f>,
    pub changes: Rc<Changes>,
    bench: Bench<'f>,
    fuel: Fuel,
    may_vary: bool,
    confirmations: usize,
}

/// A change, and the report on the program with it.
pub struct Mended {
    pub change: usize,
    pub report: GameReport,
}

/// What a change is tried on.
struct Task<'t> {
    patch: &'t Patch,
    report: &'t GameReport,
    rule: GameRule,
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
            confirmations: 0,
        }
    }

    /// One more change, with which the program keeps the rule. `report` is on it with the `patch`.
    /// The search may spend one part in `parts` of what is left of the budget.
    pub fn mend(
        &mut self,
        patch: &Patch,
        report: &GameReport,
        charge: &Charge,
        parts: usize,
    ) -> Result<Option<Mended>> {
        let spent = self.bench.spent();
        let until = spent + self.bench.builds.prices().budget.saturating_sub(spent) / parts as u64;
        let Some(games) = games_to_replay(report, charge).filter(|_| until > spent) else {
            return Ok(None);
        };
        let mut task = Task {
            patch,
            report,
            rule: charge.breach.rule,
            games,
            sieve: None,
        };
        let Some(suspects) = self.suspects(&mut task)? else {
            return Ok(None);
        };
        self.confirmations = 0;
        let mut rest = &suspects[..];
        let mut waiting = Vec::new();
        for number in 0.. {
            if rest.is_empty() || self.is_spent(until) {
                break;
            }
            let next = suspects::take_batch(&mut rest, number);
            let changes = Vec::from_iter(next.iter().map(|suspect| suspect.change));
            let batch = self.bench.builds.batch(patch, &changes)?;
            waiting.extend(batch.need_own_build);
            for (change, variant) in batch.ready {
                if !self.is_spent(until)
                    && let Some(report) = self.try_variant(&variant, &task)?
                {
                    return Ok(Some(Mended { change, report }));
                }
            }
        }
        for change in waiting {
            if !self.is_spent(until)
                && let Some(variant) = self.bench.builds.single(&with(patch, &[change]))?
                && let Some(report) = self.try_variant(&variant, &task)?
            {
                return Ok(Some(Mended { change, report }));
            }
        }
        Ok(None)
    }

    fn is_spent(&self, until: u64) -> bool {
        self.bench.spent() >= until || self.confirmations >= MOST_CONFIRMATIONS
    }

    /// The changes that the failing game reaches, the likeliest first. It also sets the fuel and the
    /// sieve. `None` when the program does not play in a trial as it does otherwise.
    fn suspects(&mut self, task: &mut Task) -> Result<Option<Vec<Suspect>>> {
        let has_trials = self.bench.builds.dialect.is_some() && !self.changes.list.is_empty();
        let variant = has_trials
            .then(|| self.bench.builds.single(task.patch))
            .transpose()?;
        let Some(variant) = variant.flatten() else {
            return Ok(None);
        };
        let failing = task.games[0];
        let sound = task
            .games
            .iter()
            .copied()
            .find(|game| game.breach.is_none());
        // With no sound game to go by, it has to get as far as it did.
        if !self.find_enough_fuel(&variant, sound.unwrap_or(failing))? {
            return Ok(None);
        }

        let mut survey = Survey {
            patch: task.patch.to_vec(),
            marks: vec![Mark::WRONG],
            lines: None,
            answers: Vec::new(),
        };
        if !is_random(task.report) {
            let reporting = Fuel {
                reports: true,
                ..self.fuel
            };
            let (run, readings) = self
                .bench
                .type_ahead(&variant, &failing.typed(), reporting)?;
            let mut lines = vec![readings.marked_lines];
            if let Some(sound) = sound {
                survey.marks.push(Mark::RIGHT);
                lines.push(
                    self.bench
                        .type_ahead(&variant, &sound.typed(), reporting)?
                        .1
                        .marked_lines,
                );
            }
            survey.lines = Some(lines);
            task.sieve = Sieve::new(failing, run).filter(|_| self.bench.has_a_server());
        }
        let goal = vec![Level::Values; survey.marks.len()];
        let (pool, dialect) = (small_changes(&self.changes), self.bench.builds.dialect);
        Ok(Some(suspects::rank(
            &self.changes,
            dialect,
            &survey,
            &goal,
            &pool,
            None,
        )))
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

    fn try_variant(&mut self, variant: &Variant, task: &Task) -> Result<Option<GameReport>> {
        if let Some(sieve) = &task.sieve {
            let (run, _) = self.bench.type_ahead(variant, &sieve.typed, self.fuel)?;
            if !sieve.lets_through(&run) {
                return Ok(None);
            }
        }
        for game in &task.games {
            if !is_put_right(&self.replay(variant, game)?, game, task) {
                return Ok(None);
            }
        }
        self.confirmations += 1;
        let unit = self.changes.unit_with(&variant.patch);
        let Built::Program(executable) = self.answer_key.build(self.exercise, &unit)? else {
            return Ok(None);
        };
        let program = executable.main().expect("a game is a program");
        let mut launcher = ProgramLauncher {
            session: self.session,
            program,
            may_fork: self.session.machine.forks(&program.build),
        };
        let report = referee::play(&mut launcher, self.plan)?;
        Ok(is_better(&report, task).then_some(report))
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
    breach.rule != task.rule && task.report.charges.iter().any(is_known)
}

/// A change could break no rule only because it makes the program say less.
fn ending_is_no_worse(again: &Record, before: &Record, task: &Task) -> bool {
    if hides_last_move(again) && !task.games.iter().copied().any(hides_last_move) {
        return false;
    }
    let Some(unread) = again.end.as_ref().filter(|end| end.stated.is_none()) else {
        return true;
    };
    if task.rule != GameRule::NamesTheWinner {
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

/// The rule is kept, and nothing that was right has gone wrong.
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
        .filter(|it| it.outcome == CheckOutcome::Passed);
    outcome(report, task.rule) == Some(CheckOutcome::Passed)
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
