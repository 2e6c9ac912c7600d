//! Writes a piece of a solution's with the student's names: `total += x` as `sum += n`.

use std::cmp::Reverse;

use crate::changes::mapping::Likenesses;
use crate::syntax::{Code, Node, Origin, Role, Tag, Variable, is_listed};

/// How many ways to name a piece are kept. Twice as many are kept while they are being built up.
const MOST_NAMINGS: usize = 3;

/// What it adds to a pair's likeness that the student's variable is in the code that is replaced,
/// and that it comes in the same order there.
const IS_PRESENT: u32 = 45;
const IS_IN_ORDER: u32 = 15;
/// That of a piece with no variables, in which nothing can be misnamed.
const FULL_SCORE: u32 = 100;

/// These can be used without an import.
const BUILT_IN_OWNERS: &str = "Math System String Integer Character Double str";

/// The student's variable for each of the solution's in a piece of code.
#[derive(Clone, Default)]
pub struct Naming<'a> {
    /// By the node that declares the solution's.
    names: Vec<(usize, &'a Variable)>,
    /// The mean likeness of the pairs.
    pub score: u32,
}

/// A variable in a solution's piece, for which the student's has to be found.
struct Wanted<'a> {
    variable: &'a Variable,
    /// Whether it stands after a dot.
    is_member: bool,
    /// Whether the piece gives it a value.
    is_set: bool,
}

impl<'a> Likenesses<'a> {
    /// The best few ways to write some of the solution's code at a place in the student's. The
    /// variables of the code that it replaces are preferred, in their order.
    pub fn namings(
        &self,
        pieces: &[Node],
        place: Node<'a>,
        replaced: Option<Node<'a>>,
    ) -> Vec<Naming<'a>> {
        let Some(all_wanted) = self.wanted_in(pieces) else {
            return Vec::new();
        };
        let visible = place.visible();
        let present = replaced.map(Node::variables).unwrap_or_default();
        let mut namings = vec![Naming::default()];
        for (order, wanted) in all_wanted.iter().enumerate() {
            let mut longer = Vec::new();
            for (ours, likeness) in self.candidates(wanted, &visible) {
                let bonus = match present.iter().position(|variable| *variable == ours) {
                    Some(position) if position == order => IS_PRESENT + IS_IN_ORDER,
                    Some(_) => IS_PRESENT,
                    None => 0,
                };
                for naming in namings.iter().filter(|naming| !naming.has(ours)) {
                    longer.push((naming.score + likeness + bonus, naming, ours));
                }
            }
            longer.sort_by_key(|(score, ..)| Reverse(*score));
            longer.truncate(2 * MOST_NAMINGS);
            namings = Vec::from_iter(longer.into_iter().map(|(score, naming, ours)| Naming {
                names: [&naming.names[..], &[(wanted.variable.declared, ours)]].concat(),
                score,
            }));
        }
        namings.truncate(MOST_NAMINGS);
        for naming in &mut namings {
            naming.score = naming
                .score
                .checked_div(all_wanted.len() as u32)
                .unwrap_or(FULL_SCORE);
        }
        namings
    }

    /// Each once, in order. `None` when the pieces need a module that the student does not have.
    fn wanted_in<'piece>(&self, pieces: &[Node<'piece>]) -> Option<Vec<Wanted<'piece>>> {
        let mut all: Vec<Wanted> = Vec::new();
        for name in pieces.iter().flat_map(|piece| piece.descendants()) {
            let Some(variable) = name.variable() else {
                if is_module(name) && !self.code.has_token(name.text()) {
                    return None;
                }
                continue;
            };
            let needs_no_name =
                is_bound_within(name, variable) || value_of(self.solution, variable).is_some();
            if needs_no_name || all.iter().any(|wanted| wanted.variable == variable) {
                continue;
            }
            let is_set = variable.uses_in(name.code).any(|used| {
                let target = if used.is_selected() {
                    used.parent()
                } else {
                    used
                };
                target.is_assigned() && pieces.iter().any(|piece| piece.contains(target))
            });
            all.push(Wanted {
                variable,
                is_member: name.is_selected(),
                is_set,
            });
        }
        Some(all)
    }

    /// The student's variables that could stand for one, each with its likeness.
    fn candidates(&self, wanted: &Wanted, visible: &[&'a Variable]) -> Vec<(&'a Variable, u32)> {
        let mut all = visible.to_vec();
        if wanted.is_member {
            all = self
                .code
                .variables
                .iter()
                .filter(|ours| ours.origin == wanted.variable.origin)
                .collect();
        }
        all.retain(|ours| !(ours.is_constant && wanted.is_set));
        let scored = |ours| Some((ours, self.score(wanted.variable, ours)?));
        all.into_iter().filter_map(scored).collect()
    }
}

impl Naming<'_> {
    fn has(&self, ours: &Variable) -> bool {
        self.names.iter().any(|(_, taken)| *taken == ours)
    }

    /// A node of the solution's with the student's names, as if it started at the margin.
    pub fn write(&self, node: Node) -> String {
        self.write_up_to(node, node.end())
    }

    pub fn write_up_to(&self, node: Node, end: usize) -> String {
        node.rewritten(end, |name| {
            let variable = name.variable()?;
            match self
                .names
                .iter()
                .find(|(declared, _)| *declared == variable.declared)
            {
                Some((_, ours)) => Some(ours.name.as_str()),
                None => value_of(node.code, variable),
            }
        })
    }

    /// Whether its variables last to the end of a block.
    pub fn is_known_in(&self, block: Node) -> bool {
        self.names
            .iter()
            .all(|(_, ours)| ours.origin != Origin::Local || ours.scope.end >= block.end())
    }
}

/// Whether the variable is that of a lambda or a comprehension around the name.
fn is_bound_within(name: Node, variable: &Variable) -> bool {
    let mut around = name.ancestors().take_while(|outer| !outer.is_statement());
    around.any(|outer| outer.has(Tag::Closure) && outer.range() == variable.scope)
}

/// Such as `math` in `math.sqrt`, which the student may not have imported.
fn is_module(name: Node) -> bool {
    name.is(Role::Name) && name.field() == "object" && !is_listed(BUILT_IN_OWNERS, name.text())
}

/// The number or the character that a constant stands for.
fn value_of<'a>(code: &'a Code, constant: &Variable) -> Option<&'a str> {
    let value = code.node(constant.declared).parent().child("value")?;
    let is_plain =
        matches!(value.role(), Role::Number | Role::Character) || value.has(Tag::MacroBody);
    (constant.is_constant && is_plain).then(|| value.text().trim())
}
