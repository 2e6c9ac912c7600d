//! All that a search may ask about a program. It knows nothing else: not the language, nor whether
//! a test is a case or a game.

use anyhow::Result;

use super::suspects::Suspect;
use crate::fixes::survey::{Level, Mark, Survey, Vetting};
use crate::fixes::trials::builds::Prepared;
use crate::judge::examine::changes::Patch;

pub trait Oracle {
    /// How the program does on every test with a patch. `None` when that does not compile.
    fn survey(&mut self, patch: &Patch) -> Result<Option<Survey>>;

    /// The changes that could bring a surveyed patch nearer to a goal, the likeliest first.
    fn suspects(&self, survey: &Survey, goal: &[Level]) -> Vec<Suspect>;

    /// Makes the program ready for `mark`, with a patch and any one of some more changes.
    fn prepare(&mut self, patch: &Patch, changes: &[usize]) -> Result<Prepared>;

    /// The same for one patch, at the cost of a whole build. False if that does not compile.
    fn prepare_alone(&mut self, patch: &Patch) -> Result<bool>;

    fn mark(&mut self, patch: &Patch, test: usize) -> Result<Mark>;

    /// About what a test costs to run, for putting tests in order.
    fn size(&self, test: usize) -> (u64, usize);

    /// Whether a patch that passes the tests makes sense beyond them.
    fn vet(&mut self, patch: &Patch) -> Result<Vetting>;

    /// Whether an ordinary build meets the goal too.
    fn confirm(&mut self, patch: &Patch, goal: &[Level]) -> Result<bool>;

    /// The cost of all that has been asked so far. It is in fixed prices, and never in measured time.
    fn spent(&self) -> u64;
}
