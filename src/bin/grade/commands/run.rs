use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};

use super::cache::Cache;
use super::pipeline::Pipeline;
use super::{AssignmentChoice, SandboxChoice, quoted, say, warn};
use crate::intake::{self, Roster};
use crate::model::Status;
use crate::report::{Output, table};
use crate::score;
use crate::text::{count, visible};

/// Grades a class
#[derive(clap::Args)]
#[command(after_help = "\
Exit status: 0 when everyone was graded, whatever they scored; 1 when someone could not be;
2 when it could not start.

Example:
  grade run download.zip --roster class.csv --out grades")]
pub struct Arguments {
    /// A folder of folders or archives, or a Moodle, Canvas, Gradescope or Blackboard download
    submissions: PathBuf,
    #[command(flatten)]
    assignment: AssignmentChoice,
    /// Where the grades and the feedback go
    #[arg(long, value_name = "FOLDER", default_value = "grades")]
    out: PathBuf,
    /// How many submissions to grade at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// A CSV list of the class, or a gradebook export, to settle who is who
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Run every submission again, and store nothing for the next run
    #[arg(long)]
    no_cache: bool,
    /// Start a new compiler and a new process for everything; much slower, and never another grade
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    sandbox: SandboxChoice,
}

impl Arguments {
    pub fn run(self) -> Result<bool> {
        let assignment = self.assignment.load()?;
        let roster = self.roster.as_deref().map(Roster::read).transpose()?;
        let class = intake::read_class(
            &self.submissions,
            &self.not_submissions(assignment.folder.clone())?,
            &assignment,
        )?;
        let secrets = [self.submissions.clone(), self.out.clone()]
            .into_iter()
            .chain(self.roster.clone())
            .collect();
        let mut pipeline = Pipeline::new(&assignment, self.sandbox.confinement()?, secrets);
        let output = Output::create(&self.out)?;
        let (earlier, decisions) = (output.results()?, output.decisions()?);
        if let Some(earlier) = earlier
            .as_ref()
            .filter(|earlier| earlier.assignment != assignment.name)
        {
            bail!(
                "{} holds the grades of {}: choose another folder with --out",
                self.out.display(),
                earlier.assignment
            );
        }
        pipeline.roster = roster;
        pipeline.cache = (!self.no_cache).then(|| Cache {
            folder: self.out.join(".cache"),
        });
        pipeline.options.fresh = self.fresh;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        pipeline.options.jobs = self.jobs.map_or(cores, usize::from);

        let total = class.uploads.len();
        let bar = ProgressBar::new(0).with_style(ProgressStyle::with_template(
            "{bar:40} {pos}/{len}, about {eta} left",
        )?);
        let graded = pipeline.grade(class, &mut |done, to_run| {
            if done == 0 {
                let unchanged = if to_run < total {
                    format!(" ({} unchanged)", total - to_run)
                } else {
                    String::new()
                };
                warn(&format!(
                    "Grading {} of {}{unchanged}",
                    count(total, "submission"),
                    visible(&assignment.title)
                ));
                bar.set_length(to_run as u64);
            } else if bar.is_hidden() && done * 5 / to_run > (done - 1) * 5 / to_run {
                warn(&format!("{done}/{to_run}"));
            }
            bar.set_position(done as u64);
        });
        bar.finish_and_clear();
        let (mut results, sources) = graded?;
        score::apply(&mut results, &decisions);
        output.publish(&results, &sources, &decisions, earlier.as_ref())?;

        say(&table::class(&results));
        earlier
            .iter()
            .for_each(|earlier| say(&table::changes(earlier, &results)));
        say(&format!(
            "\nOpen {}. Grades and feedback are beside it.\n",
            self.out.join("index.html").display()
        ));
        let doubtful = results
            .submissions
            .iter()
            .filter(|submission| submission.needs_review)
            .count();
        if doubtful > 0 {
            say(&format!(
                "For {}, a person should decide: grade review {}\n",
                count(doubtful, "submission"),
                quoted(&self.out)
            ));
        }
        let mut counting = results
            .submissions
            .iter()
            .filter(|it| it.superseded_by.is_none() && it.points.is_none());
        Ok(!counting.any(|it| {
            it.exercises
                .iter()
                .any(|exercise| exercise.status == Status::Ungraded)
        }))
    }

    /// What may lie among the submissions without being one.
    fn not_submissions(&self, assignment: Option<PathBuf>) -> Result<Vec<PathBuf>> {
        let (class, out) = (
            self.submissions.canonicalize().ok(),
            self.out.canonicalize().ok(),
        );
        let parent = std::path::absolute(&self.out)?
            .parent()
            .and_then(|parent| parent.canonicalize().ok());
        let is_inside_one = parent != class
            && parent
                .zip(class.as_ref())
                .is_some_and(|(parent, class)| parent.starts_with(class));
        if class.is_some() && (out == class || is_inside_one) {
            bail!(
                "--out would write among the submissions, which are never changed: choose another folder"
            );
        }
        let entries = class
            .iter()
            .flat_map(std::fs::read_dir)
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let roster = self
            .roster
            .as_ref()
            .and_then(|roster| roster.canonicalize().ok());
        Ok(entries
            .filter(|path| Output::is_one(path))
            .chain(out)
            .chain(roster)
            .chain(assignment)
            .collect())
    }
}
