//! The names that students give their files, and what they mean by them.

use crate::text::{file_name, regex};

/// A name without case or punctuation, so that `game_of_15` is `GameOf15`.
pub fn name_key(name: &str) -> String {
    name.chars()
        .filter(|character| character.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

pub fn is_same_name(one: &str, other: &str) -> bool {
    name_key(one) == name_key(other)
}

/// A file's stem, then that stem with each mark of a copy taken off: `A (2)-1`, `A (2)`, `A`.
pub fn stems(path: &str) -> Vec<&str> {
    let copy_mark = regex!(r"(?i)(\s*\(\d+\)|[ -]\d+|[ _-]+copy)$");
    let mut stem = file_name(path).split('.').next().unwrap_or_default();
    let mut stems = vec![stem];
    while let Some(mark) = copy_mark.find(stem) {
        stem = &stem[..mark.start()];
        stems.push(stem);
    }
    stems
}

/// Whether one of a file's stems is this name, apart from case and punctuation.
pub fn has_stem(path: &str, name: &str) -> bool {
    stems(path).iter().any(|stem| is_same_name(stem, name))
}

/// The stem with `_` in place of whatever would be unsafe in a command line.
pub fn safe_stem(stem: &str) -> String {
    regex!(r"[^\w-]|^[-\d]|^$")
        .replace_all(stem, "_")
        .into_owned()
}

/// Whether a file differs from a name only in what `safe_stem` replaces.
pub fn is_only_made_safe(path: &str, name: &str) -> bool {
    let Some((stem, extension)) = file_name(path).split_once('.') else {
        return false;
    };
    name == format!("{}.{extension}", safe_stem(stem))
}
