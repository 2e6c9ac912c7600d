//! Adds a solution's statement where the student's code is most like its surroundings:
//! `while (n > 0) { sum += n % 10; }` → `while (n > 0) { sum += n % 10; n /= 10; }`

use std::cmp::Reverse;

use super::naming::Naming;
use super::pieces::{MOST_COMPARED, Piece, Sort, outline, returns_suit, tokens_of};
use crate::changes::ChangeKind;
use crate::changes::alignment::likeness;
use crate::changes::cost::{DOUBT, POSSIBLE, REMOTE, doubt_if};
use crate::changes::mapping::Likenesses;
use crate::changes::offers::Offers;
use crate::syntax::{Code, Edit, Node, Role, leaves, neighbour};

/// In how many places a missing statement is tried.
const MOST_PLACES: usize = 4;
/// For each of those, how many places are looked at. Its variables may not be known in some.
const CANDIDATES_FOR_A_PLACE: usize = 3;
/// A neighbour is known by this many of its first tokens.
const HEAD_TOKENS: usize = 12;

/// What these add to the likeness of two places. Each of their two neighbours adds up to 100.
const SAME_LOOP_DEPTH: usize = 60;
const SAME_FUNCTION: usize = 30;

/// A place where a statement stands, or could.
pub struct Gap<'a> {
    /// The statement after it, or at the end of a block the one before.
    beside: Node<'a>,
    is_at_end: bool,
    before: Vec<u8>,
    after: Vec<u8>,
    loop_depth: usize,
    function: Option<&'a str>,
}

impl<'a> Gap<'a> {
    fn new(beside: Node<'a>, previous: Option<Node>, next: Option<Node>) -> Self {
        let head = |statement: Node| {
            let mut head = outline(statement.child("condition").unwrap_or(statement));
            head.truncate(HEAD_TOKENS);
            head.insert(0, statement.role() as u8);
            head
        };
        // At the start of a block, what owns the block counts as a short statement would.
        let start_of_block = || vec![beside.parent().parent().role() as u8; 3];
        Self {
            beside,
            is_at_end: next.is_none(),
            before: previous.map_or_else(start_of_block, head),
            after: next.map(head).unwrap_or_default(),
            loop_depth: beside.loop_depth(),
            function: beside.enclosing(Role::Function).map(Node::name),
        }
    }

    fn likeness(&self, other: &Gap) -> usize {
        likeness(&self.before, &other.before)
            + likeness(&self.after, &other.after)
            + SAME_LOOP_DEPTH * usize::from(self.loop_depth == other.loop_depth)
            + SAME_FUNCTION * usize::from(self.function == other.function)
    }

    /// Whether it is a `pass`, which stands where something is still to be written.
    fn is_marked(&self) -> bool {
        let is_pass = self.beside.code.is_python() && self.beside.text() == "pass";
        is_pass && !neighbour(self.beside, -1).is_some_and(leaves)
    }

    /// Whether a piece would compile here, with all the code after it still reached.
    fn can_hold(&self, piece: &Piece) -> bool {
        let statement = piece.nodes[0];
        if piece.sort == Sort::Statement && leaves(statement) && !self.is_at_end {
            return false;
        }
        if self.loop_depth == 0 && statement.descendants().any(|node| node.is(Role::Jump)) {
            return false;
        }
        let is_placed_alike =
            self.function.is_some() == statement.enclosing(Role::Function).is_some();
        (is_placed_alike || self.beside.code.is_python()) && returns_suit(statement, self.beside)
    }

    /// The ways to write some of a solution's code with the variables that are known here.
    fn namings(&self, parts: &[Node], likenesses: &Likenesses<'a>) -> Vec<Naming<'a>> {
        let last = self.beside.descendants().last().filter(|_| self.is_at_end);
        let mut namings = likenesses.namings(parts, last.unwrap_or(self.beside), None);
        namings.retain(|naming| naming.is_known_in(self.beside.parent()));
        namings
    }

    /// There are no edits if the same statement is beside it already.
    fn filled_with(&self, text: &str) -> Vec<Edit> {
        let neighbours = [Some(self.beside), neighbour(self.beside, -1)];
        if neighbours
            .iter()
            .flatten()
            .any(|own| tokens_of(own.text()) == tokens_of(text))
        {
            Vec::new()
        } else if self.is_marked() {
            vec![self.beside.becomes(self.beside.indented(text))]
        } else if self.is_at_end {
            self.beside.followed_by_statement(text)
        } else {
            self.beside.preceded_by_statement(text)
        }
    }
}

pub fn gaps<'a>(code: &'a Code) -> Vec<Gap<'a>> {
    let mut gaps = Vec::new();
    for block in code.all(Role::Block) {
        if block.parent().is(Role::Class) {
            continue;
        }
        let mut previous = None;
        for statement in block.statements() {
            if !statement.is(Role::Function) {
                gaps.push(Gap::new(statement, previous, Some(statement)));
            }
            previous = Some(statement);
        }
        if let Some(last) = previous.filter(|last| !leaves(*last)) {
            gaps.push(Gap::new(last, previous, None));
        }
    }
    gaps.truncate(MOST_COMPARED);
    gaps
}

/// `is_lacking` says that the student has fewer statements of its form than the solution has.
/// Otherwise it is tried only once.
pub fn add_statement<'a>(
    piece: &Piece,
    is_lacking: bool,
    gaps: &[Gap<'a>],
    likenesses: &Likenesses<'a>,
    offers: &mut Offers,
) {
    let (first_cost, most_places, most_namings) = if is_lacking {
        (POSSIBLE, MOST_PLACES, usize::MAX)
    } else {
        (REMOTE, 1, 1)
    };
    let statement = piece.nodes[0];
    let home = Gap::new(statement, neighbour(statement, -1), neighbour(statement, 1));
    let mut ranked = Vec::from_iter(gaps.iter().filter(|gap| gap.can_hold(piece)));
    ranked.sort_by_cached_key(|gap| Reverse((gap.is_marked(), gap.likeness(&home))));
    ranked.truncate(CANDIDATES_FOR_A_PLACE * most_places);

    // A guard comes without its `else`.
    let end = statement
        .body()
        .filter(|_| piece.sort == Sort::Guard)
        .unwrap_or(statement)
        .end();
    let mut parts = statement.parts();
    parts.retain(|part| part.end() <= end);
    let named = ranked
        .into_iter()
        .map(|gap| (gap, gap.namings(&parts, likenesses)));
    let places = named.filter(|(_, namings)| !namings.is_empty());
    for (place_rank, (gap, namings)) in (0_u8..).zip(places.take(most_places)) {
        for (naming_rank, naming) in (0..).zip(namings.iter().take(most_namings)) {
            let cost = first_cost + (place_rank.div_ceil(2) + naming_rank) * DOUBT;
            offers.add(
                ChangeKind::Borrowed,
                cost - doubt_if(gap.is_marked()),
                gap.filled_with(&naming.write_up_to(statement, end)),
            );
        }
    }
}
