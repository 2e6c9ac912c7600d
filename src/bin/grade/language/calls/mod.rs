//! Harnesses for `.call` cases, which call a student's functions and classes.

mod c_errors;
mod c_family;
mod c_scope;
mod dispatch;
mod java;
mod python;
pub(super) mod python_names;

pub use dispatch::{
    explain, harness, loads_in_part, may_skip_statements, prints_records, rejected,
};
pub use java::JAVA_RUNTIME;
pub(super) use python::MODULES as PYTHON_MODULES;
pub use python::index_ending;
