//! What a fix shows about a mistake, in words.

use crate::results::{Cause, Fix, Mistake};
use crate::text::{clip, list, regex};

/// How much of a change is quoted in a title.
const QUOTED_BYTES: usize = 40;
/// How many unchanged words, signs and spaces are quoted on each side of a change.
const CONTEXT_PIECES: usize = 2;
const MOST_CHANGES_IN_A_TITLE: usize = 2;

/// The member that is at fault, where the fix is about one. It quotes no solution.
pub fn member(cause: &Cause) -> Option<String> {
    Some(match cause {
        Cause::Misspelt { written, wanted } => {
            format!("The name `{written}` should be spelt `{wanted}`.")
        }
        Cause::MissingMember(member) => format!("The program needs `{member}`, and has none."),
        Cause::WrongMember(member) => format!("The mistake is in `{member}`."),
        Cause::Unknown
        | Cause::Wording
        | Cause::ExitStatus
        | Cause::VoidMain
        | Cause::Slip
        | Cause::Unwritten(_) => {
            return None;
        }
    })
}

/// What stands above the student's own lines.
pub fn where_to_look(fix: &Fix) -> String {
    if fix.before.is_empty() {
        format!("Something is missing just before {}", place(fix))
    } else {
        format!("Look at {}", place(fix))
    }
}

/// What stands above the lines of a change.
pub fn change_label(fix: &Fix) -> String {
    if fix.before.is_empty() {
        format!("The fix, just before {}, with lines to add (+)", place(fix))
    } else if fix.after.is_empty() {
        format!("The fix, at {}, with lines to delete (-)", place(fix))
    } else {
        format!("The fix, at {}, before (-) and after (+)", place(fix))
    }
}

fn place(fix: &Fix) -> String {
    match fix.before.lines().count() {
        0 | 1 => format!("line {} of {}", fix.line, fix.file),
        lines => {
            let last = fix.line + lines - 1;
            format!("lines {} to {last} of {}", fix.line, fix.file)
        }
    }
}

/// A mistake's fix in a few words, for the instructor.
pub fn in_brief(mistake: &Mistake) -> Option<String> {
    member(&mistake.cause).or_else(|| Some(format!("Fix: {}.", changes(&mistake.fix)?)))
}

/// Such as "change `i <= n` to `i < n`". It is absent when there are none.
pub fn changes(fixes: &[Fix]) -> Option<String> {
    let mut phrases = Vec::new();
    for phrase in fixes.iter().map(change) {
        if !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    }
    (!phrases.is_empty()).then(|| list(phrases, MOST_CHANGES_IN_A_TITLE))
}

fn change(fix: &Fix) -> String {
    let (before, after) = (on_one_line(&fix.before), on_one_line(&fix.after));
    if before == after {
        return format!("change the indentation of {}", quote(&before));
    } else if before.is_empty() {
        return format!("add {}", quote(&after));
    } else if after.is_empty() {
        return format!("delete {}", quote(&before));
    } else if before.len().max(after.len()) <= QUOTED_BYTES {
        return format!("change {} to {}", quote(&before), quote(&after));
    }
    let (before, after) = (pieces(&before), pieces(&after));
    let is_same = |(old, new): &(&&str, &&str)| old == new;
    let same_start = before.iter().zip(&after).take_while(is_same).count();
    let ends = before[same_start..].iter().rev();
    let same_end = ends
        .zip(after[same_start..].iter().rev())
        .take_while(is_same)
        .count();
    let start = same_start.saturating_sub(CONTEXT_PIECES);
    let cut = same_end.saturating_sub(CONTEXT_PIECES);
    let part = |pieces: &[&str]| quote(&pieces[start..pieces.len() - cut].concat());
    format!("change {} to {}", part(&before), part(&after))
}

fn on_one_line(text: &str) -> String {
    let lines: Vec<&str> = text.trim().lines().map(str::trim).collect();
    lines.join(" ")
}

fn pieces(text: &str) -> Vec<&str> {
    let found = regex!(r"\w+|[<>=!+*/%&|-]+|\s+|.").find_iter(text);
    found.map(|piece| piece.as_str()).collect()
}

fn quote(code: &str) -> String {
    format!("`{}`", clip(code.trim(), QUOTED_BYTES))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::samples::fix;

    #[test]
    fn only_the_changed_part_of_a_long_line_is_quoted() {
        let said = |before, after| change(&fix(3, before, after));
        assert_eq!(
            said(
                "  for (int i = 0; i <= n; i++) total += scores[i];",
                "  for (int i = 0; i < n; i++) total += scores[i];"
            ),
            "change `i <= n` to `i < n`"
        );
        assert_eq!(said("x = é", "x = é;"), "change `x = é` to `x = é;`");
        assert_eq!(said("", "  return x;\n"), "add `return x;`");
        assert_eq!(said("  i++;\n", ""), "delete `i++;`");
        assert_eq!(said("  f()", "f()"), "change the indentation of `f()`");
    }
}
