//! An assignment's drivers and stand-ins, which are written in Java.

use super::{Java, source};
use crate::language::interface::Language;
use crate::language::toolchain::JAVA;

/// The key of the toolchain that builds drivers.
pub const TOOLCHAIN: &str = JAVA;

pub const LANGUAGE: &dyn Language = &Java;

/// Where an assignment keeps the stand-ins for a class.
pub fn stand_ins_path(class: &str) -> String {
    format!("stand-ins/{class}.java")
}

/// The name under which a student saves the program that a view's `repeat` driver prints.
pub const REPEAT_FILE: &str = "Repeat.java";

/// What a student types to run that program.
pub fn commands_to_repeat() -> Vec<String> {
    vec![format!("javac {REPEAT_FILE}"), "java Repeat".to_owned()]
}

/// The names of the top-level classes in a driver's source.
pub fn declared_classes(source: &str) -> Vec<String> {
    source::outline(source).classes
}
