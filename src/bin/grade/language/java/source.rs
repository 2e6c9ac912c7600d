//! How Java's source files are read and named.

use super::classes::Classes;
use super::grammar::{CLASS_KEYWORDS, is_keyword, parse};
use crate::language::outline::{Outline, Start, WordSet};
use crate::syntax::{Code, words};

pub fn outline(text: &str) -> Outline {
    let Some(file) = parse(text) else {
        return Outline::of_unparsed(text);
    };
    let classes = Classes::of(&file);
    let mut outline = Outline::of_parsed(&file, Start::Nowhere);
    if classes.is_compact {
        // Its classes are members of the implicit one, so no other file can see them.
        outline.start = Start::MainFunction;
        outline.mentions = mentions(&file, &classes.top_level);
        return outline;
    }
    outline.mentions = mentions(&file, &[]);
    outline.required_stem = principal_class(&classes).map(str::to_owned);
    outline.classes = classes.top_level.into_iter().map(str::to_owned).collect();
    if !classes.with_main.is_empty() {
        outline.start = Start::MainInClasses(classes.with_main);
    }
    outline
}

pub fn classes_if_source(text: &str) -> Vec<String> {
    // Most such files are data, which is slow to parse.
    if !words(text).any(|word| CLASS_KEYWORDS.contains(&word)) {
        return Vec::new();
    }
    outline(text).classes
}

/// The stem of a compact source file becomes the name of its class.
pub fn acceptable_stem(stem: &str, outline: &Outline) -> String {
    if outline.start != Start::MainFunction {
        return stem.to_owned();
    }
    let name = stem.replace('-', "_");
    if is_keyword(&name) { name + "_" } else { name }
}

/// The class after which the file is named. It need not be the one that is run.
fn principal_class<'a>(classes: &'a Classes) -> Option<&'a str> {
    if classes.first_public.is_some() {
        return classes.first_public;
    }
    let holds_main = classes
        .with_main
        .first()
        .and_then(|name| name.split('$').next());
    holds_main.or(classes.top_level.first().copied())
}

/// A comment or a string that names a class does not use it.
fn mentions(file: &Code, own_classes: &[&str]) -> WordSet {
    let mut mentioned = Vec::new();
    for token in &file.tokens {
        if token.is_word() && !own_classes.contains(&token.text) {
            mentioned.push(token.text);
        }
    }
    WordSet::new(mentioned)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn main_in(classes: &[&str]) -> Start {
        Start::MainInClasses(classes.iter().map(|&name| name.to_owned()).collect())
    }

    #[test]
    fn a_class_is_found_whichever_token_is_missing() {
        let text = "import java.util.*; public class Sum { static int f(int[] a) { \
            for (int x : a) { if (x > 0) { return x; } } return 0; } \
            public static void main(String[] a) { System.out.println(f(null)); } }";
        let file = parse(text).unwrap();
        for token in &file.tokens {
            if matches!(token.text, "class" | "Sum") {
                continue;
            }
            let broken = format!("{} {}", &text[..token.start], &text[token.end()..]);
            let outline = outline(&broken);
            assert_eq!(outline.classes, ["Sum"], "{broken}");
            if matches!(token.text, "{" | "}" | ";") {
                assert_eq!(outline.start, main_in(&["Sum"]), "{broken}");
            }
        }
    }

    #[test]
    fn the_public_class_names_the_file_or_else_the_one_with_main() {
        let stem = |text| outline(text).required_stem.unwrap();
        assert_eq!(stem("class A { public int x; } public enum B { C }"), "B");
        assert_eq!(stem("class A { } class B { void main() { } }"), "B");
        assert_eq!(
            stem("@Uses({B.class}) record A(int x) { } class C { }"),
            "A"
        );
    }

    #[test]
    fn main_in_a_nested_class_is_named_as_the_launcher_wants() {
        let text = "class Outer { static class Inner { public static void main(String[] a) {} } }";
        assert_eq!(outline(text).start, main_in(&["Outer$Inner"]));
    }

    #[test]
    fn a_compact_file_is_named_after_its_file_and_not_its_record() {
        let outline = outline(
            "import module java.base;\npublic record Reading(int n) { }\nint count = 0;\n\
             void main() { switch (o) { case Reading(_), Other _ -> { } \
             case null, default -> { } } }",
        );
        assert_eq!(outline.start, Start::MainFunction);
        assert_eq!(outline.required_stem, None);
        assert!(outline.mentions.iter().all(|word| word != "Reading"));
        assert_eq!(acceptable_stem("my-sum", &outline), "my_sum");
        assert_eq!(acceptable_stem("switch", &outline), "switch_");
        assert_eq!(acceptable_stem("program", &outline), "program");
    }

    #[test]
    fn comments_and_strings_mention_nothing() {
        let outline = outline("class A { /* B */ String s = \"C\" + \"\"\"\n D\"\"\"; E e; }");
        let mentions: Vec<&str> = outline.mentions.iter().collect();
        assert_eq!(mentions, ["A", "E", "String", "class", "e", "s"]);
    }
}
