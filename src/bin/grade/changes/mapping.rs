//! Which of a student's variables does the job of which of a solution's.

use std::collections::{BTreeMap, BTreeSet};

use crate::syntax::{Code, Node, Origin, Role, Variable};

pub struct Likenesses<'a> {
    pub solution: &'a Code<'a>,
    pub code: &'a Code<'a>,
    /// By the nodes that declare the solution's and the student's. A pair that cannot stand for
    /// each other is absent.
    scores: BTreeMap<(usize, usize), u32>,
}

/// Programs with more variables than this are compared on their first ones.
const MOST_VARIABLES: usize = 300;

impl<'a> Likenesses<'a> {
    pub fn between(solution: &'a Code<'a>, code: &'a Code<'a>) -> Self {
        let described = |file: &'a Code<'a>| -> Vec<_> {
            let variables = file.variables.iter().take(MOST_VARIABLES);
            variables.map(|it| (it, habits(file, it))).collect()
        };
        let own = described(code);
        let mut scores = BTreeMap::new();
        for (theirs, their_habits) in described(solution) {
            for (ours, our_habits) in &own {
                let are_numbers = [*ours, theirs]
                    .iter()
                    .all(|it| it.value_type.is_number() && !it.is_function());
                let is_special = |it: &Variable| matches!(it.name.as_str(), "self" | "main");
                let is_barred =
                    (is_special(ours) || is_special(theirs)) && ours.name != theirs.name;
                if is_barred || (!ours.can_replace(theirs) && !are_numbers) {
                    continue;
                }
                let shared = their_habits.intersection(our_habits).count();
                let all = their_habits.len() + our_habits.len();
                let score = (200 * shared / all.max(1)) as u32
                    + 40 * u32::from(ours.name.eq_ignore_ascii_case(&theirs.name))
                    + 20 * u32::from(ours.value_type == theirs.value_type)
                    + 20 * u32::from(ours.is_counter == theirs.is_counter);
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
        let class_of = |file: &'a Code<'a>, variable: &Variable| {
            file.node(variable.declared)
                .enclosing(Role::Class)
                .map(Node::name)
        };
        let value = |file: &'a Code<'a>, variable: &Variable| {
            file.node(variable.declared)
                .parent()
                .child("value")
                .map(Node::text)
        };
        let class = class_of(self.solution, theirs);
        let mut best: Option<(u32, &Variable)> = None;
        for ours in &self.code.variables {
            let is_outer = ours.origin == Origin::Field
                || self
                    .code
                    .node(ours.declared)
                    .enclosing(Role::Function)
                    .is_none();
            let is_namesake = ours.name == theirs.name;
            // A constant is not state that members share, so the solution's own can come along.
            let is_value = theirs.is_constant
                && value(self.solution, theirs).is_some()
                && value(self.solution, theirs) != value(self.code, ours);
            let is_in_class = class_of(self.code, ours) == class
                || class.is_some_and(|class| !self.code.has_token(class));
            let is_anothers = || {
                let mut others = self.solution.variables.iter();
                others.any(|it| it.name == ours.name && it.origin == theirs.origin)
            };
            if !is_outer
                || !is_in_class
                || ours.origin != theirs.origin
                || !ours.can_replace(theirs)
                || (!is_namesake && (is_value || is_anothers()))
                || taken.values().any(|name| *name == ours.name)
            {
                continue;
            }
            let is_spelt_alike = strsim::jaro_winkler(&ours.name, &theirs.name) > 0.75;
            let is_placed_alike = rank(self.code, ours) == rank(self.solution, theirs);
            let score = self.score(theirs, ours).unwrap_or_default()
                + 100 * u32::from(is_spelt_alike)
                + 50 * u32::from(is_placed_alike);
            if best.is_none_or(|(most, _)| score > most) {
                best = Some((score, ours));
            }
        }
        best.map(|(_, variable)| variable)
    }
}

/// How many like it are declared before it. People put a numerator before its denominator.
fn rank(code: &Code, variable: &Variable) -> usize {
    let traits = |it: &Variable| (it.origin, it.value_type, it.scope.clone());
    let earlier = code.variables.iter().take_while(|it| *it != variable);
    earlier.filter(|it| traits(it) == traits(variable)).count()
}

/// The ways in which a variable is used, in words that name no other variable.
fn habits(code: &Code, variable: &Variable) -> BTreeSet<String> {
    let declared = code.node(variable.declared);
    let mut habits = BTreeSet::new();
    if variable.origin == Origin::Parameter {
        let list = declared.enclosing(Role::Parameters).map(Node::parts);
        let place = list.and_then(|list| list.iter().position(|it| it.contains(declared)));
        habits.insert(format!("parameter {place:?}"));
        let function = declared.enclosing(Role::Function).map(Node::name);
        habits.insert(format!("parameter {place:?} of {function:?}"));
    }
    for &id in variable.uses.iter().take(40).chain([&variable.declared]) {
        let mut name = code.node(id);
        if name.is_selected() || name.parent().operator() == "&" {
            name = name.parent();
        }
        let user = name.user();
        let is_first = user.first() == Some(name.wrapped());
        if let Some(call) = name.passed_to() {
            let is_own = call.member_name().and_then(Node::variable).is_some();
            let called = if is_own { "" } else { call.called() };
            let place = call.arguments().iter().position(|it| it.contains(name));
            habits.insert(format!("passed to {called}"));
            habits.insert(format!("passed to {called} as {place:?}"));
        } else if user.is_comparison() {
            habits.insert(format!("compared {is_first} {:?}", name.statement().role()));
        } else if user.role() != Role::Declaration {
            let operator = if name.is_assigned() {
                "="
            } else {
                user.operator()
            };
            habits.insert(format!("{operator} {is_first}"));
        }
        if let Some(number) = user.last().filter(|it| it.is(Role::Number)) {
            habits.insert(format!("{} {}", user.operator(), number.text()));
        }
        if name.is_assigned() || name.is_declared_here() && user.parts().len() > 1 {
            let loops = name.ancestors().filter(|it| it.role().is_loop()).count();
            habits.insert(format!("set in {loops} loops"));
        }
    }
    habits
}
