//! Looks for the fewest small changes that meet a goal, one round for each.

use anyhow::Result;

use super::oracle::Oracle;
use super::round::{Finalist, Round};
use super::suspects::Suspect;
use crate::fixes::survey::{Level, Survey};

/// After a round with no fix, this many of the nearest patches get a round of their own.
const MOST_BRANCHES: usize = 3;
/// Some change brings almost any output nearer by chance. So after its first round, a search follows
/// only this many that make no more tests pass, and this many others.
const MOST_GUESSES: usize = 2;
const MOST_REPAIRS: usize = 5;

/// Adds at most `most` changes to a surveyed patch that falls short of the goal, and stops once the
/// oracle has spent `until`. A patch that only comes nearer is no fix, and is never given.
pub fn search(
    oracle: &mut dyn Oracle,
    start: &Survey,
    goal: &[Level],
    most: usize,
    until: u64,
) -> Result<Option<Finalist>> {
    let mut search = Search {
        oracle,
        goal,
        start_size: start.patch.len(),
        guesses: 0,
        repairs: 0,
    };
    search.improve(start, most, until)
}

struct Search<'s> {
    oracle: &'s mut dyn Oracle,
    goal: &'s [Level],
    start_size: usize,
    /// How many patches of each kind have been given a round of their own.
    guesses: usize,
    repairs: usize,
}

impl Search<'_> {
    fn improve(&mut self, survey: &Survey, most: usize, until: u64) -> Result<Option<Finalist>> {
        let left = until.saturating_sub(self.oracle.spent());
        if left == 0 {
            return Ok(None);
        }
        let mut suspects = self.oracle.suspects(survey, self.goal);
        if most == 1 {
            suspects.retain(|suspect| reaches_every_failure(suspect, survey, self.goal));
            return Round::new(self.oracle, survey, self.goal).find_fix(&suspects, until);
        }
        // Half goes on looking for a fix, a fifth on choosing the nearest, and the rest on their rounds.
        let mut round = Round::new(self.oracle, survey, self.goal);
        if let Some(fix) = round.find_fix(&suspects, until - left / 2)? {
            return Ok(Some(fix));
        }
        let nearest = round.nearest(until - left * 3 / 10)?;

        for (branch, patch) in nearest.iter().take(MOST_BRANCHES).enumerate() {
            let left = until.saturating_sub(self.oracle.spent());
            if left == 0 {
                break;
            }
            let Some(next) = self.oracle.survey(patch)? else {
                continue;
            };
            if next.meets(self.goal) || !self.is_worth_following(survey, &next) {
                continue;
            }
            // A branch leaves a quarter to the later ones.
            let is_last = branch + 1 == nearest.len();
            let kept_back = if is_last { 0 } else { left / 4 };
            if let Some(fix) = self.improve(&next, most - 1, until - kept_back)? {
                return Ok(Some(fix));
            }
        }
        Ok(None)
    }

    /// The first round's branches always get their turn, however far the first one led.
    fn is_worth_following(&mut self, before: &Survey, after: &Survey) -> bool {
        if before.patch.len() == self.start_size {
            true
        } else if after.count_met(self.goal) > before.count_met(self.goal) {
            self.repairs += 1;
            self.repairs <= MOST_REPAIRS
        } else {
            self.guesses += 1;
            self.guesses <= MOST_GUESSES
        }
    }
}

fn reaches_every_failure(suspect: &Suspect, survey: &Survey, goal: &[Level]) -> bool {
    (0..goal.len()).all(|test| suspect.reached_by[test] || survey.marks[test].level >= goal[test])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixes::survey::{Mark, Vetting};
    use crate::fixes::trials::builds::Prepared;
    use crate::judge::examine::changes::{Patch, without};

    const TESTS: usize = 3;
    const CHANGES: usize = 8;

    /// A program of which only its levels are known. Changes are suspected in the order of their numbers.
    struct Fake {
        levels: fn(&Patch) -> [Level; TESTS],
        vetting: fn(&Patch) -> Vetting,
        /// It works only in trials.
        illusion: Option<usize>,
        runs: u64,
    }

    impl Oracle for Fake {
        fn survey(&mut self, patch: &Patch) -> Result<Option<Survey>> {
            Ok(Some(Survey {
                patch: patch.to_vec(),
                marks: (self.levels)(patch).map(|it| Mark::at(it, 0)).into(),
                lines: None,
                answers: Vec::new(),
            }))
        }

        fn suspects(&self, survey: &Survey, _: &[Level]) -> Vec<Suspect> {
            let unused = without(&Vec::from_iter(0..CHANGES), &survey.patch);
            let suspect = |change: usize| Suspect {
                change,
                rank: change as u8,
                is_out_of_focus: false,
                reached_by: vec![true; TESTS],
            };
            unused.into_iter().map(suspect).collect()
        }

        fn prepare(&mut self, _: &Patch, changes: &[usize]) -> Result<Prepared> {
            let (ready, need_own_build) = changes.iter().partition(|&&it| it != CHANGES - 1);
            Ok(Prepared {
                ready,
                need_own_build,
            })
        }

        fn prepare_alone(&mut self, _: &Patch) -> Result<bool> {
            Ok(true)
        }

        fn mark(&mut self, patch: &Patch, test: usize) -> Result<Mark> {
            self.runs += 1;
            Ok(Mark::at((self.levels)(patch)[test], 0))
        }

        fn size(&self, test: usize) -> (u64, usize) {
            (0, test)
        }

        fn vet(&mut self, patch: &Patch) -> Result<Vetting> {
            Ok((self.vetting)(patch))
        }

        fn confirm(&mut self, patch: &Patch, _: &[Level]) -> Result<bool> {
            Ok(self.illusion.is_none_or(|it| !patch.contains(&it)))
        }

        fn spent(&self) -> u64 {
            self.runs
        }
    }

    impl Fake {
        fn new(levels: fn(&Patch) -> [Level; TESTS]) -> Self {
            Self {
                levels,
                vetting: |_| Vetting::Sound(1.0),
                illusion: None,
                runs: 0,
            }
        }

        fn fix(&mut self, most: usize, until: u64) -> Option<Vec<usize>> {
            let start = self.survey(&[]).unwrap().unwrap();
            let found = search(self, &start, &[Level::Values; TESTS], most, until);
            found.unwrap().map(|fix| fix.patch)
        }
    }

    fn right_if(holds: bool) -> Level {
        if holds { Level::Right } else { Level::Wrong }
    }

    fn any_of_the_last_three(patch: &Patch) -> [Level; TESTS] {
        [right_if(patch.iter().any(|&change| change >= 5)); TESTS]
    }

    #[test]
    fn one_change_that_passes_outright_beats_two_and_beats_one_that_spoils_the_wording() {
        let mut fake = Fake::new(|patch| match patch {
            [0] => [Level::Right, Level::Right, Level::Wrong],
            [2] => [Level::Values; TESTS],
            [0, 1] | [7] => [Level::Right; TESTS],
            _ => [Level::Wrong; TESTS],
        });
        assert_eq!(fake.fix(3, 1_000), Some(vec![7]));
    }

    #[test]
    fn each_mistake_takes_a_round_and_a_patch_that_only_comes_nearer_is_no_fix() {
        let three = |patch: &Patch| [6, 1, 4].map(|change| right_if(patch.contains(&change)));
        assert_eq!(Fake::new(three).fix(3, 1_000), Some(vec![1, 4, 6]));
        assert_eq!(Fake::new(three).fix(2, 1_000), None);
    }

    #[test]
    fn the_probes_and_an_ordinary_build_each_have_a_say() {
        let mut fake = Fake::new(any_of_the_last_three);
        assert_eq!(fake.fix(1, 1_000), Some(vec![5]));
        fake.illusion = Some(5);
        assert_eq!(fake.fix(1, 1_000), Some(vec![6]));
        fake.vetting = |patch| Vetting::Sound(if patch == [7] { 0.8 } else { 0.5 });
        assert_eq!(fake.fix(1, 1_000), Some(vec![7]));
        fake.vetting = |patch| match patch {
            [6] => Vetting::Sound(0.1),
            _ => Vetting::MayBeLuck(0.4),
        };
        assert_eq!(fake.fix(1, 1_000), Some(vec![6]));
        fake.vetting = |_| Vetting::Rejected;
        assert_eq!(fake.fix(3, 1_000), None);
    }

    #[test]
    fn it_stops_when_its_budget_is_spent() {
        let mut fake = Fake::new(any_of_the_last_three);
        assert_eq!((fake.fix(1, 4), fake.runs), (None, 4));
    }
}
