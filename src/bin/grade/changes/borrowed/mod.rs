//! One expression, loop header or simple statement of a solution's, with the student's names in it.

mod inserting;
mod joining;
mod naming;
mod pieces;
mod replacing;

use super::mapping::Likenesses;
use super::offers::Offers;
use crate::syntax::Code;
use inserting::{add_statement, gaps};
use joining::{extend_test, is_test};
use pieces::{Piece, Sort, pieces};
use replacing::replace_piece;

/// Anything longer would be supplying the solution.
const MOST_TOKENS: usize = 40;

pub fn offer(code: &Code, solutions: &[Code], offers: &mut Offers) {
    let own = pieces(code);
    let gaps = gaps(code);
    for solution in solutions {
        let likenesses = Likenesses::between(solution, code);
        let mut theirs = pieces(solution);
        theirs.retain(|it| it.outline.len() <= MOST_TOKENS);
        for site in own.iter().filter(|it| it.sort != Sort::Guard) {
            replace_piece(site, &theirs, &likenesses, offers);
            if is_test(site) {
                extend_test(site.nodes[0].bare(), &theirs, &likenesses, offers);
            }
        }
        for piece in theirs
            .iter()
            .filter(|it| matches!(it.sort, Sort::Statement | Sort::Guard))
        {
            let count = |all: &[Piece]| all.iter().filter(|it| it.outline == piece.outline).count();
            add_statement(
                piece,
                count(&own) < count(&theirs),
                &gaps,
                &likenesses,
                offers,
            );
        }
    }
}
