//! Makes a seccomp filter that is quick to install.
//!
//! The kernel tries each new filter on every call that there is. The library's filter tests one call
//! after another, and trying that costs more than most runs do. So ours finds a call by binary
//! search, and leaves to the library only the calls whose arguments matter.

use std::collections::BTreeMap;
use std::io;

use libc::{BPF_ABS, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter, SeccompRule, TargetArch, sock_filter};

/// The rules for each call, by its number. A call that has no rules always matches.
pub type Rules = BTreeMap<i64, Vec<SeccompRule>>;

/// Where a filter finds the number of the call.
const OFFSET_OF_CALL: u32 = 0;

/// Where the search ends. These follow it in the filter, in this order.
#[derive(Clone, Copy, PartialEq)]
enum End {
    Match,
    NoMatch,
    AskTheLibrary,
}

/// The calls from `first` up to the next span's, which all end alike.
struct Span {
    first: u32,
    end: End,
}

pub fn this_processor() -> io::Result<TargetArch> {
    std::env::consts::ARCH.try_into().map_err(io::Error::other)
}

pub fn filter(
    mut rules: Rules,
    on_match: SeccompAction,
    otherwise: SeccompAction,
) -> io::Result<BpfProgram> {
    let spans = spans(&rules);
    let verdicts = [&on_match, &otherwise].map(|action| plain(BPF_RET, action.clone().into()));
    rules.retain(|_, conditions| !conditions.is_empty());
    let library = SeccompFilter::new(rules, otherwise, on_match, this_processor()?)
        .and_then(BpfProgram::try_from)
        .map_err(io::Error::other)?;

    // The library's filter starts by killing a process that calls as another kind of processor.
    let killing = library
        .iter()
        .position(|step| u32::from(step.code) == BPF_RET);
    let mut program = library[..=killing.unwrap_or_default()].to_vec();
    program.push(plain(BPF_LD | BPF_W | BPF_ABS, OFFSET_OF_CALL));
    add_search(&mut program, &spans, 0)?;
    program.extend(verdicts);
    program.extend(library);
    Ok(program)
}

fn plain(code: u32, value: u32) -> sock_filter {
    sock_filter {
        code: code as u16,
        jt: 0,
        jf: 0,
        k: value,
    }
}

/// They cover every number, in order.
fn spans(rules: &Rules) -> Vec<Span> {
    let past_the_last = rules.keys().last().map_or(0, |last| last + 1);
    let mut spans: Vec<Span> = Vec::new();
    for number in 0..=past_the_last {
        let end = match rules.get(&number) {
            None => End::NoMatch,
            Some(conditions) if conditions.is_empty() => End::Match,
            Some(_) => End::AskTheLibrary,
        };
        if spans.last().is_none_or(|last| last.end != end) {
            let first = number as u32;
            spans.push(Span { first, end });
        }
    }
    spans
}

/// Adds the tests that tell these spans apart, which are one fewer than the spans. `tests_after`
/// more will come between these and the ends.
fn add_search(program: &mut BpfProgram, spans: &[Span], tests_after: usize) -> io::Result<()> {
    if spans.len() < 2 {
        return Ok(());
    }
    let (low, high) = spans.split_at(spans.len() / 2);
    let (low_tests, high_tests) = (low.len() - 1, high.len() - 1);
    // A jump says how many instructions to skip.
    let jump_to = |half: &[Span], tests_before: usize| {
        let skipped = match half {
            [only] => low_tests + high_tests + tests_after + only.end as usize,
            _ => tests_before,
        };
        u8::try_from(skipped).map_err(io::Error::other)
    };
    program.push(sock_filter {
        jt: jump_to(high, low_tests)?,
        jf: jump_to(low, 0)?,
        ..plain(BPF_JMP | BPF_JGE, high[0].first)
    });
    add_search(program, low, high_tests + tests_after)?;
    add_search(program, high, tests_after)
}
