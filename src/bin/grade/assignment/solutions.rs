//! `solutions/NAME/`: more correct solutions, for fixes to borrow from.

use std::collections::BTreeMap;

use super::load::Assignment;
use crate::language::toolchain_for_file;
use crate::model::SourceFile;

pub struct OtherSolution {
    /// Of its folder, or of its one file when that lies directly in `solutions/`.
    pub name: String,
    /// With paths that start from its folder.
    pub files: Vec<SourceFile>,
}

impl Assignment {
    /// In the order of their names.
    pub fn other_solutions(&self) -> Vec<OtherSolution> {
        let mut by_name: BTreeMap<String, Vec<SourceFile>> = BTreeMap::new();
        for SourceFile { path, text } in self.files.below("solutions") {
            let (name, path) = match path.split_once('/') {
                Some(name_and_path) => name_and_path,
                None if toolchain_for_file(&path, &self.toolchains).is_some() => (&*path, &*path),
                None => continue,
            };
            let files = by_name.entry(name.to_owned()).or_default();
            let path = path.to_owned();
            files.push(SourceFile { path, text });
        }
        let mut solutions = Vec::new();
        for (name, files) in by_name {
            solutions.push(OtherSolution { name, files });
        }
        solutions
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assignment::{Files, SETTINGS};

    #[test]
    fn each_folder_is_a_solution_and_so_is_a_loose_program() {
        let mut files = Files::default();
        for (path, text) in [
            (SETTINGS, "[[exercise]]\nname = 'echo'\npoints = 10"),
            ("cases/one.in", "1"),
            ("solution/echo.py", "model"),
            ("solutions/loop/echo.py", "first"),
            ("solutions/loop/lib/lines.py", "second"),
            ("solutions/short.py", "third"),
            ("solutions/README.md", "no program"),
        ] {
            files.by_path.insert(path.into(), text.into());
        }
        let mut found = Vec::new();
        for solution in Assignment::parse(files, "lab", None)
            .unwrap()
            .other_solutions()
        {
            for file in solution.files {
                found.push(format!("{}: {} {}", solution.name, file.path, file.text));
            }
        }
        let expected = [
            "loop: echo.py first",
            "loop: lib/lines.py second",
            "short.py: short.py third",
        ];
        assert_eq!(found, expected);
    }
}
