//! Finds the classes and tests of a Python suite, by the rules of unittest or of pytest.

use tree_sitter::Node;

use crate::language::suites::declared::{Class, Method, Role, qualified};
use crate::language::suites::framework::Framework;
use crate::language::syntax::{ParsedFile, named_children};
use crate::text::regex;

/// The last names of the decorators that turn a test off, whatever the program does.
const SKIPS: [&str; 3] = ["skip", "xfail", "expectedFailure"];

/// pytest also runs a suite for unittest, but is slower to start, and has to be installed.
pub fn framework(file: &ParsedFile) -> Framework {
    let classes = classes(file, Framework::Pytest);
    let mentions_pytest = file.tokens.iter().any(|token| token.text == "pytest");
    if mentions_pytest || has_plain_tests(&classes) {
        Framework::Pytest
    } else {
        Framework::Unittest
    }
}

/// The file itself, as a class with no name, and then its classes.
pub fn classes(file: &ParsedFile, framework: Framework) -> Vec<Class> {
    let module = Class {
        // No class holds this place, so a test at the top keeps none from being left out.
        range: file.text.len()..file.text.len(),
        is_collected: framework == Framework::Pytest,
        ..Class::default()
    };
    let mut classes = Vec::new();
    add_class(file, module, file.root(), &mut classes);
    for index in 0..classes.len() {
        if is_test_case(&classes[index], &classes) {
            classes[index].is_collected = true;
        }
    }
    classes
}

/// Whether some test is of a kind that only pytest runs.
fn has_plain_tests(classes: &[Class]) -> bool {
    for class in classes.iter().filter(|class| class.is_collected) {
        let has_tests = class.methods.iter().any(|method| method.role == Role::Test);
        if has_tests && !is_test_case(class, classes) && !is_inherited(class, classes) {
            return true;
        }
    }
    false
}

/// Whether a class inherits from `unittest.TestCase`. A base from another file is taken to.
fn is_test_case(class: &Class, classes: &[Class]) -> bool {
    for ancestor in class.with_ancestors(classes) {
        for base in &ancestor.bases {
            let is_declared = classes.iter().any(|other| other.simple_name() == base);
            if !is_declared && !matches!(base.as_str(), "object" | "ABC") {
                return true;
            }
        }
    }
    false
}

fn is_inherited(class: &Class, classes: &[Class]) -> bool {
    let mut bases = classes.iter().flat_map(|other| &other.bases);
    bases.any(|base| base == class.simple_name())
}

fn add_class(file: &ParsedFile, mut class: Class, body: Node, classes: &mut Vec<Class>) {
    let mut inner_classes = Vec::new();
    for statement in named_children(body) {
        if let Some(name) = supplied_name(file, statement, &class) {
            class.methods.push(Method {
                name: file.text_of(name).to_owned(),
                name_start: name.start_byte(),
                range: statement.byte_range(),
                role: Role::Support,
            });
        }
        let definition = statement.child_by_field_name("definition");
        let definition = definition.unwrap_or(statement);
        let (Some(name), Some(body)) = (
            definition.child_by_field_name("name"),
            definition.child_by_field_name("body"),
        ) else {
            continue;
        };
        let name_text = file.text_of(name);
        let decorators = decorators(file, statement);
        if definition.kind() == "function_definition" {
            let role = role(name_text, &decorators, file.text_of(statement));
            class.methods.push(Method {
                name: name_text.to_owned(),
                name_start: name.start_byte(),
                range: statement.byte_range(),
                role,
            });
            continue;
        }
        let inner = Class {
            name: qualified(&class.name, name_text),
            range: statement.byte_range(),
            bases: bases(file, definition),
            is_collected: class.is_collected && name_text.starts_with("Test"),
            is_skipped: class.is_skipped || is_skipped(&decorators),
            methods: Vec::new(),
        };
        add_class(file, inner, body, &mut inner_classes);
    }
    classes.push(class);
    classes.append(&mut inner_classes);
}

/// The one name that a statement imports, gives a value, or changes, as `ROWS.append(1)` does.
fn supplied_name<'t>(file: &ParsedFile, statement: Node<'t>, class: &Class) -> Option<Node<'t>> {
    if statement.kind().starts_with("import_") {
        let mut cursor = statement.walk();
        let names = Vec::from_iter(statement.children_by_field_name("name", &mut cursor));
        let [only] = names[..] else {
            return None;
        };
        return (only.child_by_field_name("alias"))
            .or(Some(only).filter(|it| it.child_count() == 1));
    }
    let mut first = Some(statement).filter(|it| it.kind() == "expression_statement")?;
    while let Some(child) = first.child(0).filter(|it| it.kind() != "pattern_list") {
        first = child;
    }
    let is_assigned = first.parent()?.kind() == "assignment";
    // Only a variable: `sys.setrecursionlimit(9000)` and `prepare()` are set-up for every test.
    let mut variables = (class.methods.iter()).filter(|it| it.name_start == it.range.start);
    let is_changed = variables.any(|other| other.name == file.text_of(first));
    (first.kind() == "identifier" && (is_assigned || is_changed)).then_some(first)
}

/// `text` is the whole definition.
fn role(name: &str, decorators: &[&str], text: &str) -> Role {
    if !name.starts_with("test") || decorators.contains(&"fixture") {
        let is_hook = regex!(r"(?i)^(setup|teardown|pytest_|__)").is_match(name);
        if is_hook || text.contains("autouse") {
            Role::Other
        } else {
            Role::Support
        }
    } else if is_skipped(decorators) {
        Role::SkippedTest
    } else {
        Role::Test
    }
}

fn is_skipped(decorators: &[&str]) -> bool {
    decorators.iter().any(|name| SKIPS.contains(name))
}

/// The last name of each, such as `skip` for `@pytest.mark.skip(reason="later")`.
fn decorators<'a>(file: &ParsedFile<'a>, statement: Node) -> Vec<&'a str> {
    let mut names = Vec::new();
    for child in named_children(statement) {
        if child.kind() == "decorator"
            && let Some(expression) = child.named_child(0)
        {
            let callee = expression.child_by_field_name("function");
            names.push(last_name(file, callee.unwrap_or(expression)));
        }
    }
    names
}

fn bases(file: &ParsedFile, definition: Node) -> Vec<String> {
    let Some(arguments) = definition.child_by_field_name("superclasses") else {
        return Vec::new();
    };
    let mut bases = Vec::new();
    for argument in named_children(arguments) {
        if matches!(argument.kind(), "identifier" | "attribute") {
            bases.push(last_name(file, argument).to_owned());
        }
    }
    bases
}

fn last_name<'a>(file: &ParsedFile<'a>, expression: Node) -> &'a str {
    let attribute = expression.child_by_field_name("attribute");
    file.text_of(attribute.unwrap_or(expression))
}
