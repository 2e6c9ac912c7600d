//! Works out what a mention means: a variable, the program's own function, or the library's.
//!
//! A name by itself is looked up from the inside out. A member goes by the type of its receiver,
//! as far as declarations and first values show that.

use super::facts::Function;
use super::program::{Id, Program};
use crate::syntax::{Binding, Level, Mention, Receiver, Role, Usage, is_listed, words};

/// Words in a type that do not change whose methods a value has.
const WRAPPERS: &str = "std const struct mut dyn impl Box Option Optional Rc RefCell unique_ptr \
    shared_ptr None";

/// What a mention may mean. For a variable, or a class of the program's own, it is empty.
#[derive(Default)]
pub struct Meaning<'a> {
    /// The program's own functions that it may mean.
    pub functions: Vec<Id>,
    /// Each of those functions can be reached through it.
    pub is_certain: bool,
    /// The full names in the library that it may mean.
    pub library_paths: Vec<Vec<&'a str>>,
    /// The path of the library's import through which it came.
    pub imported_from: Option<&'a [&'a str]>,
    /// It is a member of a value whose type does not show.
    pub has_unknown_receiver: bool,
    /// It may mean a variable of the program's own, in place of the library's name.
    pub may_be_variable: bool,
}

/// The type of a receiver.
enum Owner<'a> {
    Classes(Vec<&'a str>),
    Library(&'a str),
    Unknown,
}

pub fn resolve<'a>(program: &'a Program<'a>, file: usize, mention: &'a Mention<'a>) -> Meaning<'a> {
    let resolver = Resolver {
        program,
        file,
        mention,
    };
    match &mention.receiver {
        Receiver::None => resolver.bare_name(),
        Receiver::Names(names) => resolver.member_of_names(names),
        Receiver::ResultOf("super") => resolver.inherited(),
        Receiver::ResultOf(name) => resolver.member_of(resolver.owner_of_result(name)),
        Receiver::ElementOf(name) => resolver.member_of(resolver.owner_of_element(name)),
        Receiver::Other => resolver.member_of(Owner::Unknown),
    }
}

struct Resolver<'a> {
    program: &'a Program<'a>,
    file: usize,
    mention: &'a Mention<'a>,
}

impl<'a> Resolver<'a> {
    fn bare_name(&self) -> Meaning<'a> {
        let name = self.mention.name;
        // In Java, a variable and a method can share a name.
        let can_be_variable =
            !self.program.table.names.has_only_methods || self.mention.usage != Usage::Call;
        if can_be_variable && !self.variables(name).is_empty() {
            if self.may_be_called_before_it_is_set() {
                return Meaning {
                    may_be_variable: true,
                    ..self.library(&[name])
                };
            }
            return Meaning::default();
        }
        let visible = self.visible_functions();
        if !visible.is_empty() {
            return self.one_of(visible);
        }
        if let Some(import) = self.program.import_of(name, self.file) {
            if !self.program.is_own_import(import, self.file) {
                return self.library(&[name]);
            }
            let original = import.path[import.path.len() - 1];
            return self.one_of(self.program.functions_named(original).to_vec());
        }
        let elsewhere = self.functions_of_other_files();
        if !elsewhere.is_empty()
            || self.program.has_class(name)
            || self.program.has_own_type(name, self.file, self.mention)
            || self.program.has_module(name, self.file)
        {
            return self.one_of(elsewhere);
        }
        if matches!(name, "self" | "Self") {
            return Meaning::default();
        }
        self.library(&[name])
    }

    /// In `sorted = my_sort(numbers)`, a call of `sorted` inside `my_sort` is still the built-in.
    fn may_be_called_before_it_is_set(&self) -> bool {
        let is_global = |id: &Id| self.program.variable(*id).level == Level::File;
        self.mention.node.code.is_python()
            && self.mention.usage == Usage::Call
            && self.variables(self.mention.name).iter().all(is_global)
    }

    /// The methods of the mention's class, or else the functions of the nearest scope around it.
    fn visible_functions(&self) -> Vec<Id> {
        let has_implicit_this = self.program.table.names.has_implicit_this;
        if has_implicit_this && let Some(class) = self.mention.node.owning_class() {
            let methods = self.methods_of(class);
            if !methods.is_empty() {
                return methods;
            }
        }
        let mut visible = self.candidates(|function| {
            let is_in_scope = function.frame.contains(self.mention.node);
            let is_nameable = function.class.is_none() || self.program.table.names.has_only_methods;
            is_in_scope && is_nameable
        });
        visible.retain(|id| id.file == self.file);
        // A frame comes after those around it.
        let frame_of = |id: &Id| self.program.function(*id).frame.id;
        let nearest = visible.iter().map(frame_of).max();
        visible.retain(|id| Some(frame_of(id)) == nearest);
        visible
    }

    /// Constructors, and what a linker or a wildcard import would find.
    fn functions_of_other_files(&self) -> Vec<Id> {
        let mut imports = self.program.files[self.file].facts.imports.iter();
        let imports_all = imports.any(|import| {
            import.binding == Binding::Wildcard && self.program.is_own_import(import, self.file)
        });
        let is_linked = self.program.table.names.are_linked;
        self.candidates(|function| match function.class {
            Some(_) if function.is_constructor() => self.mention.usage == Usage::Call,
            Some(_) => imports_all && self.program.table.names.has_only_methods,
            None => imports_all || is_linked,
        })
    }

    fn member_of_names(&self, names: &[&'a str]) -> Meaning<'a> {
        let root = names[0];
        let last = names[names.len() - 1];
        let is_this = |name| matches!(name, "this" | "self" | "Self" | "cls");
        if is_this(last)
            && let Some(class) = self.mention.node.owning_class()
        {
            return self.member_of(Owner::Classes(vec![class]));
        }
        if last == "super" && self.program.table.names.has_only_methods {
            return self.inherited();
        }
        if is_this(root) || !self.variables(root).is_empty() {
            let is_field = names.len() > 1;
            return self.member_of(self.owner_of_variable(last, is_field));
        }
        let import = self.program.import_of(root, self.file);
        let is_own_import =
            import.is_some_and(|import| self.program.is_own_import(import, self.file));
        if import.is_none() || is_own_import {
            if self.program.has_class(last) {
                return self.member_of(Owner::Classes(vec![last]));
            }
            if self.program.has_module(last, self.file) || (is_own_import && names.len() == 1) {
                return self.one_of(self.candidates(|function| {
                    function.class.is_none() || function.class == Some(last)
                }));
            }
            if self.program.has_class(root) || !self.program.fields_named(last).is_empty() {
                return self.member_of(self.owner_of_variable(last, true));
            }
        }
        let mut path = names.to_vec();
        path.push(self.mention.name);
        self.library(&path)
    }

    fn member_of(&self, owner: Owner<'a>) -> Meaning<'a> {
        let name = self.mention.name;
        // Only Python can take a method from a value without calling it.
        let is_field = self.mention.usage != Usage::Call
            && (!self.mention.node.code.is_python() || !self.program.fields_named(name).is_empty());
        if is_field {
            return Meaning::default();
        }
        match owner {
            Owner::Classes(classes) => self.method_of_own_class(&classes),
            Owner::Library(type_name) => self.library(&[type_name, name]),
            Owner::Unknown => {
                let mut meaning = self.one_of(self.candidates(|method| method.class.is_some()));
                if meaning.functions.is_empty()
                    || is_listed(self.program.table.library.methods, name)
                {
                    meaning.is_certain = false;
                    meaning.library_paths = vec![vec![name]];
                    meaning.has_unknown_receiver = true;
                }
                meaning
            }
        }
    }

    /// A call on a class may run the method of any class that extends it.
    fn method_of_own_class(&self, classes: &[&'a str]) -> Meaning<'a> {
        let methods = classes.iter().flat_map(|class| self.methods_of(class));
        let mut meaning = self.one_of(methods.collect());
        let overriding = self.candidates(|method| match method.class {
            Some(heir) if !classes.contains(&heir) => {
                let mut classes = classes.iter();
                classes.any(|class| self.program.is_kind_of(heir, class))
            }
            _ => false,
        });
        if meaning.functions.is_empty() {
            meaning.is_certain = true;
        }
        meaning.functions.extend(overriding);
        let is_field = !self.program.fields_named(self.mention.name).is_empty();
        if meaning.functions.is_empty() && !is_field {
            // The class has it from the library, as one that extends a list has `sort`.
            meaning.library_paths = vec![vec![self.mention.name]];
            meaning.has_unknown_receiver = true;
        }
        meaning
    }

    fn inherited(&self) -> Meaning<'a> {
        let class = self.mention.node.owning_class().unwrap_or_default();
        let methods = self.inherited_by(class);
        if methods.is_empty() {
            return self.library(&[self.mention.name]);
        }
        self.one_of(methods)
    }

    fn methods_of(&self, class: &'a str) -> Vec<Id> {
        let own = self.candidates(|method| method.class == Some(class));
        if own.is_empty() {
            return self.inherited_by(class);
        }
        own
    }

    fn inherited_by(&self, class: &'a str) -> Vec<Id> {
        self.candidates(|method| match method.class {
            Some(parent) => parent != class && self.program.is_kind_of(class, parent),
            None => false,
        })
    }

    /// The functions with the mention's name that take its number of arguments and pass a test.
    fn candidates(&self, is_wanted: impl Fn(&Function<'a>) -> bool) -> Vec<Id> {
        // Java cannot name a method without calling it or making a method reference.
        if self.program.table.names.has_only_methods && self.mention.usage != Usage::Call {
            return Vec::new();
        }
        let mut candidates = self.program.functions_named(self.mention.name).to_vec();
        candidates.retain(|&id| {
            let function = self.program.function(id);
            self.takes_the_arguments(function) && is_wanted(function)
        });
        candidates
    }

    fn takes_the_arguments(&self, function: &Function) -> bool {
        let Some(arguments) = &self.mention.arguments else {
            return true;
        };
        if !self.program.table.names.has_overloads || function.arity.contains(&arguments.len()) {
            return true;
        }
        let files = self.program.files.iter();
        let mut prototypes = files.flat_map(|file| &file.facts.prototypes);
        prototypes.any(|prototype| {
            prototype.name == function.name
                && prototype.parameter_types == function.parameter_types
                && prototype.arity.contains(&arguments.len())
        })
    }

    /// Of several overloads, the types of the arguments may leave one.
    fn one_of(&self, mut functions: Vec<Id>) -> Meaning<'a> {
        let mut exact = functions.clone();
        exact.retain(|&id| self.fits_exactly(self.program.function(id)));
        if self.program.table.names.has_overloads && !exact.is_empty() {
            functions = exact;
        }
        Meaning {
            is_certain: functions.len() == 1,
            functions,
            ..Meaning::default()
        }
    }

    /// Whether every argument whose type shows has the type of its parameter.
    fn fits_exactly(&self, function: &Function) -> bool {
        let arguments = self.mention.arguments.iter().flatten();
        for (argument, wanted) in arguments.zip(&function.parameter_types) {
            let given = match argument.role() {
                Role::Name => match self.variables(argument.text())[..] {
                    [id] => self.program.variable(id).type_name.as_str(),
                    _ => "",
                },
                _ => argument.shown_type(),
            };
            if !given.is_empty() && given != wanted {
                return false;
            }
        }
        true
    }

    /// A name in the library, with each full name that the file's imports could give it.
    fn library(&self, written: &[&'a str]) -> Meaning<'a> {
        let mut paths = Vec::new();
        let import = self.program.import_of(written[0], self.file);
        match import {
            Some(import) if import.binding == Binding::Root => paths.push(written.to_vec()),
            Some(import) => paths.push([&import.path, &written[1..]].concat()),
            None => {
                paths.push([self.program.table.library.prelude, written].concat());
                for import in &self.program.files[self.file].facts.imports {
                    if import.binding == Binding::Wildcard {
                        paths.push([&import.path, written].concat());
                    }
                }
            }
        }
        Meaning {
            library_paths: paths,
            imported_from: import.map(|import| import.path.as_slice()),
            ..Meaning::default()
        }
    }

    fn variables(&self, name: &str) -> Vec<Id> {
        self.program
            .variables_in_scope(name, self.file, self.mention)
    }

    fn types_of(&self, variables: &[Id]) -> Vec<&'a str> {
        let program = self.program;
        let types = variables.iter().map(|&id| &*program.variable(id).type_name);
        types.collect()
    }

    fn owner_of_variable(&self, name: &str, is_field: bool) -> Owner<'a> {
        let variables = if is_field {
            self.program.fields_named(name)
        } else {
            self.variables(name)
        };
        self.owner_of_types(&self.types_of(&variables))
    }

    fn owner_of_result(&self, called: &'a str) -> Owner<'a> {
        if self.program.has_class(called) {
            return Owner::Classes(vec![called]);
        }
        // A name that the library has too, such as `get`, says nothing about the result.
        if is_listed(self.program.table.library.methods, called) {
            return Owner::Unknown;
        }
        let mut types = Vec::new();
        for &id in self.program.functions_named(called) {
            types.push(self.program.function(id).return_type);
        }
        self.owner_of_types(&types)
    }

    fn owner_of_element(&self, collection: &str) -> Owner<'a> {
        let types = self.types_of(self.program.variables_named(collection));
        let mut classes: Vec<&str> = types.into_iter().flat_map(words).collect();
        classes.retain(|name| self.program.has_class(name));
        if classes.is_empty() {
            return Owner::Unknown;
        }
        Owner::Classes(classes)
    }

    /// The types are those of every declaration that may be meant, so they have to agree.
    fn owner_of_types(&self, types: &[&'a str]) -> Owner<'a> {
        let mut own = Vec::new();
        let mut library = Vec::new();
        for name in types.iter().filter_map(|written| principal_name(written)) {
            if self.program.has_class(name) {
                own.push(name);
            } else if name == "Self" {
                own.extend(self.mention.node.owning_class());
            } else if self.program.has_own_type(name, self.file, self.mention) {
                // It may be another name for a class of either kind.
                return Owner::Unknown;
            } else if name.len() > 1 {
                // A single letter is a type parameter, which could be anything.
                library.push(name);
            }
        }
        own.sort_unstable();
        own.dedup();
        match (own.is_empty(), library.first()) {
            (false, None) => Owner::Classes(own),
            (true, Some(name)) => Owner::Library(name),
            _ => Owner::Unknown,
        }
    }
}

/// `List` for `java.util.List<Node>`, and `Node` for `Option<Box<Node>>`.
pub fn principal_name(written: &str) -> Option<&str> {
    for level in written.split(['<', '[']) {
        let mut names: Vec<&str> = words(level).collect();
        names.retain(|name| !is_listed(WRAPPERS, name));
        let capitalized = names
            .iter()
            .find(|name| name.starts_with(char::is_uppercase));
        if let Some(name) = capitalized.or(names.last()) {
            return Some(name);
        }
    }
    None
}
