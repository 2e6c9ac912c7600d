//! What compilers and runtimes print, made short and the same from run to run.

use std::borrow::Cow;

use regex::Captures;

use crate::text::{clip, regex};

const MOST_LINES: usize = 15;
const MOST_BYTES: usize = 2_000;

/// Java's default `toString` prints an address, which changes from run to run. So do the numbers
/// in the name of a lambda's class.
pub fn without_addresses(text: &str) -> Cow<'_, str> {
    let address = regex!(r"(?:(\$\$Lambda)[$\d]*/0x[0-9a-f]+|([\w;]))@([0-9a-f]{5,8})");
    address.replace_all(text, |found: &Captures| {
        // `me@facebook.com` starts like one too.
        let has_digit = found[3].contains(|it: char| it.is_ascii_digit());
        let mut shown = String::new();
        found.expand(if has_digit { "$1$2@…" } else { "$0" }, &mut shown);
        shown
    })
}

/// The declaration that the program lacks, if its standard error says that it could not start.
pub fn missing_main(errors: &str) -> Option<&'static str> {
    if regex!("(?i)error: main method").is_match(errors) {
        Some("public static void main(String[] args)")
    } else {
        None
    }
}

/// The calls in some code that end the whole program, as they are written.
pub fn exit_calls(code: &str) -> Vec<&str> {
    let calls = regex!(r"(?:^|[^.\w])((?:System\.|sys\.|std::|process::)?exit|quit)\s*\(");
    let found = calls.captures_iter(code).filter_map(|call| call.get(1));
    found.map(|name| name.as_str()).collect()
}

/// The first error is the one to fix: the rest often follow from it.
pub fn first_compiler_message(output: &str) -> String {
    let boundary = regex!(r"^(\S+: (fatal )?)?error\b|^\d+ errors?$|^Note: ");
    let lines: Vec<&str> = output.lines().collect();
    let first = lines.iter().position(|line| boundary.is_match(line));
    let first = first.unwrap_or(0);
    let limit = lines.len().min(first + MOST_LINES);
    let next = (first + 1..limit).find(|&index| boundary.is_match(lines[index]));
    // A linker gives its reasons before the line that calls them an error.
    let is_from_linker = lines
        .get(first)
        .is_some_and(|line| line.contains("returned 1 exit status"));
    let mut start = first;
    if is_from_linker {
        let last_warning = lines[..first].iter().rposition(|line| is_in_warning(line));
        start = last_warning.map_or(0, |index| index + 1);
    }
    let limit = limit.min(start + MOST_LINES);
    let message = lines[start..next.unwrap_or(limit).min(limit)].join("\n");
    // A linker names its temporary files.
    let message = regex!(r"\bcc\w{6}\.o").replace_all(message.trim_end(), "program.o");
    clip(&message, MOST_BYTES)
}

/// Whether a line is a compiler's warning, its note, or the code that it quotes.
fn is_in_warning(line: &str) -> bool {
    regex!(r"^\S+:\d+:\d+: (warning|note): |^ +\d* \|").is_match(line)
}

/// How many errors a compiler found in the source. A linker's are not counted.
pub fn count_errors(output: &str) -> usize {
    regex!(r"(?m)^\S+:\d+: (fatal )?error: ")
        .find_iter(output)
        .count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_object_or_a_lambda_is_printed_in_the_same_way_in_each_run() {
        let printed = "[LCard;@1b6d3586 Main$$Lambda$18/0x00007fff88000a08@4554617c \
                       Main$$Lambda/0x000000007c040210@8bcc55f me@facebook.com";
        assert_eq!(
            without_addresses(printed),
            "[LCard;@… Main$$Lambda@… Main$$Lambda@… me@facebook.com"
        );
    }

    #[test]
    fn only_the_first_error_is_kept() {
        let output = "a.c: In function 'f':\na.c:1: error: one\n  x\na.c:2: error: two\n";
        assert_eq!(first_compiler_message(output), "a.c:1: error: one\n  x");
        assert_eq!(first_compiler_message(""), "");
    }

    #[test]
    fn a_linker_keeps_its_reasons_and_loses_its_temporary_names() {
        let ending = "undefined reference\ncollect2: error: ld returned 1 exit status";
        let message = first_compiler_message(&format!("ld: ccA1b2C3.o: {ending}\n"));
        assert_eq!(message, format!("ld: program.o: {ending}"));
        let warning = "a.c:1:2: warning: unused\n    1 | int x;\n      |     ^\n";
        assert_eq!(
            first_compiler_message(&format!("{warning}{ending}")),
            ending
        );
    }
}
