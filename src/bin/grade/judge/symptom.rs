//! How a run went wrong, in words that are the same each time it does.

use std::collections::BTreeSet;

use crate::execute::{Ending, Exit, Limit};
use crate::intake::Unit;
use crate::language::{Toolchain, missing_main, without_addresses};
use crate::model::Limits;
use crate::model::Location;
use crate::text::{clip, regex};

const TRACE_LINES: usize = 6;

#[derive(Default)]
pub struct Symptom {
    /// Empty for a clean ending. The same for the same kind of failure.
    pub kind: String,
    /// Follows "it", as in "it runs out of time".
    pub clause: String,
    pub trace: Vec<String>,
    pub location: Option<Location>,
}

impl Symptom {
    pub fn of(ending: &Ending, unit: &Unit, toolchain: &Toolchain, limits: &Limits) -> Self {
        let says = |pattern: &Option<crate::text::Pattern>| {
            pattern
                .as_ref()
                .is_some_and(|it| it.is_match(&ending.errors))
        };
        let exit = match ending.exit {
            Exit::CLEAN => return Self::default(),
            Exit::Limit(_) => ending.exit,
            _ if says(&toolchain.out_of_threads) => Exit::Limit(Limit::Processes),
            _ if says(&toolchain.out_of_memory) => Exit::Limit(Limit::Memory),
            exit => exit,
        };
        let clause = match exit {
            Exit::Limit(Limit::Time) => {
                format!("runs out of time (the limit is {} s)", limits.seconds)
            }
            Exit::Limit(Limit::Memory) => {
                format!("runs out of memory (the limit is {} MB)", limits.memory_mb)
            }
            Exit::Limit(Limit::Output) => {
                "prints without end, and is stopped at the output limit".into()
            }
            Exit::Limit(Limit::Disk) => {
                format!("fills its disk (the limit is {} MB)", limits.disk_mb)
            }
            Exit::Limit(Limit::Processes) => {
                format!(
                    "starts too many processes or threads (the limit is {})",
                    limits.processes
                )
            }
            Exit::Signal(libc::SIGSEGV | libc::SIGBUS) => {
                "crashes with a segmentation fault".into()
            }
            Exit::Signal(libc::SIGFPE) => {
                "crashes with an arithmetic fault, such as a division by zero".into()
            }
            Exit::Signal(libc::SIGABRT) => "aborts".into(),
            Exit::Signal(signal) => format!("is ended by signal {signal}"),
            Exit::Code(code) => format!("ends with exit status {code}"),
        };
        let plain = Self {
            kind: format!("{exit:?}"),
            clause,
            ..Self::default()
        };
        if matches!(exit, Exit::Limit(_)) {
            plain
        } else {
            Self::exception(&ending.errors, unit, toolchain).unwrap_or(plain)
        }
    }

    fn exception(errors: &str, unit: &Unit, toolchain: &Toolchain) -> Option<Self> {
        let Some(found) = toolchain.exception.as_ref()?.captures_iter(errors).last() else {
            return Some(Self {
                kind: "no main".into(),
                clause: format!("has no `{}`", missing_main(errors)?),
                ..Self::default()
            });
        };
        let name = found.get(1)?.as_str();
        let message = found
            .get(2)
            .map_or("", |it| it.as_str())
            .trim_start_matches(':')
            .trim();
        let message = clip(&without_addresses(message), 200);
        // Java lists the innermost call first, after the exception; Python lists it last, before.
        let (before, after) = errors.split_at(found.get(0)?.start());
        let mut frames = own_lines(after, unit);
        if frames.is_empty() {
            frames = own_lines(before, unit).into_iter().rev().collect();
        }
        // Where in a cycle of calls the stack runs out is chance, so the cycle is shown in the file's order.
        let cycle: BTreeSet<(usize, usize)> = frames
            .iter()
            .filter(|&it| frames.iter().filter(|&other| other == it).count() > 20)
            .copied()
            .collect();
        if !cycle.is_empty() {
            frames = cycle.iter().cycle().take(TRACE_LINES).copied().collect();
        }
        let locate = |&(source, line): &(usize, usize)| {
            let source = &unit.sources[source];
            let text = clip(
                source
                    .text
                    .lines()
                    .nth(line.saturating_sub(1))
                    .unwrap_or_default()
                    .trim(),
                200,
            );
            Location {
                file: source.name.clone(),
                line,
                text,
            }
        };
        let location = frames.first().map(locate);
        let heading = if message.is_empty() {
            name.to_owned()
        } else {
            format!("{name}: {message}")
        };
        let calls = frames
            .iter()
            .take(TRACE_LINES)
            .map(locate)
            .map(|it| format!("  at {}:{}   {}", it.file, it.line, it.text));
        Some(match &location {
            // A driver found no such member, and its message says which.
            None if name.starts_with("NoSuch") && message.ends_with("is missing") => Self {
                clause: format!("cannot be tried: {message}"),
                kind: message,
                ..Self::default()
            },
            _ => Self {
                kind: name.to_owned(),
                clause: format!(
                    "crashes with {name}{}",
                    location
                        .iter()
                        .map(|it| format!(" at {}:{}", it.file, it.line))
                        .collect::<String>()
                ),
                trace: std::iter::once(heading).chain(calls).collect(),
                location,
            },
        })
    }
}

/// The places in the student's files that a trace names, as indexes of sources and line numbers.
fn own_lines(trace: &str, unit: &Unit) -> Vec<(usize, usize)> {
    let mentions = regex!(r#"([\w$-]+\.\w+)(?::|", line )(\d+)"#)
        .captures_iter(trace)
        .take(1_000);
    let own = |found: regex::Captures| {
        Some((
            unit.sources
                .iter()
                .position(|it| it.name.rsplit('/').next() == Some(&found[1]))?,
            found[2].parse().ok()?,
        ))
    };
    mentions.filter_map(own).collect()
}
