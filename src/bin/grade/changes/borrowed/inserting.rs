//! Adds a solution's statement where the student's code is most like its surroundings.

use super::pieces::{MOST_COMPARED, Piece, Sort, outline, returns_suit, tokens_of};
use crate::changes::ChangeKind;
use crate::changes::alignment::likeness;
use crate::changes::mapping::Likenesses;
use crate::changes::offers::Offers;
use crate::syntax::{Code, Node, Role, leaves, neighbour};

/// In how many places a missing statement is tried.
const MOST_PLACES: usize = 4;

/// A place where a statement stands, or could.
pub struct Gap<'a> {
    /// The statement after it, or at the end of a block the one before.
    beside: Node<'a>,
    is_at_end: bool,
    before: Vec<u8>,
    after: Vec<u8>,
    loops: usize,
}

impl<'a> Gap<'a> {
    fn new(beside: Node<'a>, previous: Option<Node>, next: Option<Node>) -> Self {
        let head = |node: Node| {
            let mut head = outline(node.child("condition").unwrap_or(node));
            head.truncate(12);
            head.insert(0, node.role() as u8);
            head
        };
        let owner = beside.parent().parent();
        Self {
            beside,
            is_at_end: next.is_none(),
            before: previous.map_or_else(|| vec![owner.role() as u8; 3], head),
            after: next.map(head).unwrap_or_default(),
            loops: beside.ancestors().filter(|it| it.role().is_loop()).count(),
        }
    }

    fn likeness(&self, other: &Gap) -> usize {
        let function = |gap: &Gap| {
            gap.beside
                .enclosing(Role::Function)
                .map(|it| it.name().to_owned())
        };
        likeness(&self.before, &other.before)
            + likeness(&self.after, &other.after)
            + 60 * usize::from(self.loops == other.loops)
            + 30 * usize::from(function(self) == function(other))
    }
}

pub fn gaps<'a>(code: &'a Code) -> Vec<Gap<'a>> {
    let mut gaps = Vec::new();
    for block in code
        .all(Role::Block)
        .into_iter()
        .filter(|it| !it.parent().is(Role::Class))
    {
        let mut previous = None;
        for statement in block.statements() {
            if !statement.is(Role::Function) {
                gaps.push(Gap::new(statement, previous, Some(statement)));
            }
            previous = Some(statement);
        }
        if let Some(last) = previous.filter(|it| !leaves(*it)) {
            gaps.push(Gap::new(last, previous, None));
        }
    }
    gaps.truncate(MOST_COMPARED);
    gaps
}

pub fn add_statement(
    piece: &Piece,
    is_lacking: bool,
    gaps: &[Gap],
    likenesses: &Likenesses,
    offers: &mut Offers,
) {
    let statement = piece.nodes[0];
    let siblings = statement.parent().statements();
    let index = siblings
        .iter()
        .position(|it| *it == statement)
        .unwrap_or_default();
    let previous = index.checked_sub(1).map(|it| siblings[it]);
    let home = Gap::new(statement, previous, siblings.get(index + 1).copied());
    let must_be_last = piece.sort == Sort::Statement && leaves(statement);
    let needs_loop = statement.descendants().any(|it| it.is(Role::Jump));
    let mut ranked: Vec<(usize, &Gap)> = Vec::new();
    for gap in gaps
        .iter()
        .filter(|it| (it.is_at_end || !must_be_last) && (it.loops > 0 || !needs_loop))
    {
        let is_in_function = gap.beside.enclosing(Role::Function).is_some();
        let is_placed_alike = is_in_function == statement.enclosing(Role::Function).is_some()
            || gap.beside.code.is_python();
        if is_placed_alike && returns_suit(statement, gap.beside) {
            ranked.push((gap.likeness(&home), gap));
        }
    }
    ranked.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
    let end = statement
        .body()
        .filter(|_| piece.sort == Sort::Guard)
        .unwrap_or(statement)
        .end();
    let places = if is_lacking { MOST_PLACES } else { 1 };
    let named = ranked.into_iter().take(3 * places).filter_map(|(_, gap)| {
        let place = if gap.is_at_end {
            gap.beside.descendants().last()?
        } else {
            gap.beside
        };
        let parts: Vec<Node> = statement
            .parts()
            .into_iter()
            .filter(|it| it.end() <= end)
            .collect();
        let mut namings = likenesses.namings(&parts, place, None);
        namings.retain(|it| it.is_known_in(gap.beside.parent()));
        (!namings.is_empty()).then_some((gap, namings))
    });
    for (place_rank, (gap, namings)) in named.take(places).enumerate() {
        for (rank, naming) in namings
            .iter()
            .enumerate()
            .take(if is_lacking { 3 } else { 1 })
        {
            let text = naming.write_up_to(statement, end);
            let neighbours = [Some(gap.beside), neighbour(gap.beside, -1)];
            if neighbours
                .iter()
                .flatten()
                .any(|it| tokens_of(it.text()) == tokens_of(&text))
            {
                continue;
            }
            let edits = match gap.is_at_end {
                true => gap.beside.followed_by_statement(&text),
                false => gap.beside.preceded_by_statement(&text),
            };
            let cost = if is_lacking { 5 } else { 8 } + place_rank.div_ceil(2) + rank;
            offers.add(ChangeKind::Borrowed, cost as u8, edits);
        }
    }
}
