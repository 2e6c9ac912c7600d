//! Who takes part in a tournament: commands, single submissions, or a whole class.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::assignment::Assignment;
use crate::intake::{self, Plan, Unit};

pub struct Entrant {
    pub name: String,
    pub code: Code,
}

pub enum Code {
    Command(Vec<String>),
    Submission(Box<Unit>),
    /// Someone in a class who has no program for this game.
    Missing,
}

impl Entrant {
    /// The language whose tools it needs, if any.
    pub fn language<'a>(&'a self, assignment: &'a Assignment) -> Option<&'a str> {
        match &self.code {
            Code::Submission(unit) => Some(unit.language()),
            Code::Command(words) => language_run_by(&words[0], assignment),
            Code::Missing => None,
        }
    }
}

/// One argument alone is a class.
pub fn read(players: &[String], assignment: &Assignment, exercise: usize) -> Result<Vec<Entrant>> {
    let mut entrants = Vec::new();
    let [class] = players else {
        for player in players {
            let (name, code) = (player.clone(), read_player(player, assignment, exercise)?);
            entrants.push(Entrant { name, code });
        }
        return Ok(entrants);
    };
    let complaint = || format!("give two players or more, or a whole class: `{class}` is no class");
    let uploads = intake::read_class(Path::new(class), &[], None, assignment)
        .with_context(complaint)?
        .uploads;
    if uploads.len() < 2 {
        bail!(complaint());
    }
    for upload in uploads {
        let unit = Plan::program_for(&upload, assignment, exercise);
        let code = unit.map_or(Code::Missing, |unit| Code::Submission(Box::new(unit)));
        entrants.push(Entrant {
            name: upload.id,
            code,
        });
    }
    Ok(entrants)
}

fn read_player(player: &str, assignment: &Assignment, exercise: usize) -> Result<Code> {
    let path = Path::new(player);
    if path.exists() {
        let upload = intake::read_one(path, assignment)?;
        if let Some(unit) = Plan::program_for(&upload, assignment, exercise) {
            return Ok(Code::Submission(Box::new(unit)));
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
    Ok(Code::Command(words))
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

/// The language whose programs this command runs, when it is an interpreter.
fn language_run_by<'a>(command: &str, assignment: &'a Assignment) -> Option<&'a str> {
    for (language, toolchain) in &assignment.toolchains {
        if toolchain.run[0] == command {
            return Some(language);
        }
    }
    None
}
