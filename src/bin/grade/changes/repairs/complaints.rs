//! The complaints that only one language's compiler makes, each with what usually answers it.
//!
//! These go by tokens, since the tree of a file that does not compile cannot be relied on.

use super::rejected::{PLAIN_VALUES, Rejected, Repair, replace_token};
use crate::syntax::{Grammar, Node, Role, insert};
use crate::text::regex;

pub fn repairs(rejected: &Rejected) -> Vec<Repair> {
    match rejected.file.grammar {
        Grammar::Java => of_javac(rejected),
        Grammar::Python => Vec::from_iter(call_print(rejected)),
        Grammar::C | Grammar::Cpp => of_gcc(rejected),
        Grammar::Rust => of_rustc(rejected),
    }
}

fn of_javac(rejected: &Rejected) -> Vec<Repair> {
    let mut repairs = Vec::new();
    if let Some(name) = rejected.named_by(regex!(r"variable (\w+) might not have been init")) {
        repairs.extend(give_first_value(rejected, name));
    }
    if let Some(name) = rejected.named_by(regex!(r"non-static (?:method|variable) (\w+)")) {
        repairs.extend(make_static(rejected, name));
    }
    if let Some(exception) = rejected.named_by(regex!(r"unreported exception (\w+)")) {
        repairs.extend(add_throws(rejected, exception));
    }
    // `int n = x / 2;` → `int n = (int) (x / 2);`
    if let Some(wanted) = rejected.named_by(regex!(r"lossy conversion from \w+ to (\w+)")) {
        let value = regex!(r"( = |\breturn )(.*);");
        repairs.push(rejected.rewrite_line(value, &format!("${{1}}({wanted}) ($2);")));
    }
    // `show() {` → `void show() {`
    if rejected.says("return type required") {
        for result in ["void", "int", "double", "boolean", "String"] {
            repairs.push(rejected.rewrite_line(regex!(r"\w+ *\("), &format!("{result} $0")));
        }
    }
    if rejected.says("cannot be converted to boolean") {
        repairs.push(compare_for_assign(rejected));
    }
    // An array has `length`, a string `length()`, and a list `size()`.
    if matches!(rejected.unknown_name(), Some("length" | "size")) {
        for meant in [".length()", ".length", ".size()"] {
            repairs.push(rejected.rewrite_line(regex!(r"\.(length|size)\b(\(\))?"), meant));
        }
    }
    repairs
}

/// `int sum;` → `int sum = 0;`
fn give_first_value(rejected: &Rejected, name: &str) -> Vec<Repair> {
    let file = &rejected.file;
    let mut repairs = Vec::new();
    for (index, token) in rejected.find(name) {
        let before = file.token_text_before(index);
        let follows_type =
            (rejected.word_before(index).is_some() && before != "return") || before == ",";
        if follows_type && matches!(file.token_text(index + 1), ";" | ",") {
            repairs
                .extend(PLAIN_VALUES.map(|value| vec![insert(token.end(), format!(" = {value}"))]));
        }
    }
    repairs
}

/// `int twice(int n)` → `static int twice(int n)`
fn make_static(rejected: &Rejected, name: &str) -> Vec<Repair> {
    let mut repairs = Vec::new();
    for (index, _) in rejected.find(name) {
        if let Some(written_type) = rejected.word_before(index) {
            repairs.push(vec![insert(written_type.start, "static ")]);
        }
    }
    repairs
}

/// `void load()` → `void load() throws java.io.IOException`
fn add_throws(rejected: &Rejected, exception: &str) -> Option<Repair> {
    let is_of_files = exception.contains("IO") || exception.contains("File");
    let thrown = if is_of_files {
        "java.io.IOException"
    } else {
        "Exception"
    };
    let functions = rejected.file.all(Role::Function).into_iter();
    let mut lists = functions
        .filter(|function| !function.is_constructor())
        .filter_map(Node::parameter_list);
    let parameters = lists.rfind(|list| list.start() < rejected.named_line().end)?;
    Some(vec![insert(parameters.end(), format!(" throws {thrown}"))])
}

/// `if (n % 2 = 0)` → `if (n % 2 == 0)`
fn compare_for_assign(rejected: &Rejected) -> Repair {
    rejected.rewrite_line(regex!(r"(\(.*[^=!<>])=([^=])"), "$1==$2")
}

/// Python 2's `print x` → `print(x)`, throughout the file.
fn call_print(rejected: &Rejected) -> Option<Repair> {
    if !rejected.says("Missing parentheses in call to 'print'") {
        return None;
    }
    let mut repair = Vec::new();
    for statement in rejected
        .file
        .nodes()
        .filter(|node| node.kind() == "print_statement")
    {
        let values = statement.text()["print".len()..].trim_start();
        repair.push(statement.becomes(format!("print({values})")));
    }
    Some(repair)
}

fn of_gcc(rejected: &Rejected) -> Vec<Repair> {
    let mut repairs = Vec::new();
    if rejected.says("'::main' must return 'int'") {
        repairs.push(rejected.rewrite_line(regex!(r"\bvoid\b"), "int"));
    }
    if rejected.says("lvalue required as left operand of assignment") {
        repairs.push(compare_for_assign(rejected));
    }
    // `cout >> n` → `cout << n`
    for (written, meant) in [(">>", "<<"), ("<<", ">>")] {
        if rejected.says(&format!("no match for 'operator{written}'")) {
            let signs = rejected.tokens_on_line(written).into_iter();
            repairs.push(signs.map(|sign| replace_token(sign, meant)).collect());
        }
    }
    // `node.next` → `node->next`
    if rejected.says("did you mean to use '->'") || rejected.says("you meant to use '->'") {
        for dot in rejected.tokens_on_line(".") {
            repairs.push(vec![replace_token(dot, "->")]);
        }
    }
    repairs
}

fn of_rustc(rejected: &Rejected) -> Vec<Repair> {
    let file = &rejected.file;
    let mut repairs = Vec::new();
    // `let n` → `let mut n`
    let immutable = regex!(r"(?:immutable variable|cannot borrow|immutable argument) '(\w+)'");
    if let Some(name) = rejected.named_by(immutable) {
        for (index, token) in rejected.find(name).into_iter().rev() {
            let is_declared =
                file.token_text_before(index) == "let" || file.token_text(index + 1) == ":";
            if is_declared && token.start < rejected.named_line().end {
                repairs.push(vec![insert(token.start, "mut ")]);
            }
        }
    }
    // `println(` → `println!(`
    if let Some(name) = rejected.named_by(regex!(r"found macro '(\w+)'")) {
        let mut calls = rejected.find(name);
        calls.retain(|(index, _)| file.token_text(index + 1) == "(");
        repairs.push(
            calls
                .iter()
                .map(|(_, name)| insert(name.end(), "!"))
                .collect(),
        );
    }
    // `total; }` → `total }`, since the semicolon throws the function's value away.
    if rejected.says("found '()'") {
        let below = file.tokens_in(rejected.named_line().start..usize::MAX);
        for pair in below.windows(2) {
            if pair[0].text == ";" && pair[1].text == "}" {
                repairs.push(vec![replace_token(&pair[0], "")]);
            }
        }
    }
    repairs
}
