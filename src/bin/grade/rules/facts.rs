//! What the rules need to know of one file, and when each piece of its code runs.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::syntax::{
    Code, Declaration, Import, Level, Mention, Node, Role, Scopes, Sort, Tag, is_listed,
};

/// Methods that the libraries of Java and Rust call.
const CALLED_BY_THE_LIBRARY: &str =
    "toString equals hashCode compareTo compare iterator hasNext next run fmt eq cmp drop";

#[derive(Default)]
pub struct Facts<'a> {
    pub functions: Vec<Function<'a>>,
    /// Functions that are declared without a body. C++ gives their default arguments there.
    pub prototypes: Vec<Function<'a>>,
    pub classes: Vec<Class<'a>>,
    /// The namespaces and modules that the file declares.
    pub modules: Vec<&'a str>,
    /// Classes too, but also other names for types, and type parameters.
    pub types: Vec<Declaration<'a>>,
    pub variables: Vec<Variable<'a>>,
    pub imports: Vec<Import<'a>>,
    pub mentions: Vec<Mention<'a>>,
    /// The language's own words, such as `while`.
    pub keywords: Vec<Node<'a>>,
    pub loops: Vec<Site>,
    /// Each `goto`, which may or may not make a loop.
    pub jumps: Vec<Site>,
    /// The body of each `#define`, which the grammar leaves as text.
    pub macros: Vec<Node<'a>>,
    /// The first line that the grammar could not read.
    pub unparsed_line: Option<usize>,
    /// For each node.
    parts: Vec<Part>,
}

/// The part of a program that some code belongs to, which decides when it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// Imports, fields and the like, which count whenever the program is used.
    Declarations,
    /// Python's statements outside any function.
    Script,
    /// One of those that gives a value to a variable, by its index in the file's variables.
    Value(usize),
    /// By its index in the file's functions.
    Function(usize),
    /// An assertion, with which students test their own work.
    Assertion,
}

#[derive(Clone, Copy)]
pub struct Site {
    pub line: usize,
    pub part: Part,
}

pub struct Function<'a> {
    /// A constructor has the name of its class.
    pub name: &'a str,
    /// The class of which it is a method.
    pub class: Option<&'a str>,
    pub line: usize,
    /// The function, the class or the file in which it is declared.
    pub frame: Node<'a>,
    /// How many arguments it takes.
    pub arity: RangeInclusive<usize>,
    /// As they are written, or empty. The same goes for every type here.
    pub parameter_types: Vec<String>,
    pub return_type: &'a str,
    /// The language calls it without its name being written, as it does `toString`.
    pub is_implicit: bool,
}

pub struct Class<'a> {
    pub name: &'a str,
    /// What it extends or implements.
    pub parents: Vec<&'a str>,
}

pub struct Variable<'a> {
    pub declaration: Declaration<'a>,
    pub level: Level,
    pub type_name: String,
}

impl<'a> Function<'a> {
    fn of(declaration: &Declaration<'a>) -> Self {
        let Declaration { name, pattern, .. } = *declaration;
        let frame = pattern.frame();
        let class = name
            .qualifier()
            .or(frame.is(Role::Class).then(|| frame.class_name()));
        let is_init = name.code.table().names.constructor == Some(name.text());
        let is_method = frame.is(Role::Class) && !is_init;
        let is_special = name.text().starts_with("__") && name.text().ends_with("__");
        let is_called_by_the_library = is_special || is_listed(CALLED_BY_THE_LIBRARY, name.text());
        let parameters = pattern.parameters().into_iter();
        Self {
            name: match class {
                Some(class) if is_init => class,
                _ => name.text(),
            },
            class,
            line: name.line(),
            frame,
            arity: pattern.arity(),
            parameter_types: parameters
                .map(|parameter| parameter.written_type(parameter))
                .collect(),
            return_type: pattern.child("type").map_or("", Node::text),
            is_implicit: name.has(Tag::SpecialName) || (is_method && is_called_by_the_library),
        }
    }

    pub fn is_constructor(&self) -> bool {
        self.class == Some(self.name)
    }
}

impl<'a> Facts<'a> {
    /// `None` stands for a file that is too large to parse.
    pub fn of(code: Option<&'a Code<'a>>) -> Self {
        let Some(code) = code else {
            return Self {
                unparsed_line: Some(1),
                ..Self::default()
            };
        };
        let scopes = Scopes::of(code);
        let mut facts = Self {
            imports: code.imports(),
            mentions: code.mentions(&scopes),
            macros: code.tagged(Tag::MacroBody).collect(),
            modules: code
                .tagged(Tag::Module)
                .flat_map(|module| module.words_in("name"))
                .collect(),
            unparsed_line: code.first_error_line(),
            ..Self::default()
        };
        // The nodes that start a part of their own.
        let mut starts = HashMap::new();
        for declaration in &scopes.declarations {
            facts.add(declaration, &mut starts);
        }
        for node in code.nodes() {
            let part = starts.get(&node.id).copied();
            facts
                .parts
                .push(part.unwrap_or_else(|| facts.part_by_place(node)));
            if node.is_leaf()
                && !matches!(node.role(), Role::Name | Role::Text)
                && !node.parent().is(Role::Text)
                && !node.kind().ends_with("identifier")
                && node.text().starts_with(char::is_alphabetic)
            {
                facts.keywords.push(node);
            }
            if node.repeats() {
                facts.loops.push(facts.site(node));
            } else if node.has(Tag::Goto) {
                facts.jumps.push(facts.site(node));
            } else if node.is(Role::Class) && node.body().is_some() {
                facts.classes.push(Class {
                    name: node.class_name(),
                    parents: node.supertypes(),
                });
            }
        }
        facts
    }

    /// Whether the file runs from top to bottom, and not from a `main`.
    pub fn is_script(&self) -> bool {
        self.parts.first() == Some(&Part::Script)
    }

    pub fn site(&self, node: Node) -> Site {
        Site {
            line: node.line(),
            part: self.parts[node.id],
        }
    }

    fn add(&mut self, declaration: &Declaration<'a>, starts: &mut HashMap<usize, Part>) {
        let Declaration {
            sort, name, whole, ..
        } = *declaration;
        let definition = match sort {
            Sort::Function if whole.body().is_some() => whole,
            Sort::Variable if declaration.names_a_lambda() => name.parent(),
            Sort::Function => return self.prototypes.push(Function::of(declaration)),
            Sort::Variable => return self.add_variable(declaration, starts),
            Sort::Type => return self.types.push(*declaration),
        };
        starts.insert(definition.id, Part::Function(self.functions.len()));
        self.functions.push(Function::of(declaration));
    }

    fn add_variable(&mut self, declaration: &Declaration<'a>, starts: &mut HashMap<usize, Part>) {
        let whole = declaration.whole;
        // A comprehension stays a part of the script, so what is found in one is only a doubt.
        if whole.is(Role::Assignment)
            && whole.parent().parent().is_root()
            && let Some(value) = declaration.value().filter(|value| !value.has(Tag::Closure))
        {
            starts.insert(value.id, Part::Value(self.variables.len()));
        }
        self.variables.push(Variable {
            declaration: *declaration,
            level: declaration.level(),
            type_name: declaration.type_name(),
        });
    }

    /// Most code is in the same part as what is around it.
    fn part_by_place(&self, node: Node) -> Part {
        let outer = match self.parts.get(node.parent().id) {
            Some(&part) => part,
            None if node.code.is_python() => Part::Script,
            None => Part::Declarations,
        };
        // These matter even to a program that only imports a script.
        let is_always_run = node.is(Role::Class)
            || node.has(Tag::Decorator)
            || (node.has(Tag::Import) && node.parent().is_root());
        if node.is_assertion() {
            Part::Assertion
        } else if outer == Part::Script && is_always_run {
            Part::Declarations
        } else {
            outer
        }
    }
}
