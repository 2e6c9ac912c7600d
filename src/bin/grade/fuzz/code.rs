//! Fuzz targets for the parsers of source code, and of compilers' and runtimes' messages.
//!
//! Each target takes two texts, with a zero byte between them.

use std::collections::BTreeSet;

use super::two_texts;
use crate::changes::{self, repairs};
use crate::language::portability::{self, NamedText};
use crate::language::suites::{self, SuiteSources};
use crate::language::trials::{self, Dialect, Readings, Switched};
use crate::language::{self, Draft, Neighbour, Subject, Toolchain, calls, memory_check};
use crate::model::{BuildFile, DataFile};
use crate::rules::{self, Entries, Role, RuleFile};
use crate::rules::{Demand, Rule};
use crate::text::decode;

const MOST_REPAIRS: usize = 5;
const NO_NAMES: &BTreeSet<String> = &BTreeSet::new();

fn file_name(toolchain: &Toolchain) -> String {
    format!("Lab.{}", toolchain.extensions[0])
}

/// Only a compiled language has switches and meters put into its text.
fn compiled_dialect(toolchain: &Toolchain) -> Option<&'static Dialect> {
    Dialect::of(toolchain).filter(|dialect| !dialect.is_interpreted())
}

fn subject(files: &[BuildFile]) -> Subject<'_> {
    Subject {
        files,
        main: "Lab",
        solution_main: "Solution",
        needs: NO_NAMES,
        all_calls: &[],
    }
}

/// The texts are a program, and a solution to borrow from.
pub fn changes(data: &[u8]) {
    let input = decode(data).0;
    let (text, solution) = two_texts(&input);
    for toolchain in Toolchain::built_in().values() {
        let small = changes::small_changes(toolchain, text, &[solution]);
        let whole = changes::member_changes(toolchain, text, &[solution], Some(solution));
        let mut edits = Vec::new();
        for change in small.iter().chain(&whole) {
            assert_ne!(crate::syntax::apply_edits(text, &change.edits), text);
            edits.push(change.edits.clone());
        }
        if let Some(dialect) = compiled_dialect(toolchain) {
            let first_number = 1;
            Switched::new(dialect, text, &edits, first_number);
        }
        changes::literals(toolchain, text);
    }
}

/// The texts are a program, and a `.call` case for it.
pub fn code(data: &[u8]) {
    let input = decode(data).0;
    let (text, case) = two_texts(&input);
    let line_count = text.lines().count();
    for toolchain in Toolchain::built_in().values() {
        let name = file_name(toolchain);
        let mut draft = Draft::new(&name, text.as_bytes(), text, None);
        let neighbours = [Neighbour::of(&draft)];
        toolchain.language().repair(&mut [&mut draft], &neighbours);
        toolchain.language().outline(text);

        let unhurried = language::without_the_clock(toolchain, text);
        assert_eq!(unhurried.lines().count(), line_count);
        language::code_tokens(text, Some(toolchain));
        language::logic_words(toolchain, text);
        language::void_main(toolchain, text);
        changes::formulas_in(&Toolchain::built_in()["python"], toolchain, text);
        if let Some(dialect) = compiled_dialect(toolchain) {
            let marks_blocks = true;
            trials::metered(dialect, text, marks_blocks);
        }
        judge_rules(toolchain, text, case);
        let files = [BuildFile::source(&name, text)];
        calls::harness(toolchain, &subject(&files), &[case]);
    }
}

fn judge_rules(toolchain: &Toolchain, text: &str, case: &str) {
    let name = file_name(toolchain);
    let file = RuleFile {
        path: &name,
        name: &name,
        text,
        role: Role::Own,
    };
    let entries = Entries {
        start: Some(&name),
        callers: vec![case],
    };
    let forbid = Demand::Forbid(vec!["sort".into(), "java.util.*".into()]);
    let demands = [forbid, Demand::Recursion(1), Demand::Loops(2)];
    let asked = demands.map(|demand| Rule {
        demand,
        within: None,
        cost: None,
    });
    let verdicts = rules::verdicts(toolchain, &[file], &entries, &asked);
    assert_eq!(verdicts.len(), asked.len());
}

/// The texts are a program, and what its compiler or its runtime printed.
pub fn messages(data: &[u8]) {
    let input = decode(data).0;
    let (text, message) = two_texts(&input);
    language::first_compiler_message(message);
    language::count_errors(message);
    language::compiler_warnings(message);
    memory_check::Report::find(message);
    Readings::read(message);
    for toolchain in Toolchain::built_in().values() {
        let name = file_name(toolchain);
        let source = NamedText { name: &name, text };
        portability::unavailable(toolchain, message, &[source]);
        let files = [BuildFile::source(&name, text)];
        calls::explain(toolchain, &subject(&files), message);
        calls::rejected(toolchain, message);
        // Repairs are slow, so they are tried only if the message has this file's name.
        if !message.contains(&name) {
            continue;
        }
        for repaired in repairs::repaired_texts(toolchain, &name, text, message, MOST_REPAIRS) {
            assert_ne!(repaired, text);
        }
    }
}

/// The texts are an instructor's suite of tests, and a solution.
pub fn suite(data: &[u8]) {
    let input = decode(data).0;
    let (text, solution) = two_texts(&input);
    let file = |path: String, text: &str| DataFile {
        path,
        bytes: text.as_bytes().into(),
    };
    for toolchain in Toolchain::built_in().values() {
        let name = file_name(toolchain);
        let path = format!("Test{name}");
        let sources = SuiteSources {
            path: &path,
            folder: "",
            files: &[file(path.clone(), text)],
            solution: &[file(name.clone(), solution)],
            provided: &[],
        };
        let Ok((mut suite, neighbours)) = sources.read() else {
            continue;
        };
        // Any word may be the name of a test, and every second test is hidden.
        let mut tests = Vec::new();
        for scope in suite.keys_of_everything() {
            for word in crate::syntax::words(text).take(20) {
                let key = scope.replace('*', word);
                let (declared, runs) = (key.clone(), 1);
                tests.push(suites::Test {
                    key,
                    declared,
                    runs,
                    ..Default::default()
                });
            }
        }
        let hidden = Vec::from_iter((0..tests.len()).step_by(2));
        suite.set_tests(tests);
        if suite.hide(&hidden, &neighbours).is_ok() {
            let lines =
                |selection: &suites::Selection| selection.sources[0].text.matches('\n').count();
            assert!(
                suite.visible.sources.is_empty() || lines(&suite.visible) == lines(&suite.whole)
            );
        }
        let files = [BuildFile::source(&name, solution)];
        let harness = suites::harness(toolchain, &subject(&files), &suite, &suite.whole);
        let built = harness.expect("it is in the suite's language").files;
        let mut selection = suite.whole.clone();
        let output = format!("suite/{path}:2: error: \n{solution}");
        suites::set_aside_rejected(&suite, &mut selection, &built, &output, &mut Vec::new());
    }
}
