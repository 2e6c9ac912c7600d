//! Writes a piece of a solution's with the student's names.

use crate::changes::mapping::Likenesses;
use crate::syntax::{Code, Node, Origin, Role, Variable};

/// The student's variable for each of the solution's in a piece of code.
#[derive(Clone, Default)]
pub struct Naming<'a> {
    /// By the node that declares the solution's.
    names: Vec<(usize, &'a Variable)>,
    /// The mean likeness of the pairs.
    pub score: u32,
}

/// How many ways to name a piece are kept.
const MOST_NAMINGS: usize = 3;

impl<'a> Likenesses<'a> {
    /// The best few ways to write some of the solution's code at a place in the student's. The
    /// variables of the code that it replaces are preferred, in their order.
    pub fn namings(
        &self,
        pieces: &[Node],
        place: Node<'a>,
        replaced: Option<Node<'a>>,
    ) -> Vec<Naming<'a>> {
        let mut wanted: Vec<(&Variable, bool)> = Vec::new();
        for name in pieces.iter().flat_map(|it| it.descendants()) {
            match name.variable() {
                Some(it) if is_bound_within(name, it) || value_of(self.solution, it).is_some() => {}
                Some(it) if wanted.iter().all(|(other, _)| *other != it) => {
                    wanted.push((it, name.is_selected()))
                }
                None if is_module(name) && !self.code.has_token(name.text()) => return Vec::new(),
                _ => {}
            }
        }
        let (visible, present) = (
            place.visible(),
            replaced.map(Node::variables).unwrap_or_default(),
        );
        let members: Vec<&Variable> = match wanted.iter().any(|(_, is_selected)| *is_selected) {
            true => self.code.variables.iter().collect(),
            false => Vec::new(),
        };
        let mut namings = vec![Naming::default()];
        for (order, &(theirs, is_selected)) in wanted.iter().enumerate() {
            let is_set = theirs.uses.iter().any(|&id| {
                let name = self.solution.node(id);
                let name = if name.is_selected() {
                    name.parent()
                } else {
                    name
                };
                pieces.iter().any(|it| it.contains(name)) && name.is_assigned()
            });
            let mut longer = Vec::new();
            for &ours in if is_selected { &members } else { &visible } {
                let Some(score) = self
                    .score(theirs, ours)
                    .filter(|_| !is_selected || ours.origin == theirs.origin)
                else {
                    continue;
                };
                if ours.is_constant && is_set {
                    continue;
                }
                let place = present.iter().position(|it| *it == ours);
                let bonus = place.map_or(0, |place| if place == order { 60 } else { 45 });
                for naming in namings
                    .iter()
                    .filter(|it| it.names.iter().all(|(_, it)| *it != ours))
                {
                    longer.push((naming.score + score + bonus, naming, ours));
                }
            }
            longer.sort_by_key(|(score, ..)| std::cmp::Reverse(*score));
            let extend = |(score, naming, ours): (u32, &Naming<'a>, &'a Variable)| Naming {
                names: [&naming.names[..], &[(theirs.declared, ours)]].concat(),
                score,
            };
            namings = longer
                .into_iter()
                .take(2 * MOST_NAMINGS)
                .map(extend)
                .collect();
        }
        namings.truncate(MOST_NAMINGS);
        for naming in &mut namings {
            naming.score = naming.score.checked_div(wanted.len() as u32).unwrap_or(100);
        }
        namings
    }
}

impl Naming<'_> {
    /// A node of the solution's with the student's names, as if it started at the margin.
    pub fn write(&self, node: Node) -> String {
        self.write_up_to(node, node.end())
    }

    pub fn write_up_to(&self, node: Node, end: usize) -> String {
        let (source, mut text, mut next) = (node.code.text, String::new(), node.start());
        for name in node.descendants().take_while(|it| it.start() < end) {
            let Some(variable) = name.variable() else {
                continue;
            };
            let own = self.names.iter().find(|(id, _)| *id == variable.declared);
            if let Some(new) = own
                .map(|(_, it)| it.name.as_str())
                .or(value_of(node.code, variable))
            {
                text.extend([&source[next..name.start()], new]);
                next = name.end();
            }
        }
        text += &source[next..end.max(next)];
        text.replace("\r\n", "\n")
            .replace(&format!("\n{}", node.indentation()), "\n")
    }

    /// Whether its variables last to the end of a block.
    pub fn is_known_in(&self, block: Node) -> bool {
        let lasts = |it: &Variable| it.origin != Origin::Local || it.scope.end >= block.end();
        self.names.iter().all(|(_, variable)| lasts(variable))
    }
}

/// Whether the variable is that of a lambda or a comprehension around the name.
fn is_bound_within(name: Node, variable: &Variable) -> bool {
    name.ancestors()
        .take_while(|it| !it.is_statement())
        .any(|it| {
            it.range() == variable.scope
                && !it.is(Role::Block)
                && it.role() == Role::Other
                && it.id > 0
        })
}

/// Such as `math` in `math.sqrt`, which the student may not have imported.
fn is_module(name: Node) -> bool {
    name.is(Role::Name)
        && name.field() == "object"
        && !matches!(
            name.text(),
            "Math" | "System" | "String" | "Integer" | "Character" | "Double" | "str"
        )
}

/// The number or the character that a constant stands for.
fn value_of<'a>(code: &'a Code, constant: &Variable) -> Option<&'a str> {
    let value = code.node(constant.declared).parent().child("value")?;
    let is_plain =
        matches!(value.role(), Role::Number | Role::Character) || value.kind() == "preproc_arg";
    (constant.is_constant && is_plain).then(|| value.text().trim())
}
