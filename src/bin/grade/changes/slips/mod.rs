//! The mistakes that can be mended from the student's own code, a file for each family of them.
//!
//! Each file's `offer` is shown every node, and passes it to the functions that suit it. Each of
//! those offers one kind of change, and its comment has an example: `as written` → `as meant`.
//! A change that cannot be written at a place has no edits, and `Offers` drops it.

mod branches;
mod declarations;
mod depth;
mod formats;
mod input;
mod leftovers;
mod lists;
mod loops;
mod moves;
mod names;
mod omissions;
mod operands;
mod operators;
mod precision;
mod python;
mod references;
mod results;
mod retyping;
mod shifts;
mod statements;
mod swaps;
mod values;

pub use branches::joined_to_earlier;
pub use leftovers::prints;

use super::offers::Offers;
use crate::syntax::{Code, Role};

/// The solutions give nothing but literals, formats and divisors here.
pub fn offer<'a>(code: &'a Code<'a>, solutions: &'a [Code<'a>], offers: &mut Offers) {
    formats::offer(code, offers);
    leftovers::offer(code, solutions, offers);
    precision::offer(code, solutions, offers);
    if !code.is_python() {
        retyping::offer(code, offers);
        declarations::offer(code, offers);
    }
    omissions::wrap_round(code, solutions, offers);
    let literals = values::Literals::gather(code, solutions);
    for node in code.nodes().filter(|node| !node.is(Role::Mark)) {
        if offers.is_full() {
            break;
        }
        operators::offer(node, offers);
        values::offer(node, &literals, offers);
        names::offer(node, offers);
        swaps::offer(node, offers);
        references::offer(node, offers);
        results::offer(node, offers);
        statements::offer(node, offers);
        omissions::offer(node, offers);
        loops::offer(node, offers);
        branches::offer(node, offers);
        input::offer(node, offers);
        if code.is_python() {
            depth::offer(node, offers);
            lists::offer(node, offers);
            python::offer(node, offers);
        }
    }
}
