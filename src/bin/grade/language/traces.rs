//! Reads the stack traces that runtimes print, in the forms that all of our languages use.

use crate::text::regex;

/// A trace of an endless recursion may name far more places than this.
const MOST_PLACES: usize = 1_000;

pub struct Place<'a> {
    /// Without its folder.
    pub file: &'a str,
    pub line: usize,
}

/// The line of a trace that names its exception.
pub struct ExceptionLine<'a> {
    /// Where the line starts in the trace.
    pub offset: usize,
    /// All that follows the name, from the colon on.
    pub message: &'a str,
}

/// The places that a text names, as `A.java:3` or `a.py", line 3`, in its own order.
pub fn places(trace: &str) -> Vec<Place<'_>> {
    let pattern = regex!(r#"([\w$-]+\.\w+)(?::|", line )(\d+)"#);
    let mut places = Vec::new();
    for found in pattern.captures_iter(trace).take(MOST_PLACES) {
        let (_, [file, line]) = found.extract();
        if let Ok(line) = line.parse() {
            places.push(Place { file, line });
        }
    }
    places
}

/// The first line that names this exception, with or without its package.
pub fn exception_line<'a>(trace: &'a str, name: &str) -> Option<ExceptionLine<'a>> {
    for found in regex!(r"(?m)^(?:\S.*?[ .$])??(\w+)(:.*|)$").captures_iter(trace) {
        let (_, [found_name, message]) = found.extract();
        if found_name == name {
            let offset = found.get_match().start();
            return Some(ExceptionLine { offset, message });
        }
    }
    None
}

/// Whether an exception is a driver's way to say that the student's class lacks a member.
pub fn reports_missing_member(name: &str, message: &str) -> bool {
    name.starts_with("NoSuch") && message.ends_with("is missing")
}
