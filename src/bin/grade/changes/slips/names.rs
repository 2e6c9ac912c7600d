//! The wrong variable, field or function, and two things that have changed places.

use super::values::{is_label, is_size};
use crate::changes::counterparts::parameter_types;
use crate::changes::offers::Offers;
use crate::syntax::{Base, Code, Grammar, Node, Origin, Role, Variable, power};

/// How many other variables are tried in the place of one.
const MOST_OTHERS: usize = 6;

/// Functions and constants of the libraries that are taken for each other.
const CONFUSED: [&[&str]; 27] = [
    &["min", "max"],
    &["fmin", "fmax"],
    &["floor", "ceil", "round"],
    &["sin", "cos", "tan"],
    &["log", "log10"],
    &["toupper", "tolower"],
    &["isupper", "islower"],
    &["isalpha", "isdigit", "isalnum"],
    &["upper", "lower"],
    &["toUpperCase", "toLowerCase"],
    &["isUpperCase", "isLowerCase"],
    &["isLetter", "isDigit", "isLetterOrDigit"],
    &["equals", "equalsIgnoreCase"],
    &["indexOf", "lastIndexOf"],
    &["startsWith", "endsWith"],
    &["startswith", "endswith"],
    &["find", "rfind"],
    &["next", "nextLine"],
    &["nextFloat", "nextDouble"],
    &["append", "extend"],
    &["any", "all"],
    &["keys", "values", "items"],
    &["strip", "lstrip", "rstrip"],
    &["front", "back"],
    &["strcpy", "strcat"],
    &["MAX_VALUE", "MIN_VALUE"],
    &["INT_MAX", "INT_MIN"],
];

pub fn offer(node: Node, offers: &mut Offers) {
    match node.role() {
        Role::Name => match node.variable() {
            Some(variable) => other_variables(node, variable, offers),
            None => other_library_names(node, offers),
        },
        Role::Number => variable_for_number(node, offers),
        Role::Binary | Role::Assignment => swap_sides(node, offers),
        Role::Arguments | Role::Parameters => swap_in_list(node, offers),
        Role::Index => swap_indexes(node, offers),
        Role::Choice => {
            if let [first, second, last] = node.parts()[..] {
                let chosen = if node.code.is_python() { first } else { second };
                offers.token(4, chosen.swapped_with(last));
            }
        }
        _ if matches!(node.kind(), "expression_list" | "tuple" | "pattern_list") => {
            swap_in_list(node, offers);
        }
        _ => {}
    }
    if node.is_statement() {
        exchange_variables(node, offers);
    }
}

fn other_variables(name: Node, variable: &Variable, offers: &mut Offers) {
    let code = name.code;
    let is_counted = name.statement().is(Role::ForEach) && name.field() == "left";
    if name.is_declared_here() && (!name.is_assigned() || is_counted) {
        return;
    }
    let others = if name.is_selected() {
        let class = code.node(variable.declared).enclosing(Role::Class);
        let is_sibling = |other: &&Variable| {
            other.origin == variable.origin
                && code.node(other.declared).enclosing(Role::Class) == class
        };
        code.variables.iter().filter(is_sibling).collect()
    } else {
        name.visible()
    };
    let mut ranked = Vec::new();
    for other in others {
        let is_excluded = other.name == variable.name
            || matches!(
                other.name.as_str(),
                "main" | "self" | "args" | "argv" | "argc"
            )
            || variable.name == "self"
            || (other.is_constant && name.is_assigned());
        let is_excluded = is_excluded || !is_declared_alike(code, variable, other);
        if other.can_replace(variable) && !is_excluded && !makes_sides_alike(name, &other.name) {
            let distance = distance_to(name, other);
            ranked.push((cost_of_other(name, variable, other), distance, &other.name));
        }
    }
    ranked.sort();
    for (cost, _, other) in ranked.into_iter().take(MOST_OTHERS) {
        offers.rewrite(name, cost, other);
    }
    let is_start = name.is_stored() || name.is_subscript();
    if is_start && variable.value_type.is(Base::Whole) {
        offers.rewrite(name, 7, "0");
    }
}

/// What Java asks beyond the rough types: the same type arguments, or the same parameters.
fn is_declared_alike(code: &Code, variable: &Variable, other: &Variable) -> bool {
    if code.grammar != Grammar::Java {
        return true;
    }
    let [own, theirs] = [variable, other].map(|it| code.node(it.declared).parent());
    if variable.is_function() {
        return !theirs.is_constructor() && parameter_types(own) == parameter_types(theirs);
    }
    let arguments = |it: &Variable| {
        let written = code.node(it.written_type?).text();
        let arguments = written.find('<').map_or("", |start| &written[start..]);
        (written != "var").then(|| arguments.replace(' ', ""))
    };
    let both = arguments(variable).zip(arguments(other));
    both.is_none_or(|(own, theirs)| own == theirs)
}

/// Whether it would give `a < a` or `a = a`.
fn makes_sides_alike(name: Node, other: &str) -> bool {
    let user = name.user();
    let is_pointless = user.is_comparison() || matches!(user.operator(), "=" | "-" | "/" | "%");
    is_pointless && user.parts().iter().any(|side| side.text() == other)
}

/// How many nodes away a variable is last or next named.
fn distance_to(place: Node, variable: &Variable) -> usize {
    let named = variable.uses.iter().chain([&variable.declared]);
    named
        .map(|id| id.abs_diff(place.id))
        .min()
        .unwrap_or_default()
}

fn cost_of_other(name: Node, variable: &Variable, other: &Variable) -> u8 {
    let code = name.code;
    let is_running = |counter: &Variable| {
        let mut loops = name.ancestors().filter(|it| it.role().is_loop());
        loops.any(|it| {
            let first = it.first().filter(|first| it.body() != Some(*first));
            first.is_some_and(|first| {
                first.mentions(counter) || first.contains(code.node(counter.declared))
            })
        })
    };
    let stem = |name: &str| name.trim_end_matches(|it: char| it.is_ascii_digit()).len();
    let is_numbered_alike =
        variable.name[..stem(&variable.name)] == other.name[..stem(&other.name)];
    let is_read = |&id: &usize| !code.node(id).is_assigned();
    let mut cost: u8 = match (variable.is_counter, other.is_counter) {
        (true, true) if is_running(other) => 3,
        (true, false) if is_numbered_alike => 3,
        (_, true) if !is_running(other) => 7,
        (false, false) if is_numbered_alike || variable.value_type.depth > 0 => 3,
        (false, false) => 4,
        _ => 5,
    };
    if !other.uses.iter().any(is_read) && !name.is_assigned() {
        cost -= 1;
    } else if name.is_assigned() || name.user().operator() == "&" {
        cost += 2;
    }
    let is_own_loop = variable.is_counter && name.statement().is(Role::For) && {
        let first = name.statement().first();
        first.is_some_and(|it| it.variables().first() == Some(&variable))
    };
    if is_own_loop {
        cost += 4;
    } else if variable.is_counter && name.statement().is(Role::For) && is_running(other) {
        cost -= 1;
    }
    cost + u8::from(variable.value_type != other.value_type)
}

/// Whether it names a function that is called with one argument.
fn is_over_list(name: Node) -> bool {
    name.field() == "function" && name.parent().arguments().len() == 1
}

fn other_library_names(name: Node, offers: &mut Offers) {
    let grammar = name.code.grammar;
    for group in CONFUSED.iter().filter(|it| it.contains(&name.text())) {
        for &other in *group {
            offers.rewrite(name, 3, other);
        }
    }
    match (name.text(), grammar) {
        ("abs", Grammar::C | Grammar::Cpp) => offers.rewrite(name, 1, "fabs"),
        ("fabs", Grammar::C) => offers.rewrite(name, 4, "abs"),
        ("int", Grammar::Python) => {
            offers.rewrite(name, 3, "float");
            offers.rewrite(name, 5, "round");
        }
        ("float" | "round", Grammar::Python) => offers.rewrite(name, 4, "int"),
        ("sum" | "len" | "min" | "max", Grammar::Python) if is_over_list(name) => {
            // A length is nearly always meant, unless it is divided by another.
            let is_divided =
                name.parent().field() == "left" && name.parent().parent().operator() == "/";
            match name.text() {
                "sum" => offers.rewrite(name, 5, "len"),
                "len" if !is_divided => {}
                _ => offers.rewrite(name, if is_divided { 3 } else { 5 }, "sum"),
            }
        }
        ("list", Grammar::Python) => offers.rewrite(name, 5, "tuple"),
        ("tuple" | "set", Grammar::Python) => offers.rewrite(name, 5, "list"),
        _ => {}
    }
    // Python finds a misspelt variable only when the line runs.
    let is_keyword = name.parent().kind() == "keyword_argument" && name.field() == "name";
    let is_imported = name.statement().kind().starts_with("import");
    if grammar == Grammar::Python && !name.is_selected() && !is_keyword && !is_imported {
        let is_value = name.field() != "function" && name.field() != "object";
        for other in name.visible() {
            let spelling = strsim::osa_distance(name.text(), &other.name);
            if spelling * 3 <= name.text().len() || other.name.eq_ignore_ascii_case(name.text()) {
                offers.rewrite(name, 1, &other.name);
            } else if is_value && !other.is_function() {
                offers.rewrite(name, 3, &other.name);
            }
        }
        for built_in in [
            "len",
            "list",
            "tuple",
            "range",
            "print",
            "sorted",
            "enumerate",
        ] {
            if !is_value && strsim::osa_distance(name.text(), built_in) == 1 {
                offers.rewrite(name, 2, built_in);
            }
        }
        match name.text() {
            "true" => offers.rewrite(name, 1, "True"),
            "false" => offers.rewrite(name, 1, "False"),
            "none" | "null" => offers.rewrite(name, 1, "None"),
            _ => {}
        }
    }
}

/// A number that was right for one example only.
fn variable_for_number(number: Node, offers: &mut Offers) {
    let is_plain = matches!(number.text(), "0" | "1");
    let is_start = number.is_stored() && number.is_in_loop_header();
    if is_size(number) || is_label(number) || (is_plain && !is_start && !number.is_subscript()) {
        return;
    }
    let mut others = number.visible();
    others.retain(|other| {
        !other.is_function()
            && other.value_type.fits(number.value_type())
            && !makes_sides_alike(number, &other.name)
    });
    others.sort_by_key(|other| distance_to(number, other));
    let cost = if !is_plain && number.is_in_loop_header() {
        4
    } else {
        7
    };
    for other in others.into_iter().take(3) {
        offers.rewrite(number, cost, &other.name);
    }
}

fn swap_sides(node: Node, offers: &mut Offers) {
    let Some((left, right)) = node.sides() else {
        return;
    };
    let is_place = |side: Node| match side.role() {
        Role::Name => side.variable().is_some_and(|it| !it.is_constant),
        Role::Index | Role::Access => true,
        _ => side.is(Role::Unary) && side.operator() == "*",
    };
    let cost = match node.operator() {
        "=" if is_place(right) && !left.is_declared_here() => 3,
        "-" | "/" | "//" | "%" | "**" if !right.is(Role::Number) => 4,
        "+" if !node.value_type().may_be_number() && node.code.grammar != Grammar::C => 4,
        "&&" | "and" | "||" | "or" if left.descendants().any(|it| it.is(Role::Index)) => 5,
        _ => return,
    };
    let holds_together = left.power() > node.power() || node.power() == power::LOOSEST;
    let are_numbers = left.value_type().is_number() && right.value_type().is_number();
    let is_joined = node.operator() == "+";
    if holds_together && (are_numbers || is_joined || left.value_type().fits(right.value_type())) {
        offers.token(cost, left.swapped_with(right));
    }
}

fn swap_in_list(list: Node, offers: &mut Offers) {
    let items = list.parts();
    let type_of = |item: Node| match list.role() {
        Role::Parameters => item.declared_name().unwrap_or(item).value_type(),
        _ => item.value_type(),
    };
    let is_movable = |item: Node| {
        let is_format = item.is(Role::Text) && list.parent().called().ends_with('f');
        !is_format && item.text() != "self" && item.kind() != "keyword_argument"
    };
    for (index, &first) in items.iter().enumerate().take(8) {
        for (gap, &second) in items[index + 1..].iter().enumerate().take(3) {
            if is_movable(first) && is_movable(second) && type_of(first).fits(type_of(second)) {
                offers.token(if gap == 0 { 3 } else { 5 }, first.swapped_with(second));
            }
        }
        // One that stands two places from where it belongs.
        if let [_, second, third, ..] = items[index..]
            && [first, second, third].iter().all(|it| is_movable(*it))
            && type_of(first) == type_of(second)
            && type_of(first) == type_of(third)
            && !list.parent().called().ends_with('f')
        {
            for order in [[second, third, first], [third, first, second]] {
                let places = [first, second, third].into_iter().zip(order);
                offers.token(
                    6,
                    places.map(|(old, new)| old.becomes(new.text())).collect(),
                );
            }
        }
    }
}

fn swap_indexes(node: Node, offers: &mut Offers) {
    let inner = node.first().and_then(Node::subscript);
    if let Some((row, column)) = inner.zip(node.subscript()) {
        offers.slip(node, 3, row.swapped_with(column));
    }
}

/// Two variables that have each other's places throughout a statement.
fn exchange_variables(statement: Node, offers: &mut Offers) {
    let names: Vec<Node> = match statement.role() {
        Role::Simple | Role::Return => statement.descendants().collect(),
        Role::If => statement
            .first()
            .iter()
            .flat_map(|it| it.descendants())
            .collect(),
        _ => return,
    };
    let Some(whole) = names.first() else {
        return;
    };
    let variables = whole.variables();
    for (index, first) in variables.iter().enumerate().take(5) {
        for second in variables[index + 1..].iter().take(4) {
            let is_field = |it: &Variable| it.origin == Origin::Field;
            if first.value_type != second.value_type
                || !first.can_replace(second)
                || is_field(first) != is_field(second)
            {
                continue;
            }
            let mut edits = Vec::new();
            for name in &names {
                if name.variable() == Some(first) {
                    edits.push(name.becomes(&second.name));
                } else if name.variable() == Some(second) {
                    edits.push(name.becomes(&first.name));
                }
            }
            offers.token(7, edits);
        }
    }
}
