//! Keeps a run's output apart from the submissions.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail};

use crate::assignment::Assignment;
use crate::language::toolchain_for_file;
use crate::report::Output;

/// The output may lie beside the students' folders, but never in or on one.
pub fn refuse_output_among_submissions(
    out: &Path,
    class: &Path,
    assignment: &Assignment,
) -> Result<()> {
    let Ok(class) = class.canonicalize() else {
        return Ok(());
    };
    let out = real_path(out)?;
    let is_beside_them =
        out.parent() == Some(&class) && (!out.exists() || is_output_alone(&out, assignment));
    let holds_the_class = ["feedback", ".cache"]
        .iter()
        .any(|own| class.starts_with(out.join(own)));
    if holds_the_class || (out.starts_with(&class) && !is_beside_them) {
        bail!(
            "--out would write among the submissions, which are never changed: \
                 choose another folder"
        );
    }
    Ok(())
}

/// Where a path leads, although its last parts may not exist yet.
fn real_path(path: &Path) -> Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = real.canonicalize().unwrap_or(real);
        }
    }
    Ok(real)
}

/// Whether a folder holds a run's output, and nothing that could be a student's work.
pub fn is_output_alone(folder: &Path, assignment: &Assignment) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let may_be_work = |entry: fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.path().is_dir() {
            return name != "feedback" && !name.starts_with('.');
        }
        toolchain_for_file(&name, &assignment.toolchains).is_some()
    };
    Output::is_output_folder(folder) && !entries.any(may_be_work)
}
