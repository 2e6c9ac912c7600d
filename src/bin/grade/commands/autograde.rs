//! What an exported autograder runs on Gradescope: one submission, graded into its results file.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::pipeline::{Grader, options_for_one, ready, start_machine, with_tests};
use super::terminal::say;
use crate::assignment::Assignment;
use crate::execute::Confinement;
use crate::judge::{AnswerKey, Solution};
use crate::report::{gradescope, write_atomically};
use crate::results::{Decisions, FixShown};
use crate::{intake, score};

#[derive(clap::Args)]
pub struct Arguments {
    /// Gradescope's /autograder
    root: PathBuf,
    /// Only make sure that the solution gets full marks here
    #[arg(long)]
    verify: bool,
}

impl Arguments {
    /// False when the submission could not be graded.
    pub fn run(self) -> Result<bool> {
        let source = self.root.join("source");
        let results_folder = self.root.join("results");
        fs::create_dir_all(&results_folder)?;
        let obstacle = Confinement::obstacle();
        let confinement = match obstacle {
            None => Confinement::Full,
            Some(obstacle) => confine_by_user(obstacle, [&self.root, &source, &results_folder])?,
        };

        let assignment = with_tests(Assignment::load(&source.join("assignment"))?, confinement)?;
        if self.verify {
            let solution = Solution::new(&assignment);
            let options = options_for_one(confinement, vec![self.root]);
            let machine = start_machine(&assignment, solution.all_languages(), &options)?;
            ready::require(&AnswerKey::new(&assignment, &machine, &solution))?;
            say("The assignment is ready.\n");
            return Ok(true);
        }
        let upload = intake::read_one(&self.root.join("submission"), &assignment)?;
        let metadata = fs::read(self.root.join("submission_metadata.json")).unwrap_or_default();
        let options = options_for_one(confinement, vec![self.root]);
        let mut grader = Grader::new(&assignment, options);
        grader.is_verified = true;
        let mut results = grader.grade_one(upload)?;
        // Students can try again here, and would be led to full marks a line at a time.
        results.fix_shown = assignment.fix_shown.unwrap_or(FixShown::None);
        if let Some(policy) = assignment.late {
            let hand_in = intake::hand_in_on_gradescope(&metadata);
            score::find_late_work(&mut results, policy, &[hand_in]);
            score::apply(&mut results, &Decisions::default());
        }

        let submission = &results.submissions[0];
        let document = gradescope::results(submission, &results, obstacle);
        say(&gradescope::for_instructor(submission, &results));
        let path = results_folder.join("results.json");
        write_atomically(&path, &serde_json::to_vec_pretty(&document)?)?;
        Ok(submission.points.is_some())
    }
}

/// Where there is no sandbox, root can still close its folders and run the code as another user.
/// The top one holds the results of earlier submissions.
fn confine_by_user(obstacle: &str, private_folders: [&Path; 3]) -> Result<Confinement> {
    if !rustix::process::geteuid().is_root() {
        bail!("the code cannot be confined: {obstacle}, and only root can run it as another user");
    }
    for folder in private_folders {
        fs::set_permissions(folder, Permissions::from_mode(0o700))?;
    }
    Ok(Confinement::OtherUser)
}
