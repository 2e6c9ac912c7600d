//! One model of source code, for every language that has a grammar.

pub mod code;
mod grammar;
mod parsed;

pub use grammar::Grammar;
pub use parsed::{
    Edit, ParsedFile, Token, Visit, apply_edits, blank, insert, named_children, replace, words,
};
