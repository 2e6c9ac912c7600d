//! Paths within a submission or a build. A folder has no slash at its end, and the top is empty.

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn parts(path: &str) -> impl Iterator<Item = &str> {
    path.split('/').filter(|part| !part.is_empty())
}

/// Where a relative path leads from a folder. `None` when that is above the top.
pub fn joined(folder: &str, relative: &str) -> Option<String> {
    let mut result: Vec<&str> = parts(folder).collect();
    for part in parts(relative) {
        match part {
            "." => {}
            ".." => {
                result.pop()?;
            }
            _ => result.push(part),
        }
    }
    Some(result.join("/"))
}

/// How many folders from the top two paths have in common.
pub fn shared_depth(one: &str, other: &str) -> usize {
    let pairs = parts(one).zip(parts(other));
    pairs.take_while(|(one, other)| one == other).count()
}

/// A path without its first few folders.
pub fn below_depth(path: &str, depth: usize) -> String {
    Vec::from_iter(parts(path).skip(depth)).join("/")
}

/// A path without the `./` and `../` with which it starts.
pub fn without_dots(mut path: &str) -> &str {
    while let Some(rest) = path.strip_prefix("../").or(path.strip_prefix("./")) {
        path = rest;
    }
    path
}

/// How far one folder is from another. Steps upward count first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    steps_up: usize,
    goes_down: bool,
}

impl Distance {
    pub fn between(from: &str, to: &str) -> Self {
        let shared = shared_depth(from, to);
        Self {
            steps_up: parts(from).count() - shared,
            goes_down: parts(to).count() > shared,
        }
    }
}
