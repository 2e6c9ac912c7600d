//! The text files of one submission, gathered in memory and within limits.

use std::io::{Cursor, Read};

use anyhow::{Result, anyhow, bail};

use super::archive::{self, Content, Entry};
use super::documents;
use crate::assignment::Assignment;
use crate::model::{Student, Uploader};
use crate::text::{clip, decode, regex};

const MAX_BYTES: u64 = 100 << 20;
const MAX_TEXT_BYTES: usize = 8 << 20;
const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_ENTRIES: usize = 10_000;
const MAX_NESTING: usize = 4;

#[derive(Default)]
pub struct Upload {
    pub id: String,
    pub uploader: Option<Uploader>,
    /// Whom the download itself lists as the team.
    pub listed: Vec<Student>,
    pub late: bool,
    /// Later is higher.
    pub time: i64,
    /// What may be source code.
    pub files: Vec<TextFile>,
    pub readmes: Vec<TextFile>,
    /// Files of no use to any toolchain.
    pub others: Vec<String>,
    /// Junk and stale build products.
    pub ignored: Vec<String>,
    /// Entries that were not opened, each with the reason.
    pub refused: Vec<String>,
    pub unpacked: Vec<String>,
    /// Why some or all of it could not be read.
    pub failure: Option<String>,
    bytes: u64,
    text_bytes: usize,
    entries: usize,
    over_limit: bool,
}

#[derive(Clone)]
pub struct TextFile {
    pub path: String,
    /// The file exactly as it was handed in.
    #[allow(dead_code)]
    pub bytes: Vec<u8>,
    pub text: String,
    /// Unless it is plain UTF-8.
    pub encoding: Option<&'static str>,
}

#[derive(Debug, thiserror::Error)]
#[error("it is past the limit of {0}")]
struct PastLimit(String);

impl Upload {
    pub fn named(id: String) -> Self {
        Self {
            id,
            ..Self::default()
        }
    }

    /// Takes in a file of the submission. Whatever goes wrong is recorded, and touches nobody else.
    pub fn add(&mut self, entry: Entry, assignment: &Assignment) {
        let path = entry.path.clone();
        if self.over_limit {
            return;
        }
        if let Err(error) = self.take(entry, assignment, 0) {
            self.over_limit = error.is::<PastLimit>();
            if self.over_limit {
                (self.files, self.others, self.refused, self.failure) = Default::default();
            }
            self.failure.get_or_insert(format!(
                "{path} cannot be opened: {}",
                clip(&format!("{error:#}"), 300)
            ));
        }
    }

    fn take(&mut self, entry: Entry, assignment: &Assignment, nesting: usize) -> Result<()> {
        let Entry {
            path,
            size,
            content,
            ..
        } = entry;
        self.entries += 1;
        if self.entries > MAX_ENTRIES {
            bail!(PastLimit(format!("{MAX_ENTRIES} files")));
        }
        self.spend(size)?;
        let name = path.rsplit('/').next().unwrap_or_default();
        let reader = match content {
            Content::Refused(reason) => {
                self.refused.push(format!("{} {reason}", clip(&path, 200)));
                return Ok(());
            }
            Content::Installed => {
                self.ignored.push(path);
                return Ok(());
            }
            _ if archive::is_junk(&path)
                || regex!(r"\.(class|pyc|o)$|^(module|package)-info\.java$").is_match(name) =>
            {
                self.ignored.push(path);
                return Ok(());
            }
            Content::Folder => return Ok(()),
            Content::Unreadable(reason) => bail!(reason),
            Content::File(reader) => reader,
        };
        let is_readme = regex!(r"(?i)read[ _.-]?me|^onlinetext\.html$").is_match(name)
            && language(name, assignment).is_none();
        let maybe_source =
            language(name, assignment).is_some() || regex!(r"(?i)^[^.]*(\.txt)*$").is_match(name);
        if archive::is_archive(name) {
            let bytes = self.read(reader, size, MAX_BYTES)?;
            self.unpack(&path, bytes, assignment, nesting)?;
        } else if !is_readme && !maybe_source {
            self.others.push(path);
        } else {
            let bytes = self.read(reader, size, MAX_FILE_BYTES)?;
            if bytes.len() as u64 > MAX_FILE_BYTES {
                self.refused
                    .push(format!("{path} is larger than 1 MiB, and was not read"));
            } else {
                self.keep(path, &bytes, is_readme)?;
            }
        }
        Ok(())
    }

    fn spend(&mut self, bytes: u64) -> Result<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MAX_BYTES {
            bail!(PastLimit(format!("{} MiB, unpacked", MAX_BYTES >> 20)))
        } else {
            Ok(())
        }
    }

    /// Reads up to one byte past `most`, and counts what really came.
    fn read(&mut self, reader: &mut dyn Read, declared: u64, most: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let most = most.min(MAX_BYTES - self.bytes + declared);
        reader
            .take(most + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| anyhow!("it is damaged ({error})"))?;
        self.spend((bytes.len() as u64).saturating_sub(declared))?;
        Ok(bytes)
    }

    fn unpack(
        &mut self,
        path: &str,
        bytes: Vec<u8>,
        assignment: &Assignment,
        nesting: usize,
    ) -> Result<()> {
        if nesting == MAX_NESTING {
            bail!(PastLimit(format!(
                "{MAX_NESTING} archives inside one another"
            )));
        }
        self.unpacked.push(path.to_owned());
        archive::visit_archive(Cursor::new(bytes), MAX_BYTES + (16 << 20), &mut |inner| {
            let path = format!("{path}/{}", inner.path);
            match self.take(
                Entry {
                    path: path.clone(),
                    ..inner
                },
                assignment,
                nesting + 1,
            ) {
                Err(error) if !error.is::<PastLimit>() => {
                    self.failure
                        .get_or_insert(clip(&format!("{path} cannot be opened: {error:#}"), 400));
                    Ok(())
                }
                result => result,
            }
        })
    }

    fn keep(&mut self, path: String, bytes: &[u8], is_readme: bool) -> Result<()> {
        let (text, encoding) = if is_readme {
            (documents::plain_text(&path, bytes), None)
        } else {
            decode(bytes)
        };
        self.text_bytes += text.len();
        if self.text_bytes > MAX_TEXT_BYTES {
            bail!(PastLimit(format!("{} MiB of text", MAX_TEXT_BYTES >> 20)));
        }
        let files = if is_readme {
            &mut self.readmes
        } else {
            &mut self.files
        };
        files.push(TextFile {
            path,
            bytes: bytes.to_vec(),
            text,
            encoding,
        });
        Ok(())
    }
}

/// The language and extension that a file's name shows, as in `Main.java`, `main.PY` or `Main.java-1.txt`.
pub fn language<'a>(name: &str, assignment: &'a Assignment) -> Option<(&'a str, &'a str)> {
    let written = regex!(r"(?i)\.([a-z+]+[0-9]?)(?:-\d+| ?\(\d+\))?(?:\.txt)*$")
        .captures(name)?
        .get(1)?
        .as_str();
    assignment
        .toolchains
        .iter()
        .find_map(|(language, toolchain)| {
            let mut extensions = toolchain.extensions.iter().chain(&toolchain.headers);
            Some((
                language.as_str(),
                extensions
                    .find(|extension| extension.eq_ignore_ascii_case(written))?
                    .as_str(),
            ))
        })
}
