//! Programs for the referee's tests. They run inside the test, with no process.

use std::collections::VecDeque;

use anyhow::Result;

use super::RefereeSettings;
use super::game::talk::Launcher;
use crate::execute::{Conversation, Ending, Event, Exit, Limit};

pub const NO_PATTERNS: &str = "";
/// The whole dialogue of these programs.
pub const PATTERNS: &str = r#"
    program_first = ["n"]
    program_second = ["y"]
    announces = 'I take (\d+)'
    prompt = "Your move"
    program_wins = "I win"
    opponent_wins = "You win"
"#;

pub fn settings(text: &str) -> RefereeSettings {
    toml::from_str(&format!("game = 'game-of-15'\n{text}")).unwrap()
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
    MissesItsOwnLoss,
    SwapsTheWinners,
    NamesNoWinner,
    UsesOtherWords,
    ShowsThePile,
    SpeaksHungarian,
    Mumbles,
    DrawsLots,
    GetsTheQuestionBackwards,
    StartsAgain,
    NeverStops,
    LastChipLoses,
    RefusesOnlyOnce,
    PausesBeforeItsMove,
    SpinsAtEndOfInput,
    /// Its prompt seems to offer two words.
    AsksWithASlash,
    AllowsFour,
    /// It refuses a move that takes the last chip along with others.
    WantsAChipLeft,
    /// The name stands in a line that its opening has too.
    NamesTheWinnerBelow,
}

/// Plays one game of 15, perfectly but for its flaws.
pub struct ChipsProgram {
    flaws: Vec<Flaw>,
    random: fastrand::Rng,
    has_started: bool,
    has_refused: bool,
    is_paused: bool,
    chips: i64,
    events: VecDeque<Event>,
}

impl ChipsProgram {
    pub fn new(flaws: &[Flaw], seed: u64) -> Self {
        let mut program = Self {
            flaws: flaws.to_vec(),
            random: fastrand::Rng::with_seed(seed),
            has_started: false,
            has_refused: false,
            is_paused: false,
            chips: 15,
            events: VecDeque::new(),
        };
        if program.has(Flaw::StartsWithSixteen) {
            program.chips = 16;
        }
        if program.has(Flaw::NamesTheWinnerBelow) {
            program.print("Blue\nRed");
        }
        if program.has(Flaw::DrawsLots) {
            let answer = ["y", "n"][program.random.usize(..2)];
            program.start_game(answer);
        } else {
            program.print("Do you want to go first? (y/n)");
        }
        program
    }

    fn has(&self, flaw: Flaw) -> bool {
        self.flaws.contains(&flaw)
    }

    fn print(&mut self, line: &str) {
        let mut line = line.to_owned();
        if self.has(Flaw::SpeaksHungarian) {
            line = line
                .replace("I win.", "Nyertem.")
                .replace("You win.", "Te nyertél.");
        }
        if self.has(Flaw::NamesTheWinnerBelow) {
            line = line
                .replace("I win.", "The winner is:\nBlue")
                .replace("You win.", "The winner is:\nRed");
        }
        if self.has(Flaw::AsksWithASlash) {
            line = line.replace("Your move:", "Your move in chips/sticks:");
        }
        if self.has(Flaw::AllowsFour) {
            line = line.replace("Your move:", "Your move (1-4):");
        }
        let output = format!("{line}\n").into_bytes();
        self.events.push_back(Event::Output(output));
    }

    fn end(&mut self, exit: Exit, errors: &str) {
        let errors = errors.to_owned();
        self.events.push_back(Event::Ended(Ending { exit, errors }));
    }

    fn start_game(&mut self, answer: &str) {
        self.has_started = true;
        self.show_the_pile();
        let is_asked_to = (answer == "n") != self.has(Flaw::GetsTheQuestionBackwards);
        let goes_first = is_asked_to || self.has(Flaw::AlwaysGoesFirst);
        if goes_first && !self.has(Flaw::AlwaysGoesSecond) {
            self.make_a_move();
        } else {
            self.print("Your move:");
        }
    }

    fn show_the_pile(&mut self) {
        if self.has(Flaw::ShowsThePile) {
            self.print(&format!("{} chips are left.", self.chips));
        }
    }

    fn take_opponents_move(&mut self, taken: i64) {
        let fewest = if self.has(Flaw::AcceptsZero) { 0 } else { 1 };
        let has_given_up = self.has_refused && self.has(Flaw::RefusesOnlyOnce);
        let available = self.chips - i64::from(self.has(Flaw::WantsAChipLeft) && self.chips > 1);
        let most = available.min(self.largest_take());
        self.has_refused = (taken < fewest || taken > most) && !has_given_up;
        if self.has_refused {
            if self.has(Flaw::RefusalTakesAChip) {
                self.chips -= 1;
            }
            self.print("That is not allowed. Your move:");
            return;
        }
        self.chips -= taken;
        self.show_the_pile();
        if self.is_over() && !self.has(Flaw::MissesItsOwnLoss) {
            self.finish("You win.", "I win.");
        } else if self.has(Flaw::PausesBeforeItsMove) {
            self.is_paused = true;
            self.print("Press Enter for my move.");
        } else {
            self.make_a_move();
        }
    }

    fn make_a_move(&mut self) {
        let spare =
            (self.chips - i64::from(self.has(Flaw::LastChipLoses))) % (self.largest_take() + 1);
        let is_losing = spare == 0;
        if is_losing && self.has(Flaw::HangsWhenLosing) {
            return self.end(Exit::Limit(Limit::Time), "");
        }
        if is_losing && self.has(Flaw::CrashesWhenLosing) {
            return self.end(Exit::Code(1), "\n  Error: no move found \nat line 3\n");
        }
        let taken = if self.has(Flaw::PlaysAtRandom) {
            self.random.i64(1..=self.chips.min(self.largest_take()))
        } else if is_losing && self.has(Flaw::TakesFour) {
            4
        } else if is_losing || self.has(Flaw::AlwaysTakesOne) {
            1
        } else {
            spare
        };
        self.chips -= taken;
        if self.has(Flaw::UsesOtherWords) {
            self.print(&format!("The computer picks up {taken}."));
        } else if self.has(Flaw::Mumbles) {
            self.print("I take some.");
        } else {
            self.print(&format!("I take {taken}."));
        }
        self.show_the_pile();
        if self.is_over() && !self.has(Flaw::MissesItsOwnWin) {
            self.finish("I win.", "You win.");
        } else {
            self.print("Your move:");
        }
    }

    fn largest_take(&self) -> i64 {
        if self.has(Flaw::AllowsFour) { 4 } else { 3 }
    }

    fn is_over(&self) -> bool {
        self.chips == 0 || (self.chips == 1 && self.has(Flaw::StopsWithOneChipLeft))
    }

    fn finish(&mut self, true_result: &str, false_result: &str) {
        if self.has(Flaw::SwapsTheWinners) || self.has(Flaw::LastChipLoses) {
            self.print(false_result);
        } else if !self.has(Flaw::NamesNoWinner) {
            self.print(true_result);
        }
        if self.has(Flaw::StartsAgain) {
            self.chips = 15;
            self.start_game("n");
        } else if self.has(Flaw::NeverStops) {
            self.print("Your move:");
        } else {
            self.end(Exit::CLEAN, "");
        }
    }
}

impl Conversation for ChipsProgram {
    fn send(&mut self, lines: &str) {
        let line = lines.trim_end();
        if std::mem::take(&mut self.is_paused) {
            self.make_a_move();
        } else if self.has_started {
            match line.parse() {
                Ok(taken) => self.take_opponents_move(taken),
                Err(_) => self.end(Exit::Code(1), "ValueError"),
            }
        } else {
            self.start_game(line);
        }
    }

    fn close_input(&mut self) {
        if self.has(Flaw::SpinsAtEndOfInput) {
            self.end(Exit::Limit(Limit::Output), "");
        } else {
            self.end(Exit::Code(1), "EOFError");
        }
    }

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
