mod desk;
mod keys;

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::say;
use crate::model::{Points, Ruling};
use crate::report::table;
use crate::score::{Item, Kind};
use crate::text::visible;
use desk::Desk;

/// Takes you through what needs a decision: doubtful scores first, then the most common mistakes
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("action"), group = clap::ArgGroup::new("scored").args(["set", "student"]), after_help = "\
With no option it asks at the terminal, one key a decision, or lists the items where there is no terminal.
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
    /// Set with --points what a mistake or a requirement costs, or what a doubtful exercise scores
    #[arg(long, value_name = "ITEM", group = "action", requires = "points")]
    set: Option<String>,
    /// Add a --comment to an item, and decide nothing
    #[arg(long, value_name = "ITEM", group = "action", requires = "comment")]
    annotate: Option<String>,
    /// Set with --points the score of a student (id or name) or a submission; without, take that back
    #[arg(long, value_name = "WHO", group = "action", requires = "reason", conflicts_with_all = ["comment", "only"])]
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
        let mut desk = Desk::open(&self.out)?;
        let before = desk.results.clone();
        let items = desk.items();
        let rulings = [
            (&self.keep, Some(Ruling::Keep)),
            (&self.waive, Some(Ruling::Waive)),
            (&self.set, self.points.map(Ruling::Points)),
            (&self.annotate, None),
        ];
        if let Some(id) = &self.show {
            let (item, submissions) = self.choose(id, &items, &desk)?;
            say(&format!(
                "{}\n{}",
                desk.show(item, &submissions),
                desk.source(item, submissions[0], false)
            ));
        } else if let (Some(who), Some(reason)) = (&self.student, &self.reason) {
            let label = desk.set_score(who, self.points, reason.clone())?;
            say(&format!(
                "{}: {}.\n",
                visible(&label),
                self.points
                    .map_or("the score is automatic again".into(), |it| format!(
                        "the score is {it}"
                    ))
            ));
        } else if let Some((id, ruling)) = rulings
            .into_iter()
            .find_map(|(id, ruling)| Some((id.as_ref()?, ruling)))
        {
            let (item, submissions) = self.choose(id, &items, &desk)?;
            desk.decide(&[item], &submissions, ruling, self.comment.clone())?;
            say(&format!(
                "Saved: {}\n{}",
                visible(&item.title),
                table::changes(&before, &desk.results)
            ));
        } else if self.list || !(std::io::stdin().is_terminal() && std::io::stdout().is_terminal())
        {
            say(&listing(&items));
        } else {
            keys::review(&mut desk)?;
            say(&table::changes(&before, &desk.results));
        }
        Ok(())
    }

    /// The item that an id stands for, and those of its submissions that are meant.
    fn choose<'a>(
        &self,
        id: &str,
        items: &'a [Item],
        desk: &Desk,
    ) -> Result<(&'a Item, Vec<usize>)> {
        let item = match items
            .iter()
            .filter(|item| item.id.starts_with(id))
            .collect::<Vec<&Item>>()[..]
        {
            [item] if !id.is_empty() => item,
            [] => bail!("there is no item `{id}`: `grade review --list` shows them"),
            _ => bail!("several items start with `{id}`: give more of the id"),
        };
        let members = || item.members.iter().map(|member| member.submission);
        let id_of = |index: usize| &desk.results.submissions[index].id;
        if let Some(stranger) = self
            .only
            .iter()
            .find(|wanted| members().all(|index| id_of(index) != *wanted))
        {
            bail!("`{stranger}` is not among that item's submissions");
        }
        Ok((
            item,
            members()
                .filter(|&index| self.only.is_empty() || self.only.contains(id_of(index)))
                .collect(),
        ))
    }
}

fn listing(items: &[Item]) -> String {
    if items.is_empty() {
        return "There is nothing to decide.\n".into();
    }
    let row = |item: &Item| {
        let kind = match item.kind {
            Kind::Doubt | Kind::Notes => "doubt",
            Kind::Mistake => "mistake",
            Kind::Requirement => "requirement",
        };
        let first = item.members[0].standing.ruling;
        let state = match first {
            _ if item.undecided().count() == item.members.len() => "open".into(),
            _ if item.undecided().count() > 0 => format!("{} open", item.undecided().count()),
            _ if item
                .members
                .iter()
                .any(|member| member.standing.ruling != first) =>
            {
                "decided".into()
            }
            Some(Ruling::Points(points)) => format!("set to {points}"),
            Some(Ruling::Waive) => "waived".into(),
            _ => "kept".into(),
        };
        vec![
            item.id.clone(),
            kind.into(),
            item.members.len().to_string(),
            state,
            item.title.clone(),
        ]
    };
    let titles = ["item", "kind", "size", "state", "about"]
        .map(str::to_owned)
        .to_vec();
    table::aligned(
        &[titles]
            .into_iter()
            .chain(items.iter().map(row))
            .collect::<Vec<_>>(),
    )
}
