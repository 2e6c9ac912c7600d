//! Which of a student's variables does the job of which of a solution's.
//!
//! Two variables are alike when they have the same *habits*, such as being compared, being passed
//! to
//! `scanf`, or being set in two loops. All their habits together count for 100.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::syntax::{Code, Node, Origin, Role, Variable};

/// Programs with more variables than this are compared on their first ones.
const MOST_VARIABLES: usize = 300;
/// A variable's habits show in this many of its uses.
const MOST_USES: usize = 40;

/// What else adds to the likeness of two variables.
const SAME_NAME: u32 = 40;
const SAME_TYPE: u32 = 20;
const BOTH_OR_NEITHER_COUNT: u32 = 20;
/// Fields and globals show fewer habits, so these count for them too.
const SPELT_ALIKE: u32 = 100;
const DECLARED_IN_SAME_ORDER: u32 = 50;

/// By Jaro and Winkler's measure, which favours a common start: `num` and `numerator`.
const LEAST_SPELLING_LIKENESS: f64 = 0.75;

pub struct Likenesses<'a> {
    pub solution: &'a Code<'a>,
    pub code: &'a Code<'a>,
    /// By the nodes that declare the solution's and the student's. A pair that cannot stand for
    /// each other is absent.
    scores: BTreeMap<(usize, usize), u32>,
}

impl<'a> Likenesses<'a> {
    pub fn between(solution: &'a Code<'a>, code: &'a Code<'a>) -> Self {
        let described = |file: &'a Code<'a>| {
            let variables = file.variables.iter().take(MOST_VARIABLES);
            Vec::from_iter(variables.map(|variable| (variable, habits(file, variable))))
        };
        let own = described(code);
        let mut scores = BTreeMap::new();
        for (theirs, their_habits) in described(solution) {
            for (ours, our_habits) in own.iter().filter(|(ours, _)| could_match(theirs, ours)) {
                let shared = 2 * their_habits.intersection(our_habits).count();
                let all = their_habits.len() + our_habits.len();
                let score = (100 * shared / all.max(1)) as u32
                    + SAME_NAME * u32::from(ours.name.eq_ignore_ascii_case(&theirs.name))
                    + SAME_TYPE * u32::from(ours.value_type == theirs.value_type)
                    + BOTH_OR_NEITHER_COUNT * u32::from(ours.is_counter == theirs.is_counter);
                scores.insert((theirs.declared, ours.declared), score);
            }
        }
        Self {
            solution,
            code,
            scores,
        }
    }

    /// From 0 to 180. `None` when the student's cannot stand for the solution's.
    pub fn score(&self, theirs: &Variable, ours: &Variable) -> Option<u32> {
        self.scores.get(&(theirs.declared, ours.declared)).copied()
    }

    /// The student's field or global for one of the solution's, among those not yet taken.
    pub fn best_outer(
        &self,
        theirs: &Variable,
        taken: &BTreeMap<usize, String>,
    ) -> Option<&'a Variable> {
        let is_free = |ours: &Variable| taken.values().all(|name| *name != ours.name);
        let all = self.code.variables.iter();
        let candidates = all.filter(|ours| is_free(ours) && self.may_be_same_outer(theirs, ours));
        // Of several that are as good, this gives the first.
        candidates.min_by_key(|ours| {
            let is_spelt_alike =
                strsim::jaro_winkler(&ours.name, &theirs.name) > LEAST_SPELLING_LIKENESS;
            let is_placed_alike = order_of(self.code, ours) == order_of(self.solution, theirs);
            let by_declaration = SPELT_ALIKE * u32::from(is_spelt_alike)
                + DECLARED_IN_SAME_ORDER * u32::from(is_placed_alike);
            Reverse(self.score(theirs, ours).unwrap_or_default() + by_declaration)
        })
    }

    fn may_be_same_outer(&self, theirs: &Variable, ours: &Variable) -> bool {
        let (their_name, our_name) = (
            self.solution.node(theirs.declared),
            self.code.node(ours.declared),
        );
        let is_outer = ours.origin == Origin::Field || our_name.enclosing(Role::Function).is_none();
        if !is_outer || ours.origin != theirs.origin || !ours.can_replace(theirs) {
            return false;
        }
        let [their_class, our_class] =
            [their_name, our_name].map(|name| name.enclosing(Role::Class).map(Node::name));
        let is_class_renamed = their_class.is_some_and(|class| !self.code.has_token(class));
        if our_class != their_class && !is_class_renamed {
            return false;
        }
        // A constant is not state that members share, so the solution's own can come along.
        let [their_value, our_value] =
            [their_name, our_name].map(|name| name.parent().child("value").map(Node::text));
        let is_another_constant =
            theirs.is_constant && their_value.is_some() && their_value != our_value;
        let mut others = self.solution.variables.iter();
        let is_named_for_another =
            others.any(|other| other.name == ours.name && other.origin == theirs.origin);
        ours.name == theirs.name || !(is_another_constant || is_named_for_another)
    }
}

fn could_match(theirs: &Variable, ours: &Variable) -> bool {
    let pair = [theirs, ours];
    if pair
        .iter()
        .any(|variable| matches!(variable.name.as_str(), "self" | "main"))
        && ours.name != theirs.name
    {
        return false;
    }
    ours.can_replace(theirs)
        || pair
            .iter()
            .all(|variable| variable.value_type.is_number() && !variable.is_function())
}

/// How many like it are declared before it. People put a numerator before its denominator.
fn order_of(code: &Code, variable: &Variable) -> usize {
    let traits =
        |variable: &Variable| (variable.origin, variable.value_type, variable.scope.clone());
    let earlier = code.variables.iter().take_while(|other| *other != variable);
    earlier
        .filter(|other| traits(other) == traits(variable))
        .count()
}

/// The ways in which a variable is used, in words that name no other variable.
fn habits(code: &Code, variable: &Variable) -> BTreeSet<String> {
    let declared = code.node(variable.declared);
    let mut habits = BTreeSet::new();
    if variable.origin == Origin::Parameter {
        let list = declared
            .enclosing(Role::Parameters)
            .map(Node::parts)
            .unwrap_or_default();
        let place = list
            .iter()
            .position(|parameter| parameter.contains(declared));
        let function = declared.enclosing(Role::Function).map(Node::name);
        habits.insert(format!("parameter {place:?}"));
        habits.insert(format!("parameter {place:?} of {function:?}"));
    }
    for name in variable.uses_in(code).take(MOST_USES).chain([declared]) {
        // `this.size` and `&size` are used as `size` would be.
        let is_wrapped = name.is_selected() || name.parent().operator() == "&";
        habits.extend(habits_at(if is_wrapped { name.parent() } else { name }));
    }
    habits
}

fn habits_at(name: Node) -> Vec<String> {
    let mut habits = Vec::new();
    let user = name.user();
    let is_first = user.first() == Some(name.wrapped());
    if let Some(call) = name.passed_to() {
        // The student's own function may have any name.
        let is_own = call.member_name().and_then(Node::variable).is_some();
        let called = if is_own { "" } else { call.called() };
        let place = call
            .arguments()
            .iter()
            .position(|argument| argument.contains(name));
        habits.push(format!("passed to {called}"));
        habits.push(format!("passed to {called} as {place:?}"));
    } else if user.is_comparison() {
        habits.push(format!("compared {is_first} {:?}", name.statement().role()));
    } else if user.role() != Role::Declaration {
        let operator = if name.is_assigned() {
            "="
        } else {
            user.operator()
        };
        habits.push(format!("{operator} {is_first}"));
    }
    if let Some(number) = user.last().filter(|last| last.is(Role::Number)) {
        habits.push(format!("{} {}", user.operator(), number.text()));
    }
    if name.is_assigned() || (name.is_declared_here() && user.parts().len() > 1) {
        habits.push(format!("set in {} loops", name.loop_depth()));
    }
    habits
}
