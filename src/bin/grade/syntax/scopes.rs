//! Every name that a file declares, and where each can be used.
//!
//! A *frame* is a function, a closure, a class or the file. A *scope* is a frame, or a block within
//! one. The tables say which nodes are those, and where in a node a name is declared.

use std::collections::{HashMap, HashSet};

use super::{Code, Node, Role, Tag};

/// The parts of a pattern or a declarator that declare nothing.
const OTHER_FIELDS: [&str; 7] = [
    "type",
    "value",
    "default_value",
    "size",
    "parameters",
    "condition",
    "scope",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// Also a parameter, a field, an enumeration's constant or a macro.
    Variable,
    /// With or without a body.
    Function,
    /// A class, or another name for a type.
    Type,
}

/// What kind of frame a name belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    File,
    Class,
    Local,
}

/// In `int *p = 0, q;` the first has the name `p`, the pattern `*p = 0`, and all of it as its
/// whole. In Python, each assignment to a name is one.
#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub sort: Sort,
    pub name: Node<'a>,
    /// The name, or the pattern or declarator around it. For a function or a class, it is the
    /// whole.
    pub pattern: Node<'a>,
    /// The statement, the parameter or the definition. It has the type, if one is written.
    pub whole: Node<'a>,
    pub scope: Node<'a>,
}

impl<'a> Node<'a> {
    /// The nearest function, closure or class around it, or else the root.
    pub fn frame(self) -> Self {
        self.code.node(self.item().frame)
    }

    fn scope(self) -> Self {
        self.code.node(self.item().scope)
    }
}

impl<'a> Declaration<'a> {
    pub fn level(&self) -> Level {
        let frame = self.pattern.frame();
        if self.name.is_selected() {
            // `self.size = 0`
            Level::Class
        } else if self.whole.parent().is(Role::Parameters) && !self.scope.is(Role::Class) {
            Level::Local
        } else if frame.is(Role::Class) {
            Level::Class
        } else if frame.is_root() {
            Level::File
        } else {
            Level::Local
        }
    }

    /// Whether its plain name can mean it at a place in its own file.
    pub fn is_known_at(&self, place: Node) -> bool {
        let scope = self.scope;
        let is_throughout = !scope.code.table().names.are_declared_in_order
            || self.sort == Sort::Function
            || scope.is_root()
            || scope.is(Role::Class)
            || scope.has(Tag::Members);
        scope.contains(place)
            && (is_throughout || self.name.id <= place.id)
            && !self.name.is_selected()
    }

    /// Its first value, or for a loop's variable what the loop goes through.
    pub fn value(&self) -> Option<Node<'a>> {
        let holder = self.pattern.parent();
        if holder.has(Tag::Arm) {
            return None;
        }
        self.pattern
            .child("value")
            .or(holder.child("value"))
            .or(holder.child("right"))
    }

    /// As it is written, or as its first value shows. It may be empty.
    pub fn type_name(&self) -> String {
        let holder = self.pattern.parent();
        let declarator = if holder.child("dimensions").is_some() {
            holder
        } else {
            self.pattern
        };
        let written = self.whole.written_type(declarator);
        if !matches!(written.as_str(), "" | "var" | "auto") {
            return written;
        }
        let value = self.value().filter(|value| !value.is_gone_through());
        value.map_or("", Node::shown_type).to_owned()
    }

    /// Whether it gives a name to a lambda: `double = lambda n: 2 * n`.
    pub fn names_a_lambda(&self) -> bool {
        let is_lambda = |value: Node| value.has(Tag::Lambda) && value.is_stored();
        self.value()
            .is_some_and(|value| is_lambda(value) && value.parent() == self.name.parent())
    }
}

pub struct Scopes<'a> {
    /// In the order of the text.
    pub declarations: Vec<Declaration<'a>>,
    by_name: HashMap<&'a str, Vec<usize>>,
    /// The nodes of their names.
    declaring: HashSet<usize>,
}

impl<'a> Scopes<'a> {
    pub fn of(code: &'a Code<'a>) -> Self {
        let mut scopes = Self {
            declarations: Vec::new(),
            by_name: HashMap::new(),
            declaring: HashSet::new(),
        };
        for node in code.nodes().filter(|node| !node.is(Role::Mark)) {
            scopes.add_definition(node);
            scopes.add_pattern(node);
        }
        scopes
    }

    /// Whether a name is being declared where it stands, and so is not being used.
    pub fn is_declaring(&self, name: Node) -> bool {
        self.declaring.contains(&name.id)
    }

    /// The declarations that a plain name may mean where it stands.
    pub fn of_name(&self, name: Node<'a>) -> impl Iterator<Item = &Declaration<'a>> {
        let namesakes = self.by_name.get(name.text()).into_iter().flatten();
        let namesakes = namesakes.map(|&index| &self.declarations[index]);
        namesakes.filter(move |declaration| declaration.is_known_at(name))
    }

    fn add(
        &mut self,
        sort: Sort,
        name: Node<'a>,
        pattern: Node<'a>,
        whole: Node<'a>,
        scope: Node<'a>,
    ) {
        if self.declaring.insert(name.id) {
            let namesakes = self.by_name.entry(name.text()).or_default();
            namesakes.push(self.declarations.len());
            self.declarations.push(Declaration {
                sort,
                name,
                pattern,
                whole,
                scope,
            });
        }
    }

    fn add_definition(&mut self, node: Node<'a>) {
        let (sort, name) = match node.role() {
            Role::Function => (Sort::Function, node.declared_name()),
            // In `struct node *head;` the type is only used.
            Role::Class if node.body().is_some() => {
                // That of a specialised template has its arguments with it.
                let mut written = node.child("name").into_iter().flat_map(Node::descendants);
                (Sort::Type, written.find(|part| part.is_leaf()))
            }
            _ => return,
        };
        if let Some(name) = name {
            self.add(sort, name, node, node, node.scope());
        }
    }

    fn add_pattern(&mut self, pattern: Node<'a>) {
        let holder = pattern.parent();
        let is_it = |part: &str| part == "*" || part == pattern.field() || part == pattern.kind();
        let mut parts = holder.item().kind.declaring_parts.iter();
        let Some(&(part, sort)) = parts.find(|(part, _)| is_it(part)) else {
            return;
        };
        let whole = match part {
            "*" => pattern,
            _ if holder.field() == "declarator" => holder.parent(),
            _ => holder,
        };
        let scope = scope_of(pattern, whole);
        if sort == Sort::Variable
            && let Some(name) = name_of_prototype(pattern)
        {
            self.add(Sort::Function, name, pattern, whole, scope);
            return;
        }
        for name in names_in(pattern) {
            // The `u8` of Rust's `Fn(u8)` stands where a parameter's name would.
            if sort == Sort::Type || !name.has(Tag::TypeName) {
                self.add(sort, name, pattern, whole, scope);
            }
        }
    }
}

fn scope_of<'a>(pattern: Node<'a>, whole: Node<'a>) -> Node<'a> {
    let list = whole.parent();
    let is_parameter = list.is(Role::Parameters) && !list.parent().is_error();
    if is_parameter && list.frame().parameter_list() != Some(list) {
        // The parameters of a prototype or of a `catch`.
        list.parent()
    } else if whole.has(Tag::Macro) {
        whole.frame()
    } else {
        pattern.scope()
    }
}

/// The `area` of `double area(int side);`
fn name_of_prototype(declarator: Node<'_>) -> Option<Node<'_>> {
    let called = declarator.parameter_list()?.parent().child("declarator")?;
    // `int (*f)(int)` is a variable that points to a function. And inside a function,
    // `vector<int> counts(size);` only looks like a prototype.
    let frame = declarator.frame();
    let is_variable = called.has(Tag::Wrapper) || !(frame.is_root() || frame.is(Role::Class));
    if is_variable {
        None
    } else {
        called.declared_name()
    }
}

/// The names in a pattern such as `a, (b, c)`. It is `size` for `self.size`, and none for `a[i]`.
fn names_in(pattern: Node<'_>) -> Vec<Node<'_>> {
    let mut names = Vec::new();
    let mut waiting = vec![pattern];
    while let Some(node) = waiting.pop() {
        // In `case Colour.RED:` and `case Point(x):` only `x` is declared.
        let is_path =
            node.has(Tag::Path) && (node.parts().len() > 1 || node.parent().operator() == "(");
        // C's grammar takes `bool` for a built-in type, even where a program defines it.
        let is_type = node.has(Tag::Owner) && node.field() == "declarator";
        if node.has(Tag::Identifier) || is_type {
            names.push(node);
        } else if node.is(Role::Access) {
            names.extend(node.last());
        } else if !is_path && !matches!(node.role(), Role::Index | Role::Parameters) {
            let parts = node.parts().into_iter().rev();
            waiting.extend(parts.filter(|part| !OTHER_FIELDS.contains(&part.field())));
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::Grammar;

    /// Each `x` of a text, as `d` where it is declared, `x` where it is known, and `?` elsewhere.
    fn meanings(grammar: Grammar, text: &str) -> String {
        let code = Code::parse(grammar, text).unwrap();
        let scopes = Scopes::of(&code);
        let names = code
            .tagged(Tag::Identifier)
            .filter(|name| name.text() == "x");
        let meaning = |name| match scopes.of_name(name).next() {
            _ if scopes.is_declaring(name) => 'd',
            Some(_) => 'x',
            None => '?',
        };
        names.map(meaning).collect()
    }

    #[test]
    fn a_name_is_known_as_far_as_its_language_says() {
        use Grammar::{C, Cpp, Java, Python, Rust};
        for (grammar, text, expected) in [
            (C, "void f() { x; { int x; x; } x; }", "?dx?"),
            (C, "int g(int x); void f() { x; }", "d?"),
            (
                C,
                "void f() { switch (n) { case 1: ; int x; case 2: x; } }",
                "dx",
            ),
            (
                Cpp,
                "void f() { try {} catch (int x) { x; } [](int x) { x; }; x; }",
                "dxdx?",
            ),
            (
                Java,
                "class A { int f() { return x; } int x; } class B { int y = x; }",
                "xd?",
            ),
            (Python, "def f():\n  x\n  x = 1\n[x for x in a]\nx", "xdxd?"),
            (
                Python,
                "match a:\n  case x.RED: pass\n  case x(1): pass\na[x] = 1",
                "???",
            ),
            (
                Rust,
                "fn f() { if let Some(x) = a { x } x; |(x, _)| x; }",
                "dx?dx",
            ),
        ] {
            assert_eq!(meanings(grammar, text), expected, "{text}");
        }
    }
}
