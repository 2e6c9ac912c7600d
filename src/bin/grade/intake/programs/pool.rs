//! All that a submission's programs can be made from: its own sources, and the provided files.
//!
//! Provided sources are repaired together with the student's, so that packages and includes are
//! treated alike on both sides. A student's file with the name of a provided one is left out.

use std::sync::Arc;

use super::source::{self, Source};
use crate::assignment::Assignment;
use crate::intake::upload::{TextFile, Upload};
use crate::language::toolchain_for_file;
use crate::model::DataFile;
use crate::text::{decode, file_name};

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
        };
        let handed_in = pool.without_provided_data(upload, assignment);
        let provided = provided_sources(&pool.provided_files, assignment);
        let (provided, own): (Vec<Source>, Vec<Source>) =
            source::prepare(&handed_in, &provided, assignment)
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

    /// The files that may be source code, without the student's copies of provided data.
    fn without_provided_data<'a>(
        &mut self,
        upload: &'a Upload,
        assignment: &Assignment,
    ) -> Vec<&'a TextFile> {
        let mut data: Vec<&DataFile> = self.provided_files.iter().collect();
        data.retain(|file| !is_source(file, assignment));
        let namesake = |path: &str| data.iter().find(|file| has_same_name(&file.path, path));
        let mut kept = Vec::new();
        for file in &upload.files {
            match namesake(&file.path) {
                Some(provided) => self.replaced.push(Replaced {
                    path: file.path.clone(),
                    differs: decode(&provided.bytes).0.trim_end() != file.text.trim_end(),
                }),
                None => kept.push(file),
            }
        }
        // These were not read, and could not hold a program.
        for path in &upload.others {
            if namesake(path).is_some() {
                self.replaced.push(Replaced {
                    path: path.clone(),
                    differs: false,
                });
            }
        }
        kept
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

fn is_source(file: &DataFile, assignment: &Assignment) -> bool {
    toolchain_for_file(file_name(&file.path), &assignment.toolchains).is_some()
}

fn provided_sources(files: &[DataFile], assignment: &Assignment) -> Vec<TextFile> {
    let mut sources = Vec::new();
    for file in files {
        if is_source(file, assignment) {
            let (text, encoding) = decode(&file.bytes);
            sources.push(TextFile {
                path: file.path.clone(),
                bytes: file.bytes.to_vec(),
                text,
                encoding,
            });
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
