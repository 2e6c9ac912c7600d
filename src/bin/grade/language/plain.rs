//! An instructor's own language, for which there is no grammar, and the `entry` setting.

use super::interface::Language;
use super::outline::{Outline, Start};
use crate::syntax::blank;
use crate::text::{Pattern, regex};

pub struct Plain;

impl Language for Plain {
    fn outline(&self, text: &str) -> Outline {
        Outline::of_text(text, Start::UNKNOWN)
    }
}

/// Whether a toolchain's `entry` pattern matches outside comments and literals.
///
/// With no grammar to ask, those are taken to look as they do in C and most of its relatives.
pub fn matches_entry(entry: &Pattern, text: &str) -> bool {
    let comment_or_literal = regex!(
        r#"(?x)
        //[^\n]*
        | (?s: /\* .*? (?: \*/ | \z ) )
        | (?s: """ (?: \\. | [^\\] )*? """ )
        | " (?: \\. | [^"\\\n] )* "
        | ' (?: \\. | [^'\\\n] )* '
        "#
    );
    let code = comment_or_literal.replace_all(text, |found: &regex::Captures| blank(&found[0]));
    entry.is_match(&code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_in_a_comment_or_a_string_does_not_count() {
        let entry = Pattern::try_from(r"func main\(".to_owned()).unwrap();
        assert!(matches_entry(&entry, "/* a */ func main() {}"));
        assert!(!matches_entry(
            &entry,
            "// func main()\nx := \"func main(\""
        ));
    }
}
