//! A type that is too small, or of the wrong kind: `int sum; printf("%d", sum);` →
//! `long long sum; printf("%lld", sum);`

use std::collections::BTreeSet;

use crate::changes::cost::{DOUBT, LIKELY, PLAUSIBLE, POSSIBLE, RARE, UNLIKELY};
use crate::changes::offers::Offers;
use crate::changes::specifiers::{Format, letters_for};
use crate::syntax::{Base, Code, Edit, Grammar, Node, Origin, Role, Type, Variable, replace};

/// Of the variables of one type, only this many are tried by themselves.
const MOST_ALONE: usize = 40;

/// The types that may have been meant by one, each with its cost.
fn alternatives(written: &str, grammar: Grammar) -> &'static [(&'static str, u8)] {
    use Grammar::{C, Cpp, Java};
    match (written, grammar) {
        ("int" | "short", Java) => &[("long", PLAUSIBLE), ("double", PLAUSIBLE)],
        ("int" | "short" | "long" | "long int" | "unsigned" | "unsigned int", C | Cpp) => {
            &[("long long", PLAUSIBLE), ("double", PLAUSIBLE)]
        }
        ("long", Java) => &[("double", POSSIBLE)],
        ("float", C | Cpp) => &[("double", LIKELY), ("int", UNLIKELY)],
        ("float", _) => &[("double", LIKELY)],
        ("double", C | Cpp) => &[("int", UNLIKELY), ("float", RARE)],
        ("char", C | Cpp) => &[("int", UNLIKELY)],
        ("i32" | "u32", _) => &[("i64", PLAUSIBLE)],
        ("f32", _) => &[("f64", LIKELY)],
        _ => &[],
    }
}

pub fn offer(code: &Code, offers: &mut Offers) {
    let formats = Format::all(code);
    let in_use = code
        .variables
        .iter()
        .map(|variable| variable.written_type_in(code));
    for old in BTreeSet::from_iter(in_use) {
        for &(new, cost) in alternatives(old, code.grammar) {
            let mut all = Vec::from_iter(&code.variables);
            all.retain(|variable| {
                variable.written_type_in(code) == old && can_become(code, variable, new)
            });
            let retyping = Retyping {
                code,
                formats: &formats,
                new,
            };
            retyping.offer_groups(&all, cost, offers);
        }
    }
}

/// Whether it is ever given more than a plain number, and so may outgrow its type.
fn is_worked_out(code: &Code, variable: &Variable) -> bool {
    let grows = |giving: Node| {
        giving.operator() != "=" || giving.last().is_some_and(|value| !value.is(Role::Number))
    };
    variable.is_function() || variable.names_in(code).filter_map(Node::giving).any(grows)
}

fn can_become(code: &Code, variable: &Variable, new: &str) -> bool {
    let Type { base, depth } = variable.value_type;
    let function = code.node(variable.declared).enclosing(Role::Function);
    let is_in_main = function.is_some_and(|function| function.name() == "main");
    if is_in_main && variable.origin != Origin::Local {
        return false;
    }
    // That is a string, or an array whose `new` would have to change too.
    if depth > 0 && (base == Base::Character || code.grammar == Grammar::Java) {
        return false;
    }
    // Java takes not even a `long` for an index.
    let cannot_index = (new == "double" && base == Base::Whole) || new == "long";
    let is_index =
        || variable.is_counter || variable.names_in(code).any(|name| must_be_whole(name, new));
    !(cannot_index && is_index())
}

/// Whether a name is a part of an index, a size, an offset or a remainder.
fn must_be_whole(name: Node, new: &str) -> bool {
    let passes_type_on = |node: Node| {
        let parent = node.parent();
        parent.is_arithmetic()
            || parent.is(Role::Parentheses)
            || (parent.is(Role::Index) && parent.first() == Some(node))
    };
    let mut node = name;
    while passes_type_on(node) {
        node = node.parent();
        if node.operator() == "%" && new == "double" {
            return true;
        }
    }
    let is_offset = node.is_arithmetic() && node.value_type().depth > 0;
    is_offset || node.is_subscript() || node.is_size() || node.parent().operator() == "%="
}

/// Gives variables a new type, along with the formats and the reads that depend on it.
struct Retyping<'a> {
    code: &'a Code<'a>,
    formats: &'a [Format<'a>],
    new: &'static str,
}

impl Retyping<'_> {
    /// Each variable alone, each declaration, each function, and all of them.
    fn offer_groups(&self, all: &[&Variable], cost: u8, offers: &mut Offers) {
        let code = self.code;
        let mut add = |cost, chosen: &[&Variable]| offers.token(cost, self.edits(chosen));
        for variable in all.iter().take(MOST_ALONE) {
            if is_worked_out(code, variable) {
                add(cost, &[variable]);
            } else if !self.new.starts_with("long") {
                add(cost + 4 * DOUBT, &[variable]);
            }
        }
        for together in all.chunk_by(|one, next| one.written_type == next.written_type) {
            if together.len() > 1 {
                add(cost + DOUBT, together);
            }
        }
        for function in code.all(Role::Function) {
            let mut inside = all.to_vec();
            inside.retain(|variable| function.contains(code.node(variable.declared)));
            add(cost + DOUBT, &inside);
            inside.retain(|variable| variable.origin != Origin::Parameter);
            add(cost + DOUBT, &inside);
        }
        add(cost, all);
    }

    fn edits(&self, chosen: &[&Variable]) -> Vec<Edit> {
        let mut edits = Vec::new();
        for together in chosen.chunk_by(|one, next| one.written_type == next.written_type) {
            match self.declaration(together) {
                Some(declaration) => edits.extend(declaration),
                None => return Vec::new(),
            }
        }
        edits.extend(
            self.formats
                .iter()
                .filter_map(|format| self.format(format, chosen)),
        );
        if self.code.grammar == Grammar::Java {
            edits.extend(chosen.iter().flat_map(|variable| self.reads(variable)));
        }
        edits
    }

    /// `int i, sum;` → `int i; long sum;` It is `None` in the header of a loop, where that cannot
    /// be.
    fn declaration(&self, chosen: &[&Variable]) -> Option<Vec<Edit>> {
        let written = self.code.node(chosen[0].written_type?);
        let declaration = written.parent();
        let declarators = declaration.declarators();
        if !declaration.is(Role::Declaration) || declarators.len() < 2 {
            return Some(vec![written.becomes(self.new)]);
        }
        let type_of = |declarator: Node| {
            let is_chosen = chosen
                .iter()
                .any(|variable| declarator.contains(self.code.node(variable.declared)));
            if is_chosen { self.new } else { written.text() }
        };
        let mut edits = vec![written.becomes(type_of(declarators[0]))];
        for pair in declarators.windows(2) {
            if type_of(pair[0]) != type_of(pair[1]) {
                edits.push(replace(
                    pair[0].end()..pair[1].start(),
                    format!("; {} ", type_of(pair[1])),
                ));
            }
        }
        let is_split = edits.len() > 1;
        (!is_split || !declaration.parent().is(Role::For)).then_some(edits)
    }

    /// `"%d"` → `"%lld"`
    fn format(&self, format: &Format, chosen: &[&Variable]) -> Option<Edit> {
        let letters = letters_for(self.new, self.code.grammar)?;
        let old_base = chosen.first()?.value_type.base;
        let mut parts = Vec::new();
        for (specifier, value) in format.pairs() {
            let old = &format.literal.text()[specifier.letters.clone()];
            // `printf` takes `%f` for every kind of real number.
            let still_fits = !format.is_input && old.ends_with('f') && letters.ends_with('f');
            if still_fits || value.value_type().base != old_base || !takes_type_from(value, chosen)
            {
                continue;
            }
            let replaced = if self.new == "int" {
                &specifier.precision
            } else {
                &specifier.letters
            };
            parts.push((replaced.start..specifier.letters.end, letters));
        }
        (!parts.is_empty()).then(|| format.literal.becomes(format.with(&parts)))
    }

    /// `n = in.nextInt()` → `n = in.nextLong()`
    fn reads(&self, variable: &Variable) -> Vec<Edit> {
        let method = if self.new == "long" {
            "nextLong"
        } else {
            "nextDouble"
        };
        let mut edits = Vec::new();
        for giving in variable.names_in(self.code).filter_map(Node::giving) {
            if let Some(called) = giving.last().and_then(Node::member_name)
                && matches!(called.text(), "nextInt" | "nextFloat")
            {
                edits.push(called.becomes(method));
            }
        }
        edits
    }
}

/// Whether a value's type follows that of some variables: an index or an argument has no say in it.
fn takes_type_from(value: Node, chosen: &[&Variable]) -> bool {
    let has_no_say =
        |node: Node| node != value && (node.is_subscript() || node.is(Role::Arguments));
    let mut variables = value
        .descendants_outside(has_no_say)
        .filter_map(Node::variable);
    variables.any(|variable| chosen.contains(&variable))
}
