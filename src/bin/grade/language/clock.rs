//! Frees a game from the clock, since a referee plays hundreds of games in a few seconds.
//!
//! Games sleep for effect. And those in C and C++ seed their random numbers with the time, so all
//! games within one second would be the same.

use super::Toolchain;
use crate::syntax::{Edit, Node, apply_edits};
use crate::text::regex;

/// The text with sleeps that take no time, and seeds that differ. Every line keeps its number.
pub fn without_the_clock(toolchain: &Toolchain, text: &str) -> String {
    changed(toolchain, text, true)
}

/// The text with seeds that differ, and with its sleeps as they are.
pub fn with_varied_seeds(toolchain: &Toolchain, text: &str) -> String {
    changed(toolchain, text, false)
}

fn changed(toolchain: &Toolchain, text: &str, ends_sleeps: bool) -> String {
    let may_use_it = text.contains("sleep") || text.contains("time");
    let Some(code) = may_use_it.then(|| toolchain.parse(text)).flatten() else {
        return text.to_owned();
    };
    let mut edits: Vec<Edit> = Vec::new();
    for arguments in code.nodes().filter(|node| node.field() == "arguments") {
        let written = arguments.text();
        if ends_sleeps && is_length_of_a_sleep(arguments, toolchain) {
            // A product keeps the argument's type.
            edits.push(arguments.becomes(format!("(0 * {written})")));
        } else if toolchain.is_c_family() && is_time_for_a_seed(arguments) {
            // That is the processor's time in microseconds, and comes with `time`.
            edits.push(arguments.becomes(format!("{written} + clock()")));
        }
    }
    apply_edits(text, &edits)
}

fn is_length_of_a_sleep(arguments: Node, toolchain: &Toolchain) -> bool {
    let text = arguments.code.text;
    let before = &text[..arguments.start()];
    let name_of_a_sleep = regex!(r"([.:]\s*)?\b(?:u?sleep|sleep_for)\s*$");
    let Some(called) = name_of_a_sleep.captures(before) else {
        return false;
    };
    // A student's own `sleep` may take a message. The library's is called inside it.
    let has_own = regex!(r"\b(?:void|def|fn)\s+u?sleep\b").is_match(text);
    let is_the_librarys = !has_own || called.get(1).is_some();
    // Neither Java's `Duration` nor a named argument can be multiplied.
    let may_be_a_duration = toolchain.runs_on_jvm() && text.contains("Duration");
    let is_a_number = !may_be_a_duration && !regex!(r#"["']|\w="#).is_match(arguments.text());
    is_the_librarys && is_a_number && arguments.parts().len() == 1
}

fn is_time_for_a_seed(arguments: Node) -> bool {
    let text = arguments.code.text;
    let seeds = regex!(r"(?:srand|seed|mt19937|_engine|minstd)[^;\n]*\btime\s*$");
    seeds.is_match(&text[..arguments.start()]) && !regex!(r"\bclock\b").is_match(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changed(language: &str, text: &str) -> String {
        without_the_clock(&Toolchain::built_in()[language], text)
    }

    #[test]
    fn only_the_length_of_a_sleep_is_changed() {
        assert_eq!(
            changed("python", "time.sleep(sleep_time + 1)\n"),
            "time.sleep(0 * (sleep_time + 1))\n"
        );
        let java = "class A { void sleep(String m) { Thread.sleep(500); } void f(String m) { sleep(m); } }";
        assert_eq!(changed("java", java), java.replace("500", "0 * (500)"));
        let untouched = "def sleep(n): pass\nsleep('zzz')\nprint('sleep(1)')\n";
        assert_eq!(changed("python", untouched), untouched);
    }

    #[test]
    fn only_a_time_that_is_a_seed_is_changed() {
        let text = "int main() { mt19937 dice(time(0)); srand((unsigned) time(NULL)); long now = time(0); }";
        let expected = text
            .replacen("time(0)", "time(0) + clock()", 1)
            .replace("(NULL)", "(NULL) + clock()");
        assert_eq!(changed("cpp", text), expected);
    }
}
