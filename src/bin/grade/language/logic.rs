//! Signs of what a program does: how much it works out, and whether it could do harm.

use super::Toolchain;
use crate::syntax::{Role, Tag};
use crate::text::regex;

const KEYWORDS: [&str; 9] = [
    "if", "elif", "for", "while", "case", "and", "or", "not", "?",
];

const OPERATORS: [&str; 22] = [
    "+", "-", "*", "/", "//", "%", "**", "<", "<=", ">", ">=", "==", "!=", "&&", "||", "++", "--",
    "+=", "-=", "*=", "/=", "%=",
];

/// The program's operators, its words for branches and loops, and the names that it calls.
pub fn logic_words(toolchain: &Toolchain, text: &str) -> Vec<String> {
    let Some(file) = toolchain.parse(text) else {
        return Vec::new();
    };
    let reads_or_prints = regex!(
        r"^(input|int|float|str|map|list|split|strip|main|close|\w*(print|scan|put|get[cls])\w*|(has)?[nN]ext\w*|(read|parse|write)\w*)$"
    );
    let mut found = Vec::new();
    for node in file.nodes() {
        let parent = node.parent();
        if node.is(Role::Mark) {
            let mark = node.text();
            if KEYWORDS.contains(&mark) || (OPERATORS.contains(&mark) && parent.has(Tag::Operation))
            {
                found.push(mark.to_owned());
            }
        } else if parent.is(Role::Call) && matches!(node.field(), "function" | "name") {
            let called = node.tokens().last();
            let name = called.map_or("", |token| token.text);
            if !reads_or_prints.is_match(name) {
                found.push(name.to_owned());
            }
        }
    }
    found
}

/// How many tokens some code has. It need not be a whole program.
pub fn size_of_code(toolchain: &Toolchain, text: &str) -> usize {
    let file = toolchain.parse(text);
    file.map_or(0, |file| file.tokens.len())
}

/// The words by which a program might delete files, or start or stop other programs.
pub fn words_that_reach_outside(toolchain: &Toolchain) -> Vec<&'static str> {
    let mut words = Vec::from_iter(
        "os shutil subprocess pathlib socket system popen unlink rmdir kill fork filesystem \
         delete Files Runtime ProcessBuilder renameTo fs Command"
            .split_whitespace(),
    );
    // In other languages these belong to lists, and in C++ `delete` only frees memory.
    if toolchain.is_c_family() {
        words.retain(|&word| word != "delete");
        words.extend(["remove", "rename"]);
    }
    words
}

/// The offset of the `void` in front of `main`, in a language where it should be `int`.
pub fn void_main(toolchain: &Toolchain, text: &str) -> Option<usize> {
    let file = toolchain.is_c_family().then(|| toolchain.parse(text))??;
    let mut pairs = file.tokens.windows(2);
    let pair = pairs.find(|pair| pair[0].text == "void" && pair[1].text == "main")?;
    Some(pair[0].start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_printing_and_declaring_are_no_logic() {
        let toolchains = Toolchain::built_in();
        let python = "n = int(input())\nif n < 0: print(abs(n) * 3)";
        assert_eq!(
            logic_words(&toolchains["python"], python),
            ["if", "<", "abs", "*"]
        );
        let c = "#include <stdio.h>\nvoid main() { int *p, n; scanf(\"%d\", &n); n++; }";
        assert_eq!(logic_words(&toolchains["c"], c), ["++"]);
        assert_eq!(void_main(&toolchains["c"], c), Some(19));
    }
}
