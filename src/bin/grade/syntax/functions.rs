//! What the headings of functions, classes and declarations say.

use std::ops::RangeInclusive;

use super::{Base, Node, Role, Tag, Type, is_listed, words};

impl<'a> Node<'a> {
    /// One step from a declaration towards its name: from `int *f(void)` to `*f(void)`, and on to
    /// `f(void)` and `f`.
    fn inner_declarator(self) -> Option<Self> {
        if self.has(Tag::Wrapper) {
            return self.first();
        }
        self.child("declarator")
            .or(self.child("name"))
            .or(self.child("pattern"))
    }

    /// The name that a function, a declarator or a parameter declares.
    pub fn declared_name(self) -> Option<Self> {
        let mut node = self;
        while !node.is(Role::Name) && !node.has(Tag::SpecialName) {
            node = node.inner_declarator()?;
        }
        Some(node)
    }

    /// The `a = 1` and the `*b` of `int a = 1, *b;`
    pub fn declarators(self) -> Vec<Self> {
        let mut parts = self.parts();
        parts.retain(|part| part.field() == "declarator");
        parts
    }

    /// What stands directly in a class's body. A Java enum has its constants first.
    pub fn members(self) -> Vec<Self> {
        let mut members = Vec::new();
        for part in self.body().map(Self::parts).unwrap_or_default() {
            if part.has(Tag::MoreMembers) {
                members.extend(part.parts());
            } else {
                members.push(part);
            }
        }
        members
    }

    /// A function's or a class's. It is empty for others.
    pub fn name(self) -> &'a str {
        match self.role() {
            Role::Class => self.child("name").or(self.child("type")),
            _ => self.declared_name(),
        }
        .map_or("", Self::text)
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

    pub fn is_constructor(self) -> bool {
        match self.code.table().names.constructor {
            Some(name) => is_listed(name, self.name()),
            None => self.is(Role::Function) && self.child("type").is_none(),
        }
    }

    /// What a function returns.
    pub fn result_type(self) -> Type {
        match self.declared_name().and_then(Self::variable) {
            _ if self.is_constructor() => Type::plain(Base::Nothing),
            Some(function) => function.value_type,
            None => Type::UNKNOWN,
        }
    }

    /// Of a function, a lambda or the declarator of a prototype.
    pub fn parameter_list(self) -> Option<Self> {
        let mut declarators = std::iter::successors(Some(self), |node| node.inner_declarator());
        declarators.find_map(|node| node.child("parameters"))
    }

    pub fn parameters(self) -> Vec<Self> {
        let mut parameters = self.parameter_list().map(Self::parts).unwrap_or_default();
        parameters.retain(|parameter| parameter.text() != "void");
        parameters
    }

    /// How many arguments a function of Java or C++ takes.
    pub fn arity(self) -> RangeInclusive<usize> {
        let Some(list) = self.parameter_list() else {
            return 0..=usize::MAX;
        };
        let parameters = self.parameters();
        let required = parameters
            .iter()
            .filter(|parameter| !parameter.has(Tag::Optional))
            .count();
        if list.text().contains("...") {
            required.saturating_sub(1)..=usize::MAX
        } else {
            required..=parameters.len()
        }
    }

    /// The type in a declaration, with `[]` added where one of its declarators makes an array or a
    /// pointer. It is empty if none is written.
    pub fn written_type(self, declarator: Self) -> String {
        let Some(written) = self.child("type") else {
            return String::new();
        };
        let is_array = declarator.child("dimensions").is_some()
            || declarator.has(Tag::Indirection)
            || declarator
                .child("declarator")
                .is_some_and(|inner| inner.has(Tag::Indirection));
        format!("{}{}", written.text(), if is_array { "[]" } else { "" })
    }

    /// The class that is written before a name in C++: `Stack` for the `push` of `Stack::push`.
    pub fn qualifier(self) -> Option<&'a str> {
        let mut around = self.outwards().take_while(|node| node.field() == "name");
        let owner = around.find_map(|node| node.parent().child("scope"))?;
        words(owner.text()).next()
    }

    /// A class's name without its type arguments. A C struct's may be empty.
    pub fn class_name(self) -> &'a str {
        words(self.name()).next().unwrap_or_default()
    }

    /// The class whose code it is, however many functions lie between.
    pub fn owning_class(self) -> Option<&'a str> {
        let mut frame = self.frame();
        while !frame.is(Role::Class) {
            let qualifier = frame.declared_name().and_then(Self::qualifier);
            if qualifier.is_some() || frame.is_root() {
                return qualifier;
            }
            frame = frame.frame();
        }
        Some(frame.class_name())
    }

    /// The names in what a class extends or implements, apart from type arguments.
    pub fn supertypes(self) -> Vec<&'a str> {
        let mut names = Vec::new();
        for list in self.parts() {
            if list.has(Tag::Supertypes) || list.field() == "trait" {
                let outside = list.descendants_outside(|node| node.has(Tag::TypeArguments));
                names.extend(
                    outside
                        .filter(|node| node.has(Tag::Identifier))
                        .map(Self::text),
                );
            }
        }
        names
    }
}
