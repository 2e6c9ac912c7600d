//! All that a submission's programs can be made from: its own files, and the provided ones.
//!
//! Provided sources are repaired together with the student's, so that packages and includes are
//! treated alike on both sides. A student's file with the name of a provided one is left out.

use std::sync::Arc;

use super::source::{self, Fragment, Source};
use crate::assignment::Assignment;
use crate::intake::kept::KeptFile;
use crate::intake::recognise::is_source_code;
use crate::intake::text_file::TextFile;
use crate::intake::upload::Upload;
use crate::language::{included_names, toolchain_for_file};
use crate::model::DataFile;
use crate::text::{decode, file_name, is_readable};

/// A larger file that is included is a table, and goes into the build as data.
const MOST_FRAGMENT_BYTES: usize = 1 << 20;

pub struct Pool {
    /// The student's own work.
    pub own: Vec<Source>,
    pub provided: Vec<Source>,
    /// Provided sources again, at the paths of the student's files that they replace. The
    /// student's program may ask for them by those paths.
    pub replacements: Vec<Source>,
    /// Every provided file, as it is.
    pub provided_files: Arc<[DataFile]>,
    pub replaced: Vec<Replaced>,
    /// The student's files that are no source code. One with the name of a provided file has the
    /// bytes of that, since the program may ask for it by this path.
    pub data: Arc<[KeptFile]>,
    /// How much of it a program can be given.
    pub most_data_bytes: usize,
    /// Sources that are too large, are links, or cannot be opened.
    pub unread_code: Vec<String>,
    pub unread_data: Vec<String>,
    /// What was ignored, unpacked or taken for a README.
    pub passed_over: Vec<String>,
}

/// A file of the submission that a provided file has taken the place of.
pub struct Replaced {
    pub path: String,
    /// In more than comments and layout.
    pub differs: bool,
}

impl Pool {
    pub fn new(upload: &Upload, assignment: &Assignment) -> Self {
        let mut pool = Self {
            own: Vec::new(),
            provided: Vec::new(),
            replacements: Vec::new(),
            provided_files: assignment.provided().into(),
            replaced: Vec::new(),
            data: Arc::default(),
            // The rest of its disk is for what it writes.
            most_data_bytes: (assignment.limits.disk_mb as usize) << 19,
            unread_code: Vec::new(),
            unread_data: upload.unread_data.clone(),
            passed_over: [&upload.ignored[..], &upload.unpacked, &upload.prose].concat(),
        };
        pool.note_unread(upload, assignment);
        let (handed_in, mut data) = pool.code_and_data(upload, assignment);
        let fragments = take_fragments(&handed_in, &mut data, assignment);
        pool.data = data.into();
        let provided = provided_sources(&pool.provided_files, assignment);
        let (provided, own): (Vec<Source>, Vec<Source>) =
            source::prepare(&handed_in, &fragments, &provided, assignment)
                .into_iter()
                .partition(|source| source.is_provided);
        pool.provided = provided;
        for source in own {
            pool.add_own(source);
        }
        pool
    }

    /// Whether a provided file defines a function or a class with this name.
    pub fn is_provided_name(&self, name: &str) -> bool {
        self.provided
            .iter()
            .any(|source| source.has_definition(name))
    }

    fn note_unread(&mut self, upload: &Upload, assignment: &Assignment) {
        let refused = upload.refused.iter().map(|file| &file.path);
        for path in refused.chain(upload.failure.iter().map(|failure| &failure.path)) {
            if toolchain_for_file(file_name(path), &assignment.toolchains).is_some() {
                self.unread_code.push(path.clone());
            } else {
                self.unread_data.push(path.clone());
                // A link may stand for a whole folder.
                self.passed_over.push(path.clone());
            }
        }
    }

    fn code_and_data<'a>(
        &mut self,
        upload: &'a Upload,
        assignment: &Assignment,
    ) -> (Vec<&'a TextFile>, Vec<KeptFile>) {
        let provided = Arc::clone(&self.provided_files);
        let namesake = |path: &str| {
            let mut data = provided.iter().filter(|file| !is_source(file, assignment));
            data.find(|file| has_same_name(&file.path, path))
        };
        let (mut code, mut data) = (Vec::new(), Vec::new());
        for file in &upload.files {
            if let Some(provided) = namesake(&file.path) {
                data.extend(self.replace_data(&file.path, &file.bytes, provided));
            } else if is_source_code(file, assignment) {
                code.push(file);
            } else if let Some(kept) = KeptFile::new(&file.path, &file.bytes) {
                data.push(kept);
            } else {
                self.unread_data.push(file.path.clone());
            }
        }
        for file in &upload.data {
            match namesake(&file.path) {
                Some(provided) => {
                    let bytes = file.read().unwrap_or_default();
                    data.extend(self.replace_data(&file.path, &bytes, provided));
                }
                None => data.push(file.clone()),
            }
        }
        for path in &upload.unread_data {
            if let Some(provided) = namesake(path) {
                data.extend(self.replace_data(path, &provided.bytes, provided));
                self.unread_data.retain(|unread| unread != path);
            }
        }
        (code, data)
    }

    fn replace_data(&mut self, path: &str, own: &[u8], provided: &DataFile) -> Option<KeptFile> {
        let given = &*provided.bytes;
        self.replaced.push(Replaced {
            path: path.to_owned(),
            differs: own != given && decode(own).0.trim_end() != decode(given).0.trim_end(),
        });
        KeptFile::new(path, given)
    }

    fn add_own(&mut self, own: Source) {
        let Some(provided) = self.provided.iter().find(|other| replaces(other, &own)) else {
            self.own.push(own);
            return;
        };
        self.replaced.push(Replaced {
            path: own.path.clone(),
            differs: own.normalized_code_digest() != provided.normalized_code_digest(),
        });
        // A second copy of a file that is compiled would define everything twice.
        if own.is_header || own.is_script() {
            let mut replacement = provided.clone();
            replacement.path = own.path;
            replacement.name = own.name;
            replacement.provides = own.provides;
            self.replacements.push(replacement);
        }
    }
}

/// Takes out of the data what C or C++ sources include, so that it is graded as code.
fn take_fragments<'a>(
    code: &[&TextFile],
    data: &mut Vec<KeptFile>,
    assignment: &'a Assignment,
) -> Vec<Fragment<'a>> {
    let mut fragments = Vec::new();
    if data.is_empty() {
        return fragments;
    }
    let mut pending = Vec::new();
    for file in code {
        if let Some((toolchain, _)) = toolchain_for_file(&file.path, &assignment.toolchains)
            && toolchain.is_c_family()
        {
            pending.extend(included_names(&file.text).map(|name| (name.to_owned(), toolchain)));
        }
    }
    while let Some((name, toolchain)) = pending.pop() {
        // A file named `stack` is a program that was built at home, and not what `<stack>` means.
        if !name.contains('.') {
            continue;
        }
        data.retain(|kept| {
            if !has_same_name(&kept.path, &name) {
                return true;
            }
            let Some(file) = as_text(kept) else {
                return true;
            };
            pending.extend(included_names(&file.text).map(|name| (name.to_owned(), toolchain)));
            fragments.push(Fragment { file, toolchain });
            false
        });
    }
    fragments
}

fn as_text(kept: &KeptFile) -> Option<TextFile> {
    if kept.size > MOST_FRAGMENT_BYTES {
        return None;
    }
    let file = TextFile::new(&kept.path, kept.read().ok()?);
    is_readable(&file.text).then_some(file)
}

fn is_source(file: &DataFile, assignment: &Assignment) -> bool {
    toolchain_for_file(file_name(&file.path), &assignment.toolchains).is_some()
}

fn provided_sources(files: &[DataFile], assignment: &Assignment) -> Vec<TextFile> {
    let mut sources = Vec::new();
    for file in files {
        if is_source(file, assignment) {
            sources.push(TextFile::new(&file.path, file.bytes.to_vec()));
        }
    }
    sources
}

/// Windows and macOS do not tell names apart by their case.
fn has_same_name(path: &str, other_path: &str) -> bool {
    file_name(path).eq_ignore_ascii_case(file_name(other_path))
}

fn replaces(provided: &Source, own: &Source) -> bool {
    // A module's folder is a part of its name: each package has an `__init__.py` of its own.
    let is_in_other_package = own.is_script() && !own.folder().ends_with(provided.folder());
    has_same_name(&provided.name, &own.name) && !is_in_other_package
}
