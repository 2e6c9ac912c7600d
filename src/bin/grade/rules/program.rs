//! The facts of all of a program's files, with ways to look a name up in them.

use std::collections::HashMap;

use super::facts::{Facts, Function, Part, Site, Variable};
use crate::model::Location;
use crate::syntax::{Binding, Code, Import, Level, Mention, Table, Usage, is_listed};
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
    pub table: &'static Table,
    pub files: Vec<File<'a>>,
    functions: HashMap<&'a str, Vec<Id>>,
    variables: HashMap<&'a str, Vec<Id>>,
}

impl<'a> Program<'a> {
    /// Each source comes with its code, unless it is too large to parse.
    pub fn new(table: &'static Table, sources: &'a [(&'a RuleFile<'a>, Option<Code<'a>>)]) -> Self {
        let mut program = Self {
            table,
            files: Vec::new(),
            functions: HashMap::new(),
            variables: HashMap::new(),
        };
        for (source, code) in sources {
            program.add(source, Facts::of(code.as_ref()));
        }
        program
    }

    fn add(&mut self, source: &'a RuleFile<'a>, facts: Facts<'a>) {
        let file = self.files.len();
        for (index, function) in facts.functions.iter().enumerate() {
            let namesakes = self.functions.entry(function.name).or_default();
            namesakes.push(Id { file, index });
        }
        for (index, variable) in facts.variables.iter().enumerate() {
            let namesakes = self
                .variables
                .entry(variable.declaration.name.text())
                .or_default();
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

    pub fn site(&self, file: usize, mention: &Mention) -> Site {
        self.files[file].facts.site(mention.node)
    }

    /// The variables that a name by itself may mean where a mention stands. A field may be
    /// inherited and a global may be linked, so those can come from any file.
    pub fn variables_in_scope(&self, name: &str, file: usize, at: &Mention) -> Vec<Id> {
        let names = &self.table.names;
        let is_called_by_script = at.usage == Usage::Call
            && matches!(self.site(file, at).part, Part::Script | Part::Value(_));
        let mut locals = Vec::new();
        let mut others = Vec::new();
        for &id in self.variables_named(name) {
            let Variable {
                declaration, level, ..
            } = self.variable(id);
            let is_here = id.file == file;
            // In `max = max(scores)` the name still has its earlier meaning. And a script can call
            // a built-in function, and give its name to a variable later on.
            if let Some(value) = declaration.value().filter(|_| is_here)
                && (value.contains(at.node) || (is_called_by_script && at.node.id < value.id))
            {
                continue;
            }
            match level {
                Level::Local if is_here && declaration.is_known_at(at.node) => locals.push(id),
                Level::Class if names.has_implicit_this && at.node.owning_class().is_some() => {
                    others.push(id)
                }
                Level::File if is_here || names.are_linked => others.push(id),
                _ => {}
            }
        }
        if locals.is_empty() { others } else { locals }
    }

    pub fn fields_named(&self, name: &str) -> Vec<Id> {
        let mut fields = self.variables_named(name).to_vec();
        fields.retain(|&id| self.variable(id).level == Level::Class);
        fields
    }

    pub fn has_class(&self, name: &str) -> bool {
        let mut classes = self.files.iter().flat_map(|file| &file.facts.classes);
        classes.any(|class| class.name == name)
    }

    /// Whether a name is the student's own for a type where a mention stands, as a `typedef` is.
    pub fn has_own_type(&self, name: &str, file: usize, at: &Mention) -> bool {
        for (index, other) in self.files.iter().enumerate() {
            for declared in &other.facts.types {
                if declared.name.text() != name || other.source.role == Role::Provided {
                    continue;
                }
                let is_known = match index == file {
                    // In `typedef list<int> list;` the first is still the library's.
                    true => declared.is_known_at(at.node) && !declared.whole.contains(at.node),
                    false => self.table.names.are_linked && declared.level() == Level::File,
                };
                if is_known {
                    return true;
                }
            }
        }
        false
    }

    /// Whether a name is one of the program's files, modules or namespaces, as seen from a file.
    pub fn has_module(&self, name: &str, from: usize) -> bool {
        let has_file_modules = self.table.names.has_file_modules;
        let is_relative = is_listed(self.table.names.own_modules, name);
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
