//! A review at the terminal: from screen to screen, forward and back.

use anyhow::Result;
use console::style;
use jiff::Timestamp;

use super::keys::{self, Answer};
use super::screens::{self, Screen};
use super::session::{DecidedMeanwhile, ReviewSession};
use crate::commands::terminal::say;
use crate::report::review;
use crate::results::Decisions;
use crate::text::{count, visible};

#[derive(Default)]
struct Walk {
    /// The screens that were left forward, the latest last.
    passed: Vec<Screen>,
    skipped: Vec<Screen>,
    /// What was saved in this sitting, with the screen that it was saved on.
    saved: Vec<(Timestamp, Screen)>,
}

pub fn review(session: &mut ReviewSession, is_all: bool) -> Result<()> {
    let mut walk = Walk::default();
    // The screen to show next, where that is not simply the first that is open.
    let mut chosen: Option<Screen> = None;
    loop {
        let items = session.items();
        let mut open = screens::open(&items, &session.results, is_all);
        open.retain(|screen| !walk.skipped.contains(screen));
        let Some(screen) = chosen.take().or(open.first().cloned()) else {
            if !is_all {
                say(&review::not_offered(&items, &session.results));
            }
            match walk.end() {
                Answer::Back => {
                    session.refresh()?;
                    chosen = walk.back();
                }
                Answer::Undo => chosen = walk.undo(session)?,
                _ => break,
            }
            continue;
        };
        let questions = screen.questions(&items, &session.results);
        if questions.is_empty() {
            say("\nThere is nothing left to decide there.\n");
            continue;
        }
        banner(&screen, &open);
        chosen = match keys::ask(session, &questions, screen.is_reading)? {
            Answer::Ruling(new) => walk.rule(session, new, screen)?,
            Answer::Aside(new) => {
                let saved = session.save(new)?;
                say(&format!("Saved. {}", saved.changes));
                walk.saved.push((saved.at, screen.clone()));
                Some(screen)
            }
            Answer::Skip => {
                session.refresh()?;
                walk.skipped.push(screen.clone());
                walk.passed.push(screen);
                None
            }
            Answer::Back => {
                session.refresh()?;
                Some(walk.back().unwrap_or(screen))
            }
            Answer::Undo => Some(walk.undo(session)?.unwrap_or(screen)),
            Answer::Quit => return Ok(()),
        };
    }
    if !walk.saved.is_empty() {
        say("To take back your last decision, add --undo.\n");
    }
    Ok(())
}

impl Walk {
    /// Gives the screen again if someone else was quicker, to show what they decided.
    fn rule(
        &mut self,
        session: &mut ReviewSession,
        new: Decisions,
        screen: Screen,
    ) -> Result<Option<Screen>> {
        let submissions = count(new.decisions[0].submissions.len(), "submission");
        match session.save_unless_decided(new) {
            Ok(saved) => {
                say(&format!("Saved for {submissions}.\n"));
                self.saved.push((saved.at, screen.clone()));
                self.skipped.retain(|skipped| *skipped != screen);
                self.passed.push(screen);
                Ok(None)
            }
            Err(error) if error.is::<DecidedMeanwhile>() => {
                let message = visible(&error.to_string());
                say(&format!(
                    "{message} Press n to go on, or decide it again.\n"
                ));
                Ok(Some(screen))
            }
            Err(error) => Err(error),
        }
    }

    fn back(&mut self) -> Option<Screen> {
        if self.passed.is_empty() {
            say("There is no screen before this one.\n");
        }
        self.passed.pop()
    }

    /// Gives the screen on which the decision was made.
    fn undo(&mut self, session: &mut ReviewSession) -> Result<Option<Screen>> {
        let Some((at, screen)) = self.saved.pop() else {
            say("Nothing of this sitting is left to undo. For earlier ones, use --undo.\n");
            return Ok(None);
        };
        let (what, _) = session.undo(Some(at))?;
        say(&format!("Undone: {}\n", visible(&what)));
        self.passed.retain(|passed| *passed != screen);
        Ok(Some(screen))
    }

    /// No screen is left. It waits for a key only if there is something to go back to or to undo.
    fn end(&self) -> Answer {
        if self.skipped.is_empty() {
            say("\nEverything is decided.\n");
        } else {
            say("\nWhat was skipped stays as it is.\n");
        }
        if self.passed.is_empty() && self.saved.is_empty() {
            return Answer::Quit;
        }
        keys::ask_at_the_end()
    }
}

fn banner(screen: &Screen, open: &[Screen]) {
    let left = open
        .iter()
        .filter(|other| {
            (other.is_reading, other.is_optional) == (screen.is_reading, screen.is_optional)
        })
        .count();
    let text = if screen.is_reading {
        format!("Requirements for you to check: {left} to read")
    } else if screen.is_optional {
        format!("No decision is needed, but you may forgive a mistake: {left} to go")
    } else {
        format!("{} to go", count(left, "item"))
    };
    say(&format!(
        "\n{}\n",
        style(format!("━━━━ {text} ━━━━")).bold()
    ));
}
