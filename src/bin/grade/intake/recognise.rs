//! Which files are source code, and in which language.

use super::file_names::{has_stem, is_same_name, stems};
use super::notebook;
use super::text_file::TextFile;
use crate::assignment::Assignment;
use crate::language::{self, Language, Toolchain};
use crate::text::file_name;

pub fn is_source_code(file: &TextFile, assignment: &Assignment) -> bool {
    toolchain_and_extension(file, assignment).is_some()
}

/// What a file is, by its extension, or else by a class in it or by the exercise it is named for.
pub fn toolchain_and_extension<'a>(
    file: &TextFile,
    assignment: &'a Assignment,
) -> Option<(&'a Toolchain, &'a str)> {
    let name = file_name(&file.path);
    if let Some(found) = language::toolchain_for_file(name, &assignment.toolchains) {
        return Some(found);
    }
    if notebook::is_notebook(name) {
        return Some((assignment.toolchains.get("python")?, "py"));
    }
    let is_only_choice =
        assignment.toolchains.len() == 1 && wanted_stem(&file.path, assignment).is_some();
    for toolchain in assignment.toolchains.values() {
        if is_only_choice || is_named_after_a_class(file, toolchain.language()) {
            return Some((toolchain, &toolchain.extensions[0]));
        }
    }
    None
}

fn is_named_after_a_class(file: &TextFile, language: &dyn Language) -> bool {
    let classes = language.classes_if_source(&file.text);
    classes.iter().any(|class| has_stem(&file.path, class))
}

/// The first of a file's stems that some exercise asks for.
pub fn wanted_stem<'a>(path: &'a str, assignment: &Assignment) -> Option<&'a str> {
    for stem in stems(path) {
        for exercise in &assignment.exercises {
            if exercise
                .file
                .as_deref()
                .is_some_and(|file| is_same_name(file, stem))
            {
                return Some(stem);
            }
        }
    }
    None
}
