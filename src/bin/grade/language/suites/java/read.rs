//! Finds the classes and tests of a Java suite, by the rules of JUnit.

use tree_sitter::Node;

use crate::language::suites::declared::{Class, Method, Role, qualified};
use crate::language::suites::framework::Framework;
use crate::language::syntax::{ParsedFile, named_children, words};

const TESTS: [&str; 6] = [
    "Test",
    "ParameterizedTest",
    "RepeatedTest",
    "TestFactory",
    "TestTemplate",
    "Theory",
];
const SKIPS: [&str; 2] = ["Disabled", "Ignore"];

pub fn framework(file: &ParsedFile) -> Framework {
    if file.tokens.iter().any(|token| token.text == "jupiter") {
        Framework::JUnit5
    } else {
        Framework::JUnit4
    }
}

/// Each class comes before those inside it.
pub fn classes(file: &ParsedFile) -> Vec<Class> {
    let mut classes = Vec::new();
    add_classes(file, file.root(), &Class::default(), &mut classes);
    classes
}

fn add_classes(file: &ParsedFile, parent: Node, outer: &Class, classes: &mut Vec<Class>) {
    for declaration in named_children(parent) {
        let is_interface = declaration.kind() == "interface_declaration";
        if declaration.kind() != "class_declaration" && !is_interface {
            continue;
        }
        let (Some(name), Some(body)) = (
            declaration.child_by_field_name("name"),
            declaration.child_by_field_name("body"),
        ) else {
            continue;
        };
        let modifiers = Modifiers::of(file, declaration);
        let mut class = Class {
            name: qualified(&outer.name, file.text_of(name)),
            range: declaration.byte_range(),
            bases: bases(file, declaration),
            is_collected: !is_interface && !modifiers.keywords.contains(&"abstract"),
            is_skipped: outer.is_skipped || modifiers.has_any(&SKIPS),
            methods: Vec::new(),
        };
        class.methods = methods(file, body, &class);
        let mut inner_classes = Vec::new();
        add_classes(file, body, &class, &mut inner_classes);
        classes.push(class);
        classes.append(&mut inner_classes);
    }
}

fn bases(file: &ParsedFile, declaration: Node) -> Vec<String> {
    let mut bases = Vec::new();
    for child in named_children(declaration) {
        if matches!(
            child.kind(),
            "superclass" | "super_interfaces" | "extends_interfaces"
        ) {
            // The keyword and any type arguments come along, and name no class of tests.
            bases.extend(words(file.text_of(child)).map(str::to_owned));
        }
    }
    bases
}

fn methods(file: &ParsedFile, body: Node, class: &Class) -> Vec<Method> {
    // JUnit 4 also runs the older kind of class, whose tests are known by their names.
    let goes_by_names = class.bases.iter().any(|base| base == "TestCase");
    let mut methods = Vec::new();
    for member in named_children(body) {
        if let Some(name) = plain_field_name(file, member) {
            methods.push(Method {
                name: file.text_of(name).to_owned(),
                name_start: name.start_byte(),
                range: member.byte_range(),
                role: Role::Support,
            });
        }
        if member.kind() != "method_declaration" {
            continue;
        }
        let Some(name) = member.child_by_field_name("name") else {
            continue;
        };
        let modifiers = Modifiers::of(file, member);
        let has_test_name =
            file.text_of(name).starts_with("test") && modifiers.keywords.contains(&"public");
        methods.push(Method {
            name: file.text_of(name).to_owned(),
            name_start: name.start_byte(),
            range: member.byte_range(),
            role: modifiers.role(goes_by_names && has_test_name),
        });
    }
    methods
}

/// The name of a field that is declared by itself, with no annotation for JUnit to act on.
fn plain_field_name<'t>(file: &ParsedFile, member: Node<'t>) -> Option<Node<'t>> {
    let mut declarators = named_children(member);
    declarators.retain(|child| child.kind() == "variable_declarator");
    let [only] = declarators[..] else {
        return None;
    };
    let is_plain = Modifiers::of(file, member).annotations.is_empty();
    only.child_by_field_name("name").filter(|_| is_plain)
}

#[derive(Default)]
struct Modifiers<'a> {
    keywords: Vec<&'a str>,
    /// By their simple names.
    annotations: Vec<&'a str>,
}

impl<'a> Modifiers<'a> {
    fn of(file: &ParsedFile<'a>, declaration: Node) -> Self {
        let mut modifiers = Self::default();
        let first_child = declaration.child(0);
        let Some(list) = first_child.filter(|child| child.kind() == "modifiers") else {
            return modifiers;
        };
        for modifier in list.children(&mut list.walk()) {
            match modifier.child_by_field_name("name") {
                Some(name) => {
                    let simple_name = words(file.text_of(name)).last().unwrap_or_default();
                    modifiers.annotations.push(simple_name);
                }
                None => modifiers.keywords.push(file.text_of(modifier)),
            }
        }
        modifiers
    }

    fn has_any(&self, annotations: &[&str]) -> bool {
        self.annotations
            .iter()
            .any(|name| annotations.contains(name))
    }

    fn role(&self, is_test_by_name: bool) -> Role {
        if self.has_any(&TESTS) && self.has_any(&SKIPS) {
            return Role::SkippedTest;
        }
        if self.has_any(&TESTS) || is_test_by_name {
            return Role::Test;
        }
        let may_override =
            self.keywords.contains(&"public") || self.keywords.contains(&"protected");
        if self.annotations.is_empty() && !may_override {
            Role::Helper
        } else {
            Role::Other
        }
    }
}
