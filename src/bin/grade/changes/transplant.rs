//! Moves a whole member of a solution's into a student's file, with all that it needs.

use std::collections::BTreeMap;

use super::cost::REMOTE;
use super::counterparts::{counterpart, home_of, parameter_types};
use super::mapping::Likenesses;
use super::{Change, ChangeKind};
use crate::syntax::{Code, Edit, Grammar, Node, Origin, Role, Tag, Variable, insert};

/// `None` when the student has the same already.
pub fn transplant(home: Node, wanted: Node, likenesses: &Likenesses) -> Option<Change> {
    let own = counterpart(home, wanted);
    if own.is_some_and(|own| own.reads_as(wanted)) || wanted.name().is_empty() {
        return None;
    }
    let text = Baggage::of(wanted, likenesses).written_for(home);
    if own.is_some_and(|own| has_same_tokens(own, &text)) {
        return None;
    }
    let mut edits = Vec::from_iter(missing_imports(home.code, wanted.code));
    let name = wanted.name().to_owned();
    let kind = if let Some(own) = own {
        edits.push(own.becomes(own.indented(&text)));
        ChangeKind::WholeMember(name)
    } else {
        edits.push(addition(home, &text)?);
        ChangeKind::MissingMember(name)
    };
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    Some(Change {
        edits,
        kind,
        cost: REMOTE,
    })
}

fn has_same_tokens(own: Node, text: &str) -> bool {
    let file = Code::parse(own.code.grammar, text);
    let own = own.tokens().iter().map(|token| token.text);
    file.is_some_and(|file| own.eq(file.tokens.iter().map(|token| token.text)))
}

/// A member, with what it needs from the rest of its solution.
struct Baggage<'a> {
    member: Node<'a>,
    likenesses: &'a Likenesses<'a>,
    /// The name that each such thing gets, by the node that declares it.
    names: BTreeMap<usize, String>,
    /// The member, and the declarations that come along because the student lacks them.
    brought: Vec<Node<'a>>,
}

impl<'a> Baggage<'a> {
    fn of(member: Node<'a>, likenesses: &'a Likenesses<'a>) -> Self {
        let mut baggage = Self {
            member,
            likenesses,
            names: BTreeMap::new(),
            brought: vec![member],
        };
        let mut next = 0;
        while let Some(&declaration) = baggage.brought.get(next) {
            next += 1;
            for variable in declaration.variables() {
                baggage.provide(variable);
            }
        }
        baggage.rename_locals();
        baggage
    }

    /// Finds the student's own for something that the member names, or else brings it along.
    fn provide(&mut self, variable: &Variable) {
        let (code, declared) = (
            self.likenesses.code,
            self.member.code.node(variable.declared),
        );
        let declaration = declaration_of(declared);
        let is_local = match variable.origin {
            Origin::Field => false,
            Origin::Parameter => true,
            _ => declaration.enclosing(Role::Function).is_some(),
        };
        let class = declared.enclosing(Role::Class);
        let is_constructor = class.is_some_and(|class| class.name() == variable.name);
        if is_local
            || is_constructor
            || declaration == self.member
            || self.names.contains_key(&variable.declared)
        {
            return;
        }
        let is_elsewhere = class != self.member.enclosing(Role::Class);
        if variable.is_function() {
            if student_has(code, declaration) || (is_elsewhere && class.is_some()) {
                return;
            }
        } else if let Some(own) = self.likenesses.best_outer(variable, &self.names) {
            self.names.insert(variable.declared, own.name.clone());
            return;
        } else if variable.origin == Origin::Field && (is_elsewhere || code.is_python()) {
            return;
        }
        self.names
            .insert(variable.declared, self.free_name(variable));
        if !self.brought.contains(&declaration) {
            self.brought.push(declaration);
        }
    }

    /// A name that the student's file does not have.
    fn free_name(&self, variable: &Variable) -> String {
        let mut name = variable.name.clone();
        // Two members may each bring one helper, and be tried together.
        if variable.is_function() || variable.is_constant {
            let functions = self.member.code.all(Role::Function);
            let earlier = functions
                .iter()
                .take_while(|function| **function != self.member);
            name = format!("{name}_{}", earlier.count() + 1);
        }
        while self.likenesses.code.has_token(&name) {
            name.push('_');
        }
        name
    }

    /// A local variable of the solution's must not hide a field or a global of the student's.
    fn rename_locals(&mut self) {
        for variable in self
            .brought
            .iter()
            .flat_map(|declaration| declaration.variables())
        {
            let is_local = !self.names.contains_key(&variable.declared) && !variable.is_function();
            if is_local && self.names.values().any(|outer| *outer == variable.name) {
                self.names
                    .insert(variable.declared, format!("{}_", variable.name));
            }
        }
    }

    /// What comes along, in the solution's order, and then the member. `home` is its new class.
    fn written_for(&self, home: Node) -> String {
        let class = self.member.enclosing(Role::Class).map(Node::name);
        let new_name = |name: Node| {
            let renamed = name
                .variable()
                .and_then(|variable| self.names.get(&variable.declared));
            let is_class = name.has(Tag::Identifier) && class == Some(name.text());
            renamed
                .map(String::as_str)
                .or(is_class.then(|| home.name()))
        };
        let mut declarations = self.brought.clone();
        declarations.sort_by_key(|declaration| (*declaration == self.member, declaration.id));
        let mut texts = Vec::new();
        for declaration in declarations {
            texts.push(
                declaration
                    .rewritten(declaration.end(), new_name)
                    .trim_end()
                    .to_owned(),
            );
        }
        texts.join("\n")
    }
}

/// Whether the student has a function that can be called in the place of a solution's. A private
/// one may mean anything.
fn student_has(code: &Code, function: Node) -> bool {
    let own = home_of(code, function).and_then(|home| counterpart(home, function));
    !function.has_modifier("private")
        && own.is_some_and(|own| parameter_types(own) == parameter_types(function))
}

/// The function, the declaration or the assignment that a name is declared by.
fn declaration_of(name: Node) -> Node {
    let is_whole = |outer: &Node| {
        matches!(
            outer.role(),
            Role::Function | Role::Declaration | Role::Simple
        ) || outer.has(Tag::Macro)
    };
    name.ancestors().find(is_whole).unwrap_or(name)
}

/// Adds the solution's imports that the student lacks, apart from its own headers.
fn missing_imports(code: &Code, solution: &Code) -> Option<Edit> {
    let own = code.root().parts();
    let mut lines = String::new();
    for import in solution.root().parts() {
        let is_of_library = import.has(Tag::Import) && !import.text().contains('"');
        if is_of_library && !own.iter().any(|own| own.reads_as(import)) {
            lines += import.text().trim_end();
            lines.push('\n');
        }
    }
    let first = own.iter().find(|statement| !statement.has(Tag::Heading))?;
    (!lines.is_empty()).then(|| insert(first.start(), first.indented(&lines)))
}

/// Puts a member into a class or a file, ahead of any code that may call it.
fn addition(home: Node, member: &str) -> Option<Edit> {
    let code = home.code;
    let before =
        |node: Node, lines: &str| insert(node.start(), node.indented(&format!("{lines}\n")));
    let body = if home.is(Role::Class) {
        home.body()?
    } else {
        home
    };
    if home.is(Role::Class) && !code.is_python() {
        let access = if code.grammar == Grammar::Cpp {
            "public:\n"
        } else {
            ""
        };
        return Some(before(body.marks().pop()?, &format!("{access}{member}")));
    }
    let is_import = |part: &Node| part.has(Tag::Import) || part.has(Tag::Heading);
    let may_call_it =
        |part: &Node| part.is(Role::Function) || (code.is_python() && !is_import(part));
    Some(match body.parts().into_iter().find(may_call_it) {
        Some(first) => before(first, member),
        None => insert(code.text.len(), format!("\n{member}\n")),
    })
}
