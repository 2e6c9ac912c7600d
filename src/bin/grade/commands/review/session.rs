//! A finished run, open for decisions.
//!
//! Others may be reviewing it too, so the folder is held only while one decision is saved. It is
//! read afresh each time, and the reports are redone with everyone's decisions.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::Timestamp;

use crate::commands::terminal::say_kept;
use crate::model::Sources;
use crate::report::{Output, Unfinished, class, review, words};
use crate::results::{Decisions, Results, Undo};
use crate::score::{self, Item, Member};

pub struct ReviewSession {
    folder: PathBuf,
    reviewer: String,
    /// This and the next two are as they were when the folder was last read.
    pub results: Results,
    pub sources: Sources,
    decisions: Decisions,
}

pub struct Saved {
    /// What [`ReviewSession::undo`] knows it by.
    pub at: Timestamp,
    /// Whose score it changed.
    pub changes: String,
}

/// Someone else ruled on an item while it was on this reviewer's screen.
#[derive(Debug, thiserror::Error)]
#[error("{0} has just decided this, so your answer was not saved.")]
pub struct DecidedMeanwhile(String);

impl ReviewSession {
    /// This also brings the reports up to date with decisions that were edited by hand.
    pub fn open(folder: &Path, reviewer: String) -> Result<Self> {
        let (output, results) = Output::open(folder)?;
        let mut session = Self {
            folder: folder.to_owned(),
            reviewer,
            results,
            sources: output.sources(),
            decisions: Decisions::default(),
        };
        session.score(&output)?;
        say_kept(&output.publish(&session.results, &session.sources, &session.decisions)?);
        Ok(session)
    }

    /// Takes in what others have done. Items from before this are out of date.
    pub fn refresh(&mut self) -> Result<()> {
        self.take_turn().map(drop)
    }

    fn take_turn(&mut self) -> Result<Output> {
        let (output, results) = Output::open(&self.folder)?;
        self.results = results;
        self.sources = output.sources();
        self.score(&output)?;
        Ok(output)
    }

    fn score(&mut self, output: &Output) -> Result<()> {
        self.decisions = output.decisions()?;
        score::apply(&mut self.results, &self.decisions);
        Ok(())
    }

    pub fn items(&self) -> Vec<Item> {
        score::items(&self.results, &self.decisions)
    }

    /// At most `most` of a member's files.
    pub fn source(&self, item: &Item, member: &Member, most: usize) -> String {
        review::source(item, member, &self.results, &self.sources, most)
    }

    /// Signs and saves the entries of one action, whatever others have decided meanwhile.
    pub fn save(&mut self, new: Decisions) -> Result<Saved> {
        let output = self.take_turn()?;
        self.record(new, &output)
    }

    /// The same, unless that would overrule a ruling which this reviewer has not seen.
    pub fn save_unless_decided(&mut self, new: Decisions) -> Result<Saved> {
        let seen = self.decisions.decisions.clone();
        let output = self.take_turn()?;
        for theirs in &self.decisions.decisions {
            let is_overruled = new.decisions.iter().any(|ours| ours.overrules(theirs));
            if is_overruled && !seen.contains(theirs) {
                let who = theirs.by.as_deref().unwrap_or("Someone");
                return Err(DecidedMeanwhile(who.to_owned()).into());
            }
        }
        self.record(new, &output)
    }

    /// Takes back the action that was saved then, or else this reviewer's last, and says what it was.
    pub fn undo(&mut self, at: Option<Timestamp>) -> Result<(String, Saved)> {
        let output = self.take_turn()?;
        let mut history = words::decisions::history(&self.decisions);
        history.retain(|entry| entry.by == Some(&self.reviewer));
        let last = history.iter().rfind(|entry| at.is_none() || entry.at == at);
        let (of, sentence) = last
            .and_then(|entry| Some((entry.at?, entry.sentence.clone())))
            .with_context(|| format!("there is no decision by {} to undo", self.reviewer))?;
        let mut new = Decisions::default();
        new.undone.push(Undo {
            of,
            by: None,
            at: None,
        });
        Ok((sentence, self.record(new, &output)?))
    }

    fn record(&mut self, mut new: Decisions, output: &Output) -> Result<Saved> {
        let at = Timestamp::now();
        new.sign(&self.reviewer, at);
        let (text, decisions) = output.decisions_with(&new)?;
        let mut results = self.results.clone();
        score::apply(&mut results, &decisions);
        match output.publish_with(Some(&text), &results, &self.sources, &decisions) {
            Ok(kept) => say_kept(&kept),
            Err(error) if error.is::<Unfinished>() => {
                return Err(error.context("this decision is saved, so do not make it again"));
            }
            Err(error) => return Err(error.context("this decision was not saved")),
        }
        let changes = class::changes(&self.results, &results);
        (self.results, self.decisions) = (results, decisions);
        Ok(Saved { at, changes })
    }
}
