//! A set of files in memory, and the ways to build, change and pack one.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

/// Contents by path.
pub type Files = BTreeMap<String, Vec<u8>>;

/// A path in this project's checkout.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn files<Text: AsRef<[u8]>>(entries: impl IntoIterator<Item = (impl ToString, Text)>) -> Files {
    let mut files = Files::new();
    for (path, text) in entries {
        files.insert(path.to_string(), text.as_ref().to_vec());
    }
    files
}

/// Every file in a folder and in the folders below it.
pub fn read_tree(root: &Path) -> Files {
    let mut tree = Files::new();
    for entry in fs::read_dir(root).unwrap() {
        let entry = entry.unwrap();
        let name = entry.file_name().into_string().unwrap();
        if entry.file_type().unwrap().is_dir() {
            tree.extend(under(&format!("{name}/"), read_tree(&entry.path())));
        } else {
            tree.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    tree
}

/// The files, with a prefix before each path.
pub fn under(prefix: &str, files: Files) -> Files {
    files
        .into_iter()
        .map(|(path, bytes)| (format!("{prefix}{path}"), bytes))
        .collect()
}

/// Several sets of files as one.
pub fn merged(sets: impl IntoIterator<Item = Files>) -> Files {
    sets.into_iter().flatten().collect()
}

/// The files, with `from` replaced once in the first one whose path has `file` in it.
/// The text has to be there.
#[track_caller]
pub fn edit(mut files: Files, file: &str, from: &str, to: &str) -> Files {
    let Some((_, bytes)) = files.iter_mut().find(|(path, _)| path.contains(file)) else {
        panic!("no path has `{file}` in it");
    };
    let text = str::from_utf8(bytes).unwrap();
    assert!(text.contains(from), "{file} has no `{from}`");
    *bytes = text.replacen(from, to, 1).into();
    files
}

/// The files whose paths have `file` in them. There has to be one.
#[track_caller]
pub fn only(mut files: Files, file: &str) -> Files {
    files.retain(|path, _| path.contains(file));
    assert!(!files.is_empty(), "no path has `{file}` in it");
    files
}

/// The files, with one added or replaced.
pub fn with(mut files: Files, path: &str, bytes: impl AsRef<[u8]>) -> Files {
    files.insert(path.into(), bytes.as_ref().into());
    files
}

/// A text as Windows saves "Unicode": UTF-16, low byte first, with a byte-order mark.
pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

pub fn zip(files: &Files) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        let options = zip::write::SimpleFileOptions::default();
        archive.start_file(path, options).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn unzip(path: &Path) -> Files {
    let mut archive = zip::ZipArchive::new(fs::File::open(path).unwrap()).unwrap();
    let mut files = Files::new();
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).unwrap();
        let path = entry.enclosed_name().unwrap().display().to_string();
        entry.read_to_end(files.entry(path).or_default()).unwrap();
    }
    files
}

pub fn tar_gz(files: &Files) -> Vec<u8> {
    let compressor = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    let mut archive = tar::Builder::new(compressor);
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        archive
            .append_data(&mut header, path, bytes.as_slice())
            .unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}
