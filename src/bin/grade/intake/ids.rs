//! What the submissions of a class are called.

use std::collections::{BTreeMap, BTreeSet};

use super::upload::Upload;
use crate::results::Folder;
use crate::text::clip;

/// Tools that clone repositories put the assignment's name before each login.
pub fn mark_shared_prefix(uploads: &mut [Upload]) {
    let mut folders: Vec<&mut Folder> = uploads
        .iter_mut()
        .filter_map(|upload| upload.folder.as_mut())
        .collect();
    let names: Vec<String> = folders.iter().map(|folder| folder.name.clone()).collect();
    for folder in &mut folders {
        for (separator, _) in folder.name.match_indices(['-', '_', ' ']) {
            let prefix = &folder.name[..=separator];
            if 2 * names.iter().filter(|name| name.starts_with(prefix)).count() > names.len() {
                folder.shared_prefix = prefix.to_owned();
            }
        }
    }
}

/// An id names a feedback file, so ids must differ even where letter case does not count.
pub fn with_unique_ids(uploads: BTreeMap<String, Upload>) -> Vec<Upload> {
    let mut taken = BTreeSet::new();
    let mut unique = Vec::new();
    for (key, mut upload) in uploads {
        upload.id = free_id(&upload.id, &key, &taken);
        taken.insert(upload.id.to_lowercase());
        unique.push(upload);
    }
    unique.sort_by(|a, b| a.id.cmp(&b.id));
    unique
}

/// The wanted id if it is free, or else the key, or else the id with a number.
fn free_id(wanted: &str, key: &str, taken: &BTreeSet<String>) -> String {
    let is_free = |id: &str| !id.is_empty() && !taken.contains(&id.to_lowercase());
    for name in [wanted, key] {
        let id = safe_file_name(name);
        if is_free(&id) {
            return id;
        }
    }
    let mut number = 2;
    loop {
        let id = format!("{}-{number}", safe_file_name(wanted));
        if is_free(&id) {
            return id;
        }
        number += 1;
    }
}

fn safe_file_name(name: &str) -> String {
    let is_unsafe = |character: char| character.is_control() || "/\\".contains(character);
    clip(name.trim_start_matches('.'), 120).replace(is_unsafe, "_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_differ_in_more_than_letter_case() {
        let taken = BTreeSet::from(["ada".to_owned()]);
        assert_eq!(free_id("Ada", "Ada.zip", &taken), "Ada.zip");
        assert_eq!(free_id("Ada", "Ada", &taken), "Ada-2");
        assert_eq!(free_id("../a/b", "", &taken), "_a_b");
    }
}
