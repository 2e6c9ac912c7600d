//! Puts a stand-in in the place of a member of a student's class.

use super::grammar::parse;
use super::members::{ClassBody, Member};
use crate::syntax::{Code, Edit, apply_edits};

/// Every line of the student's keeps its number. `None` when either file lacks the class, or
/// there is no such stand-in.
pub fn replace_member(
    source: &str,
    stand_ins: &str,
    class: &str,
    signature: &str,
) -> Option<String> {
    let stand_ins = parse(stand_ins)?;
    let available = ClassBody::find(&stand_ins, class)?;
    let stand_in = available.resolve(signature)?;
    let body = ClassBody::find(&parse(source)?, class)?;
    let edits = edits_for(source, &body, &stand_ins, &available, stand_in);
    Some(apply_edits(source, &edits))
}

/// The edits that put one stand-in into a student's class.
pub struct Mend {
    pub name: String,
    /// Whether the student has no such member.
    pub is_missing: bool,
    pub edits: Vec<Edit>,
}

/// One for each stand-in of a class, unless the student wrote the very same.
pub fn mends(source: &str, stand_ins: &str, class: &str) -> Vec<Mend> {
    let (Some(file), Some(stand_ins)) = (parse(source), parse(stand_ins)) else {
        return Vec::new();
    };
    let bodies = ClassBody::find(&file, class).zip(ClassBody::find(&stand_ins, class));
    let Some((body, available)) = bodies else {
        return Vec::new();
    };
    let mut mends = Vec::new();
    for stand_in in &available.members {
        let original = body.with_signature(&stand_in.signature);
        let is_same = original.is_some_and(|original| {
            let own = file.tokens_in(original.range.clone()).iter();
            let given = stand_ins.tokens_in(stand_in.range.clone()).iter();
            own.map(|token| token.text)
                .eq(given.map(|token| token.text))
        });
        if !is_same && !stand_in.signature.ends_with("Void)") {
            mends.push(Mend {
                name: stand_in.name.clone(),
                is_missing: original.is_none(),
                edits: edits_for(source, &body, &stand_ins, &available, stand_in),
            });
        }
    }
    mends
}

fn edits_for(
    source: &str,
    body: &ClassBody,
    stand_ins: &Code,
    available: &ClassBody,
    stand_in: &Member,
) -> Vec<Edit> {
    let insert = |offset, replacement| Edit {
        range: offset..offset,
        replacement,
    };
    let placeholder = placeholder_for_original(available, stand_in);
    let mut code = on_one_line(stand_ins, stand_in, "this");
    let Some(original) = body.with_signature(&stand_in.signature) else {
        if let Some(placeholder) = placeholder {
            code += &on_one_line(stand_ins, placeholder, "this");
        }
        return vec![insert(body.end, code)];
    };
    if placeholder.is_some()
        && let Some(parameters_end) = original.parameters_end
    {
        let separator = if original.signature.ends_with("()") {
            ""
        } else {
            ", "
        };
        let parameter = insert(parameters_end, format!("{separator}Void asWritten"));
        return vec![parameter, insert(original.range.end, code)];
    }
    if original.is_static && !stand_in.is_static {
        // The student's other static members may call it.
        code = format!("static {}", on_one_line(stand_ins, stand_in, "null"));
    }
    code += &"\n".repeat(source[original.range.clone()].matches('\n').count());
    vec![Edit {
        range: original.range.clone(),
        replacement: code,
    }]
}

/// A constructor's stand-in may call the student's own, which is told apart by one more
/// parameter, of type `Void`. The stand-ins then have an empty one with that signature.
fn placeholder_for_original<'a>(available: &'a ClassBody, stand_in: &Member) -> Option<&'a Member> {
    let unclosed = stand_in.signature.strip_suffix(')')?;
    let separator = if unclosed.ends_with('(') { "" } else { ", " };
    available.with_signature(&format!("{unclosed}{separator}Void)"))
}

/// A member's code without its comments and line ends, and with something in place of `this`.
fn on_one_line(file: &Code, member: &Member, this: &str) -> String {
    let mut code = String::new();
    let mut previous_end = member.range.start;
    for token in file.tokens_in(member.range.clone()) {
        if token.start > previous_end {
            code.push(' ');
        }
        code.push_str(if token.text == "this" {
            this
        } else {
            token.text
        });
        previous_end = token.end();
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    const STAND_INS: &str = "class A {\n A() { this((Void) null); }\n A(Void asWritten) {}\n \
        int f(int[] a) { // why\n return size(this, \"this\"); }\n}";

    fn mended(source: &str, signature: &str) -> String {
        replace_member(source, STAND_INS, "A", signature).unwrap()
    }

    #[test]
    fn only_the_overload_that_is_meant_is_replaced_and_lines_keep_their_numbers() {
        let source = "class A { int f(int a) { return 1; }\nint f(int[] a) {\n}\nint g; }";
        let expected = "class A { int f(int a) { return 1; }\n\
            int f(int[] a) { return size(this, \"this\"); }\n\nint g; }";
        assert_eq!(mended(source, "f(int[])"), expected);
        assert_eq!(mended(source, "f(int)"), expected);
    }

    #[test]
    fn a_static_member_stays_static() {
        assert_eq!(
            mended("class A { static int f(int b[]) { } }", "f(int[])"),
            "class A { static int f(int[] a) { return size(null, \"this\"); } }"
        );
    }

    #[test]
    fn a_constructor_is_kept_for_its_stand_in_to_call() {
        assert_eq!(
            mended("class A { A() { go(); } }", "A()"),
            "class A { A(Void asWritten) { go(); }A() { this((Void) null); } }"
        );
        assert_eq!(
            mended("class A { }", "A()"),
            "class A { A() { this((Void) null); }A(Void asWritten) {}}"
        );
    }
}
