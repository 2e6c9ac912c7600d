//! Where a Rust program starts, and the modules that it declares.

use crate::language::outline::{Import, Outline, Start};
use crate::syntax::{Code, Grammar};

pub fn outline(text: &str) -> Outline {
    let Some(file) = Code::parse(Grammar::Rust, text) else {
        return Outline::of_unparsed(text);
    };
    let mut outline = Outline::of_parsed(&file, Start::Nowhere);
    for tokens in file.tokens.windows(3) {
        let name = &tokens[1];
        match [tokens[0].text, name.text, tokens[2].text] {
            ["fn", "main", "("] => outline.start = Start::MainFunction,
            ["mod", _, ";"] => outline.imports.push(Import {
                path: format!("{}.rs", name.text),
                range: name.start..name.end(),
                is_textual: false,
            }),
            _ => {}
        }
    }
    outline
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn main_is_found_between_lifetimes_and_not_in_comments() {
        let program = "mod util; struct A<'a>(&'a u8); fn main() { let _ = 'x'; }";
        let outline = outline(program);
        assert_eq!(outline.start, Start::MainFunction);
        assert_eq!(outline.imports[0].path, "util.rs");
        let helper = "/* /* */ fn main() {} */ const A: &str = r#\"\nfn main() {}\"#;";
        assert_eq!(super::outline(helper).start, Start::Nowhere);
    }
}
