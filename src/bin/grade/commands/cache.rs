//! Findings, stored under a digest of all that they depend on.

use std::fs;
use std::path::PathBuf;

use crate::model::ExerciseResult;
use crate::report::WRITING;
use crate::text::digest;

pub struct Cache {
    pub folder: PathBuf,
}

impl Cache {
    /// An entry that is damaged in any way is simply absent.
    pub fn get(&self, key: &str) -> Option<Vec<ExerciseResult>> {
        let text = fs::read_to_string(self.folder.join(key)).ok()?;
        let (checksum, findings) = text.split_once('\n')?;
        serde_json::from_str(findings)
            .ok()
            .filter(|_| checksum == digest([key, findings]))
    }

    /// Failing to store costs only time.
    pub fn put(&self, key: &str, findings: &[ExerciseResult]) {
        let Ok(findings) = serde_json::to_string(findings) else {
            return;
        };
        let _writing = WRITING.lock();
        if !self.folder.is_dir() {
            let _ = fs::remove_file(&self.folder);
            let _ = fs::create_dir_all(&self.folder);
        }
        let _ = fs::write(
            self.folder.join(key),
            format!("{}\n{findings}", digest([key, &findings])),
        );
    }
}
