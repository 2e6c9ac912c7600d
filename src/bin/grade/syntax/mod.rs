//! One model of source code, for every language that has a grammar.
//!
//! Only this folder knows tree-sitter. `tree` turns its nodes into ours, by the language's row in
//! `tables/`: each gets one `Role`, and any number of `Tag`s. Code that serves several languages
//! asks for those, and only code for one language may ask for a node's `kind`.
//!
//! | Files | What they answer |
//! |---|---|
//! | `code`, `node`, `flow`, `functions` | What a node is, and what it does |
//! | `scopes`, `mentions`, `imports` | Where each name is declared, used or brought in |
//! | `variables`, `types` | Which variable a name means, and roughly its type |
//! | `definitions`, `lexemes`, `words` | What shows in code that is too broken for a tree |
//! | `edit`, `layout`, `interpolation` | How to change code in its author's style |

mod code;
mod definitions;
mod edit;
mod flow;
mod functions;
mod grammar;
mod imports;
mod interpolation;
mod layout;
mod lexemes;
mod mentions;
mod node;
mod roles;
mod scopes;
mod tables;
mod tags;
mod tree;
mod types;
mod variables;
mod words;

pub use code::{Code, Token};
pub use edit::{Edit, apply_edits, blank, insert, replace};
pub use flow::{first_branch, jumps_out, leaves, neighbour};
pub use grammar::Grammar;
pub use imports::{Binding, Import};
pub use interpolation::requote;
pub use lexemes::{is_name, lexemes};
pub use mentions::{Mention, Receiver, Usage};
pub use node::Node;
pub use roles::{Role, binding_power, power};
pub use scopes::{Declaration, Level, Scopes, Sort};
pub use tables::Table;
pub use tags::Tag;
pub use types::{Base, Type};
pub use variables::{Origin, Variable};
pub use words::{is_listed, words};
