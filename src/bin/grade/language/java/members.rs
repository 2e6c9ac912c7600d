//! The members of a Java class: their signatures, where they stand, and what they call.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::grammar::parse;
use crate::syntax::{Code, Node, Role, Token, words};

pub struct ClassBody {
    pub members: Vec<Member>,
    /// Of the closing brace.
    pub end: usize,
}

pub struct Member {
    pub name: String,
    /// `add(BigFraction)`, `sum(int[], List)`, or a field's name.
    pub signature: String,
    /// With only the last word of each type: `sum(int, String)` for `sum(int[], List<String>)`.
    short_signature: String,
    pub is_static: bool,
    pub range: Range<usize>,
    /// Of the parenthesis that closes the parameters of a method or a constructor.
    pub parameters_end: Option<usize>,
}

impl ClassBody {
    /// Of a top-level class.
    pub fn find(file: &Code, class: &str) -> Option<Self> {
        let mut top_level = file.root().parts().into_iter();
        Self::of(top_level.find(|node| node.is(Role::Class) && node.name() == class)?)
    }

    fn of(class: Node) -> Option<Self> {
        let body = class.body().filter(|_| class.is(Role::Class))?;
        let closing = body.marks().pop().filter(|mark| mark.text() == "}");
        Some(Self {
            members: class.members().into_iter().filter_map(Member::of).collect(),
            end: closing.map_or(body.end(), Node::start),
        })
    }

    pub fn with_signature(&self, signature: &str) -> Option<&Member> {
        self.members
            .iter()
            .find(|member| member.signature == signature)
    }

    /// The member that the settings mean. A short signature will do when only one member has it.
    pub fn resolve(&self, written: &str) -> Option<&Member> {
        if let Some(member) = self.with_signature(written) {
            return Some(member);
        }
        let mut fitting = self
            .members
            .iter()
            .filter(|member| member.short_signature == written);
        match (fitting.next(), fitting.next()) {
            (Some(only), None) => Some(only),
            _ => None,
        }
    }
}

impl Member {
    fn of(node: Node) -> Option<Self> {
        // A declaration of several fields goes by the first.
        let name = node.declared_name()?.text();
        let mut member = Self {
            name: name.to_owned(),
            signature: name.to_owned(),
            short_signature: name.to_owned(),
            is_static: node.is_static(),
            range: node.range(),
            parameters_end: None,
        };
        let Some(parameters) = node.parameter_list() else {
            return Some(member);
        };
        let mut types = Vec::new();
        let mut short_types = Vec::new();
        for parameter in parameters.parts() {
            if matches!(parameter.kind(), "formal_parameter" | "spread_parameter") {
                let tokens = type_tokens(parameter);
                types.push(erased_type(&tokens));
                short_types.extend(last_words(&tokens.join(" ")));
            }
        }
        member.signature = format!("{name}({})", types.join(", "));
        member.short_signature = format!("{name}({})", short_types.join(", "));
        member.parameters_end = Some(parameters.tokens().last()?.start);
        Some(member)
    }
}

/// The tokens of a parameter, without its modifiers and its name.
fn type_tokens(parameter: Node<'_>) -> Vec<&str> {
    let modifiers = parameter
        .first()
        .filter(|first| first.kind() == "modifiers");
    let start = modifiers.map_or(parameter.start(), Node::end);
    let tokens = parameter.code.tokens_in(start..parameter.end());
    let mut texts: Vec<&str> = tokens.iter().map(|token| token.text).collect();
    // Brackets may follow the name, as in `String args[]`.
    if let Some(name) = tokens.iter().rposition(Token::is_word) {
        texts.remove(name);
    }
    texts
}

/// A type as overloading sees it: `java.util.List<String>...` is `List[]`.
fn erased_type(tokens: &[&str]) -> String {
    let mut name = "";
    let mut dimensions = 0;
    let mut open_angles = 0;
    for &token in tokens {
        match token {
            "<" => open_angles += 1,
            ">" => open_angles -= 1,
            _ if open_angles > 0 => {}
            "[" | "..." => dimensions += 1,
            "]" | "." => {}
            word => name = word,
        }
    }
    format!("{name}{}", "[]".repeat(dimensions))
}

/// A parameter's share of a short signature: the last word of its type, and before each comma in
/// the type, the last word but one. Stored assignments name `f(Map<K, V>)` as `f(Map, V)`.
fn last_words(written_type: &str) -> Vec<String> {
    let parts: Vec<&str> = written_type.split(',').collect();
    let mut chosen = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let mut part_words: Vec<&str> = words(part).collect();
        if index + 1 < parts.len() {
            part_words.pop();
        }
        if let Some(word) = part_words.pop() {
            chosen.push(word.to_owned());
        }
    }
    chosen
}

/// Every name by which the settings can mean a member of a class, such as `add(BigFraction)`.
pub fn member_signatures(source: &str, class: &str) -> Vec<String> {
    let Some(body) = parse(source).and_then(|file| ClassBody::find(&file, class)) else {
        return Vec::new();
    };
    let mut signatures = Vec::new();
    for member in &body.members {
        signatures.push(member.signature.clone());
    }
    for member in &body.members {
        let short = &member.short_signature;
        if !signatures.contains(short) && body.resolve(short).is_some() {
            signatures.push(short.clone());
        }
    }
    signatures
}

/// For each name of a method or a constructor in the top-level classes, the names that it calls.
pub fn calls_by_method<'a>(
    sources: impl IntoIterator<Item = &'a str>,
) -> BTreeMap<String, BTreeSet<String>> {
    let mut methods: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for file in sources.into_iter().filter_map(parse) {
        let bodies = file.root().parts().into_iter().filter_map(ClassBody::of);
        for member in bodies.flat_map(|body| body.members) {
            let Some(parameters_end) = member.parameters_end else {
                continue;
            };
            let calls = methods.entry(member.name).or_default();
            for pair in file.tokens_in(parameters_end..member.range.end).windows(2) {
                if pair[0].is_word() && pair[1].text == "(" {
                    calls.insert(pair[0].text.to_owned());
                }
            }
        }
    }
    methods
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_array_is_not_its_element() {
        let source = "class A { int x = 1, y; A() {} void f(int a) {} void f(int[] a) {} \
            void f(final int a[][]) {} }";
        let expected = ["x", "A()", "f(int)", "f(int[])", "f(int[][])"];
        assert_eq!(member_signatures(source, "A"), expected);
    }

    #[test]
    fn a_short_signature_is_accepted_where_it_fits_only_one_member() {
        let source = "class A { void f(long... a) {} void g(java.util.Map<K, V> m, List<T> l) {} \
            void h(int[] a) {} void h(int[][] a) {} }";
        let exact = ["f(long[])", "g(Map, List)", "h(int[])", "h(int[][])"];
        let short = ["f(long)", "g(Map, V, T)"];
        assert_eq!(
            member_signatures(source, "A"),
            [&exact[..], &short].concat()
        );
    }

    #[test]
    fn a_call_in_a_comment_is_no_call() {
        let calls = calls_by_method(["class A { int f() { return g(h(1)); /* k(); */ } }"]);
        assert_eq!(Vec::from_iter(&calls["f"]), ["g", "h"]);
    }
}
