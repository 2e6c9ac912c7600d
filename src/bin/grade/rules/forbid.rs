//! Finds the keywords, calls and imports that a rule forbids.
//!
//! A forbidden name is a path, such as `sort` or `java.util.Arrays`. It matches wherever those
//! parts stand together in the full name of something in the library, or in a provided file.

use super::facts::Part;
use super::program::{Id, Program, Role};
use super::reach::{Reach, Use};
use super::sightings::Sightings;
use super::{Uncertainty, Verdict};
use crate::syntax::{Binding, Import, Usage, words};
use crate::text::regex;

/// Whether an entry of `forbid` has the form of a name or of a header.
pub fn is_name(entry: &str) -> bool {
    regex!(r"^(<[\w./+]+>|\.?[\w$]+((\.|::|/)[\w$]+)*(\(\)|!|\.\*)?)$").is_match(entry)
}

pub fn verdict(reach: &Reach, entries: &[String]) -> Option<Verdict> {
    let mut sightings = Sightings::new(reach);
    for entry in entries {
        look_for(reach, entry, &mut sightings);
        look_for_keyword(reach, entry, &mut sightings);
    }
    for (index, file) in reach.judged_files() {
        let Some(line) = file.facts.unparsed_line else {
            continue;
        };
        // Even a file that cannot be parsed does not use a name that is nowhere in it.
        if entries
            .iter()
            .any(|entry| names_it(file.source.text, entry))
        {
            sightings.doubt(Uncertainty::PartlyParsed, index, line);
            return sightings.unsure_because(Uncertainty::PartlyParsed);
        }
    }
    if sightings.count() > 0 {
        return Some(sightings.broken());
    }
    sightings.doubt_reflection(reach);
    sightings.unsure()
}

fn look_for_keyword(reach: &Reach, entry: &str, sightings: &mut Sightings) {
    for (index, file) in reach.judged_files() {
        for &keyword in file
            .facts
            .keywords
            .iter()
            .filter(|node| node.text() == entry)
        {
            let site = file.facts.site(keyword);
            // The `if` that guards a Python file's `main` decides nothing about the exercise.
            if file.location(site.line).text.starts_with("if __name__") {
                continue;
            }
            if reach.reaches(index, site.part) {
                sightings.add(index, site.line);
            } else if matches!(site.part, Part::Function(_)) {
                sightings.doubt(Uncertainty::NotReached, index, site.line);
            }
        }
    }
}

fn look_for(reach: &Reach, entry: &str, sightings: &mut Sightings) {
    let path: Vec<&str> = words(entry).collect();
    let mut is_used_by_cases = false;
    let mut is_used_elsewhere = false;
    for used in reach.judged_uses() {
        let site = used.site;
        let Some(is_certain) = matches_use(reach.program, used, &path) else {
            continue;
        };
        if !reach.reaches(used.file, site.part) {
            is_used_elsewhere = true;
            sightings.doubt(Uncertainty::NotReached, used.file, site.line);
        } else if is_certain {
            is_used_by_cases = true;
            sightings.add(used.file, site.line);
        } else {
            sightings.doubt(Uncertainty::AmbiguousName, used.file, site.line);
        }
    }
    let serves_only_tests = is_used_elsewhere && !is_used_by_cases;
    for (index, file) in reach.judged_files() {
        for import in &file.facts.imports {
            let site = file.facts.site(import.statement);
            if reach.program.is_own_import(import, index) {
                continue;
            }
            if !matches_import(import, entry, &path) {
                if import.path == ["bits/stdc++.h"] && is_header(entry) {
                    sightings.doubt(Uncertainty::AmbiguousName, index, site.line);
                }
            } else if serves_only_tests || !reach.reaches(index, site.part) {
                sightings.doubt(Uncertainty::NotReached, index, site.line);
            } else {
                sightings.add(index, site.line);
            }
        }
        for body in &file.facts.macros {
            if names_it(body.text(), entry) {
                sightings.doubt(Uncertainty::Macro, index, body.line());
            }
        }
    }
}

/// `None` when a use is not of the forbidden name. Otherwise, whether it certainly is.
fn matches_use(program: &Program, used: &Use, forbidden: &[&str]) -> Option<bool> {
    let meaning = &used.meaning;
    let is_call = used.mention.usage == Usage::Call;
    let mut functions = meaning.functions.iter();
    if functions.any(|&id| is_forbidden_provided(program, id, forbidden)) {
        return Some(meaning.is_certain && meaning.functions.len() == 1);
    }
    if meaning.has_unknown_receiver {
        if forbidden.last() != Some(&used.mention.name) {
            return None;
        }
        // With no type, `list.sort` cannot be told from another `sort`, nor a method from a field.
        return Some(forbidden.len() == 1 && meaning.functions.is_empty() && is_call);
    }
    let mut paths = meaning.library_paths.iter();
    let is_match = paths.any(|path| path.ends_with(forbidden));
    let is_from_it = meaning
        .imported_from
        .is_some_and(|path| contains(path, forbidden));
    if !is_match && !is_from_it {
        return None;
    }
    if meaning.may_be_variable {
        return Some(false);
    }
    // A variable can come from further away than is followed here, as with Python's `global`.
    Some(is_call || program.variables_named(used.mention.name).is_empty())
}

fn is_forbidden_provided(program: &Program, id: Id, forbidden: &[&str]) -> bool {
    let file = &program.files[id.file];
    let function = program.function(id);
    let path = [function.class.unwrap_or(file.stem()), function.name];
    file.source.role == Role::Provided && path.ends_with(forbidden)
}

fn matches_import(import: &Import, entry: &str, forbidden: &[&str]) -> bool {
    if import.binding != Binding::Header {
        return contains(&import.path, forbidden);
    }
    let header = import.path[0];
    let entry = entry.trim_matches(['<', '>']);
    // C++ calls `math.h` `cmath`.
    let is_renamed = |c_name: &str, cpp_name: &str| {
        c_name.ends_with(".h") && c_name.strip_suffix(".h") == cpp_name.strip_prefix('c')
    };
    header == entry || is_renamed(header, entry) || is_renamed(entry, header)
}

fn is_header(entry: &str) -> bool {
    entry.starts_with('<') || entry.ends_with(".h") || matches!(entry, "algorithm" | "numeric")
}

fn contains(path: &[&str], parts: &[&str]) -> bool {
    path.windows(parts.len()).any(|window| window == parts)
}

/// Whether the most telling word of an entry is anywhere in a text.
fn names_it(text: &str, entry: &str) -> bool {
    let name = words(entry).filter(|word| *word != "h").last();
    words(text).any(|word| Some(word) == name)
}
