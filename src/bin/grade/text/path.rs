//! Paths that are kept as text, with `/` between their parts.

/// The last part of a path.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

/// Whether two paths cannot both be files: they are the same, or one is a folder of the other.
pub fn clash(one: &str, other: &str) -> bool {
    let holds = |folder: &str, path: &str| {
        let rest = path.strip_prefix(folder);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    holds(one, other) || holds(other, one)
}
