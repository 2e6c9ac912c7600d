//! Turns the snippets of one `.call` file into a class whose `run` method carries them out.
//!
//! As in jshell, a variable becomes a static field, so it outlasts a statement that throws, and
//! methods and classes become members. Each statement becomes a lambda, which `AnswerKeyPrompt`
//! runs. A variable that is declared again, or with `var`, is known by another name from there on.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::snippets::{Snippet, snippets};
use crate::language::java::grammar::parse;
use crate::language::java::names::{Names, Use};
use crate::syntax::{Code, Edit, Node, Role, apply_edits, words};

/// Added to the name of a class that the student lacks. Otherwise `Stack` would quietly mean the
/// JDK's, and a student who wrote none would pass.
pub const MISSING_MARK: &str = "$Missing";

/// The packages that jshell imports by itself.
const DEFAULT_IMPORTS: [&str; 10] = [
    "java.io",
    "java.math",
    "java.net",
    "java.nio.file",
    "java.util",
    "java.util.concurrent",
    "java.util.function",
    "java.util.prefs",
    "java.util.regex",
    "java.util.stream",
];

/// What a case is run against.
pub struct Callee<'a> {
    /// The class in which a method is looked for when the case names none.
    pub main: &'a str,
    /// The classes that the solution has, and the student does not.
    pub missing_classes: BTreeSet<&'a str>,
    /// A call of one of these may have to print nothing.
    pub printing_methods: BTreeSet<String>,
}

pub fn case_class(name: &str, calls: &str, callee: &Callee) -> String {
    let mut class = CaseClass {
        callee,
        imports: String::new(),
        members: String::new(),
        body: String::new(),
        variables: BTreeMap::new(),
        declarations: 0,
        methods: BTreeSet::new(),
        owners_of_methods: BTreeMap::new(),
    };
    for package in DEFAULT_IMPORTS {
        let _ = writeln!(class.imports, "import {package}.*;");
    }
    for snippet in snippets(calls) {
        class.add(&snippet);
    }
    let CaseClass {
        imports,
        members,
        body,
        ..
    } = class;
    format!("{imports}final class {name} {{\n{members}static void run$() {{\n{body}}}\n}}\n")
}

struct CaseClass<'a> {
    callee: &'a Callee<'a>,
    imports: String,
    members: String,
    body: String,
    /// What each variable of the case is called in the class.
    variables: BTreeMap<String, String>,
    declarations: usize,
    /// Those that the case has declared, or imported from the JDK. A `*` stands for any.
    methods: BTreeSet<String>,
    /// The student's classes from which the case imports a method, by its name or by `*`.
    owners_of_methods: BTreeMap<String, String>,
}

impl CaseClass<'_> {
    fn add(&mut self, snippet: &Snippet) {
        let file = parse(&snippet.code).filter(|file| !file.has_error());
        let Some(file) = &file else {
            self.announce(snippet);
            self.run(&snippet.code);
            return;
        };
        let Some(node) = file.root().first() else {
            return;
        };
        match node.kind() {
            "import_declaration" => self.add_import(file),
            "local_variable_declaration" => {
                self.announce(snippet);
                self.add_variables(node);
            }
            kind if kind.ends_with("_declaration") => self.add_member(node),
            _ => {
                self.announce(snippet);
                self.add_statement(node);
            }
        }
    }

    fn announce(&mut self, snippet: &Snippet) {
        // Java reads the escapes of JSON alike.
        let literal = serde_json::Value::from(snippet.written.as_str());
        let printing = &self.callee.printing_methods;
        let may_print = words(&snippet.written).any(|word| printing.contains(word));
        let _ = writeln!(
            self.body,
            "AnswerKeyPrompt.announce({literal}, {may_print});"
        );
    }

    fn run(&mut self, statements: &str) {
        let _ = writeln!(
            self.body,
            "AnswerKeyPrompt.run(() -> {{\n{statements}\n}});"
        );
    }

    /// The student's classes have left their packages, and nothing can be imported from there.
    fn add_import(&mut self, file: &Code) {
        let is_static = file.token_text(1) == "static";
        let mut parts: Vec<&str> = file.tokens.iter().map(|token| token.text).collect();
        parts.retain(|part| !matches!(*part, "import" | "static" | "." | ";"));
        let is_from_jdk = matches!(parts.first(), Some(&"java" | &"javax"));
        if is_from_jdk {
            let _ = writeln!(self.imports, "{}", file.text);
        }
        if is_static && let [.., class, member] = parts[..] {
            if is_from_jdk {
                self.methods.insert(member.to_owned());
            } else {
                self.owners_of_methods
                    .insert(member.to_owned(), class.to_owned());
            }
        }
    }

    fn add_member(&mut self, node: Node) {
        if let Some(name) = node.child("name") {
            self.methods.insert(name.text().to_owned());
        }
        let modifier = if node.is_static() { "" } else { "static " };
        let code = self.translated(node);
        let _ = writeln!(self.members, "{modifier}{code}");
    }

    fn add_statement(&mut self, node: Node) {
        if node.is(Role::Simple)
            && let Some(expression) = node.first()
            && !matches!(expression.role(), Role::Assignment | Role::Step)
        {
            let code = self.translated(expression);
            let _ = writeln!(self.body, "AnswerKeyPrompt.show(() ->\n{code}\n);");
            return;
        }
        self.run(&self.translated(node));
    }

    fn add_variables(&mut self, declaration: Node) {
        let Some(type_node) = declaration.child("type") else {
            return;
        };
        let declared_type = self.translated(type_node);
        let mut initializers = String::new();
        for declarator in declaration.declarators() {
            let name = declarator.name();
            let value = declarator.child("value");
            let value = value.map(|value| self.translated(value));
            self.declarations += 1;
            let numbered = format!("{name}${}", self.declarations);
            if declared_type == "var" {
                let value = value.unwrap_or_default();
                // The compiler would take a small constant for a `char`, so it must not see one.
                let value = format!("\"\".isEmpty() ?\n{value}\n:\n{value}");
                let call = format!("AnswerKeyVariables.declare(() -> {value}\n)");
                let _ = writeln!(self.body, "var {numbered} = {call};");
                self.variables
                    .insert(name.to_owned(), format!("{numbered}.value"));
                return;
            }
            let field = if self.variables.contains_key(name) {
                &numbered
            } else {
                name
            };
            let dimensions = declarator.child("dimensions").map_or("", Node::text);
            let _ = writeln!(self.members, "static {declared_type} {field}{dimensions};");
            if let Some(value) = value {
                // Only a declaration can take `{1, 2}` for its value.
                let local = format!("{numbered}$");
                let _ = writeln!(
                    initializers,
                    "{declared_type} {local}{dimensions} = {value};"
                );
                let _ = writeln!(initializers, "{field} = {local};");
            }
            self.variables.insert(name.to_owned(), field.to_owned());
        }
        self.run(&initializers);
    }

    /// A part of a snippet, with each name as the class knows it.
    fn translated(&self, node: Node) -> String {
        let (names, range) = (Names::of(node.code), node.range());
        let mut edits = Vec::new();
        for used in &names.uses {
            if range.contains(&used.start)
                && !used.is_declared
                && let Some(replacement) = self.translated_name(used, &names)
            {
                let start = used.start - range.start;
                let range = start..start + used.name.text.len();
                edits.push(Edit { range, replacement });
            }
        }
        apply_edits(node.text(), &edits)
    }

    fn translated_name(&self, used: &Use, names: &Names) -> Option<String> {
        let name = used.name.text.as_str();
        if !used.name.is_method {
            if self.callee.missing_classes.contains(name) {
                return Some(format!("{name}{MISSING_MARK}"));
            }
            return self.variables.get(name).cloned();
        }
        // Inside a class of the case's own, the method may be an inherited one.
        let is_in_class = !names.classes.is_empty();
        if is_in_class || self.methods.contains(name) {
            return None;
        }
        let imported = self
            .owners_of_methods
            .get(name)
            .or(self.owners_of_methods.get("*"));
        let owner = match imported {
            Some(owner) => owner,
            None if self.methods.contains("*") => return None,
            None => words(self.callee.main).next()?.split('$').next()?,
        };
        Some(format!("{owner}.{name}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn class_for(calls: &str) -> String {
        let callee = Callee {
            main: "Lab",
            missing_classes: BTreeSet::from(["Stack"]),
            printing_methods: BTreeSet::new(),
        };
        case_class("Case", calls, &callee)
    }

    #[test]
    fn each_name_means_what_it_would_at_the_prompt() {
        for (calls, expected) in [
            ("int n = 1\nString n = \"\"\nn.length()", "\nn$2.length()\n"),
            ("var n = 1\nfor (int n : a) b.f(n)\nb.n + n", "b.f(n);\n"),
            ("var n = 1\nb.n + n", "\nb.n + n$1.value\n"),
            ("sum(1, 2)", "\nLab.sum(1, 2)\n"),
            ("int sum() { return 1; }\nsum()", "\nsum()\n"),
            ("import static hw.Util.*\nsum()", "\nUtil.sum()\n"),
            (
                "import static java.lang.Math.abs\nabs(f())",
                "\nabs(Lab.f())\n",
            ),
            ("new Stack<Integer>()", "\nnew Stack$Missing<Integer>()\n"),
        ] {
            let class = class_for(calls);
            assert!(class.contains(expected), "{class}");
            assert!(!class.contains("import static hw"), "{class}");
        }
    }
}
