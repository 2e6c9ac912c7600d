//! Puts a stand-in in the place of a member of a student's class.

use super::java::{self, Member};
use crate::text::regex;

/// Every line of the student's keeps its number.
pub fn replace_member(
    source: &str,
    stand_ins: &str,
    class: &str,
    signature: &str,
) -> Option<String> {
    let stand_ins = &java::without_comments(stand_ins);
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
