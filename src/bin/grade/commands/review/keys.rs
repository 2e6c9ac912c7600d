//! A review at the terminal: one screen for each item, and one key for each decision.

use std::collections::BTreeSet;
use std::io;

use anyhow::Result;
use console::{Key, Term, style};

use super::desk::Desk;
use crate::commands::say;
use crate::model::Ruling;
use crate::score::{Item, Kind};
use crate::text::{count, visible};

enum Next {
    /// Something was saved, so the items may have changed.
    Decided,
    Skip,
    Quit,
}

pub fn review(desk: &mut Desk) -> Result<()> {
    // Each item, or for requirements each exercise of each submission, that was passed over.
    let mut skipped: BTreeSet<String> = BTreeSet::new();
    loop {
        let items = desk.items();
        let is_open = |item: &&Item| {
            item.kind != Kind::Requirement
                && item.undecided().next().is_some()
                && !skipped.contains(&item.id)
        };
        let open: Vec<&Item> = items.iter().filter(is_open).collect();
        let requirements = || items.iter().filter(|item| item.kind == Kind::Requirement);
        let unread = requirements().flat_map(|item| {
            item.undecided()
                .map(|member| (member.submission, item.exercise))
        });
        let unread: BTreeSet<(usize, Option<usize>)> = unread
            .filter(|place| !skipped.contains(&format!("{place:?}")))
            .collect();
        let (name, next) = if let Some(item) = open.first() {
            banner(&format!("{} to go", count(open.len(), "item")));
            (item.id.clone(), ask_about(desk, item)?)
        } else if let Some(place @ &(submission, exercise)) = unread.first() {
            banner(&format!(
                "Requirements that output cannot show: {} to read",
                unread.len()
            ));
            let is_unread = |item: &&Item| {
                item.exercise == exercise && item.undecided().any(|it| it.submission == submission)
            };
            (
                format!("{place:?}"),
                ask_about_requirements(
                    desk,
                    &requirements().filter(is_unread).collect::<Vec<_>>(),
                    submission,
                )?,
            )
        } else {
            say(if skipped.is_empty() {
                "\nEverything is decided.\n"
            } else {
                "\nWhat was skipped stays open.\n"
            });
            return Ok(());
        };
        match next {
            Next::Decided => {}
            Next::Skip => drop(skipped.insert(name)),
            Next::Quit => return Ok(()),
        }
    }
}

fn banner(text: &str) {
    say(&format!(
        "\n{}\n",
        style(format!("━━━━ {text} ━━━━")).bold()
    ));
}

fn ask_about(desk: &mut Desk, item: &Item) -> Result<Next> {
    let submissions: Vec<usize> = item.undecided().map(|member| member.submission).collect();
    say(&desk.show(item, &submissions));
    let (keys, question) = match item.kind {
        Kind::Mistake => (
            "k keep the deduction   w waive it   p set its cost",
            "Points that it costs",
        ),
        Kind::Doubt => (
            "k keep this score   w give full points   p set the score",
            "Points for the exercise",
        ),
        _ => ("k accept   p set the total", "Points for the submission"),
    };
    let mut examples = submissions.iter().cycle();
    loop {
        let (ruling, comment) =
            match key(&format!("{keys}   c comment   s source   n next   q quit"))? {
                'k' => (Some(Ruling::Keep), None),
                'w' if item.kind != Kind::Notes => (Some(Ruling::Waive), None),
                'p' => (points(question)?, None),
                'c' => (None, line("Comment for the students")?),
                's' => {
                    examples
                        .next()
                        .into_iter()
                        .for_each(|&example| say(&desk.source(item, example, false)));
                    continue;
                }
                'n' => return Ok(Next::Skip),
                'q' => return Ok(Next::Quit),
                _ => continue,
            };
        if save(desk, &[item], &submissions, ruling, comment) {
            return Ok(Next::Decided);
        }
    }
}

fn ask_about_requirements(desk: &mut Desk, items: &[&Item], submission: usize) -> Result<Next> {
    say(&desk.source(items[0], submission, true));
    items
        .iter()
        .zip(1..)
        .for_each(|(item, number)| say(&format!("\n{number}. {}", visible(&item.title))));
    say("\n");
    loop {
        let (about, ruling, comment) = match key(&format!(
            "k all are met   1-{} that one is not   c comment   n next   q quit",
            items.len().min(9)
        ))? {
            'k' => (items, Some(Ruling::Keep), None),
            'c' => (&items[..1], None, line("Comment for the students")?),
            'n' => return Ok(Next::Skip),
            'q' => return Ok(Next::Quit),
            digit => match digit
                .to_digit(10)
                .and_then(|number| items.get((number as usize).checked_sub(1)?))
            {
                Some(item) => (
                    std::slice::from_ref(item),
                    points("Points that it costs")?,
                    None,
                ),
                None => continue,
            },
        };
        if save(desk, about, &[submission], ruling, comment) {
            return Ok(Next::Decided);
        }
    }
}

/// True when a ruling was saved. After a comment or a refusal, the question still stands.
fn save(
    desk: &mut Desk,
    items: &[&Item],
    submissions: &[usize],
    ruling: Option<Ruling>,
    comment: Option<String>,
) -> bool {
    if ruling.is_none() && comment.is_none() {
        return false;
    }
    let saved = desk.decide(items, submissions, ruling, comment);
    say(&saved.as_ref().map_or_else(
        |error| format!("{error:#}\n"),
        |()| format!("Saved for {}.\n", count(submissions.len(), "submission")),
    ));
    saved.is_ok() && ruling.is_some()
}

fn key(keys: &str) -> Result<char> {
    say(&format!("\n{}\n", style(keys).cyan()));
    Ok(match Term::stdout().read_key_raw()? {
        Key::Char('\u{4}') | Key::CtrlC | Key::Escape => 'q',
        Key::Char(pressed) => pressed.to_ascii_lowercase(),
        _ => ' ',
    })
}

/// `None` when it is left empty.
fn line(question: &str) -> Result<Option<String>> {
    say(&format!("{question} (nothing to go back): "));
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(Some(answer.trim().to_owned()).filter(|answer| !answer.is_empty()))
}

fn points(question: &str) -> Result<Option<Ruling>> {
    let parsed = line(question)?.map(|answer| answer.parse());
    Ok(parsed
        .and_then(|parsed| {
            parsed
                .inspect_err(|problem| say(&format!("{problem}\n")))
                .ok()
        })
        .map(Ruling::Points))
}
