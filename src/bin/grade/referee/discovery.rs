//! Finds the answers that start a game with a program on each side, and its dialogue there.
//!
//! At each wait the referee tries to play. If that leads nowhere, the wait was a question, and it
//! tries the answers that the question offers. Once one side is found, it changes one answer at a
//! time to find the other.

use answer_key::games::Player;
use anyhow::Result;

use super::dialogue::{Dialogue, Opening, Step};
use super::questions::{OPPONENTS_NAME, Question};
use super::rehearsal::{self, Learned, Rehearsal, rehearse};
use super::screen::is_same_prompt;
use super::seat::Side;
use super::talk::{Launcher, Talk};
use super::typing::Typing;
use super::umpire::Umpire;
use super::{PileRules, RefereeSettings};
use crate::execute::{Ending, Exit, Limit};
use crate::model::Turn;

const MOST_QUESTIONS: usize = 6;
const MOST_STARTS: usize = 300;
/// A wrong line can leave a program in a loop until its time is up, which is slow.
const MOST_TIMEOUTS: usize = 3;

pub enum Discovery<'a> {
    Found(Box<Plan<'a>>),
    /// It ends or hangs before it reads anything, so nothing that the referee typed is to blame.
    NeverAsks,
    NotFollowed(Attempts),
}

/// What was tried on a program that could not be followed.
#[derive(Default)]
pub struct Attempts {
    /// To the questions before the game.
    pub answers: Vec<String>,
    /// One move, in each way in which it was typed.
    pub moves: Vec<String>,
    /// Of the attempt that is most worth reading.
    pub transcript: Vec<Turn>,
    /// Present when the program crashed or met a limit in that attempt.
    pub ending: Option<Ending>,
}

/// How to play against one program.
#[derive(Clone)]
pub struct Plan<'a> {
    /// The sides that it was seen to play, or that the assignment sets up.
    pub sides: Vec<Side<'a>>,
    /// The best way that there is to try for the other side.
    pub unseen_side: Option<UnseenSide<'a>>,
    /// Whether a game was followed. With the assignment's own dialogue, it is played in any case.
    pub was_followed: bool,
    /// The first request that was taken to be for a move may have been another question.
    pub may_start_too_early: bool,
    /// Its prompt offers other numbers than those that it takes.
    pub misnumbers_squares: bool,
    /// A game that shows how it talks.
    pub example: Vec<Turn>,
}

#[derive(Clone)]
pub struct UnseenSide<'a> {
    pub side: Side<'a>,
    /// Every question before the game was understood, so no answer can have been missed.
    pub is_surely_tried: bool,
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
    typings: Vec<Typing>,
    starts: usize,
    timeouts: usize,
    seconds: f64,
    tried: Attempts,
    /// Of the attempt whose transcript is kept.
    best_fit: Option<(rehearsal::Fit, bool)>,
    /// The ways of typing in which it seemed to take moves.
    taken: Vec<Typing>,
    /// A crash for each way of typing that led to one, unless the prompt asks for other numbers.
    crashes: Vec<(Typing, Rehearsal)>,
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
        tried: Attempts::default(),
        best_fit: None,
        taken: Vec::new(),
        crashes: Vec::new(),
    };
    let plan = if settings.gives_setup() {
        explorer.follow_given_setups()?
    } else if explorer.open(&[])?.last.ending.is_some() {
        return Ok(Discovery::NeverAsks);
    } else {
        let route = explorer.explore(&[], &[])?;
        route
            .map(|route| explorer.add_other_side(route))
            .transpose()?
    };
    Ok(match plan {
        Some(plan) => Discovery::Found(Box::new(plan)),
        None => Discovery::NotFollowed(explorer.into_attempts()),
    })
}

fn is_a_word(answer: &str) -> bool {
    answer.starts_with(char::is_alphabetic)
}

impl Route<'_> {
    /// Against a route with one answer less. An answer that was really a move leaves what looks like
    /// a good game with a smaller pile.
    fn beats(&self, shorter: &Self, answer_is_no_move: bool) -> bool {
        let dialogue = &self.learned.dialogue;
        let is_better =
            self.learned.fit > shorter.learned.fit || (self.is_sure && answer_is_no_move);
        is_better && dialogue.rules == dialogue.settings.pile_rules()
    }
}

impl<'a> Plan<'a> {
    fn new(route: &Route) -> Self {
        let offered = route.rehearsal.opening.last.offered_numbers();
        let dialogue = &route.learned.dialogue;
        let was_followed = route.learned.fit.is_convincing();
        Self {
            sides: Vec::new(),
            unseen_side: None,
            was_followed,
            may_start_too_early: !route.is_sure && !dialogue.settings.gives_setup(),
            misnumbers_squares: was_followed && dialogue.typing.contradicts(&offered),
            example: route.rehearsal.transcript.clone(),
        }
    }

    /// The way to play on one side, whether or not the program was seen to.
    pub fn side(&self, player: Player) -> &Side<'a> {
        let mut all = self
            .sides
            .iter()
            .chain(self.unseen_side.iter().map(|it| &it.side));
        all.find(|it| it.player == player)
            .expect("a game was played on that side")
    }

    pub fn all_sides_mut(&mut self) -> Vec<&mut Side<'a>> {
        let unseen = self.unseen_side.iter_mut().map(|it| &mut it.side);
        self.sides.iter_mut().chain(unseen).collect()
    }

    fn add(&mut self, player: Player, dialogue: &Dialogue<'a>, may_be_by_lot: bool) {
        self.sides.push(Side {
            player,
            dialogue: dialogue.clone(),
            may_be_by_lot,
        });
        self.sides.sort_by_key(|side| side.player == Player::Second);
    }
}

impl<'a> Explorer<'_, 'a> {
    /// A crash on a move in a form that the program takes is likely to be why it was not followed.
    fn into_attempts(mut self) -> Attempts {
        for (typing, rehearsal) in self.crashes {
            if self.taken.iter().any(|it| it.has_form_of(&typing)) {
                self.tried.ending = rehearsal.crash().cloned();
                self.tried.transcript = rehearsal.transcript;
                break;
            }
        }
        self.tried
    }

    fn note_crashes(&mut self, typing: &Typing, rehearsals: &[Rehearsal]) {
        if rehearsals.iter().any(Rehearsal::is_promising) {
            self.taken.push(typing.clone());
        }
        let offered = rehearsals[0].opening.last.offered_numbers();
        if let Some(crashed) = rehearsals.iter().find(|it| it.crash().is_some())
            && !typing.contradicts(&offered)
        {
            self.crashes.push((typing.clone(), crashed.clone()));
        }
    }

    fn follow_given_setups(&mut self) -> Result<Option<Plan<'a>>> {
        let settings = self.settings;
        let mut routes = Vec::new();
        for player in [Player::First, Player::Second] {
            if let Some(lines) = settings.setup(player) {
                let step = |line: &String| Step {
                    question: None,
                    answer: line.clone(),
                };
                let setup = Vec::from_iter(lines.iter().map(step));
                routes.push((player, setup.clone(), self.try_to_play(&setup)?));
            }
        }
        let all = routes.iter().filter_map(|(_, _, route)| route.as_ref());
        let Some(best) = all.max_by_key(|route| route.learned.fit) else {
            return Ok(None);
        };
        let mut plan = Plan::new(best);
        let is_by_lot = settings.setup(Player::First) == settings.setup(Player::Second);
        for (player, setup, route) in &routes {
            // A side that does not work is played in the other's dialogue, to show how it fails.
            let works = route.as_ref().filter(|it| it.learned.fit.is_convincing());
            let mut dialogue = works.unwrap_or(best).learned.dialogue.clone();
            dialogue.setup.clone_from(setup);
            plan.add(*player, &dialogue, is_by_lot);
        }
        Ok(Some(plan))
    }

    /// The first route that begins with these steps. `earlier` answers are tried before others.
    fn explore(&mut self, setup: &[Step], earlier: &[Step]) -> Result<Option<Route<'a>>> {
        if self.is_spent() || setup.len() > MOST_QUESTIONS {
            return Ok(None);
        }
        let screen = self.open(setup)?.last;
        let prompt = Some(screen.prompt());
        // A question that comes again has refused its answer.
        let is_repeated = setup.iter().any(|step| step.question == prompt);
        let was_refused = is_repeated && prompt != Some(String::new());
        // A program that reads words skips an empty line, and is still waiting for its answer.
        let was_skipped =
            setup.last().is_some_and(|it| it.answer.is_empty()) && screen.text.is_empty();
        if screen.ending.is_some() || was_refused || was_skipped {
            return Ok(None);
        }
        let rules = self.settings.pile_rules();
        let mut question = Question::read(&screen, rules);
        let known = earlier.iter().find(|step| step.question == prompt);
        let is_a_question = question.wants_a_word || known.is_some();
        let mut at_once = None;
        if !is_a_question {
            at_once = self.try_to_play(setup)?;
        }
        if at_once.is_none()
            && question.options.is_empty()
            && self.greets_by_name(setup, &prompt)?
        {
            question = Question::for_a_name();
        }
        let mut answers = Vec::from_iter(known.map(|step| step.answer.clone()));
        answers.extend(question.answers(rules));
        if is_repeated || at_once.as_ref().is_some_and(|route| route.is_sure) {
            answers.clear();
        } else if at_once.is_some() {
            // Any other number would only be a move.
            answers.retain(|answer| question.options.contains(answer) || is_a_word(answer));
        }
        for answer in answers {
            let is_no_move = is_a_word(&answer);
            if !self.is_spent() && !self.tried.answers.contains(&answer) {
                self.tried.answers.push(answer.clone());
            }
            let step = Step {
                question: prompt.clone(),
                answer,
            };
            if let Some(mut route) = self.explore(&[setup, &[step]].concat(), earlier)?
                && at_once
                    .as_ref()
                    .is_none_or(|other| route.beats(other, is_no_move))
            {
                route.questions.insert(0, question);
                return Ok(Some(route));
            }
        }
        match is_a_question {
            true => self.try_to_play(setup),
            false => Ok(at_once),
        }
    }

    /// A question is for a name, in any language, if the answer comes back with another question.
    fn greets_by_name(&mut self, setup: &[Step], prompt: &Option<String>) -> Result<bool> {
        let step = Step {
            question: prompt.clone(),
            answer: OPPONENTS_NAME.to_owned(),
        };
        let next = self.open(&[setup, &[step]].concat())?.last;
        let asks_again = prompt
            .as_ref()
            .is_some_and(|it| is_same_prompt(it, &next.prompt()));
        Ok(next.ending.is_none() && !asks_again && next.text.contains(OPPONENTS_NAME))
    }

    fn open(&mut self, setup: &[Step]) -> Result<Opening> {
        let mut talk = Talk::new(self.launcher.launch()?);
        let opening = Dialogue::new(self.settings, setup.to_vec()).open(&mut talk)?;
        self.starts += 1;
        self.seconds += talk.seconds();
        let ending = opening.last.ending.as_ref();
        self.timeouts += usize::from(ending.is_some_and(|it| it.exit == Exit::Limit(Limit::Time)));
        if self.tried.transcript.is_empty() {
            self.tried.transcript = talk.transcript;
            self.tried.ending = opening.last.crash().cloned();
        }
        Ok(opening)
    }

    fn is_spent(&self) -> bool {
        let is_slow = self.seconds > f64::from(self.settings.budget_seconds.max(30)) / 2.0;
        is_slow || self.starts > MOST_STARTS || self.timeouts >= MOST_TIMEOUTS
    }

    /// Takes what comes after these steps for a game, and tries each way of typing a move.
    fn try_to_play(&mut self, setup: &[Step]) -> Result<Option<Route<'a>>> {
        let is_given = self.settings.gives_whole_dialogue();
        let mut found: Option<Route> = None;
        for typing in self.typings.clone() {
            // Without a board, a game may seem to go well though every square is off by one.
            let is_settled = found.as_ref().is_some_and(|route| {
                let dialogue = &route.learned.dialogue;
                dialogue.layout.is_some() || !typing.has_form_of(&dialogue.typing)
            });
            if is_settled || (self.is_spent() && !is_given) {
                break;
            }
            let example = typing.lines(2).join("\n");
            if !self.tried.moves.contains(&example) {
                self.tried.moves.push(example);
            }
            let mut dialogue = Dialogue::new(self.settings, setup.to_vec());
            dialogue.typing = typing.clone();
            let mut rehearsals = self.rehearsals(&dialogue)?;
            self.note_crashes(&typing, &rehearsals);
            let mut learned = rehearsal::learn(&dialogue, &rehearsals);
            if let Some(other) = self.with_offered_take(&dialogue, &rehearsals[0])? {
                learned = other;
            }
            // The first question may have been another, which happened to take a number.
            let is_a_game = rehearsals.iter().any(Rehearsal::asks_again)
                || learned.fit.games_followed == rehearsals.len();
            let is_sure = rehearsals.iter().all(Rehearsal::asks_again);
            let promising = rehearsals.iter().position(Rehearsal::is_promising);
            let rehearsal = rehearsals.swap_remove(promising.unwrap_or(0));
            if is_given || (learned.fit.is_convincing() && is_a_game) {
                if found.as_ref().is_none_or(|it| learned.fit > it.learned.fit) {
                    found = Some(Route {
                        learned,
                        questions: Vec::new(),
                        rehearsal,
                        is_sure,
                    });
                }
                continue;
            }
            let fit = Some((learned.fit, rehearsal.is_promising()));
            if fit > self.best_fit {
                self.best_fit = fit;
                self.tried.ending = rehearsal.crash().cloned();
                self.tried.transcript = rehearsal.transcript;
            }
        }
        if let Some(route) = &found {
            self.typings = vec![route.learned.dialogue.typing.clone()];
        }
        Ok(found)
    }

    /// It stops after two, unless one of those shows promise.
    fn rehearsals(&mut self, dialogue: &Dialogue) -> Result<Vec<Rehearsal>> {
        let mut rehearsals: Vec<Rehearsal> = Vec::new();
        for number in 0..rehearsal::how_many(dialogue) {
            let has_promise = rehearsals.iter().any(Rehearsal::is_promising);
            let is_slow =
                rehearsals.iter().filter(|it| it.timed_out()).count() > usize::from(has_promise);
            if is_slow || (number >= 2 && !has_promise) {
                break;
            }
            let rehearsal = rehearse(self.launcher, dialogue, number)?;
            self.starts += 1;
            self.seconds += rehearsal.seconds;
            self.timeouts += usize::from(rehearsal.timed_out());
            rehearsals.push(rehearsal);
        }
        Ok(rehearsals)
    }

    /// A prompt such as "take 1 to 4" may show that the program has another largest take.
    fn with_offered_take(
        &mut self,
        dialogue: &Dialogue<'a>,
        first: &Rehearsal,
    ) -> Result<Option<Learned<'a>>> {
        let offered = first.opening.last.offered_numbers();
        let (Some(rules), [1, .., most @ 2..=10]) = (dialogue.rules, &offered[..]) else {
            return Ok(None);
        };
        let is_a_range = offered.len() == 2 || offered.iter().copied().eq(1..=*most);
        if !is_a_range || *most == i64::from(rules.most) || !first.asks_again() {
            return Ok(None);
        }
        let mut other = dialogue.clone();
        other.rules = Some(PileRules {
            most: *most as u8,
            ..rules
        });
        let rehearsals = self.rehearsals(&other)?;
        let learned = rehearsal::learn(&other, &rehearsals);
        let fit = learned.fit;
        Ok((fit.is_convincing() && fit.games_followed == rehearsals.len()).then_some(learned))
    }

    fn add_other_side(&mut self, route: Route<'a>) -> Result<Plan<'a>> {
        let mut plan = Plan::new(&route);
        let dialogue = &route.learned.dialogue;
        let player = route.learned.sides[0];
        plan.add(player, dialogue, true);
        if route.learned.sides.contains(&player.other()) {
            plan.add(player.other(), dialogue, true);
            return Ok(plan);
        }

        let mut is_surely_tried = true;
        // The question about who starts is most often the last.
        for (index, question) in route.questions.iter().enumerate().rev() {
            is_surely_tried &= question.asks_for_a_name || question.options.len() >= 2;
            for answer in question.answers(dialogue.rules) {
                let mut setup = dialogue.setup.clone();
                let is_offered = question.options.contains(&answer);
                if answer == setup[index].answer {
                    continue;
                }
                setup[index].answer = answer;
                let opening = self.open(&setup)?;
                let (umpire, _) = Umpire::open(dialogue, &opening.whole, None);
                let is_as_before = umpire.side == player
                    && opening.last.patterns() == route.rehearsal.opening.last.patterns();
                if is_as_before || opening.last.ending.is_some() {
                    continue;
                }
                match self.explore(&setup[..=index], &dialogue.setup)? {
                    Some(other) if other.learned.sides.contains(&player.other()) => {
                        plan.add(player.other(), &other.learned.dialogue, true);
                        swap_sides_if_yes_means_no(&mut plan, &route.questions);
                        return Ok(plan);
                    }
                    // An answer that it offered led to something that could not be followed, and not
                    // to a game in which it opens on the other side. That side may lie behind it.
                    None if is_offered && umpire.side == player => is_surely_tried = false,
                    _ => {}
                }
            }
        }
        plan.unseen_side = Some(unseen_side(&route, is_surely_tried && !self.is_spent()));
        swap_sides_if_yes_means_no(&mut plan, &route.questions);
        Ok(plan)
    }
}

/// It gives the other answer to the question about who starts. With no such question, the program
/// may yet draw lots.
fn unseen_side<'a>(route: &Route<'a>, is_surely_tried: bool) -> UnseenSide<'a> {
    let mut dialogue = route.learned.dialogue.clone();
    let is_the_one = |it: &Question| it.asks_who_starts && it.options.len() == 2;
    let index = route.questions.iter().rposition(is_the_one);
    if let Some(index) = index {
        let step = &mut dialogue.setup[index];
        let mut options = route.questions[index].options.iter();
        let other = options.find(|it| !it.eq_ignore_ascii_case(&step.answer));
        step.answer = other.unwrap_or(&step.answer).clone();
    }
    let side = Side {
        player: route.learned.sides[0].other(),
        dialogue,
        may_be_by_lot: true,
    };
    UnseenSide {
        side,
        is_surely_tried,
    }
}

/// After a yes to "Do you want to go first?", the program has to wait, whatever it was seen to do.
fn swap_sides_if_yes_means_no(plan: &mut Plan, questions: &[Question]) {
    let Some(index) = questions.iter().position(|it| it.offers_to_go_first) else {
        return;
    };
    let [one, other] = &mut plan.all_sides_mut()[..] else {
        return;
    };
    let is_backwards = |side: &Side| {
        let wrong = if side.player == Player::First {
            ['y', 'Y']
        } else {
            ['n', 'N']
        };
        side.dialogue
            .setup
            .get(index)
            .is_some_and(|step| step.answer.starts_with(wrong))
    };
    if is_backwards(one) && is_backwards(other) {
        std::mem::swap(&mut one.dialogue.setup, &mut other.dialogue.setup);
        one.may_be_by_lot = false;
        other.may_be_by_lot = false;
    }
}
