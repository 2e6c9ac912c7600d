//! Takes the pauses out of a program. Games sleep for effect, and a referee plays hundreds.

use super::rules::Grammar;
use super::syntax::{Edit, apply_edits};
use super::toolchain::Toolchain;
use crate::text::regex;

/// The text with the length of each sleep multiplied by 0, which keeps its type and the lines.
pub fn without_pauses(toolchain: &Toolchain, text: &str) -> String {
    let file = Grammar::of(toolchain).filter(|_| text.contains("sleep"));
    let Some(file) = file.and_then(|grammar| grammar.parse(text)) else {
        return text.to_owned();
    };
    let mut edits = Vec::new();
    for visit in file.walk().filter(|it| it.field == "arguments") {
        let range = visit.node.byte_range();
        let is_a_sleep = regex!(r"\b(u?sleep|sleep_for)\s*$").is_match(&text[..range.start]);
        // A student's own `sleep` may take a message, and Java's `Duration` cannot be multiplied.
        let is_a_length =
            !regex!(r#"["']|Duration\.|\w=|sleep"#).is_match(file.text_of(visit.node));
        if is_a_sleep && is_a_length && visit.node.named_child_count() == 1 {
            edits.push(Edit {
                replacement: format!("(0 * {})", file.text_of(visit.node)),
                range,
            });
        }
    }
    apply_edits(text, &edits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_length_of_a_sleep_is_changed() {
        let toolchains = Toolchain::built_in();
        let changed = |language: &str, text| without_pauses(&toolchains[language], text);
        assert_eq!(
            changed("python", "time.sleep(n + 1)\n"),
            "time.sleep(0 * (n + 1))\n"
        );
        let java = "class A { void f() { Thread.sleep(500); } }";
        assert_eq!(changed("java", java), java.replace("500", "0 * (500)"));
        let untouched = "def sleep(n): pass\nsleep('zzz')\nprint('sleep(1)')\n";
        assert_eq!(changed("python", untouched), untouched);
    }
}
