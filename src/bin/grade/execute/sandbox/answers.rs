//! Finds the installed programs that know the answers: the filters, and `grade` itself.
//!
//! They may well be installed beside an interpreter, in a folder that every program may read.

use std::path::PathBuf;

/// Those that lie directly in one of these folders.
pub fn installed_answers(folders: &[PathBuf]) -> Vec<PathBuf> {
    let mut names = Vec::from(answer_key::filters::ALL.map(|filter| filter.name));
    names.push(env!("CARGO_BIN_NAME"));
    let mut answers = Vec::new();
    for folder in folders {
        for name in &names {
            let path = folder.join(name);
            if path.is_file() {
                answers.push(path);
            }
        }
    }
    answers
}
