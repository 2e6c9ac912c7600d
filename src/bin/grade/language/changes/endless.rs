//! Finds loops that cannot end once they have begun, because nothing in them changes their condition.
//!
//! That is the commonest way to hang, and knowing it saves waiting for the time limit. A program
//! that is only slow must never be taken for one that hangs. So each test here lists what is known
//! to be safe, and anything else leaves a loop out.

use super::code::{Code, Node, Origin, Role, Variable};
use crate::language::grammar::Grammar;
use crate::language::syntax::{Edit, apply_edits};
use crate::language::toolchain::Toolchain;

/// The exit status of a program that has come to one of the traps.
pub const TRAPPED: i32 = 113;

/// `continue` is here because it may name an outer loop.
const WAYS_OUT: &str = "break continue return goto throw raise yield";

/// With one of these anywhere in a program, a loop might be left or changed from elsewhere.
const RISKS: &str = "catch except exit _exit _Exit quit SystemExit longjmp signal Thread threading \
    global nonlocal globals exec define volatile __lt__ __le__ __gt__ __ge__";

/// The text with an exit in each such loop, once it has made `turns` turns. `None` when it has no such loop.
///
/// The caller has to check that no file of the program `has_risks`, since the loop might then end.
pub fn with_traps(toolchain: &Toolchain, text: &str, turns: u32) -> Option<String> {
    let grammar = toolchain.syntax()?;
    // In these, a reference can change a variable without naming it.
    if matches!(grammar, Grammar::Cpp | Grammar::Rust) {
        return None;
    }
    // Every program comes through here, and parsing is the costly part.
    if !text.contains("for") && !text.contains("while") {
        return None;
    }
    let code = Code::read(grammar, text)?;
    let mut edits = Vec::new();
    for node in code.nodes() {
        if matches!(node.kind(), "while_statement" | "for_statement") && is_endless(node) {
            edits.extend(trap(node, turns)?);
        }
    }
    edits.sort_by_key(|edit| edit.range.start);
    (!edits.is_empty()).then(|| apply_edits(text, &edits))
}

/// Like a program that is killed, a trap must not flush what has been printed.
fn trap(the_loop: Node, turns: u32) -> Option<Vec<Edit>> {
    let counter = format!("answer_key_turns_{}", the_loop.start());
    let body = the_loop.child("body")?;
    Some(match the_loop.code.grammar {
        Grammar::Python => {
            // A student's variable may hide a built-in such as `next`. `globals` is safe to use,
            // since it is among the `RISKS`, and a program that names it gets no traps.
            let left = format!("globals().setdefault('{counter}', [False] + [True] * {turns})");
            let check = format!(") and ({left}.pop() or __import__('os')._exit({TRAPPED}))");
            the_loop.child("condition")?.surrounded("(", &check)
        }
        Grammar::Java => {
            let check =
                format!("{{ if ({counter}++ == {turns}) java.lang.System.exit({TRAPPED}); ");
            let mut edits = the_loop.surrounded(&format!("{{ int {counter} = 0; "), " }");
            edits.extend(body.surrounded(&check, " }"));
            edits
        }
        // Only C is left.
        _ => {
            let check = format!("if ({counter}++ == {turns}) _Exit({TRAPPED}); ");
            body.surrounded(&format!("{{ static int {counter}; {check}"), " }")
        }
    })
}

pub fn has_risks(toolchain: &Toolchain, text: &str) -> bool {
    let Some(file) = toolchain.syntax().and_then(|grammar| grammar.parse(text)) else {
        return true;
    };
    let mut words = file.tokens.iter().map(|it| it.text.trim_start_matches('#'));
    words.any(|word| is_among(word, RISKS))
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|it| it == word)
}

fn is_endless(the_loop: Node) -> bool {
    let Some(condition) = the_loop.child("condition").map(Node::bare) else {
        return false;
    };
    let mut compared = Vec::new();
    if !matches!(condition.operator(), "<" | "<=" | ">" | ">=")
        || !gather_numbers(condition, &mut compared)
        || !compares_numbers(condition, &compared)
    {
        return false;
    }
    // The update and the body.
    let repeated = the_loop
        .descendants()
        .filter(|it| it.start() >= condition.end());
    for node in repeated {
        let leaves = node.is(Role::Mark) && is_among(node.text(), WAYS_OUT);
        // This goes by the spelling, so that it holds even for a name whose variable is not known.
        let is_compared = node.is(Role::Name) && compared.iter().any(|it| it.name == node.text());
        if leaves || node.kind() == "ERROR" || (is_compared && !is_only_read(node)) {
            return false;
        }
    }
    true
}

/// Whether it is only arithmetic on numbers and on variables that no call can change. It adds those.
fn gather_numbers<'a>(node: Node<'a>, variables: &mut Vec<&'a Variable>) -> bool {
    let name = match node.role() {
        Role::Number => return true,
        Role::Binary | Role::Parentheses => {
            let mut parts = node.parts().into_iter();
            return parts.all(|part| gather_numbers(part, variables));
        }
        Role::Name if node.code.is_python() || node.value_type().is_number() => Some(node),
        _ => array_measured_by(node),
    };
    let variable = name.and_then(Node::variable);
    variables.extend(variable);
    variable.is_some_and(|it| is_out_of_reach(node.code, it))
}

/// The `cards` of `cards.length`, in Java.
fn array_measured_by(node: Node) -> Option<Node> {
    let is_length = node.kind() == "field_access" && node.last()?.text() == "length";
    let array = node.first()?;
    (is_length && array.is(Role::Name) && array.value_type().depth > 0).then_some(array)
}

/// Python can compare two lists, which a call could change. It is safe if either side is a number.
fn compares_numbers(condition: Node, compared: &[&Variable]) -> bool {
    let code = condition.code;
    let starts_as_a_number = |variable: &&Variable| {
        let first_value = code.node(variable.declared).parent().child("right");
        first_value.is_some_and(|it| it.is(Role::Number))
    };
    !code.is_python()
        || condition.parts().iter().any(|side| side.is(Role::Number))
        || compared.iter().any(starts_as_a_number)
}

/// Whether only code that names it in the loop itself could change it.
fn is_out_of_reach(code: &Code, variable: &Variable) -> bool {
    let declared = code.node(variable.declared);
    let is_local = variable.origin == Origin::Local
        && declared.enclosing(Role::Function).is_some()
        && !declared.statement().is_static();
    let mut uses = variable.uses.iter().map(|&id| code.node(id).user());
    let has_a_pointer = uses.any(|user| user.kind() == "pointer_expression");
    // In Python, a function would need `global`, which is among the risks.
    code.is_python()
        || variable.is_constant
        || ((is_local || variable.origin == Origin::Parameter) && !has_a_pointer)
}

fn is_only_read(name: Node) -> bool {
    let user = name.user();
    match user.role() {
        Role::Binary | Role::Cast | Role::Choice => true,
        // Only in Java is it an array's length that is compared, which an element cannot change.
        Role::Index => name.code.grammar == Grammar::Java || name.is_subscript(),
        Role::Access => array_measured_by(user).is_some(),
        // In C, what looks like a call may be a macro.
        Role::Arguments => name.code.grammar != Grammar::C || user.parent().is_print(),
        _ => name.is_stored() || adds_nothing(user),
    }
}

fn adds_nothing(assignment: Node) -> bool {
    matches!(assignment.operator(), "+=" | "-=")
        && assignment.last().is_some_and(|it| it.text() == "0")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_trapped(language: &str, text: &str) -> bool {
        let toolchain = &Toolchain::built_in()[language];
        with_traps(toolchain, text, 0).is_some() && !has_risks(toolchain, text)
    }

    fn in_java(statements: &str) -> bool {
        let text = format!(
            "class A {{ static final int SIZE = 9; int field, ROW; void f(int n, int[] a) {{ int i = 0, j = 0; {statements} }} }}"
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
            "n = int(input())\nwhile n > 0:\n    total += n % 10\n    n // 10\n"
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
            "while (ROW < n) g();",
            "for (int length = 1; length <= n; length++) j += length;",
            "while (other.length < n) other.length++;",
            "while (i < a.length) a = new int[0];",
            "outer: for (; j < n; j++) while (i < n) { continue outer; }",
            "try { while (i < n) g(); } catch (Exception e) { }",
        ];
        for statements in in_doubt {
            assert!(!in_java(statements), "{statements}");
        }
        let in_python = [
            "while a < n:\n    a, b = b, a + b\n",
            "length = 1\nwhile length <= n:\n    length += 1\n",
            "while a < n:\n    a, b[a] = a + 1, 0\n",
            "while a < n:\n    [a, b] = b\n",
            "while a < n:\n    a, *b = b\n",
            "while a < n:\n    print(a := a + 1)\n",
            "while b.length < n:\n    grow(b)\n",
            "c = [1]\nwhile b < c:\n    b[0] += 1\n",
            "def f():\n    raise SystemExit\nwhile a < n:\n    f()\n",
            "while a < n:\n    (b, a) = (a, b)\n",
            "while a < n:\n    for a in b: pass\n",
            "c = [1]\nwhile b < c:\n    b.append(1)\n",
            "while items:\n    take(items)\n",
            "def f():\n    global a\n    a += 1\nwhile a < n:\n    f()\n",
        ];
        for text in in_python {
            let program = format!("a = 0\nb = [0]\nn = int(input())\n{text}");
            assert!(!is_trapped("python", &program), "{text}");
        }
        let in_c = [
            "int main() { int i = 0, *p = &i; while (i < 5) ++*p; }",
            "int ROW; void f() { ROW++; } int main() { while (ROW < 5) f(); }",
            "int main() { int i = 0; while (i < 5) STEP(i); }",
            "int main() { int i = 0; while (i < 5) scanf(\"%d\", &i); }",
        ];
        for text in in_c {
            assert!(!is_trapped("c", text), "{text}");
        }
    }
}
