//! How control passes from one statement to the next.

use super::{Node, Role};

/// Whether nothing after it in its block can run.
pub fn leaves(statement: Node) -> bool {
    let mut ends = vec![statement];
    while let Some(end) = ends.pop() {
        match (end.role(), end.last()) {
            (Role::Return | Role::Jump, _) => {}
            (Role::Block | Role::Else, Some(last)) => ends.push(last),
            (Role::If, Some(last))
                if last.field() == "alternative" && last.kind() != "elif_clause" =>
            {
                ends.extend(end.parts().into_iter().skip(1));
            }
            (Role::If, Some(last)) if end.kind() == "elif_clause" => ends.push(last),
            _ if matches!(end.kind(), "throw_statement" | "raise_statement") => {}
            _ => return false,
        }
    }
    true
}

/// Whether it has a `break` or a `continue` that belongs to a loop around it.
pub fn jumps_out(node: Node) -> bool {
    node.descendants().any(|jump| {
        let mut around = jump.ancestors().take_while(|it| node.contains(*it));
        jump.is(Role::Jump) && !around.any(|it| it.role().is_loop())
    })
}

/// The statement that is so many places on in its block, or back.
pub fn neighbour(statement: Node, step: isize) -> Option<Node> {
    let all = statement.parent().statements();
    let index = all.iter().position(|it| *it == statement)?;
    all.get(index.checked_add_signed(step)?).copied()
}
