//! Finds the answers that start a game with a program on each side, and its dialogue there.
//!
//! At each wait the referee tries to play. If that leads nowhere, the wait was a question, and it
//! tries the answers that the question offers. Once one side is found, it changes one answer at a
//! time to find the other. Every try starts the program afresh.

mod attempts;
mod fit;
mod learning;
mod moves;
mod plan;
mod rehearsal;
mod sides;

use anyhow::Result;

pub use attempts::Attempts;
use attempts::Notes;
use fit::Learned;
#[cfg(any(test, feature = "fuzz"))]
pub use learning::fuzz;
pub use plan::{Plan, UnseenSide};
use rehearsal::Rehearsal;

use super::RefereeSettings;
use super::game::dialogue::{Dialogue, Opening, Step};
use super::game::talk::{Launcher, Talk};
use super::game::typing::Typing;
use super::output::questions::{OPPONENTS_NAME, Question};
use super::output::screen::{Screen, is_same_prompt};

const MOST_QUESTIONS: usize = 6;
const MOST_STARTS: usize = 300;
/// A wrong line can leave a program in a loop until its time is up, which is slow.
const MOST_TIMEOUTS: usize = 3;
/// A discovery may take half of the assignment's budget, and this much however small that is.
const LEAST_SECONDS: f64 = 15.0;

pub enum Discovery<'a> {
    Found(Box<Plan<'a>>),
    /// It ends or hangs before it reads anything, so nothing that the referee typed is to blame.
    NeverAsks,
    NotFollowed(Attempts),
}

/// A way to start a game that works.
struct Route<'a> {
    learned: Learned<'a>,
    /// One for each step of its setup.
    questions: Vec<Question>,
    rehearsal: Rehearsal,
    /// The first move's prompt came again in every rehearsal. Otherwise it may have been a menu.
    is_sure: bool,
}

struct Explorer<'l, 'a> {
    launcher: &'l mut dyn Launcher,
    settings: &'a RefereeSettings,
    /// The ways of typing a move that are still possible.
    typings: Vec<Typing>,
    starts: usize,
    timeouts: usize,
    seconds: f64,
    notes: Notes,
}

pub fn discover<'a>(
    launcher: &mut dyn Launcher,
    settings: &'a RefereeSettings,
) -> Result<Discovery<'a>> {
    let mut explorer = Explorer {
        launcher,
        settings,
        typings: Typing::candidates(settings),
        starts: 0,
        timeouts: 0,
        seconds: 0.0,
        notes: Notes::default(),
    };
    let plan = if settings.gives_setup() {
        explorer.follow_given_setups()?
    } else if explorer.open(&[])?.last.ending.is_some() {
        return Ok(Discovery::NeverAsks);
    } else if let Some(route) = explorer.explore(&[], &[])? {
        Some(explorer.add_other_side(&route)?)
    } else {
        None
    };
    Ok(match plan {
        Some(plan) => Discovery::Found(Box::new(plan)),
        None => Discovery::NotFollowed(explorer.notes.into_attempts()),
    })
}

impl<'a> Explorer<'_, 'a> {
    /// The first route that begins with the steps of `setup`.
    ///
    /// After `Ada` for a name, the program may ask `Go first? (y/n)`. This then tries `Ada, y`, and
    /// `Ada, n` if that fails. Where `earlier` has an answer to the question, that is tried first.
    fn explore(&mut self, setup: &[Step], earlier: &[Step]) -> Result<Option<Route<'a>>> {
        self.explore_after(setup, earlier, false)
    }

    /// `was_offered` says that the program itself listed the last answer of the setup.
    fn explore_after(
        &mut self,
        setup: &[Step],
        earlier: &[Step],
        was_offered: bool,
    ) -> Result<Option<Route<'a>>> {
        if self.is_spent() || setup.len() > MOST_QUESTIONS {
            return Ok(None);
        }
        let screen = self.open(setup)?.last;
        if is_a_dead_end(setup, &screen, was_offered) {
            return Ok(None);
        }
        let prompt = screen.prompt();
        let rules = self.settings.pile_rules();
        let mut question = Question::read(&screen, rules);
        let known = earlier.iter().find(|step| step.answers(&prompt));

        // What is plainly a question is taken for a request for a move only when no answer works.
        let is_a_question = question.wants_a_word || known.is_some();
        let mut at_once = None;
        if !is_a_question {
            at_once = self.try_to_play(setup)?;
        }
        if at_once.is_none() && question.options.is_empty() && self.asks_a_name(setup, &prompt)? {
            question = Question::for_a_name();
        }

        let mut answers = Vec::from_iter(known.map(|step| step.answer.clone()));
        answers.extend(question.answers(rules));
        let is_repeated = setup.iter().any(|step| step.answers(&prompt));
        if is_repeated || at_once.as_ref().is_some_and(|route| route.is_sure) {
            answers.clear();
        } else if at_once.is_some() {
            // Any other number would only be a move.
            answers.retain(|answer| question.options.contains(answer) || is_a_word(answer));
        }
        for answer in answers {
            if !self.is_spent() {
                self.notes.add_answer(&answer);
            }
            let was_offered = at_once.is_none() && question.options.contains(&answer);
            let longer = with_step(setup, &prompt, &answer);
            let Some(mut route) = self.explore_after(&longer, earlier, was_offered)? else {
                continue;
            };
            let shorter = at_once.as_ref();
            if shorter.is_none_or(|shorter| route.beats(shorter, &answer)) {
                route.questions.insert(0, question);
                return Ok(Some(route));
            }
        }
        if is_a_question {
            return self.try_to_play(setup);
        }
        Ok(at_once)
    }

    /// A question is for a name, in any language, if the answer comes back with another question.
    fn asks_a_name(&mut self, setup: &[Step], prompt: &str) -> Result<bool> {
        let next = self.open(&with_step(setup, prompt, OPPONENTS_NAME))?.last;
        let asks_again = is_same_prompt(prompt, &next.prompt());
        Ok(next.ending.is_none() && !asks_again && next.text.contains(OPPONENTS_NAME))
    }

    /// Starts the program, gives it these answers, and stops it at its next wait.
    fn open(&mut self, setup: &[Step]) -> Result<Opening> {
        let mut talk = Talk::new(self.launcher.launch()?);
        let opening = Dialogue::new(self.settings, setup.to_vec()).open(&mut talk)?;
        self.starts += 1;
        self.seconds += talk.seconds();
        self.timeouts += usize::from(opening.last.timed_out());
        self.notes.add_opening(&opening, talk.transcript);
        Ok(opening)
    }

    fn is_spent(&self) -> bool {
        let most_seconds = LEAST_SECONDS.max(f64::from(self.settings.budget_seconds) / 2.0);
        self.seconds > most_seconds || self.starts > MOST_STARTS || self.timeouts >= MOST_TIMEOUTS
    }
}

impl Route<'_> {
    /// Whether it is better than the same route without its last answer.
    ///
    /// An answer that was really a move leaves what looks like a good game with a smaller pile. So the
    /// pile has to be the assignment's, and an equal fit is enough only after a word, which is no move.
    fn beats(&self, shorter: &Self, answer: &str) -> bool {
        let dialogue = &self.learned.dialogue;
        let is_better =
            self.learned.fit > shorter.learned.fit || (self.is_sure && is_a_word(answer));
        is_better && dialogue.rules == dialogue.settings.pile_rules()
    }
}

/// Whether the last answer of a setup, after which this was printed, got nowhere.
fn is_a_dead_end(setup: &[Step], screen: &Screen, was_offered: bool) -> bool {
    let prompt = screen.prompt();
    // A question that comes again has refused its answer. A menu would not refuse what it lists, so
    // there the same prompt may now be asking for a move.
    let was_refused =
        !was_offered && !prompt.is_empty() && setup.iter().any(|step| step.answers(&prompt));
    // A program that reads words skips an empty line, and is still waiting for its answer.
    let was_skipped =
        setup.last().is_some_and(|step| step.answer.is_empty()) && screen.text.is_empty();
    screen.ending.is_some() || was_refused || was_skipped
}

fn with_step(setup: &[Step], prompt: &str, answer: &str) -> Vec<Step> {
    let mut longer = setup.to_vec();
    longer.push(Step {
        question: Some(prompt.to_owned()),
        answer: answer.to_owned(),
    });
    longer
}

fn is_a_word(answer: &str) -> bool {
    answer.starts_with(char::is_alphabetic)
}
