//! The function or method that a statement tests, so that its failures count as one error.

use super::record::Step;
use crate::text::regex;

/// Cases wrap these around the call that they test, in order to see its result.
const WRAPPERS: [&str; 20] = [
    "abs",
    "all",
    "any",
    "asList",
    "deepToString",
    "dict",
    "format",
    "isclose",
    "isinstance",
    "len",
    "list",
    "print",
    "printf",
    "println",
    "range",
    "round",
    "set",
    "sorted",
    "sum",
    "tuple",
];

/// The name that the last of these statements tests. One that only looks at a variable tests the
/// call before it.
pub fn tested_name(steps: &[Step]) -> String {
    for step in steps.iter().rev() {
        if let Some(name) = name_in(&step.code) {
            return name;
        }
    }
    String::new()
}

/// The last of the outermost calls, or else the last field.
pub fn name_in(code: &str) -> Option<String> {
    let code = regex!(r#""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"#).replace_all(code, "\"\"");
    let code = code.replace("Arrays.toString(", "(");
    let mut depth = 0;
    let mut outermost = None;
    let mut least_depth = i32::MAX;
    let start_or_end_of_a_call = regex!(r"(\w*)(?:<[^<>()]*>)?\(|\)");
    for found in start_or_end_of_a_call.captures_iter(&code) {
        let Some(name) = found.get(1) else {
            depth -= 1;
            continue;
        };
        let name = name.as_str();
        if !name.is_empty() && !WRAPPERS.contains(&name) && depth <= least_depth {
            outermost = Some(name);
            least_depth = depth;
        }
        depth += 1;
    }
    let last_field = regex!(r"\.(\p{L}\w*)\b(?:[^(]|$)")
        .captures_iter(&code)
        .last();
    match (outermost, last_field) {
        (Some(name), _) => Some(name.to_owned()),
        (None, Some(field)) => Some(field[1].to_owned()),
        (None, None) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_statement_tests_its_outermost_call_that_is_no_wrapper() {
        let statements = [
            ("area(radius(2))", Some("area")),
            ("print(sorted(keys('f(x)')))", Some("keys")),
            ("Stack(3).pop()", Some("pop")),
            ("Box<String> b = new Box<>(\"a\");", Some("Box")),
            ("Arrays.toString(Lab.evens(4))", Some("evens")),
            ("round(a.balance, 2)", Some("balance")),
            ("len(numbers)", None),
        ];
        for (code, name) in statements {
            assert_eq!(name_in(code).as_deref(), name, "{code}");
        }
    }
}
