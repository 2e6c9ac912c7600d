//! From one way to start a game to a plan with both sides in it.

use answer_key::games::Player;
use anyhow::Result;

use super::{Explorer, Plan, Route, UnseenSide};
use crate::referee::game::dialogue::Step;
use crate::referee::game::seat::Side;
use crate::referee::game::umpire::Umpire;
use crate::referee::output::questions::Question;

/// A side that the assignment sets up, and the game that was found behind that setup.
struct GivenSide<'a> {
    player: Player,
    setup: Vec<Step>,
    route: Option<Route<'a>>,
}

/// What came of changing one answer before the game.
enum Change<'a> {
    GivesTheOtherSide(Box<Route<'a>>),
    /// It led to something new that could not be followed. The other side may lie behind that.
    IsNotUnderstood,
    GivesNothingNew,
}

impl<'a> Explorer<'_, 'a> {
    /// For an assignment that says what to type for each side.
    pub(super) fn follow_given_setups(&mut self) -> Result<Option<Plan<'a>>> {
        let settings = self.settings;
        let mut sides = Vec::new();
        for player in [Player::First, Player::Second] {
            if let Some(lines) = settings.setup(player) {
                let setup = Vec::from_iter(lines.iter().map(|line| Step::given(line)));
                let route = self.try_to_play(&setup)?;
                sides.push(GivenSide {
                    player,
                    setup,
                    route,
                });
            }
        }
        let routes = sides.iter().filter_map(|side| side.route.as_ref());
        let Some(best) = routes.max_by_key(|route| route.learned.fit) else {
            return Ok(None);
        };
        let mut plan = Plan::new(best);
        let is_by_lot = settings.setup(Player::First) == settings.setup(Player::Second);
        for side in &sides {
            // A side that does not work is played in the other's dialogue, to show how it fails.
            let route = match &side.route {
                Some(route) if route.learned.fit.is_convincing => route,
                _ => best,
            };
            let mut dialogue = route.learned.dialogue.clone();
            dialogue.setup.clone_from(&side.setup);
            plan.add(side.player, &dialogue, is_by_lot);
        }
        Ok(Some(plan))
    }

    /// A plan with this route's side, and with the other as far as it can be found.
    pub(super) fn add_other_side(&mut self, route: &Route<'a>) -> Result<Plan<'a>> {
        let mut plan = Plan::new(route);
        let dialogue = &route.learned.dialogue;
        let player = route.learned.sides[0];
        plan.add(player, dialogue, true);
        // It draws lots.
        if route.learned.sides.contains(&player.other()) {
            plan.add(player.other(), dialogue, true);
            return Ok(plan);
        }

        let mut is_surely_tried = true;
        // The question about who starts is most often the last.
        for (index, question) in route.questions.iter().enumerate().rev() {
            is_surely_tried &= question.asks_for_a_name || question.offers_a_choice();
            for answer in question.answers(dialogue.rules) {
                match self.change_answer(route, index, &answer)? {
                    Change::GivesTheOtherSide(other) => {
                        plan.add(player.other(), &other.learned.dialogue, true);
                        swap_sides_if_yes_means_no(&mut plan, &route.questions);
                        return Ok(plan);
                    }
                    Change::IsNotUnderstood if question.options.contains(&answer) => {
                        is_surely_tried = false;
                    }
                    Change::IsNotUnderstood | Change::GivesNothingNew => {}
                }
            }
        }
        plan.unseen_side = Some(UnseenSide {
            side: likeliest_other_side(route),
            is_surely_tried: is_surely_tried && !self.is_spent(),
        });
        swap_sides_if_yes_means_no(&mut plan, &route.questions);
        Ok(plan)
    }

    /// Follows a route, but with another answer to the question at `index`.
    fn change_answer(&mut self, route: &Route, index: usize, answer: &str) -> Result<Change<'a>> {
        let dialogue = &route.learned.dialogue;
        let player = route.learned.sides[0];
        if answer == dialogue.setup[index].answer {
            return Ok(Change::GivesNothingNew);
        }
        let mut setup = dialogue.setup.clone();
        answer.clone_into(&mut setup[index].answer);
        let opening = self.open(&setup)?;
        let (umpire, _) = Umpire::open(dialogue, &opening.whole, None);
        let is_on_same_side = umpire.side == player;
        let says_the_same = opening.last.patterns() == route.rehearsal.opening.last.patterns();
        if (is_on_same_side && says_the_same) || opening.last.ending.is_some() {
            return Ok(Change::GivesNothingNew);
        }
        Ok(match self.explore(&setup[..=index], &dialogue.setup)? {
            Some(other) if other.learned.sides.contains(&player.other()) => {
                Change::GivesTheOtherSide(Box::new(other))
            }
            None if is_on_same_side => Change::IsNotUnderstood,
            _ => Change::GivesNothingNew,
        })
    }
}

/// It gives the other answer to the question about who starts. With no such question, the program
/// may yet draw lots.
fn likeliest_other_side<'a>(route: &Route<'a>) -> Side<'a> {
    let mut dialogue = route.learned.dialogue.clone();
    for (question, step) in route.questions.iter().zip(&mut dialogue.setup).rev() {
        if question.asks_who_starts
            && let [one, other] = &question.options[..]
        {
            let mut options = [one, other].into_iter();
            if let Some(option) = options.find(|option| !option.eq_ignore_ascii_case(&step.answer))
            {
                step.answer.clone_from(option);
            }
            break;
        }
    }
    Side {
        player: route.learned.sides[0].other(),
        dialogue,
        may_be_by_lot: true,
    }
}

/// After a yes to "Do you want to go first?", the program has to wait, whatever it was seen to do.
fn swap_sides_if_yes_means_no(plan: &mut Plan, questions: &[Question]) {
    let mut questions = questions.iter();
    let Some(index) = questions.position(|question| question.offers_to_go_first) else {
        return;
    };
    let [one, other] = &mut plan.all_sides_mut()[..] else {
        return;
    };
    let is_backwards = |side: &Side| {
        let wrong_answer = match side.player {
            Player::First => ['y', 'Y'],
            Player::Second => ['n', 'N'],
        };
        let step = side.dialogue.setup.get(index);
        step.is_some_and(|step| step.answer.starts_with(wrong_answer))
    };
    if is_backwards(one) && is_backwards(other) {
        std::mem::swap(&mut one.dialogue.setup, &mut other.dialogue.setup);
        one.may_be_by_lot = false;
        other.may_be_by_lot = false;
    }
}
