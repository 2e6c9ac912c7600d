//! What an exported autograder runs on Gradescope.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::pipeline::Pipeline;
use crate::assignment::Assignment;
use crate::execute::Confinement;
use crate::intake;
use crate::report::{gradescope, write_atomically};

#[derive(clap::Args)]
pub struct Arguments {
    /// Gradescope's /autograder
    root: PathBuf,
}

impl Arguments {
    pub fn run(self) -> Result<bool> {
        let [source, submission, results] =
            ["source", "submission", "results"].map(|name| self.root.join(name));
        fs::create_dir_all(&results)?;
        let (confinement, sentence) = match Confinement::obstacle() {
            None => (
                Confinement::Full,
                "The code ran in the full sandbox.".to_owned(),
            ),
            Some(obstacle) if rustix::process::geteuid().is_root() => {
                [&source, &results]
                    .into_iter()
                    .try_for_each(|it| fs::set_permissions(it, Permissions::from_mode(0o700)))?;
                let how = "the code ran as the user nobody, which can neither read the answers nor write the results";
                (Confinement::OtherUser, format!("Since {obstacle}, {how}."))
            }
            Some(obstacle) => {
                bail!(
                    "the code cannot be confined: {obstacle}, and only root can run it as another user"
                )
            }
        };
        let assignment = Assignment::load(&source.join("assignment"))?;
        let upload = intake::read_one(&submission, &assignment)?;
        let graded = Pipeline::new(&assignment, confinement, vec![self.root]).grade_one(upload)?;
        let document = gradescope::results(&graded.submissions[0], &graded, &sentence);
        write_atomically(
            &results.join("results.json"),
            &serde_json::to_vec_pretty(&document)?,
        )?;
        Ok(graded.submissions[0].points.is_some())
    }
}
