//! The facts of all of a program's files, with ways to look a name up in them.

use std::collections::HashMap;

use super::facts::{Binding, Facts, Function, Import, Mention, Part, ScopeKind, Usage, Variable};
use super::read::read;
use crate::model::Location;
use crate::syntax::Grammar;
use crate::text::file_name;

pub struct RuleFile<'a> {
    /// As it was handed in.
    pub path: &'a str,
    /// Of the copy that is built, by which other files import it.
    pub name: &'a str,
    pub text: &'a str,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The student wrote it for this exercise.
    Own,
    /// The student wrote it, and nothing names it. It is judged only if a linker would need it.
    Spare,
    /// The student wrote it for another exercise. It is read for its names, and not judged.
    Dependency,
    /// It is the instructor's, so it is not judged, and a rule can forbid its functions.
    Provided,
}

pub struct File<'a> {
    pub source: &'a RuleFile<'a>,
    pub facts: Facts<'a>,
}

impl File<'_> {
    pub fn location(&self, line: usize) -> Location {
        Location::quote(self.source.path, self.source.text, line)
    }

    pub fn stem(&self) -> &str {
        let name = file_name(self.source.name);
        name.split('.').next().unwrap_or_default()
    }
}

/// A function or a variable, by its file's index and its index in that file's facts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id {
    pub file: usize,
    pub index: usize,
}

pub struct Program<'a> {
    pub grammar: Grammar,
    pub files: Vec<File<'a>>,
    functions: HashMap<&'a str, Vec<Id>>,
    variables: HashMap<&'a str, Vec<Id>>,
}

impl<'a> Program<'a> {
    pub fn read(grammar: Grammar, sources: &'a [RuleFile<'a>]) -> Self {
        let mut program = Self {
            grammar,
            files: Vec::new(),
            functions: HashMap::new(),
            variables: HashMap::new(),
        };
        for source in sources {
            if source.role != Role::Spare || grammar.is_c_family() {
                program.add(source);
            }
        }
        program
    }

    fn add(&mut self, source: &'a RuleFile<'a>) {
        let facts = read(source.text, self.grammar);
        let file = self.files.len();
        for (index, function) in facts.functions.iter().enumerate() {
            let namesakes = self.functions.entry(function.name).or_default();
            namesakes.push(Id { file, index });
        }
        for (index, variable) in facts.variables.iter().enumerate() {
            let namesakes = self.variables.entry(variable.name).or_default();
            namesakes.push(Id { file, index });
        }
        self.files.push(File { source, facts });
    }

    pub fn function(&self, id: Id) -> &Function<'a> {
        &self.files[id.file].facts.functions[id.index]
    }

    pub fn variable(&self, id: Id) -> &Variable<'a> {
        &self.files[id.file].facts.variables[id.index]
    }

    pub fn functions_named(&self, name: &str) -> &[Id] {
        self.functions.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn variables_named(&self, name: &str) -> &[Id] {
        self.variables.get(name).map_or(&[], Vec::as_slice)
    }

    /// The variables that a name by itself may mean where a mention stands.
    pub fn variables_in_scope(&self, name: &str, file: usize, at: &Mention) -> Vec<Id> {
        let mut locals = Vec::new();
        let mut others = Vec::new();
        for &id in self.variables_named(name) {
            let variable = self.variable(id);
            let is_here = id.file == file;
            // A script can call a built-in function, and give its name to a variable later on.
            let is_called_before = matches!(at.site.part, Part::Script | Part::Value(_))
                && at.usage == Usage::Call
                && at.start < variable.value.start;
            if is_here && (is_called_before || variable.value.contains(&at.start)) {
                continue;
            }
            match variable.scope_kind {
                ScopeKind::Function if is_here && variable.scope.contains(&at.start) => {
                    locals.push(id);
                }
                ScopeKind::Class if self.grammar.has_implicit_this() && at.class.is_some() => {
                    others.push(id);
                }
                ScopeKind::File if is_here || self.grammar.is_c_family() => others.push(id),
                _ => {}
            }
        }
        if locals.is_empty() { others } else { locals }
    }

    pub fn fields_named(&self, name: &str) -> Vec<Id> {
        let mut fields = self.variables_named(name).to_vec();
        fields.retain(|&id| self.variable(id).scope_kind == ScopeKind::Class);
        fields
    }

    pub fn has_class(&self, name: &str) -> bool {
        let mut classes = self.files.iter().flat_map(|file| &file.facts.classes);
        classes.any(|class| class.name == name)
    }

    /// Whether a name is one of the program's files, modules or namespaces, as seen from a file.
    pub fn has_module(&self, name: &str, from: usize) -> bool {
        let has_file_modules = matches!(self.grammar, Grammar::Python | Grammar::Rust);
        let is_relative = self.grammar == Grammar::Rust && matches!(name, "crate" | "super");
        // A file does not import itself, though it may have the name of a module in the library.
        let is_file =
            self.files[from].stem() != name && self.files.iter().any(|file| file.stem() == name);
        let mut declared = self.files.iter().flat_map(|file| &file.facts.modules);
        is_relative || (has_file_modules && is_file) || declared.any(|module| *module == name)
    }

    /// Whether a class is another, or extends or implements it, at any remove.
    pub fn is_kind_of(&self, class: &'a str, ancestor: &str) -> bool {
        let mut lineage = vec![class];
        let mut next = 0;
        while let Some(&current) = lineage.get(next) {
            next += 1;
            let classes = self.files.iter().flat_map(|file| &file.facts.classes);
            for declared in classes.filter(|declared| declared.name == current) {
                for parent in &declared.parents {
                    if !lineage.contains(parent) {
                        lineage.push(parent);
                    }
                }
            }
        }
        lineage.contains(&ancestor)
    }

    /// The import that brings a name into a file.
    pub fn import_of(&self, name: &str, file: usize) -> Option<&Import<'a>> {
        let mut imports = self.files[file].facts.imports.iter();
        imports.find(|import| match import.binding {
            Binding::Name(bound) => bound == name,
            Binding::Root => import.path[0] == name,
            Binding::Wildcard | Binding::Header => false,
        })
    }

    /// Whether an import is of the program's own code, and not of a library.
    pub fn is_own_import(&self, import: &Import, file: usize) -> bool {
        match import.binding {
            Binding::Header => {
                let mut names = self.files.iter().map(|file| file.source.name);
                names.any(|path| file_name(path) == file_name(import.path[0]))
            }
            _ if matches!(import.path[0], "java" | "javax" | "std") => false,
            _ => {
                let mut parts = import.path.iter();
                parts.any(|part| self.has_module(part, file) || self.has_class(part))
            }
        }
    }
}
