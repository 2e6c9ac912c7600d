//! Follows the references from one file to the next, to find all that a program is made of.

use std::collections::BTreeSet;

use super::paths::Distance;
use super::pool::Pool;
use super::source::Source;

/// The files that a program could use if `first` were its own file, each under the name that it
/// would have in the build. Of rivals, the one to take comes first.
pub fn within_reach(first: &Source, pool: &Pool) -> Vec<Source> {
    if first.is_found_by_class {
        let mut own: Vec<&Source> = pool.own.iter().collect();
        own.sort_by_key(|source| Distance::between(first.folder(), source.folder()));
        let mut reached: Vec<&Source> = pool.provided.iter().chain(own).collect();
        reached.retain(|source| source.language == first.language);
        return reached.into_iter().cloned().collect();
    }
    let mut reached = Vec::new();
    for provided in &pool.provided {
        if can_join(first, provided)
            && let Some(placed) = placed_below("", provided)
        {
            reached.push(placed);
        }
    }
    let provided_count = reached.len();
    for other in pool.replacements.iter().chain(&pool.own) {
        if can_join(first, other)
            && other.path != first.path
            && let Some(placed) = placed_below(first.folder(), other)
            && reached[..provided_count]
                .iter()
                .all(|provided| provided.name != placed.name)
        {
            reached.push(placed);
        }
    }
    reached
}

fn can_join(first: &Source, other: &Source) -> bool {
    // A Rust module may have a `main` of its own, which is then a function like any other.
    let is_its_module = first.imports(other) && !first.includes(other);
    (other.language == first.language || other.is_header) && (!other.has_main() || is_its_module)
}

/// A file that a program could find by its path, named from the folder in which that starts.
pub fn placed_below(folder: &str, other: &Source) -> Option<Source> {
    let other_folder = format!("{}/", other.folder());
    let subfolder = other_folder.strip_prefix(folder)?;
    if !folder.is_empty() && !subfolder.starts_with('/') {
        return None;
    }
    let subfolder = subfolder.trim_start_matches('/');
    let is_safe = |character: char| character.is_alphanumeric() || "_/".contains(character);
    if !subfolder.chars().all(is_safe) {
        return None;
    }
    let mut placed = other.clone();
    placed.name = format!("{subfolder}{}", other.name);
    // Importing a folder may use any file in it.
    placed
        .provides
        .extend(subfolder.split_terminator('/').map(str::to_owned));
    Some(placed)
}

/// Some files, and all of the others that they or their callers refer to, directly or not. Of
/// rivals, the first is taken.
pub fn with_references(
    roots: &[&Source],
    needs: &BTreeSet<String>,
    others: &[&Source],
) -> Vec<Source> {
    let needs: BTreeSet<&str> = needs.iter().map(String::as_str).collect();
    let mut chosen = roots.to_vec();
    add_mentioned(&mut chosen, &needs, others);
    let mut all_mentions = needs.clone();
    let mut searched = 0;
    while let Some(&next) = chosen.get(searched) {
        let mentions: BTreeSet<&str> = next.outline.mentions.iter().collect();
        add_mentioned(&mut chosen, &mentions, others);
        all_mentions.extend(mentions);
        searched += 1;
        if searched < chosen.len() {
            continue;
        }
        // A linker joins files that do not name each other, and so does a case that calls both.
        let supplier = others.iter().find(|source| {
            let wanted = if source.is_provided {
                &all_mentions
            } else {
                &needs
            };
            supplies(source, wanted, &chosen)
        });
        if let Some(supplier) = supplier {
            chosen.push(supplier);
        }
    }
    chosen.into_iter().cloned().collect()
}

fn add_mentioned<'a>(
    chosen: &mut Vec<&'a Source>,
    mentions: &BTreeSet<&str>,
    others: &[&'a Source],
) {
    for &source in others {
        if is_mentioned(source, mentions, chosen) && !has_namesake(source, chosen) {
            chosen.push(source);
        }
    }
}

fn has_namesake(source: &Source, chosen: &[&Source]) -> bool {
    chosen.iter().any(|other| other.name == source.name)
}

fn is_mentioned(source: &Source, mentions: &BTreeSet<&str>, chosen: &[&Source]) -> bool {
    for name in &source.provides {
        if !mentions.contains(name.as_str()) {
            continue;
        }
        // A program has one class of each name.
        let is_taken =
            source.is_found_by_class && chosen.iter().any(|other| other.provides.contains(name));
        if !is_taken {
            return true;
        }
    }
    false
}

/// Whether a file defines something that is wanted, and that no chosen file defines.
fn supplies(source: &Source, wanted: &BTreeSet<&str>, chosen: &[&Source]) -> bool {
    if source.is_found_by_class || has_namesake(source, chosen) {
        return false;
    }
    source
        .outline
        .definitions
        .iter()
        .any(|name| wanted.contains(name) && !chosen.iter().any(|other| other.has_definition(name)))
}
