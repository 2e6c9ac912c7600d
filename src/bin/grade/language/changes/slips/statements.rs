//! Statements that should not be there, are missing, or stand in the wrong place.

use crate::language::changes::ChangeKind;
use crate::language::changes::code::{Base, Node, Origin, Role, insert, replace};
use crate::language::changes::offers::Offers;
use crate::language::rules::Grammar;
use crate::language::syntax::Edit;

pub fn offer(node: Node, offers: &mut Offers) {
    if node.is_statement() && !matches!(node.role(), Role::Function | Role::Class) {
        delete(node, offers);
        if node.parent().is(Role::Block) {
            move_about(node, offers);
        }
    }
    if node.role().is_control() {
        mend_braces(node, offers);
        add_jump(node, offers);
    }
    if node.role().is_loop() {
        reset_in_loop(node, offers);
    } else if node.is(Role::Jump) {
        other_jump(node, offers);
    } else if node.is(Role::Function) {
        add_return(node, offers);
    } else if matches!(
        node.kind(),
        "case_statement" | "switch_block_statement_group"
    ) && let Some(&last) = node.statements().last()
        && !leaves(last)
    {
        let edits = last.followed_by_statement("break;");
        offers.repeatable(ChangeKind::Statement, last, 2, edits);
    }
}

/// Whether nothing after it in its block can run.
pub fn leaves(statement: Node) -> bool {
    matches!(statement.role(), Role::Return | Role::Jump)
        || matches!(statement.kind(), "throw_statement" | "raise_statement")
}

pub fn neighbour(statement: Node, step: isize) -> Option<Node> {
    let all = statement.parent().statements();
    let index = all.iter().position(|it| *it == statement)?;
    all.get(index.checked_add_signed(step)?).copied()
}

fn delete(statement: Node, offers: &mut Offers) {
    let is_last_of_function =
        || statement.parent().parent().is(Role::Function) && neighbour(statement, 1).is_none();
    let cost = match statement.role() {
        _ if statement.only_prints() => 2,
        Role::Simple if statement.first().is_none_or(|it| it.is(Role::Text)) => return,
        Role::Simple if declares(statement) => return,
        Role::Simple => 4,
        Role::Jump => 3,
        Role::Return if is_last_of_function() => return,
        Role::Return => 5,
        Role::If if statement.child("alternative").is_none() => 6,
        role if role.is_loop() && statement.descendants().any(Node::is_print) => 7,
        _ => return,
    };
    offers.repeatable(
        ChangeKind::Deletion,
        statement,
        cost,
        vec![statement.deleted()],
    );
}

/// Whether it brings a variable into being that is used.
fn declares(statement: Node) -> bool {
    let mut names = statement.descendants().filter(|it| it.is_declared_here());
    names.any(|name| name.variable().is_some_and(|it| !it.uses.is_empty()))
}

/// Whether all that a statement names is still known beside another one.
fn can_go_beside(statement: Node, place: Node) -> bool {
    statement.variables().iter().all(|variable| {
        let declared = statement.code.node(variable.declared);
        if statement.contains(declared) {
            let holds = |id: &usize| place.parent().contains(statement.code.node(*id));
            statement.code.is_python() || variable.uses.iter().all(holds)
        } else {
            variable.origin != Origin::Local
                || variable.scope.contains(&place.start())
                    && (declared.id < place.id || statement.code.is_python())
        }
    })
}

fn move_about(statement: Node, offers: &mut Offers) {
    let is_python = statement.code.is_python();
    let is_empty_declaration = statement.is(Role::Declaration) && !statement.text().contains('=');
    if is_empty_declaration || statement.tokens().len() > 60 || statement.is(Role::Other) {
        return;
    }
    let text = statement.unindented();
    let is_whole = statement.role().is_control();
    let mut go = |cost: u8, place: Node, is_after: bool| {
        let is_unreachable = if is_after {
            leaves(place)
        } else {
            leaves(statement)
        };
        let mut edits = match is_after {
            true => place.followed_by_statement(&text),
            false => place.preceded_by_statement(&text),
        };
        if !edits.is_empty() && !is_unreachable && can_go_beside(statement, place) {
            edits.push(statement.deleted());
            offers.statement(cost + u8::from(is_whole), edits);
        }
    };
    let (previous, next) = (neighbour(statement, -1), neighbour(statement, 1));
    let owner = outermost_branch(statement.parent().parent());
    let is_inner = owner.role().is_control() && owner.is_statement();
    let cost_by = |control: Node| if control.role().is_loop() { 3 } else { 5 };
    let is_alone = previous.is_none() && next.is_none();
    let is_last_of_owner = statement.end() == owner.end();
    if is_inner && !statement.is(Role::Jump) && !is_alone {
        if !(is_python && is_last_of_owner) {
            go(cost_by(owner) + 2 * u8::from(next.is_some()), owner, true);
        }
        go(
            cost_by(owner) + 3 * u8::from(previous.is_some()),
            owner,
            false,
        );
    }
    let inside = |control: Node<'_>| control.role().is_control();
    let mut indentation = None;
    if let Some(control) = previous.filter(|it| inside(*it))
        && let Some(&last) = last_body(control).statements().last()
    {
        if is_python {
            indentation = (!leaves(last)).then(|| (cost_by(control), last.indentation()));
        } else if !statement.is(Role::Return) {
            go(cost_by(control) + 1, last, true);
        }
    }
    // What starts a loop off may belong in it, or in a later one.
    let mut later = next;
    for extra in 0..3 {
        if let Some(control) = later.filter(|it| it.role().is_loop())
            && let Some(&first) = control
                .body()
                .map(Node::statements)
                .unwrap_or_default()
                .first()
        {
            go(4 + extra, first, false);
        }
        later = later.and_then(|it| neighbour(it, 1));
    }
    if let Some(next) = next.filter(|it| depend(statement, *it)) {
        if !declares(statement) && !leaves(statement) && !matches!(next.role(), Role::Function) {
            go(4, next, true);
        }
    }
    if is_inner && let Some(&last) = statement.parent().statements().last() {
        let is_far = next.is_some_and(|next| next != last);
        if is_far && !is_whole && !declares(statement) && owner.role().is_loop() {
            go(6, last, true);
        }
    }
    if let Some((cost, indentation)) = indentation {
        offers.statement(cost, statement.reindented(indentation));
    }
    if is_python && is_inner && is_last_of_owner && !is_alone {
        offers.statement(
            cost_by(owner) - 1,
            statement.reindented(owner.indentation()),
        );
    }
}

/// The `if` that starts the chain which a branch is in. Anything else stands for itself.
fn outermost_branch(node: Node) -> Node {
    let mut node = node;
    while matches!(node.role(), Role::If | Role::Else)
        && (node.field() == "alternative" || node.parent().is(Role::Else))
    {
        node = node.parent();
    }
    node
}

/// The body of a loop, or of the last branch of an `if`.
fn last_body(control: Node) -> Node {
    let mut node = control;
    while node.role().is_control()
        && let Some(inner) = node
            .last()
            .filter(|it| it.field() == "alternative")
            .or(node.body())
    {
        if !matches!(inner.role(), Role::If | Role::Else) || inner.field() == "body" {
            return inner;
        }
        node = inner;
    }
    node
}

/// Whether the order of two statements can matter.
fn depend(first: Node, second: Node) -> bool {
    let has = |node: Node, test: fn(Node) -> bool| node.descendants().any(test);
    let is_changed = |node: Node| {
        node.descendants()
            .any(|it| matches!(it.role(), Role::Assignment | Role::Step | Role::Call))
    };
    let shares = first.variables().iter().any(|it| second.mentions(it));
    (shares && (is_changed(first) || is_changed(second)))
        || (has(first, |it| it.is_print()) && has(second, |it| it.is_print()))
}

fn mend_braces(control: Node, offers: &mut Offers) {
    let Some(body) = control.body().filter(|_| !control.code.is_python()) else {
        return;
    };
    if body.text() == ";" {
        offers.statement(1, vec![body.becomes("")]);
        return;
    }
    let whole = outermost_branch(control);
    if body.is(Role::Block) || body.end() != whole.end() || !whole.parent().is(Role::Block) {
        return;
    }
    for count in 1..=4 {
        let Some(last) = neighbour(whole, count).filter(|it| !it.is(Role::Declaration)) else {
            break;
        };
        let looks_inside =
            last.indentation().len() > whole.indentation().len() || !last.starts_line();
        if looks_inside || count == 1 {
            let edits = vec![insert(body.start(), "{ "), insert(last.end(), " }")];
            offers.statement(if looks_inside { 2 } else { 5 }, edits);
        }
    }
}

fn add_jump(control: Node, offers: &mut Offers) {
    let code = control.code;
    let Some(&last) = control
        .body()
        .map(Node::statements)
        .unwrap_or_default()
        .last()
    else {
        return;
    };
    if control.role().is_loop() || leaves(last) || last.is(Role::If) && last.parent() == control {
        return;
    }
    let mut add = |cost, statement: &str| {
        let statement = format!("{statement}{}", code.terminator());
        offers.statement(cost, last.followed_by_statement(&statement));
    };
    if control.ancestors().any(|it| it.role().is_loop()) {
        add(4, "break");
        add(7, "continue");
    }
    if let Some(function) = control
        .enclosing(Role::Function)
        .filter(|_| last.only_prints())
    {
        match function.child("type").map(Node::text) {
            Some("void") | None => add(5, "return"),
            Some(_) if function.name() == "main" => add(5, "return 0"),
            Some(_) => {}
        }
    }
}

fn other_jump(jump: Node, offers: &mut Offers) {
    if let Some(keyword) = jump.mark()
        && jump.ancestors().any(|it| it.role().is_loop())
    {
        let other = if keyword.text() == "break" {
            "continue"
        } else {
            "break"
        };
        offers.rewrite(keyword, 4, other);
    }
}

/// A total or a flag that an inner loop builds up must start afresh on each round of the outer.
fn reset_in_loop(outer: Node, offers: &mut Offers) {
    let code = outer.code;
    let Some(body) = outer.body() else {
        return;
    };
    let statements = body.statements();
    for variable in body.variables() {
        let named = || variable.uses.iter().map(|&id| code.node(id));
        let is_inner = |name: Node| {
            name.ancestors()
                .take_while(|it| *it != outer)
                .any(|it| it.role().is_control())
        };
        let Some(changed) = named().find(|it| body.contains(*it) && it.is_assigned()) else {
            continue;
        };
        let declared = code.node(variable.declared);
        let is_own_counter = variable.is_counter && changed.statement().is(Role::For);
        if outer.contains(declared) || !is_inner(changed) || is_own_counter {
            continue;
        }
        let starts = [declared]
            .into_iter()
            .chain(named())
            .filter(|it| it.id < outer.id);
        let start = starts
            .filter_map(|it| it.parent().last().filter(|it| it.is_stored()))
            .last();
        let value = match start {
            Some(value) if value.tokens().len() <= 4 => value.text(),
            _ if variable.value_type.is_number() => "0",
            _ => continue,
        };
        let reset = format!(
            "{}{}{value}{}",
            variable.name,
            code.spaced("="),
            code.terminator()
        );
        if let Some(first) = statements.iter().find(|it| it.mentions(variable)) {
            offers.statement(3, first.preceded_by_statement(&reset));
        }
        // A run that has ended is reset in the branch that sees it end.
        for branch in body
            .descendants()
            .filter(|it| matches!(it.role(), Role::If | Role::Else))
        {
            let inside = branch.body().map(Node::statements).unwrap_or_default();
            if let Some(last) = inside.last().filter(|it| !leaves(**it) && !it.is(Role::If))
                && !last.parent().contains(changed)
            {
                offers.statement(7, last.followed_by_statement(&reset));
            }
        }
    }
}

fn add_return(function: Node, offers: &mut Offers) {
    let code = function.code;
    let Some(&last) = function
        .body()
        .map(Node::statements)
        .unwrap_or_default()
        .last()
    else {
        return;
    };
    let result = function.declared_name().unwrap_or(function).value_type();
    if matches!(code.grammar, Grammar::Java | Grammar::Rust) || function.name() == "__init__" {
        return;
    }
    let mut add = |cost, value: &str, mut edits: Vec<Edit>| {
        if !leaves(last) {
            edits.extend(
                last.followed_by_statement(&format!("return {value}{}", code.terminator())),
            );
        }
        offers.statement(cost, edits);
    };
    if function.name() == "main" && code.grammar.is_c_family() {
        match function.child("type") {
            Some(written) if written.text() == "void" => {
                let mut edits = vec![written.becomes("int")];
                let bare = function
                    .descendants()
                    .filter(|it| it.is(Role::Return) && it.first().is_none());
                edits.extend(bare.map(|it| replace(it.range(), "return 0;")));
                add(1, "0", edits);
            }
            _ => add(6, "0", Vec::new()),
        }
    } else if !result.is(Base::Nothing) {
        let mut variables = function.variables();
        variables.retain(|it| {
            !it.is_function()
                && it.value_type.fits(result)
                && it.scope.contains(&(function.end() - 1))
        });
        for variable in variables.iter().filter(|it| it.name != "self").take(8) {
            let is_likely = last.mentions(variable) && !variable.is_counter;
            add(if is_likely { 2 } else { 5 }, &variable.name, Vec::new());
            if code.is_python() && variable.value_type.depth > 0 {
                add(4, &format!("len({})", variable.name), Vec::new());
            }
        }
        let plain: &[&str] = if code.is_python() {
            &["True", "False", "0", "-1"]
        } else {
            &["0", "1", "-1"]
        };
        for value in plain
            .iter()
            .filter(|_| result.may_be_number() || result.is(Base::Truth))
        {
            add(4, value, Vec::new());
        }
    }
}
