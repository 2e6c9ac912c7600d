//! A review at the terminal: one screen for each item, and one key for each decision.
//!
//! Doubts and mistakes come first, each for all its submissions at once. Requirements come last,
//! one submission at a time, since each needs its source to be read.

use std::collections::BTreeSet;
use std::io;

use anyhow::Result;
use console::{Key, Term, style};

use super::session::ReviewSession;
use crate::commands::terminal::say;
use crate::model::{Results, Ruling};
use crate::report::{review, words};
use crate::score::{Item, Kind, Member};
use crate::text::count;

const CONTROL_D: char = '\u{4}';

/// How a screen was left.
enum Answer {
    /// A ruling was saved, so the items may have changed.
    Decided,
    Skip,
    Quit,
}

/// The requirements of one exercise of one submission, which share a screen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Reading {
    submission: usize,
    exercise: Option<usize>,
}

pub fn review(session: &mut ReviewSession) -> Result<()> {
    let mut skipped_items: BTreeSet<String> = BTreeSet::new();
    let mut skipped_readings: BTreeSet<Reading> = BTreeSet::new();
    loop {
        let items = session.items();
        let (requirements, mut open): (Vec<&Item>, Vec<&Item>) = items
            .iter()
            .partition(|item| needs_reading(item, &session.results));
        open.retain(|item| item.is_open() && !skipped_items.contains(&item.id.current));
        let readings = &open_readings(&requirements) - &skipped_readings;

        let answer;
        if let Some(item) = open.first() {
            banner(&format!("{} to go", count(open.len(), "item")));
            answer = ask_about_item(session, item)?;
            if matches!(answer, Answer::Skip) {
                skipped_items.insert(item.id.current.clone());
            }
        } else if let Some(&reading) = readings.first() {
            banner(&format!(
                "Requirements for you to check: {} to read",
                readings.len()
            ));
            answer = ask_about_requirements(session, &requirements, reading)?;
            if matches!(answer, Answer::Skip) {
                skipped_readings.insert(reading);
            }
        } else if skipped_items.is_empty() && skipped_readings.is_empty() {
            say("\nEverything is decided.\n");
            return Ok(());
        } else {
            say("\nWhat was skipped stays open.\n");
            return Ok(());
        }
        if matches!(answer, Answer::Quit) {
            return Ok(());
        }
    }
}

/// A broken rule that has a cost is charged already, so it is decided as a mistake is.
fn needs_reading(item: &Item, results: &Results) -> bool {
    let requirement = words::items::requirement_of(&item.members[0], results);
    requirement.is_some_and(|requirement| requirement.concern.automatic_cost().is_none())
}

fn open_readings(requirements: &[&Item]) -> BTreeSet<Reading> {
    let mut readings = BTreeSet::new();
    for item in requirements {
        for member in item.undecided() {
            readings.insert(Reading {
                submission: member.submission,
                exercise: item.exercise(),
            });
        }
    }
    readings
}

fn ask_about_item(session: &mut ReviewSession, item: &Item) -> Result<Answer> {
    let members: Vec<&Member> = item.undecided().collect();
    say(&review::item(item, &members, &session.results));
    let (keys, question) = match item.kind() {
        Kind::Mistake | Kind::Requirement => (
            "k keep the deduction   w waive it   p set its cost",
            "Points that it costs",
        ),
        Kind::Doubt => (
            "k keep this score   w give full points   p set the score",
            "Points for the exercise",
        ),
        Kind::Late => (
            "k keep the penalty as it is   w waive it   p set it",
            "Points that it costs",
        ),
        Kind::Notes => ("k accept   p set the total", "Points for the submission"),
    };
    let mut sources_shown = 0;
    loop {
        let ruling = match read_key(&format!("{keys}   c comment   s source   n next   q quit"))? {
            'k' => Some(Ruling::Keep),
            'w' if item.kind() != Kind::Notes => Some(Ruling::Waive),
            'p' => read_points(question)?,
            'c' => {
                add_comment(session, item, &members)?;
                continue;
            }
            's' => {
                // Each press shows the next submission's.
                say(&session.source(item, members[sources_shown % members.len()], usize::MAX));
                sources_shown += 1;
                continue;
            }
            'n' => return Ok(Answer::Skip),
            'q' => return Ok(Answer::Quit),
            _ => continue,
        };
        if ruling.is_some() && confirm(session.decide(item, &members, ruling, None), members.len())
        {
            return Ok(Answer::Decided);
        }
    }
}

fn ask_about_requirements(
    session: &mut ReviewSession,
    requirements: &[&Item],
    reading: Reading,
) -> Result<Answer> {
    let mut open: Vec<(&Item, &Member)> = Vec::new();
    for &item in requirements {
        let member = item
            .undecided()
            .find(|member| member.submission == reading.submission);
        if let Some(member) = member
            && item.exercise() == reading.exercise
        {
            open.push((item, member));
        }
    }
    let (first_item, first_member) = open[0];
    say(&session.source(first_item, first_member, 1));
    for (index, (item, member)) in open.iter().enumerate() {
        let requirement = review::requirement(item, &[member], &session.results);
        say(&format!("\n{}. {}", index + 1, requirement.trim_end()));
    }
    say("\n");

    let last = open.len().min(9);
    let keys = format!("k all are met   1-{last} that one is not   c comment   n next   q quit");
    loop {
        match read_key(&keys)? {
            'k' => {
                let keep = Some(Ruling::Keep);
                let mut open = open.iter();
                let saved =
                    open.try_for_each(|(item, member)| session.decide(item, &[member], keep, None));
                if confirm(saved, 1) {
                    return Ok(Answer::Decided);
                }
            }
            'c' => add_comment(session, first_item, &[first_member])?,
            'n' => return Ok(Answer::Skip),
            'q' => return Ok(Answer::Quit),
            digit @ '1'..='9' => {
                let Some((item, member)) = open.get(digit as usize - '1' as usize) else {
                    continue;
                };
                let cost = read_points("Points that it costs")?;
                if cost.is_some() && confirm(session.decide(item, &[member], cost, None), 1) {
                    return Ok(Answer::Decided);
                }
            }
            _ => {}
        }
    }
}

fn add_comment(session: &mut ReviewSession, item: &Item, members: &[&Member]) -> Result<()> {
    if let Some(comment) = read_line("Comment for the students")? {
        confirm(
            session.decide(item, members, None, Some(comment)),
            members.len(),
        );
    }
    Ok(())
}

/// Says whether a decision was saved. After a refusal the question still stands.
fn confirm(saved: Result<()>, submissions: usize) -> bool {
    match &saved {
        Ok(()) => say(&format!(
            "Saved for {}.\n",
            count(submissions, "submission")
        )),
        Err(error) => say(&format!("{error:#}\n")),
    }
    saved.is_ok()
}

fn banner(text: &str) {
    say(&format!(
        "\n{}\n",
        style(format!("━━━━ {text} ━━━━")).bold()
    ));
}

fn read_key(keys: &str) -> Result<char> {
    say(&format!("\n{}\n", style(keys).cyan()));
    Ok(match Term::stdout().read_key_raw()? {
        Key::Char(CONTROL_D) | Key::CtrlC | Key::Escape => 'q',
        Key::Char(pressed) => pressed.to_ascii_lowercase(),
        _ => ' ',
    })
}

/// `None` when it is left empty.
fn read_line(question: &str) -> Result<Option<String>> {
    say(&format!("{question} (nothing to go back): "));
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(Some(answer.trim().to_owned()).filter(|answer| !answer.is_empty()))
}

/// `None` when it is left empty, or is no number of points.
fn read_points(question: &str) -> Result<Option<Ruling>> {
    let Some(answer) = read_line(question)? else {
        return Ok(None);
    };
    match answer.parse() {
        Ok(points) => Ok(Some(Ruling::Points(points))),
        Err(problem) => {
            say(&format!("{problem}\n"));
            Ok(None)
        }
    }
}
