//! The table that gives the nodes of all the grammars one set of names.

use crate::syntax::Grammar;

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
    pub(super) fn of(kind: &str, grammar: Grammar) -> Self {
        match kind {
            "identifier" | "field_identifier" => Self::Name,
            "class_declaration"
            | "class_definition"
            | "class_specifier"
            | "struct_specifier"
            | "enum_declaration"
            | "record_declaration"
            | "interface_declaration"
            | "struct_item"
            | "impl_item" => Self::Class,
            "function_definition"
            | "method_declaration"
            | "constructor_declaration"
            | "function_item" => Self::Function,
            "parameters" | "formal_parameters" | "parameter_list" => Self::Parameters,
            "declaration"
            | "local_variable_declaration"
            | "field_declaration"
            | "let_declaration"
            | "const_item" => Self::Declaration,
            "block"
            | "compound_statement"
            | "constructor_body"
            | "module"
            | "case_statement"
            | "switch_block_statement_group" => Self::Block,
            "if_statement" | "elif_clause" | "if_expression" => Self::If,
            "else_clause" => Self::Else,
            "while_statement" | "do_statement" | "while_expression" => Self::While,
            "for_statement" if grammar != Grammar::Python => Self::For,
            "for_statement" | "enhanced_for_statement" | "for_range_loop" | "for_expression" => {
                Self::ForEach
            }
            "return_statement" | "return_expression" => Self::Return,
            "break_statement" | "continue_statement" => Self::Jump,
            "expression_statement" => Self::Simple,
            "assignment_expression"
            | "assignment"
            | "augmented_assignment"
            | "compound_assignment_expr" => Self::Assignment,
            "update_expression" => Self::Step,
            "binary_expression"
            | "binary_operator"
            | "boolean_operator"
            | "comparison_operator"
            | "range_expression" => Self::Binary,
            "unary_expression" | "unary_operator" | "not_operator" | "pointer_expression" => {
                Self::Unary
            }
            "cast_expression" | "type_cast_expression" => Self::Cast,
            "conditional_expression" | "ternary_expression" => Self::Choice,
            "parenthesized_expression" | "condition_clause" => Self::Parentheses,
            "call_expression" | "call" | "method_invocation" | "object_creation_expression" => {
                Self::Call
            }
            "argument_list" | "arguments" => Self::Arguments,
            "subscript_expression" | "subscript" | "array_access" | "index_expression" => {
                Self::Index
            }
            "field_expression" | "field_access" | "attribute" => Self::Access,
            "number_literal"
            | "integer"
            | "float"
            | "integer_literal"
            | "float_literal"
            | "decimal_integer_literal"
            | "decimal_floating_point_literal"
            | "octal_integer_literal"
            | "hex_integer_literal" => Self::Number,
            "char_literal" | "character_literal" => Self::Character,
            "string_literal" | "string" | "raw_string_literal" => Self::Text,
            "true" | "false" | "boolean_literal" => Self::Truth,
            _ => Self::Other,
        }
    }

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
