//! What a node does, by one set of names for all the grammars.

/// A node has exactly one. Its `Tag`s say the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Role {
    Class,
    Function,
    Parameters,
    Declaration,
    Block,
    If,
    Else,
    While,
    For,
    ForEach,
    Return,
    /// `break` or `continue`.
    Jump,
    /// An expression that stands as a statement.
    Simple,
    Assignment,
    /// `++` or `--`.
    Step,
    Binary,
    Unary,
    Cast,
    Choice,
    Parentheses,
    Call,
    Arguments,
    Index,
    Access,
    Name,
    Number,
    Character,
    Text,
    Truth,
    /// A keyword, an operator or punctuation.
    Mark,
    Other,
}

impl Role {
    pub fn is_loop(self) -> bool {
        matches!(self, Self::While | Self::For | Self::ForEach)
    }

    /// Whether it decides if some statements run.
    pub fn is_control(self) -> bool {
        self.is_loop() || matches!(self, Self::If | Self::Else)
    }
}

/// How tightly each kind of expression holds together.
pub mod power {
    pub const LOOSEST: u8 = 0;
    pub const OR: u8 = 1;
    pub const AND: u8 = 2;
    pub const NOT: u8 = 3;
    pub const BITS: u8 = 4;
    pub const COMPARISON: u8 = 5;
    pub const SHIFT: u8 = 6;
    pub const SUM: u8 = 7;
    pub const PRODUCT: u8 = 8;
    pub const PREFIX: u8 = 9;
    pub const EXPONENT: u8 = 10;
    pub const WHOLE: u8 = 11;
}

pub fn binding_power(operator: &str) -> u8 {
    match operator {
        "||" | "or" => power::OR,
        "&&" | "and" => power::AND,
        "&" | "|" | "^" => power::BITS,
        "<" | "<=" | ">" | ">=" | "==" | "!=" | "in" | "not in" | "is" | "is not" => {
            power::COMPARISON
        }
        "<<" | ">>" | ">>>" => power::SHIFT,
        "+" | "-" => power::SUM,
        "*" | "/" | "//" | "%" => power::PRODUCT,
        "**" => power::EXPONENT,
        _ => power::LOOSEST,
    }
}
