//! A solution's formulas and conditions, in another language than its own.
//!
//! Students may answer in any language, and arithmetic reads nearly the same in all of them. So
//! their fixes can still borrow from the solution.

use std::collections::BTreeSet;

use crate::language::Toolchain;
use crate::syntax::{Code, Grammar, Role, Token};

const ARITHMETIC: [&str; 8] = ["+", "-", "*", "/", "//", "%", "(", ")"];
const TESTS: [&str; 10] = ["<", "<=", ">", ">=", "==", "!=", "&&", "||", "and", "or"];
/// These words are operators that only Python has.
const UNPORTABLE: [&str; 3] = ["not", "in", "is"];

/// A program that has nothing but the formulas and conditions of `text`. It is not meant to run.
pub fn formulas_in(wanted: &Toolchain, written: &Toolchain, text: &str) -> Option<String> {
    let grammar = wanted.grammar()?;
    let file = written.parse(text)?;
    let mut names = BTreeSet::new();
    let mut body = String::new();
    for tokens in formulas(&file) {
        let words = tokens.iter().filter(|token| is_name(token));
        names.extend(words.map(|token| token.text));
        let formula = spell(tokens, grammar == Grammar::Python);
        let is_test = tokens.iter().any(|token| TESTS.contains(&token.text));
        body += &match (grammar, is_test) {
            (Grammar::Python, true) => format!("    if {formula}:\n        pass\n"),
            (Grammar::Python, false) => format!("    result = {formula}\n"),
            (Grammar::Rust, true) => format!("if {formula} {{}}\n"),
            (_, true) => format!("if ({formula}) {{}}\n"),
            (_, false) => format!("result = {formula};\n"),
        };
    }
    names.insert("result");
    let declare =
        |form: fn(&str) -> String| Vec::from_iter(names.iter().map(|name| form(name))).join(", ");
    let in_c = || {
        format!(
            "void formulas({}) {{\n{body}}}\n",
            declare(|name| format!("int {name}"))
        )
    };
    Some(match grammar {
        _ if body.is_empty() => return None,
        Grammar::Python => format!("def formulas({}):\n{body}", declare(str::to_owned)),
        Grammar::Rust => {
            let parameters = declare(|name| format!("mut {name}: i32"));
            format!("fn formulas({parameters}) {{\n{body}}}\n")
        }
        Grammar::Java => format!("class Formulas {{ static {}}}\n", in_c()),
        Grammar::C | Grammar::Cpp => in_c(),
    })
}

fn is_name(token: &Token) -> bool {
    token.text.starts_with(char::is_alphabetic) && token.is_word() && !TESTS.contains(&token.text)
}

/// The largest expressions that have only names, numbers and operators that every language has.
fn formulas<'f>(file: &'f Code) -> Vec<&'f [Token<'f>]> {
    let is_portable = |token: &Token| {
        let is_number = token.text.parse::<f64>().is_ok();
        let is_sign = ARITHMETIC.contains(&token.text) || TESTS.contains(&token.text);
        is_number || is_sign || (is_name(token) && !UNPORTABLE.contains(&token.text))
    };
    let is_call = |pair: &[Token]| is_name(&pair[0]) && pair[1].text == "(";
    let mut formulas = Vec::new();
    let mut taken_up_to = 0;
    for operation in file.all(Role::Binary) {
        if operation.start() < taken_up_to {
            continue;
        }
        let tokens = operation.tokens();
        if !tokens.is_empty() && tokens.iter().all(is_portable) && !tokens.windows(2).any(is_call) {
            formulas.push(tokens);
            taken_up_to = operation.end();
        }
    }
    formulas
}

fn spell(tokens: &[Token], in_python: bool) -> String {
    let words = tokens.iter().map(|token| match (token.text, in_python) {
        ("&&", true) => "and",
        ("||", true) => "or",
        ("and", false) => "&&",
        ("or", false) => "||",
        ("//", false) => "/",
        (word, _) => word,
    });
    let spaced = Vec::from_iter(words).join(" ");
    spaced.replace("( ", "(").replace(" )", ")")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_and_conditions_carry_over_and_calls_do_not() {
        let toolchains = Toolchain::built_in();
        let (c, python) = (&toolchains["c"], &toolchains["python"]);
        let text = "print(n // 2 if n % 4 == 0 and (n > 9 or m < 1) else len(s) + 1)";
        let in_c = formulas_in(c, python, text).unwrap();
        let expected = "void formulas(int m, int n, int result) {\nresult = n / 2;\n\
                        if (n % 4 == 0 && (n > 9 || m < 1)) {}\n}\n";
        assert_eq!(in_c, expected);
        let back = formulas_in(python, c, &in_c).unwrap();
        assert!(back.contains("    if n % 4 == 0 and (n > 9 or m < 1):\n"));
    }
}
