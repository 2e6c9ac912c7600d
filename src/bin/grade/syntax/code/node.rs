//! A place in the tree, and the questions that are asked of one in every language.

use std::ops::Range;

use super::{Base, Code, Item, Role, Type, Variable, binding_power, power};
use crate::syntax::{Grammar, Token};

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
    fn item(self) -> &'a Item {
        &self.code.items[self.id]
    }

    fn nodes(self, ids: &[usize]) -> Vec<Self> {
        let mut nodes = Vec::with_capacity(ids.len());
        for &id in ids {
            nodes.push(self.code.node(id));
        }
        nodes
    }

    /// Its name in its own grammar.
    pub fn kind(self) -> &'static str {
        self.item().kind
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

    pub fn value_type(self) -> Type {
        self.item().value_type
    }

    /// The variable, field or function of the file's that it names.
    pub fn variable(self) -> Option<&'a Variable> {
        Some(&self.code.variables[self.item().variable?])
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

    pub fn enclosing(self, role: Role) -> Option<Self> {
        self.ancestors().find(|node| node.is(role))
    }

    /// Itself first.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.id..self.item().end).map(move |id| self.code.node(id))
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
            if self.code.items[id].field == field {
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
            _ if matches!(self.kind(), "lambda" | "expression_list") => power::LOOSEST,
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
        if node.is(Role::Access) || node.kind() == "qualified_identifier" {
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
        match last.kind() {
            "subscript_argument_list" => last.first(),
            _ => Some(last),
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
        match self.parent().kind() {
            "init_declarator" | "variable_declarator" | "let_declaration" | "const_item" => {
                self.field() == "value"
            }
            _ => self.parent().is(Role::Assignment) && self.field() == "right",
        }
    }

    pub fn is_condition(self) -> bool {
        !self.is(Role::Parentheses)
            && (self.wrapped().field() == "condition" || self.user().kind() == "if_clause")
            && !self.user().kind().starts_with("switch")
    }

    pub fn is_always_true(self) -> bool {
        matches!(self.text(), "true" | "True" | "1")
    }

    /// What a function, a loop or a branch runs.
    pub fn body(self) -> Option<Self> {
        let body = self.child("body").or(self.child("consequence"));
        body.or(self.first().filter(|_| self.is(Role::Else)))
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
            self.field() != "value" && !matches!(self.kind(), "switch_label" | "ERROR")
        } else {
            let is_java_else = self.field() == "alternative" && !self.kind().ends_with("clause");
            parent.role().is_control() && (is_java_else || parent.body() == Some(self))
        }
    }

    /// The statement that it is, or is in. Outside any, the member or the root.
    pub fn statement(self) -> Self {
        let mut node = self;
        while node.id > 0
            && !node.is_statement()
            && !matches!(node.role(), Role::If | Role::Function)
            && node.kind() != "field_declaration"
        {
            node = node.parent();
        }
        node
    }

    pub fn is_in_loop_header(self) -> bool {
        let statement = self.statement();
        match statement.kind() {
            "expression_statement" => statement.first().is_some_and(|it| it.role().is_loop()),
            _ => statement.role().is_loop(),
        }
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
            _ => self.kind() == "macro_invocation" && self.text().starts_with("print"),
        }
    }

    pub fn is_printed(self) -> bool {
        self.ancestors().any(Self::is_print)
    }

    /// Whether it is a statement that does nothing but print.
    pub fn only_prints(self) -> bool {
        self.is(Role::Simple) && self.first().is_some_and(Self::is_print)
    }

    /// The name that a function, a declarator or a parameter declares.
    pub fn declared_name(self) -> Option<Self> {
        let mut node = self;
        while !node.is(Role::Name) {
            let inner = node.child("declarator").or(node.child("name"));
            node = match node.kind() {
                "operator_name" | "destructor_name" => return Some(node),
                "reference_declarator" | "parenthesized_declarator" | "typed_parameter" => {
                    node.first()?
                }
                _ => inner.or(node.child("pattern"))?,
            };
        }
        Some(node)
    }

    /// A function's or a class's. It is empty for others.
    pub fn name(self) -> &'a str {
        match self.role() {
            Role::Class => self.child("name").or(self.child("type")),
            _ => self.declared_name(),
        }
        .map_or("", Self::text)
    }

    pub fn is_constructor(self) -> bool {
        match self.code.grammar {
            Grammar::Java | Grammar::Cpp => self.is(Role::Function) && self.child("type").is_none(),
            _ => self.name() == "__init__",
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

    /// A function's.
    pub fn parameters(self) -> Vec<Self> {
        let list = self.descendants().find(|node| node.is(Role::Parameters));
        let mut parameters = list.map(Self::parts).unwrap_or_default();
        parameters.retain(|parameter| parameter.text() != "void");
        parameters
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
