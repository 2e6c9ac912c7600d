//! Source files as a toolchain wants them: recognised, repaired and properly named.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::paths::{folder_of, joined};
use crate::assignment::{Assignment, Exercise};
use crate::intake::file_names::{has_stem, is_only_made_safe, is_same_name, safe_stem, stems};
use crate::intake::notebook;
use crate::intake::recognise::{toolchain_and_extension, wanted_stem};
use crate::intake::text_file::TextFile;
use crate::language::{self, Correction, Draft, Neighbour, Outline, Start, Toolchain, drivers};
use crate::model::Repair;
use crate::text::{decode, file_name, regex};

/// The copy of a file that is graded.
#[derive(Clone)]
pub struct Source {
    /// As it was handed in, or as it lies in `provided/`.
    pub path: String,
    /// Of the copy. It is safe in a command line.
    pub name: String,
    pub text: String,
    /// The key of its toolchain.
    pub language: String,
    /// The words by which other files refer to it: its classes, or its stem. Never empty.
    pub provides: Vec<String>,
    /// It is only ever included.
    pub is_header: bool,
    /// It comes from the assignment, and is not the student's work.
    pub is_provided: bool,
    /// The instructor's solution or stand-ins are in it, in place of the student's own code.
    pub holds_solution: bool,
    pub(super) repairs: Vec<Repair>,
    pub(super) outline: Arc<Outline>,
    /// Other files find it by its classes, wherever it lies, and not by its path.
    pub(super) is_found_by_class: bool,
    /// The stem of the copy.
    pub(super) stem: String,
    /// What to add to it when its `main` has to give way to another file's.
    pub(super) ending_that_yields_main: &'static str,
    /// What the toolchain is given, where that is not the text in UTF-8.
    build_bytes: Option<Vec<u8>>,
    pub(super) corrections: Vec<Correction>,
    /// It is in a program for an `#include` or for the linker, whatever the other files mention.
    pub(super) is_from_afar: bool,
    /// What its author's tools were given, where a repair has changed that.
    original: Option<Arc<[u8]>>,
}

impl Source {
    /// One of the assignment's drivers, which needs no repair.
    pub fn driver(name: String, text: String) -> Self {
        let stem = name
            .rsplit_once('.')
            .map_or(&*name, |(stem, _)| stem)
            .to_owned();
        Self {
            path: name.clone(),
            name,
            language: drivers::TOOLCHAIN.to_owned(),
            provides: vec![stem.clone()],
            is_header: false,
            is_provided: false,
            holds_solution: false,
            ending_that_yields_main: drivers::LANGUAGE.ending_that_yields_main(),
            repairs: Vec::new(),
            outline: Arc::new(drivers::LANGUAGE.outline(&text)),
            is_found_by_class: drivers::LANGUAGE.finds_files_by_class(),
            stem,
            build_bytes: None,
            corrections: Vec::new(),
            is_from_afar: false,
            original: None,
            text,
        }
    }

    /// Whether stand-ins, and questions about members, apply to it.
    pub fn has_members(&self) -> bool {
        self.language == drivers::TOOLCHAIN
    }

    /// The same file with stand-ins in place of some members of a class. `None` when it has no
    /// such class, or a stand-in is missing.
    pub fn with_stand_ins<'a>(
        &self,
        stand_ins: &str,
        class: &str,
        members: impl IntoIterator<Item = &'a String>,
    ) -> Option<Self> {
        if !self.has_members() {
            return None;
        }
        let mut mended = self.clone();
        mended.holds_solution = true;
        for member in members {
            mended.text = language::replace_member(&mended.text, stand_ins, class, member)?;
        }
        mended.outline = Arc::new(drivers::LANGUAGE.outline(&mended.text));
        Some(mended)
    }

    /// The same file with a small change in it. Its outline stays as it was.
    pub fn with_text(&self, text: String) -> Self {
        let is_recoded = self.build_bytes.is_some();
        Self {
            build_bytes: is_recoded.then(|| language::declaring_utf8(&text).into_bytes()),
            original: None,
            text,
            ..self.clone()
        }
    }

    /// Whether the toolchain is given anything but what was handed in.
    pub(super) fn is_changed(&self) -> bool {
        self.original.is_some() || !self.corrections.is_empty()
    }

    pub(super) fn bytes_as_handed_in(&self) -> &[u8] {
        let as_built = self.build_bytes.as_deref().unwrap_or(self.text.as_bytes());
        self.original.as_deref().unwrap_or(as_built)
    }

    /// The same file without the changes to its text.
    pub(super) fn as_handed_in(&self, toolchain: &Toolchain) -> Self {
        let mut restored = self.clone();
        restored.corrections.clear();
        let Some(original) = restored.original.take() else {
            return restored;
        };
        restored.text = decode(&original).0;
        restored.build_bytes = Some(original.to_vec());
        restored.read_again(toolchain)
    }

    /// Whether they are classes of one name in two packages, of which a build has room for one.
    pub(super) fn is_namesake_of(&self, other: &Self) -> bool {
        self.name == other.name && self.package() != other.package()
    }

    /// The package out of which it was taken.
    pub(super) fn package(&self) -> Option<&str> {
        self.repairs.iter().find_map(|repair| match repair {
            Repair::LeftPackage { package } => Some(package.as_str()),
            _ => None,
        })
    }

    /// The same file, read again, since a stand-in in it may refer to other files.
    pub fn read_again(&self, toolchain: &Toolchain) -> Self {
        Self {
            outline: Arc::new(toolchain.language().outline(&self.text)),
            ..self.clone()
        }
    }

    /// Whether any of these words is in it.
    pub fn mentions_any(&self, words: &[&str]) -> bool {
        self.outline
            .mentions
            .iter()
            .any(|word| words.contains(&word))
    }

    /// It is the same for files that differ only in their comments and layout.
    pub fn normalized_code_digest(&self) -> &str {
        &self.outline.normalized_code_digest
    }

    /// Whether a unit's `main` is in this file, be it a stem, a class or a nested class.
    pub fn defines(&self, main: &str) -> bool {
        let mut names = self.provides.iter().chain(self.main_classes());
        names.any(|name| name == main)
    }

    /// Whether the file, or a class in it, has this name, apart from case and punctuation.
    pub(super) fn is_named(&self, wanted: &str) -> bool {
        self.provides.iter().any(|name| is_same_name(name, wanted)) || has_stem(&self.path, wanted)
    }

    pub(super) fn is_named_for(&self, exercise: &Exercise) -> bool {
        let file = exercise.file.as_deref();
        file.is_some_and(|file| self.is_named(file))
    }

    pub(super) fn is_test(&self) -> bool {
        regex!(r"^[Tt]est|(_t|T)est(s|er)?\.").is_match(&self.name)
    }

    /// Whether it defines a function, a method or a class with this name.
    pub(super) fn has_definition(&self, name: &str) -> bool {
        self.outline.definitions.iter().any(|own| own == name)
    }

    /// Whether another file that has this word in it may be using this one.
    pub(super) fn offers(&self, name: &str) -> bool {
        if self.is_found_by_class {
            return self.provides.iter().any(|class| class == name);
        }
        self.has_definition(name)
    }

    pub(super) fn is_script(&self) -> bool {
        matches!(self.outline.start, Start::Script { .. })
    }

    /// Whether it has a `main`, or is a script that does more than define things.
    pub(super) fn can_be_run(&self) -> bool {
        match self.outline.start {
            Start::Script { only_defines, .. } => !only_defines,
            _ => self.has_main(),
        }
    }

    /// The same file under the name of another.
    pub(super) fn named_like(&self, other: &Self) -> Self {
        let mut renamed = self.clone();
        renamed.name = other.name.clone();
        renamed.stem = other.stem.clone();
        renamed.provides = other.provides.clone();
        let repairs = &mut renamed.repairs;
        repairs.retain(|repair| !matches!(repair, Repair::Renamed { .. }));
        let name = other.name.clone();
        repairs.push(Repair::Renamed { name });
        renamed
    }

    pub(super) fn folder(&self) -> &str {
        folder_of(&self.path)
    }

    /// A compiler's message, with the name that was handed in for one that was only made safe.
    pub fn with_own_name(&self, message: &str) -> String {
        if !is_only_made_safe(&self.path, &self.name) {
            return message.to_owned();
        }
        let renamed = regex!(r"[\w.-]+").replace_all(message, |word: &regex::Captures| {
            let is_ours = word[0] == self.name;
            if is_ours {
                file_name(&self.path)
            } else {
                &word[0]
            }
            .to_owned()
        });
        renamed.into_owned()
    }

    /// What the toolchain is given.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        let mut bytes = Cow::from(self.build_bytes.as_deref().unwrap_or(self.text.as_bytes()));
        for Correction { written, meant } in &self.corrections {
            let mut corrected = Vec::new();
            for chunk in bytes.utf8_chunks() {
                corrected.extend(chunk.valid().replace(written, meant).bytes());
                corrected.extend(chunk.invalid());
            }
            bytes = corrected.into();
        }
        bytes
    }

    /// The class or stem in which a program can start here. `class_or_file_to_run` prefers a class
    /// that the exercise names.
    pub(super) fn entry(&self) -> Option<&str> {
        match &self.outline.start {
            Start::Nowhere => None,
            Start::MainInClasses(classes) => classes.first().map(String::as_str),
            Start::MainFunction | Start::Script { .. } => Some(&self.stem),
        }
    }

    pub(super) fn main_classes(&self) -> &[String] {
        match &self.outline.start {
            Start::MainInClasses(classes) => classes,
            _ => &[],
        }
    }

    /// It has a `main`, so it cannot be linked with another program.
    pub(super) fn has_main(&self) -> bool {
        matches!(
            self.outline.start,
            Start::MainFunction | Start::MainInClasses(_)
        )
    }

    /// Whether it asks for another file by name.
    pub(super) fn imports(&self, other: &Self) -> bool {
        let mut imports = self.outline.imports.iter();
        imports.any(|import| file_name(&import.path) == file_name(&other.name))
    }

    /// Whether the compiler puts another file's text into this one.
    pub(super) fn includes(&self, other: &Self) -> bool {
        let leads_to_it =
            |path: &str| joined(folder_of(&self.name), path).as_ref() == Some(&other.name);
        let mut imports = self.outline.imports.iter();
        let mut corrections = self.corrections.iter();
        imports.any(|import| import.is_textual && leads_to_it(&import.path))
            || corrections.any(|correction| leads_to_it(correction.meant.trim_matches('"')))
    }
}

/// A file with no extension of a language, such as `stack.tpp`, that is included in one that has.
pub struct Fragment<'a> {
    pub file: TextFile,
    pub toolchain: &'a Toolchain,
}

/// The repaired copies of those files that are source code.
pub fn prepare(
    own: &[&TextFile],
    fragments: &[Fragment],
    provided: &[TextFile],
    assignment: &Assignment,
) -> Vec<Source> {
    let mut recognised = Vec::new();
    for (index, file) in own.iter().copied().chain(provided).enumerate() {
        if let Some((toolchain, extension)) = toolchain_and_extension(file, assignment) {
            let mut file = Recognised::new(file, toolchain, extension, assignment);
            file.is_provided = index >= own.len();
            recognised.push(file);
        }
    }
    for Fragment { file, toolchain } in fragments {
        let extension = file.path.rsplit('.').next().unwrap_or_default();
        let mut file = Recognised::new(file, toolchain, extension, assignment);
        file.is_header = true;
        recognised.push(file);
    }
    let neighbours = neighbours(&recognised);
    for toolchain in assignment.toolchains.values() {
        let mut drafts = Vec::new();
        for file in &mut recognised {
            if file.toolchain.name == toolchain.name {
                drafts.push(&mut file.draft);
            }
        }
        toolchain.language().repair(&mut drafts, &neighbours);
    }
    recognised
        .into_iter()
        .map(Recognised::into_source)
        .collect()
}

/// The provided files lie beside the student's, whichever folder those are in.
fn neighbours(files: &[Recognised]) -> Vec<Neighbour> {
    let mut neighbours = Vec::new();
    let mut folders = BTreeSet::new();
    for file in files {
        neighbours.push(Neighbour::of(&file.draft));
        if let Some((folder, _)) = file.draft.path.rsplit_once('/') {
            folders.insert(folder);
        }
    }
    for file in files.iter().filter(|file| file.is_provided) {
        let provided = Neighbour::of(&file.draft);
        for folder in &folders {
            neighbours.push(Neighbour {
                path: format!("{folder}/{}", provided.path),
                path_of_copy: format!("{folder}/{}", provided.path_of_copy),
            });
        }
    }
    neighbours
}

/// A file whose language is known.
struct Recognised<'a> {
    draft: Draft<'a>,
    file: &'a TextFile,
    toolchain: &'a Toolchain,
    stem: String,
    extension: &'a str,
    is_header: bool,
    is_provided: bool,
}

impl<'a> Recognised<'a> {
    fn new(
        file: &'a TextFile,
        toolchain: &'a Toolchain,
        extension: &'a str,
        assignment: &Assignment,
    ) -> Self {
        let plainest_stem = stems(&file.path).pop().unwrap_or_default();
        let stem = safe_stem(wanted_stem(&file.path, assignment).unwrap_or(plainest_stem));
        let mut draft = Draft::new(&file.path, &file.bytes, &file.text, file.encoding);
        draft.name = format!("{stem}.{extension}");
        Self {
            draft,
            file,
            toolchain,
            stem,
            extension,
            is_header: toolchain.headers.iter().any(|header| header == extension),
            is_provided: false,
        }
    }

    fn original(&self) -> Option<Arc<[u8]>> {
        let file = self.file;
        // Sources for the JVM are always UTF-8. Only C's strings are the very bytes of the file.
        let is_legacy = file.encoding.is_some_and(|name| !name.starts_with("UTF-"));
        if is_legacy && self.toolchain.is_c_family() {
            return Some(file.bytes.as_slice().into());
        }
        (file.text != self.draft.text()).then(|| file.text.as_bytes().into())
    }

    fn into_source(self) -> Source {
        let language = self.toolchain.language();
        let is_header = self.is_header;
        let mut outline = self.toolchain.outline(&self.draft);
        if is_header {
            outline.start = Start::Nowhere;
        }
        let stem = match &outline.required_stem {
            Some(required) => required.clone(),
            None => language.acceptable_stem(&self.stem, &outline),
        };
        let name = format!("{stem}.{}", self.extension);
        let provides = if outline.classes.is_empty() {
            vec![stem.clone()]
        } else {
            outline.classes.clone()
        };
        Source {
            path: self.draft.path.to_owned(),
            text: self.draft.text().to_owned(),
            language: self.toolchain.name.clone(),
            provides,
            is_header,
            is_provided: self.is_provided,
            holds_solution: false,
            ending_that_yields_main: language.ending_that_yields_main(),
            repairs: all_repairs(&self.draft, &name),
            outline: Arc::new(outline),
            is_found_by_class: language.finds_files_by_class(),
            name,
            stem,
            corrections: Vec::new(),
            is_from_afar: false,
            original: self.original(),
            build_bytes: self.draft.build_bytes,
        }
    }
}

fn all_repairs(draft: &Draft, name: &str) -> Vec<Repair> {
    let mut repairs = Vec::new();
    if let Some(encoding) = draft.encoding {
        let encoding = encoding.to_owned();
        repairs.push(Repair::Decoded { encoding });
    }
    // A name that was only made safe for a command line is nothing that its author needs to know.
    let is_as_expected = is_only_made_safe(draft.path, name) || notebook::is_notebook(draft.path);
    if name != file_name(draft.path) && !is_as_expected {
        let name = name.to_owned();
        repairs.push(Repair::Renamed { name });
    }
    repairs.extend_from_slice(&draft.repairs);
    repairs
}
