//! A declaration or a `return` that is missing or left over, in any language.

use super::rejected::{PLAIN_VALUES, Rejected, Repair};
use crate::syntax::{insert, replace};
use crate::text::regex;

const MOST_VARIABLES_RETURNED: usize = 3;

pub fn repairs(rejected: &Rejected) -> Vec<Repair> {
    let mut repairs = Vec::new();
    if let Some(name) = rejected.unknown_name() {
        repairs.extend(missing_type(rejected, name));
    }
    repairs.extend(second_declaration(rejected));
    repairs.extend(missing_return(rejected));
    repairs
}

/// `i = 0` → `int i = 0`: here, or in every `for` that has it.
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
    for &declaring in rejected.file.table().words.declaring {
        for places in [&here, &in_loops] {
            repairs.push(
                places
                    .iter()
                    .map(|&place| insert(place, declaring))
                    .collect(),
            );
        }
    }
    repairs
}

/// `int n = 0; int n = 1;` → `int n = 0; n = 1;`
fn second_declaration(rejected: &Rejected) -> Option<Repair> {
    let java = regex!(r"variable (\w+) is already defined");
    let c = regex!(r"(?:redefinition|redeclaration) of '(?:[^']* )?(\w+)'");
    let name = rejected.named_by(java).or(rejected.named_by(c))?;
    let mut uses = rejected.find(name).into_iter();
    let (index, token) = uses.find(|(_, token)| rejected.named_line().contains(&token.start))?;
    let written_type = &rejected.file.tokens[index.checked_sub(1)?];
    Some(vec![replace(written_type.start..token.start, "")])
}

/// `sum += n; }` → `sum += n; return sum; }` The message names the function's closing brace.
fn missing_return(rejected: &Rejected) -> Vec<Repair> {
    let is_missing = regex!("missing return statement|no return statement|control reaches end");
    let brace = rejected.tokens_on_line("}").pop();
    let Some(brace) = brace.filter(|_| is_missing.is_match(&rejected.message)) else {
        return Vec::new();
    };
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
