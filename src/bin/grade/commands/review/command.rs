//! The options of `grade review`, each of which shows or decides one thing.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::session::ReviewSession;
use super::{entries, walk, who};
use crate::commands::terminal::say;
use crate::model::Points;
use crate::report::{class, review, words};
use crate::results::{Adjustment, Results, Ruling};
use crate::score::{Item, Member};
use crate::text::{list, visible};

/// Clap does not ask for a required option that conflicts with one that is there, so these are named.
const NOT_FOR_A_STUDENT: [&str; 8] = [
    "list", "all", "show", "keep", "waive", "set", "annotate", "undo",
];

/// Shows what needs a decision: doubtful scores first, and then the mistakes that several share
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("action"))]
#[command(group = clap::ArgGroup::new("scored").args(["set", "student"]))]
#[command(group = clap::ArgGroup::new("words").args(["reason", "comment"]))]
#[command(after_help = "\
With no option it asks at the terminal, one key a decision. With no terminal it lists the items.
An ITEM is an id from --list, or the start of one. Several people can review one folder at once.

Example:
  grade review
  grade review --waive 3fa9c1 --comment 'The handout was unclear about prompts.'
  grade review --student 4021 --points 18 --reason 'Agreed in office hours'
  grade review --student 4022 --adjust +2 --reason 'Found a mistake in the handout'
  grade review --student 4022 --line Main.java:12 --comment 'This name is misleading.'")]
pub struct Arguments {
    /// The folder of a finished run
    #[arg(default_value = "grades")]
    out: PathBuf,
    /// List every item, with its id, its size and what has been decided
    #[arg(long, group = "action")]
    list: bool,
    /// Go through every mistake too, and not only those that several submissions share
    #[arg(long, group = "action", conflicts_with_all = ["comment", "only"])]
    all: bool,
    /// Show an item's evidence and source
    #[arg(long, value_name = "ITEM", group = "action")]
    show: Option<String>,
    /// Keep a deduction or a late penalty, accept a doubtful score, or settle a requirement as it stands
    #[arg(long, value_name = "ITEM", group = "action")]
    keep: Option<String>,
    /// Forgive a mistake or a late penalty, or give a doubtful exercise full points
    #[arg(long, value_name = "ITEM", group = "action")]
    waive: Option<String>,
    /// Set what a mistake, a requirement or lateness costs, or what a doubtful exercise scores
    #[arg(long, value_name = "ITEM", group = "action", requires = "points")]
    set: Option<String>,
    /// Add a --comment to an item, and decide nothing
    #[arg(long, value_name = "ITEM", group = "action", requires = "comment")]
    annotate: Option<String>,
    /// Set or adjust the score of a student (id, name, number or address) or a submission, or comment to them;
    /// with only a --reason, take a set score back
    #[arg(long, value_name = "WHO", group = "action", requires = "words")]
    #[arg(conflicts_with = "only")]
    student: Option<String>,
    /// Take back your last decision; again for the one before it
    #[arg(long, group = "action", conflicts_with_all = ["comment", "only"])]
    undo: bool,
    /// The points for --set or --student
    #[arg(long, value_name = "N", requires = "scored", value_parser = plain_points)]
    #[arg(conflicts_with_all = ["list", "all", "show", "keep", "waive", "annotate", "undo"])]
    points: Option<Points>,
    /// Points to add to a --student's score or take off it, whatever is decided later
    #[arg(long, value_name = "+N|-N", allow_negative_numbers = true)]
    #[arg(requires = "reason", conflicts_with_all = ["points", "comment"])]
    #[arg(conflicts_with_all = NOT_FOR_A_STUDENT)]
    adjust: Option<Adjustment>,
    /// Why the score is set or adjusted
    #[arg(long, value_name = "TEXT", requires = "student", conflicts_with_all = NOT_FOR_A_STUDENT)]
    reason: Option<String>,
    /// A comment for the students' feedback
    #[arg(long, value_name = "TEXT", requires = "action", conflicts_with_all = ["list", "show"])]
    comment: Option<String>,
    /// The line of a --student's source that the --comment is about
    #[arg(long, value_name = "[FILE:]N", requires_all = ["student", "comment"])]
    #[arg(conflicts_with_all = NOT_FOR_A_STUDENT, conflicts_with = "reason")]
    line: Option<String>,
    /// Your name, which is recorded with each decision [default: your login]
    #[arg(long, value_name = "NAME")]
    by: Option<String>,
    /// Decide for this submission alone; may be given more than once
    #[arg(long, value_name = "ID", requires = "action")]
    only: Vec<String>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut session = ReviewSession::open(&self.out, self.reviewer()?)?;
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
        } else if self.undo {
            let (what, saved) = session.undo(None)?;
            say(&format!("Undone: {}\n{}", visible(&what), saved.changes));
        } else if let Some(who) = &self.student {
            self.decide_for(who, &mut session)?;
        } else if let Some((id, ruling)) = self.ruling() {
            self.decide_on(find_item(id, &items)?, ruling, &mut session)?;
        } else if self.list || (self.all && !at_a_terminal) {
            say(&review::listing(&items, &session.results));
        } else if !at_a_terminal {
            let mut offered = session.items();
            offered.retain(|item| item.is_offered(&session.results));
            say(&review::listing(&offered, &session.results));
            say(&review::not_offered(&items, &session.results));
        } else {
            let before = session.results.clone();
            walk::review(&mut session, self.all)?;
            say(&class::changes(&before, &session.results));
        }
        Ok(())
    }

    fn reviewer(&self) -> Result<String> {
        if let Some(name) = &self.by {
            if name.trim().is_empty() {
                bail!("--by needs a name");
            }
            return Ok(name.trim().to_owned());
        }
        let mut logins = ["USER", "LOGNAME"].into_iter().flat_map(std::env::var);
        let number = || format!("user {}", rustix::process::getuid().as_raw());
        Ok(logins
            .find(|login| !login.is_empty())
            .unwrap_or_else(number))
    }

    fn decide_on(
        &self,
        item: &Item,
        ruling: Option<Ruling>,
        session: &mut ReviewSession,
    ) -> Result<()> {
        let results = &session.results;
        let mut members = self.chosen_members(item, results)?;
        let mut left = Vec::new();
        if ruling.is_some() && self.only.is_empty() {
            members = item.to_decide();
            if members.iter().all(|member| member.decided.is_exception) {
                bail!(
                    "each of its submissions was decided with --only: give --only ID to change one"
                );
            }
            for member in &item.members {
                if members
                    .iter()
                    .all(|one| one.submission != member.submission)
                {
                    left.push(results.submissions[member.submission].id.clone());
                }
            }
        }
        let title = visible(&words::items::title(item, results));
        let replaced = ruling
            .map(|_| review::decided_before(&members))
            .unwrap_or_default();
        let mut new = entries::on_item(item, &members, ruling, self.comment.clone(), results)?;
        new.decisions[0].only = !self.only.is_empty();
        let changes = session.save(new)?.changes;
        say(&format!("{replaced}Saved: {title}\n{changes}"));
        if !left.is_empty() {
            let left = visible(&list(left, 8));
            say(&format!(
                "The earlier decision stays for {left}. To change it, add --only ID.\n"
            ));
        }
        Ok(())
    }

    fn decide_for(&self, who: &str, session: &mut ReviewSession) -> Result<()> {
        let ReviewSession {
            results, sources, ..
        } = &*session;
        let label = who::find(who, results)?[0].label();
        let reason = self.reason.as_deref().unwrap_or_default();
        let (new, outcome) = match (&self.comment, self.adjust, self.points) {
            (Some(_), _, Some(_)) => bail!("a score is set with --reason, and not with --comment"),
            (Some(comment), _, None) => (
                entries::comment(who, comment, self.line.as_deref(), results, sources)?,
                "the comment is saved".to_owned(),
            ),
            (None, Some(adjust), _) => (
                entries::adjustment(who, adjust, reason, results)?,
                format!("the score is adjusted by {adjust}"),
            ),
            (None, None, Some(points)) => (
                entries::score(who, Some(points), reason, results)?,
                format!("the score is {points}"),
            ),
            (None, None, None) => (
                entries::score(who, None, reason, results)?,
                "the score is automatic again".to_owned(),
            ),
        };
        let changes = session.save(new)?.changes;
        say(&format!("{}: {outcome}.\n", visible(&label)));
        if self.adjust.is_some() {
            say(&changes);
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

/// Whoever writes `+2` does not mean a score of 2.
fn plain_points(text: &str) -> Result<Points, String> {
    if text.trim().starts_with('+') {
        return Err("to add points, use --student with --adjust".into());
    }
    text.parse()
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
