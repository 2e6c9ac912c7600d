//! How control passes from one statement to the next.

use super::{Node, Role, Tag};

/// Whether nothing after it in its block can run.
pub fn leaves(statement: Node) -> bool {
    let mut ends = vec![statement];
    while let Some(end) = ends.pop() {
        match (end.role(), end.last()) {
            (Role::Return | Role::Jump, _) => {}
            (Role::Block | Role::Else, Some(last)) => ends.push(last),
            // With a final `else`, every branch has to leave.
            (Role::If, Some(last)) if last.field() == "alternative" && !last.has(Tag::Elif) => {
                ends.extend(end.parts().into_iter().skip(1));
            }
            (Role::If, Some(last)) if end.has(Tag::Elif) => ends.push(last),
            _ if end.has(Tag::Throw) => {}
            _ => return false,
        }
    }
    true
}

/// Whether it has a `break` or a `continue` that belongs to a loop around it.
pub fn jumps_out(node: Node) -> bool {
    node.descendants().any(|jump| {
        let mut around = jump.ancestors().take_while(|outer| node.contains(*outer));
        jump.is(Role::Jump) && !around.any(|outer| outer.role().is_loop())
    })
}

/// The `if` that starts the chain which a branch is in. Anything else stands for itself.
pub fn first_branch(branch: Node) -> Node {
    let mut node = branch;
    while matches!(node.role(), Role::If | Role::Else)
        && (node.field() == "alternative" || node.parent().is(Role::Else))
    {
        node = node.parent();
    }
    node
}

/// The statement that is so many places on in its block, or back.
pub fn neighbour(statement: Node, step: isize) -> Option<Node> {
    let all = statement.parent().statements();
    let index = all.iter().position(|other| *other == statement)?;
    all.get(index.checked_add_signed(step)?).copied()
}
