//! One way to go through a folder, a zip or a tar. Nothing is ever extracted to a path that an archive names.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufReader, Read, Seek};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use flate2::read::MultiGzDecoder;

use super::installed::{self, Environments};
use crate::text::{decode, regex};

pub struct Entry<'a> {
    /// With `/` between the parts, and none at either end.
    pub path: String,
    /// As declared, which may be a lie.
    pub size: u64,
    /// Comparable with those of the same folder or archive.
    pub modified: i64,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    File(&'a mut dyn Read),
    Folder,
    /// Part of a Python environment. It is shown once, and nothing inside it is.
    Installed,
    /// Never opened, for this reason.
    Refused(&'static str),
    Unreadable(String),
}

pub type Visitor<'a> = dyn FnMut(Entry) -> Result<()> + 'a;

const LINK: &str = "is a link or a special file, which is never followed";

pub fn is_archive(path: &str) -> bool {
    archive_stem(path).is_some()
}

/// The name without its ending, if that is an archive's. Some of these are known only to be refused by name.
pub fn archive_stem(name: &str) -> Option<&str> {
    let ending =
        regex!(r"(?i)(\.tar)?\.(zip|jar|tar|tgz|gz|rar|7z|bz2|tbz2?|xz|txz|zst|zipx|sitx?)$")
            .find(name)?;
    Some(&name[..ending.start()])
}

/// What operating systems, editors and version control leave behind.
pub fn is_junk(path: &str) -> bool {
    path.split('/').any(|part| {
        (part.starts_with('.') && part != "..")
            || matches!(
                part,
                "__MACOSX" | "__pycache__" | "node_modules" | "Thumbs.db" | "desktop.ini"
            )
    })
}

/// Visits a folder, but for the paths to skip, or an archive.
pub fn visit_path(path: &Path, skip: &[PathBuf], visit: &mut Visitor) -> Result<()> {
    if path.is_dir() {
        return visit_folder(&path.canonicalize()?, "", skip, visit);
    }
    // No download is this large; a tar of zeros that claims more is not unpacked for ever.
    visit_archive(BufReader::new(File::open(path)?), 16 << 30, visit)
}

fn visit_folder(folder: &Path, prefix: &str, skip: &[PathBuf], visit: &mut Visitor) -> Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    let mut environments = Environments::default();
    if folder.join(installed::MARKER).exists() {
        environments.notice(&format!("{prefix}{}", installed::MARKER));
    }
    for entry in entries
        .into_iter()
        .filter(|entry| !skip.contains(&entry.path()))
    {
        let path = format!("{prefix}{}", decode(entry.file_name().as_encoded_bytes()).0);
        let metadata = entry.metadata();
        let (size, modified) = metadata
            .as_ref()
            .map_or((0, 0), |it| (it.len(), it.mtime()));
        let mut show = |content: Content| {
            visit(Entry {
                path: path.clone(),
                size,
                modified,
                content,
            })
        };
        match metadata {
            _ if environments.installed_part(&path).is_some() => show(Content::Installed)?,
            Ok(metadata) if metadata.is_file() => match File::open(entry.path()) {
                Ok(mut file) => show(Content::File(&mut file))?,
                Err(error) => show(Content::Unreadable(error.to_string()))?,
            },
            Ok(metadata) if metadata.is_dir() => match fs::read_dir(entry.path()) {
                Ok(_) if is_junk(&path) => show(Content::Folder)?,
                Ok(_) => {
                    show(Content::Folder)?;
                    visit_folder(&entry.path(), &format!("{path}/"), skip, visit)?;
                }
                Err(error) => show(Content::Unreadable(error.to_string()))?,
            },
            Ok(_) => show(Content::Refused(LINK))?,
            Err(error) => show(Content::Unreadable(error.to_string()))?,
        }
    }
    Ok(())
}

/// Goes by the content, since students rename archives. A tar is read up to `most` bytes.
pub fn visit_archive(mut archive: impl Read + Seek, most: u64, visit: &mut Visitor) -> Result<()> {
    // An environment's marker may come after its files, so the names are read first. Any damage
    // is met again, and reported, on the second pass.
    let mut environments = Environments::default();
    let _ = visit_all(&mut archive, most, &mut |entry| {
        environments.notice(&entry.path);
        Ok(())
    });
    archive.rewind()?;
    let mut shown = BTreeSet::new();
    visit_all(&mut archive, most, &mut |entry| {
        let Some(part) = environments.installed_part(&entry.path) else {
            return visit(entry);
        };
        if !shown.insert(part.to_owned()) {
            return Ok(());
        }
        visit(named(part, 0, entry.modified, Content::Installed))
    })
}

fn visit_all(mut archive: impl Read + Seek, most: u64, visit: &mut Visitor) -> Result<()> {
    let mut start = Vec::new();
    archive.by_ref().take(512).read_to_end(&mut start)?;
    archive.rewind()?;
    match start.as_slice() {
        [b'P', b'K', ..] => visit_zip(archive, visit),
        [0x1f, 0x8b, ..] => visit_tar(MultiGzDecoder::new(archive).take(most), visit),
        _ if start.get(257..262) == Some(b"ustar") => visit_tar(archive, visit),
        _ => bail!("it is damaged or of an unsupported kind (zip, tar and tar.gz can be opened)"),
    }
}

fn visit_zip(archive: impl Read + Seek, visit: &mut Visitor) -> Result<()> {
    let mut zip =
        zip::ZipArchive::new(archive).map_err(|error| anyhow!("it is damaged ({error})"))?;
    for index in 0..zip.len() {
        let header = zip
            .by_index_raw(index)
            .map_err(|error| anyhow!("it is damaged ({error})"))?;
        // macOS writes UTF-8 names without saying so.
        let (name, size, encrypted) = (
            decode(header.name_raw()).0,
            header.size(),
            header.encrypted(),
        );
        let modified = header.last_modified().map_or(0, |it| {
            i64::from(it.datepart()) << 16 | i64::from(it.timepart())
        });
        let (is_folder, is_link) = (header.is_dir(), header.is_symlink());
        drop(header);
        let mut show = |content: Content| visit(named(&name, size, modified, content));
        match zip.by_index(index) {
            _ if is_folder => show(Content::Folder)?,
            _ if is_link => show(Content::Refused(LINK))?,
            _ if encrypted => show(Content::Unreadable("it is encrypted".into()))?,
            Ok(mut file) => show(Content::File(&mut file))?,
            Err(error) => show(Content::Unreadable(error.to_string()))?,
        }
    }
    Ok(())
}

fn visit_tar(archive: impl Read, visit: &mut Visitor) -> Result<()> {
    for entry in tar::Archive::new(archive).entries()? {
        let mut entry = entry.ok().context("it is damaged, or holds no tar")?;
        let (name, size, kind) = (
            decode(&entry.path_bytes()).0,
            entry.size(),
            entry.header().entry_type(),
        );
        let modified = entry.header().mtime().unwrap_or(0).cast_signed();
        let content = match kind {
            _ if kind.is_pax_global_extensions() => continue,
            _ if kind.is_dir() => Content::Folder,
            _ if kind.is_file() => Content::File(&mut entry),
            _ => Content::Refused(LINK),
        };
        visit(named(&name, size, modified, content))?;
    }
    Ok(())
}

fn named<'a>(name: &str, size: u64, modified: i64, content: Content<'a>) -> Entry<'a> {
    let parts: Vec<&str> = name
        .split(['/', '\\'])
        .filter(|part| !matches!(*part, "" | "."))
        .collect();
    let escapes = parts.contains(&"..") || regex!(r"^([A-Za-z]:)?[/\\].").is_match(name);
    let content = if escapes {
        Content::Refused("would lie outside its folder")
    } else {
        content
    };
    Entry {
        path: parts.join("/"),
        size,
        modified,
        content,
    }
}
