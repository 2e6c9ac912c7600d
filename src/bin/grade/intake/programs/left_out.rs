//! The files that a program does not get as they were handed in, and for which it may fail.

use super::pool::Pool;
use super::source::Source;
use super::strings::Strings;
use crate::text::file_name;

#[derive(Clone, Debug)]
pub struct LeftOut {
    pub path: String,
    pub matters: Matters,
}

/// Which failures of the program may come from a file.
#[derive(Clone, Debug)]
pub enum Matters {
    Always,
    /// Those that no change to the student's code is seen to put right.
    UnlessFixed,
    /// Those whose message, from the compiler or of a crash, has one of these words.
    WhenNamed(Vec<String>),
    /// A crash whose own message has the file's name, as when it was sought in another folder.
    WhenNotFound,
}

pub fn of(sources: &[Source], strings: &Strings, pool: &Pool) -> Vec<LeftOut> {
    let mut left_out = Vec::new();
    let mut add = |path: &str, matters| {
        let path = path.to_owned();
        left_out.push(LeftOut { path, matters });
    };
    for path in &pool.unread_code {
        add(path, Matters::UnlessFixed);
    }
    for path in &pool.unread_data {
        if strings.has_name(file_name(path)) {
            add(path, Matters::Always);
        } else if strings.may_name(path) {
            add(path, Matters::UnlessFixed);
        }
    }
    for path in &pool.passed_over {
        if let Some(matters) = of_passed_over(path, sources, strings, pool) {
            add(path, matters);
        }
    }
    for file in pool.data.iter() {
        if strings.seeks_on_authors_disk(&file.path) {
            add(&file.path, Matters::UnlessFixed);
        } else if strings.has_name(file_name(&file.path)) {
            add(&file.path, Matters::WhenNotFound);
        }
    }
    for file in pool.replaced.iter().filter(|file| file.differs) {
        add(&file.path, Matters::UnlessFixed);
    }
    for source in &pool.own {
        let names = only_defined_in(source, sources);
        if !names.is_empty() {
            add(&source.path, Matters::WhenNamed(names));
        }
        if sources.iter().any(|used| source.is_namesake_of(used))
            && source.package().is_some_and(|name| strings.mentions(name))
        {
            add(&source.path, Matters::Always);
        }
    }
    for source in sources {
        // A class can be asked for by its full name, which it no longer has.
        if let Some(package) = source.package()
            && source.text.contains(&format!("\"{package}."))
        {
            add(&source.path, Matters::UnlessFixed);
        }
    }
    left_out
}

/// For something hidden, compiled, installed, unpacked or taken for a README.
fn of_passed_over(
    path: &str,
    sources: &[Source],
    strings: &Strings,
    pool: &Pool,
) -> Option<Matters> {
    let name = file_name(path);
    if strings.has_name(name) {
        return Some(Matters::Always);
    }
    let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
    let mut handed_in = pool.own.iter().chain(&pool.provided);
    if stem.is_empty() || handed_in.any(|source| source.is_named(stem)) {
        return None;
    }
    if extension == "o" {
        return Some(Matters::UnlessFixed);
    }
    let is_mentioned = sources.iter().any(|source| source.mentions_any(&[stem]));
    is_mentioned.then(|| Matters::WhenNamed(vec![stem.to_owned()]))
}

/// What a program mentions and lacks, of all that a file outside it could have given its linker.
fn only_defined_in(file: &Source, sources: &[Source]) -> Vec<String> {
    let mut names = Vec::new();
    let is_used = sources.iter().any(|source| source.path == file.path);
    if is_used || file.is_script() || file.is_found_by_class || file.has_main() {
        return names;
    }
    for name in file.outline.definitions.iter() {
        if sources.iter().any(|source| source.mentions_any(&[name]))
            && !sources.iter().any(|source| source.has_definition(name))
        {
            names.push(name.to_owned());
        }
    }
    names
}
