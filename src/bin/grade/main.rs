//! `grade`: from a class's submissions to grades and feedback. `docs/architecture.md` has the map.

#![cfg_attr(all(feature = "fuzz", not(test)), no_main, allow(dead_code))]

mod assignment;
mod commands;
mod execute;
#[cfg(any(test, feature = "fuzz"))]
mod fuzz;
mod intake;
mod judge;
mod language;
mod model;
mod report;
mod score;
mod text;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    // A supervisor starts with every program, and has to stay a single thread until then.
    let result = if std::env::args_os()
        .nth(1)
        .is_some_and(|first| first == execute::supervisor::SUBCOMMAND)
    {
        execute::supervisor::main().map(|()| ExitCode::SUCCESS)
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
