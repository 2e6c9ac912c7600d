//! How a run ended badly, and at which of the student's own lines.

use std::collections::BTreeMap;

use crate::execute::{Ending, Exit, Limit};
use crate::intake::Source;
use crate::language::memory_check::{Cause, Report};
use crate::language::traces::{self, Place};
use crate::language::{Toolchain, missing_main, without_addresses};
use crate::model::{Crash, Limits, Location};
use crate::text::{Pattern, clip, file_name};

const MOST_CALLS_SHOWN: usize = 6;
const MOST_LINE_BYTES: usize = 200;
/// A line that is in a trace more often than this is part of a recursion without end.
const MOST_ORDINARY_REPEATS: usize = 20;

/// The default is a clean ending.
#[derive(Default)]
pub struct Symptom {
    pub crash: Option<Crash>,
    /// The exception, and then the student's own calls, innermost first.
    pub trace: Vec<String>,
    pub location: Option<Location>,
}

/// A line in one of a program's sources.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Frame {
    source: usize,
    line: usize,
}

impl Symptom {
    pub fn of(ending: &Ending, sources: &[Source], toolchain: &Toolchain, limits: &Limits) -> Self {
        // A runtime may notice a limit before the supervisor does.
        let reports = |pattern: &Option<Pattern>| {
            pattern
                .as_ref()
                .is_some_and(|pattern| pattern.is_match(&ending.errors))
        };
        let crash = match ending.exit {
            Exit::CLEAN => return Self::default(),
            Exit::Limit(limit) => return Self::plain(past(limit, limits)),
            _ if reports(&toolchain.out_of_threads) => {
                return Self::plain(past(Limit::Processes, limits));
            }
            _ if reports(&toolchain.out_of_memory) => {
                return Self::plain(past(Limit::Memory, limits));
            }
            Exit::Signal(signal) => Crash::Signal(signal),
            Exit::Code(status) => Crash::ExitStatus(status),
        };
        if toolchain.is_c_family()
            && let Some(report) = Report::find(&ending.errors)
        {
            return Self::of_memory_report(&report, sources, limits);
        }
        if let Some(symptom) = Self::of_exception(&ending.errors, sources, toolchain) {
            return symptom;
        }
        match missing_main(&ending.errors) {
            Some(declaration) => Self::plain(Crash::NoMain(declaration.to_owned())),
            None => Self::plain(crash),
        }
    }

    /// Empty for a clean ending, and otherwise the same for the same kind of crash.
    pub fn code(&self) -> String {
        self.crash.as_ref().map(Crash::code).unwrap_or_default()
    }

    fn plain(crash: Crash) -> Self {
        Self {
            crash: Some(crash),
            ..Self::default()
        }
    }

    /// The trace has no address in it, so it is the same in every run.
    fn of_memory_report(report: &Report, sources: &[Source], limits: &Limits) -> Self {
        let crash = match report.cause {
            Cause::Fault(fault) => Crash::Memory(fault),
            Cause::Signal(signal) => Crash::Signal(signal),
            Cause::OutOfMemory => return Self::plain(past(Limit::Memory, limits)),
        };
        let mut symptom = Self::plain(crash);
        symptom
            .trace
            .push(format!("AddressSanitizer: {}", report.name));
        for (label, stack) in [
            ("at", report.stopped_at),
            ("freed at", report.freed_at),
            ("allocated at", report.allocated_at),
        ] {
            let frames = innermost_first(stack, 0, sources);
            for (depth, frame) in frames.into_iter().take(MOST_CALLS_SHOWN).enumerate() {
                let location = locate(frame, sources);
                let Location { file, line, text } = &location;
                let label = if depth == 0 { label } else { "  called from" };
                symptom
                    .trace
                    .push(format!("  {label} {file}:{line}   {text}"));
                // Students cannot change a provided file, so the line that called it is theirs.
                if !sources[frame.source].is_provided {
                    symptom.location.get_or_insert(location);
                }
            }
        }
        symptom
    }

    fn of_exception(errors: &str, sources: &[Source], toolchain: &Toolchain) -> Option<Self> {
        let found = toolchain.exception.as_ref()?.captures_iter(errors).last()?;
        let name = found.get(1)?.as_str();
        let message = found.get(2).map_or("", |message| message.as_str());
        let offset = found.get_match().start();
        Some(Self::of_trace(name, message, errors, offset, sources))
    }

    /// An exception that a harness caught, from its name and the trace that the harness gave.
    pub fn of_caught(name: &str, trace: &str, sources: &[Source]) -> Self {
        match traces::exception_line(trace, name) {
            Some(line) => Self::of_trace(name, line.message, trace, line.offset, sources),
            None => Self::of_trace(name, "", trace, 0, sources),
        }
    }

    /// `offset` is where `errors` names the exception.
    fn of_trace(
        name: &str,
        message: &str,
        errors: &str,
        offset: usize,
        sources: &[Source],
    ) -> Self {
        let message = without_addresses(message.trim_start_matches(':').trim());
        let message = clip(&message, MOST_LINE_BYTES);

        let frames = innermost_first(errors, offset, sources);
        if frames.is_empty() && traces::reports_missing_member(name, &message) {
            return Self::plain(Crash::MissingMember(message));
        }
        let mut trace = vec![name.to_owned()];
        if !message.is_empty() {
            trace[0] += &format!(": {message}");
        }
        for frame in frames.iter().take(MOST_CALLS_SHOWN) {
            trace.push(call_line(&locate(*frame, sources)));
        }
        Self {
            crash: Some(Crash::Exception(name.to_owned())),
            trace,
            location: frames.first().map(|frame| locate(*frame, sources)),
        }
    }
}

/// The first few of the student's own calls in a list of places that has the innermost first.
pub fn own_calls(places: &str, sources: &[Source]) -> Vec<Location> {
    let frames = innermost_first(places, 0, sources);
    let shown = frames.into_iter().take(MOST_CALLS_SHOWN);
    shown.map(|frame| locate(frame, sources)).collect()
}

/// One line of a trace.
pub fn call_line(call: &Location) -> String {
    format!("  at {}:{}   {}", call.file, call.line, call.text)
}

fn past(limit: Limit, limits: &Limits) -> Crash {
    match limit {
        Limit::Time => Crash::OutOfTime {
            seconds: limits.seconds,
        },
        Limit::Memory => Crash::OutOfMemory {
            megabytes: limits.memory_mb,
        },
        Limit::Output => Crash::TooMuchOutput,
        Limit::Disk => Crash::DiskFull {
            megabytes: limits.disk_mb,
        },
        Limit::Processes => Crash::TooManyProcesses {
            most: limits.processes,
        },
    }
}

/// The student's own calls in a trace whose exception is named at this offset.
fn innermost_first(errors: &str, exception_at: usize, sources: &[Source]) -> Vec<Frame> {
    // Some runtimes list the calls after the exception, innermost first. Others list them before
    // it, innermost last.
    let (before, after) = errors.split_at(exception_at);
    let mut frames = own_frames(after, sources);
    if frames.is_empty() {
        frames = own_frames(before, sources);
        frames.reverse();
    }
    // Where in a recursion the stack runs out is chance, so it is shown in the order of the file.
    let mut repeats = BTreeMap::new();
    for &frame in &frames {
        *repeats.entry(frame).or_insert(0) += 1;
    }
    repeats.retain(|_, count| *count > MOST_ORDINARY_REPEATS);
    let cycle = Vec::from_iter(repeats.into_keys());
    if cycle.is_empty() {
        return frames;
    }
    cycle
        .iter()
        .cycle()
        .take(MOST_CALLS_SHOWN)
        .copied()
        .collect()
}

/// The places in the student's files that a text names.
fn own_frames(trace: &str, sources: &[Source]) -> Vec<Frame> {
    let mut frames = Vec::new();
    for Place { file, line } in traces::places(trace) {
        let mut names = sources.iter().map(|source| file_name(&source.name));
        if let Some(source) = names.position(|name| name == file)
            && !sources[source].is_provided
            && !sources[source].holds_solution
        {
            frames.push(Frame { source, line });
        }
    }
    frames
}

fn locate(frame: Frame, sources: &[Source]) -> Location {
    let source = &sources[frame.source];
    let text = source
        .text
        .lines()
        .nth(frame.line.saturating_sub(1))
        .unwrap_or_default();
    // The copy may have been given a name that its author never saw.
    let mut file = source.name.as_str();
    if file_name(file) != file_name(&source.path) {
        file = file_name(&source.path);
    }
    Location {
        file: file.to_owned(),
        line: frame.line,
        text: clip(text.trim(), MOST_LINE_BYTES),
    }
}
