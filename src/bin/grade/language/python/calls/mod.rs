//! The harness for calls in Python.
//!
//! It is the Python files in this folder, which are the same for every program, and a JSON file
//! with the calls and the names of the program's files. They get a folder of their own, so that a
//! student's `json.py` is not taken for the module that they import.

use serde_json::json;

use super::used_names::UsedNames;
use crate::language::harness::{Harness, Subject};
use crate::model::{BuildFile, Manner};
use crate::syntax::{Code, Grammar, Node, Tag};

const FOLDER: &str = "_calls";
const START: &str = "calls_start";

pub const MODULES: [(&str, &str); 7] = [
    ("calls_failures", include_str!("calls_failures.py")),
    ("calls_loader", include_str!("calls_loader.py")),
    ("calls_names", include_str!("calls_names.py")),
    ("calls_outline", include_str!("calls_outline.py")),
    ("calls_prompt", include_str!("calls_prompt.py")),
    ("calls_streams", include_str!("calls_streams.py")),
    ("calls_values", include_str!("calls_values.py")),
];

pub fn harness(subject: &Subject, calls: &[&str]) -> Option<Harness> {
    // The student's file stays first, so it is what the compiler checks.
    let mut files = subject.files.to_vec();
    let paths: Vec<&str> = subject.files.iter().map(|file| &*file.path).collect();
    let other_calls = subject
        .all_calls
        .iter()
        .filter(|text| !calls.contains(text));
    let names = UsedNames::shared_with(subject.files, other_calls.copied());
    let settings = json!({
        "calls": calls,
        "variables": names.variables,
        "attributes": names.attributes,
        "files": paths,
        "module": subject.solution_main,
    });
    files.push(own_file("calls.json", &settings.to_string()));
    files.extend(MODULES.map(|(module, text)| own_file(&format!("{module}.py"), text)));
    files.push(own_file(
        &format!("{START}.py"),
        include_str!("calls_start.py"),
    ));
    Some(Harness {
        files,
        file: format!("{FOLDER}/{START}.py"),
        main: START.to_owned(),
        imports: vec!["calls_prompt".into()],
        ..Harness::default()
    })
}

/// What follows the index in a harness's first argument. `calls_loader.py` reads it.
pub fn index_ending(manner: Manner) -> &'static str {
    if manner.whole_file { "-whole" } else { "" }
}

pub fn has_more_than_definitions(text: &str) -> bool {
    let Some(file) = Code::parse(Grammar::Python, text) else {
        return true;
    };
    let only_defines = |statement: Node| {
        statement.kind().ends_with("_definition")
            || statement.has(Tag::Import)
            || statement.is_docstring()
    };
    !file.root().parts().into_iter().all(only_defines)
}

fn own_file(name: &str, text: &str) -> BuildFile {
    BuildFile::data(&format!("{FOLDER}/{name}"), text.as_bytes())
}
