//! `grade run`: grades a class, and writes its reports.

use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};

use super::deadlines::Deadlines;
use super::options::{AssignmentChoice, SandboxChoice};
use super::overlap::{
    is_output_alone, refuse_class_inside_assignment, refuse_output_among_submissions,
};
use super::pipeline::{Cache, Grader, options_for_one};
use super::terminal::{quoted, say, say_kept, say_orphans, warn};
use crate::assignment::Assignment;
use crate::execute::Options;
use crate::intake::{self, Name, Origin, Roster};
use crate::judge::Solution;
use crate::report::{Output, class, words};
use crate::results::{Results, Student};
use crate::text::{count, visible};
use crate::{copies, migrate, score};

/// Grades a class
#[derive(clap::Args)]
#[command(after_help = "\
Exit status: 0 when everyone was graded, whatever they scored; 1 when someone could not be;
2 when it could not start.

Example:
  grade run download.zip --roster class.csv --out grades")]
pub struct Arguments {
    /// A folder of folders or archives, or your course system's download
    submissions: PathBuf,
    #[command(flatten)]
    assignment: AssignmentChoice,
    /// Where the grades and the feedback go
    #[arg(long, value_name = "FOLDER", default_value = "grades")]
    out: PathBuf,
    /// How many submissions to grade at once [default: one more than there are cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Which course system the submissions are from [default: the one whose names they have]
    #[arg(long, value_enum, value_name = "SYSTEM")]
    from: Option<Origin>,
    /// A list of the class or a gradebook export, as CSV or a workbook, to settle who is who
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Later deadlines for some students: a CSV file or a workbook with `Student ID` and `Due`
    #[arg(long, value_name = "FILE")]
    extensions: Option<PathBuf>,
    /// Run every submission again, and store nothing for the next run
    #[arg(long)]
    no_cache: bool,
    /// Start a new compiler and a new process for each run that counts; much slower, and never another grade
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    sandbox: SandboxChoice,
}

impl Arguments {
    pub fn run(self) -> Result<bool> {
        let assignment = self.assignment.load(self.sandbox.confinement()?)?;
        let mut roster = self.roster.as_deref().map(Roster::read).transpose()?;
        let deadlines = Deadlines::read(&assignment, self.extensions.as_deref(), roster.as_ref())?;
        refuse_output_among_submissions(&self.out, &self.submissions, &assignment)?;
        refuse_class_inside_assignment(&self.submissions, &assignment)?;
        let skipped = self.not_submissions(&assignment);
        let class = intake::read_class(&self.submissions, &skipped, self.from, &assignment)?;
        if let Some(roster) = &mut roster {
            roster.find_strangers(class.uploads.iter().flat_map(|upload| &upload.uploader));
        }
        let origin = class.origin;
        self.say_origin(origin);
        if let Some(encoding) = roster.as_ref().and_then(|roster| roster.guessed_encoding) {
            warn(&format!(
                "The roster seems to be in {encoding}. \
                 If its names come out wrong, save it as UTF-8."
            ));
        }
        let mut grader = Grader::new(&assignment, self.options()?);
        grader.roster = roster;
        grader.cache = Some(Cache {
            folder: self.out.join(".cache"),
            is_distrusted: self.no_cache,
        });

        let unused = Solution::new(&assignment).unused_files(&assignment);
        if !unused.is_empty() {
            warn(&visible(&words::readiness::unused_files(&unused)));
        }

        let output = Output::create(&self.out)?;
        let earlier = output.results()?;
        let decisions = output.decisions()?;
        if let Some(earlier) = &earlier
            && earlier.assignment != assignment.name
        {
            let (folder, other) = (self.out.display(), &earlier.assignment);
            bail!("{folder} holds the grades of {other}: choose another folder with --out");
        }
        if let (Some(deadlines), Some(earlier)) = (&deadlines, &earlier) {
            deadlines.require_extensions_of(earlier)?;
        }

        output.check_room(class.uploads.iter().map(|upload| upload.id.as_str()))?;

        let hand_ins = Vec::from_iter(class.uploads.iter().map(|upload| upload.hand_in.clone()));
        let progress = ProgressReport::new(&assignment.title, class.uploads.len())?;
        let graded = grader.grade(class, &decisions, &mut |done, to_run| {
            progress.show(done, to_run)
        });
        progress.bar.finish_and_clear();
        let (mut results, sources) = graded?;
        if let Some(deadlines) = &deadlines {
            deadlines.apply(&mut results, hand_ins, grader.roster.as_ref());
            Deadlines::advise(&results, origin);
        }
        if let Some(earlier) = &earlier {
            score::remember_former_ids(earlier, &mut results);
        }
        migrate::carry_ids(earlier.as_ref(), &decisions, &mut results);
        score::apply(&mut results, &decisions);
        results.similar = copies::similar_pairs(&results, &sources, &assignment);
        say_kept(&output.publish(&results, &sources, &decisions)?);

        say(&class::overview(&results));
        if let Some(earlier) = &earlier {
            say(&class::changes(earlier, &results));
        }
        say_orphans(&decisions, &results);
        self.say_what_is_next(&results);
        Ok(results
            .counting()
            .all(|submission| submission.points.is_some()))
    }

    fn say_origin(&self, origin: Origin) {
        let form = match origin {
            Origin::Folders => "a folder, an archive or a file for each submission".to_owned(),
            system => format!("a download from {system}"),
        };
        let path = visible(&self.submissions.display().to_string());
        warn(&format!(
            "Read {path} as {form}. If it is not, say what it is with --from."
        ));
    }

    fn options(&self) -> Result<Options> {
        let mut secrets = vec![self.submissions.clone(), self.out.clone()];
        secrets.extend(self.roster.clone());
        secrets.extend(self.extensions.clone());
        let mut options = options_for_one(self.sandbox.confinement()?, secrets);
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // The extra one uses a core while another waits, as for its turn at the compiler.
        options.jobs = self.jobs.map_or(cores + 1, usize::from);
        options.fresh = self.fresh;
        Ok(options)
    }

    /// What may lie among the submissions without being one.
    fn not_submissions(&self, assignment: &Assignment) -> Vec<PathBuf> {
        let mut paths = vec![self.out.clone()];
        paths.extend(self.roster.clone());
        paths.extend(self.extensions.clone());
        paths.extend(assignment.folder.clone());
        for entry in fs::read_dir(&self.submissions)
            .into_iter()
            .flatten()
            .flatten()
        {
            if is_output_alone(&entry.path(), assignment) {
                paths.push(entry.path());
            }
        }
        paths
            .iter()
            .filter_map(|path| path.canonicalize().ok())
            .collect()
    }

    fn say_what_is_next(&self, results: &Results) {
        let page = self.out.join("index.html");
        say(&format!(
            "\nOpen {}. Grades and feedback are beside it.\n",
            page.display()
        ));
        let mut students = results
            .counting()
            .flat_map(|submission| &submission.students);
        if self.roster.is_none() && students.any(seems_to_be_a_group) {
            say(
                "Some submissions seem to be groups'. To list their members, add --roster with \
                 Moodle's grading worksheet or Canvas's list of groups.\n",
            );
        }
        let doubtful = results
            .submissions
            .iter()
            .filter(|submission| submission.needs_review);
        let doubtful = doubtful.count();
        if doubtful > 0 {
            let submissions = count(doubtful, "submission");
            let folder = quoted(&self.out);
            say(&format!(
                "For {submissions}, a person should decide: grade review {folder}\n"
            ));
        }
    }
}

/// With no roster, a group's upload is taken for that of one student, who has the group's name.
fn seems_to_be_a_group(student: &Student) -> bool {
    // Blackboard's account is a login, which may stand in for the name and have digits in it.
    let has_name_and_number = student
        .account
        .as_ref()
        .is_some_and(|account| *account != student.name);
    has_name_and_number && student.id.is_none() && Name::new(&student.name).is_like_a_groups()
}

/// A bar at a terminal, and a few lines anywhere else.
struct ProgressReport {
    bar: ProgressBar,
    title: String,
    class_size: usize,
}

impl ProgressReport {
    const LINES: usize = 5;

    fn new(title: &str, class_size: usize) -> Result<Self> {
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len}, about {eta} left")?;
        Ok(Self {
            bar: ProgressBar::new(0).with_style(style),
            title: visible(title),
            class_size,
        })
    }

    fn show(&self, done: usize, to_run: usize) {
        if done == 0 {
            let submissions = count(self.class_size, "submission");
            let mut line = format!("Grading {submissions} of {}", self.title);
            if to_run < self.class_size {
                line += &format!(" ({} unchanged)", self.class_size - to_run);
            }
            warn(&line);
            self.bar.set_length(to_run as u64);
            return;
        }
        self.bar.set_position(done as u64);
        let step = |done: usize| done * Self::LINES / to_run;
        if self.bar.is_hidden() && step(done) > step(done - 1) {
            warn(&format!("{done}/{to_run}"));
        }
    }
}
