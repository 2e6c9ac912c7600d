//! Reads imports, includes and `use` declarations.

use tree_sitter::Node;

use super::facts::{Binding, Import, Site};
use crate::syntax::{Grammar, ParsedFile, named_children, words};

/// What a node imports. `None` when it is no import.
pub fn imports<'a>(
    file: &ParsedFile<'a>,
    grammar: Grammar,
    node: Node,
    site: Site,
) -> Option<Vec<Import<'a>>> {
    let mut reader = ImportReader {
        file,
        site,
        imports: Vec::new(),
    };
    match node.kind() {
        "import_statement" | "import_from_statement" => reader.python(node),
        "import_declaration" | "using_declaration" => reader.java_or_cpp(node),
        "use_declaration" if grammar == Grammar::Rust => reader.rust(node),
        "namespace_alias_definition" => {
            let path = reader.path(node);
            if let ["namespace", alias, target @ ..] = &path[..] {
                reader.add(target.to_vec(), Binding::Name(alias));
            }
        }
        "preproc_include" => {
            let header = file.text_of(node.child_by_field_name("path")?);
            reader.add(vec![header.trim_matches(['<', '>', '"'])], Binding::Header);
        }
        _ => return None,
    }
    Some(reader.imports)
}

struct ImportReader<'a, 'file> {
    file: &'file ParsedFile<'a>,
    site: Site,
    imports: Vec<Import<'a>>,
}

impl<'a> ImportReader<'a, '_> {
    fn add(&mut self, path: Vec<&'a str>, binding: Binding<'a>) {
        if !path.is_empty() {
            let site = self.site;
            self.imports.push(Import {
                path,
                binding,
                site,
            });
        }
    }

    /// Adds an import that is known by the last part of its path.
    fn add_plain(&mut self, path: Vec<&'a str>) {
        if let Some(&last) = path.last() {
            self.add(path, Binding::Name(last));
        }
    }

    fn path(&self, node: Node) -> Vec<&'a str> {
        let tokens = self.file.tokens_in(node.byte_range());
        tokens.iter().flat_map(|token| words(token.text)).collect()
    }

    fn path_in(&self, node: Node, field: &str) -> Vec<&'a str> {
        match node.child_by_field_name(field) {
            Some(child) => self.path(child),
            None => Vec::new(),
        }
    }

    fn python(&mut self, statement: Node) {
        let module = self.path_in(statement, "module_name");
        for name in statement.children_by_field_name("name", &mut statement.walk()) {
            let mut path = module.clone();
            if let Some(alias) = name.child_by_field_name("alias") {
                path.extend(self.path_in(name, "name"));
                self.add(path, Binding::Name(self.file.text_of(alias)));
            } else if statement.kind() == "import_statement" {
                self.add(self.path(name), Binding::Root);
            } else {
                path.extend(self.path(name));
                self.add_plain(path);
            }
        }
        let children = named_children(statement);
        if children
            .iter()
            .any(|child| child.kind() == "wildcard_import")
        {
            self.add(module, Binding::Wildcard);
        }
    }

    fn java_or_cpp(&mut self, declaration: Node) {
        let mut path = self.path(declaration);
        let children = named_children(declaration);
        let has_asterisk = children.iter().any(|child| child.kind() == "asterisk");
        let is_wildcard = has_asterisk || path.contains(&"namespace");
        path.retain(|word| !matches!(*word, "import" | "static" | "using" | "namespace"));
        if is_wildcard {
            self.add(path, Binding::Wildcard);
        } else {
            self.add_plain(path);
        }
    }

    fn rust(&mut self, declaration: Node) {
        let mut waiting = Vec::new();
        if let Some(argument) = declaration.child_by_field_name("argument") {
            waiting.push((argument, Vec::new()));
        }
        while let Some((node, mut path)) = waiting.pop() {
            path.extend(match node.kind() {
                "use_list" => Vec::new(),
                "scoped_use_list" | "use_as_clause" => self.path_in(node, "path"),
                _ => self.path(node),
            });
            path.retain(|part| *part != "self");
            if node.kind() == "use_list" {
                for child in named_children(node) {
                    waiting.push((child, path.clone()));
                }
            } else if let Some(list) = node.child_by_field_name("list") {
                waiting.push((list, path));
            } else if let Some(alias) = node.child_by_field_name("alias") {
                self.add(path, Binding::Name(self.file.text_of(alias)));
            } else if node.kind() == "use_wildcard" {
                self.add(path, Binding::Wildcard);
            } else {
                self.add_plain(path);
            }
        }
    }
}
