//! Starts a student's game for the referee.

use anyhow::Result;

use crate::execute::{Allowance, Branches, Conversation, Launch, Machine, Program, Session};
use crate::referee::Launcher;

pub struct ProgramLauncher<'a, 'machine> {
    pub session: &'a Session<'machine>,
    pub program: &'a Program,
    pub may_fork: bool,
}

impl<'a> ProgramLauncher<'a, '_> {
    fn for_a_game(&self) -> Launch<'a> {
        let allowance = for_each_turn(self.session.machine, &self.program.build.language);
        let mut launch = Launch::new(self.program, allowance);
        launch.may_fork = self.may_fork;
        launch
    }

    /// A quicker launcher, for a program that may fork and that plays the same way each time.
    pub fn branches(&self) -> Result<Branches<'a>> {
        Branches::start(self.session.machine, self.for_a_game())
    }
}

impl Launcher for ProgramLauncher<'_, '_> {
    fn launch(&mut self) -> Result<Box<dyn Conversation + '_>> {
        self.session.start(&self.for_a_game())
    }
}

impl Launcher for Branches<'_> {
    fn launch(&mut self) -> Result<Box<dyn Conversation + '_>> {
        Ok(self.new_game())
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
}

pub fn for_each_turn(machine: &Machine, language: &str) -> Allowance {
    Allowance {
        per_turn: true,
        ..machine.allowance(language)
    }
}
