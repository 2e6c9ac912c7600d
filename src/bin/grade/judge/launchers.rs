//! Starts a student's game for the referee.

use anyhow::Result;

use super::referee::{Chance, Launcher};
use super::steadiness::may_vary;
use crate::execute::{Allowance, Conversation, Launch, Machine, Program, Session};
use crate::intake::Unit;

pub struct ProgramLauncher<'a, 'machine> {
    pub session: &'a mut Session<'machine>,
    pub program: &'a Program,
    pub chance: Chance,
}

impl Launcher for ProgramLauncher<'_, '_> {
    fn launch(&mut self) -> Result<Box<dyn Conversation + '_>> {
        let allowance = for_each_turn(self.session.machine, &self.program.build.language);
        self.session.start(&Launch::new(self.program, allowance))
    }

    fn chance(&self) -> Chance {
        self.chance
    }
}

/// For a command that the instructor typed.
pub struct CommandLauncher<'a> {
    pub machine: &'a Machine,
    pub words: &'a [String],
}

impl Launcher for CommandLauncher<'_> {
    fn launch(&mut self) -> Result<Box<dyn Conversation + '_>> {
        self.machine
            .start_command(self.words, for_each_turn(self.machine, ""))
    }

    fn chance(&self) -> Chance {
        Chance::EachRun
    }
}

pub fn for_each_turn(machine: &Machine, language: &str) -> Allowance {
    Allowance {
        per_turn: true,
        ..machine.allowance(language)
    }
}

pub fn chance_in(unit: &Unit) -> Chance {
    if unit
        .sources
        .iter()
        .any(|source| source.mentions_any(&["srand"]))
    {
        Chance::EachSecond
    } else if may_vary(unit) {
        Chance::EachRun
    } else {
        Chance::None
    }
}
