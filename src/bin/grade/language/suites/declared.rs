//! What a suite's file declares, in terms that fit both languages, and the tests that follow.

use std::ops::Range;

/// A class. The functions at the top of a Python file are the methods of one that has no name.
#[derive(Default)]
pub struct Class {
    /// With the classes around it, such as `Outer.Inner`.
    pub name: String,
    pub range: Range<usize>,
    /// The simple names of what it inherits from.
    pub bases: Vec<String>,
    /// Whether the framework runs its tests, as it does not those of an abstract class.
    pub is_collected: bool,
    /// The suite turns off all its tests.
    pub is_skipped: bool,
    pub methods: Vec<Method>,
}

pub struct Method {
    pub name: String,
    /// Where that name is written.
    pub name_start: usize,
    /// With its decorators or annotations.
    pub range: Range<usize>,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Test,
    /// A test that the suite turns off, or expects to fail.
    SkippedTest,
    /// It runs only when the suite names it.
    Helper,
    /// A variable, or in Python an import or a function. The framework may use one that no test
    /// names, so it goes only with the tests that do name it.
    Support,
    /// The framework may call it, as it does one that sets a test up.
    Other,
}

pub struct Test {
    /// Such as `test_add` or `AccountTest.deposit`.
    pub id: String,
    pub is_skipped: bool,
    /// Where its class starts, and where each method with its name does, here or in a base.
    pub places: Vec<usize>,
}

impl Class {
    pub fn simple_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    /// This class, and then those of the same file from which it inherits, the nearest first.
    pub fn with_ancestors<'a>(&'a self, classes: &'a [Self]) -> Vec<&'a Self> {
        let mut found = vec![self];
        let mut next = 0;
        while let Some(&class) = found.get(next) {
            for base in &class.bases {
                if let Some(ancestor) = classes.iter().find(|other| other.simple_name() == base)
                    && found.iter().all(|seen| seen.name != ancestor.name)
                {
                    found.push(ancestor);
                }
            }
            next += 1;
        }
        found
    }
}

/// The name of something that is declared inside a class.
pub fn qualified(class: &str, name: &str) -> String {
    if class.is_empty() {
        name.to_owned()
    } else {
        format!("{class}.{name}")
    }
}

/// The tests of all the classes. An inherited test is one for each class that has it.
pub fn tests(classes: &[Class]) -> Vec<Test> {
    let mut tests: Vec<Test> = Vec::new();
    for class in classes.iter().filter(|class| class.is_collected) {
        let mut methods = Vec::new();
        for ancestor in class.with_ancestors(classes) {
            methods.extend(&ancestor.methods);
        }
        for method in &methods {
            let id = qualified(&class.name, &method.name);
            let is_test = matches!(method.role, Role::Test | Role::SkippedTest);
            if !is_test || tests.iter().any(|test| test.id == id) {
                continue;
            }
            let mut places = vec![class.range.start];
            for namesake in methods.iter().filter(|other| other.name == method.name) {
                places.push(namesake.range.start);
            }
            tests.push(Test {
                id,
                is_skipped: class.is_skipped || method.role == Role::SkippedTest,
                places,
            });
        }
    }
    tests
}
