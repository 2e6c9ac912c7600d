//! A solution's piece in the place of the student's.

use super::naming::Naming;
use super::pieces::{Piece, Sort, can_stand_for, returns_suit, tokens_of};
use crate::changes::ChangeKind;
use crate::changes::alignment::{in_common, likeness};
use crate::changes::mapping::Likenesses;
use crate::changes::offers::Offers;
use crate::syntax::Role;

/// How many of a solution's pieces are tried in the place of one of the student's.
const MOST_PIECES: usize = 4;

fn can_replace(piece: &Piece, site: &Piece) -> bool {
    let (theirs, ours) = (piece.nodes[0], site.nodes[0]);
    piece.sort == site.sort
        && match site.sort {
            Sort::Value => {
                // A lone name or number has been offered already, and so has one in an index.
                let is_worked_out = piece.outline.len() > 1 || site.outline.len() > 2;
                let is_placed_alike = theirs.is_subscript() == ours.is_subscript()
                    && theirs.is_in_loop_header() == ours.is_in_loop_header();
                is_worked_out && is_placed_alike && can_stand_for(theirs, ours.value_type())
            }
            Sort::Test => {
                theirs.statement().is(Role::For) == ours.statement().is(Role::For)
                    && (ours.is_condition() || !theirs.is_logic() || ours.is_logic())
            }
            Sort::Statement => {
                theirs.role() == ours.role()
                    && theirs.only_prints() == ours.only_prints()
                    && returns_suit(theirs, ours)
            }
            _ => true,
        }
}

pub fn replace_piece(site: &Piece, theirs: &[Piece], likenesses: &Likenesses, offers: &mut Offers) {
    let place = site.nodes[0];
    let mut ranked: Vec<(usize, &Piece)> = Vec::new();
    for piece in theirs.iter().filter(|it| can_replace(it, site)) {
        let is_used_alike = piece.nodes[0].statement().role() == place.statement().role();
        ranked.push((
            likeness(&piece.outline, &site.outline) + 15 * usize::from(is_used_alike),
            piece,
        ));
    }
    ranked.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
    let old: Vec<u8> = site
        .nodes
        .iter()
        .flat_map(|it| tokens_of(it.text()))
        .collect();
    let mut found = Vec::new();
    for (_, piece) in ranked.into_iter().take(2 * MOST_PIECES) {
        for (rank, naming) in likenesses
            .namings(&piece.nodes, place, Some(place))
            .iter()
            .enumerate()
        {
            let texts: Vec<String> = piece.nodes.iter().map(|it| naming.write(*it)).collect();
            let new: Vec<u8> = texts.iter().flat_map(|it| tokens_of(it)).collect();
            if new == old
                && rank == 0
                && naming.score >= 90
                && (site.sort != Sort::Value || old.len() > 2)
            {
                // The solution has the same, so this piece is probably right.
                found.push((0, piece, Vec::new()));
            } else if new != old {
                found.push((cost_of(&old, &new, naming) + rank as u8, piece, texts));
            }
        }
    }
    found.sort_by_key(|(cost, ..)| *cost);
    found.dedup_by(|a, b| a.2 == b.2);
    let doubt = if found.first().is_some_and(|it| it.0 == 0) {
        2
    } else {
        0
    };
    for (cost, piece, texts) in found
        .into_iter()
        .filter(|it| it.0 + doubt <= 9)
        .take(MOST_PIECES)
    {
        let mut edits = Vec::new();
        for ((own, text), borrowed) in site.nodes.iter().zip(texts).zip(&piece.nodes) {
            let is_loose = own.needs_parentheses(borrowed.power());
            edits.push(own.becomes(if is_loose {
                format!("({text})")
            } else {
                own.indented(&text)
            }));
        }
        offers.repeatable(ChangeKind::Borrowed, place, cost + doubt, edits);
    }
}

/// The more of the student's tokens stay, the likelier it is what they meant.
fn cost_of(old: &[u8], new: &[u8], naming: &Naming) -> u8 {
    let kept = in_common(old, new);
    let changed = old.len().max(new.len()) - kept;
    let by_share = match likeness(old, new) {
        80.. => 3,
        60.. => 4,
        45.. => 6,
        25.. => 7,
        _ => 8,
    };
    by_share + u8::from(changed > 4) + u8::from(naming.score < 70)
}
