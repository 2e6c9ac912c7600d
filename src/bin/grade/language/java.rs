//! Just enough of Java's syntax to find classes and their members, also in a file that does not compile.

use std::ops::Range;

use crate::text::regex;

/// Comments, text blocks, strings and character literals.
const NOT_CODE: &str = r#"//[^\n]*|(?s:/\*.*?(?:\*/|\z)|"""(?:\\.|[^\\])*?""")|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;

/// Spaces in place of a text, with its length in bytes and its line ends.
pub fn blank(text: &str) -> String {
    text.bytes()
        .map(|byte| if byte == b'\n' { '\n' } else { ' ' })
        .collect()
}

/// The source with comments and literals blanked, so that every offset stays what it was.
pub fn code_only(source: &str) -> String {
    regex!(NOT_CODE)
        .replace_all(source, |found: &regex::Captures| blank(&found[0]))
        .into_owned()
}

/// The source with comments blanked. It serves the other languages with C's comments too.
pub fn without_comments(source: &str) -> String {
    let keep_literal = |found: &regex::Captures| {
        if found[0].starts_with('/') {
            blank(&found[0])
        } else {
            found[0].into()
        }
    };
    regex!(NOT_CODE)
        .replace_all(source, keep_literal)
        .into_owned()
}

pub fn identifiers(code: &str) -> impl Iterator<Item = regex::Match<'_>> {
    regex!(r"[A-Za-z0-9_$[^\x00-\x7f]]+").find_iter(code)
}

/// The declarations in a stretch of code, each up to its `;` or closing brace. Stops at an unmatched `}`.
fn declarations(code: &str, start: usize) -> (Vec<Range<usize>>, usize) {
    let (mut found, mut from, mut depth, mut assigns) = (Vec::new(), start, 0usize, false);
    for (at, byte) in code.bytes().enumerate().skip(start) {
        match byte {
            b'{' | b'(' => depth += 1,
            b'}' if depth == 0 => return (found, at),
            b'}' | b')' => depth = depth.saturating_sub(1),
            b'=' if depth == 0 => assigns = true,
            _ => {}
        }
        if depth == 0 && (byte == b';' || (byte == b'}' && !assigns)) {
            found.push(at + 1 - code[from..=at].trim_start().len()..at + 1);
            (from, assigns) = (at + 1, false);
        }
    }
    found.push(from..code.len());
    (found, code.len())
}

pub struct TopLevelType {
    pub name: String,
    pub is_public: bool,
    pub has_main: bool,
    /// Just after the opening brace.
    body: usize,
}

pub fn top_level_types(code: &str) -> Vec<TopLevelType> {
    let read = |range: Range<usize>| {
        let text = &code[range.clone()];
        let header =
            regex!(r"\b(?:class|interface|enum|record)\s+([\w$]+)[^{;]*\{").captures(text)?;
        let (before, whole) = (&text[..header.get(0)?.start()], header.get(0)?);
        (!before.contains('{') || before.contains('@')).then(|| TopLevelType {
            name: header[1].to_owned(),
            is_public: identifiers(before).any(|word| word.as_str() == "public"),
            has_main: regex!(r"\bvoid\s+main\s*\(").is_match(text),
            body: range.start + whole.end(),
        })
    };
    declarations(code, 0)
        .0
        .into_iter()
        .filter_map(read)
        .collect()
}

pub struct ClassBody {
    pub members: Vec<Member>,
    /// Of the closing brace.
    pub end: usize,
}

pub struct Member {
    /// `add(BigFraction)`, or a field's name.
    pub signature: String,
    pub is_static: bool,
    pub range: Range<usize>,
    /// What stands between a method's parentheses.
    pub parameters: Option<Range<usize>>,
}

pub fn class_body(source: &str, class: &str) -> Option<ClassBody> {
    let code = code_only(source);
    let body = top_level_types(&code)
        .into_iter()
        .find(|found| found.name == class)?
        .body;
    let (ranges, end) = declarations(&code, body);
    Some(ClassBody {
        members: ranges
            .into_iter()
            .filter_map(|range| member(&code, range))
            .collect(),
        end,
    })
}

fn member(code: &str, range: Range<usize>) -> Option<Member> {
    let text = regex!(r"@[\w.]+(\([^)]*\))?")
        .replace_all(&code[range.clone()], |it: &regex::Captures| blank(&it[0]));
    let name_end = text.find(['(', '=', ';', '{', ','])?;
    let name = identifiers(&text[..name_end]).last()?.as_str();
    let mut member = Member {
        signature: name.to_owned(),
        is_static: identifiers(&text[..name_end]).any(|word| word.as_str() == "static"),
        range: range.clone(),
        parameters: None,
    };
    if text[name_end..].starts_with('(') {
        let close = name_end + text[name_end..].find(')')?;
        // Of `final java.math.BigInteger n`, the type is the last word but one.
        let types = text[name_end + 1..close]
            .split(',')
            .filter_map(|parameter| {
                identifiers(parameter)
                    .map(|word| word.as_str())
                    .collect::<Vec<_>>()
                    .into_iter()
                    .nth_back(1)
            });
        member.signature = format!("{name}({})", types.collect::<Vec<_>>().join(", "));
        member.parameters = Some(range.start + name_end + 1..range.start + close);
    }
    Some(member)
}
