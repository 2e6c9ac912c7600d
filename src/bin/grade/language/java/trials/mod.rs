//! Trials in Java. A run starts in our class, which throws the switch and calls the program.

use super::runtime::JavaRuntime;
use crate::language::harness::Harness;
use crate::language::harness::dialect::{Dialect, Prices, Selection, Spelling};
use crate::syntax::{Edit, Grammar, Node, Role, Tag, insert, replace};

pub const CLASS: &str = "AnswerKeyTrial";

pub const JAVA_RUNTIME: JavaRuntime = JavaRuntime {
    classes: &[(CLASS, include_str!("AnswerKeyTrial.java"))],
    stub: include_str!("stub/AnswerKeyTrial.java"),
};

pub const DIALECT: Dialect = Dialect {
    grammar: Grammar::Java,
    selection: Selection::Arguments,
    prices: Prices {
        build: 80_000,
        build_per_byte: 6,
        quick_run: 2_500,
        new_process: 120_000,
        thousand_steps: 100,
        budget: 9_000_000,
    },
    spelling: Some(Spelling {
        declarations: "",
        variant: "AnswerKeyTrial.variant",
        prefix: "AnswerKeyTrial.",
        pauses: "sleep usleep",
        has_block_values: false,
        can_switch_fields: true,
        before_condition: "",
        before_value,
        relax,
    }),
    add_runtime,
    adapt_flags: |flags, _needed| flags.retain(|flag| flag != "-Werror"),
    entrance: Some(("AnswerKeyTrial.java", CLASS)),
    entrance_of_suite: Some(("AnswerKeyTrial.java", "answerkey.AnswerKeyTrial")),
};

fn add_runtime(harness: &mut Harness) {
    // A suite's framework has its own copy.
    if harness.framework.is_none() {
        harness.files.extend(JAVA_RUNTIME.sources());
    }
}

fn is_number(written_type: Node) -> bool {
    matches!(written_type.kind(), "integral_type" | "floating_point_type")
}

/// A number is cast to its variable's type, as in `byte b = (byte) (…)`.
fn before_value(value: Node) -> Option<String> {
    let declaration = value.parent().parent();
    let is_array = value.code.text[declaration.start()..value.start()].contains('[');
    Some(match declaration.child("type") {
        Some(written) if is_number(written) && !is_array => format!("({})", written.text()),
        _ => String::new(),
    })
}

/// Java refuses a whole method when one version of one statement might leave a variable unset, or
/// might not return. With these edits it has no such complaint.
fn relax(node: Node) -> Vec<Edit> {
    let Some(written) = node.child("type") else {
        return Vec::new();
    };
    match (node.role(), node.body()) {
        (Role::Function, Some(body)) if written.text() != "void" => {
            body.surrounded("{ if (true) ", " throw new java.lang.Error(); }")
        }
        (Role::Declaration, _) => give_values(node, written),
        _ => Vec::new(),
    }
}

/// `final int n;` becomes `int n = 0;`. A field has such a value already.
fn give_values(declaration: Node, written: Node) -> Vec<Edit> {
    let mut unset = declaration.declarators();
    unset.retain(|declarator| declarator.parts().len() == 1);
    if unset.is_empty() {
        return Vec::new();
    }
    let mut edits = Vec::new();
    for modifier in declaration
        .code
        .tokens_in(declaration.start()..written.start())
    {
        if modifier.text == "final" {
            edits.push(replace(modifier.start..modifier.end(), ""));
        }
    }
    let value = match written.text() {
        _ if is_number(written) => " = 0",
        "boolean" => " = false",
        _ => " = null",
    };
    if !declaration.has(Tag::Field) {
        edits.extend(unset.iter().map(|variable| insert(variable.end(), value)));
    }
    edits
}
