//! What is kept of one file once its tree is dropped. Positions are in bytes, and lines count
//! from 1.

use std::ops::{Range, RangeInclusive};

#[derive(Default)]
pub struct Facts<'a> {
    pub functions: Vec<Function<'a>>,
    /// C++ functions that are declared without a body. Their default arguments are given there.
    pub prototypes: Vec<Function<'a>>,
    pub classes: Vec<Class<'a>>,
    /// The namespaces and modules that the file declares.
    pub modules: Vec<&'a str>,
    pub variables: Vec<Variable<'a>>,
    pub imports: Vec<Import<'a>>,
    pub mentions: Vec<Mention<'a>>,
    pub loops: Vec<Site>,
    /// Each `goto`, which may or may not make a loop.
    pub jumps: Vec<Site>,
    pub macros: Vec<Macro<'a>>,
    /// The first line that the grammar could not read.
    pub unparsed_line: Option<usize>,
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

/// What surrounds a node.
#[derive(Clone)]
pub struct Context<'a> {
    pub part: Part,
    /// The nearest class, however many functions lie between.
    pub class: Option<&'a str>,
    /// The nearest function, lambda, comprehension or class, or else the file.
    pub scope: Range<usize>,
    pub scope_kind: ScopeKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind {
    File,
    Class,
    Function,
}

pub struct Function<'a> {
    /// A constructor has the name of its class.
    pub name: &'a str,
    /// The class of which it is a method.
    pub class: Option<&'a str>,
    pub line: usize,
    /// The scope in which it is declared.
    pub scope: Range<usize>,
    /// How many arguments it takes.
    pub arity: RangeInclusive<usize>,
    /// As they are written, or empty. The same goes for every type here.
    pub parameter_types: Vec<String>,
    pub return_type: &'a str,
    /// The language calls it without its name being written, as it does `toString`.
    pub is_implicit: bool,
}

impl Function<'_> {
    pub fn is_constructor(&self) -> bool {
        self.class == Some(self.name)
    }
}

pub struct Class<'a> {
    pub name: &'a str,
    /// What it extends or implements.
    pub parents: Vec<&'a str>,
}

pub struct Variable<'a> {
    pub name: &'a str,
    /// As it is declared, or as its first value shows.
    pub type_name: String,
    pub scope: Range<usize>,
    pub scope_kind: ScopeKind,
    /// Its first value, in which the name still has its earlier meaning: `max = max(scores)`.
    pub value: Range<usize>,
}

pub struct Import<'a> {
    /// An `#include` has one part, which is the name of the header.
    pub path: Vec<&'a str>,
    pub binding: Binding<'a>,
    pub site: Site,
}

/// The names that an import brings into its file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding<'a> {
    /// This name stands for the whole path.
    Name(&'a str),
    /// The first part of the path stands for itself, as in Python's `import os.path`.
    Root,
    /// Everything inside the path.
    Wildcard,
    Header,
}

/// A use of a name in code. Comments, strings and declarations have none.
pub struct Mention<'a> {
    pub name: &'a str,
    pub receiver: Receiver<'a>,
    pub usage: Usage,
    /// Those of a call, where the tree shows them.
    pub arguments: Option<Vec<Argument<'a>>>,
    pub start: usize,
    pub class: Option<&'a str>,
    pub site: Site,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    /// A Java method reference counts as one.
    Call,
    /// It is handed to another function, as in `map(depth, children)`.
    Argument,
    Other,
}

/// What stands before the dot.
#[derive(PartialEq, Eq)]
pub enum Receiver<'a> {
    None,
    /// `java.util.Arrays`, or `self.left`. It is never empty.
    Names(Vec<&'a str>),
    /// `children[i]`
    ElementOf(&'a str),
    /// `getLeft()`
    ResultOf(&'a str),
    Other,
}

pub enum Argument<'a> {
    Variable(&'a str),
    /// An expression that shows its type.
    Typed(&'a str),
    Other,
}

/// A `#define`. The grammar leaves its body as text.
pub struct Macro<'a> {
    pub body: &'a str,
    pub line: usize,
}
