//! Looks for the fewest small changes that meet a goal, one round for each.

use anyhow::Result;

use super::marks::Level;
use super::round::{Outcome, Round};
use super::suspects::{self, Focus};
use super::tester::{Survey, Tester};
use crate::judge::examiner::Examiner;

/// After a round with no fix, this many of the nearest patches get a round of their own.
const MOST_BRANCHES: usize = 3;
/// Some change brings almost any output nearer by chance. So after its first round, a search follows
/// only this many that make no more tests pass, and this many others.
const MOST_GUESSES: usize = 2;
const MOST_REPAIRS: usize = 4;
/// Where no whole fix is found, a far-fetched change that repairs a part is most likely luck.
const MOST_COST_OF_A_PART: u8 = 3;

pub struct Search<'s, 'a, 'm> {
    pub examiner: &'s mut Examiner<'a, 'm>,
    pub tester: &'s mut Tester<'a>,
    /// The level that is wanted on each test.
    pub goal: &'s [Level],
    /// The changes to choose from.
    pub pool: &'s [usize],
    pub focus: Option<Focus>,
    pub followed: Followed,
}

/// How many patches have been given a round of their own.
#[derive(Default)]
pub struct Followed {
    has_begun: bool,
    guesses: usize,
    repairs: usize,
}

pub struct Found {
    pub patch: Vec<usize>,
    /// When it does not, each change in the patch still makes more tests pass, and breaks none.
    pub meets_goal: bool,
    /// With the solution, on the probes.
    pub agreement: Option<f64>,
    /// The first change of all that brought it any nearer.
    pub lead: Option<usize>,
}

impl Search<'_, '_, '_> {
    /// Adds at most `most` changes, and stops once the bench has spent `until`.
    pub fn improve(&mut self, survey: &Survey, most: usize, until: u64) -> Result<Found> {
        let mut best = Found {
            patch: survey.patch.clone(),
            meets_goal: survey.meets(self.goal),
            agreement: None,
            lead: None,
        };
        let left = until.saturating_sub(self.tester.bench.spent());
        if best.meets_goal || most == 0 || left == 0 {
            return Ok(best);
        }
        let is_first_round = !std::mem::replace(&mut self.followed.has_begun, true);
        let builds = &self.tester.bench.builds;
        let (changes, focus) = (&builds.changes, self.focus.as_ref());
        let suspects = suspects::rank(changes, builds.dialect, survey, self.goal, self.pool, focus);
        // A round leaves two fifths of the budget to those that may follow it.
        let kept_back = if most > 1 { left * 2 / 5 } else { 0 };
        let round = Round::new(self.tester, survey, self.goal);
        let has_focus = self.focus.is_some();
        let nearer = match round.play(self.examiner, &suspects, has_focus, until - kept_back)? {
            Outcome::Nearer(patches) => patches,
            Outcome::Fixed(fix) => {
                return Ok(Found {
                    patch: fix.patch,
                    meets_goal: true,
                    agreement: fix.agreement,
                    lead: None,
                });
            }
        };

        let mut most_met = survey.count_met(self.goal);
        for (branch, patch) in nearer.iter().take(MOST_BRANCHES).enumerate() {
            let left = until.saturating_sub(self.tester.bench.spent());
            if left == 0 && branch > 0 {
                break;
            }
            let Some(next) = self.tester.survey(patch)? else {
                continue;
            };
            let added = patch.iter().find(|it| !survey.patch.contains(it));
            best.lead = best.lead.or(added.copied());
            let passes_more = next.count_met(self.goal) > survey.count_met(self.goal);
            let (followed, most_followed) = match passes_more {
                true => (&mut self.followed.repairs, MOST_REPAIRS),
                false => (&mut self.followed.guesses, MOST_GUESSES),
            };
            // The first round's branches always get their turn, however far the first one led.
            *followed += usize::from(!is_first_round);
            let more = if *followed > most_followed && !is_first_round {
                0
            } else {
                most - 1
            };
            // A branch leaves a quarter to the later ones.
            let kept_back = if branch + 1 < nearer.len() {
                left / 4
            } else {
                0
            };
            let found = self.improve(&next, more, until - kept_back)?;
            if found.meets_goal {
                return Ok(found);
            }
            let changes = &self.tester.bench.builds.changes.list;
            let is_common = added.is_some_and(|&it| changes[it].change.cost <= MOST_COST_OF_A_PART);
            if is_common
                && next.keeps_up_with(survey, self.goal)
                && next.count_met(self.goal) > most_met
            {
                most_met = next.count_met(self.goal);
                best.patch = found.patch;
            }
        }
        Ok(best)
    }
}
