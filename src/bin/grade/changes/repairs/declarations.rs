//! A word that a declaration or a call lacks, where the compiler's message says which.

use super::rejected::{Rejected, Repair, replace_token};
use crate::syntax::{Grammar, Node, Role, insert, replace};
use crate::text::regex;

/// What a Java method may return, or a variable start with, when nothing says.
const PLAIN_VALUES: [&str; 4] = ["0", "false", "\"\"", "null"];
const MOST_VARIABLES_RETURNED: usize = 3;

pub fn repairs(rejected: &Rejected) -> Vec<Repair> {
    let mut repairs = Vec::new();
    if let Some(name) = rejected.unknown_name() {
        repairs.extend(missing_type(rejected, name));
    }
    repairs.extend(second_declaration(rejected));
    repairs.extend(missing_return(rejected));
    repairs.extend(match rejected.grammar {
        Grammar::Java => in_java(rejected),
        Grammar::Python => in_python(rejected),
        Grammar::C | Grammar::Cpp => in_c(rejected),
        Grammar::Rust => in_rust(rejected),
    });
    repairs
}

/// The first group of a pattern in the compiler's message.
fn named<'a>(rejected: &'a Rejected, pattern: &regex::Regex) -> Option<&'a str> {
    Some(pattern.captures(&rejected.message)?.get(1)?.as_str())
}

/// Rewrites the first match of a pattern in the line that the message names.
fn rewritten(rejected: &Rejected, pattern: &regex::Regex, replacement: &str) -> Repair {
    let bytes = rejected.named_line();
    let line = pattern.replace(&rejected.file.text[bytes.clone()], replacement);
    vec![replace(bytes, line)]
}

/// A variable that is given a value without being declared: here, or in every `for` that has it.
fn missing_type(rejected: &Rejected, name: &str) -> Vec<Repair> {
    let mut here = Vec::new();
    let mut in_loops = Vec::new();
    for (index, token) in rejected.find(name) {
        if rejected.file.token_text(index + 1) != "=" {
            continue;
        }
        if here.is_empty() && rejected.named_line().contains(&token.start) {
            here.push(token.start);
        }
        if rejected.file.token_text_before(index.saturating_sub(1)) == "for" {
            in_loops.push(token.start);
        }
    }
    let mut repairs = Vec::new();
    for kind in rejected.file.table().words.declaring {
        for places in [&here, &in_loops] {
            repairs.push(places.iter().map(|&place| insert(place, *kind)).collect());
        }
    }
    repairs
}

fn second_declaration(rejected: &Rejected) -> Option<Repair> {
    let java = regex!(r"variable (\w+) is already defined");
    let c = regex!(r"(?:redefinition|redeclaration) of '(?:[^']* )?(\w+)'");
    let name = named(rejected, java).or(named(rejected, c))?;
    let mut uses = rejected.find(name).into_iter();
    let (index, token) = uses.find(|(_, token)| rejected.named_line().contains(&token.start))?;
    let kind = &rejected.file.tokens[index.checked_sub(1)?];
    Some(vec![replace(kind.start..token.start, "")])
}

/// The message names the function's closing brace.
fn missing_return(rejected: &Rejected) -> Vec<Repair> {
    let is_missing = regex!("missing return statement|no return statement|control reaches end");
    let mut on_line = rejected.file.tokens_in(rejected.named_line()).iter();
    let Some(brace) = on_line.rfind(|token| token.text == "}") else {
        return Vec::new();
    };
    if !is_missing.is_match(&rejected.message) {
        return Vec::new();
    }
    // What was worked out last is likeliest to be the answer.
    let mut values = Vec::new();
    for pair in rejected.file.tokens_in(0..brace.start).windows(2).rev() {
        let is_changed = pair[0].is_word() && matches!(pair[1].text, "=" | "+=" | "*=" | "++");
        if is_changed && values.len() < MOST_VARIABLES_RETURNED && !values.contains(&pair[0].text) {
            values.push(pair[0].text);
        }
    }
    values.extend(PLAIN_VALUES);
    values.extend(["true", "-1"]);
    let returns = |value| vec![insert(brace.start, format!("return {value}; "))];
    values.into_iter().map(returns).collect()
}

fn in_java(rejected: &Rejected) -> Vec<Repair> {
    let file = &rejected.file;
    let mut repairs = Vec::new();
    if let Some(name) = named(rejected, regex!(r"variable (\w+) might not have been init")) {
        for (index, token) in rejected.find(name) {
            let is_declared = index > 0
                && (file.tokens[index - 1].is_word() || file.token_text_before(index) == ",")
                && file.token_text_before(index) != "return"
                && matches!(file.token_text(index + 1), ";" | ",");
            if is_declared {
                let starts_with = |value| vec![insert(token.end(), format!(" = {value}"))];
                repairs.extend(PLAIN_VALUES.map(starts_with));
            }
        }
    }
    if let Some(name) = named(rejected, regex!(r"non-static (?:method|variable) (\w+)")) {
        for (index, _) in rejected.find(name) {
            if index > 0 && file.tokens[index - 1].is_word() {
                repairs.push(vec![insert(file.tokens[index - 1].start, "static ")]);
            }
        }
    }
    if let Some(exception) = named(rejected, regex!(r"unreported exception (\w+)")) {
        let name = if exception.contains("IO") || exception.contains("File") {
            "java.io.IOException"
        } else {
            "Exception"
        };
        let methods = file
            .all(Role::Function)
            .into_iter()
            .filter(|function| !function.is_constructor());
        let mut lists = methods.filter_map(Node::parameter_list);
        if let Some(list) = lists.rfind(|list| list.start() < rejected.named_line().end) {
            repairs.push(vec![insert(list.end(), format!(" throws {name}"))]);
        }
    }
    if let Some(kind) = named(rejected, regex!(r"lossy conversion from \w+ to (\w+)")) {
        let value = regex!(r"( = |\breturn )(.*);");
        repairs.push(rewritten(rejected, value, &format!("${{1}}({kind}) ($2);")));
    }
    if rejected.says("return type required") {
        for kind in ["void", "int", "double", "boolean", "String"] {
            repairs.push(rewritten(
                rejected,
                regex!(r"\w+ *\("),
                &format!("{kind} $0"),
            ));
        }
    }
    if rejected.says("cannot be converted to boolean") {
        repairs.push(rewritten(
            rejected,
            regex!(r"(\(.*[^=!<>])=([^=])"),
            "$1==$2",
        ));
    }
    // An array has `length`, a string `length()`, and a list `size()`.
    if matches!(rejected.unknown_name(), Some("length" | "size")) {
        for meant in [".length()", ".length", ".size()"] {
            repairs.push(rewritten(
                rejected,
                regex!(r"\.(length|size)\b(\(\))?"),
                meant,
            ));
        }
    }
    repairs
}

fn in_python(rejected: &Rejected) -> Vec<Repair> {
    if !rejected.says("Missing parentheses in call to 'print'") {
        return Vec::new();
    }
    let mut repair = Vec::new();
    for statement in rejected.file.nodes() {
        if statement.kind() == "print_statement" {
            let values = statement.text()["print".len()..].trim_start();
            repair.push(statement.becomes(format!("print({values})")));
        }
    }
    vec![repair]
}

fn in_c(rejected: &Rejected) -> Vec<Repair> {
    let mut repairs = Vec::new();
    if rejected.says("'::main' must return 'int'") {
        repairs.push(rewritten(rejected, regex!(r"\bvoid\b"), "int"));
    }
    if rejected.says("lvalue required as left operand of assignment") {
        repairs.push(rewritten(
            rejected,
            regex!(r"(\(.*[^=!<>])=([^=])"),
            "$1==$2",
        ));
    }
    for (written, meant) in [(">>", "<<"), ("<<", ">>")] {
        if rejected.says(&format!("no match for 'operator{written}'")) {
            let on_line = rejected.file.tokens_in(rejected.named_line()).iter();
            let signs = on_line.filter(|token| token.text == written);
            repairs.push(signs.map(|token| replace_token(token, meant)).collect());
        }
    }
    if rejected.says("did you mean to use '->'") || rejected.says("you meant to use '->'") {
        for (_, dot) in rejected.find(".") {
            if rejected.named_line().contains(&dot.start) {
                repairs.push(vec![replace_token(dot, "->")]);
            }
        }
    }
    repairs
}

fn in_rust(rejected: &Rejected) -> Vec<Repair> {
    let mut repairs = Vec::new();
    let immutable = regex!(r"(?:immutable variable|cannot borrow|immutable argument) '(\w+)'");
    if let Some(name) = named(rejected, immutable) {
        for (index, token) in rejected.find(name).into_iter().rev() {
            let is_declared = rejected.file.token_text_before(index) == "let"
                || rejected.file.token_text(index + 1) == ":";
            if is_declared && token.start < rejected.named_line().end {
                repairs.push(vec![insert(token.start, "mut ")]);
            }
        }
    }
    if let Some(name) = named(rejected, regex!(r"found macro '(\w+)'")) {
        let mut calls = rejected.find(name);
        calls.retain(|(index, _)| rejected.file.token_text(index + 1) == "(");
        repairs.push(
            calls
                .iter()
                .map(|(_, name)| insert(name.end(), "!"))
                .collect(),
        );
    }
    // A function's value is thrown away by a semicolon at its end.
    if rejected.says("found '()'") {
        let below = rejected
            .file
            .tokens_in(rejected.named_line().start..usize::MAX);
        for pair in below.windows(2) {
            if pair[0].text == ";" && pair[1].text == "}" {
                repairs.push(vec![replace_token(&pair[0], "")]);
            }
        }
    }
    repairs
}
