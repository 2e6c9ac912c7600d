//! A type that is too small, a missing initial value, a short array, and a hidden variable.

use crate::changes::offers::Offers;
use crate::changes::specifiers::{Format, letters_for};
use crate::syntax::{Base, Code, Edit, Grammar, Node, Origin, Role, Variable, insert, replace};

pub fn offer(code: &Code, offers: &mut Offers) {
    if code.is_python() {
        return;
    }
    let formats: Vec<Format> = code
        .all(Role::Text)
        .into_iter()
        .filter_map(Format::of)
        .collect();
    other_types(code, &formats, offers);
    let mut all_initialised = Vec::new();
    for variable in code.variables.iter().filter(|it| !it.is_function()) {
        all_initialised.extend(initialise(code, variable, offers));
        unhide(code, variable, offers);
    }
    offers.token(3, all_initialised);
    for size in code
        .nodes()
        .filter(|it| super::values::is_size(*it) && !it.is(Role::Mark))
    {
        enlarge(size, offers);
    }
}

/// The types that may have been meant by one, each with its cost.
fn alternatives(written: &str, grammar: Grammar) -> &'static [(&'static str, u8)] {
    match (written, grammar) {
        ("int" | "short", Grammar::Java) => &[("long", 4), ("double", 4)],
        (
            "int" | "short" | "long" | "long int" | "unsigned" | "unsigned int",
            Grammar::C | Grammar::Cpp,
        ) => &[("long long", 4), ("double", 4)],
        ("long", Grammar::Java) => &[("double", 5)],
        ("float", Grammar::C | Grammar::Cpp) => &[("double", 3), ("int", 6)],
        ("float", _) => &[("double", 3)],
        ("double", Grammar::C | Grammar::Cpp) => &[("int", 6), ("float", 7)],
        ("char", Grammar::C | Grammar::Cpp) => &[("int", 6)],
        ("i32" | "u32", _) => &[("i64", 4)],
        ("f32", _) => &[("f64", 3)],
        _ => &[],
    }
}

fn other_types(code: &Code, formats: &[Format], offers: &mut Offers) {
    let written = |variable: &Variable| variable.written_type.map_or("", |id| code.node(id).text());
    let mut names: Vec<&str> = code.variables.iter().map(written).collect();
    names.sort_unstable();
    names.dedup();
    for name in names {
        for &(new, cost) in alternatives(name, code.grammar) {
            let mut all: Vec<&Variable> = code.variables.iter().collect();
            all.retain(|it| written(it) == name && can_become(code, it, new));
            let mut add = |cost, chosen: &[&Variable]| {
                offers.token(cost, retyped(code, chosen, new, formats));
            };
            // Each alone, each declaration, each function, and all of them.
            for variable in all.iter().take(40) {
                let is_worked_out = variable.is_function()
                    || named(code, variable).any(|it| value_given(it).is_some_and(grows));
                if is_worked_out || new != "long long" && new != "long" {
                    add(cost + if is_worked_out { 0 } else { 4 }, &[variable]);
                }
            }
            for together in all.chunk_by(|a, b| a.written_type == b.written_type) {
                if together.len() > 1 {
                    add(cost + 1, together);
                }
            }
            for function in code.all(Role::Function) {
                let mut inside = all.clone();
                inside.retain(|it| function.contains(code.node(it.declared)));
                add(cost + 1, &inside);
                inside.retain(|it| it.origin != Origin::Parameter);
                add(cost + 1, &inside);
            }
            add(cost, &all);
        }
    }
}

fn named<'a>(code: &'a Code, variable: &'a Variable) -> impl Iterator<Item = Node<'a>> {
    let ids = [&variable.declared].into_iter().chain(&variable.uses);
    ids.map(|&id| code.node(id))
}

/// The assignment or the declarator that gives a value to this name.
fn value_given(name: Node) -> Option<Node> {
    let is_given = name.parent().first() == Some(name) && name.parent().last()?.is_stored();
    is_given.then(|| name.parent())
}

fn grows(assignment: Node) -> bool {
    assignment.operator() != "=" || assignment.last().is_some_and(|it| !it.is(Role::Number))
}

fn can_become(code: &Code, variable: &Variable, new: &str) -> bool {
    let function = code.node(variable.declared).enclosing(Role::Function);
    let is_of_main =
        function.is_some_and(|it| it.name() == "main") && variable.origin != Origin::Local;
    let is_text = variable.value_type.base == Base::Character && variable.value_type.depth > 0;
    let is_array = variable.value_type.depth > 0 && code.grammar == Grammar::Java;
    let must_be_whole = |name: Node| {
        let mut node = name;
        while node.parent().is_arithmetic()
            || node.parent().is(Role::Parentheses)
            || node.parent().is(Role::Index) && node.parent().first() == Some(node)
        {
            node = node.parent();
            if node.operator() == "%" && new == "double" {
                return true;
            }
        }
        let is_offset = node.is_arithmetic() && node.value_type().depth > 0;
        is_offset
            || node.is_subscript()
            || super::values::is_size(node)
            || node.parent().operator() == "%="
    };
    let is_restricted = new == "double" && variable.value_type.base == Base::Whole || new == "long";
    let is_whole =
        is_restricted && (variable.is_counter || named(code, variable).any(must_be_whole));
    !(is_of_main || is_text || is_array || is_whole)
}

/// Gives variables a type, along with the formats and the reads that depend on it.
fn retyped(code: &Code, chosen: &[&Variable], new: &str, formats: &[Format]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for together in chosen.chunk_by(|a, b| a.written_type == b.written_type) {
        let Some(written) = together[0].written_type.map(|id| code.node(id)) else {
            continue;
        };
        let mut declarators = written.parent().parts();
        declarators.retain(|it| it.field() == "declarator");
        let type_of = |declarator: Node| {
            let is_chosen = together
                .iter()
                .any(|it| declarator.contains(code.node(it.declared)));
            if is_chosen { new } else { written.text() }
        };
        let is_split = written.parent().is(Role::Declaration) && declarators.len() > 1;
        edits.push(written.becomes(if is_split {
            type_of(declarators[0])
        } else {
            new
        }));
        for pair in declarators
            .windows(2)
            .filter(|it| type_of(it[0]) != type_of(it[1]))
        {
            if written.parent().parent().is(Role::For) {
                return Vec::new();
            }
            edits.push(replace(
                pair[0].end()..pair[1].start(),
                format!("; {} ", type_of(pair[1])),
            ));
        }
    }
    let is_java = code.grammar == Grammar::Java;
    for format in formats {
        let mut parts = Vec::new();
        for (specifier, value) in format.pairs() {
            let is_own_type = value.value_type().base
                == chosen
                    .first()
                    .map_or(Base::Unknown, |it| it.value_type.base);
            if let Some(letters) = letters_for(new, is_java)
                && is_own_type
                && takes_type_from(value, chosen)
            {
                let start = if new == "int" {
                    specifier.precision.start
                } else {
                    specifier.letters.start
                };
                let old = &format.literal.text()[specifier.letters.clone()];
                if format.is_input || !(old.ends_with('f') && letters.ends_with('f')) {
                    parts.push((start..specifier.letters.end, letters));
                }
            }
        }
        if !parts.is_empty() {
            edits.push(format.literal.becomes(format.with(&parts)));
        }
    }
    for variable in chosen.iter().filter(|_| is_java) {
        let values = named(code, variable).filter_map(|it| value_given(it)?.last()?.member_name());
        for method in values.filter(|it| matches!(it.text(), "nextInt" | "nextFloat")) {
            edits.push(method.becomes(if new == "long" {
                "nextLong"
            } else {
                "nextDouble"
            }));
        }
    }
    edits
}

/// Whether a value's type follows that of some variables: an index or an argument has no say in it.
fn takes_type_from(value: Node, chosen: &[&Variable]) -> bool {
    value.descendants().any(|name| {
        let mut path = [name]
            .into_iter()
            .chain(name.ancestors())
            .take_while(|it| *it != value);
        name.variable().is_some_and(|it| chosen.contains(&it))
            && !path.any(|it| it.is_subscript() || it.is(Role::Arguments))
    })
}

/// Returns the likeliest edit, if the variable seems to be read before it is set.
fn initialise(code: &Code, variable: &Variable, offers: &mut Offers) -> Option<Edit> {
    let name = code.node(variable.declared);
    let declarator = [name]
        .into_iter()
        .chain(name.ancestors())
        .find(|it| it.parent().is(Role::Declaration))?;
    let is_local = variable.origin == Origin::Local && name.enclosing(Role::Function).is_some();
    if declarator.child("value").is_some() || !is_local || !code.grammar.is_c_family() {
        return None;
    }
    let first = code.node(*variable.uses.first()?);
    let edit = |value: &str| insert(declarator.end(), code.spaced("=") + value);
    if declarator.kind() == "array_declarator" {
        let is_fixed = declarator
            .variables()
            .iter()
            .all(|it| *it == variable || it.is_constant);
        let is_text = variable.value_type.base == Base::Character && variable.value_type.depth == 1;
        if is_fixed {
            offers.token(3, vec![edit(if is_text { "\"\"" } else { "{0}" })]);
        }
        return None;
    }
    let is_read_in = first.user().operator() == ">>" || first.user().operator() == "&";
    let setting = value_given(first).filter(|it| it.operator() == "=");
    let is_set = setting.is_some_and(|it| {
        let is_sure =
            it.statement().parent() == declarator.parent().parent() || it.statement().is(Role::For);
        is_sure && it.last().is_some_and(|value| !value.mentions(variable))
    });
    if is_read_in
        || is_set
        || !(variable.value_type.is_number() || variable.value_type.is(Base::Truth))
    {
        return None;
    }
    let doubt = if setting.is_some_and(|it| it.last().is_some_and(|it| !it.mentions(variable))) {
        3
    } else {
        0
    };
    offers.token(1 + doubt, vec![edit("0")]);
    offers.token(2 + doubt, vec![edit("1")]);
    offers.token(5 + doubt, vec![edit("-1")]);
    let is_ever_set =
        named(code, variable).any(|it| it.is_assigned() || it.user().operator() == "&");
    let letters = variable
        .written_type
        .and_then(|id| letters_for(code.node(id).text(), false));
    if let Some(letters) = letters.filter(|_| !is_ever_set) {
        let read = match code.grammar {
            Grammar::Cpp if !code.has_token("scanf") => format!("std::cin >> {};", variable.name),
            _ => format!("scanf(\"%{letters}\", &{});", variable.name),
        };
        let block = declarator.parent().parent();
        if let Some(user) = block.statements().into_iter().find(|it| it.contains(first)) {
            offers.statement(2, user.preceded_by_statement(&read));
        }
    }
    Some(edit("0"))
}

/// `int size = 0;` where `size = 0;` was meant, of a variable or a field further out.
fn unhide(code: &Code, variable: &Variable, offers: &mut Offers) {
    let name = code.node(variable.declared);
    let declaration = name.parent().parent();
    let is_alone = declaration
        .parts()
        .iter()
        .filter(|it| it.field() == "declarator")
        .count()
        == 1;
    if declaration.is(Role::Declaration)
        && is_alone
        && value_given(name).is_some()
        && declaration
            .visible()
            .iter()
            .any(|it| it.name == variable.name && *it != variable)
    {
        offers.token(2, vec![replace(declaration.start()..name.start(), "")]);
    }
}

fn enlarge(size: Node, offers: &mut Offers) {
    match size.text().parse::<u32>() {
        Ok(count) => {
            offers.rewrite(size, 3, (u64::from(count) + 1).to_string());
            if count <= 10_000 {
                offers.rewrite(size, 3, (count * 10).max(1000).to_string());
            }
        }
        Err(_) => {
            offers.slip(size, 3, size.followed_by("+", "1"));
            offers.slip(size, 6, size.followed_by("*", "2"));
            if size.code.grammar == Grammar::Java {
                offers.slip(size, 5, size.followed_by("-", "1"));
            } else {
                // Its size may not have been read yet.
                offers.rewrite(size, 5, "1000");
            }
        }
    }
}
