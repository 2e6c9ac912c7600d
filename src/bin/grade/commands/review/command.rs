//! The options of `grade review`, each of which shows or decides one thing.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::keys;
use super::session::ReviewSession;
use crate::commands::terminal::say;
use crate::model::{Points, Results, Ruling};
use crate::report::{class, review, words};
use crate::score::{Item, Member};
use crate::text::visible;

/// Shows what needs a decision: doubtful scores first, then the most common mistakes
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("action"))]
#[command(group = clap::ArgGroup::new("scored").args(["set", "student"]))]
#[command(after_help = "\
With no option it asks at the terminal, one key a decision. With no terminal it lists the items.
An ITEM is an id from --list, or the start of one.

Example:
  grade review
  grade review --waive 3fa9c1 --comment 'The handout was unclear about prompts.'
  grade review --student 4021 --points 18 --reason 'Agreed in office hours'")]
pub struct Arguments {
    /// The folder of a finished run
    #[arg(default_value = "grades")]
    out: PathBuf,
    /// List every item, with its id, its size and what has been decided
    #[arg(long, group = "action")]
    list: bool,
    /// Show an item's evidence and source
    #[arg(long, value_name = "ITEM", group = "action")]
    show: Option<String>,
    /// Keep a deduction, accept a doubtful score, or call a requirement met
    #[arg(long, value_name = "ITEM", group = "action")]
    keep: Option<String>,
    /// Forgive a mistake, or give a doubtful exercise full points
    #[arg(long, value_name = "ITEM", group = "action")]
    waive: Option<String>,
    /// Set what a mistake or a requirement costs, or what a doubtful exercise scores
    #[arg(long, value_name = "ITEM", group = "action", requires = "points")]
    set: Option<String>,
    /// Add a --comment to an item, and decide nothing
    #[arg(long, value_name = "ITEM", group = "action", requires = "comment")]
    annotate: Option<String>,
    /// Set the score of a student (id or name) or a submission; with no --points, take that back
    #[arg(long, value_name = "WHO", group = "action", requires = "reason")]
    #[arg(conflicts_with_all = ["comment", "only"])]
    student: Option<String>,
    /// The points for --set or --student
    #[arg(long, value_name = "N", requires = "scored")]
    points: Option<Points>,
    /// Why the score is set
    #[arg(long, value_name = "TEXT", requires = "student")]
    reason: Option<String>,
    /// A comment for the students' feedback
    #[arg(long, value_name = "TEXT", requires = "action", conflicts_with_all = ["list", "show"])]
    comment: Option<String>,
    /// Decide for this submission alone; may be given more than once
    #[arg(long, value_name = "ID", requires = "action")]
    only: Vec<String>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut session = ReviewSession::open(&self.out)?;
        let before = session.results.clone();
        let items = session.items();
        let at_a_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();

        if let Some(id) = &self.show {
            let item = find_item(id, &items)?;
            let members = self.chosen_members(item, &session.results)?;
            say(&review::item(item, &members, &session.results));
            say(&format!(
                "\n{}",
                session.source(item, members[0], usize::MAX)
            ));
        } else if let (Some(who), Some(reason)) = (&self.student, &self.reason) {
            let label = visible(&session.set_score(who, self.points, reason)?);
            match self.points {
                Some(points) => say(&format!("{label}: the score is {points}.\n")),
                None => say(&format!("{label}: the score is automatic again.\n")),
            }
        } else if let Some((id, ruling)) = self.ruling() {
            let item = find_item(id, &items)?;
            let members = self.chosen_members(item, &session.results)?;
            let title = visible(&words::items::title(item, &session.results));
            session.decide(item, &members, ruling, self.comment.clone())?;
            say(&format!(
                "Saved: {title}\n{}",
                class::changes(&before, &session.results)
            ));
        } else if self.list || !at_a_terminal {
            say(&review::listing(&items, &session.results));
        } else {
            keys::review(&mut session)?;
            say(&class::changes(&before, &session.results));
        }
        Ok(())
    }

    /// The item that an option names, and the ruling on it. A comment alone has no ruling.
    fn ruling(&self) -> Option<(&str, Option<Ruling>)> {
        if let Some(id) = &self.keep {
            Some((id, Some(Ruling::Keep)))
        } else if let Some(id) = &self.waive {
            Some((id, Some(Ruling::Waive)))
        } else if let Some(id) = &self.set {
            Some((id, self.points.map(Ruling::Points)))
        } else {
            Some((self.annotate.as_ref()?, None))
        }
    }

    /// The item's members, or those of them that `--only` names.
    fn chosen_members<'a>(&self, item: &'a Item, results: &Results) -> Result<Vec<&'a Member>> {
        let id_of = |member: &Member| &results.submissions[member.submission].id;
        for wanted in &self.only {
            if !item.members.iter().any(|member| id_of(member) == wanted) {
                bail!("`{wanted}` is not among that item's submissions");
            }
        }
        let is_chosen =
            |member: &&Member| self.only.is_empty() || self.only.contains(id_of(member));
        Ok(item.members.iter().filter(is_chosen).collect())
    }
}

/// The one item whose id starts so.
fn find_item<'a>(start: &str, items: &'a [Item]) -> Result<&'a Item> {
    if let Some(item) = items.iter().find(|item| item.id.current == start) {
        return Ok(item);
    }
    let matching: Vec<&Item> = items
        .iter()
        .filter(|item| item.id.starts_with(start))
        .collect();
    match matching[..] {
        [item] if !start.is_empty() => Ok(item),
        [] => bail!("there is no item `{start}`: `grade review --list` shows them"),
        _ => bail!("several items start with `{start}`: give more of the id"),
    }
}
