//! Walks over a file's tree once, and gathers its facts.

use std::collections::HashSet;

use tree_sitter::Node;

use super::facts::{Context, Facts, Macro, Part, ScopeKind, Site};
use super::mentions::{Leaf, mentions};
use super::{functions, imports, variables};
use crate::syntax::{Grammar, ParsedFile, Visit};

/// Each `for` of a comprehension is a loop.
const LOOPS: [&str; 9] = [
    "for_statement",
    "enhanced_for_statement",
    "for_range_loop",
    "for_in_clause",
    "for_expression",
    "while_statement",
    "while_expression",
    "do_statement",
    "loop_expression",
];

/// Expressions that have variables of their own.
const INNER_SCOPES: [&str; 7] = [
    "lambda",
    "lambda_expression",
    "closure_expression",
    "list_comprehension",
    "set_comprehension",
    "dictionary_comprehension",
    "generator_expression",
];

pub fn read(text: &str, grammar: Grammar) -> Facts<'_> {
    let Some(file) = grammar.parse(text) else {
        return Facts {
            unparsed_line: Some(1),
            ..Facts::default()
        };
    };
    let mut reader = Reader {
        file: &file,
        grammar,
        facts: Facts::default(),
        ancestors: Vec::new(),
        contexts: Vec::new(),
        leaves: Vec::new(),
        declared: HashSet::new(),
        skip_until: 0,
    };
    for visit in file.walk() {
        reader.visit(&visit);
    }
    let mut facts = reader.facts;
    facts.mentions = mentions(&file, grammar, &reader.leaves, &reader.declared);
    facts
}

struct Reader<'a, 'tree> {
    file: &'tree ParsedFile<'a>,
    grammar: Grammar,
    facts: Facts<'a>,
    /// Of the node that is being visited, from the root down.
    ancestors: Vec<Node<'tree>>,
    /// The context inside each of the ancestors.
    contexts: Vec<Context<'a>>,
    leaves: Vec<Leaf<'a, 'tree>>,
    /// Where each name starts that is being declared.
    declared: HashSet<usize>,
    /// Where the latest import or annotation ends. The names in it are not mentions.
    skip_until: usize,
}

impl<'a, 'tree> Reader<'a, 'tree> {
    fn visit(&mut self, visit: &Visit<'tree>) {
        let node = visit.node;
        self.ancestors.truncate(visit.depth);
        self.contexts.truncate(visit.depth);
        let mut context = match self.contexts.last() {
            Some(outer) => outer.clone(),
            None => self.context_of_file(),
        };
        if (node.is_error() || node.is_missing()) && self.facts.unparsed_line.is_none() {
            self.facts.unparsed_line = Some(line_of(node));
        }
        if node.start_byte() >= self.skip_until {
            self.read_statement(visit, &context);
            self.read_variables(visit, &context);
            self.enter(visit, &mut context);
            self.keep_leaf(visit, &context);
        }
        self.ancestors.push(node);
        self.contexts.push(context);
    }

    fn context_of_file(&self) -> Context<'a> {
        Context {
            part: match self.grammar {
                Grammar::Python => Part::Script,
                _ => Part::Declarations,
            },
            class: None,
            scope: 0..self.file.text.len(),
            scope_kind: ScopeKind::File,
        }
    }

    fn read_statement(&mut self, visit: &Visit, context: &Context) {
        let node = visit.node;
        let mut site = Site {
            line: line_of(node),
            part: context.part,
        };
        match node.kind() {
            kind if LOOPS.contains(&kind) => self.facts.loops.push(site),
            "for" | "while" | "loop" if visit.parent_kind == "token_tree" => {
                self.facts.loops.push(site);
            }
            "goto_statement" => self.facts.jumps.push(site),
            "preproc_arg" => self.facts.macros.push(Macro {
                body: self.file.text_of(node),
                line: site.line,
            }),
            "namespace_definition" | "mod_item" => {
                if let Some(name) = node.child_by_field_name("name") {
                    self.facts.modules.push(self.file.text_of(name));
                }
            }
            // Python's annotations, such as `list[int]`, call nothing.
            "type" if self.grammar == Grammar::Python => self.skip_until = node.end_byte(),
            "package_declaration" => self.skip_until = node.end_byte(),
            _ => {}
        }
        if visit.parent_kind == "module" {
            site.part = Part::Declarations;
        }
        if let Some(imports) = imports::imports(self.file, self.grammar, node, site) {
            self.facts.imports.extend(imports);
            self.skip_until = node.end_byte();
        }
    }

    fn read_variables(&mut self, visit: &Visit<'tree>, context: &Context<'a>) {
        if !variables::is_pattern(visit) {
            return;
        }
        // Inside a function, `vector<int> counts(size);` looks like a prototype and is a variable.
        if context.scope_kind != ScopeKind::Function
            && let Some(prototype) = functions::from_declarator(self.file, visit.node, context)
        {
            self.declared.insert(prototype.name.start_byte());
            self.facts.prototypes.push(prototype.function);
            return;
        }
        if let Some(lambda) = functions::definition(self.file, visit.node, context) {
            self.declared.insert(lambda.name.start_byte());
        }
        for declared in variables::declared(self.file, visit.node, &self.ancestors, context) {
            let is_new = self.declared.insert(declared.name.start_byte());
            if is_new {
                self.facts.variables.push(declared.variable);
            }
        }
    }

    /// Changes the context to the one that holds inside a node.
    fn enter(&mut self, visit: &Visit, context: &mut Context<'a>) {
        let node = visit.node;
        if let Some(declared) = functions::definition(self.file, node, context) {
            self.declared.insert(declared.name.start_byte());
            context.part = Part::Function(self.facts.functions.len());
            context.class = declared.function.class.or(context.class);
            context.scope = node.byte_range();
            context.scope_kind = ScopeKind::Function;
            self.facts.functions.push(declared.function);
        } else if let Some(class) = functions::class(self.file, node) {
            if let Some(name) = node.child_by_field_name("name") {
                self.declared.insert(name.start_byte());
            }
            if context.part == Part::Script {
                context.part = Part::Declarations;
            }
            context.class = Some(class.name);
            context.scope = node.byte_range();
            context.scope_kind = ScopeKind::Class;
            self.facts.classes.push(class);
        } else if INNER_SCOPES.contains(&node.kind()) {
            context.scope = node.byte_range();
            context.scope_kind = ScopeKind::Function;
        } else if self.is_assertion(node) {
            context.part = Part::Assertion;
        } else if context.part == Part::Script {
            context.part = self.part_of_script(visit);
        } else if node.kind() == "method_declaration" {
            // An abstract method has no body, so it is no function, but its name is no mention.
            if let Some(name) = node.child_by_field_name("name") {
                self.declared.insert(name.start_byte());
            }
        }
    }

    fn is_assertion(&self, node: Node) -> bool {
        match node.kind() {
            "assert_statement" => true,
            "call_expression" | "macro_invocation" => {
                let called = node.child(0).map_or("", |name| self.file.text_of(name));
                matches!(
                    called,
                    "assert" | "assert_eq" | "assert_ne" | "debug_assert"
                )
            }
            _ => false,
        }
    }

    /// Some of Python's statements outside functions matter to a program that imports the file.
    fn part_of_script(&self, visit: &Visit) -> Part {
        if visit.node.kind() == "decorator" {
            return Part::Declarations;
        }
        // The nodes above such a value are the module, a statement and the assignment.
        let is_value = visit.parent_kind == "assignment" && visit.field == "right";
        match self.facts.variables.len().checked_sub(1) {
            Some(latest) if is_value && visit.depth == 3 => Part::Value(latest),
            _ => Part::Script,
        }
    }

    fn keep_leaf(&mut self, visit: &Visit<'tree>, context: &Context<'a>) {
        let node = visit.node;
        let is_leaf = node.child_count() == 0 && !node.is_extra();
        if is_leaf && let Some(&parent) = self.ancestors.last() {
            self.leaves.push(Leaf {
                node,
                parent,
                field: visit.field,
                part: context.part,
                class: context.class,
            });
        }
    }
}

fn line_of(node: Node) -> usize {
    node.start_position().row + 1
}
