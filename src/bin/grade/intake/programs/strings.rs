//! The strings in a program, which tell what files it may open.
//!
//! They are read without a grammar, so text in a comment may be taken for one. A needless file
//! beside a program does less harm than a missing one.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::paths::{folder_of, parts};
use super::source::Source;
use crate::syntax::words;
use crate::text::{file_name, regex};

/// Each string of a text, with its quotation marks.
pub fn quoted(text: &str) -> impl Iterator<Item = &str> {
    let in_double = regex!(r#""[^"\n]*""#).find_iter(text);
    let in_single = regex!(r"'[^'\n]*'").find_iter(text);
    in_double.chain(in_single).map(|found| found.as_str())
}

/// What a string says as a path, with `/` for the separators of Windows.
pub fn as_path(quoted: &str) -> String {
    let inside = &quoted[1..quoted.len() - 1];
    inside.replace("\\\\", "/").replace('\\', "/")
}

/// They are read only when they are asked about, which most submissions give no cause for.
pub struct Strings {
    /// In lower case, since Windows and macOS do not tell names apart by their case.
    text: String,
    paths: OnceCell<Paths>,
    /// Of all the text, in strings or not.
    words: OnceCell<BTreeSet<String>>,
}

#[derive(Default)]
struct Paths {
    /// What lies between their slashes.
    parts: BTreeSet<String>,
    /// The words that follow a dot.
    extensions: BTreeSet<String>,
    /// The names at the end of paths that start at the top of a disk.
    on_authors_disk: BTreeSet<String>,
}

impl Paths {
    fn of(text: &str) -> Self {
        let mut paths = Self::default();
        for path in quoted(text).map(as_path) {
            paths.parts.extend(parts(&path).map(str::to_owned));
            for after_dot in path.split('.').skip(1) {
                let extension = words(after_dot)
                    .next()
                    .filter(|word| after_dot.starts_with(word));
                paths.extensions.extend(extension.map(str::to_owned));
            }
            if regex!(r"^([a-z]:|~)?/.+/").is_match(&path) {
                paths.on_authors_disk.insert(file_name(&path).to_owned());
            }
        }
        paths
    }
}

impl Strings {
    pub fn of(sources: &[Source]) -> Self {
        let mut texts = Vec::new();
        for source in sources {
            texts.push(source.text.as_str().into());
            // A repair may have taken a name out.
            if source.is_changed() {
                texts.push(String::from_utf8_lossy(source.bytes_as_handed_in()));
            }
        }
        Self {
            text: texts.join("\n").to_lowercase(),
            paths: OnceCell::new(),
            words: OnceCell::new(),
        }
    }

    fn paths(&self) -> &Paths {
        self.paths.get_or_init(|| Paths::of(&self.text))
    }

    /// Whether a string has this very name, of a file or a folder.
    pub fn has_name(&self, name: &str) -> bool {
        self.paths().parts.contains(&name.to_lowercase())
    }

    /// A name is often put together, as in `"level" + number + ".txt"`, or found in a folder.
    pub fn may_name(&self, path: &str) -> bool {
        let name = file_name(path).to_lowercase();
        let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
        self.paths().extensions.contains(extension)
            || self.has_name(stem)
            || self.has_name(file_name(folder_of(path)))
    }

    pub fn seeks_on_authors_disk(&self, path: &str) -> bool {
        let name = file_name(path).to_lowercase();
        self.paths().on_authors_disk.contains(&name)
    }

    /// Whether each word of a name is somewhere in the program.
    pub fn mentions(&self, name: &str) -> bool {
        let read = || words(&self.text).map(str::to_owned).collect();
        let all = self.words.get_or_init(read);
        words(&name.to_lowercase()).all(|word| all.contains(word))
    }
}
