//! A missing first value, a hidden variable, and a short array.

use crate::changes::ChangeKind;
use crate::changes::cost::{CLASSIC, COMMON, LIKELY, POSSIBLE, UNLIKELY, doubt_if};
use crate::changes::offers::Offers;
use crate::changes::specifiers::letters_for;
use crate::syntax::{Base, Code, Edit, Grammar, Node, Origin, Role, Variable, insert, replace};

pub fn offer(code: &Code, offers: &mut Offers) {
    let mut all_zeroed = Vec::new();
    for variable in code
        .variables
        .iter()
        .filter(|variable| !variable.is_function())
    {
        if let Some(declarator) = unset_declarator(code, variable) {
            if declarator.kind() == "array_declarator" {
                clear_array(declarator, variable, offers);
            } else if may_be_read_unset(declarator, variable) {
                give_first_value(declarator, variable, offers);
                add_read(declarator, variable, offers);
                all_zeroed.push(starting_at(declarator, "0"));
            }
        }
        unhide(code, variable, offers);
    }
    offers.token(LIKELY, all_zeroed);
    for size in code
        .nodes()
        .filter(|node| node.is_size() && !node.is(Role::Mark))
    {
        enlarge(size, offers);
    }
}

/// That of a local variable of C's or C++'s, if it has no value and is used.
fn unset_declarator<'a>(code: &'a Code, variable: &Variable) -> Option<Node<'a>> {
    let name = code.node(variable.declared);
    let declarator = name
        .outwards()
        .find(|node| node.parent().is(Role::Declaration))?;
    let is_local = variable.origin == Origin::Local && name.enclosing(Role::Function).is_some();
    let is_unset = is_local && code.grammar.is_c_family() && declarator.child("value").is_none();
    (is_unset && !variable.uses.is_empty()).then_some(declarator)
}

fn starting_at(declarator: Node, value: &str) -> Edit {
    insert(declarator.end(), declarator.code.spaced("=") + value)
}

/// `int counts[10];` → `int counts[10] = {0};`
fn clear_array(declarator: Node, array: &Variable, offers: &mut Offers) {
    // An array whose size is a variable cannot have a first value.
    let is_fixed = declarator
        .variables()
        .iter()
        .all(|named| *named == array || named.is_constant);
    let is_text = array.value_type.base == Base::Character && array.value_type.depth == 1;
    if !is_fixed {
        return;
    }
    let value = if is_text { "\"\"" } else { "{0}" };
    let edits = vec![starting_at(declarator, value)];
    // Its first use is like `counts[i]++`, which needs the old value.
    let mut element = declarator.code.node(array.uses[0]);
    while element.parent().is(Role::Index) && element.parent().first() == Some(element) {
        element = element.parent();
    }
    let is_built_up = element.is_assigned() && element.user().operator() != "=";
    if element.is(Role::Index) && element.value_type().is_number() && is_built_up {
        offers.add(ChangeKind::UnsetArray, CLASSIC, edits);
    } else {
        offers.token(LIKELY, edits);
    }
}

/// The assignment by which a variable is first used, if that does not need its old value.
fn first_setting<'a>(code: &'a Code, variable: &Variable) -> Option<Node<'a>> {
    let setting = code.node(variable.uses[0]).giving()?;
    (setting.operator() == "=" && !setting.last()?.mentions(variable)).then_some(setting)
}

fn may_be_read_unset(declarator: Node, variable: &Variable) -> bool {
    let (code, block) = (declarator.code, declarator.parent().parent());
    let is_read_in = matches!(code.node(variable.uses[0]).user().operator(), ">>" | "&");
    let always_runs = |statement: Node| statement.parent() == block || statement.is(Role::For);
    let is_surely_set = first_setting(code, variable)
        .map(Node::statement)
        .is_some_and(always_runs);
    let is_plain = variable.value_type.is_number() || variable.value_type.is(Base::Truth);
    is_plain && !is_read_in && !is_surely_set
}

/// `int sum;` → `int sum = 0;`
fn give_first_value(declarator: Node, variable: &Variable, offers: &mut Offers) {
    let is_set_in_a_branch = first_setting(declarator.code, variable).is_some();
    for (value, cost) in [("0", CLASSIC), ("1", COMMON), ("-1", POSSIBLE)] {
        offers.token(
            cost + 3 * doubt_if(is_set_in_a_branch),
            vec![starting_at(declarator, value)],
        );
    }
}

/// A variable that nothing ever sets: `int n; f(n);` → `int n; scanf("%d", &n); f(n);`
fn add_read(declarator: Node, variable: &Variable, offers: &mut Offers) -> Option<()> {
    let (code, name) = (declarator.code, &variable.name);
    if variable
        .names_in(code)
        .any(|name| name.is_assigned() || name.user().operator() == "&")
    {
        return None;
    }
    let letters = letters_for(variable.written_type_in(code), code.grammar)?;
    let read = match code.grammar {
        Grammar::Cpp if !code.has_token("scanf") => format!("std::cin >> {name};"),
        _ => format!("scanf(\"%{letters}\", &{name});"),
    };
    let first_use = code.node(variable.uses[0]);
    let statements = declarator.parent().parent().statements();
    let user = statements
        .into_iter()
        .find(|statement| statement.contains(first_use))?;
    offers.statement(COMMON, user.preceded_by_statement(&read));
    Some(())
}

/// `int size = 0;` → `size = 0;`, where a variable or a field further out has that name.
fn unhide(code: &Code, variable: &Variable, offers: &mut Offers) {
    let name = code.node(variable.declared);
    let declaration = name.parent().parent();
    let is_hidden = |other: &&Variable| other.name == variable.name && *other != variable;
    if declaration.is(Role::Declaration)
        && declaration.declarators().len() == 1
        && name.giving().is_some()
        && declaration.visible().iter().any(is_hidden)
    {
        offers.token(COMMON, vec![replace(declaration.start()..name.start(), "")]);
    }
}

/// `int a[10]` → `int a[11]` or `int a[1000]`, and `int a[n]` → `int a[n + 1]`.
fn enlarge(size: Node, offers: &mut Offers) {
    const ROOMY: u32 = 1000;
    // Ten times more would not fit on the stack.
    const MOST_TO_MULTIPLY: u32 = 10_000;
    if let Ok(count) = size.text().parse::<u32>() {
        offers.rewrite(size, LIKELY, (u64::from(count) + 1).to_string());
        if count <= MOST_TO_MULTIPLY {
            offers.rewrite(size, LIKELY, (count * 10).max(ROOMY).to_string());
        }
        return;
    }
    offers.slip(size, LIKELY, size.followed_by("+", "1"));
    offers.slip(size, UNLIKELY, size.followed_by("*", "2"));
    if size.code.grammar == Grammar::Java {
        // Its length shows, so it can also be too long.
        offers.slip(size, POSSIBLE, size.followed_by("-", "1"));
    } else {
        // `int n; int a[n]; scanf("%d", &n);` takes the size before it has been read.
        let is_unset = |variable: &&Variable| {
            unset_declarator(size.code, variable).is_some()
                && size.contains(size.code.node(variable.uses[0]))
        };
        if size.variables().iter().any(is_unset) {
            let edits = vec![size.becomes(ROOMY.to_string())];
            offers.add(ChangeKind::UnsetArray, CLASSIC, edits);
        } else {
            offers.rewrite(size, POSSIBLE, ROOMY.to_string());
        }
    }
}
