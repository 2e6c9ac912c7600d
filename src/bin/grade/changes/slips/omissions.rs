//! Statements that are missing, and can be written without a solution: a jump, a first value, a reset,
//! a step or a `return`.

use crate::changes::ChangeKind;
use crate::changes::offers::Offers;
use crate::syntax::{Base, Code, Edit, Grammar, Node, Role, insert, leaves, replace};

pub fn offer(node: Node, offers: &mut Offers) {
    match node.role() {
        Role::If | Role::Else => {
            add_jump(node, offers);
            keep_best(node, offers);
        }
        Role::Jump => other_jump(node, offers),
        Role::Function => {
            add_return(node, offers);
            add_start(node, offers);
        }
        Role::Call => {
            close_file(node, offers);
        }
        Role::While | Role::For | Role::ForEach => {
            reset_in_loop(node, offers);
            add_step(node, offers);
            add_update(node, offers);
        }
        _ => {}
    }
    if matches!(
        node.kind(),
        "case_statement" | "switch_block_statement_group"
    ) && let Some(&last) = node.statements().last()
        && !leaves(last)
    {
        let edits = last.followed_by_statement("break;");
        offers.repeatable(ChangeKind::Statement, last, 2, edits);
    }
}

/// A file that is written and never closed, so that its last lines are lost: `out.close();`.
fn close_file(opening: Node, offers: &mut Offers) -> Option<()> {
    let code = opening.code;
    let class = opening.child("type").map_or("", Node::text);
    let writes = class.ends_with("Writer") || class.ends_with("OutputStream");
    if !writes || !opening.is_stored() {
        return None;
    }
    let file = opening.parent().first()?.variable()?;
    let closing = format!("{}.close()", file.name);
    let block = code.node(file.declared).enclosing(Role::Block)?;
    let statements = block.statements();
    let last_use = statements.iter().rfind(|it| it.mentions(file))?;
    if !block.text().contains(&closing) {
        offers.statement(
            2,
            last_use.followed_by_statement(&(closing + code.terminator())),
        );
    }
    Some(())
}

/// A search that compares with the best so far, and never updates that.
fn keep_best(branch: Node, offers: &mut Offers) -> Option<()> {
    let code = branch.code;
    let test = branch.child("condition")?.bare();
    let (left, right) = test
        .sides()
        .filter(|_| test.operator().starts_with(['<', '>']))?;
    let search = branch.ancestors().find(|it| it.role().is_loop())?;
    let last = branch
        .body()?
        .statements()
        .pop()
        .filter(|it| !leaves(*it))?;
    for (best, value) in [(left, right), (right, left)] {
        let Some(variable) = best
            .variable()
            .filter(|it| !it.is_constant && !it.is_counter)
        else {
            continue;
        };
        let mut uses = variable.uses.iter().map(|&id| code.node(id));
        if !value.is(Role::Number) && !uses.any(|it| search.contains(it) && it.is_assigned()) {
            let update = [
                best.text(),
                &code.spaced("="),
                value.text(),
                code.terminator(),
            ];
            offers.statement(3, last.followed_by_statement(&update.concat()));
        }
    }
    Some(())
}

/// A `while` loop that does not move on.
fn add_step(repeat: Node, offers: &mut Offers) {
    let code = repeat.code;
    let (Some(test), Some(body)) = (repeat.child("condition"), repeat.body()) else {
        return;
    };
    let statements = body.statements();
    let Some(last) = statements
        .last()
        .filter(|it| repeat.is(Role::While) && !leaves(**it))
    else {
        return;
    };
    for variable in test.variables() {
        let mut uses = variable.uses.iter().map(|&id| code.node(id));
        let is_changed = uses.any(|it| repeat.contains(it) && it.is_assigned());
        if !is_changed && !variable.is_constant && variable.value_type.is(Base::Whole) {
            for (operator, cost) in [("+=", 4), ("-=", 5)] {
                let step = [
                    &variable.name,
                    &code.spaced(operator),
                    "1",
                    code.terminator(),
                ];
                offers.statement(cost, last.followed_by_statement(&step.concat()));
            }
        }
    }
}

/// A `for` loop with nothing after its second semicolon.
fn add_update(repeat: Node, offers: &mut Offers) -> Option<()> {
    let test = repeat.child("condition")?;
    let heading = repeat.code.text.get(test.end()..repeat.body()?.start())?;
    if !repeat.is(Role::For) || repeat.child("update").is_some() {
        return None;
    }
    let end = test.end() + heading.rfind(')')?;
    for variable in test.variables() {
        if !variable.is_constant && variable.value_type.is(Base::Whole) {
            for (operator, cost) in [("++", 2), ("--", 3)] {
                let edit = insert(end, format!("{}{operator}", variable.name));
                offers.statement(cost, vec![edit]);
            }
        }
    }
    Some(())
}

/// An amount that should wrap round, where a solution takes remainders and the student does not.
pub fn wrap_round(code: &Code, solutions: &[Code], offers: &mut Offers) {
    let divisors = |file| -> Vec<Node> {
        let all = Code::nodes(file).filter(|it| matches!(it.operator(), "%" | "%="));
        all.filter_map(Node::last)
            .filter(|it| it.value_type().is(Base::Whole))
            .collect()
    };
    let wanted: Vec<Node> = solutions.iter().flat_map(divisors).take(4).collect();
    if wanted.is_empty() || code.has_token("%") {
        return;
    }
    for amount in code
        .variables
        .iter()
        .filter(|it| it.value_type.is(Base::Whole))
        .take(20)
    {
        let mut uses = amount.uses.iter().map(|&id| code.node(id));
        let is_read_in = |it: &Node| matches!(it.user().operator(), "&" | ">>");
        let is_fixed = !amount.is_function()
            && !amount.is_constant
            && !amount.is_counter
            && uses.clone().filter(|it| it.is_assigned()).count() <= 1;
        let Some(first) = uses
            .find(|it| !it.is_assigned() && !is_read_in(it))
            .filter(|_| is_fixed)
        else {
            continue;
        };
        let in_scope = first
            .ancestors()
            .filter(|it| it.is_statement() && it.id > amount.declared);
        let Some(place) = in_scope.last() else {
            continue;
        };
        let mut others = place.visible();
        others.retain(|it| it.value_type.is(Base::Whole) && !it.is_function() && *it != amount);
        for divisor in &wanted {
            let texts = match divisor.role() {
                Role::Number => vec![divisor.text()],
                _ => others.iter().take(5).map(|it| it.name.as_str()).collect(),
            };
            for text in texts {
                let statement = [&amount.name, &code.spaced("%="), text, code.terminator()];
                offers.statement(5, place.preceded_by_statement(&statement.concat()));
            }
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
    if leaves(last) || last.is(Role::If) && last.parent() == control {
        return;
    }
    let mut add = |cost, statement: &str| {
        let statement = format!("{statement}{}", code.terminator());
        offers.statement(cost, last.followed_by_statement(&statement));
    };
    let is_loop =
        |it: Node| it.role().is_loop() && it.body().is_some_and(|it| it.contains(control));
    if control.ancestors().any(is_loop) {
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
            .next_back();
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
            let is_else_if = |it: &Node| it.is(Role::If) && !it.parent().is(Role::Block);
            if let Some(last) = inside.last().filter(|it| !leaves(**it) && !is_else_if(it))
                && !last.parent().contains(changed)
            {
                // A branch within that one, such as for a new record, sees only some runs end.
                let mut around = branch.ancestors().take_while(|it| *it != outer);
                let is_nested = around.any(|it| it.is(Role::Block) && it != body);
                offers.statement(5 + u8::from(is_nested), last.followed_by_statement(&reset));
            }
        }
    }
}

/// In Python, a list or a total that is built up and was never started: `found = []`.
fn add_start(function: Node, offers: &mut Offers) -> Option<()> {
    let body = function.body().filter(|_| function.code.is_python())?;
    for name in body.descendants().filter(|it| it.is(Role::Name)) {
        let is_namesake = |it: Node| it.is(Role::Name) && it.text() == name.text();
        let parent = name.parent();
        let is_unstarted = match name.variable() {
            None => {
                name.is_assigned() || (name.field() == "object" && parent.parent().is(Role::Call))
            }
            Some(variable) => {
                let uses_itself = parent.last()?.descendants().any(is_namesake);
                let is_built_up = parent.operator() != "=" || uses_itself;
                variable.declared == name.id && parent.is(Role::Assignment) && is_built_up
            }
        };
        if is_unstarted {
            let mut statements = body.statements().into_iter();
            let first = statements.find(|it| it.descendants().any(is_namesake))?;
            for value in ["[]", "0", "1", "\"\"", "()", "{}"] {
                let start = format!("{} = {value}", name.text());
                offers.statement(4, first.preceded_by_statement(&start));
            }
        }
    }
    Some(())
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
    let result = function.result_type();
    if matches!(code.grammar, Grammar::Java | Grammar::Rust) {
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
