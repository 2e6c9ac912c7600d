//! A brace that is missing or left over. The compiler notices that far too late, but the
//! indentation shows where the author meant a block to end.

use super::rejected::{Rejected, Repair, replace_token};
use crate::syntax::{Token, insert};

const MOST_PLACES: usize = 3;
const TAB_WIDTH: usize = 4;

pub fn repairs(rejected: &Rejected) -> Vec<Repair> {
    let (opening, closing) = (rejected.find("{").len(), rejected.find("}").len());
    if rejected.file.is_python() || opening.abs_diff(closing) != 1 {
        return Vec::new();
    }
    let tokens = &rejected.file.tokens;
    let mut repairs = Vec::new();
    for (index, is_too_deep) in out_of_place(rejected).into_iter().take(MOST_PLACES) {
        let token = &tokens[index];
        if opening > closing && !is_too_deep {
            repairs.push(vec![insert(tokens[index - 1].end(), " }")]);
        } else if opening < closing && token.text == "}" {
            repairs.extend(opening_for(rejected, index));
            repairs.push(vec![replace_token(token, "")]);
        }
    }
    let last = &tokens[tokens.len() - 1];
    if opening > closing {
        repairs.push(vec![insert(last.end(), " }")]);
    } else if last.text == "}" {
        repairs.push(vec![replace_token(last, "")]);
    }
    repairs
}

/// The indentation of a token's line, in columns.
fn depth(rejected: &Rejected, token: &Token) -> usize {
    let indentation = rejected.file.indentation_at(token.start);
    indentation.len() + (TAB_WIDTH - 1) * indentation.matches('\t').count()
}

fn starts_line(rejected: &Rejected, index: usize) -> bool {
    let tokens = &rejected.file.tokens;
    index > 0 && rejected.file.text[tokens[index - 1].end()..tokens[index].start].contains('\n')
}

/// The tokens that start a line whose indentation does not fit the open blocks, by their indexes.
/// With each goes whether it is a `}` that is too deep, as opposed to a line that is too shallow.
fn out_of_place(rejected: &Rejected) -> Vec<(usize, bool)> {
    let mut found = Vec::new();
    let mut open_depths: Vec<usize> = Vec::new();
    for (index, token) in rejected.file.tokens.iter().enumerate() {
        let own = depth(rejected, token);
        // These stand at the depth of their block's own line.
        let is_label = token.text.starts_with('#')
            || matches!(token.text, "case" | "default")
            || rejected.file.token_text(index + 1) == ":";
        if starts_line(rejected, index) && !is_label {
            match (token.text, open_depths.last()) {
                ("}", None) => found.push((index, true)),
                ("}", Some(&open)) if own != open => found.push((index, own > open)),
                ("}", _) => {}
                (_, Some(&open)) if own <= open => found.push((index, false)),
                _ => {}
            }
        }
        if token.text == "{" {
            open_depths.push(own);
        } else if token.text == "}" {
            open_depths.pop();
        }
    }
    found
}

/// A `{` at the end of the nearest line above a `}` that is as deep as it.
fn opening_for(rejected: &Rejected, closing: usize) -> Option<Repair> {
    let tokens = &rejected.file.tokens;
    let wanted = depth(rejected, &tokens[closing]);
    let mut above = tokens[..closing].iter();
    let last = above.rfind(|token| depth(rejected, token) == wanted)?;
    let ends_a_statement = matches!(last.text, "{" | "}" | ";");
    (!ends_a_statement).then(|| vec![insert(last.end(), " {")])
}
