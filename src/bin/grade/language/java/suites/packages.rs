//! Puts a program's classes in the packages in which a suite expects them.
//!
//! Intake has taken every class out of its package, so it does not matter which ones a student
//! used. Each now goes where the solution has it, and each file imports the classes that it names
//! from the others. All that is added stands in a file's first line.

use std::collections::{BTreeMap, BTreeSet};

use super::PACKAGE;
use crate::language::harness::parts::stem;
use crate::language::harness::suite::Suite;
use crate::language::java::trials;
use crate::model::{BuildFile, SourceFile};
use crate::syntax::words;
use crate::text::{decode, regex};

/// `main` is the solution's own class.
pub fn arrange(program: &mut [BuildFile], tests: &mut [BuildFile], suite: &Suite, main: &str) {
    let mut program = Vec::from_iter(program.iter_mut().filter(|file| file.is_compiled));
    let texts = Vec::from_iter(program.iter().map(|file| decode(&file.bytes).0));
    let names = Vec::from_iter(program.iter().map(|file| stem(&file.path).to_owned()));
    let packages = packages_for(&names, &texts, suite, main);
    let mut importable = BTreeMap::new();
    for ((name, text), package) in names.iter().zip(&texts).zip(&packages) {
        if !package.is_empty() && is_public(text, name) {
            importable.insert(name.as_str(), package.as_str());
        }
    }
    importable.insert(trials::CLASS, PACKAGE);

    for ((file, text), package) in program.iter_mut().zip(&texts).zip(&packages) {
        let mut text = text.clone();
        if declared_package(&text).is_none() && !package.is_empty() {
            text.insert_str(0, &format!("package {package}; "));
        }
        file.bytes = with_imports(&text, &importable).into_bytes();
    }
    for file in tests {
        let text = with_junit_names(&decode(&file.bytes).0);
        file.bytes = with_imports(&text, &importable).into_bytes();
    }
}

fn packages_for(names: &[String], texts: &[String], suite: &Suite, main: &str) -> Vec<String> {
    // No class in a package can use one that is in none.
    if suite.packages.values().all(String::is_empty) {
        let of_suite = suite.whole.sources.first().map(package_of);
        return vec![of_suite.unwrap_or_default(); names.len()];
    }
    let mut packages = Vec::from_iter(names.iter().map(|name| suite.packages.get(name)));
    // A class that the solution lacks goes with one that uses it.
    loop {
        let user_of = |index: usize| {
            let uses_it = |user: &usize| words(&texts[*user]).any(|word| word == names[index]);
            (0..names.len())
                .filter(uses_it)
                .find_map(|user| packages[user])
        };
        let mut open = (0..names.len()).filter(|&index| packages[index].is_none());
        let Some((index, package)) = open.find_map(|index| Some((index, user_of(index)?))) else {
            break;
        };
        packages[index] = Some(package);
    }
    let usual = suite.packages.get(main).or(suite.packages.values().next());
    let packages = packages.into_iter().map(|package| package.or(usual));
    packages
        .map(|package| package.cloned().unwrap_or_default())
        .collect()
}

fn package_of(source: &SourceFile) -> String {
    super::parts::outline(source).scope
}

fn is_public(text: &str, class: &str) -> bool {
    let declarations = regex!(r"\bpublic\s+(?:[\w-]+\s+)*?(?:class|interface|enum|record)\s+(\w+)");
    declarations
        .captures_iter(text)
        .any(|found| &found[1] == class)
}

/// The name in a file's `package` statement, and where that statement ends.
fn declared_package(text: &str) -> Option<(&str, usize)> {
    let found = regex!(r"\A(?:\s|//.*|/\*(?s:.*?)\*/)*package\s+([\w.]+)\s*;").captures(text)?;
    Some((found.get(1)?.as_str(), found.get_match().end()))
}

/// `importable` has the package of each class that may be imported.
fn with_imports(text: &str, importable: &BTreeMap<&str, &str>) -> String {
    let (own_package, place) = declared_package(text).unwrap_or_default();
    let known = regex!(r"\bimport\s+[\w.]+\.(\w+)\s*;|\b(?:class|interface|enum|record)\s+(\w+)");
    let known = BTreeSet::from_iter(
        known
            .captures_iter(text)
            .map(|found| found.extract::<1>().1[0]),
    );
    let mut imports = String::new();
    for (class, package) in importable {
        let is_named = words(text).any(|word| word == *class);
        if is_named && *package != own_package && !known.contains(class) {
            imports += &format!("import {package}.{class}; ");
        }
    }
    let mut text = text.to_owned();
    text.insert_str(place, &imports);
    text
}

/// A student's own class called `Test` or `Assert` would hide the one that a wildcard imports.
fn with_junit_names(text: &str) -> String {
    let junit_4 = regex!(r"import\s+org\.junit\.\*\s*;");
    let junit_5 = regex!(r"import\s+org\.junit\.jupiter\.api\.\*\s*;");
    // Each has a `Test`, so a suite that imports both has said which it means.
    if junit_4.is_match(text) && junit_5.is_match(text) {
        return text.to_owned();
    }
    let text = junit_4.replace(text, "$0 import org.junit.Test; import org.junit.Assert;");
    let names = "$0 import org.junit.jupiter.api.Test; import org.junit.jupiter.api.Assertions;";
    junit_5.replace(&text, names).into_owned()
}
