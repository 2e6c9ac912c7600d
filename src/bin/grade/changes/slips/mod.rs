//! The mistakes that can be mended from the student's own code, a file for each family of them.

mod branches;
mod declarations;
mod depth;
mod formats;
mod input;
mod lists;
mod names;
mod omissions;
mod operators;
mod python;
mod references;
mod results;
mod statements;
mod values;

use super::offers::Offers;
use crate::syntax::{Code, Role};

/// The solutions give nothing but literals, formats and divisors here.
pub fn offer<'a>(code: &'a Code<'a>, solutions: &'a [Code<'a>], offers: &mut Offers) {
    formats::offer(code, solutions, offers);
    declarations::offer(code, offers);
    omissions::wrap_round(code, solutions, offers);
    let literals = values::Literals::gather(code, solutions);
    for node in code.nodes().filter(|node| !node.is(Role::Mark)) {
        if offers.is_full() {
            break;
        }
        operators::offer(node, offers);
        values::offer(node, &literals, offers);
        names::offer(node, offers);
        references::offer(node, offers);
        results::offer(node, offers);
        statements::offer(node, offers);
        omissions::offer(node, offers);
        branches::offer(node, offers);
        input::offer(node, offers);
        if code.is_python() {
            depth::offer(node, offers);
            lists::offer(node, offers);
            python::offer(node, offers);
        }
    }
}
