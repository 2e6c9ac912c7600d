//! Source files as a toolchain wants them: properly named, and in Java's unnamed package.

use std::collections::{BTreeMap, BTreeSet};

use regex::Captures;

use super::upload::{self, TextFile};
use crate::assignment::Assignment;
use crate::language::JAVA;
use crate::language::java;
use crate::text::regex;

#[derive(Clone, Default)]
pub struct Source {
    /// As it was handed in.
    pub path: String,
    /// Of the copy. It is safe in a command line.
    pub name: String,
    pub text: String,
    pub language: String,
    /// The words by which other files refer to it: its classes, or its stem.
    pub provides: Vec<String>,
    /// The class or stem to run, when a program starts here.
    pub entry: Option<String>,
    /// It is only ever included.
    pub is_header: bool,
    /// It has a `main`, so it cannot be linked with another program.
    pub stands_alone: bool,
    pub repairs: Vec<String>,
}

/// A name without case or punctuation, so that `game_of_15` is `GameOf15`.
pub fn key(name: &str) -> String {
    name.chars()
        .filter(|it| it.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// A file's stem, then that stem with each mark of a copy taken off: `A (2)-1`, `A (2)`, `A`.
pub fn stems(path: &str) -> impl Iterator<Item = &str> {
    let name = path.rsplit('/').next().unwrap_or_default();
    let copy_mark = regex!(r"(?i)(\s*\(\d+\)|[ -]\d+|[ _-]+copy)$");
    std::iter::successors(name.split('.').next(), |stem| {
        Some(&stem[..copy_mark.find(stem)?.start()])
    })
}

impl Source {
    /// One of the assignment's own files, which needs no repair.
    pub fn java(name: String, text: String) -> Self {
        Self {
            provides: vec![name.trim_end_matches(".java").to_owned()],
            path: name.clone(),
            language: JAVA.into(),
            name,
            text,
            ..Self::default()
        }
    }

    pub fn folder(&self) -> &str {
        self.path.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    /// The words in its code. A comment or string that names a class does not use it.
    pub fn mentions(&self) -> BTreeSet<String> {
        let code = if self.language == JAVA {
            java::code_only(&self.text)
        } else {
            self.text.clone()
        };
        java::identifiers(&code)
            .map(|word| word.as_str().to_owned())
            .collect()
    }

    /// The text without what cannot change its meaning.
    pub fn essence(&self) -> String {
        let code = if self.language == JAVA {
            java::without_comments(&self.text)
        } else {
            self.text.clone()
        };
        code.split_whitespace().collect()
    }
}

pub fn prepare(files: &[TextFile], assignment: &Assignment) -> Vec<Source> {
    let mut sources: Vec<Source> = files
        .iter()
        .filter_map(|file| recognise(file, assignment))
        .collect();
    leave_packages(&mut sources);
    sources
}

fn recognise(file: &TextFile, assignment: &Assignment) -> Option<Source> {
    let handed_name = file.path.rsplit('/').next()?;
    let is_wanted = |name: &str| {
        assignment
            .exercises
            .iter()
            .any(|it| it.file.as_deref().map(key) == Some(key(name)))
    };
    let named = upload::language(handed_name, assignment);
    let could_be_java = assignment.toolchains.contains_key(JAVA)
        && named.is_none_or(|(language, _)| language == JAVA);
    let types = if could_be_java {
        java::top_level_types(&java::code_only(&file.text))
    } else {
        Vec::new()
    };
    let (language, extension) = match (named, assignment.toolchains.first_key_value()) {
        (Some(named), _) => named,
        _ if types
            .iter()
            .any(|it| stems(&file.path).any(|stem| key(stem) == key(&it.name))) =>
        {
            (JAVA, "java")
        }
        (_, Some((only, toolchain)))
            if assignment.toolchains.len() == 1 && stems(&file.path).any(is_wanted) =>
        {
            (only.as_str(), toolchain.extensions[0].as_str())
        }
        _ => return None,
    };
    let stem = stems(&file.path)
        .find(|stem| is_wanted(stem))
        .or(stems(&file.path).last())?;
    let stem = regex!(r"[^\w-]|^[-\d]|^$")
        .replace_all(stem, "_")
        .into_owned();
    let principal = types
        .iter()
        .find(|it| it.is_public)
        .or(types.iter().find(|it| it.has_main))
        .or(types.first());
    let toolchain = &assignment.toolchains[language];
    let is_header = toolchain.headers.iter().any(|header| header == extension);
    let has_main = toolchain
        .entry
        .as_ref()
        .map(|entry| !is_header && entry.is_match(&java::code_only(&file.text)));
    let mut source = Source {
        path: file.path.clone(),
        name: format!(
            "{}.{extension}",
            principal.map_or(&stem, |principal| &principal.name)
        ),
        text: file.text.clone(),
        language: language.to_owned(),
        provides: if types.is_empty() {
            vec![stem.clone()]
        } else {
            types.iter().map(|it| it.name.clone()).collect()
        },
        is_header,
        stands_alone: has_main == Some(true),
        entry: (has_main != Some(false)).then(|| {
            types
                .iter()
                .find(|it| it.has_main)
                .map_or(stem, |it| it.name.clone())
        }),
        repairs: Vec::from_iter(
            file.encoding
                .map(|encoding| format!("was read as {encoding}")),
        ),
    };
    if source.name != handed_name {
        source
            .repairs
            .push(format!("was graded under the name {}", source.name));
    }
    Some(source)
}

/// Moves every Java class into the unnamed package. Line numbers stay as they are.
fn leave_packages(sources: &mut [Source]) {
    let declaration = regex!(r"\A\s*package\s+([\w.]+)\s*;");
    let java_code =
        |source: &Source| (source.language == JAVA).then(|| java::code_only(&source.text));
    let declared = sources
        .iter()
        .filter_map(|it| Some(declaration.captures(&java_code(it)?)?[1].to_owned()));
    let packages: BTreeSet<String> = declared.collect();
    if packages.is_empty() {
        return;
    }
    let mut statics: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (source, class) in sources
        .iter()
        .flat_map(|source| source.provides.iter().map(move |class| (source, class)))
    {
        let members = java::class_body(&source.text, class)
            .into_iter()
            .flat_map(|body| body.members);
        let names = members
            .filter(|it| it.is_static)
            .filter_map(|it| it.signature.split('(').next().map(str::to_owned));
        statics.entry(class.clone()).or_default().extend(names);
    }
    // The class and what follows it, of a name such as `hw2.BigFraction.ONE`.
    let unqualified = |name: &str| -> Option<String> {
        let mut rests = packages
            .iter()
            .filter_map(|package| name.strip_prefix(package)?.strip_prefix('.'));
        rests
            .find(|rest| {
                *rest == "*"
                    || rest
                        .split('.')
                        .next()
                        .is_some_and(|it| statics.contains_key(it))
            })
            .map(str::to_owned)
    };
    for source in sources {
        let Some(code) = java_code(source) else {
            continue;
        };
        let own = source
            .provides
            .iter()
            .filter_map(|class| java::class_body(&source.text, class));
        let own: Vec<String> = own
            .flat_map(|body| body.members)
            .map(|member| member.signature)
            .collect();
        // Nothing can be imported from the unnamed package, so imported members get their class's name instead.
        let mut imported: BTreeMap<String, String> = BTreeMap::new();
        let mut rewrite = |found: &Captures| -> Option<String> {
            let Some(import) = found.name("import") else {
                let name = found.name("name")?.as_str();
                let first = name.split('.').next()?;
                let shadowed = own
                    .iter()
                    .any(|member| member.split('(').next() == Some(first));
                return unqualified(name).or_else(|| {
                    Some(format!(
                        "{}.{name}",
                        imported.get(first).filter(|_| !shadowed)?
                    ))
                });
            };
            if let Some((class, member)) = unqualified(import.as_str())?.rsplit_once('.') {
                let members = if member == "*" {
                    statics.get(class).cloned().unwrap_or_default()
                } else {
                    vec![member.into()]
                };
                imported.extend(members.into_iter().map(|member| (member, class.to_owned())));
            }
            Some(java::blank(&found[0]))
        };
        let start = declaration.captures(&code).map_or(0, |found| {
            source
                .repairs
                .push(format!("was taken out of package {}", &found[1]));
            found[0].len()
        });
        let (mut text, mut copied) = (java::blank(&source.text[..start]), start);
        let names = regex!(
            r"\bimport\s+(?:static\s+)?(?<import>[\w.]+\*?)\s*;|\.\s*\w+|(?<name>\w+(?:\.\w+)*)"
        );
        for found in names.captures_iter(&code[start..]) {
            if let (Some(whole), Some(replacement)) = (found.get(0), rewrite(&found)) {
                text += &(source.text[copied..start + whole.start()].to_owned() + &replacement);
                copied = start + whole.end();
            }
        }
        source.text = text + &source.text[copied..];
    }
}
