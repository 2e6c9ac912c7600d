//! All that the referee knows of how one program talks, on one side of the game.
//!
//! Wherever the assignment's settings have a pattern, that is used in place of what was learned.

use std::collections::BTreeSet;

use anyhow::Result;

use super::talk::Talk;
use super::typing::Typing;
use crate::referee::output::board::Layout;
use crate::referee::output::numbers::Numbers;
use crate::referee::output::questions::{Question, is_pause};
use crate::referee::output::screen::{Screen, is_same_prompt};
use crate::referee::{PileRules, RefereeSettings};

/// How many questions such as "press Enter" are answered in one step, so that a loop of them ends.
const MOST_REPLIES: usize = 10;
/// A coin toss may lead to a question that no earlier game had. This many are answered.
const MOST_NEW_QUESTIONS: usize = 2;

#[derive(Clone)]
pub struct Dialogue<'a> {
    pub settings: &'a RefereeSettings,
    /// The rules that the program plays by, which may not be the assignment's.
    pub rules: Option<PileRules>,
    pub setup: Vec<Step>,
    pub typing: Typing,
    /// What it prints between the two lines of a move.
    pub halfway: Option<String>,
    pub numbers: Numbers,
    pub layout: Option<Layout>,
    /// Its requests for a move. There are none until a game has been followed.
    pub prompts: BTreeSet<String>,
    /// The patterns of what it says before a game is over, which are no part of an ending.
    pub chatter: BTreeSet<String>,
}

/// One answer before the game.
#[derive(Clone, PartialEq)]
pub struct Step {
    /// The prompt of the question. A line that the assignment gives answers any question.
    pub question: Option<String>,
    pub answer: String,
}

impl Step {
    /// A line that the assignment gives.
    pub fn given(line: &str) -> Self {
        Self {
            question: None,
            answer: line.to_owned(),
        }
    }

    /// Whether it was learned as the answer to this prompt.
    pub fn answers(&self, prompt: &str) -> bool {
        self.question.as_deref() == Some(prompt)
    }
}

/// What a program printed before the opponent's first move.
#[derive(Clone)]
pub struct Opening {
    pub whole: Screen,
    /// The part after the last answer.
    pub last: Screen,
}

impl<'a> Dialogue<'a> {
    /// With nothing learned yet.
    pub fn new(settings: &'a RefereeSettings, setup: Vec<Step>) -> Self {
        Self {
            settings,
            rules: settings.pile_rules(),
            setup,
            typing: Typing::candidates(settings).remove(0),
            halfway: None,
            numbers: Numbers::default(),
            layout: None,
            prompts: BTreeSet::new(),
            chatter: BTreeSet::new(),
        }
    }

    /// Notes that nothing on this screen is part of an ending.
    pub fn add_chatter(&mut self, screen: &Screen) {
        let patterns = screen.patterns().into_iter();
        self.chatter.extend(patterns.map(str::to_owned));
    }

    /// Whether it is waiting for a move.
    pub fn asks_for_a_move(&self, screen: &Screen) -> bool {
        if screen.ending.is_some() {
            return false;
        }
        if let Some(pattern) = &self.settings.prompt {
            // After a result, only a request that follows it counts.
            let result = self.settings.first_result(&screen.text);
            let start = result.map_or(0, |(start, _)| start);
            return pattern.is_match(&screen.text[start..]);
        }
        let prompt = screen.prompt();
        let is_known = |known: &String| is_same_prompt(known, &prompt);
        self.prompts.contains(&prompt)
            || (self.prompts.iter().any(is_known) && !Question::read(screen, None).wants_a_word)
    }

    /// Answers the questions before the game.
    pub fn open(&self, talk: &mut Talk) -> Result<Opening> {
        let mut steps = Vec::from_iter(&self.setup);
        let mut new_questions = 0;
        let mut text = String::new();
        loop {
            let is_given = steps.first().is_some_and(|step| step.question.is_none());
            // A line that the assignment gives is typed at the first silence, whatever was asked.
            let last = if is_given {
                talk.listen(|_| true)?
            } else {
                self.listen(talk)?
            };
            text += &last.text;
            text.push('\n');
            let prompt = last.prompt();
            let place = steps
                .iter()
                .position(|step| is_given || step.answers(&prompt));
            let mut answer = place.map(|place| steps.remove(place).answer.clone());
            if answer.is_none() && new_questions < MOST_NEW_QUESTIONS {
                new_questions += 1;
                answer = self.answer_to_a_new_question(&last);
            }
            match answer {
                Some(answer) if last.ending.is_none() => talk.type_line(&answer),
                _ => {
                    let whole = Screen::new(&text, last.ending.clone());
                    return Ok(Opening { whole, last });
                }
            }
        }
    }

    fn answer_to_a_new_question(&self, screen: &Screen) -> Option<String> {
        let is_learned = !self.prompts.is_empty() && !self.settings.gives_setup();
        if !is_learned || self.asks_for_a_move(screen) {
            return None;
        }
        let question = Question::read(screen, self.rules);
        let is_one = question.wants_a_word || question.asks_who_starts;
        question.options.into_iter().next().filter(|_| is_one)
    }

    /// Types a move, and gives what came of it. A program may refuse a row before it asks for the
    /// column, and must not then be sent one.
    pub fn type_move(&self, talk: &mut Talk, choice: i64, is_legal: bool) -> Result<Screen> {
        let lines = self.typing.lines(choice);
        let (last, earlier) = lines.split_last().expect("a move has a line");
        for line in earlier {
            talk.type_line(line);
            let screen = talk.listen(|_| false)?;
            let halfway = self.halfway.as_ref();
            let is_halfway = halfway.is_none_or(|prompt| *prompt == screen.prompt());
            if screen.ending.is_some() || !(is_legal || is_halfway) {
                return Ok(screen);
            }
        }
        talk.type_line(last);
        self.listen(talk)
    }

    /// Reads until the program waits or ends, and answers questions such as "press Enter".
    fn listen(&self, talk: &mut Talk) -> Result<Screen> {
        let mut screen = talk.listen(|so_far| self.is_prompt(so_far))?;
        let mut text = screen.text.clone();
        for _ in 0..MOST_REPLIES {
            let pauses = is_pause(&screen) && !self.asks_for_a_move(&screen);
            let reply = self
                .settings
                .reply_to(&screen.text)
                .or(pauses.then_some(""));
            let Some(reply) = reply.filter(|_| screen.ending.is_none()) else {
                break;
            };
            talk.type_line(reply);
            screen = talk.listen(|so_far| self.is_prompt(so_far))?;
            text = format!("{text}\n{}", screen.text);
        }
        if text != screen.text {
            screen = Screen::new(&text, screen.ending);
        }
        Ok(screen)
    }

    /// Whether a program that falls silent after printing this is waiting, and not thinking.
    fn is_prompt(&self, screen: &Screen) -> bool {
        let has_asked = !screen.text.is_empty() && self.asks_for_a_move(screen);
        has_asked || self.settings.reply_to(&screen.text).is_some()
    }
}
