//! The top-level classes of a Java file, and where its `main` methods are.
//!
//! It goes by tokens and braces. The tree of a file with a missing brace may have no class in it
//! at all, and that file still has to be found and reported as not compiling.
//!
//! Which class is run is chosen by `class_or_file_to_run`, in `intake/programs/unit.rs`.

use super::grammar::CLASS_KEYWORDS;
use crate::syntax::Code;

/// A `main` that is nested deeper than this is not looked for.
const MOST_NESTING: usize = 8;

#[derive(Default)]
pub struct Classes<'a> {
    pub top_level: Vec<&'a str>,
    pub first_public: Option<&'a str>,
    /// As the launcher names them, such as `Outer$Inner`. The outermost come first.
    pub with_main: Vec<String>,
    /// It is a compact source file: its `main` is in a class that is named after the file.
    pub is_compact: bool,
}

impl<'a> Classes<'a> {
    pub fn of(file: &Code<'a>) -> Self {
        let mut classes = Self::default();
        // For each open brace, the class whose body it opens, if it is one.
        let mut open_braces: Vec<Option<&str>> = Vec::new();
        let mut awaiting_body = None;
        let mut is_public = false;
        let mut has_stray_brace = false;
        for (index, token) in file.tokens.iter().enumerate() {
            match token.text {
                "{" => open_braces.push(awaiting_body.take()),
                "}" => has_stray_brace |= open_braces.pop().is_none(),
                ";" => awaiting_body = None,
                "public" if open_braces.is_empty() => is_public = true,
                "main" if declares_main(file, index) => classes.add_main(&open_braces),
                _ => {}
            }
            if let Some(name) = declared_class(file, index) {
                awaiting_body = Some(name);
                if open_braces.is_empty() {
                    classes.add_top_level(name, is_public);
                }
            }
            if open_braces.is_empty() && matches!(token.text, "}" | ";") {
                is_public = false;
            }
        }
        // One closing brace too many also leaves `main` outside its class.
        classes.is_compact &= !has_stray_brace;
        // A nested class has a `$` for each class around it, so this puts the outermost first.
        classes
            .with_main
            .sort_by_key(|name| name.matches('$').count());
        classes
    }

    fn add_top_level(&mut self, name: &'a str, is_public: bool) {
        self.top_level.push(name);
        if is_public && self.first_public.is_none() {
            self.first_public = Some(name);
        }
    }

    fn add_main(&mut self, open_braces: &[Option<&str>]) {
        if open_braces.is_empty() {
            self.is_compact = true;
        }
        if open_braces.len() > MOST_NESTING {
            return;
        }
        let enclosing: Option<Vec<&str>> = open_braces.iter().copied().collect();
        match enclosing {
            Some(names) if !names.is_empty() => self.with_main.push(names.join("$")),
            // It is outside every class or inside a method, most likely through a slip of a brace.
            _ => {
                if let Some(&class) = self.top_level.last() {
                    self.with_main.push(class.to_owned());
                }
            }
        }
    }
}

fn declares_main(file: &Code, index: usize) -> bool {
    file.token_text_before(index) == "void" && file.token_text(index + 1) == "("
}

/// The name of the class whose declaration has its keyword at this token.
fn declared_class<'a>(file: &Code<'a>, index: usize) -> Option<&'a str> {
    let keyword = file.token_text(index);
    let is_keyword = CLASS_KEYWORDS.contains(&keyword) || keyword == "@interface";
    if !is_keyword || file.token_text_before(index) == "." {
        return None;
    }
    // A variable may be called `record`.
    if keyword == "record" && !matches!(file.token_text(index + 2), "(" | "<") {
        return None;
    }
    let name = file.tokens.get(index + 1)?;
    if name.is_word() {
        Some(name.text)
    } else {
        None
    }
}
