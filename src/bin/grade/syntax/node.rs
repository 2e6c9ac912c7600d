//! A place in the tree, and the questions that are asked of one in every language.

use std::ops::Range;

use super::tree::Item;
use super::{Code, Role, Tag, Token, Type, Variable, binding_power, is_listed, power, words};

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub code: &'a Code<'a>,
    pub id: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<'a> Node<'a> {
    pub(super) fn item(self) -> &'a Item {
        &self.code.tree.items[self.id]
    }

    fn nodes(self, ids: &[usize]) -> Vec<Self> {
        let mut nodes = Vec::with_capacity(ids.len());
        for &id in ids {
            nodes.push(self.code.node(id));
        }
        nodes
    }

    /// Its name in its own grammar. Code that serves several languages asks for a role or a tag.
    pub fn kind(self) -> &'static str {
        self.item().kind_name
    }

    /// What it is to its parent, such as `body`. It may be empty.
    pub fn field(self) -> &'static str {
        self.item().field
    }

    pub fn role(self) -> Role {
        self.item().role
    }

    pub fn is(self, role: Role) -> bool {
        self.item().role == role
    }

    pub fn has(self, tag: Tag) -> bool {
        self.item().kind.tags.has(tag)
    }

    pub fn is_root(self) -> bool {
        self.id == 0
    }

    /// Whether it is some code that the grammar could not read.
    pub fn is_error(self) -> bool {
        self.kind() == "ERROR"
    }

    pub fn is_leaf(self) -> bool {
        self.item().end == self.id + 1
    }

    /// That of its start, counted from 1.
    pub fn line(self) -> usize {
        self.code.line_at(self.start())
    }

    /// With the comments that trail a block of Python's.
    pub fn range_with_comments(self) -> Range<usize> {
        self.start()..self.item().end_with_comments
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub fn start(self) -> usize {
        self.item().range.start
    }

    pub fn end(self) -> usize {
        self.item().range.end
    }

    pub fn text(self) -> &'a str {
        &self.code.text[self.range()]
    }

    pub fn tokens(self) -> &'a [Token<'a>] {
        self.code.tokens_in(self.range())
    }

    /// Those of its tokens, so without any comment's.
    pub fn words(self) -> Vec<&'a str> {
        self.tokens()
            .iter()
            .flat_map(|token| words(token.text))
            .collect()
    }

    /// Those of one part, if it has that.
    pub fn words_in(self, field: &str) -> Vec<&'a str> {
        self.child(field).map(Self::words).unwrap_or_default()
    }

    /// It is unknown in code that was only parsed.
    pub fn value_type(self) -> Type {
        self.code
            .types
            .get(self.id)
            .copied()
            .unwrap_or(Type::UNKNOWN)
    }

    /// The variable, field or function of the file's that it names.
    pub fn variable(self) -> Option<&'a Variable> {
        Some(&self.code.variables[(*self.code.named.get(self.id)?)?])
    }

    /// The root is its own parent.
    pub fn parent(self) -> Self {
        self.code.node(self.item().parent.unwrap_or(self.id))
    }

    /// The nearest first.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        let above = |node: &Self| Some(node.code.node(node.item().parent?));
        std::iter::successors(above(&self), above)
    }

    /// Itself, and then its ancestors.
    pub fn outwards(self) -> impl Iterator<Item = Self> {
        std::iter::once(self).chain(self.ancestors())
    }

    pub fn enclosing_loop(self) -> Option<Self> {
        self.ancestors().find(|node| node.role().is_loop())
    }

    /// How many loops are around it.
    pub fn loop_depth(self) -> usize {
        self.ancestors()
            .filter(|node| node.role().is_loop())
            .count()
    }

    pub fn enclosing(self, role: Role) -> Option<Self> {
        self.ancestors().find(|node| node.is(role))
    }

    /// Itself first.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.id..self.item().end).map(move |id| self.code.node(id))
    }

    /// The same, without the nodes that pass a test and all that is in them.
    pub fn descendants_outside(
        self,
        is_left_out: impl Fn(Self) -> bool,
    ) -> impl Iterator<Item = Self> {
        let mut resume_at = self.id;
        self.descendants().filter(move |&node| {
            if node.id >= resume_at && is_left_out(node) {
                resume_at = node.item().end;
            }
            node.id >= resume_at
        })
    }

    pub fn contains(self, other: Self) -> bool {
        self.id <= other.id && other.id < self.item().end
    }

    pub fn parts(self) -> Vec<Self> {
        self.nodes(&self.item().parts)
    }

    pub fn marks(self) -> Vec<Self> {
        self.nodes(&self.item().marks)
    }

    pub fn first(self) -> Option<Self> {
        Some(self.code.node(*self.item().parts.first()?))
    }

    pub fn last(self) -> Option<Self> {
        Some(self.code.node(*self.item().parts.last()?))
    }

    pub fn child(self, field: &str) -> Option<Self> {
        for &id in &self.item().parts {
            if self.code.tree.items[id].field == field {
                return Some(self.code.node(id));
            }
        }
        None
    }

    /// Its operator, or the keyword that it starts with.
    pub fn mark(self) -> Option<Self> {
        Some(self.code.node(*self.item().marks.first()?))
    }

    pub fn operator(self) -> &'a str {
        self.mark().map_or("", Self::text)
    }

    /// The two sides of an operator or an assignment.
    pub fn sides(self) -> Option<(Self, Self)> {
        match self.item().parts[..] {
            [left, right] if matches!(self.role(), Role::Binary | Role::Assignment) => {
                Some((self.code.node(left), self.code.node(right)))
            }
            _ => None,
        }
    }

    pub fn power(self) -> u8 {
        match self.role() {
            Role::Binary => binding_power(self.operator()),
            Role::Unary if self.operator() == "not" => power::NOT,
            Role::Unary | Role::Cast => power::PREFIX,
            Role::Choice | Role::Assignment => power::LOOSEST,
            _ if self.has(Tag::Loose) => power::LOOSEST,
            _ => power::WHOLE,
        }
    }

    pub fn is_comparison(self) -> bool {
        self.power() == power::COMPARISON
    }

    pub fn is_logic(self) -> bool {
        matches!(self.power(), power::AND | power::OR)
    }

    pub fn is_arithmetic(self) -> bool {
        matches!(self.power(), power::SUM | power::PRODUCT | power::EXPONENT)
    }

    /// What is inside any parentheses.
    pub fn bare(self) -> Self {
        let mut node = self;
        while node.is(Role::Parentheses)
            && let Some(inner) = node.last()
        {
            node = inner;
        }
        node
    }

    /// Itself with any parentheses that are around it.
    pub fn wrapped(self) -> Self {
        let around = self.ancestors();
        let around = around.take_while(|node| node.is(Role::Parentheses));
        around.last().unwrap_or(self)
    }

    /// What it is a part of, past any parentheses.
    pub fn user(self) -> Self {
        self.wrapped().parent()
    }

    /// The name that a call calls, or that an access reads.
    pub fn member_name(self) -> Option<Self> {
        let mut node = self;
        if self.is(Role::Call) {
            node = self.child("function").or(self.child("name"))?;
        }
        if node.is(Role::Access) || node.has(Tag::Qualified) {
            node = node.last()?;
        }
        node.is(Role::Name).then_some(node)
    }

    /// Empty unless it is a call of a name.
    pub fn called(self) -> &'a str {
        match self.role() {
            Role::Call => self.member_name().map_or("", Self::text),
            _ => "",
        }
    }

    /// What a method is called on.
    pub fn receiver(self) -> Option<Self> {
        match self.child("function") {
            Some(function) if function.is(Role::Access) => function.first(),
            _ => self.child("object"),
        }
    }

    pub fn arguments(self) -> Vec<Self> {
        match self.child("arguments") {
            Some(list) if list.is(Role::Arguments) => list.parts(),
            _ => Vec::new(),
        }
    }

    /// The call that it is an argument of.
    pub fn passed_to(self) -> Option<Self> {
        let list = self.user();
        list.is(Role::Arguments).then(|| list.parent())
    }

    /// What is between the brackets of an index.
    pub fn subscript(self) -> Option<Self> {
        let last = self.last().filter(|_| self.is(Role::Index))?;
        if last.has(Tag::Brackets) {
            last.first()
        } else {
            Some(last)
        }
    }

    pub fn is_subscript(self) -> bool {
        let parent = self.parent();
        parent.subscript() == Some(self) || parent.parent().subscript() == Some(self)
    }

    pub fn is_assigned(self) -> bool {
        let user = self.user();
        user.is(Role::Step) || (user.is(Role::Assignment) && self.wrapped().field() == "left")
    }

    /// Whether it is the value of an assignment or a declaration.
    pub fn is_stored(self) -> bool {
        let parent = self.parent();
        (parent.has(Tag::Declarator) && self.field() == "value")
            || (parent.is(Role::Assignment) && self.field() == "right")
    }

    /// The assignment or the declarator that gives a value to this name.
    pub fn giving(self) -> Option<Self> {
        let parent = self.parent();
        (parent.first() == Some(self) && parent.last()?.is_stored()).then_some(parent)
    }

    /// Whether it is what an `if` or a loop tests, without its parentheses.
    pub fn is_condition(self) -> bool {
        !self.is(Role::Parentheses)
            && (self.wrapped().field() == "condition" || self.user().has(Tag::Filter))
            && !self.user().has(Tag::Switch)
    }

    /// Whether it is what a `for` loop or a comprehension goes through.
    pub fn is_gone_through(self) -> bool {
        let parent = self.parent();
        (parent.is(Role::ForEach) || parent.has(Tag::ForClause))
            && matches!(self.field(), "right" | "value")
    }

    /// Whether it is the size of an array that is being made.
    pub fn is_size(self) -> bool {
        self.field() == "size" || self.parent().has(Tag::Dimension)
    }

    /// Whether it is a name that only labels a value or a statement, as `end` does in `end=""`.
    pub fn is_label(self) -> bool {
        let parent = self.parent();
        parent.has(Tag::Labelling) || (parent.has(Tag::NamedValue) && parent.first() == Some(self))
    }

    pub fn is_negation(self) -> bool {
        self.is(Role::Unary) && matches!(self.operator(), "!" | "not")
    }

    pub fn is_always_true(self) -> bool {
        matches!(self.text(), "true" | "True" | "1")
    }

    /// What a function, a loop or a branch runs.
    pub fn body(self) -> Option<Self> {
        let body = self.child("body").or(self.child("consequence"));
        body.or(self.first().filter(|_| self.is(Role::Else)))
    }

    /// The statements of its body.
    pub fn inner_statements(self) -> Vec<Self> {
        self.body().map(Self::statements).unwrap_or_default()
    }

    /// The statements of a block. Any other statement stands for itself.
    pub fn statements(self) -> Vec<Self> {
        if !self.is(Role::Block) {
            return vec![self];
        }
        let mut parts = self.parts();
        parts.retain(|part| part.is_statement());
        parts
    }

    pub fn is_statement(self) -> bool {
        let parent = self.parent();
        if matches!(self.role(), Role::Mark | Role::Block) {
            false
        } else if parent.is(Role::Block) {
            self.field() != "value" && !self.has(Tag::Aside) && !self.is_error()
        } else {
            // Java's `else` has no node of its own.
            let is_bare_else = self.field() == "alternative" && !self.has(Tag::Branch);
            parent.role().is_control() && (is_bare_else || parent.body() == Some(self))
        }
    }

    /// The statement that it is, or is in. Outside any, the member or the root.
    pub fn statement(self) -> Self {
        let mut node = self;
        while !node.is_root()
            && !node.is_statement()
            && !matches!(node.role(), Role::If | Role::Function)
            && !node.has(Tag::Field)
        {
            node = node.parent();
        }
        node
    }

    pub fn is_in_loop_header(self) -> bool {
        let statement = self.statement();
        // Rust's loops are expressions.
        let control = if statement.is(Role::Simple) {
            statement.first()
        } else {
            Some(statement)
        };
        control.is_some_and(|control| control.role().is_loop())
    }

    /// Whether it is a statement that has only a string, and so is really a comment.
    pub fn is_docstring(self) -> bool {
        let is_text = self.first().is_some_and(|value| value.is(Role::Text));
        // In Java's `case 1 -> "one";` the string is a value.
        self.is(Role::Simple) && is_text && self.parent().is(Role::Block)
    }

    /// Whether it is an `assert` statement, or a call that does the same.
    pub fn is_assertion(self) -> bool {
        let is_call = self.is(Role::Call) || self.has(Tag::MacroCall);
        let called = self.first().map_or("", Self::text);
        self.has(Tag::Assertion)
            || (is_call && is_listed(self.code.table().library.assertions, called))
    }

    /// Whether it is a loop of any kind. In a Rust macro's arguments, the keyword stands for it.
    pub fn repeats(self) -> bool {
        let is_keyword = self.is(Role::Mark) && matches!(self.text(), "for" | "while" | "loop");
        self.role().is_loop()
            || self.has(Tag::Repetition)
            || (is_keyword && self.parent().has(Tag::MacroArguments))
    }

    /// Whether it is a call that prints, or a chain of `<<` that starts at `cout`.
    pub fn is_print(self) -> bool {
        match self.role() {
            Role::Call => matches!(
                self.called(),
                "print" | "println" | "printf" | "puts" | "putchar" | "fprintf" | "write"
            ),
            Role::Binary => {
                let start = self.text().trim_start_matches("std::");
                self.operator() == "<<" && start.starts_with("cout")
            }
            _ => self.has(Tag::MacroCall) && self.text().starts_with("print"),
        }
    }

    /// Whether it is a library's call that reads input, or a use of `cin`.
    pub fn is_input(self) -> bool {
        let start = self.text().trim_start_matches("std::");
        let is_own = self.member_name().and_then(Self::variable).is_some();
        (is_listed(self.code.table().library.input, self.called()) && !is_own)
            || ((self.operator() == ">>" || self.is(Role::Call))
                && start.split(['.', '>', ' ']).next() == Some("cin"))
    }

    pub fn is_printed(self) -> bool {
        self.ancestors().any(Self::is_print)
    }

    /// Whether it is a statement that does nothing but print.
    pub fn only_prints(self) -> bool {
        self.is(Role::Simple) && self.first().is_some_and(Self::is_print)
    }

    /// Whether it has the same tokens as a node of any file.
    pub fn reads_as(self, other: Node) -> bool {
        let texts = self.tokens().iter().map(|token| token.text);
        texts.eq(other.tokens().iter().map(|token| token.text))
    }

    pub fn mentions(self, variable: &Variable) -> bool {
        variable
            .uses
            .iter()
            .any(|&id| self.contains(self.code.node(id)))
    }

    /// The variables that it names, each once, in order.
    pub fn variables(self) -> Vec<&'a Variable> {
        let mut found: Vec<&Variable> = Vec::new();
        for variable in self.descendants().filter_map(Self::variable) {
            if !found.contains(&variable) {
                found.push(variable);
            }
        }
        found
    }
}
