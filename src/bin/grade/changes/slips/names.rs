//! The wrong variable, field or function.

use super::values::is_case_label;
use crate::changes::cost::{CLASSIC, COMMON, DOUBT, LIKELY, PLAUSIBLE, POSSIBLE, RARE, doubt_if};
use crate::changes::counterparts::parameter_types;
use crate::changes::offers::Offers;
use crate::syntax::{Base, Code, Grammar, Node, Role, Tag, Variable, is_listed};

/// How many other variables are tried in the place of a name, and of a number.
const MOST_FOR_NAME: usize = 6;
const MOST_FOR_NUMBER: usize = 3;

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
    if node.is(Role::Name) {
        print_unused_result(node, offers);
    }
    match (node.role(), node.variable()) {
        (Role::Name, Some(variable)) => other_variables(node, variable, offers),
        (Role::Name, None) => {
            other_library_names(node, offers);
            if node.code.is_python() {
                other_built_in(node, offers);
                respell(node, offers);
                respell_method(node, offers);
            }
        }
        (Role::Number, _) => variable_for_number(node, offers),
        (Role::Text, _) => unquote(node, offers),
        _ => {}
    }
}

/// `print("total")` → `print(total)`
fn unquote(text: Node, offers: &mut Offers) {
    let name = text.text().trim_matches(['"', '\'']);
    if text.is_printed() && text.visible().iter().any(|variable| variable.name == name) {
        offers.rewrite(text, PLAUSIBLE, name);
    }
}

/// `print(sum)` → `print(total)`, where nothing uses `total`. A print takes any type, so the two
/// need not be alike.
fn print_unused_result(printed: Node, offers: &mut Offers) {
    let parent = printed.parent();
    if !(parent.is(Role::Arguments) && parent.parent().is_print()) {
        return;
    }
    for result in printed.visible() {
        let has_value = printed.code.node(result.declared).giving().is_some();
        if has_value && result.uses.is_empty() {
            offers.rewrite(printed, PLAUSIBLE, &result.name);
        }
    }
}

/// `a[i]` → `a[j]`, or → `a[0]`
fn other_variables(name: Node, variable: &Variable, offers: &mut Offers) {
    let is_of_a_loop = name.statement().is(Role::ForEach) && name.field() == "left";
    if name.is_declared_here() && (!name.is_assigned() || is_of_a_loop) {
        return;
    }
    let others = if name.is_selected() {
        members_beside(name.code, variable)
    } else {
        name.visible()
    };
    let mut ranked = Vec::new();
    for other in others {
        if can_stand_in(name, variable, other) {
            ranked.push((
                cost_of_other(name, variable, other),
                distance_to(name, other),
                &other.name,
            ));
        }
    }
    ranked.sort();
    for (cost, _, other) in ranked.into_iter().take(MOST_FOR_NAME) {
        offers.rewrite(name, cost, other);
    }
    if (name.is_stored() || name.is_subscript()) && variable.value_type.is(Base::Whole) {
        offers.rewrite(name, RARE, "0");
    }
}

/// The fields of a field's class, or the methods of a method's.
fn members_beside<'a>(code: &'a Code, member: &Variable) -> Vec<&'a Variable> {
    let class_of = |variable: &Variable| code.node(variable.declared).enclosing(Role::Class);
    let is_beside =
        |other: &&Variable| other.origin == member.origin && class_of(other) == class_of(member);
    code.variables.iter().filter(is_beside).collect()
}

fn can_stand_in(name: Node, variable: &Variable, other: &Variable) -> bool {
    if other.name == variable.name
        || variable.name == "self"
        || is_listed("main self args argv argc", &other.name)
    {
        return false;
    }
    if other.is_constant && name.is_assigned() {
        return false;
    }
    other.can_replace(variable)
        && is_declared_alike(name.code, variable, other)
        && !makes_sides_alike(name, &other.name)
}

/// What Java asks beyond the rough types: the same type arguments, or the same parameters.
fn is_declared_alike(code: &Code, variable: &Variable, other: &Variable) -> bool {
    if code.grammar != Grammar::Java {
        return true;
    }
    if variable.is_function() {
        let [own, theirs] = [variable, other].map(|method| code.node(method.declared).parent());
        return !theirs.is_constructor() && parameter_types(own) == parameter_types(theirs);
    }
    let [own, theirs] = [variable, other].map(|variable| variable.written_type_in(code));
    let is_unknown = |written: &str| matches!(written, "" | "var");
    let arguments = |written: &str| {
        written
            .find('<')
            .map(|start| written[start..].replace(' ', ""))
    };
    is_unknown(own) || is_unknown(theirs) || arguments(own) == arguments(theirs)
}

/// Whether it would give `a < a` or `a = a`.
fn makes_sides_alike(name: Node, other: &str) -> bool {
    let user = name.user();
    let is_pointless = user.is_comparison() || matches!(user.operator(), "=" | "-" | "/" | "%");
    is_pointless && user.parts().iter().any(|side| side.text() == other)
}

/// How many nodes away a variable is last or next named.
fn distance_to(place: Node, variable: &Variable) -> usize {
    let distances = variable
        .names_in(place.code)
        .map(|name| name.id.abs_diff(place.id));
    distances.min().unwrap_or_default()
}

/// Whether a variable is the counter of a loop around a place.
fn is_counting_at(place: Node, counter: &Variable) -> bool {
    let declared = place.code.node(counter.declared);
    place
        .ancestors()
        .filter(|outer| outer.role().is_loop())
        .any(|repeat| {
            let start = repeat.first().filter(|first| repeat.body() != Some(*first));
            start.is_some_and(|start| start.mentions(counter) || start.contains(declared))
        })
}

fn cost_of_other(name: Node, variable: &Variable, other: &Variable) -> u8 {
    // As `sum1` and `sum2` are.
    let stem = |variable: &Variable| {
        variable
            .name
            .trim_end_matches(|last: char| last.is_ascii_digit())
            .to_owned()
    };
    let is_numbered_alike = stem(variable) == stem(other);
    let is_counting = is_counting_at(name, other);
    let mut cost = match (variable.is_counter, other.is_counter) {
        (true, true) if is_counting => LIKELY,
        (_, false) if is_numbered_alike => LIKELY,
        // Its loop has ended, or has not begun.
        (_, true) if !is_counting => RARE,
        (false, false) if variable.value_type.depth > 0 => LIKELY,
        (false, false) => PLAUSIBLE,
        _ => POSSIBLE,
    };
    let is_never_read = other.uses_in(name.code).all(Node::is_assigned);
    if is_never_read && !name.is_assigned() {
        cost -= DOUBT;
    } else if name.is_assigned() || name.user().operator() == "&" {
        cost += 2 * DOUBT;
    }
    let header = name.statement();
    if variable.is_counter && header.is(Role::For) {
        let counts_it = |start: Node| start.variables().first() == Some(&variable);
        if header.first().is_some_and(counts_it) {
            // A loop's own counter belongs in its header.
            cost += 4 * DOUBT;
        } else if is_counting {
            // An outer loop's counter is often a slip there: `for (j = 0; j < n; i++)`.
            cost -= DOUBT;
        }
    }
    cost + doubt_if(variable.value_type != other.value_type)
}

/// `min(a, b)` → `max(a, b)`
fn other_library_names(name: Node, offers: &mut Offers) {
    for group in CONFUSED.iter().filter(|group| group.contains(&name.text())) {
        for &other in *group {
            offers.rewrite(name, LIKELY, other);
        }
    }
    match (name.text(), name.code.grammar) {
        // This one drops the fraction.
        ("abs", Grammar::C | Grammar::Cpp) => offers.rewrite(name, CLASSIC, "fabs"),
        ("fabs", Grammar::C) => offers.rewrite(name, PLAUSIBLE, "abs"),
        _ => {}
    }
}

/// In Python, `int(text)` → `float(text)`, and `len(xs) / n` → `sum(xs) / n`.
fn other_built_in(name: Node, offers: &mut Offers) {
    let call = name.parent();
    let is_over_list = name.field() == "function" && call.arguments().len() == 1;
    let is_divided = call.field() == "left" && call.parent().operator() == "/";
    let others: &[(&str, u8)] = match name.text() {
        "int" => &[("float", LIKELY), ("round", POSSIBLE)],
        "float" | "round" => &[("int", PLAUSIBLE)],
        "sum" if is_over_list => &[("len", POSSIBLE)],
        "len" | "min" | "max" if is_over_list && is_divided => &[("sum", LIKELY)],
        "min" | "max" if is_over_list => &[("sum", POSSIBLE)],
        "list" => &[("tuple", POSSIBLE)],
        "tuple" | "set" => &[("list", POSSIBLE)],
        _ => &[],
    };
    for &(other, cost) in others {
        offers.rewrite(name, cost, other);
    }
}

/// `totl` → `total`, and `true` → `True`. Python finds an unknown name only when its line runs.
fn respell(name: Node, offers: &mut Offers) {
    if name.is_selected() || name.is_label() || name.statement().has(Tag::Import) {
        return;
    }
    let written = name.text();
    let is_value = !matches!(name.field(), "function" | "object");
    let mut meant = Vec::new();
    for other in name.visible() {
        let cost = match is_misspelt(written, &other.name) {
            true => CLASSIC,
            false if is_value && !other.is_function() => LIKELY,
            false => continue,
        };
        offers.rewrite(name, cost, &other.name);
        meant.push((cost, &other.name));
    }
    respell_throughout(name, &meant, offers);
    for built_in in "len list tuple range print sorted enumerate".split(' ') {
        if !is_value && strsim::osa_distance(written, built_in) == 1 {
            offers.rewrite(name, COMMON, built_in);
        }
    }
    match written {
        "true" => offers.rewrite(name, CLASSIC, "True"),
        "false" => offers.rewrite(name, CLASSIC, "False"),
        "none" | "null" => offers.rewrite(name, CLASSIC, "None"),
        _ => {}
    }
}

/// An unknown name is unknown in all its function. Its first use makes the offers for all of them.
fn respell_throughout(name: Node, meant: &[(u8, &String)], offers: &mut Offers) {
    let within = name.enclosing(Role::Function).unwrap_or(name.code.root());
    let mut uses = within.descendants().filter(|other| {
        let is_alike = other.is(Role::Name) && other.text() == name.text();
        is_alike && other.variable().is_none() && !other.is_selected() && !other.is_label()
    });
    if meant.is_empty() || uses.next() != Some(name) {
        return;
    }
    let all = Vec::from_iter(std::iter::once(name).chain(uses));
    for &(cost, other) in meant {
        offers.token(cost, all.iter().map(|it| it.becomes(other)).collect());
    }
}

/// `items.apend(x)` → `items.append(x)`
fn respell_method(name: Node, offers: &mut Offers) {
    let written = name.text();
    let methods = name.code.table().library.methods;
    if !name.is_selected() || is_listed(methods, written) {
        return;
    }
    for method in methods.split_whitespace() {
        if is_misspelt(written, method) {
            offers.rewrite(name, COMMON, method);
        }
    }
}

/// One letter in three may be wrong.
fn is_misspelt(written: &str, meant: &str) -> bool {
    strsim::osa_distance(written, meant) * 3 <= written.len() || meant.eq_ignore_ascii_case(written)
}

/// A number that was right for one example only: `i < 5` → `i < n`
fn variable_for_number(number: Node, offers: &mut Offers) {
    let is_plain = matches!(number.text(), "0" | "1");
    let is_start = number.is_stored() && number.is_in_loop_header();
    if number.is_size()
        || is_case_label(number)
        || (is_plain && !is_start && !number.is_subscript())
    {
        return;
    }
    let mut others = number.visible();
    others.retain(|other| {
        !other.is_function()
            && other.value_type.fits(number.value_type())
            && !makes_sides_alike(number, &other.name)
    });
    others.sort_by_key(|other| distance_to(number, other));
    let is_bound = !is_plain && number.is_in_loop_header();
    for other in others.into_iter().take(MOST_FOR_NUMBER) {
        offers.rewrite(number, if is_bound { PLAUSIBLE } else { RARE }, &other.name);
    }
}
