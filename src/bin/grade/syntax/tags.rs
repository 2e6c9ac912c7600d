//! What else a node is, besides its role. A table lists the kinds of node that have each tag.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    // Tokens and names
    /// A string or a character, or a loose piece of one. It is one token.
    Literal,
    /// Any name, even a type's or a label's.
    Identifier,
    TypeName,
    /// A keyword that can stand before a dot or `::`, as `super` can.
    Owner,
    /// The object that a method was called on, where that is a keyword.
    This,
    /// `std::sort`
    Qualified,
    /// `operator+` or `~Stack`
    SpecialName,
    /// The names directly in it only label something: `break outer`.
    Labelling,
    /// The name at its start only labels a value: `end=""`.
    NamedValue,
    /// `String::length`
    MethodReference,
    /// `larger<int>`, which is about to be called.
    Instantiation,
    /// The `<T>` of a type.
    TypeArguments,
    /// A type that the program never evaluates: `x: list[int]`.
    Annotation,

    // Scopes
    /// It has variables of its own, and is no function: a lambda or a comprehension.
    Closure,
    Lambda,
    /// What is declared in it is not known outside it, as in a block.
    Scope,
    /// The body of a class, whose members are known throughout it.
    Members,
    /// It only groups some of those members.
    MoreMembers,
    /// A namespace or a module within a file.
    Module,
    /// The list of what a class extends or implements.
    Supertypes,
    Import,
    /// It has to come before any import: `package hw;`
    Heading,

    // Declarations
    Field,
    Constant,
    /// A name with its first value.
    Declarator,
    /// A declarator that makes an array or a pointer.
    Indirection,
    /// A declarator whose first part is the next one in, with no field to say so.
    Wrapper,
    /// A parameter that a call may leave out.
    Optional,
    /// It makes a variable by giving a name a value, with no declaration.
    Binding,
    /// A name with its owner, which declares nothing in a pattern: `Colour.RED`.
    Path,
    /// An arm of a `match`. What the grammar calls its value is its body.
    Arm,
    /// `#define`
    Macro,
    /// The text that a `#define` stands for. It has no tree.
    MacroBody,

    // Statements
    /// A statement that would mean the same in braces. A declaration would not.
    Statement,
    /// A statement, a declaration or a clause: the least code that is shown as one place.
    Passage,
    /// A block with nothing special about it, as a file or a `case` has.
    PlainBlock,
    /// It stands in a block, and is no statement of it.
    Aside,
    /// It follows the first branch of an `if`, and starts with its own keyword.
    Branch,
    /// Python's `elif`, which stands beside the other branches and not inside the one before.
    Elif,
    Switch,
    /// The statements after a `case`.
    Case,
    /// What holds the value after `case`.
    CaseLabel,
    /// A loop that has none of the usual roles: `loop`, or the `for` of a comprehension.
    Repetition,
    /// The `for` of a comprehension.
    ForClause,
    /// The `if` of a comprehension.
    Filter,
    /// A condition that declares a name: `if let`.
    BindingTest,
    Goto,
    Throw,
    Assertion,
    /// `pass`
    Idle,
    Decorator,

    // Expressions
    /// Its operator works something out, as one in a type or an `#include` does not.
    Operation,
    /// It comes apart beside any operator: `a, b`.
    Loose,
    /// `println!(…)`
    MacroCall,
    /// The arguments of one, which have tokens and no tree.
    MacroArguments,
    /// The braces in an f-string.
    Interpolation,
    /// The brackets of an index, where they are a node of their own.
    Brackets,
    Slice,
    /// Values with commas between them, whose order matters.
    Tuple,
    /// It spells out a list, a tuple, a set or a dictionary.
    Collection,
    /// `{1, 2}`, or `: size(0)` before a constructor's body.
    Initializer,
    /// `new int[n]`
    NewArray,
    /// The `[n]` of that.
    Dimension,
    /// Its `type` is the type of its value: `new Node()`, `(int) x`.
    Typed,
    SizeOf,
}

/// A set of tags.
#[derive(Clone, Copy, Default)]
pub(super) struct Tags(u128);

impl Tags {
    pub fn add(&mut self, tag: Tag) {
        self.0 |= 1 << tag as u8;
    }

    pub fn has(self, tag: Tag) -> bool {
        self.0 & (1 << tag as u8) != 0
    }
}
