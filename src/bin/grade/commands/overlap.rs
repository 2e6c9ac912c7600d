//! Keeps the submissions apart from a run's output, and from the assignment's own files.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail};

use crate::assignment::Assignment;
use crate::language::toolchain_for_file;
use crate::report::Output;
use crate::text::visible;

/// Fixes borrow from the assignment's solutions, so a student's code must never pass for one.
pub fn refuse_class_inside_assignment(class: &Path, assignment: &Assignment) -> Result<()> {
    let (Some(folder), Ok(class)) = (&assignment.folder, class.canonicalize()) else {
        return Ok(());
    };
    let folder = real_path(folder)?;
    let class_holds_assignment = folder.starts_with(&class);
    for name in assignment.files.by_path.keys() {
        // A link in the assignment may lead into the class.
        let file = real_path(&folder.join(name))?;
        let is_in_its_place = class_holds_assignment && file.starts_with(&folder);
        if file.starts_with(&class) && !is_in_its_place {
            bail!(
                "the assignment's own {} is among the submissions, so one student's code could be \
                 shown to another: move the class out of the assignment's folders \
                 (`grade verify` checks your own solutions)",
                visible(name)
            );
        }
    }
    Ok(())
}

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
    let is_new_or_ours = !out.exists() || is_output_alone(&out, assignment);
    let is_beside_the_students = out.parent() == Some(&class) && is_new_or_ours;
    let is_in_the_class = out.starts_with(&class) && !is_beside_the_students;
    // A class may lie in the output folder, though not in the two folders that a run fills.
    let would_fill_the_class =
        class.starts_with(out.join("feedback")) || class.starts_with(out.join(".cache"));
    if is_in_the_class || would_fill_the_class {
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
