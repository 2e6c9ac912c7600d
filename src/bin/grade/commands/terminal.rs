//! Printing for the person at the terminal.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::ProgressBar;

use crate::report::words;
use crate::results::{Decisions, Results};
use crate::score;
use crate::text::visible;

/// Prints to standard output. A reader that has left, as `head` does, is no error.
pub fn say(text: &str) {
    let mut stdout = io::stdout();
    let _ = stdout.write_all(text.as_bytes());
    let _ = stdout.flush();
}

/// Prints a line to standard error.
pub fn warn(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Does some work. If that takes more than a moment, it says what it is doing: with a spinner at a
/// terminal, and in one line anywhere else.
pub fn while_saying<T>(what: &str, work: impl FnOnce() -> T) -> T {
    const MOMENT: Duration = Duration::from_secs(2);
    let (done, wait) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            if wait.recv_timeout(MOMENT) != Err(RecvTimeoutError::Timeout) {
                return;
            }
            let spinner = ProgressBar::new_spinner().with_message(what.to_owned());
            if spinner.is_hidden() {
                warn(&format!("{what}..."));
            }
            spinner.enable_steady_tick(Duration::from_millis(100));
            let _ = wait.recv();
            spinner.finish_and_clear();
        });
        let _done = done;
        work()
    })
}

/// A path as a word of a command that the user may paste.
pub fn quoted(path: &Path) -> String {
    shlex::try_quote(&path.to_string_lossy())
        .unwrap_or_default()
        .into_owned()
}

/// Names the copies that were made of reports which the instructor had changed.
pub fn say_kept(copies: &[PathBuf]) {
    for copy in copies {
        let copy = visible(&copy.display().to_string());
        warn(&format!(
            "You had changed a report, so your version is kept as {copy}."
        ));
    }
}

/// Names the decisions that are about nobody any more.
pub fn say_orphans(decisions: &Decisions, results: &Results) {
    for orphan in score::orphans(decisions, results) {
        say(&format!("{}\n", visible(&words::teams::orphan(&orphan))));
    }
}
