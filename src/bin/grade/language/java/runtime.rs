//! Classes of our own that go into many builds, and are the same in each.

use crate::model::BuildFile;

/// They may use reflection, and keep nothing that a later run could notice.
pub struct JavaRuntime {
    /// The name and the source of each class. Other code uses only the first.
    pub classes: &'static [(&'static str, &'static str)],
    /// A source with only as much of that first class as other code needs to compile.
    pub stub: &'static str,
}

impl JavaRuntime {
    pub fn sources(&self) -> Vec<BuildFile> {
        let classes = self.classes.iter();
        classes.map(|(name, text)| source(name, text)).collect()
    }

    pub fn is_among(&self, files: &[BuildFile]) -> bool {
        self.sources().iter().all(|file| files.contains(file))
    }

    pub fn replace_with_stub(&self, files: &mut Vec<BuildFile>) {
        let sources = self.sources();
        files.retain(|file| !sources.contains(file));
        files.push(source(self.classes[0].0, self.stub));
    }
}

fn source(class: &str, text: &str) -> BuildFile {
    BuildFile::source(&format!("{class}.java"), text)
}
