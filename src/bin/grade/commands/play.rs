//! `grade play`: a tournament between game programs, in which each pair plays in both orders.

use std::path::{Path, PathBuf};

use answer_key::games::Player;
use anyhow::{Context, Result, bail};

use super::options::SandboxChoice;
use super::pipeline::{options_for_one, start_machine};
use super::terminal::say;
use crate::assignment::{Assignment, Dialogue, GameName};
use crate::execute::{Allowance, CompileFailure, Conversation, Launch, Machine, Program, Session};
use crate::intake::{self, Plan, Unit};
use crate::judge::{self, Built, referee};
use crate::report::tournament::{Pairing, Tournament};

/// Plays programs against each other, each pair in both orders
#[derive(clap::Args)]
#[command(after_help = "\
A player is a command, or a submission: a source file, a folder or an archive.
A command runs in the sandbox, with no shell, and can read only the files that it names.
A program that hangs, crashes or makes an illegal move loses that game.

Example:
  grade play game-of-15 'game-of-15 --strategy copy' submissions/ada")]
pub struct Arguments {
    game: GameName,
    #[arg(value_name = "COMMAND", num_args = 2.., required = true)]
    players: Vec<String>,
    /// The assignment whose dialogue the programs speak
    #[arg(long, value_name = "NAME|FOLDER", default_value = "design-practice")]
    assignment: PathBuf,
    #[command(flatten)]
    sandbox: SandboxChoice,
}

/// A player. A submission's `Code` is a `Unit` before it is built, and a `Program` after.
enum Entrant<Code> {
    Command(Vec<String>),
    Submission(Code),
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let assignment = Assignment::load(&self.assignment)?;
        let (exercise, dialogue) = find_game(&assignment, self.game)?;

        let mut entrants = Vec::new();
        let mut languages = Vec::new();
        for player in &self.players {
            let entrant = read_entrant(player, &assignment, exercise)?;
            if let Some(language) = language_of(&entrant, &assignment) {
                languages.push(language.to_owned());
            }
            entrants.push(entrant);
        }

        let options = options_for_one(self.sandbox.confinement()?, Vec::new());
        let machine = start_machine(&assignment, languages.iter().map(String::as_str), &options)?;
        let mut programs = Vec::new();
        for (entrant, player) in entrants.into_iter().zip(&self.players) {
            programs.push(build(&assignment, &machine, exercise, entrant, player)?);
        }

        let tournament = Tournament {
            game: self.game,
            players: self.players,
            pairings: play_every_pair(&machine, dialogue, &programs)?,
        };
        say(&tournament.text());
        Ok(())
    }
}

/// The index and the dialogue of the first exercise in which programs play both sides of the game.
fn find_game(assignment: &Assignment, game: GameName) -> Result<(usize, &Dialogue)> {
    for (index, exercise) in assignment.exercises.iter().enumerate() {
        if let Some(dialogue) = &exercise.referee
            && dialogue.game == game
            && dialogue.setup(Player::First).is_some()
            && dialogue.setup(Player::Second).is_some()
        {
            return Ok((index, dialogue));
        }
    }
    bail!("the assignment has no such game in which programs play both first and second")
}

fn read_entrant(player: &str, assignment: &Assignment, exercise: usize) -> Result<Entrant<Unit>> {
    let path = Path::new(player);
    if path.exists() {
        let plan = Plan::new(&intake::read_one(path, assignment)?, assignment);
        if let Some(unit) = plan.copies[exercise].first() {
            return Ok(Entrant::Submission(unit.clone()));
        }
        // A file that holds no source may still be an executable, but a folder cannot be.
        if path.is_dir() {
            let name = &assignment.exercises[exercise].name;
            bail!("{player} has no program for {name}");
        }
    }

    let mut words = shlex::split(player).unwrap_or_default();
    if words.is_empty() {
        bail!("`{player}` is not a command");
    }
    if language_run_by(&words[0], assignment).is_none() {
        words[0] = find_executable(&words[0])?.display().to_string();
    }
    Ok(Entrant::Command(words))
}

fn find_executable(name: &str) -> Result<PathBuf> {
    if let Ok(path) = which::which(name) {
        return Ok(path);
    }
    // The filters are installed beside `grade`, whether or not that folder is on PATH.
    let beside_grade = std::env::current_exe()?.with_file_name(name);
    which::which(beside_grade).ok().with_context(|| {
        format!("`{name}` is neither a program that can be run nor a submission for this game")
    })
}

/// The language whose tools an entrant needs, if any.
fn language_of<'a>(entrant: &'a Entrant<Unit>, assignment: &'a Assignment) -> Option<&'a str> {
    match entrant {
        Entrant::Submission(unit) => Some(unit.language()),
        Entrant::Command(words) => language_run_by(&words[0], assignment),
    }
}

/// The language whose programs this command runs, when it is an interpreter.
fn language_run_by<'a>(command: &str, assignment: &'a Assignment) -> Option<&'a str> {
    for (language, toolchain) in &assignment.toolchains {
        if toolchain.run[0] == command {
            return Some(language);
        }
    }
    None
}

fn build(
    assignment: &Assignment,
    machine: &Machine,
    exercise: usize,
    entrant: Entrant<Unit>,
    player: &str,
) -> Result<Entrant<Program>> {
    match entrant {
        Entrant::Command(words) => Ok(Entrant::Command(words)),
        Entrant::Submission(unit) => {
            match judge::build_program(assignment, machine, exercise, &unit)? {
                Built::Program(program) => Ok(Entrant::Submission(program)),
                Built::Failed(CompileFailure::Rejected(message)) => {
                    bail!("{player} does not compile:\n{message}")
                }
                Built::Failed(CompileFailure::PastLimit(_)) => {
                    bail!("{player} takes too much time, memory or disk to compile")
                }
            }
        }
    }
}

fn play_every_pair(
    machine: &Machine,
    dialogue: &Dialogue,
    entrants: &[Entrant<Program>],
) -> Result<Vec<Pairing>> {
    let mut pairings = Vec::new();
    for first in 0..entrants.len() {
        for second in 0..entrants.len() {
            if first == second {
                continue;
            }
            // Each has a session of its own, so that two submissions never share a JVM.
            let mut first_session = Session::new(machine);
            let mut second_session = Session::new(machine);
            let duel = referee::duel(
                dialogue,
                start(machine, &mut first_session, &entrants[first])?,
                start(machine, &mut second_session, &entrants[second])?,
            )?;
            pairings.push(Pairing {
                first,
                second,
                duel,
            });
        }
    }
    Ok(pairings)
}

fn start<'a>(
    machine: &'a Machine,
    session: &'a mut Session,
    entrant: &Entrant<Program>,
) -> Result<Box<dyn Conversation + 'a>> {
    let for_each_turn = |language: &str| Allowance {
        per_turn: true,
        ..machine.allowance(language)
    };
    match entrant {
        Entrant::Command(words) => machine.start_command(words, for_each_turn("")),
        Entrant::Submission(program) => {
            let allowance = for_each_turn(&program.build.language);
            session.start(&Launch::new(program, allowance))
        }
    }
}
