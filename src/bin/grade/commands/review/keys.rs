//! One screen of a review at the terminal, and one key for each answer to it.

use std::io;
use std::str::FromStr;

use anyhow::{Result, anyhow};
use console::{Key, Term, style};

use super::entries;
use super::screens::Question;
use super::session::ReviewSession;
use crate::commands::terminal::say;
use crate::report::review;
use crate::results::{Decisions, Ruling};
use crate::score::Kind;
use crate::text::visible;

const CONTROL_D: char = '\u{4}';
const OTHER_KEYS: &str = "c comment   m comment to one student   l comment on a line   a adjust a total\n\
                          s source   b back   u undo   n next   q quit";

/// How a screen was left.
pub enum Answer {
    Ruling(Decisions),
    /// A comment or an adjustment, after which the question still stands.
    Aside(Decisions),
    Skip,
    Back,
    Undo,
    Quit,
}

/// There is at least one question, and there are more only in a reading.
pub fn ask(session: &ReviewSession, questions: &[Question], is_reading: bool) -> Result<Answer> {
    let Question { item, members } = &questions[0];
    let ruling_keys = if is_reading {
        show_reading(session, questions);
        format!(
            "k all are met   1-{} that one is not",
            questions.len().min(9)
        )
    } else {
        say(&review::item(item, members, &session.results));
        ruling_keys(item.kind()).0.to_owned()
    };
    let mut members_to_show = members.iter().cycle();
    loop {
        let answer = match read_key(&format!("{ruling_keys}\n{OTHER_KEYS}"))? {
            'b' => return Ok(Answer::Back),
            'u' => return Ok(Answer::Undo),
            'n' => return Ok(Answer::Skip),
            'q' => return Ok(Answer::Quit),
            's' => {
                // Each press shows the next submission's.
                if let Some(member) = members_to_show.next() {
                    say(&session.source(item, member, usize::MAX));
                }
                continue;
            }
            key @ ('c' | 'm' | 'l' | 'a') => aside(key, session, &questions[0]).map(Answer::Aside),
            key => ruling(key, session, questions, is_reading).map(Answer::Ruling),
        };
        match answer {
            Ok(answer) => return Ok(answer),
            Err(error) if error.is::<NoAnswer>() => {}
            Err(error) => say(&format!("{}\n", visible(&format!("{error:#}")))),
        }
    }
}

/// After the last screen. Any other key ends the review, and so does the end of input.
pub fn ask_at_the_end() -> Answer {
    match read_key("b back   u undo   q quit") {
        Ok('b') => Answer::Back,
        Ok('u') => Answer::Undo,
        _ => Answer::Quit,
    }
}

/// The key means nothing here, or a line was left empty.
#[derive(Debug, thiserror::Error)]
#[error("there was no answer")]
struct NoAnswer;

/// The keys, and what `p` asks for.
fn ruling_keys(kind: Kind) -> (&'static str, &'static str) {
    match kind {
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
    }
}

fn show_reading(session: &ReviewSession, questions: &[Question]) {
    say(&session.source(questions[0].item, questions[0].members[0], 1));
    for (index, Question { item, members }) in questions.iter().enumerate() {
        let requirement = review::requirement(item, members, &session.results);
        let decided = review::decided_before(members);
        say(&format!(
            "\n{}. {}",
            index + 1,
            (requirement + &decided).trim_end()
        ));
    }
    say("\n");
}

fn ruling(
    key: char,
    session: &ReviewSession,
    questions: &[Question],
    is_reading: bool,
) -> Result<Decisions> {
    let kind = questions[0].item.kind();
    let read_points = || read(ruling_keys(kind).1).map(Ruling::Points);
    let (chosen, ruling) = match key {
        'k' => (questions, Ruling::Keep),
        'w' if !is_reading => (questions, Ruling::Waive),
        'p' if !is_reading => (questions, read_points()?),
        '1'..='9' if is_reading => {
            let index = key as usize - '1' as usize;
            (
                questions.get(index..=index).ok_or(NoAnswer)?,
                read_points()?,
            )
        }
        _ => return Err(NoAnswer.into()),
    };
    let mut new = Decisions::default();
    for Question { item, members } in chosen {
        let entries = entries::on_item(item, members, Some(ruling), None, &session.results)?;
        new.decisions.extend(entries.decisions);
    }
    Ok(new)
}

fn aside(key: char, session: &ReviewSession, question: &Question) -> Result<Decisions> {
    let ReviewSession {
        results, sources, ..
    } = session;
    if key == 'c' {
        let comment = read_line("Comment for the students")?;
        return entries::on_item(
            question.item,
            &question.members,
            None,
            Some(comment),
            results,
        );
    }
    let who = read_line("For whom: a student's id, name, number or address, or a submission's id")?;
    super::who::find(&who, results)?;
    if key == 'a' {
        let adjust = read("Points to add or take off, such as +2 or -1")?;
        return entries::adjustment(&who, adjust, &read_line("Reason")?, results);
    }
    let line = (key == 'l')
        .then(|| read_line("Line, such as 12 or Main.java:12"))
        .transpose()?;
    entries::comment(
        &who,
        &read_line("Comment")?,
        line.as_deref(),
        results,
        sources,
    )
}

fn read_key(keys: &str) -> Result<char> {
    say(&format!("\n{}\n", style(keys).cyan()));
    Ok(match Term::stdout().read_key_raw()? {
        Key::Char(CONTROL_D) | Key::CtrlC | Key::Escape => 'q',
        Key::Char(pressed) => pressed.to_ascii_lowercase(),
        _ => ' ',
    })
}

fn read_line(question: &str) -> Result<String> {
    say(&format!("{question} (nothing to go back): "));
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    match answer.trim() {
        "" => Err(NoAnswer.into()),
        answer => Ok(answer.to_owned()),
    }
}

fn read<Value: FromStr<Err = String>>(question: &str) -> Result<Value> {
    read_line(question)?
        .parse()
        .map_err(|problem: String| anyhow!(problem))
}
