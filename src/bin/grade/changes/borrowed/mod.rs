//! One expression, loop header or simple statement of a solution's, with the student's names in it.
//!
//! Both files are cut into `pieces`. A solution's piece, after its `naming`, can take the place of
//! the student's (`replacing`), be joined to a condition (`joining`), or be added (`inserting`).

mod inserting;
mod joining;
mod naming;
mod pieces;
mod replacing;

use super::mapping::Likenesses;
use super::offers::Offers;
use crate::syntax::Code;
use inserting::{add_statement, gaps};
use joining::extend_test;
use pieces::{MOST_TOKENS, Piece, Sort, pieces};
use replacing::replace_piece;

pub fn offer(code: &Code, solutions: &[Code], offers: &mut Offers) {
    let own = pieces(code);
    let gaps = gaps(code);
    for solution in solutions {
        let likenesses = Likenesses::between(solution, code);
        let mut theirs = pieces(solution);
        theirs.retain(|piece| piece.outline.len() <= MOST_TOKENS);
        for site in own.iter().filter(|site| site.sort != Sort::Guard) {
            replace_piece(site, &theirs, &likenesses, offers);
            if let Some(test) = site.as_test() {
                extend_test(test, &theirs, &likenesses, offers);
            }
        }
        for piece in &theirs {
            if matches!(piece.sort, Sort::Statement | Sort::Guard) {
                let count = |all: &[Piece]| {
                    all.iter()
                        .filter(|other| other.outline == piece.outline)
                        .count()
                };
                let is_lacking = count(&own) < count(&theirs);
                add_statement(piece, is_lacking, &gaps, &likenesses, offers);
            }
        }
    }
}
