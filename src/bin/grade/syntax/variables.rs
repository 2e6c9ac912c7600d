//! The variables, fields and functions that a change can use, and which of them each name means.
//!
//! They are the ordinary ones among a file's declarations. Where `scopes` gives every declaration
//! that a name may mean, this settles on the likeliest, even for a name after a dot.

use std::collections::HashMap;
use std::ops::Range;

use super::{
    Base, Code, Declaration, Grammar, Level, Node, Role, Scopes, Sort, Tag, Type, is_listed,
};

/// Where more names than this can be used, only the last to be declared are thought of.
const MOST_VISIBLE: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Also a global variable, and a macro that stands for a value.
    Local,
    Parameter,
    Field,
    /// With the number of its parameters.
    Function(usize),
}

#[derive(Debug)]
pub struct Variable {
    pub name: String,
    pub origin: Origin,
    /// For a function, the type of its result.
    pub value_type: Type,
    /// The node of its name where it is declared, or first assigned.
    pub declared: usize,
    /// The node that spells its type.
    pub written_type: Option<usize>,
    /// The other nodes that name it.
    pub uses: Vec<usize>,
    /// Whether the header of a `for` loop sets it.
    pub is_counter: bool,
    pub is_constant: bool,
    /// Where its name means it.
    pub scope: Range<usize>,
}

impl PartialEq for Variable {
    fn eq(&self, other: &Self) -> bool {
        self.declared == other.declared
    }
}

impl Variable {
    pub fn is_function(&self) -> bool {
        matches!(self.origin, Origin::Function(_))
    }

    /// The nodes that name it, apart from the one that declares it.
    pub fn uses_in<'a>(&'a self, code: &'a Code<'a>) -> impl Iterator<Item = Node<'a>> {
        self.uses.iter().map(|&id| code.node(id))
    }

    /// The same, with that one first.
    pub fn names_in<'a>(&'a self, code: &'a Code<'a>) -> impl Iterator<Item = Node<'a>> {
        std::iter::once(code.node(self.declared)).chain(self.uses_in(code))
    }

    /// Its type as its declaration spells it, or nothing.
    pub fn written_type_in<'a>(&self, code: &'a Code<'a>) -> &'a str {
        self.written_type.map_or("", |id| code.node(id).text())
    }

    /// Whether it can stand where the other does, as far as kinds and types go.
    pub fn can_replace(&self, other: &Self) -> bool {
        let are_values = !self.is_function() && !other.is_function();
        (are_values || self.origin == other.origin) && self.value_type.fits(other.value_type)
    }
}

impl<'a> Node<'a> {
    /// The variables and functions that a plain name can mean here.
    pub fn visible(self) -> Vec<&'a Variable> {
        let code = self.code;
        let function = self.enclosing(Role::Function);
        let is_static = function.unwrap_or(self.statement()).is_static();
        let mut visible: Vec<&Variable> = Vec::new();
        for variable in code.variables.iter().rev() {
            if visible.len() == MOST_VISIBLE {
                break;
            } else if variable.scope.start > self.start() || variable.scope.end <= self.start() {
                continue;
            }
            let declared = code.node(variable.declared);
            let is_ready = if variable.origin == Origin::Field || variable.is_function() {
                match code.grammar {
                    Grammar::Java => !is_static || declared.statement().is_static(),
                    Grammar::C => declared.id < self.id,
                    _ => true,
                }
            } else {
                declared.is_known_at(self)
            };
            match visible.iter_mut().find(|other| other.name == variable.name) {
                _ if !is_ready => {}
                Some(other) if variable.scope.len() < other.scope.len() => *other = variable,
                Some(_) => {}
                None => visible.push(variable),
            }
        }
        visible.reverse();
        visible
    }

    /// Whether the variable that this name declares has come into being at another place.
    fn is_known_at(self, place: Self) -> bool {
        let is_pattern =
            |node: Node| matches!(node.kind(), "pattern_list" | "reference_declarator");
        let binder = self.ancestors().find(|node| !is_pattern(*node));
        match binder {
            Some(binder) if binder.has(Tag::ForClause) => !binder.contains(place),
            Some(binder) if binder.is(Role::ForEach) => {
                binder.body().is_some_and(|body| body.id <= place.id)
            }
            Some(binder) if binder.is(Role::Parameters) => self.id < place.id,
            Some(binder) => self.id < place.id && !binder.contains(place),
            None => false,
        }
    }

    /// Whether a statement brings a variable into being that is used.
    pub fn declares_what_is_used(self) -> bool {
        let names = self.descendants().filter(|name| name.is_declared_here());
        names
            .filter_map(Self::variable)
            .any(|variable| !variable.uses.is_empty())
    }

    /// The function of the file's own that a call calls.
    pub fn callee(self) -> Option<Self> {
        let function = self.member_name()?.variable()?;
        self.code.node(function.declared).enclosing(Role::Function)
    }

    /// Whether it is the name after a dot.
    pub fn is_selected(self) -> bool {
        let parent = self.parent();
        match parent.role() {
            Role::Access => parent.first() != Some(self),
            Role::Call => self.field() == "name" && parent.child("object").is_some(),
            _ => false,
        }
    }

    /// Whether it is a name in the place where that is declared, or first assigned.
    pub fn is_declared_here(self) -> bool {
        self.variable()
            .is_some_and(|variable| variable.declared == self.id)
    }
}

/// Fills in the variables, and ties each name to one.
pub fn resolve(code: &mut Code) {
    let mut variables: Vec<Variable> = Vec::new();
    let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
    for variable in Scopes::of(code).declarations.iter().filter_map(variable_of) {
        let namesakes = by_name.entry(variable.name.clone()).or_default();
        // Python's later assignments declare nothing.
        let mut earlier = namesakes.iter().map(|&index| &variables[index]);
        if !code.is_python() || !earlier.any(|other| other.scope == variable.scope) {
            namesakes.push(variables.len());
            variables.push(variable);
        }
    }
    let mut ties = HashMap::<usize, usize>::new();
    let classes = code.all(Role::Class);
    for name in code.all(Role::Name) {
        if let Some(namesakes) = by_name.get(name.text())
            && let Some(index) = meaning(name, namesakes, &variables)
        {
            let type_of =
                |node: Node| Some(variables[*ties.get(&node.member_name()?.id)?].value_type);
            if variables[index].is_function() && is_of_library(name, &classes, type_of) {
                continue;
            }
            let variable = &mut variables[index];
            if variable.declared != name.id {
                variable.uses.push(name.id);
            }
            let is_set = name.is_assigned() || variable.declared == name.id;
            let header = name.statement().role();
            variable.is_counter |= is_set && matches!(header, Role::For | Role::ForEach);
            ties.insert(name.id, index);
        }
    }
    code.named = vec![None; code.tree.items.len()];
    for (id, index) in ties {
        code.named[id] = Some(index);
    }
    code.variables = variables;
}

/// Whether a method is called on something that is not of the file's own classes, as the second
/// `add` is in `sum.add(top.add(bottom))`.
fn is_of_library(method: Node, classes: &[Node], type_of: impl Fn(Node) -> Option<Type>) -> bool {
    let Some(mut receiver) = method.parent().first().filter(|_| method.is_selected()) else {
        return false;
    };
    while let Some(inner) = receiver
        .first()
        .filter(|_| matches!(receiver.role(), Role::Index | Role::Parentheses))
    {
        receiver = inner;
    }
    let written = receiver.child("type").unwrap_or(receiver).text();
    let is_class = |test: &dyn Fn(&str) -> bool| classes.iter().any(|class| test(class.name()));
    if matches!(written, "this" | "self" | "super") || is_class(&|name| name == written) {
        return false;
    }
    let is_in_library = is_listed(method.code.table().library.methods, method.text());
    match type_of(receiver).map(|found| found.base) {
        Some(Base::Unknown) => is_in_library,
        Some(base) => !is_class(&|name| Base::named(name) == base),
        None => !method.code.is_python() || is_in_library,
    }
}

/// Of the variables with a name's spelling, the one with the smallest scope that it can mean.
fn meaning(name: Node, namesakes: &[usize], variables: &[Variable]) -> Option<usize> {
    if name.is_label() && name.parent().parent().is(Role::Arguments) {
        return None;
    }
    let code = name.code;
    let is_called = name
        .ancestors()
        .take(2)
        .any(|call| call.is(Role::Call) && call.member_name() == Some(name));
    let mut best: Option<usize> = None;
    for &index in namesakes {
        let variable = &variables[index];
        if variable.declared == name.id {
            return Some(index);
        }
        let fits = if code.table().names.has_only_methods && is_called != variable.is_function() {
            false
        } else if name.is_selected() {
            let declared = code.node(variable.declared);
            let is_method = variable.is_function() && declared.enclosing(Role::Class).is_some();
            variable.origin == Origin::Field || is_method
        } else {
            let is_early = name.id < variable.declared
                && variable.origin == Origin::Local
                && code.table().names.are_declared_in_order;
            variable.scope.contains(&name.start()) && !is_early
        };
        if fits && best.is_none_or(|best| variable.scope.len() <= variables[best].scope.len()) {
            best = Some(index);
        }
    }
    best
}

/// `None` for what no change would use: a type, a prototype, an enumeration's constant, or a name
/// in a `catch`, a pattern or the parameters of a Java or C++ lambda.
fn origin_of(declaration: &Declaration) -> Option<Origin> {
    let Declaration {
        sort,
        name,
        pattern,
        whole,
        scope,
    } = *declaration;
    if whole.is(Role::Function) {
        return Some(Origin::Function(whole.parameters().len()));
    }
    if sort != Sort::Variable || !name.is(Role::Name) {
        return None;
    }
    if name.is_selected() {
        let is_own_field = name.parent() == pattern && pattern.text().starts_with("self.");
        return (is_own_field && whole.is(Role::Assignment)).then_some(Origin::Field);
    }
    let is_alone = pattern.declared_name() == Some(name);
    if whole.is(Role::Declaration) {
        return is_alone.then_some(if whole.has(Tag::Field) {
            Origin::Field
        } else {
            Origin::Local
        });
    }
    if whole.parent().is(Role::Parameters) {
        return (is_alone && scope.is(Role::Function)).then_some(Origin::Parameter);
    }
    let is_bound =
        whole.is(Role::ForEach) || whole.has(Tag::ForClause) || pattern.parent().has(Tag::Binding);
    let is_macro_for_a_value = whole.has(Tag::Constant) && whole.child("value").is_some();
    (is_macro_for_a_value || (is_bound && !is_declared_global(name))).then_some(Origin::Local)
}

fn variable_of(declaration: &Declaration) -> Option<Variable> {
    let Declaration { name, whole, .. } = *declaration;
    let origin = origin_of(declaration)?;
    let written_type = whole.child("type").or(whole.child("return_type"));
    let is_member = origin != Origin::Local && declaration.level() == Level::Class;
    let scope = if is_member && name.code.is_python() {
        // It is only reached through a dot. The empty range tells one class's from another's.
        let start = whole.enclosing(Role::Class).map_or(0, Node::start);
        start..start
    } else if whole.is(Role::Function) {
        whole.frame().range()
    } else if whole.has(Tag::Field) {
        // So an enum's are not offered in the arguments of its constants, which cannot use them.
        whole.parent().range()
    } else {
        declaration.scope.range()
    };
    Some(Variable {
        name: name.text().to_owned(),
        origin,
        value_type: Type::declared(name, written_type),
        declared: name.id,
        written_type: written_type.map(|node| node.id),
        uses: Vec::new(),
        is_counter: false,
        is_constant: whole.has(Tag::Constant)
            || whole.has_modifier("const")
            || whole.has_modifier("final"),
        scope,
    })
}

/// Whether Python's `global` or `nonlocal` makes an assignment to it declare nothing.
fn is_declared_global(name: Node) -> bool {
    let Some(body) = name.enclosing(Role::Function).and_then(Node::body) else {
        return false;
    };
    body.parts().into_iter().any(|statement| {
        matches!(statement.kind(), "global_statement" | "nonlocal_statement")
            && statement
                .parts()
                .iter()
                .any(|listed| listed.text() == name.text())
    })
}
