//! Findings, stored under a digest of all that they depend on, which `cache_key` makes.
//!
//! An entry is a checksum on one line, and then the value as JSON.

use std::fs;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::report::WRITING;
use crate::text::digest;

pub struct Cache {
    pub folder: PathBuf,
    /// Nothing is taken from it, but what is found anew still replaces what it held.
    pub is_distrusted: bool,
}

impl Cache {
    /// An entry that is damaged in any way is simply absent.
    pub fn get<Value: DeserializeOwned>(&self, key: &str) -> Option<Value> {
        if self.is_distrusted {
            return None;
        }
        let text = fs::read_to_string(self.folder.join(key)).ok()?;
        let (checksum, json) = text.split_once('\n')?;
        if checksum != digest([key, json]) {
            return None;
        }
        serde_json::from_str(json).ok()
    }

    /// Failing to store costs only time, so it is no error.
    pub fn put(&self, key: &str, value: &impl Serialize) {
        let Ok(json) = serde_json::to_string(value) else {
            return;
        };
        let _writing = WRITING.lock();
        if !self.folder.is_dir() {
            let _ = fs::remove_file(&self.folder);
            let _ = fs::create_dir_all(&self.folder);
        }
        let checksum = digest([key, &json]);
        let _ = fs::write(self.folder.join(key), format!("{checksum}\n{json}"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_that_was_changed_or_moved_is_absent() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache {
            folder: folder.path().join("cache"),
            is_distrusted: false,
        };
        cache.put("one", &"nine points");
        assert_eq!(cache.get::<String>("one").unwrap(), "nine points");

        let entry = fs::read_to_string(cache.folder.join("one")).unwrap();
        fs::write(cache.folder.join("two"), &entry).unwrap();
        fs::write(cache.folder.join("one"), entry.replace("nine", "ten")).unwrap();
        assert_eq!([cache.get::<String>("one"), cache.get("two")], [None, None]);
    }
}
