//! Prints that were put in to find a mistake, and then left there. However many, they are one slip.

use std::collections::BTreeSet;

use crate::changes::ChangeKind;
use crate::changes::cost::LIKELY;
use crate::changes::offers::Offers;
use crate::language::Toolchain;
use crate::syntax::{Code, Node, Role};
use crate::text::regex;

/// `print("n is", n); print(total); print("Sum:", total)` → `print("Sum:", total)`
pub fn offer<'a>(code: &'a Code<'a>, solutions: &'a [Code<'a>], offers: &mut Offers) {
    let wanted = BTreeSet::from_iter(
        solutions
            .iter()
            .flat_map(|solution| words_in(solution.root())),
    );
    let prints = Vec::from_iter(code.nodes().filter(|node| node.only_prints()));
    let mut foreign = prints.clone();
    foreign.retain(|&print| words_in(print).is_disjoint(&wanted));
    // A print with no words may be the one that gives the answer, and most often that is the last.
    let mut labelled = foreign.clone();
    labelled.retain(|&print| !words_in(print).is_empty());
    let but_the_last = foreign[..foreign.len().saturating_sub(1)].to_vec();

    let mut groups = vec![foreign, labelled, but_the_last];
    let are_neighbours =
        |one: &Node, next: &Node| code.tokens_in(one.end()..next.start()).is_empty();
    groups.extend(prints.chunk_by(are_neighbours).map(<[Node]>::to_vec));
    // One by itself is deleted as any statement is.
    for group in groups
        .iter()
        .filter(|group| group.len() > 1 && group.len() < prints.len())
    {
        let edits = group.iter().map(|&print| {
            let block = print.parent().parts();
            let is_emptied = block
                .iter()
                .all(|other| group.iter().any(|print| print.id == other.id));
            match code.is_python() && is_emptied {
                true => print.becomes("pass"),
                false => print.deleted(),
            }
        });
        offers.add(ChangeKind::Deletion, LIKELY, edits.collect());
    }
}

/// The text of each statement that only prints.
pub fn prints(toolchain: &Toolchain, text: &str) -> Vec<String> {
    let Some(code) = toolchain.read(text) else {
        return Vec::new();
    };
    let prints = code.nodes().filter(|node| node.only_prints());
    prints.map(|print| print.text().to_owned()).collect()
}

/// The words in some code's strings, without formats and escapes.
fn words_in(code: Node) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    for string in code.descendants().filter(|node| node.is(Role::Text)) {
        let text = regex!(r"%[\d.]*\w+|\\\w|\{[^}]*\}").replace_all(string.text(), " ");
        words.extend(
            regex!(r"\p{L}{2,}")
                .find_iter(&text)
                .map(|word| word.as_str().to_lowercase()),
        );
    }
    words
}
