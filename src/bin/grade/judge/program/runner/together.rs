//! Runs a suite's tests together, as its framework does for its author, and makes a run of each.
//!
//! When the process crashes, hangs or exits, that is the outcome of the test that it had come to. The
//! others are then run again without it. Only if it is not known where the process was is a test
//! run alone.

use anyhow::{Context as _, Result};

use super::{Demand, Key, Runner, Speed, Task};
use crate::assignment::Suite;
use crate::execute::{Allowance, Ending, Event, Launch, Session};
use crate::judge::compare::suite::{Block, Report};
use crate::judge::program::executable::{Start, SuiteBuild};
use crate::judge::run::Run;
use crate::language::suites::rejection_in;
use crate::language::trials::Readings;
use crate::text::decode_output;

/// What the program prints is thrown away, so this is only for the report.
const MOST_REPORT_BYTES: u64 = 64 << 20;

/// Runs a harness for tests, and gives each test `seconds`. Also returns the longest that any took.
///
/// Unless it `needs_errors`, it does not wait for threads that the program has left behind.
pub fn watch_suite(
    session: &Session,
    mut launch: Launch,
    seconds: f64,
    needs_errors: bool,
) -> Result<(Run, f64)> {
    launch.allowance.terminal = false;
    launch.allowance.output_bytes = MOST_REPORT_BYTES;
    let mut harness = session.start(&launch)?;
    harness.close_input();
    let (mut output, mut unfinished_line) = (String::new(), Vec::new());
    let (mut test_started, mut longest) = (None, 0.0_f64);
    let ending = 'run: loop {
        match harness.next_event()? {
            Event::Output(bytes) => unfinished_line.extend(bytes),
            Event::WantsInput { .. } => continue,
            Event::Ended(ending) => break ending,
        }
        let Some(line_end) = unfinished_line.iter().rposition(|&byte| byte == b'\n') else {
            continue;
        };
        let read = output.len();
        output += &decode_output(unfinished_line.drain(..=line_end).as_slice());
        for (field, _) in Report::fields(&output, read) {
            match field {
                "test" => {
                    test_started = Some(harness.seconds());
                    harness.restart_clock(seconds);
                }
                "verdict" => {
                    let took = test_started.take().map(|start| harness.seconds() - start);
                    longest = longest.max(took.unwrap_or_default());
                    harness.restart_clock(launch.allowance.seconds);
                }
                "end" if !needs_errors => break 'run Ending::CLEAN,
                _ => {}
            }
        }
    };
    let mut run = Run::without_dialogue(output, ending);
    run.is_shortcut = harness.is_shortcut();
    Ok((run, longest))
}

impl Runner<'_> {
    /// Adds an unread run for the task's test, and for each other that ran with it.
    pub(super) fn make_together(
        &mut self,
        task: &Task,
        speed: Speed,
        (start, build): (&Start, &SuiteBuild),
        allowance: Allowance,
        seconds: f64,
        demand: Demand,
    ) -> Result<()> {
        let suite = task.context.exercise.suite.as_ref();
        let suite = suite.context("a test belongs to a suite")?;
        let wanted = suite.index_of(task.input.entry.text());
        let wanted = wanted.context("the suite has no such test")?;
        // It stands for the whole suite.
        let key = Key::new(task, speed).of_test("");
        // A search tries most changes on only one test. It asks for readings when it wants them all.
        let mut is_alone = matches!(speed, Speed::Trial(trial) if !trial.settings.reports);
        loop {
            let stoppers = self.stoppers.entry(key.clone()).or_default();
            let mut tests = build.tests.clone();
            tests.retain(|test| *test == wanted || !(is_alone || stoppers.contains(test)));
            let keys = Vec::from_iter(tests.iter().map(|&test| suite.tests[test].key.clone()));
            self.starts += 1;
            let (limits, may_fork) = ((allowance, seconds), !demand.no_shortcut);
            let (whole, longest) =
                (self.starter).run_tests((task, start), keys, speed, limits, may_fork)?;

            let outcomes = Outcomes::new(suite, build, &whole, tests.len() == 1);
            let (mut has_wanted, mut has_new_stopper) = (false, false);
            for test in tests {
                let Some(mut run) = outcomes.of(test) else {
                    continue;
                };
                if run.output.is_empty() && run.not_started.is_none() {
                    has_new_stopper |= self.stoppers.entry(key.clone()).or_default().insert(test);
                }
                run.seconds = longest;
                run.is_shortcut = whole.is_shortcut;
                run.is_cut_short = seconds < allowance.seconds && run.has_hung();
                has_wanted |= test == wanted;
                if build.counted.contains(&test) {
                    self.add_unread(key.of_test(&suite.tests[test].id), run);
                }
            }
            if has_wanted {
                return Ok(());
            }
            is_alone = !has_new_stopper;
        }
    }
}

/// What one run of a suite says about its tests.
struct Outcomes<'a> {
    suite: &'a Suite,
    build: &'a SuiteBuild,
    ending: &'a Ending,
    report: Report<'a>,
    is_of_one_test: bool,
}

impl<'a> Outcomes<'a> {
    fn new(suite: &'a Suite, build: &'a SuiteBuild, whole: &'a Run, is_of_one_test: bool) -> Self {
        Self {
            suite,
            build,
            ending: &whole.ending,
            report: Report::read(&whole.output),
            is_of_one_test,
        }
    }

    /// `None` when the process ended before it came to this test. A run with no output is one in
    /// which it ended.
    fn of(&self, index: usize) -> Option<Run> {
        let test = &self.suite.tests[index];
        let mut ending = Ending {
            errors: self.readings_of(&test.key),
            ..Ending::CLEAN
        };
        let rejections = &self.build.rejections;
        if let Some(block) = self.report.deciding(test) {
            return Some(
                match rejection_in(&block.message()).and_then(|it| rejections.get(it)) {
                    Some(error) => Run::not_started(error.clone()),
                    None => Run::without_dialogue(block.text(), ending),
                },
            );
        }
        if self.report.is_whole {
            // The framework did not find it, so it has been set aside, or the program hides it.
            let skipped = || Run::without_dialogue("verdict skipped\n".into(), ending);
            return Some(
                rejections
                    .first()
                    .cloned()
                    .map_or_else(skipped, Run::not_started),
            );
        }
        let is_where_it_ended = self
            .report
            .unfinished()
            .is_some_and(|it| it.is_about(&test.key));
        ending.exit = self.ending.exit;
        let mut printed_by_each = self.ending.errors.rsplit(Readings::NEXT_TEST);
        ending.errors += printed_by_each.next().unwrap_or_default();
        (is_where_it_ended || self.is_of_one_test)
            .then(|| Run::without_dialogue(String::new(), ending))
    }

    /// What a trial's runtime printed during a test, and before the first test.
    fn readings_of(&self, key: &str) -> String {
        let Some((before_any, rest)) = self.ending.errors.split_once(Readings::NEXT_TEST) else {
            return String::new();
        };
        let is_a_test = |block: &&Block| !block.is_group;
        let tests = self.report.blocks.iter().filter(is_a_test);
        let mut readings = before_any.to_owned();
        for (block, printed) in tests.zip(rest.split(Readings::NEXT_TEST)) {
            if block.key == key {
                readings += printed;
            }
        }
        readings
    }
}
