//! One way to go through a folder, a zip, a tar or a 7z archive.
//!
//! Each file and folder is shown to a visitor as an [`Entry`]. Nothing is ever extracted to a path
//! that an archive names, and no link is followed.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufReader, Read, Seek};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use jiff::Timestamp;
use jiff::civil::DateTime;

use super::convert::{Format, convert};
use super::failure::{damaged, failed};
use super::installed::{self, Environments};
use super::kit_files;
use crate::results::{FailureCause, Refusal, When};
use crate::text::{decode, regex};

/// No download is this large. A tar of zeros that claims more is not unpacked for ever.
const MAX_DOWNLOAD_BYTES: u64 = 16 << 30;

pub struct Entry<'a> {
    /// With `/` between the parts, and none at either end.
    pub path: String,
    pub modified: Option<When>,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    File(&'a mut dyn Read),
    Folder,
    /// Part of a Python environment. It is shown once, and nothing inside it is.
    Installed,
    /// Never opened, for this reason.
    Refused(Refusal),
    Unreadable(FailureCause),
}

impl<'a> Entry<'a> {
    /// A file that comes from no folder or archive.
    pub fn file(path: &str, reader: &'a mut dyn Read) -> Self {
        Self {
            path: path.to_owned(),
            modified: None,
            content: Content::File(reader),
        }
    }

    /// An entry under the name that an archive gives it, which may be anything.
    fn in_archive(name: &str, modified: Option<When>, mut content: Content<'a>) -> Self {
        let mut parts: Vec<&str> = name.split(['/', '\\']).collect();
        parts.retain(|part| !matches!(*part, "" | "."));
        let is_absolute = regex!(r"^([A-Za-z]:)?[/\\].").is_match(name);
        if is_absolute || parts.contains(&"..") {
            content = Content::Refused(Refusal::OutsideFolder);
        }
        Self {
            path: parts.join("/"),
            modified,
            content,
        }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.content, Content::Folder | Content::Installed)
    }
}

/// The outcome of a visit. An `Err` ends it.
pub type Visited = Result<(), FailureCause>;

pub type Visitor<'a> = dyn FnMut(Entry) -> Visited + 'a;

pub fn is_archive(path: &str) -> bool {
    archive_stem(path).is_some()
}

/// The name without its ending, if that is an archive's. Some kinds are known only so that their
/// owners can be told that they cannot be opened.
pub fn archive_stem(name: &str) -> Option<&str> {
    let endings =
        regex!(r"(?i)(\.tar)?\.(zip|jar|tar|tgz|gz|rar|7z|bz2|tbz2?|xz|txz|zst|zipx|sitx?)$");
    Some(&name[..endings.find(name)?.start()])
}

/// What operating systems, editors, version control and the students' kit leave behind.
pub fn is_junk(path: &str) -> bool {
    junk_part(path).is_some()
}

/// The outermost folder or file of junk that is, or holds, this path.
pub fn junk_part(path: &str) -> Option<&str> {
    const NAMES: [&str; 6] = [
        kit_files::FOLDER,
        "__MACOSX",
        "__pycache__",
        "node_modules",
        "Thumbs.db",
        "desktop.ini",
    ];
    let mut end = 0;
    for part in path.split('/') {
        end += part.len();
        if NAMES.contains(&part) || (part.starts_with('.') && part != "..") {
            return Some(&path[..end]);
        }
        end += 1;
    }
    None
}

/// Visits a folder, except for the paths to skip, or an archive.
pub fn visit_path(path: &Path, skip: &[PathBuf], visit: &mut Visitor) -> Visited {
    if path.is_dir() {
        return visit_folder(&path.canonicalize().map_err(failed)?, "", skip, visit);
    }
    let file = File::open(path).map_err(failed)?;
    visit_archive(BufReader::new(file), MAX_DOWNLOAD_BYTES, visit)
}

fn visit_folder(folder: &Path, prefix: &str, skip: &[PathBuf], visit: &mut Visitor) -> Visited {
    let mut children = Vec::new();
    for child in fs::read_dir(folder).map_err(failed)? {
        children.push(child.map_err(failed)?);
    }
    children.retain(|child| !skip.contains(&child.path()));
    children.sort_by_key(fs::DirEntry::file_name);

    let mut environments = Environments::default();
    if folder.join(installed::MARKER).exists() {
        environments.notice(&format!("{prefix}{}", installed::MARKER));
    }
    let mut names = BTreeSet::new();
    for child in children {
        // Two names in different encodings may read the same, and are still two students'.
        let mut name = decode(child.file_name().as_encoded_bytes()).0;
        while !names.insert(name.clone()) {
            name.insert(0, '_');
        }
        let path = format!("{prefix}{name}");
        if environments.installed_part(&path).is_some() {
            visit(Entry {
                path,
                modified: None,
                content: Content::Installed,
            })?;
        } else {
            visit_child(&child, &path, skip, visit)?;
        }
    }
    Ok(())
}

fn visit_child(child: &fs::DirEntry, path: &str, skip: &[PathBuf], visit: &mut Visitor) -> Visited {
    let metadata = match child.metadata() {
        Ok(metadata) => metadata,
        Err(error) => {
            let content = Content::Unreadable(failed(error));
            return visit(Entry {
                path: path.to_owned(),
                modified: None,
                content,
            });
        }
    };
    let mut show = |content: Content| {
        visit(Entry {
            path: path.to_owned(),
            modified: since_1970(metadata.mtime()),
            content,
        })
    };
    if metadata.is_file() {
        return match File::open(child.path()) {
            Ok(mut file) => show(Content::File(&mut file)),
            Err(error) => show(Content::Unreadable(failed(error))),
        };
    }
    if !metadata.is_dir() {
        return show(Content::Refused(Refusal::Link));
    }
    if let Err(error) = fs::read_dir(child.path()) {
        return show(Content::Unreadable(failed(error)));
    }
    show(Content::Folder)?;
    if is_junk(path) {
        return Ok(());
    }
    visit_folder(&child.path(), &format!("{path}/"), skip, visit)
}

/// Visits a zip, a 7z archive, a tar or a tar.gz. The last is unpacked up to `max_bytes`.
pub fn visit_archive(
    mut archive: impl Read + Seek,
    max_bytes: u64,
    visit: &mut Visitor,
) -> Visited {
    if first_bytes(&mut archive)?.starts_with(b"7z\xbc\xaf") {
        let zip = convert(Format::SevenZip, &mut archive)?;
        return visit_without_environments(BufReader::new(zip), max_bytes, visit);
    }
    visit_without_environments(archive, max_bytes, visit)
}

fn first_bytes(mut archive: impl Read + Seek) -> Result<Vec<u8>, FailureCause> {
    let mut start = Vec::new();
    let read = archive.by_ref().take(512).read_to_end(&mut start);
    read.and_then(|_| archive.rewind()).map_err(failed)?;
    Ok(start)
}

fn visit_without_environments(
    mut archive: impl Read + Seek,
    max_bytes: u64,
    visit: &mut Visitor,
) -> Visited {
    // An environment's marker may come after its files, so the names are read first. Any damage
    // is met again, and reported, on the second pass.
    let mut environments = Environments::default();
    let _ = visit_every_entry(&mut archive, max_bytes, &mut |entry| {
        environments.notice(&entry.path);
        Ok(())
    });
    archive.rewind().map_err(failed)?;

    let mut shown = BTreeSet::new();
    visit_every_entry(&mut archive, max_bytes, &mut |entry| {
        let Some(part) = environments.installed_part(&entry.path) else {
            return visit(entry);
        };
        if shown.insert(part.to_owned()) {
            visit(Entry::in_archive(part, None, Content::Installed))?;
        }
        Ok(())
    })
}

/// The content tells the kind of archive, since students rename them.
fn visit_every_entry(
    mut archive: impl Read + Seek,
    max_bytes: u64,
    visit: &mut Visitor,
) -> Visited {
    let start = first_bytes(&mut archive)?;
    if start.starts_with(b"PK") {
        visit_zip(archive, visit)
    } else if start.starts_with(b"\x1f\x8b") {
        visit_tar(MultiGzDecoder::new(archive).take(max_bytes), visit)
    } else if start.get(257..262) == Some(b"ustar") {
        visit_tar(archive, visit)
    } else {
        Err(FailureCause::UnknownArchive)
    }
}

fn visit_zip(archive: impl Read + Seek, visit: &mut Visitor) -> Visited {
    let mut zip = zip::ZipArchive::new(archive).map_err(damaged)?;
    for index in 0..zip.len() {
        let header = zip.by_index_raw(index).map_err(damaged)?;
        let mut name = header.name().map_err(damaged)?.into_owned();
        // In Shift-JIS or GBK, a letter's second byte may be that of `\`, and starts no folder.
        if name.as_bytes() != header.name_raw() {
            name = regex!(r"([^\x00-\x7F])\\")
                .replace_all(&name, "${1}¥")
                .into_owned();
        }
        let modified = header.last_modified().and_then(zip_time);
        let mut show = |content: Content| visit(Entry::in_archive(&name, modified, content));
        if header.is_dir() {
            show(Content::Folder)?;
        } else if header.is_symlink() {
            show(Content::Refused(Refusal::Link))?;
        } else if header.encrypted() {
            show(Content::Unreadable(FailureCause::Encrypted))?;
        } else {
            drop(header);
            match zip.by_index(index) {
                Ok(mut file) => show(Content::File(&mut file))?,
                Err(error) => show(Content::Unreadable(failed(error)))?,
            }
        }
    }
    Ok(())
}

/// A zip's times have no zone.
fn zip_time(time: zip::DateTime) -> Option<When> {
    let [month, day, hour, minute, second] = [
        time.month(),
        time.day(),
        time.hour(),
        time.minute(),
        time.second(),
    ]
    .map(u8::cast_signed);
    let clock = DateTime::new(
        time.year().cast_signed(),
        month,
        day,
        hour,
        minute,
        second,
        0,
    );
    clock.ok().map(When::Clock)
}

fn since_1970(seconds: i64) -> Option<When> {
    Timestamp::from_second(seconds).ok().map(When::Exact)
}

fn visit_tar(archive: impl Read, visit: &mut Visitor) -> Visited {
    for entry in tar::Archive::new(archive).entries().map_err(failed)? {
        let Ok(mut entry) = entry else {
            return Err(FailureCause::DamagedTar);
        };
        let kind = entry.header().entry_type();
        if kind.is_pax_global_extensions() {
            continue;
        }
        let name = decode(&entry.path_bytes()).0;
        let modified = since_1970(entry.header().mtime().unwrap_or(0).cast_signed());
        let content = if kind.is_dir() {
            Content::Folder
        } else if kind.is_file() {
            Content::File(&mut entry)
        } else {
            Content::Refused(Refusal::Link)
        };
        visit(Entry::in_archive(&name, modified, content))?;
    }
    Ok(())
}

/// A zip of these files, for the tests of this folder.
#[cfg(test)]
pub fn zip_of(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    use std::io::{Cursor, Write};

    let options =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name.as_ref(), options).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The paths in a zip that has these bytes as the names of its folders.
    fn paths(folders: &[&[u8]]) -> Vec<String> {
        let stand_in = |index: usize| index.to_string().repeat(folders[index].len());
        let files = Vec::from_iter((0..folders.len()).map(|index| (stand_in(index) + "/a.py", "")));
        let mut zip = zip_of(&files);
        for (index, folder) in folders.iter().enumerate() {
            while let Some(at) =
                (zip.windows(folder.len())).position(|part| part == stand_in(index).as_bytes())
            {
                zip[at..at + folder.len()].copy_from_slice(folder);
            }
        }
        let mut paths = Vec::new();
        let mut note = |entry: Entry| {
            paths.push(entry.path);
            Ok(())
        };
        visit_archive(std::io::Cursor::new(zip), 0, &mut note).unwrap();
        paths
    }

    #[test]
    fn a_zips_names_are_utf8_or_dos_and_two_never_become_one() {
        assert_eq!(
            paths(&[b"Jos\x82 M\x81ller", "Zoë Made".as_bytes()]),
            ["José Müller/a.py", "Zoë Made/a.py"]
        );
        let japanese =
            ["能田", "能美", "山田", "山本"].map(|name| encoding_rs::SHIFT_JIS.encode(name).0);
        let paths = paths(&japanese.each_ref().map(|name| &name[..]));
        let folders: BTreeSet<_> = paths.iter().map(|path| path.split('/').next()).collect();
        assert_eq!(folders.len(), 4, "{paths:?}");
    }
}
