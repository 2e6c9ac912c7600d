//! A finished run, open for decisions. Each is saved, and the reports redone, as it is made.

use std::path::Path;

use anyhow::{Result, bail};

use super::who;
use crate::commands::terminal::say_kept;
use crate::model::{Decision, Decisions, Points, Results, Ruling, SetScore, Sources};
use crate::report::{Output, review, words};
use crate::score::{self, Item, Member, Subject};
use crate::text::count;

pub struct ReviewSession {
    output: Output,
    pub results: Results,
    sources: Sources,
    decisions: Decisions,
}

impl ReviewSession {
    /// This also brings the reports up to date with decisions that were edited by hand.
    pub fn open(folder: &Path) -> Result<Self> {
        let (output, results) = Output::open(folder)?;
        let mut session = Self {
            sources: output.sources(),
            decisions: Decisions::default(),
            output,
            results,
        };
        session.refresh()?;
        Ok(session)
    }

    fn refresh(&mut self) -> Result<()> {
        self.decisions = self.output.decisions()?;
        score::apply(&mut self.results, &self.decisions);
        let kept = (self.output).publish(&self.results, &self.sources, &self.decisions)?;
        say_kept(&kept);
        Ok(())
    }

    pub fn items(&self) -> Vec<Item> {
        score::items(&self.results, &self.decisions)
    }

    /// At most `most` of a member's files.
    pub fn source(&self, item: &Item, member: &Member, most: usize) -> String {
        review::source(item, member, &self.results, &self.sources, most)
    }

    /// Records a ruling, a comment or both, about an item for some of its members.
    pub fn decide(
        &mut self,
        item: &Item,
        members: &[&Member],
        ruling: Option<Ruling>,
        comment: Option<String>,
    ) -> Result<()> {
        let most = match item.exercise() {
            Some(index) => self.results.exercises()[index].max_points,
            None => self.results.max_points,
        };
        if let Some(Ruling::Points(points)) = ruling
            && points > most
        {
            bail!(
                "{points} is more than the {} that there are",
                count(most, "point")
            );
        }
        let score_of = match item.members[0].subject {
            Subject::Doubt { exercise } => Some(self.results.exercises()[exercise].name.clone()),
            Subject::Notes => Some(Decision::WHOLE_SUBMISSION.to_owned()),
            Subject::Late | Subject::Mistake { .. } | Subject::Requirement { .. } => None,
        };
        let mut decision = Decision {
            item: item.id.current.clone(),
            about: words::items::title(item, &self.results),
            score_of,
            ruling,
            comment,
            submissions: Default::default(),
        };
        for member in members {
            let submission = &self.results.submissions[member.submission];
            decision
                .submissions
                .insert(submission.id.clone(), submission.digest.clone());
        }
        let mut new = Decisions::default();
        new.decisions.push(decision);
        self.output.record(&new)?;
        self.refresh()
    }

    /// Sets the score of a student or of a whole submission, and says whom it found.
    pub fn set_score(&mut self, who: &str, points: Option<Points>, reason: &str) -> Result<String> {
        if points.is_some_and(|points| points > self.results.max_points) {
            bail!("a score is at most {}", self.results.max_points);
        }
        let targets = who::find(who, &self.results)?;
        let label = targets[0].label();
        let mut new = Decisions::default();
        for target in targets {
            new.scores.push(SetScore {
                submission: target.submission.map(|submission| submission.id.clone()),
                digest: target
                    .submission
                    .map(|submission| submission.digest.clone()),
                student: target.student.map(score::student_key),
                points,
                reason: reason.to_owned(),
            });
        }
        self.output.record(&new)?;
        self.refresh()?;
        Ok(label)
    }
}
