//! A solution's piece in the place of the student's: `mean = sum / 2` → `mean = sum / (n - 1)`

use std::cmp::Reverse;

use super::naming::Naming;
use super::pieces::{Piece, Sort, can_stand_for, returns_suit, tokens_of};
use crate::changes::ChangeKind;
use crate::changes::alignment::{in_common, likeness};
use crate::changes::cost::{
    DOUBT, LAST_RESORT, LIKELY, PLAUSIBLE, RARE, REMOTE, UNLIKELY, doubt_if,
};
use crate::changes::mapping::Likenesses;
use crate::changes::offers::Offers;
use crate::syntax::{Edit, Role};

/// How many of a solution's pieces are tried in the place of one of the student's. Twice as many
/// are looked at.
const MOST_PIECES: usize = 4;
/// What it adds to the likeness of two pieces that they are in the same kind of statement.
const IS_USED_ALIKE: usize = 15;
/// A naming is sure from the first of these scores up, and is a guess below the second.
const SURE_NAMING: u32 = 90;
const GUESSED_NAMING: u32 = 70;
/// A slip changes no more tokens than this.
const MOST_SLIPPED: usize = 4;

struct Replacement<'a> {
    cost: u8,
    piece: &'a Piece<'a>,
    /// One for each of its nodes.
    texts: Vec<String>,
}

pub fn replace_piece(site: &Piece, theirs: &[Piece], likenesses: &Likenesses, offers: &mut Offers) {
    let place = site.nodes[0];
    let old = Vec::from_iter(site.nodes.iter().flat_map(|node| tokens_of(node.text())));
    // That a solution has the same short value says little.
    let is_telling = site.sort != Sort::Value || old.len() > 2;
    let mut is_probably_right = false;
    let mut found = Vec::new();
    for piece in likeliest(site, theirs) {
        for (rank, naming) in (0..).zip(likenesses.namings(&piece.nodes, place, Some(place))) {
            let texts = Vec::from_iter(piece.nodes.iter().map(|node| naming.write(*node)));
            let new = Vec::from_iter(texts.iter().flat_map(|text| tokens_of(text)));
            if new == old {
                is_probably_right |= is_telling && rank == 0 && naming.score >= SURE_NAMING;
            } else {
                let cost = cost_of(&old, &new, &naming) + rank * DOUBT;
                found.push(Replacement { cost, piece, texts });
            }
        }
    }
    found.sort_by_key(|replacement| replacement.cost);
    found.dedup_by(|later, earlier| later.texts == earlier.texts);
    // What the student wrote then counts as the first of the pieces.
    found.truncate(MOST_PIECES - usize::from(is_probably_right));
    for replacement in found {
        let cost = replacement.cost + 2 * doubt_if(is_probably_right);
        if cost <= LAST_RESORT {
            offers.repeatable(ChangeKind::Borrowed, place, cost, replacement.edits(site));
        }
    }
}

/// The solution's pieces that are most like one of the student's.
fn likeliest<'a>(site: &Piece, theirs: &'a [Piece<'a>]) -> Vec<&'a Piece<'a>> {
    let role = |piece: &Piece| piece.nodes[0].statement().role();
    let mut ranked = Vec::from_iter(theirs.iter().filter(|piece| can_replace(piece, site)));
    ranked.sort_by_cached_key(|piece| {
        Reverse(
            likeness(&piece.outline, &site.outline)
                + IS_USED_ALIKE * usize::from(role(piece) == role(site)),
        )
    });
    ranked.truncate(2 * MOST_PIECES);
    ranked
}

fn can_replace(piece: &Piece, site: &Piece) -> bool {
    let (theirs, ours) = (piece.nodes[0], site.nodes[0]);
    match site.sort {
        _ if piece.sort != site.sort => false,
        Sort::Value => {
            // A lone name or number has been offered already, and so has one in an index.
            let is_worked_out = piece.outline.len() > 1 || site.outline.len() > 2;
            let is_placed_alike = theirs.is_subscript() == ours.is_subscript()
                && theirs.is_in_loop_header() == ours.is_in_loop_header();
            is_worked_out && is_placed_alike && can_stand_for(theirs, ours.value_type())
        }
        Sort::Test => {
            let is_placed_alike =
                theirs.statement().is(Role::For) == ours.statement().is(Role::For);
            // A whole chain does not stand for one link of another.
            is_placed_alike && (ours.is_condition() || !theirs.is_logic() || ours.is_logic())
        }
        Sort::Statement => {
            theirs.role() == ours.role()
                && theirs.only_prints() == ours.only_prints()
                && returns_suit(theirs, ours)
        }
        _ => true,
    }
}

/// The more of the student's tokens stay, the likelier it is what they meant.
fn cost_of(old: &[u8], new: &[u8], naming: &Naming) -> u8 {
    let by_share_kept = match likeness(old, new) {
        80.. => LIKELY,
        60.. => PLAUSIBLE,
        45.. => UNLIKELY,
        25.. => RARE,
        _ => REMOTE,
    };
    let changed = old.len().max(new.len()) - in_common(old, new);
    by_share_kept + doubt_if(changed > MOST_SLIPPED) + doubt_if(naming.score < GUESSED_NAMING)
}

impl Replacement<'_> {
    fn edits(&self, site: &Piece) -> Vec<Edit> {
        let mut edits = Vec::new();
        for ((own, borrowed), text) in site.nodes.iter().zip(&self.piece.nodes).zip(&self.texts) {
            let is_loose = own.needs_parentheses(borrowed.power());
            edits.push(own.becomes(if is_loose {
                format!("({text})")
            } else {
                own.indented(text)
            }));
        }
        edits
    }
}
