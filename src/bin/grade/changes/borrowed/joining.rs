//! A part of a condition that the student left out, joined to any part of one of theirs:
//! `year % 4 == 0` → `year % 4 == 0 && year % 100 != 0`

use super::pieces::{MOST_TOKENS, Piece, outline, tokens_of};
use crate::changes::ChangeKind;
use crate::changes::alignment::likeness;
use crate::changes::cost::{DOUBT, PLAUSIBLE, POSSIBLE, RARE, UNLIKELY, doubt_if};
use crate::changes::mapping::Likenesses;
use crate::changes::offers::Offers;
use crate::syntax::{Edit, Node, Role, binding_power, power};

/// How many additions are tried on a whole condition. A part of one gets half as many.
const MOST_ADDITIONS: usize = 8;
/// Two conditions are much the same from this likeness up.
const MUCH_THE_SAME: usize = 50;

struct Addition {
    cost: u8,
    operator: &'static str,
    text: String,
    /// Whether it goes before the student's test, as a guard does.
    is_first: bool,
}

/// A test of a solution's, as it reads with the student's names.
struct Borrowed<'a> {
    test: Node<'a>,
    text: String,
    opposite: String,
}

pub fn extend_test(test: Node, theirs: &[Piece], likenesses: &Likenesses, offers: &mut Offers) {
    let mut condition = test;
    while condition.user().is_logic() || condition.user().is_negation() {
        condition = condition.user();
    }
    let mut additions = Vec::new();
    for piece in theirs
        .iter()
        .filter(|piece| piece.outline.len() <= MOST_TOKENS / 2)
    {
        let Some(their_test) = piece.as_test().filter(|test| !test.is_always_true()) else {
            continue;
        };
        // What is missing may be about other variables than the condition's, or about the same.
        let mut texts = Vec::new();
        for preferred in [None, Some(condition)] {
            let namings = likenesses.namings(&[their_test], test, preferred);
            texts.extend(namings.first().map(|naming| naming.write(their_test)));
        }
        texts.dedup();
        for (rank, text) in (0..).zip(texts) {
            for mut addition in Borrowed::new(their_test, text).additions_to(condition) {
                addition.cost += rank * DOUBT;
                additions.push(addition);
            }
        }
    }
    // More of the same chain is added to the chain as a whole.
    additions
        .retain(|addition| !test.user().is_logic() || test.user().operator() != addition.operator);
    additions.sort_by_key(|addition| addition.cost);
    let is_inner = test != condition;
    additions.truncate(if is_inner {
        MOST_ADDITIONS / 2
    } else {
        MOST_ADDITIONS
    });
    for addition in additions {
        offers.add(
            ChangeKind::Borrowed,
            addition.cost + doubt_if(is_inner),
            addition.edits(test),
        );
    }
}

impl Addition {
    fn edits(&self, test: Node) -> Vec<Edit> {
        let new_power = binding_power(self.operator);
        let is_loose = test.power() < new_power || test.needs_parentheses(new_power);
        match test.is_always_true() {
            true if new_power == power::OR => Vec::new(),
            true => vec![test.becomes(&self.text)],
            false if self.is_first && !is_loose => {
                test.surrounded(&(self.text.clone() + &test.code.spaced(self.operator)), "")
            }
            false => test.followed_by(self.operator, &self.text),
        }
    }
}

impl<'a> Borrowed<'a> {
    fn new(test: Node<'a>, text: String) -> Self {
        let opposite = negated(test, &text);
        Self {
            test,
            text,
            opposite,
        }
    }

    /// Whether some of the student's code has this test, or its opposite.
    fn is_in(&self, code: Node) -> bool {
        let own = tokens_of(code.text());
        [&self.text, &self.opposite].iter().any(|text| {
            let wanted = tokens_of(text);
            wanted.is_empty() || own.windows(wanted.len()).any(|run| run == wanted)
        })
    }

    fn additions_to(&self, condition: Node) -> Vec<Addition> {
        if self.is_in(condition) {
            return Vec::new();
        }
        let mut additions = Vec::from_iter(self.joined_as_in_solution(condition));
        for guess in self.joined_by_guess(condition) {
            let is_known =
                |known: &Addition| known.operator == guess.operator && known.text == guess.text;
            if !additions.iter().any(is_known) {
                additions.push(guess);
            }
        }
        additions
    }

    /// The solution has `i < n && a[i] > 0`, so `a[i] > 0` → `i < n && a[i] > 0`.
    fn joined_as_in_solution(&self, condition: Node) -> Option<Addition> {
        let chain = Some(self.test.user()).filter(|user| user.is_logic())?;
        let words = &condition.code.table().words;
        let is_alike = likeness(&outline(chain), &outline(condition)) >= MUCH_THE_SAME;
        let is_loose = self.test.power() < chain.power();
        Some(Addition {
            cost: if is_alike { PLAUSIBLE } else { UNLIKELY },
            operator: if chain.power() == power::AND {
                words.and
            } else {
                words.or
            },
            text: if is_loose {
                format!("({})", self.text)
            } else {
                self.text.clone()
            },
            is_first: chain.first() == Some(self.test.wrapped()),
        })
    }

    /// The solution may deal with the case in an `if` of its own. If that has `n == 1`, then
    /// `is_prime` → `is_prime && n != 1`, and the three other ways to join it.
    fn joined_by_guess(&self, condition: Node) -> Vec<Addition> {
        let statements = [condition.statement(), self.test.statement()];
        let is_counting = statements.iter().any(|statement| statement.is(Role::For));
        if is_counting || self.test.power() < power::NOT {
            return Vec::new();
        }
        // A test that the student makes nowhere is the likeliest to be missing.
        let doubts = doubt_if(self.is_in(statements[0].parent()))
            + doubt_if(statements[0].role().is_loop() != statements[1].role().is_loop())
            + doubt_if(self.test.user().is_logic());
        let words = &condition.code.table().words;
        let is_special_value = self.test.operator() == "==";
        let guesses = [
            (
                if is_special_value { POSSIBLE } else { UNLIKELY },
                words.and,
                &self.opposite,
            ),
            (UNLIKELY, words.and, &self.text),
            (UNLIKELY, words.or, &self.text),
            (RARE, words.or, &self.opposite),
        ];
        Vec::from(guesses.map(|(cost, operator, text)| Addition {
            cost: cost + doubts,
            operator,
            text: text.clone(),
            is_first: false,
        }))
    }
}

/// The opposite of a test that reads as `text`, as a person would write it.
fn negated(test: Node, text: &str) -> String {
    const OPPOSITES: [[&str; 2]; 4] = [["==", "!="], ["<", ">="], [">", "<="], ["in", "not in"]];
    let operator = test.operator();
    if test.is_negation() {
        return text[operator.len()..].trim_start().to_owned();
    }
    if let Some([first, second]) = OPPOSITES.iter().find(|pair| pair.contains(&operator))
        && test.sides().is_some()
        && text.matches(operator).count() == 1
    {
        return text.replace(operator, if operator == *first { second } else { first });
    }
    let not = test.code.table().words.not;
    match test.power() {
        power::WHOLE => format!("{not}{text}"),
        _ => format!("{not}({text})"),
    }
}
