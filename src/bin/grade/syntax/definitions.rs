//! The names of the functions and classes that a file defines, in any language with a grammar.
//!
//! It goes by tokens, so that a file with a syntax error is still found by what it defines. The
//! languages write their definitions so much alike that one reading serves them all.

use super::Code;

const FUNCTION_KEYWORDS: [&str; 2] = ["def", "fn"];
const CLASS_KEYWORDS: [&str; 5] = ["class", "enum", "interface", "record", "struct"];

/// What follows the name of a class where it is defined, and not where it is only used.
const AFTER_CLASS_NAME: [&str; 7] = ["{", ":", "(", "<", "extends", "implements", "final"];

/// What follows the parameters of a function where it is defined.
const AFTER_PARAMETERS: [&str; 5] = ["{", "const", "noexcept", "override", "throws"];

/// These stand before parentheses and a block, as the name of a function does.
const STATEMENT_KEYWORDS: [&str; 7] = [
    "catch",
    "for",
    "if",
    "switch",
    "synchronized",
    "try",
    "while",
];

impl<'a> Code<'a> {
    /// At any depth, so methods are among them. `main` is left out, since nothing calls it.
    pub fn defined_names(&self) -> Vec<&'a str> {
        let mut names = Vec::new();
        let mut open_parentheses = Vec::new();
        for (index, token) in self.tokens.iter().enumerate() {
            if token.text == "(" {
                open_parentheses.push(index);
            } else if token.text == ")" {
                if let Some(opening) = open_parentheses.pop()
                    && AFTER_PARAMETERS.contains(&self.token_text(index + 1))
                    && let Some(name) = function_name(self, opening)
                {
                    names.push(name);
                }
            } else if token.is_word() && follows_its_keyword(self, index) {
                names.push(token.text);
            }
        }
        names.retain(|&name| name != "main");
        names
    }
}

fn follows_its_keyword(file: &Code, index: usize) -> bool {
    let before = file.token_text_before(index);
    let after = file.token_text(index + 1);
    FUNCTION_KEYWORDS.contains(&before)
        || (CLASS_KEYWORDS.contains(&before) && AFTER_CLASS_NAME.contains(&after))
}

fn function_name<'a>(file: &Code<'a>, opening_parenthesis: usize) -> Option<&'a str> {
    let index = opening_parenthesis.checked_sub(1)?;
    let name = &file.tokens[index];
    let is_anonymous_class = file.token_text_before(index) == "new";
    if !name.is_word() || STATEMENT_KEYWORDS.contains(&name.text) || is_anonymous_class {
        return None;
    }
    Some(name.text)
}

#[cfg(test)]
mod tests {
    use crate::syntax::{Code, Grammar};

    fn names(text: &str, grammar: Grammar) -> Vec<&str> {
        Code::parse(grammar, text).unwrap().defined_names()
    }

    #[test]
    fn definitions_count_and_uses_do_not() {
        let c = "struct node { int x; }; int size(void); struct list *make(int n) { \
            if (n) { size(); } } int main() { }";
        assert_eq!(names(c, Grammar::C), ["node", "make"]);
        let python = "class Dog:\n  def bark(self):\n    if loud(1):\n      pass\n";
        assert_eq!(names(python, Grammar::Python), ["Dog", "bark"]);
        let java = "class A { int f() throws E { return new B() { }.g() } }";
        assert_eq!(names(java, Grammar::Java), ["A", "f"]);
    }
}
