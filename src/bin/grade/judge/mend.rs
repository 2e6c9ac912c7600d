//! Stand-ins: a copy of the student's class with some members replaced by correct ones. What still
//! fails on that copy is a mistake of its own, and what no longer does was a consequence.

use std::collections::BTreeSet;

use crate::assignment::{Assignment, Exercise, JAVA};
use crate::intake::{Source, Unit};
use crate::java::{self, Member};
use crate::text::regex;

/// The unit with these members of the exercise's class mended. `None` when it has no such class.
pub fn mended<'a>(
    unit: &Unit,
    assignment: &Assignment,
    exercise: &Exercise,
    members: impl Iterator<Item = &'a String>,
) -> Option<Unit> {
    let class = exercise.file.as_deref()?;
    let stand_ins = assignment.files.text(&format!("stand-ins/{class}.java"))?;
    let mut unit = unit.clone();
    let source = unit
        .sources
        .iter_mut()
        .find(|it| it.language == JAVA && it.provides.iter().any(|name| name == class))?;
    for member in members.collect::<BTreeSet<&String>>() {
        source.text = replace(
            &source.text,
            &java::without_comments(&stand_ins),
            class,
            member,
        )?;
    }
    let helpers = assignment
        .files
        .below("drivers")
        .into_iter()
        .map(|file| Source::java(file.path, file.text));
    Some(unit.with_pool(helpers.collect()))
}

/// Every line of the student's keeps its number.
fn replace(source: &str, stand_ins: &str, class: &str, signature: &str) -> Option<String> {
    let available = java::class_body(stand_ins, class)?.members;
    let text_of = |signature: &str| {
        let member = available
            .iter()
            .find(|member| member.signature == signature)?;
        Some(stand_ins[member.range.clone()].replace('\n', " "))
    };
    let mut stand_in = text_of(signature)?;
    // A constructor's stand-in may call the student's own, which is told apart by one more parameter.
    let (void, separator) = if signature.ends_with("()") {
        ("Void)", "")
    } else {
        (", Void)", ", ")
    };
    let as_written = text_of(&signature.replace(')', void)).filter(|_| signature.ends_with(')'));
    let body = java::class_body(source, class)?;
    let mut source = source.to_owned();
    match (
        body.members
            .iter()
            .find(|member| member.signature == signature),
        as_written,
    ) {
        (
            Some(Member {
                range,
                parameters: Some(parameters),
                ..
            }),
            Some(_),
        ) => {
            source.insert_str(range.end, &stand_in);
            source.insert_str(parameters.end, &format!("{separator}Void asWritten"));
        }
        (Some(member), _) => {
            if member.is_static && !regex!(r"\bstatic\b").is_match(&stand_in) {
                stand_in = format!(
                    "static {}",
                    regex!(r"\bthis\b").replace_all(&stand_in, "null")
                );
            }
            let line_ends = "\n".repeat(source[member.range.clone()].matches('\n').count());
            source.replace_range(member.range.clone(), &(stand_in + &line_ends));
        }
        (None, as_written) => {
            source.insert_str(body.end, &(stand_in + &as_written.unwrap_or_default()))
        }
    }
    Some(source)
}
