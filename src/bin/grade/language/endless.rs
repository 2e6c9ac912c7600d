//! Finds loops that cannot end once they have begun, because nothing in them changes their condition.
//!
//! That is the commonest way to hang, and knowing it saves waiting for the time limit. A program
//! that is only slow must never be taken for one that hangs, so any doubt leaves a loop out.

use tree_sitter::Node;

use super::grammar::Grammar;
use super::syntax::{Edit, ParsedFile, Token, apply_edits};
use super::toolchain::Toolchain;
use crate::text::regex;

/// The exit status of a program that has come to one of the traps.
pub const TRAPPED: i32 = 113;

const LOOPS: [&str; 2] = ["while_statement", "for_statement"];
const WAYS_OUT: [&str; 6] = ["break", "return", "goto", "throw", "raise", "yield"];
/// With one of these in a file, a loop might be left or changed from elsewhere.
const RISKS: [&str; 10] = [
    "catch", "except", "global", "nonlocal", "define", "volatile", "signal", "Thread", "exit",
    "quit",
];

/// The text with an exit at the start of each such loop. `None` when it has none.
pub fn with_traps(toolchain: &Toolchain, text: &str) -> Option<String> {
    let grammar = toolchain.syntax()?;
    let file = grammar.parse(text)?;
    if file
        .tokens
        .iter()
        .any(|token| RISKS.contains(&token.text.trim_start_matches('#')))
    {
        return None;
    }
    let exit = match grammar {
        Grammar::Java => format!("java.lang.System.exit({TRAPPED});"),
        Grammar::C => format!("exit({TRAPPED});"),
        Grammar::Python => format!("__import__('os')._exit({TRAPPED})"),
        // A reference can change a variable without naming it.
        Grammar::Cpp | Grammar::Rust => return None,
    };
    let mut edits = Vec::new();
    let mut trapped_up_to = 0;
    for visit in file.walk().filter(|it| LOOPS.contains(&it.node.kind())) {
        if let Some(body) = visit.node.child_by_field_name("body")
            && body.start_byte() >= trapped_up_to
            && is_endless(&file, grammar, visit.node)
        {
            trapped_up_to = body.end_byte();
            edits.push(Edit {
                range: body.byte_range(),
                replacement: exit.clone(),
            });
        }
    }
    (!edits.is_empty()).then(|| apply_edits(text, &edits))
}

fn is_endless(file: &ParsedFile, grammar: Grammar, node: Node) -> bool {
    let Some(condition) = node.child_by_field_name("condition") else {
        return false;
    };
    let Some(names) = names_compared(file.tokens_in(condition.byte_range())) else {
        return false;
    };
    // The update and the body.
    let repeated = file.tokens_in(condition.end_byte()..node.end_byte());
    if repeated.iter().any(|token| WAYS_OUT.contains(&token.text)) {
        return false;
    }
    let repeated = spaced(repeated);
    let has_calls = regex!(r"[\w\])] \(")
        .is_match(&regex!(r"\b(if|elif|while|for) \(").replace_all(&repeated, ""));
    let function = spaced(file.tokens_in(function_around(node).byte_range()));
    let whole_file = spaced(&file.tokens);
    names.iter().all(|name| {
        let has_a_pointer = whole_file.contains(&format!(" & {name} "));
        let is_out_of_reach = match grammar {
            // Only a `global` would let a call change a number.
            Grammar::Python => true,
            _ => !has_calls || is_constant(name) || is_declared_in(&function, name),
        };
        is_out_of_reach && !is_written_in(&repeated, name) && !has_a_pointer
    })
}

/// The variables of a condition that only compares numbers.
fn names_compared<'a>(condition: &[Token<'a>]) -> Option<Vec<&'a str>> {
    let text = spaced(condition).replace(". length ", "");
    // Any other star may follow a pointer.
    let text = regex!(r"(\w) \* ").replace_all(&text, "$1 + ");
    let is_plain = regex!(r"^(?:(?:[\w.]+|[-+/%()<>]|[<>=!]=|&&|\|\|) )+$").is_match(&text);
    let calls_or_selects = regex!(r"\w \(|(?:^| )\. ").is_match(&text);
    // Anything can be tested for equality, even a list that a call changes.
    let orders = text.contains(['<', '>']);
    let is_a_name = |text: &&str| text.starts_with(|it: char| it.is_alphabetic() || it == '_');
    let words = condition.iter().map(|token| token.text).filter(is_a_name);
    let names = Vec::from_iter(words.filter(|&it| !["length", "and", "or", "not"].contains(&it)));
    (is_plain && orders && !calls_or_selects && !names.is_empty()).then_some(names)
}

/// Each token with a space after it. What a string says does not matter.
fn spaced(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        text += if token.is_literal { "\"\"" } else { token.text };
        text.push(' ');
    }
    text
}

fn function_around(node: Node) -> Node {
    let mut around = node;
    while let Some(parent) = around.parent() {
        around = parent;
        if [
            "function_definition",
            "method_declaration",
            "constructor_declaration",
        ]
        .contains(&parent.kind())
        {
            return parent;
        }
    }
    node
}

fn is_constant(name: &str) -> bool {
    name.len() > 1 && !name.contains(char::is_lowercase)
}

fn is_declared_in(function: &str, name: &str) -> bool {
    let types = ["int", "long", "short", "char", "double", "float", "]"];
    types
        .iter()
        .any(|it| function.contains(&format!("{it} {name} ")))
}

/// Anything but a plain use of its value counts. Adding nothing to it does not.
fn is_written_in(code: &str, name: &str) -> bool {
    let words = Vec::from_iter(code.split(' '));
    for index in (0..words.len()).filter(|&it| words[it] == name) {
        let before = &words[..index];
        let after = &words[index + 1..];
        if matches!(after, ["+=" | "-=", "0", ")" | ";", ..]) {
            continue;
        }
        let is_stepped = [before.last(), after.first()]
            .into_iter()
            .any(|it| matches!(it, Some(&"++" | &"--")));
        let is_bound = matches!(before.last(), Some(&"for" | &"as" | &"del" | &"import"));
        // In Python it may be the first of several targets, as in `a, b = b, a + b`.
        let is_among_targets =
            |word: &&&str| regex!(r"^(?:\w+|[,()])$").is_match(word) && **word != "in";
        let next = match after.first() {
            Some(&"," | &")") => after.iter().find(|word| !is_among_targets(word)),
            next => next,
        };
        let is_assigned = next
            .is_some_and(|it| regex!(r"^(?:(?:[-+*/%&|^:]|<<|>>>?|//|\*\*)?=|in|:)$").is_match(it));
        let is_changed_inside = after.first() == Some(&".") && after.get(1) != Some(&"length");
        if is_stepped || is_bound || is_assigned || is_changed_inside {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_trapped(language: &str, text: &str) -> bool {
        with_traps(&Toolchain::built_in()[language], text).is_some()
    }

    fn in_java(statements: &str) -> bool {
        let text = format!(
            "class A {{ int field; void f(int n, int[] a) {{ int i = 0, j = 0; {statements} }} }}"
        );
        is_trapped("java", &text)
    }

    #[test]
    fn a_loop_that_never_changes_its_condition_is_trapped() {
        let endless = [
            "while (i < n) { a[i] = i; }",
            "while (i < a.length); { i++; }",
            "for (int k = 0; k < SIZE; j++) g(k);",
            "for (int k = n; k >= 0; k += 0) { j = j + k; }",
        ];
        for statements in endless {
            assert!(in_java(statements), "{statements}");
        }
        assert!(is_trapped(
            "python",
            "while n > 0:\n    total += n % 10\n    n // 10\n"
        ));
        assert!(is_trapped(
            "c",
            "int main() { int i = 0; while (i < 5) printf(\"i = 1\"); }"
        ));
    }

    #[test]
    fn a_loop_that_might_end_is_left_alone() {
        let in_doubt = [
            "while (i < n) { if (a[j++] > 0) i = n; }",
            "while (i < n) ++i;",
            "while (i < n) { a[i++] = 0; }",
            "while (i < n) n >>= 1;",
            "while (i++ < n) { }",
            "while (i < n) { if (g()) break; }",
            "while (field < n) g();",
            "while (field < n) { this.field += 2; }",
            "while (a[0] < n) { a[j] = 9; }",
            "while (g() < n) { }",
            "while (true) g();",
            "try { while (i < n) g(); } catch (Exception e) { }",
        ];
        for statements in in_doubt {
            assert!(!in_java(statements), "{statements}");
        }
        let in_python = [
            "while a < n:\n    a, b = b, a + b\n",
            "while a < n:\n    (b, a) = (a, b)\n",
            "while a < n:\n    for a in b: pass\n",
            "while a < b:\n    a.append(1)\n",
            "while items:\n    take(items)\n",
            "def f():\n    global a\n    a += 1\nwhile a < n:\n    f()\n",
        ];
        for text in in_python {
            assert!(!is_trapped("python", text), "{text}");
        }
        assert!(!is_trapped(
            "c",
            "int main() { int i = 0, *p = &i; while (i < 5) ++*p; }"
        ));
    }
}
