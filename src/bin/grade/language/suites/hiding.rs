//! Makes the files for a suite's visible tests, in which a program cannot read the hidden ones.
//!
//! A hidden test goes with its comments, and with the helpers and the data that only it names.
//! Whatever the remaining code names is kept. Every line keeps its number.

use std::collections::BTreeSet;

use crate::language::harness::parts::{Kind, Outline, Part, parsed, replaced, stem};
use crate::language::harness::suite::{Selection, Suite, Test, with_those_named};
use crate::model::{DataFile, SourceFile};
use crate::syntax::{Code, words};

impl Suite {
    /// Takes note of the hidden tests. The error is a sentence for the instructor.
    ///
    /// `neighbours` are all the sources beside it. Those of another exercise's suite are hidden
    /// too.
    pub fn hide(&mut self, hidden: &[usize], neighbours: &[SourceFile]) -> Result<(), String> {
        let mut visible = self.whole.clone();
        visible.tests.retain(|index| !hidden.contains(index));
        if !hidden.is_empty() {
            let shown = Vec::from_iter(visible.tests.iter().map(|&index| &self.tests[index]));
            let outlines = Vec::from_iter(self.whole.sources.iter().map(self.outline));
            visible.sources = sources_for(&shown, &self.tests, &outlines);
            for test in hidden.iter().map(|&index| &self.tests[index]) {
                if !can_be_hidden(test, &shown, &outlines) {
                    return Err(format!(
                        "the hidden test `{}` has no code of its own, so a program could read it \
                         during a visible test: move it to a file of its own",
                        test.id
                    ));
                }
            }
        }
        let all = String::from_iter(neighbours.iter().map(|source| source.text.as_str()));
        let shown = String::from_iter(visible.sources.iter().map(|source| source.text.as_str()));
        (visible.data).retain(|file| !self.is_hidden_data(file, &all, &shown));
        self.visible = visible;
        Ok(())
    }

    /// Whether only code that students may not see names a file.
    fn is_hidden_data(&self, file: &DataFile, all: &str, shown: &str) -> bool {
        let path = file.path.trim_start_matches(&self.folder);
        let is_only_theirs = |name: &str| names_file(all, name) && !names_file(shown, name);
        // An editor's backup of a source has every test in it.
        let is_backup = |source: &SourceFile| file.path.starts_with(&source.path);
        (path.split('/').any(is_only_theirs) && !has_path(shown, path))
            || self.whole.sources.iter().any(is_backup)
    }
}

impl Selection {
    /// The same files, with only the program in the build.
    pub fn without_sources(&self) -> Self {
        Self {
            sources: Vec::new(),
            ..self.clone()
        }
    }
}

fn sources_for(shown: &[&Test], all: &[Test], outlines: &[Outline]) -> Vec<SourceFile> {
    let mut roots = Vec::new();
    let mut sources = Vec::new();
    for outline in outlines {
        let path = outline.source.path.clone();
        if shown.iter().any(|test| outline.runs(&test.key)) {
            roots.push(path.clone());
        }
        // Another file can use this one's parts only by naming it.
        let mut named_elsewhere = BTreeSet::new();
        for other in outlines.iter().filter(|other| other.source.path != path) {
            if words(&other.source.text).any(|word| word == stem(&path)) {
                named_elsewhere.extend(words(&other.source.text));
            }
        }
        let text = text_with_only(outline, shown, all, &named_elsewhere);
        sources.push(SourceFile { path, text });
    }
    with_those_named(&roots, &sources)
}

/// A test that is made in a loop, beside visible ones, has no part that could be taken out.
fn can_be_hidden(test: &Test, shown: &[&Test], outlines: &[Outline]) -> bool {
    let has_own_part = |outline: &Outline| {
        let mut own = places_of(test, outline);
        own.any(|part| !is_needed(part, shown, outline))
    };
    let has_own_file = !shown.iter().any(|other| other.scope() == test.scope());
    !test.examples.is_empty() || has_own_file || outlines.iter().any(has_own_part)
}

/// The function that holds a test's code, and the class in which it runs, as far as a file has
/// them.
fn places_of<'o>(test: &Test, outline: &'o Outline) -> impl Iterator<Item = &'o Part> {
    let parts = outline.parts_at(&test.declared);
    Vec::from_iter(parts.chain(outline.class_of(&test.key))).into_iter()
}

fn is_needed(part: &Part, shown: &[&Test], outline: &Outline) -> bool {
    let mut places = shown.iter().flat_map(|test| places_of(test, outline));
    places.any(|place| part.range.contains(&place.range.start))
}

/// A part that is to be taken out, unless the code that stays names it.
struct Cut<'a> {
    part: &'a Part,
    is_test: bool,
}

fn text_with_only(
    outline: &Outline,
    shown: &[&Test],
    all: &[Test],
    named_elsewhere: &BTreeSet<&str>,
) -> String {
    let text = &outline.source.text;
    let places = Vec::from_iter(all.iter().flat_map(|test| places_of(test, outline)));
    let is_place = |part: &Part| places.iter().any(|place| place.range == part.range);
    let mut cuts = Vec::new();
    let mut support = Vec::new();
    for part in &outline.parts {
        if is_place(part) {
            if !is_needed(part, shown, outline) {
                let is_test = part.kind != Kind::Class;
                cuts.push(Cut { part, is_test });
            }
            continue;
        }
        // Python may call the methods of any other class with no word of them.
        let is_beside_tests =
            part.owner.is_empty() || places.iter().any(|place| place.owner == part.owner);
        let has_tests = places
            .iter()
            .any(|place| part.range.contains(&place.range.start));
        if part.kind != Kind::Other && is_beside_tests && !has_tests {
            support.push(part);
        }
    }
    let Some(file) = parsed(outline.source).filter(|_| !cuts.is_empty()) else {
        return text.clone();
    };
    add_their_support(text, support, &mut cuts);
    cuts.retain(|cut| cut.is_test || !named_elsewhere.contains(cut.part.name.as_str()));
    while let Some(index) = first_in_use(&file, outline, &cuts) {
        cuts.remove(index);
    }

    let filler = outline.filler().to_owned();
    let mut ranges = Vec::from_iter(
        cuts.iter()
            .map(|cut| (cut.part.range.clone(), filler.clone())),
    );
    // A comment between two tests may be about either.
    let members = Vec::from_iter(outline.parts.iter().filter(|part| part.kind != Kind::Class));
    for comment in file.comments() {
        if !members
            .iter()
            .any(|member| member.range.contains(&comment.start))
        {
            ranges.push((comment.clone(), String::new()));
        }
    }
    replaced(text, ranges)
}

/// Adds the variables and functions that the cuts name, and those that they name in turn.
fn add_their_support<'a>(text: &str, mut support: Vec<&'a Part>, cuts: &mut Vec<Cut<'a>>) {
    let mut next = 0;
    while let Some(cut) = cuts.get(next) {
        let named = BTreeSet::from_iter(words(&text[cut.part.range.clone()]));
        for part in support.extract_if(.., |part| named.contains(part.name.as_str())) {
            cuts.push(Cut {
                part,
                is_test: false,
            });
        }
        next += 1;
    }
}

/// The index of a cut that the code outside all the cuts names.
fn first_in_use(file: &Code, outline: &Outline, cuts: &[Cut]) -> Option<usize> {
    for (index, token) in file.tokens.iter().enumerate() {
        // Strings are searched too, since an annotation can name a method in one.
        let is_named = |cut: &Cut| {
            words(token.text).any(|word| word == cut.part.name)
                && (!cut.is_test || is_own_member(file, outline, index))
        };
        let Some(found) = cuts.iter().position(is_named) else {
            continue;
        };
        let is_cut = cuts.iter().any(|cut| cut.part.range.contains(&token.start));
        let is_declaration = outline
            .parts
            .iter()
            .any(|part| part.name_start == token.start);
        if !is_cut && !is_declaration {
            return Some(found);
        }
    }
    None
}

/// A test often has the name of the method that it tests, as `deposit` in `account.deposit(5)`.
fn is_own_member(file: &Code, outline: &Outline, index: usize) -> bool {
    if file.tokens[index].is_literal {
        return false;
    }
    if !matches!(file.token_text_before(index), "." | "::") {
        // In Java, a variable may have a method's name.
        let is_called = file
            .tokens
            .get(index + 1)
            .is_some_and(|next| next.text == "(");
        return is_called || !outline.source.path.ends_with(".java");
    }
    matches!(file.token_text_before(index - 1), "self" | "this" | "super")
}

/// Whether some code has a file's or a folder's name in a path, or its stem as a whole string. A
/// number at the end of the stem may be filled in, as in `f"rows{n}.txt"`.
fn names_file(code: &str, name: &str) -> bool {
    let stem = stem(name);
    let start = stem.trim_end_matches(|character: char| character.is_ascii_digit());
    let [name, stem, start] = [name, stem, start].map(regex::escape);
    let mut pattern = format!(r#"["'/]{name}["'/]|["']{stem}["']"#);
    if start != stem && !start.is_empty() {
        pattern += &format!(r#"|["'/]{start}(?:[{{%]|["']\s*\+)"#);
    }
    regex::Regex::new(&pattern).is_ok_and(|pattern| pattern.is_match(code))
}

/// Whether some code has this path anywhere, and not only as the end of a longer name.
fn has_path(code: &str, path: &str) -> bool {
    let is_of_a_name = |character: char| character.is_alphanumeric() || "_-.".contains(character);
    let mut places = code.match_indices(path);
    places.any(|(start, _)| !code[..start].ends_with(is_of_a_name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_not_named_by_a_longer_name_or_by_its_folder() {
        assert!(has_path("run('sort words.txt')", "words.txt"));
        assert!(!has_path("open('short_words.txt')", "words.txt"));
        assert!(!names_file("join('data', 'data1.txt')", "data2.txt"));
        assert!(names_file("open(f'data{n}.txt')", "data2.txt"));
        assert!(names_file("open('data' + n + '.txt')", "data2.txt"));
    }
}
