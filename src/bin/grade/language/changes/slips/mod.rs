//! The mistakes that can be mended from the student's own code, a file for each family of them.

mod names;
mod operators;
mod statements;
mod values;

use super::code::{Code, Role};
use super::offers::Offers;

pub fn offer<'a>(code: &'a Code<'a>, solutions: &'a [Code<'a>], offers: &mut Offers) {
    let literals = values::Literals::gather(code, solutions);
    for node in code.nodes().filter(|node| !node.is(Role::Mark)) {
        if offers.is_full() {
            break;
        }
        operators::offer(node, offers);
        values::offer(node, &literals, offers);
        names::offer(node, offers);
        statements::offer(node, offers);
    }
}
