//! The assignments that `grade new` starts from.

use super::files::{Files, project, read_tree};
use super::place::Place;

impl Place {
    /// Writes a starter as the folder `lab`.
    pub fn starter(self, name: &str) -> Self {
        let starter = read_tree(&project(&format!("fixtures/starters/{name}")));
        self.write_all("lab", &starter);
        self
    }
}

pub fn starter_solution(name: &str) -> Files {
    read_tree(&project(&format!("fixtures/starters/{name}/solution")))
}
