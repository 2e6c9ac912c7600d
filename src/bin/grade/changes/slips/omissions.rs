//! Statements that are missing, and can be written without a solution: a jump, a first value, an
//! update or a `return`.

use crate::changes::ChangeKind;
use crate::changes::cost::{CLASSIC, COMMON, LIKELY, PLAUSIBLE, POSSIBLE, RARE, UNLIKELY};
use crate::changes::offers::Offers;
use crate::syntax::{Base, Code, Edit, Grammar, Node, Role, Tag, Variable, leaves};

/// How many of a function's variables are tried as its result.
const MOST_RESULTS: usize = 8;
/// How many of the solutions' divisors are tried, on how many amounts. A divisor that is no number
/// is tried as so many of the student's variables.
const MOST_DIVISORS: usize = 4;
const MOST_AMOUNTS: usize = 20;
const MOST_NAMES: usize = 5;

pub fn offer(node: Node, offers: &mut Offers) {
    match node.role() {
        Role::If | Role::Else => {
            add_jump(node, offers);
            keep_best(node, offers);
        }
        Role::Jump => other_jump(node, offers),
        Role::Function if node.name() == "main" && node.code.grammar.is_c_family() => {
            return_success(node, offers)
        }
        Role::Function => {
            add_return(node, offers);
            add_start(node, offers);
        }
        Role::Call => {
            close_file(node, offers);
        }
        _ if node.has(Tag::Case) => end_case(node, offers),
        _ => {}
    }
}

/// The last of some statements, if one more after it would be reached.
fn open_end(statements: Vec<Node>) -> Option<Node> {
    statements.last().copied().filter(|last| !leaves(*last))
}

/// `case 1: f();` → `case 1: f(); break;`
fn end_case(case: Node, offers: &mut Offers) {
    if let Some(last) = open_end(case.statements()) {
        offers.repeatable(
            ChangeKind::Statement,
            last,
            COMMON,
            last.followed_by_statement("break;"),
        );
    }
}

/// A file that is never closed loses its last lines: `out.print(x);` → `out.print(x); out.close();`
fn close_file(opening: Node, offers: &mut Offers) -> Option<()> {
    let class = opening.child("type")?.text();
    let writes = class.ends_with("Writer") || class.ends_with("OutputStream");
    if !writes || !opening.is_stored() {
        return None;
    }
    let file = opening.parent().first()?.variable()?;
    let closing = format!("{}.close()", file.name);
    let block = opening.code.node(file.declared).enclosing(Role::Block)?;
    let last_use = block
        .statements()
        .into_iter()
        .rfind(|statement| statement.mentions(file))?;
    if !block.text().contains(&closing) {
        offers.statement(
            COMMON,
            last_use.followed_by_statement(&format!("{closing};")),
        );
    }
    Some(())
}

/// In a loop, `if (x > best) { at = i; }` → `if (x > best) { at = i; best = x; }`
fn keep_best(branch: Node, offers: &mut Offers) -> Option<()> {
    let code = branch.code;
    let test = branch.child("condition")?.bare();
    let (left, right) = test
        .sides()
        .filter(|_| test.operator().starts_with(['<', '>']))?;
    let search = branch.enclosing_loop()?;
    let last = open_end(branch.inner_statements())?;
    for (best, value) in [(left, right), (right, left)] {
        let Some(variable) = best.variable() else {
            continue;
        };
        let is_updated = variable
            .uses_in(code)
            .any(|name| search.contains(name) && name.is_assigned());
        if !variable.is_constant && !variable.is_counter && !is_updated && !value.is(Role::Number) {
            let update = code.assignment(best.text(), "=", value.text());
            offers.statement(LIKELY, last.followed_by_statement(&update));
        }
    }
    Some(())
}

/// Where a solution takes remainders and the student does not: `shift(k);` → `k %= n; shift(k);`
pub fn wrap_round(code: &Code, solutions: &[Code], offers: &mut Offers) {
    let remainders = solutions
        .iter()
        .flat_map(Code::nodes)
        .filter(|node| matches!(node.operator(), "%" | "%="));
    let divisors = remainders
        .filter_map(Node::last)
        .filter(|divisor| divisor.value_type().is(Base::Whole));
    let divisors = Vec::from_iter(divisors.take(MOST_DIVISORS));
    if divisors.is_empty() || code.has_token("%") {
        return;
    }
    let is_whole = |variable: &&Variable| variable.value_type.is(Base::Whole);
    for amount in code.variables.iter().filter(is_whole).take(MOST_AMOUNTS) {
        let Some(place) = first_to_use(code, amount) else {
            continue;
        };
        let mut others = place.visible();
        others.retain(|other| is_whole(other) && !other.is_function() && *other != amount);
        for divisor in &divisors {
            let texts = match divisor.role() {
                Role::Number => vec![divisor.text()],
                _ => others
                    .iter()
                    .take(MOST_NAMES)
                    .map(|other| other.name.as_str())
                    .collect(),
            };
            for text in texts {
                let statement = code.assignment(&amount.name, "%=", text);
                offers.statement(POSSIBLE, place.preceded_by_statement(&statement));
            }
        }
    }
}

/// The whole statement that first reads an amount, if that is set only once.
fn first_to_use<'a>(code: &'a Code, amount: &'a Variable) -> Option<Node<'a>> {
    let settings = amount
        .uses_in(code)
        .filter(|name| name.is_assigned())
        .count();
    if amount.is_function() || amount.is_constant || amount.is_counter || settings > 1 {
        return None;
    }
    let is_set = |name: &Node| name.is_assigned() || matches!(name.user().operator(), "&" | ">>");
    let first = amount.uses_in(code).find(|name| !is_set(name))?;
    first
        .ancestors()
        .filter(|outer| outer.is_statement() && outer.id > amount.declared)
        .last()
}

/// `if (found) { show(); }` → `if (found) { show(); break; }`, or the same with `continue` or
/// `return`.
fn add_jump(branch: Node, offers: &mut Offers) {
    let is_else_if = |last: &Node| last.is(Role::If) && last.parent() == branch;
    let Some(last) = open_end(branch.inner_statements()).filter(|last| !is_else_if(last)) else {
        return;
    };
    let mut add = |cost, jump: &str| {
        let statement = format!("{jump}{}", branch.code.terminator());
        offers.statement(cost, last.followed_by_statement(&statement));
    };
    let repeats_it = |outer: Node| {
        outer.role().is_loop() && outer.body().is_some_and(|body| body.contains(branch))
    };
    if branch.ancestors().any(repeats_it) {
        add(PLAUSIBLE, "break");
        add(RARE, "continue");
    }
    if let Some(function) = branch
        .enclosing(Role::Function)
        .filter(|_| last.only_prints())
    {
        match function.child("type").map(Node::text) {
            Some("void") | None => add(POSSIBLE, "return"),
            Some(_) if function.name() == "main" => add(POSSIBLE, "return 0"),
            Some(_) => {}
        }
    }
}

/// `break` → `continue`, or the other way round.
fn other_jump(jump: Node, offers: &mut Offers) {
    if let Some(keyword) = jump.mark().filter(|_| jump.enclosing_loop().is_some()) {
        let other = if keyword.text() == "break" {
            "continue"
        } else {
            "break"
        };
        offers.rewrite(keyword, PLAUSIBLE, other);
    }
}

/// In Python, `found.append(x)` → `found = []; found.append(x)`, where nothing starts it.
fn add_start(function: Node, offers: &mut Offers) -> Option<()> {
    let body = function.body().filter(|_| function.code.is_python())?;
    for name in body.descendants().filter(|node| node.is(Role::Name)) {
        let is_namesake = |node: Node| node.is(Role::Name) && node.text() == name.text();
        let parent = name.parent();
        let is_unstarted = if name.variable().is_none() {
            name.is_assigned() || (name.field() == "object" && parent.parent().is(Role::Call))
        } else {
            // Its first assignment needs its old value: `total = total + x`.
            let is_built_up =
                parent.operator() != "=" || parent.last()?.descendants().any(is_namesake);
            name.is_declared_here() && parent.is(Role::Assignment) && is_built_up
        };
        if is_unstarted {
            let mut statements = body.statements().into_iter();
            let first = statements.find(|statement| statement.descendants().any(is_namesake))?;
            for value in ["[]", "0", "1", "\"\"", "()", "{}"] {
                let start = format!("{} = {value}", name.text());
                offers.statement(PLAUSIBLE, first.preceded_by_statement(&start));
            }
        }
    }
    Some(())
}

/// The edits that end a function with a `return`. There are none if it cannot come to its end.
fn returning(function: Node, value: &str) -> Vec<Edit> {
    let statement = format!("return {value}{}", function.code.terminator());
    let last = open_end(function.inner_statements());
    last.map(|last| last.followed_by_statement(&statement))
        .unwrap_or_default()
}

/// `void main() { … }` → `int main() { … return 0; }`
fn return_success(main: Node, offers: &mut Offers) {
    if main.inner_statements().is_empty() {
        return;
    }
    let Some(void) = main
        .child("type")
        .filter(|written| written.text() == "void")
    else {
        offers.statement(UNLIKELY, returning(main, "0"));
        return;
    };
    let mut edits = vec![void.becomes("int")];
    for bare in main
        .descendants()
        .filter(|node| node.is(Role::Return) && node.first().is_none())
    {
        edits.push(bare.becomes("return 0;"));
    }
    edits.extend(returning(main, "0"));
    offers.statement(CLASSIC, edits);
}

/// `int f() { int sum = …; }` → `int f() { int sum = …; return sum; }`
fn add_return(function: Node, offers: &mut Offers) {
    let (code, result) = (function.code, function.result_type());
    // Their compilers refuse a function that lacks one.
    let is_checked = matches!(code.grammar, Grammar::Java | Grammar::Rust);
    let Some(last) = function.inner_statements().pop() else {
        return;
    };
    if is_checked || result.is(Base::Nothing) {
        return;
    }
    let mut variables = function.variables();
    variables.retain(|variable| {
        let lasts_to_the_end = variable.scope.contains(&(function.end() - 1));
        !variable.is_function()
            && variable.name != "self"
            && variable.value_type.fits(result)
            && lasts_to_the_end
    });
    for variable in variables.into_iter().take(MOST_RESULTS) {
        let was_just_worked_on = last.mentions(variable) && !variable.is_counter;
        offers.statement(
            if was_just_worked_on { COMMON } else { POSSIBLE },
            returning(function, &variable.name),
        );
        if code.is_python() && variable.value_type.depth > 0 {
            offers.statement(
                PLAUSIBLE,
                returning(function, &format!("len({})", variable.name)),
            );
        }
    }
    if result.may_be_number() || result.is(Base::Truth) {
        let plain = if code.is_python() {
            "True False 0 -1"
        } else {
            "0 1 -1"
        };
        for value in plain.split(' ') {
            offers.statement(PLAUSIBLE, returning(function, value));
        }
    }
}
