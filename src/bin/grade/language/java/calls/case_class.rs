//! Turns the snippets of one `.call` file into a class whose `run` method carries them out.
//!
//! As in jshell, a variable becomes a static field, so it outlasts a statement that throws, and
//! methods and classes become members. Each statement becomes a lambda, which `AnswerKeyPrompt`
//! runs. A variable that is declared again, or with `var`, is known by another name from there on.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::ops::Range;

use tree_sitter::Node;

use super::snippets::{Snippet, snippets};
use crate::language::java::grammar::parse;
use crate::language::java::members::has_modifier;
use crate::language::java::names::{Names, Use};
use crate::syntax::{Edit, ParsedFile, apply_edits, named_children, words};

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
        let file = parse(&snippet.code).filter(|file| !file.root().has_error());
        let Some(file) = &file else {
            self.announce(snippet);
            self.run(&snippet.code);
            return;
        };
        let Some(node) = file.root().named_child(0) else {
            return;
        };
        match node.kind() {
            "import_declaration" => self.add_import(file),
            "local_variable_declaration" => {
                self.announce(snippet);
                self.add_variables(file, node);
            }
            kind if kind.ends_with("_declaration") => self.add_member(file, node),
            _ => {
                self.announce(snippet);
                self.add_statement(file, node);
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
    fn add_import(&mut self, file: &ParsedFile) {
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

    fn add_member(&mut self, file: &ParsedFile, node: Node) {
        if let Some(name) = node.child_by_field_name("name") {
            self.methods.insert(file.text_of(name).to_owned());
        }
        let modifier = if has_modifier(node, "static") {
            ""
        } else {
            "static "
        };
        let code = self.translated(file, node.byte_range());
        let _ = writeln!(self.members, "{modifier}{code}");
    }

    fn add_statement(&mut self, file: &ParsedFile, node: Node) {
        if node.kind() == "expression_statement"
            && let Some(expression) = node.named_child(0)
            && !matches!(
                expression.kind(),
                "assignment_expression" | "update_expression"
            )
        {
            let code = self.translated(file, expression.byte_range());
            let _ = writeln!(self.body, "AnswerKeyPrompt.show(() ->\n{code}\n);");
            return;
        }
        self.run(&self.translated(file, node.byte_range()));
    }

    fn add_variables(&mut self, file: &ParsedFile, declaration: Node) {
        let text_of = |node: Option<Node>| node.map_or("", |node| file.text_of(node));
        let Some(type_node) = declaration.child_by_field_name("type") else {
            return;
        };
        let declared_type = self.translated(file, type_node.byte_range());
        let mut initializers = String::new();
        for declarator in named_children(declaration) {
            if declarator.kind() != "variable_declarator" {
                continue;
            }
            let name = text_of(declarator.child_by_field_name("name"));
            let value = declarator.child_by_field_name("value");
            let value = value.map(|value| self.translated(file, value.byte_range()));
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
            let dimensions = text_of(declarator.child_by_field_name("dimensions"));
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
    fn translated(&self, file: &ParsedFile, range: Range<usize>) -> String {
        let names = Names::of(file);
        let mut edits = Vec::new();
        for used in &names.uses {
            if range.contains(&used.start)
                && !names.declares(used)
                && let Some(replacement) = self.translated_name(used, &names)
            {
                let start = used.start - range.start;
                let range = start..start + used.name.text.len();
                edits.push(Edit { range, replacement });
            }
        }
        apply_edits(&file.text[range], &edits)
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
