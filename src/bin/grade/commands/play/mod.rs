//! `grade play`: a tournament between game programs, in which each pair plays in both orders.
//!
//! `entrants` reads the players from the command line, and `matches` has them play.

mod entrants;
mod matches;

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::options::SandboxChoice;
use super::pipeline::{options_for_one, start_machine};
use super::terminal::say;
use crate::assignment::Assignment;
use crate::referee::{GameName, RefereeSettings};

/// Plays programs against each other, each pair in both orders
#[derive(clap::Args)]
#[command(after_help = "\
A player is a command, or a submission: a source file, a folder or an archive.
Given one folder or download with a whole class, it plays everyone against everyone.
Each program may have its own wording.
A command runs in the sandbox, with no shell, and can read only the files that it names.
A program that hangs, crashes or makes an illegal move loses that game.

Example:
  grade play game-of-15 'game-of-15 --strategy copy' submissions/ada
  grade play tic-tac-toe download.zip")]
pub struct Arguments {
    /// The game to play
    game: GameName,
    /// Two players, or one folder or download with a whole class
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<String>,
    /// The assignment whose rules the programs play by
    #[arg(long, value_name = "NAME|FOLDER", default_value = "design-practice")]
    assignment: PathBuf,
    #[command(flatten)]
    sandbox: SandboxChoice,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let assignment = Assignment::load(&self.assignment)?;
        let (exercise, settings) = find_game(&assignment, self.game)?;
        let entrants = entrants::read(&self.players, &assignment, exercise)?;

        let class = Vec::from_iter(self.players.iter().map(PathBuf::from));
        let secrets = if class.len() == 1 { class } else { Vec::new() };
        let mut options = options_for_one(self.sandbox.confinement()?, secrets);
        options.jobs = std::thread::available_parallelism().map_or(1, usize::from);
        let languages = entrants
            .iter()
            .filter_map(|entrant| entrant.language(&assignment));
        let machine = start_machine(&assignment, languages, &options)?;
        let hall = matches::Hall {
            assignment: &assignment,
            machine: &machine,
            exercise,
            settings,
            jobs: options.jobs,
            is_a_class: self.players.len() == 1,
        };
        say(&hall.play(&entrants)?.text());
        Ok(())
    }
}

/// The index and the settings of the first exercise with this game.
fn find_game(assignment: &Assignment, game: GameName) -> Result<(usize, &RefereeSettings)> {
    for (index, exercise) in assignment.exercises.iter().enumerate() {
        if let Some(settings) = &exercise.referee
            && settings.game == game
        {
            return Ok((index, settings));
        }
    }
    bail!("the assignment has no exercise with this game")
}
