//! `grade`: from a class's submissions to grades and feedback. `docs/architecture.md` has the map.

#![cfg_attr(all(feature = "fuzz", not(test)), no_main, allow(dead_code))]

mod assignment;
mod changes;
mod commands;
mod copies;
mod execute;
mod fixes;
#[cfg(any(test, feature = "fuzz"))]
mod fuzz;
mod grading;
mod intake;
mod judge;
mod kit;
mod language;
mod migrate;
mod model;
mod own_program;
mod referee;
mod report;
mod results;
mod rules;
mod score;
mod syntax;
mod text;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    // A supervisor has to stay a single thread.
    let first = std::env::args_os().nth(1).unwrap_or_default();
    let result = if first == execute::supervisor::SUBCOMMAND {
        execute::supervisor::main().map(|()| ExitCode::SUCCESS)
    } else if first == intake::convert::SUBCOMMAND {
        intake::convert::main()
    } else {
        commands::Cli::parse().run()
    };
    result.unwrap_or_else(|error| {
        commands::warn(&format!(
            "grade: {}",
            text::printable(&format!("{error:#}"))
        ));
        ExitCode::from(2)
    })
}
