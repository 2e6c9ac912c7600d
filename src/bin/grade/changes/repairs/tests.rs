//! Each slip is planted in a program, and has to be undone by one of the first few repairs.
//! The messages are those of the real compilers. `tests/slow/compile_fixes.rs` runs those.

use super::repaired_texts;
use crate::language::Toolchain;

const C: &str = "\
#include <stdio.h>
int main(void) {
    int total = 0;
    for (int i = 0; i < 3; i++) {
        total += i;
    }
    printf(\"Total: %d\\n\", total);
    return 0;
}
";

fn texts(language: &str, name: &str, text: &str, message: &str) -> Vec<String> {
    repaired_texts(&Toolchain::built_in()[language], name, text, message, 3)
}

#[test]
fn slips_in_c_are_undone() {
    let slips = [
        (
            "= 0;\n",
            "= 0\n",
            "a.c:4:5: error: expected ‘,’ or ‘;’ before ‘for’",
        ),
        (
            "total);",
            "total;",
            "a.c:7:32: error: expected ‘)’ before ‘;’ token",
        ),
        (
            "\\n\",",
            "\\n,",
            "a.c:7:12: error: missing terminating \" character",
        ),
        ("total +=", "Total +=", "a.c:5:9: error: ‘Total’ undeclared"),
        ("return", "retrun", "a.c:8:5: error: ‘retrun’ undeclared"),
        ("int i", "i", "a.c:4:10: error: ‘i’ undeclared"),
        (
            "++) {",
            "++)",
            "a.c:7:12: error: expected declaration specifiers",
        ),
        (
            "stdio",
            "studio",
            "a.c:1:10: fatal error: studio.h: No such file or directory",
        ),
        (
            "\"Total: %d\\n\"",
            "“Total: %d\\n”",
            "a.c:7:12: error: stray ‘\\342’ in program",
        ),
    ];
    for (right, wrong, message) in slips {
        let repaired = texts("c", "a.c", &C.replacen(right, wrong, 1), message);
        assert!(
            repaired.iter().any(|text| text == C),
            "{wrong}: {repaired:#?}"
        );
    }
}

#[test]
fn a_missing_brace_goes_where_the_indentation_ends_its_block() {
    let message = "a.c:8:1: error: expected declaration or statement at end of input";
    let repaired = texts("c", "a.c", &C.replace("    }\n", ""), message);
    assert_eq!(repaired[0], C.replace("i;\n    }", "i; }"));
}

#[test]
fn nothing_is_offered_for_an_error_that_is_not_understood() {
    let message = "a.c:5:15: error: invalid operands to binary +";
    assert!(texts("c", "a.c", C, message).is_empty());
}

#[test]
fn no_text_or_message_makes_the_search_panic() {
    let pieces = [
        "{",
        "}",
        "\n",
        "\r\n",
        "\t",
        " ",
        "\"",
        "'",
        "\\",
        "é",
        "“",
        ";",
        ":",
        "(",
        "x",
        "=",
        "print ",
        "else:",
        "#include <",
        "if (x);",
        "return",
    ];
    let messages = [
        "IndentationError SyntaxError: Missing parentheses in call to 'print'",
        "error: 'x' undeclared; 'else' without; missing return statement; redefinition of 'x'",
        "variable x might not have been initialized; non-static method x; expected; found '()'",
    ];
    let mut random = fastrand::Rng::with_seed(11);
    let toolchains = Toolchain::built_in();
    for _ in 0..40 {
        let mut text = String::new();
        for _ in 0..random.usize(..10) {
            text += pieces[random.usize(..pieces.len())];
        }
        let said = messages[random.usize(..messages.len())];
        let message = format!("a.x:{}: {said}", random.usize(..4));
        for toolchain in toolchains.values() {
            assert!(!repaired_texts(toolchain, "a.x", &text, &message, 2).contains(&text));
        }
    }
}

#[test]
fn an_import_that_cannot_be_found_is_taken_out() {
    let text = "import com.sun.org.Thing;\nclass A {}\n";
    let message = "A.java:1: error: package com.sun.org is not visible";
    assert!(texts("java", "A.java", text, message).contains(&"\nclass A {}\n".to_owned()));
}
