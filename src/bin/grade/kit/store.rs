//! The data files of a kit. Each is kept once, under a number, so that its own name need not be
//! one that every system can unpack, and no IDE takes it for a part of the student's project.

use std::collections::BTreeMap;

use crate::model::DataFile;

/// Where in the kit's folder each file is kept, by the path that it has in a run or a build.
pub type Stored = BTreeMap<String, String>;

#[derive(Default)]
pub struct Store {
    pub places: BTreeMap<Vec<u8>, String>,
}

impl Store {
    pub fn add_files(&mut self, files: &[DataFile]) -> Stored {
        let files = files.iter();
        files
            .map(|file| (file.path.clone(), self.add(&file.bytes)))
            .collect()
    }

    pub fn add(&mut self, bytes: &[u8]) -> String {
        let next = format!("data/{}.dat", self.places.len() + 1);
        self.places.entry(bytes.to_vec()).or_insert(next).clone()
    }
}
