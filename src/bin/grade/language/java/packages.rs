//! Moves every class of a submission into the unnamed package, where drivers can reach it.
//!
//! Declarations of packages and imports from them are blanked, and `hw.Util` becomes `Util`.
//! Nothing can be imported from the unnamed package, so an imported member gets its class's name
//! before it. Line numbers stay as they are.
//!
//! Stored decisions name a submission by a digest of the text that this gives, so a program that
//! it handles correctly has to keep that text, to the byte.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::classes::Classes;
use super::grammar::parse;
use super::names::{Class, Name, Names, Use};
use crate::language::draft::Draft;
use crate::model::Repair;
use crate::syntax::{Code, Edit, apply_edits, blank, words};

pub fn leave_packages(drafts: &mut [&mut Draft]) {
    // This spares most submissions a second parse.
    if !drafts.iter().any(|draft| may_declare_package(draft.text())) {
        return;
    }
    let files: Vec<FileFacts> = drafts
        .iter()
        .map(|draft| FileFacts::of(draft.text()))
        .collect();
    let project = Project::of(&files);
    for (draft, file) in drafts.iter_mut().zip(&files) {
        let edits = project.edits(file, draft.text());
        draft.set_text(apply_edits(draft.text(), &edits));
        if let Some(package) = &file.package {
            let package = package.name.clone();
            draft.repairs.push(Repair::LeftPackage { package });
        }
    }
}

fn may_declare_package(text: &str) -> bool {
    words(text).any(|word| word == "package")
}

/// A `package` or `import` statement.
struct Statement {
    /// Such as `hw.Util.*`.
    name: String,
    range: Range<usize>,
}

impl Statement {
    /// The one whose keyword is the token with this index.
    fn at(file: &Code, keyword: usize) -> Option<Self> {
        let mut index = keyword + 1;
        if file.token_text(index) == "static" {
            index += 1;
        }
        let mut name = String::new();
        loop {
            let part = file.tokens.get(index)?;
            let separator = file.tokens.get(index + 1)?;
            if !part.is_word() && part.text != "*" {
                return None;
            }
            name.push_str(part.text);
            match separator.text {
                "." => name.push('.'),
                ";" => {
                    let range = file.tokens[keyword].start..separator.end();
                    return Some(Self { name, range });
                }
                _ => return None,
            }
            index += 2;
        }
    }
}

#[derive(Default)]
struct FileFacts {
    package: Option<Statement>,
    imports: Vec<Statement>,
    top_level_classes: Vec<String>,
    names: Names,
}

impl FileFacts {
    fn of(text: &str) -> Self {
        let mut facts = Self::default();
        let Some(file) = parse(text) else {
            return facts;
        };
        if file.token_text(0) == "package" {
            facts.package = Statement::at(&file, 0);
        }
        for (index, token) in file.tokens.iter().enumerate() {
            if token.text == "import"
                && let Some(import) = Statement::at(&file, index)
            {
                facts.imports.push(import);
            }
        }
        for class in Classes::of(&file).top_level {
            facts.top_level_classes.push(class.to_owned());
        }
        facts.names = Names::of(&file);
        facts
    }
}

/// Where an imported name comes from.
struct Imported<'a> {
    /// Without its package, such as `Util` or `Util.Colour`.
    class: &'a str,
    is_enum_constant: bool,
}

/// All the Java files of one submission.
#[derive(Default)]
struct Project<'a> {
    packages: BTreeSet<&'a str>,
    top_level_classes: BTreeSet<&'a str>,
    /// By their simple names. A submission may hold several copies of one.
    classes: BTreeMap<&'a str, Vec<&'a Class>>,
}

impl<'a> Project<'a> {
    fn of(files: &'a [FileFacts]) -> Self {
        let mut project = Self::default();
        for file in files {
            if let Some(package) = &file.package {
                project.packages.insert(&package.name);
            }
            for class in &file.top_level_classes {
                project.top_level_classes.insert(class);
            }
            for class in &file.names.classes {
                project.classes.entry(&class.name).or_default().push(class);
            }
        }
        project
    }

    fn edits(&self, file: &'a FileFacts, text: &str) -> Vec<Edit> {
        let blanked = |range: Range<usize>| Edit {
            replacement: blank(&text[range.clone()]),
            range,
        };
        let mut edits = Vec::new();
        if let Some(package) = &file.package {
            edits.push(blanked(0..package.range.end));
        }
        let mut end_of_imports = 0;
        for import in &file.imports {
            if self.without_package(&import.name).is_some() {
                edits.push(blanked(import.range.clone()));
            }
            end_of_imports = import.range.end;
        }
        let imported = self.imported_members(file);
        for used in &file.names.uses {
            if used.start < end_of_imports {
                continue;
            }
            if let Some(rest) = self.without_package(&text[used.start..]) {
                edits.push(Edit {
                    range: used.start..text.len() - rest.len(),
                    replacement: String::new(),
                });
            } else if let Some(origin) = imported.get(&used.name)
                && self.needs_class(file, used, origin)
            {
                edits.push(Edit {
                    range: used.start..used.start,
                    replacement: format!("{}.", origin.class),
                });
            }
        }
        edits
    }

    /// From the class onwards, of a text that starts with a name such as `hw2.BigFraction.ONE`.
    fn without_package<'t>(&self, text: &'t str) -> Option<&'t str> {
        for package in &self.packages {
            let Some(rest) = text
                .strip_prefix(package)
                .and_then(|rest| rest.strip_prefix('.'))
            else {
                continue;
            };
            let class = words(rest).next().unwrap_or_default();
            if rest == "*" || (rest.starts_with(class) && self.top_level_classes.contains(class)) {
                return Some(rest);
            }
        }
        None
    }

    /// The members that a file imports from the submission's own classes.
    fn imported_members(&self, file: &'a FileFacts) -> BTreeMap<Name, Imported<'a>> {
        let mut by_wildcard = BTreeMap::new();
        let mut by_name = BTreeMap::new();
        for import in &file.imports {
            let own = self.without_package(&import.name);
            let Some((class, wanted)) = own.and_then(|name| name.rsplit_once('.')) else {
                continue;
            };
            for declared in self.with_supertypes(simple_name(class)) {
                for member in &declared.members {
                    let origin = Imported {
                        class,
                        is_enum_constant: member.is_enum_constant,
                    };
                    if member.name.text == wanted {
                        by_name.insert(member.name.clone(), origin);
                    } else if wanted == "*" && member.is_static {
                        by_wildcard.insert(member.name.clone(), origin);
                    }
                }
            }
        }
        // An import by name hides one by wildcard.
        by_wildcard.extend(by_name);
        by_wildcard
    }

    /// Whether a use of an imported name really means the import, and may be qualified.
    fn needs_class(&self, file: &FileFacts, used: &Use, origin: &Imported) -> bool {
        // Before Java 21, an enum's constant has to stand alone after `case`.
        if used.is_declared || (used.is_case_label && origin.is_enum_constant) {
            return false;
        }
        let exporters = self.with_supertypes(simple_name(origin.class));
        for enclosing in &file.names.classes {
            if !enclosing.range.contains(&used.start) {
                continue;
            }
            for ancestor in self.with_supertypes(&enclosing.name) {
                let is_exporter = exporters.iter().any(|class| class.name == ancestor.name);
                let has_member = ancestor
                    .members
                    .iter()
                    .any(|member| member.name == used.name);
                if has_member && !is_exporter {
                    return false;
                }
            }
        }
        true
    }

    /// The classes with this name, and those of the submission from which they inherit.
    fn with_supertypes(&self, name: &str) -> Vec<&'a Class> {
        let mut found = Vec::new();
        let mut seen = BTreeSet::from([name]);
        let mut pending = vec![name];
        while let Some(name) = pending.pop() {
            for &class in self.classes.get(name).into_iter().flatten() {
                found.push(class);
                for supertype in &class.supertypes {
                    if seen.insert(supertype) {
                        pending.push(supertype);
                    }
                }
            }
        }
        found
    }
}

fn simple_name(class: &str) -> &str {
    class.rsplit('.').next().unwrap_or(class)
}

#[cfg(test)]
mod tests {
    use super::*;

    const UTIL: &str = "package hw; public class Util { \
        static int sum(int a, int b) { return a + b; } static final int LOW = 0, HIGH = 9; \
        private static int secret; enum Colour { RED } static class Pair extends Object { } } \
        class Base { int LOW; }";

    fn unpackaged(text: &str) -> String {
        let mut util = Draft::new("Util.java", b"", UTIL, None);
        let mut main = Draft::new("Main.java", b"", text, None);
        leave_packages(&mut [&mut util, &mut main]);
        main.text().to_owned()
    }

    /// Each `~` marks a place where `Util.` has to appear.
    fn assert_qualified(marked: &str) {
        let imports = "package hw; import static hw.Util.*;";
        let actual = unpackaged(&format!("{imports}{}", marked.replace('~', "")));
        assert_eq!(actual.trim_start(), marked.replace('~', "Util."));
    }

    #[test]
    fn packages_and_their_imports_become_spaces() {
        let text = "// é\npackage hw;\nimport hw.*;\nimport java.util.*;\n\
            class M { hw.Util u = hw.Util.of(\"hw.Util\", x.hw.Util, hw.size); }";
        let expected = "     \n           \n            \nimport java.util.*;\n\
            class M { Util u = Util.of(\"hw.Util\", x.hw.Util, hw.size); }";
        assert_eq!(unpackaged(text), expected);
    }

    #[test]
    fn a_variable_may_share_its_name_with_an_imported_method() {
        assert_qualified("class M { void f() { int sum = ~sum(1, 2); g(sum, this::sum); } }");
        assert_qualified("class M { int sum = ~sum(~LOW, ~HIGH); ~Pair p = new ~Pair(secret); }");
    }

    #[test]
    fn a_declaration_hides_an_import_only_within_its_scope() {
        assert_qualified("class M { int f(int LOW) { return LOW; } int g() { return ~LOW; } }");
        assert_qualified("class M { void f() { g(~LOW); { int LOW = 1; g(LOW); } g(~LOW); } }");
        assert_qualified("class M { void f() { for (int LOW : a) g(LOW); g(LOW -> LOW, ~LOW); } }");
        assert_qualified("class M { void f() { if (o instanceof Integer LOW) g(LOW); } }");
        assert_qualified(
            "class M { int x = sum(); int sum() { } } class N { int x = ~sum(1, 2); }",
        );
        assert_qualified("class M extends Base { int x = LOW + ~HIGH; }");
        assert_qualified("class M { void f() { LOW: for (;;) { break LOW; } } }");
    }

    #[test]
    fn an_enum_constant_stands_alone_after_case() {
        let text = "import static hw.Util.Colour.*; import static hw.Util.LOW; class M { \
            void f() { switch (RED) { case RED: } switch (n) { case LOW: } } }";
        let expected = "class M { \
            void f() { switch (Util.Colour.RED) { case RED: } switch (n) { case Util.LOW: } } }";
        assert_eq!(unpackaged(text).trim_start(), expected);
    }
}
