//! The files of one submission, gathered in memory and within limits.
//!
//! Entries are added one at a time. Archives are unpacked, junk is left out, and only READMEs and
//! what may be source code are kept. Whatever goes wrong is recorded, and touches nobody else.

use std::io::{Cursor, Read};

use super::archive::{self, Content, Entry, Visited};
use super::documents;
use crate::assignment::Assignment;
use crate::language::{is_build_product, toolchain_for_file};
use crate::model::{
    Failure, FailureCause, Folder, Refusal, Refused, Student, UploadLimit, Uploader,
};
use crate::text::{decode, is_readable, is_uncertain, regex};

const MAX_BYTES: u64 = 100 << 20;
/// A tar's headers and padding come on top of its files.
const MAX_TAR_BYTES: u64 = MAX_BYTES + (16 << 20);
const MAX_TEXT_BYTES: usize = 8 << 20;
const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_ENTRIES: usize = 10_000;
const MAX_NESTING: usize = 4;

#[derive(Default)]
pub struct Upload {
    pub id: String,
    pub uploader: Option<Uploader>,
    /// What it is called, when no course system named it.
    pub folder: Option<Folder>,
    /// Whom the download itself lists as the team.
    pub listed: Vec<Student>,
    pub late: bool,
    /// Later is higher, and 0 is unknown.
    pub time: i64,
    /// The time is a course system's, and not just that of files on a disk.
    pub is_time_recorded: bool,
    /// What may be source code.
    pub files: Vec<TextFile>,
    pub readmes: Vec<ReadmeFile>,
    /// Files of no use to any toolchain.
    pub others: Vec<String>,
    /// Junk, stale build products and installed packages.
    pub ignored: Vec<String>,
    pub refused: Vec<Refused>,
    /// The archives that were opened.
    pub unpacked: Vec<String>,
    /// The first reason why some or all of it could not be read.
    pub failure: Option<Failure>,
    used: Usage,
}

/// How much of its limits a submission has used.
#[derive(Default)]
struct Usage {
    bytes: u64,
    text_bytes: usize,
    entries: usize,
    is_past_limit: bool,
}

#[derive(Clone)]
pub struct TextFile {
    pub path: String,
    /// The file exactly as it was handed in.
    pub bytes: Vec<u8>,
    pub text: String,
    /// Unless it is plain UTF-8.
    pub encoding: Option<&'static str>,
}

impl TextFile {
    /// Its encoding, if that may be the wrong one. Points that it loses then need review.
    pub fn uncertain_encoding(&self) -> Option<&'static str> {
        self.encoding.filter(|encoding| is_uncertain(encoding))
    }
}

pub struct ReadmeFile {
    pub path: String,
    /// Its words without formatting, if they can be read.
    pub text: Option<String>,
}

impl Upload {
    pub fn named(id: String) -> Self {
        Self {
            id,
            ..Self::default()
        }
    }

    /// Takes in a file of the submission, or records why it cannot.
    pub fn add(&mut self, entry: Entry, assignment: &Assignment) {
        if self.used.is_past_limit {
            return;
        }
        let path = entry.path.clone();
        let Err(cause) = self.take(entry, assignment, 0) else {
            return;
        };
        if matches!(cause, FailureCause::PastLimit(_)) {
            // Which files came before the limit is a matter of chance, so none is graded.
            self.used.is_past_limit = true;
            self.files.clear();
            self.others.clear();
            self.refused.clear();
            self.failure = None;
        }
        self.failure.get_or_insert(Failure {
            path,
            is_inside_archive: false,
            cause,
        });
    }

    /// `nesting` is the number of archives around the entry.
    fn take(&mut self, entry: Entry, assignment: &Assignment, nesting: usize) -> Visited {
        self.used.add_entry()?;
        self.used.add_bytes(entry.size)?;
        let path = entry.path;
        match entry.content {
            Content::Refused(reason) => self.refused.push(Refused { path, reason }),
            Content::Installed => self.ignored.push(path),
            _ if archive::is_junk(&path) || is_build_product(file_name(&path)) => {
                self.ignored.push(path)
            }
            Content::Folder => {}
            Content::Unreadable(cause) => return Err(cause),
            Content::File(reader) if archive::is_archive(&path) => {
                let bytes = self.read(reader, entry.size, MAX_BYTES)?;
                self.unpack(&path, &bytes, assignment, nesting)?;
            }
            Content::File(reader) => self.take_file(path, reader, entry.size, assignment)?,
        }
        Ok(())
    }

    fn take_file(
        &mut self,
        path: String,
        reader: &mut dyn Read,
        size: u64,
        assignment: &Assignment,
    ) -> Visited {
        let name = file_name(&path);
        let is_source = toolchain_for_file(name, &assignment.toolchains).is_some();
        let is_readme =
            !is_source && regex!(r"(?i)read[ _.-]?me|^onlinetext\.html$").is_match(name);
        // A program is sometimes saved with no extension, or as a text file.
        let may_be_source = regex!(r"(?i)^[^.]*(\.txt)*$").is_match(name);
        if !is_source && !is_readme && !may_be_source {
            self.others.push(path);
            return Ok(());
        }

        let bytes = self.read(reader, size, MAX_FILE_BYTES)?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            let reason = Refusal::LargerThanMib(MAX_FILE_BYTES >> 20);
            self.refused.push(Refused { path, reason });
        } else if is_readme {
            let text = documents::plain_text(&path, &bytes);
            self.used.add_text(text.as_deref().unwrap_or_default())?;
            self.readmes.push(ReadmeFile { path, text });
        } else {
            let (text, encoding) = decode(&bytes);
            if is_source && !is_readable(&text) {
                return Err(FailureCause::NotText);
            }
            self.used.add_text(&text)?;
            self.files.push(TextFile {
                path,
                bytes,
                text,
                encoding,
            });
        }
        Ok(())
    }

    /// Reads up to one byte past `max_bytes`, and counts whatever came beyond the declared size.
    fn read(
        &mut self,
        reader: &mut dyn Read,
        declared: u64,
        max_bytes: u64,
    ) -> Result<Vec<u8>, FailureCause> {
        let room = MAX_BYTES - self.used.bytes + declared;
        let mut bytes = Vec::new();
        reader
            .take(max_bytes.min(room) + 1)
            .read_to_end(&mut bytes)
            .map_err(archive::damaged)?;
        self.used
            .add_bytes((bytes.len() as u64).saturating_sub(declared))?;
        Ok(bytes)
    }

    fn unpack(
        &mut self,
        path: &str,
        bytes: &[u8],
        assignment: &Assignment,
        nesting: usize,
    ) -> Visited {
        if nesting == MAX_NESTING {
            return Err(FailureCause::PastLimit(UploadLimit::NestedArchives(
                MAX_NESTING,
            )));
        }
        self.unpacked.push(path.to_owned());
        archive::visit_archive(Cursor::new(bytes), MAX_TAR_BYTES, &mut |mut entry| {
            let path = format!("{path}/{}", entry.path);
            entry.path = path.clone();
            match self.take(entry, assignment, nesting + 1) {
                Ok(()) => Ok(()),
                Err(cause @ FailureCause::PastLimit(_)) => Err(cause),
                // One bad file does not keep the others from being read.
                Err(cause) => {
                    self.failure.get_or_insert(Failure {
                        path,
                        is_inside_archive: true,
                        cause,
                    });
                    Ok(())
                }
            }
        })
    }
}

impl Usage {
    fn add_entry(&mut self) -> Visited {
        self.entries += 1;
        if self.entries > MAX_ENTRIES {
            return Err(FailureCause::PastLimit(UploadLimit::Files(MAX_ENTRIES)));
        }
        Ok(())
    }

    fn add_bytes(&mut self, bytes: u64) -> Visited {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MAX_BYTES {
            return Err(FailureCause::PastLimit(UploadLimit::UnpackedMib(
                MAX_BYTES >> 20,
            )));
        }
        Ok(())
    }

    fn add_text(&mut self, text: &str) -> Visited {
        self.text_bytes += text.len();
        if self.text_bytes > MAX_TEXT_BYTES {
            return Err(FailureCause::PastLimit(UploadLimit::TextMib(
                MAX_TEXT_BYTES >> 20,
            )));
        }
        Ok(())
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::intake::archive::zip_of;

    fn upload_of(name: &str, mut bytes: &[u8]) -> Upload {
        let assignment = Assignment::load(Path::new("design-practice")).unwrap();
        let mut upload = Upload::default();
        upload.add(
            Entry::file(name, bytes.len() as u64, &mut bytes),
            &assignment,
        );
        upload
    }

    #[test]
    fn a_virtual_environment_uses_up_no_limit() {
        let mut files = vec![("tools/bin/activate".to_owned(), String::new())];
        for number in 0..=MAX_ENTRIES {
            files.push((
                format!("tools/lib/site-packages/pip/m{number}"),
                "#".repeat(900),
            ));
        }
        files.push(("tools/pyvenv.cfg".into(), "home = /usr/bin".into()));
        files.push(("Main.java".into(), "class Main {}".into()));
        let upload = upload_of("hw.zip", &zip_of(&files));
        assert_eq!(upload.failure, None);
        assert_eq!(upload.files.len(), 1);
        assert_eq!(upload.files[0].path, "hw.zip/Main.java");
        assert_eq!(
            upload.ignored,
            [
                "hw.zip/tools/bin",
                "hw.zip/tools/lib",
                "hw.zip/tools/pyvenv.cfg"
            ]
        );
    }

    #[test]
    fn a_file_keeps_its_bytes_beside_its_text() {
        let upload = upload_of("Main.java", b"// Jos\xe9\r\n");
        assert_eq!(upload.files[0].bytes, b"// Jos\xe9\r\n");
        assert_eq!(upload.files[0].text, "// José\n");
    }

    #[test]
    fn source_that_is_not_text_is_a_failure_and_is_not_graded() {
        let upload = upload_of("Main.java", b"c\0l\0a\0s\0s\0");
        assert!(upload.files.is_empty());
        assert_eq!(upload.failure.unwrap().cause, FailureCause::NotText);
    }

    #[test]
    fn a_file_that_is_too_large_is_refused() {
        let upload = upload_of("Main.java", &vec![b'x'; 2 << 20]);
        assert_eq!(upload.refused[0].reason, Refusal::LargerThanMib(1));
        assert!(upload.files.is_empty());
    }
}
