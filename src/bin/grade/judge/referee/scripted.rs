//! Programs for the referee's tests. They run inside the test, with no process.

use std::collections::VecDeque;

use anyhow::{Context, Result};

use super::opponent::Launcher;
use crate::assignment::Dialogue;
use crate::execute::{Conversation, Ending, Event, Exit, Limit};

/// The dialogue of these programs, with any further settings.
pub fn dialogue(more_settings: &str) -> Dialogue {
    let settings = r#"
        game = "game-of-15"
        program_first = ["n"]
        program_second = ["y"]
        announces = 'I take (\d+)'
        prompt = "Your move"
        program_wins = "I win"
        opponent_wins = "You win"
        draw = "Draw"
        replies = [{ when = "Press Enter", answer = "" }]
    "#;
    toml::from_str(&format!("{settings}\n{more_settings}")).unwrap()
}

/// A program that gives these events, whatever is typed.
pub struct Recording(pub VecDeque<Event>);

impl Conversation for Recording {
    fn send(&mut self, _lines: &str) {}

    fn close_input(&mut self) {}

    fn next_event(&mut self) -> Result<Event> {
        self.0.pop_front().context("the recording is over")
    }

    fn seconds(&self) -> f64 {
        0.0
    }
}

/// A way in which a `ChipsProgram` differs from a perfect player of the game of 15.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    AlwaysGoesFirst,
    AlwaysGoesSecond,
    StartsWithSixteen,
    /// It does so when it faces a multiple of 4, where every legal move loses.
    TakesFour,
    HangsWhenLosing,
    CrashesWhenLosing,
    AlwaysTakesOne,
    PlaysAtRandom,
    AcceptsZero,
    RefusalTakesAChip,
    StopsWithOneChipLeft,
    MissesItsOwnWin,
    SwapsTheWinners,
    NamesNoWinner,
    UsesOtherWords,
}

/// Plays one game of 15, perfectly but for its flaws.
pub struct ChipsProgram {
    flaws: Vec<Flaw>,
    random: fastrand::Rng,
    has_started: bool,
    chips: i64,
    events: VecDeque<Event>,
}

impl ChipsProgram {
    pub fn new(flaws: &[Flaw], seed: u64) -> Self {
        let mut program = Self {
            flaws: flaws.to_vec(),
            random: fastrand::Rng::with_seed(seed),
            has_started: false,
            chips: 15,
            events: VecDeque::new(),
        };
        if program.has(Flaw::StartsWithSixteen) {
            program.chips = 16;
        }
        program.print("Do you want to go first?");
        program
    }

    fn has(&self, flaw: Flaw) -> bool {
        self.flaws.contains(&flaw)
    }

    fn print(&mut self, line: &str) {
        let output = format!("{line}\n").into_bytes();
        self.events.push_back(Event::Output(output));
    }

    fn end(&mut self, exit: Exit, errors: &str) {
        let errors = errors.to_owned();
        self.events.push_back(Event::Ended(Ending { exit, errors }));
    }

    fn start_game(&mut self, answer: &str) {
        self.has_started = true;
        let goes_first = answer == "n" || self.has(Flaw::AlwaysGoesFirst);
        if goes_first && !self.has(Flaw::AlwaysGoesSecond) {
            self.make_a_move();
        } else {
            self.print("Your move:");
        }
    }

    fn take_opponents_move(&mut self, taken: i64) {
        let fewest = if self.has(Flaw::AcceptsZero) { 0 } else { 1 };
        if taken < fewest || taken > self.chips.min(3) {
            if self.has(Flaw::RefusalTakesAChip) {
                self.chips -= 1;
            }
            self.print("That is not allowed. Your move:");
            return;
        }
        self.chips -= taken;
        if self.is_over() {
            self.finish("You win.", "I win.");
        } else {
            self.make_a_move();
        }
    }

    fn make_a_move(&mut self) {
        let is_losing = self.chips % 4 == 0;
        if is_losing && self.has(Flaw::HangsWhenLosing) {
            return self.end(Exit::Limit(Limit::Time), "");
        }
        if is_losing && self.has(Flaw::CrashesWhenLosing) {
            return self.end(Exit::Code(1), "\n  no move found \nat line 3\n");
        }
        let taken = if self.has(Flaw::PlaysAtRandom) {
            self.random.i64(1..=self.chips.min(3))
        } else if is_losing && self.has(Flaw::TakesFour) {
            4
        } else if is_losing || self.has(Flaw::AlwaysTakesOne) {
            1
        } else {
            self.chips % 4
        };
        self.chips -= taken;
        if self.has(Flaw::UsesOtherWords) {
            self.print(&format!("The computer picks up {taken}."));
        } else {
            self.print(&format!("I take {taken}."));
        }
        if self.is_over() && !self.has(Flaw::MissesItsOwnWin) {
            self.finish("I win.", "You win.");
        } else {
            self.print("Your move:");
        }
    }

    fn is_over(&self) -> bool {
        self.chips == 0 || (self.chips == 1 && self.has(Flaw::StopsWithOneChipLeft))
    }

    fn finish(&mut self, true_result: &str, false_result: &str) {
        if self.has(Flaw::SwapsTheWinners) {
            self.print(false_result);
        } else if !self.has(Flaw::NamesNoWinner) {
            self.print(true_result);
        }
        self.end(Exit::CLEAN, "");
    }
}

impl Conversation for ChipsProgram {
    fn send(&mut self, lines: &str) {
        let line = lines.trim_end();
        if self.has_started {
            self.take_opponents_move(line.parse().unwrap());
        } else {
            self.start_game(line);
        }
    }

    fn close_input(&mut self) {}

    fn next_event(&mut self) -> Result<Event> {
        let waiting = Event::WantsInput { sure: true };
        Ok(self.events.pop_front().unwrap_or(waiting))
    }

    fn seconds(&self) -> f64 {
        0.001
    }
}

/// Starts a `ChipsProgram` for each game, each time with another seed.
pub struct ChipsLauncher {
    flaws: Vec<Flaw>,
    launches: u64,
}

impl ChipsLauncher {
    pub fn new(flaws: &[Flaw]) -> Self {
        Self {
            flaws: flaws.to_vec(),
            launches: 0,
        }
    }
}

impl Launcher for ChipsLauncher {
    fn launch(&mut self) -> Result<Box<dyn Conversation + '_>> {
        self.launches += 1;
        Ok(Box::new(ChipsProgram::new(&self.flaws, self.launches)))
    }
}
