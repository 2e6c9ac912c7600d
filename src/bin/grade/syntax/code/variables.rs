//! The variables, fields and functions that a file declares, and where each can be named.

use std::collections::HashMap;
use std::ops::Range;

use super::{Base, Code, Node, Role, Type};
use crate::syntax::Grammar;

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
            match visible.iter_mut().find(|it| it.name == variable.name) {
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
        let binder = self
            .ancestors()
            .find(|node| !matches!(node.kind(), "pattern_list" | "reference_declarator"));
        match binder {
            Some(binder) if binder.kind() == "for_in_clause" => !binder.contains(place),
            Some(binder) if binder.is(Role::ForEach) => {
                binder.body().is_some_and(|body| body.id <= place.id)
            }
            Some(binder) if binder.is(Role::Parameters) => self.id < place.id,
            Some(binder) => self.id < place.id && !binder.contains(place),
            None => false,
        }
    }

    /// Whether a member or a declaration has a modifier, such as `final`.
    pub fn has_modifier(self, modifier: &str) -> bool {
        let end = self.declared_name().map_or(self.start(), Node::start);
        let tokens = self.code.tokens_in(self.start()..end);
        tokens.iter().any(|token| token.text == modifier)
    }

    pub fn is_static(self) -> bool {
        self.has_modifier("static")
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
    for variable in code.nodes().flat_map(declared_by) {
        let namesakes = by_name.entry(variable.name.clone()).or_default();
        // Python's later assignments declare nothing.
        let mut earlier = namesakes.iter().map(|&index| &variables[index]);
        if !code.is_python() || !earlier.any(|it| it.scope == variable.scope) {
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
    for (id, index) in ties {
        code.items[id].variable = Some(index);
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
    let is_class = |test: &dyn Fn(&str) -> bool| classes.iter().any(|it| test(it.name()));
    if matches!(written, "this" | "self" | "super") || is_class(&|name| name == written) {
        return false;
    }
    match type_of(receiver).map(|it| it.base) {
        Some(Base::Unknown) => method.code.grammar.is_library_method(method.text()),
        Some(base) => !is_class(&|name| Base::named(name) == base),
        None => !method.code.is_python() || method.code.grammar.is_library_method(method.text()),
    }
}

fn meaning(name: Node, namesakes: &[usize], variables: &[Variable]) -> Option<usize> {
    if name.parent().kind() == "keyword_argument" && name.field() == "name" {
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
        let fits = if code.grammar == Grammar::Java && is_called != variable.is_function() {
            false
        } else if name.is_selected() {
            let declared = code.node(variable.declared);
            let is_method = variable.is_function() && declared.enclosing(Role::Class).is_some();
            variable.origin == Origin::Field || is_method
        } else {
            let is_early = name.id < variable.declared && variable.origin == Origin::Local;
            variable.scope.contains(&name.start()) && (!is_early || code.is_python())
        };
        if fits && best.is_none_or(|best| variable.scope.len() <= variables[best].scope.len()) {
            best = Some(index);
        }
    }
    best
}

fn declared_by(node: Node) -> Vec<Variable> {
    let code = node.code;
    let mut names = Vec::new();
    let mut origin = Origin::Local;
    let mut written_type = node.child("type");
    let mut scope = None;
    match (node.role(), node.kind()) {
        (Role::Function, _) => {
            names.extend(node.declared_name());
            origin = Origin::Function(node.parameters().len());
            written_type = written_type.or(node.child("return_type"));
            scope = node.enclosing(Role::Class).filter(|_| !code.is_python());
        }
        (Role::Declaration, kind) => {
            for part in node.parts() {
                let is_prototype = part.kind() == "function_declarator"
                    && node.enclosing(Role::Function).is_none();
                if matches!(part.field(), "declarator" | "pattern" | "name") && !is_prototype {
                    names.extend(part.declared_name());
                }
            }
            scope = Some(node.parent());
            if kind == "field_declaration" {
                origin = Origin::Field;
            }
        }
        (Role::Mark, _) => {}
        _ if node.parent().is(Role::Parameters) => {
            let mut owners = node.ancestors().take(4);
            scope = owners.find(|owner| owner.is(Role::Function));
            names.extend(node.declared_name().filter(|_| scope.is_some()));
            origin = Origin::Parameter;
        }
        (Role::ForEach, _) | (_, "for_in_clause") => {
            let pattern = ["left", "pattern", "declarator", "name"];
            let pattern = pattern.iter().find_map(|field| node.child(field));
            names.extend(pattern.into_iter().flat_map(bound_names));
            if !node.is(Role::ForEach) {
                scope = Some(node.parent());
            } else if !code.is_python() {
                scope = Some(node);
            }
        }
        (_, "lambda_parameters") => {
            names = bound_names(node);
            scope = Some(node.parent());
        }
        (_, "as_pattern_target") => names = bound_names(node),
        (_, "assignment") => match node.first() {
            Some(left) if left.is(Role::Access) && left.text().starts_with("self.") => {
                names.extend(left.last());
                origin = Origin::Field;
            }
            Some(left) => names = bound_names(left),
            None => {}
        },
        (_, "preproc_def") if node.child("value").is_some() => names.extend(node.child("name")),
        _ => {}
    }
    if names.is_empty() {
        return Vec::new();
    }
    let scope = scope.or(node.enclosing(Role::Function));
    let mut scope = scope.unwrap_or(code.node(0)).range();
    let is_python_method =
        code.is_python() && node.is(Role::Function) && node.parent().parent().is(Role::Class);
    if is_python_method || (origin == Origin::Field && code.is_python()) {
        // These are only reached through a dot. The empty range tells one class's from another's.
        let start = node.enclosing(Role::Class).map_or(0, Node::start);
        scope = start..start;
    } else if code.is_python() && origin == Origin::Local {
        names.retain(|name| !is_declared_global(*name));
    }
    let is_constant = matches!(node.kind(), "preproc_def" | "const_item")
        || node.has_modifier("const")
        || node.has_modifier("final");
    let variable = |name: Node| Variable {
        name: name.text().to_owned(),
        origin,
        value_type: Type::declared(name, written_type),
        declared: name.id,
        written_type: written_type.map(|node| node.id),
        uses: Vec::new(),
        is_counter: false,
        is_constant,
        scope: scope.clone(),
    };
    names.into_iter().map(variable).collect()
}

/// The names in a pattern such as `a, (b, c)`, and none in `a[i]`.
fn bound_names(pattern: Node) -> Vec<Node> {
    let is_lookup = |node: Node| matches!(node.role(), Role::Index | Role::Access);
    let names = pattern.descendants().filter(|node| {
        let mut around = node.ancestors().take_while(|it| pattern.contains(*it));
        node.is(Role::Name) && !around.any(is_lookup)
    });
    names.collect()
}

fn is_declared_global(name: Node) -> bool {
    let Some(body) = name.enclosing(Role::Function).and_then(Node::body) else {
        return false;
    };
    body.parts().into_iter().any(|statement| {
        matches!(statement.kind(), "global_statement" | "nonlocal_statement")
            && statement.parts().iter().any(|it| it.text() == name.text())
    })
}
