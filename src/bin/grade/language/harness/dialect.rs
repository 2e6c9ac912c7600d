//! What a language's trials are written in, and what they cost.

use super::Harness;
use crate::syntax::{Code, Edit, Grammar, Node};

/// A run that finds this file in its working folder takes its settings from there.
pub const SETTINGS_FILE: &str = ".answer-key-trial";

/// How a run is told which change to try.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Selection {
    /// One process takes request after request, and forks for each. It also reads the file.
    Server,
    /// By its first arguments, which suits a warm JVM.
    Arguments,
    /// Only by [`SETTINGS_FILE`].
    File,
}

/// About how many microseconds each thing takes on an ordinary machine. They are never measured,
/// so a search goes equally far on a fast machine and on a busy one.
#[derive(Clone, Copy)]
pub struct Prices {
    pub build: u64,
    pub build_per_byte: u64,
    /// A run in a server or in a warm JVM.
    pub quick_run: u64,
    pub new_process: u64,
    pub thousand_steps: u64,
    /// All that one search may spend.
    pub budget: u64,
}

impl Prices {
    /// For a language whose changes are each built and run in the ordinary way.
    pub const UNKNOWN: Self = Self {
        build: 300_000,
        build_per_byte: 25,
        quick_run: 6_000,
        new_process: 6_000,
        thousand_steps: 30,
        budget: 12_000_000,
    };

    /// Every run gets the steps that cost half of what starting it does.
    pub fn least_fuel(&self) -> u64 {
        500 * self.quick_run / self.thousand_steps
    }

    /// No run gets more steps than cost a tenth of the budget.
    pub fn most_fuel(&self) -> u64 {
        100 * self.budget / self.thousand_steps
    }
}

/// A file and a class, or a module, of our runtime.
pub type Entrance = (&'static str, &'static str);

pub struct Dialect {
    pub selection: Selection,
    pub prices: Prices,
    pub(in crate::language) grammar: Grammar,
    /// Absent for an interpreter, whose text needs no switch and no meter.
    pub(in crate::language) spelling: Option<Spelling>,
    pub(in crate::language) add_runtime: fn(&mut Harness),
    /// Changes an exercise's flags for a trial, given those that the program needed.
    pub(in crate::language) adapt_flags: fn(&mut Vec<String>, &[String]),
    /// Absent where the program starts as it always does.
    pub(in crate::language) entrance: Option<Entrance>,
    pub(in crate::language) entrance_of_suite: Option<Entrance>,
}

/// How a compiled program's text uses the runtime.
pub struct Spelling {
    /// What a file needs in front. Its lines keep their numbers.
    pub declarations: &'static str,
    /// The expression for the number of the change that is being tried.
    pub variant: &'static str,
    /// What the names of the runtime's `step` and `mark` start with.
    pub prefix: &'static str,
    /// The functions that pause for a number of seconds, which would only slow the search.
    pub pauses: &'static str,
    /// Whether a block has a value, which is that of its last expression. There is then no `?:`.
    pub has_block_values: bool,
    /// Whether a first value can be switched even outside any function.
    pub can_switch_fields: bool,
    /// What goes before each version of a condition, so that all of them have one type.
    pub before_condition: &'static str,
    /// The same for a variable's first value. `None` when that cannot be switched.
    pub before_value: fn(Node) -> Option<String>,
    /// The edits to a node that keep the compiler from refusing a switch that is in it.
    pub relax: fn(Node) -> Vec<Edit>,
}

impl Dialect {
    /// An interpreter needs no switch and no meter in the text: each run is sent the changed files.
    pub fn is_interpreted(&self) -> bool {
        self.spelling.is_none()
    }

    /// The flags for a trial, from the exercise's own and those that the program needed.
    pub fn flags(&self, of_exercise: &[String], needed: &[String]) -> Vec<String> {
        let mut flags = of_exercise.to_vec();
        (self.adapt_flags)(&mut flags, needed);
        flags
    }

    /// Adds our runtime to a build.
    pub fn add_runtime(&self, harness: &mut Harness) {
        (self.add_runtime)(harness);
    }

    /// Where a run starts, if that is in our runtime. The program's own file or class is then an
    /// argument.
    pub fn start(&self, is_of_a_suite: bool) -> Option<Entrance> {
        if is_of_a_suite {
            self.entrance_of_suite
        } else {
            self.entrance
        }
    }

    /// Whether what a variable holds before it is given a value is a matter of chance.
    pub fn has_unset_memory(&self) -> bool {
        self.grammar.is_c_family()
    }

    pub(in crate::language) fn parse<'a>(&self, text: &'a str) -> Option<Code<'a>> {
        Code::parse(self.grammar, text)
    }
}
