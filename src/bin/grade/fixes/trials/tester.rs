//! Marks variants of one program on an exercise's tests and probes.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use anyhow::Result;

use super::bench::{Bench, Fuel};
use super::builds::Variant;
use super::marker::Marker;
use super::yardstick::{RUBBISH, yardstick};
use crate::fixes::survey::{Level, Mark, Survey};
use crate::judge::compare::verdict::{answer_text, chosen_status};
use crate::judge::examine::changes::{AS_WRITTEN, Patch};
use crate::judge::examine::examiner::Examiner;
use crate::judge::key::yardstick::{Test, Yardstick};
use crate::judge::run::Run;
use crate::judge::run::answer::Answer;
use crate::language::without_addresses;
use crate::model::Input;
use crate::text::digest;

pub struct Tester<'a> {
    pub bench: Bench<'a>,
    pub marker: Marker<'a>,
    pub yardstick: &'a Yardstick,
    /// Of each test as written, or 0 if that did not end.
    own_steps: Vec<u64>,
    /// By the test and a digest of the run, since most changes give one of a few outputs.
    known_marks: HashMap<(usize, String), Mark>,
    surveys: HashMap<Vec<usize>, Option<Survey>>,
    /// The program as it was written, once it has been built for trials.
    as_written: Option<Variant>,
    /// Whether that gets each probe right, as far as it has been asked.
    own_probes: HashMap<Input, bool>,
}

impl<'a> Tester<'a> {
    pub fn new(examiner: &Examiner<'a, '_>) -> Result<Self> {
        let yardstick = yardstick(examiner.answer_key, examiner.index)?;
        let changes = Rc::clone(&examiner.changes);
        let mut bench = Bench::new(
            examiner.answer_key,
            examiner.runner.session(),
            examiner.index,
            examiner.context,
            changes,
        );
        bench.builds.needed_flags = examiner.program().flags().into_iter().cloned().collect();
        bench.builds.probes = yardstick
            .probes
            .iter()
            .map(|probe| probe.input.clone())
            .collect();
        let own_runs = yardstick
            .tests
            .iter()
            .filter_map(|test| known_run(examiner, test));
        Ok(Self {
            bench,
            marker: Marker::new(
                examiner.context,
                &yardstick.tests,
                &Vec::from_iter(own_runs),
            ),
            yardstick,
            own_steps: vec![0; yardstick.tests.len()],
            known_marks: HashMap::new(),
            surveys: HashMap::new(),
            as_written: None,
            own_probes: HashMap::new(),
        })
    }

    /// Surveys the program as written, in the way that is most like its ordinary runs. Also gives
    /// the levels of those, where they have been made.
    pub fn calibrate(&mut self, examiner: &Examiner) -> Result<(Survey, Vec<Option<Level>>)> {
        let mut ordinary = Vec::new();
        let mut has_ended = Vec::new();
        for test in &self.yardstick.tests {
            let run = known_run(examiner, test);
            let mark = run.map(|run| self.marker.mark(test, run)).transpose()?;
            ordinary.push(mark.map(|mark| mark.level));
            has_ended.push(run.is_some_and(|run| !run.met_a_limit()));
        }
        let failures_missed = |survey: &Survey| {
            let pairs = survey.marks.iter().zip(&ordinary);
            let is_missed = |(mark, level): &(&Mark, &Option<Level>)| {
                mark.level > Level::Wrong && **level == Some(Level::Wrong)
            };
            pairs.filter(is_missed).count()
        };

        let changes = &self.bench.builds.changes;
        let has_changes = !changes.list.is_empty() || changes.is_too_large;
        if has_changes && let Some(variant) = self.bench.builds.single(AS_WRITTEN)? {
            let mut survey = self.run_tests(&variant, &has_ended, None)?;
            let dialect = self.bench.builds.dialect;
            // A variable that was never set has to be wrong here too.
            if failures_missed(&survey) > 0 && dialect.is_some_and(|it| it.has_unset_memory()) {
                self.bench.unset_memory = RUBBISH;
                survey = self.run_tests(&variant, &has_ended, None)?;
            }
            let shows_a_failure = survey.levels().contains(&Level::Wrong);
            if shows_a_failure || failures_missed(&survey) == 0 {
                self.surveys.insert(Vec::new(), Some(survey.clone()));
                self.as_written = Some(variant);
                return Ok((survey, ordinary));
            }
        }
        // Trials do not show what is wrong with it, so any change gets an ordinary build.
        self.bench.builds.dialect = None;
        let mut survey = Survey {
            patch: Vec::new(),
            marks: Vec::new(),
            lines: None,
            answers: Vec::new(),
        };
        for test in &self.yardstick.tests {
            let unknown = Run::cut_off();
            let run = known_run(examiner, test).unwrap_or(&unknown);
            survey.marks.push(self.marker.mark(test, run)?);
            survey.answers.push(self.answer(test, run));
        }
        self.surveys.insert(Vec::new(), Some(survey.clone()));
        Ok((survey, ordinary))
    }

    /// `None` when the patch does not compile.
    pub fn survey(&mut self, patch: &Patch) -> Result<Option<Survey>> {
        if !self.surveys.contains_key(patch) {
            let variant = self.bench.builds.single(patch)?;
            let survey = variant
                .map(|it| self.run_tests(&it, &[], None))
                .transpose()?;
            self.surveys.insert(patch.to_vec(), survey);
        }
        Ok(self.surveys[patch].clone())
    }

    /// Whether a patch passes any of the tests that fail in a survey. `None` if it does not compile.
    /// A test that does not reach what has changed since that survey is not run.
    pub fn helps(
        &mut self,
        patch: &Patch,
        before: &Survey,
        goal: &[Level],
        reached_by: &[bool],
    ) -> Result<Option<bool>> {
        let Some(variant) = self.bench.builds.single(patch)? else {
            return Ok(None);
        };
        for (test, &wanted) in goal.iter().enumerate() {
            let spent = self.bench.spent();
            let may_gain = reached_by[test] && before.marks[test].level < wanted;
            if may_gain && self.mark(&variant, test)?.level >= wanted {
                let survey = self.run_tests(&variant, &[], Some((before, reached_by)))?;
                self.surveys.insert(patch.to_vec(), Some(survey));
                return Ok(Some(true));
            }
            if self.bench.is_slow(self.bench.spent() - spent) {
                break;
            }
        }
        Ok(Some(false))
    }

    /// A test that is `known_to_end` gets all the fuel that it needs, and its steps are kept.
    ///
    /// `earlier` has a survey, and says for each test whether to run it again or to copy its mark.
    fn run_tests(
        &mut self,
        variant: &Variant,
        known_to_end: &[bool],
        earlier: Option<(&Survey, &[bool])>,
    ) -> Result<Survey> {
        let (mut marks, mut lines, mut answers) = (Vec::new(), Vec::new(), Vec::new());
        let mut slow_run: Option<Run> = None;
        for (index, test) in self.yardstick.tests.iter().enumerate() {
            if let Some((survey, _)) = earlier.filter(|(_, is_run)| !is_run[index]) {
                marks.push(survey.marks[index]);
                answers.push(survey.answers[index].clone());
                // Its lines have moved. With none, a test is taken to reach any change.
                lines.push(BTreeSet::new());
                continue;
            }
            let mut fuel = self.fuel(test, self.own_steps[index]);
            fuel.reports = true;
            let is_measured = known_to_end.get(index) == Some(&true);
            if is_measured {
                fuel.steps = self.bench.builds.prices().most_fuel();
            }
            // One run that fuel could not stop has taken seconds, and so might all the others.
            let (run, readings) = match &slow_run {
                Some(run) if !is_measured => (run.clone(), Default::default()),
                _ => self.bench.run(variant, test, fuel)?,
            };
            if run.met_a_limit() && !readings.ran_out_of_fuel {
                slow_run = Some(run.clone());
            }
            if is_measured && !run.met_a_limit() {
                self.own_steps[index] = readings.steps;
            }
            marks.push(self.marker.mark(test, &run)?);
            answers.push(self.answer(test, &run));
            lines.push(readings.marked_lines);
        }
        Ok(Survey {
            patch: variant.patch.clone(),
            marks,
            lines: self.bench.builds.dialect.map(|_| lines),
            answers,
        })
    }

    fn answer(&self, test: &Test, run: &Run) -> Option<String> {
        let context = &self.bench.builds.context;
        if run.not_started.is_some() || run.met_a_limit() {
            return None;
        }
        let answer = Answer {
            output: without_addresses(&run.output).into_owned(),
            written: run.written.clone(),
            ..Answer::default()
        };
        let text = answer_text(context, &test.input, &answer);
        // What comes before a crash is no answer, unless it is the right one.
        let is_right = text == answer_text(context, &test.input, &test.expected);
        (is_right || chosen_status(context, run).is_some()).then_some(text)
    }

    fn fuel(&self, test: &Test, own_steps: u64) -> Fuel {
        Fuel::for_test(&self.bench.builds.prices(), test, own_steps)
    }

    /// About what a test costs to run, for putting tests in order.
    pub fn size(&self, index: usize) -> (u64, usize) {
        let test = &self.yardstick.tests[index];
        let steps = self.fuel(test, self.own_steps[index]).steps;
        (steps, test.expected.size() + test.input.typed.len())
    }

    pub fn mark(&mut self, variant: &Variant, index: usize) -> Result<Mark> {
        let test = &self.yardstick.tests[index];
        let fuel = self.fuel(test, self.own_steps[index]);
        let (run, _) = self.bench.run(variant, test, fuel)?;
        let ending = format!("{:?} {:?}", run.ending.exit, run.before_end_of_input);
        let key = (index, digest([&run.output, &ending]));
        let shows_all = run.written.is_empty() && run.dialogue.is_none();
        if let Some(&mark) = self.known_marks.get(&key).filter(|_| shows_all) {
            return Ok(mark);
        }
        if self.bench.builds.context.exercise.validator.is_some() {
            self.bench.pay_for_a_validator();
        }
        let mark = self.marker.mark(test, &run)?;
        self.known_marks.insert(key, mark);
        Ok(mark)
    }

    /// Whether it has the solution's values on a probe. `None` if it ran into a limit that fuel does
    /// not guard, since more probes would then take seconds each.
    pub fn agrees_on(&mut self, variant: &Variant, probe: &Test) -> Result<Option<bool>> {
        let most_own_steps = self.own_steps.iter().copied().max().unwrap_or_default();
        let fuel = self.fuel(probe, most_own_steps);
        let (run, readings) = self.bench.run(variant, probe, fuel)?;
        if run.met_a_limit() && !readings.ran_out_of_fuel {
            return Ok(None);
        }
        Ok(Some(self.marker.mark(probe, &run)?.level > Level::Wrong))
    }

    /// The same for the program as it was written.
    pub fn agreed_as_written(&mut self, probe: &Test) -> Result<bool> {
        if self.as_written.is_none() {
            self.as_written = self.bench.builds.single(AS_WRITTEN)?;
        }
        if !self.own_probes.contains_key(&probe.input)
            && let Some(variant) = self.as_written.clone()
        {
            let agrees = self.agrees_on(&variant, probe)?;
            self.own_probes
                .insert(probe.input.clone(), agrees == Some(true));
        }
        Ok(self.own_probes.get(&probe.input) == Some(&true))
    }

    /// A test's mark in an ordinary build and run. The patch has to compile.
    pub fn ordinary_mark(
        &self,
        examiner: &mut Examiner,
        patch: &Patch,
        index: usize,
    ) -> Result<Mark> {
        let test = &self.yardstick.tests[index];
        let trial = examiner.case(patch, test.check, test.case)?;
        if trial.passed() {
            return Ok(Mark::RIGHT);
        }
        // How near this run came says nothing of the next.
        if examiner.goes_by_chance && examiner.varying.contains(&test.case) {
            return Ok(Mark::WRONG);
        }
        self.marker.mark(test, &trial.runs[0])
    }
}

fn known_run<'e>(examiner: &'e Examiner, test: &Test) -> Option<&'e Run> {
    let run = examiner.known_run(test.check, &test.input, &test.expected);
    run.map(Rc::as_ref)
}
