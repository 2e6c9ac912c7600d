//! One submission by itself, as `grade check` takes it.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};

use super::archive::{Entry, archive_stem};
use super::class::visit_download;
use super::upload::Upload;
use crate::assignment::Assignment;
use crate::text::decode;

/// Reads a folder, an archive or a single file.
pub fn read_one(path: &Path, assignment: &Assignment) -> Result<Upload> {
    let absolute = path
        .canonicalize()
        .with_context(|| format!("cannot find the submission {}", path.display()))?;
    let name = decode(absolute.file_name().unwrap_or_default().as_encoded_bytes()).0;
    let mut upload = Upload::named(archive_stem(&name).unwrap_or(&name).to_owned());
    let cannot_read = || format!("cannot read {}", path.display());
    if absolute.is_dir() {
        visit_download(&absolute, &[], &mut |entry| {
            upload.add(entry, assignment);
            Ok(())
        })
        .with_context(cannot_read)?;
    } else {
        let mut file = File::open(&absolute).with_context(cannot_read)?;
        upload.add(Entry::file(&name, &mut file), assignment);
    }
    upload.use_text_box(assignment);
    Ok(upload)
}
