//! The files of one submission, gathered within limits.
//!
//! Entries are added one at a time. Archives are unpacked, and junk is left out. READMEs and what
//! may be source code stay in memory, and data waits on disk. Whatever goes wrong is recorded, and
//! touches nobody else.

use std::io::{self, Read, Seek};

use super::archive::{self, Content, Entry, Visited};
use super::failure::{damaged, failed};
use super::kept::KeptFile;
use super::recognise::is_source_code;
use super::text_file::TextFile;
use super::{documents, kit_files, notebook, pasted};
use crate::assignment::Assignment;
use crate::language::{is_build_product, toolchain_for_file};
use crate::results::{
    Failure, FailureCause, Folder, HandIn, Refusal, Refused, Student, UploadLimit, Uploader,
};
use crate::text::{decode, file_name, is_readable, regex};

/// Of what is read. A video or an ignored folder is not, except as part of an archive.
const MAX_BYTES: u64 = 1 << 30;
/// A larger archive waits on disk.
const MAX_ARCHIVE_BYTES_IN_MEMORY: usize = 16 << 20;
/// A README or a notebook may have pictures in it.
const MAX_DOCUMENT_BYTES: u64 = 64 << 20;
const MAX_TEXT_BYTES: usize = 8 << 20;
const MAX_FILE_BYTES: u64 = 1 << 20;
/// A larger text file stays in memory only if it is source code.
const MAX_NOTE_BYTES: usize = 16 << 10;
const MAX_DATA_FILE_BYTES: u64 = 16 << 20;
/// Of all the data that is read, be it kept or not.
const MAX_DATA_BYTES: u64 = 128 << 20;
const MAX_DATA_FILES: usize = 1_000;
const MAX_ENTRIES: usize = 10_000;
const MAX_IGNORED_LISTED: usize = 1_000;
const MAX_NESTING: usize = 4;

#[derive(Default)]
pub struct Upload {
    pub id: String,
    pub uploader: Option<Uploader>,
    /// What it is called, when no course system named it.
    pub folder: Option<Folder>,
    /// Whom the download itself lists as the team.
    pub listed: Vec<Student>,
    pub hand_in: HandIn,
    /// Later is higher, and 0 is unknown.
    pub time: i64,
    /// The time is a course system's, and not just that of files on a disk.
    pub is_time_recorded: bool,
    /// What may be source code.
    pub files: Vec<TextFile>,
    pub readmes: Vec<ReadmeFile>,
    /// The files that were taken for a README or a text box, whether or not they were read.
    pub prose: Vec<String>,
    /// Files of no use to any toolchain.
    pub others: Vec<String>,
    /// Those of them that a program can be given.
    pub data: Vec<KeptFile>,
    /// Those that are too large or too many for that, or cannot be read.
    pub unread_data: Vec<String>,
    /// Junk, stale build products and installed packages.
    pub ignored: Vec<String>,
    pub refused: Vec<Refused>,
    /// The archives that were opened.
    pub unpacked: Vec<String>,
    /// The first reason why some or all of it could not be read.
    pub failure: Option<Failure>,
    /// Its program was pasted into a text box, which may have changed it.
    pub is_pasted: bool,
    /// What was typed into the course system's text box.
    text_box: Option<ReadmeFile>,
    used: Usage,
}

/// How much of its limits a submission has used.
#[derive(Default)]
struct Usage {
    bytes: u64,
    text_bytes: usize,
    data_bytes: u64,
    entries: usize,
    is_past_limit: bool,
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
            self.data.clear();
            self.refused.clear();
            self.failure = None;
        }
        self.failure.get_or_insert(Failure {
            path,
            is_inside_archive: false,
            cause,
        });
    }

    /// Once every file is in: the text box holds the program if no file does, or else a README.
    pub fn use_text_box(&mut self, assignment: &Assignment) {
        let Some(text_box) = self.text_box.take() else {
            return;
        };
        let is_source =
            |file: &TextFile| toolchain_for_file(&file.path, &assignment.toolchains).is_some();
        if !self.files.iter().any(is_source)
            && let Some(text) = &text_box.text
            && let Some(program) = pasted::as_program(text, assignment)
        {
            self.files.push(program);
            self.is_pasted = true;
            // The time of some other file says nothing of when the program was pasted.
            self.hand_in.file_time = None;
            return;
        }
        // A missing exercise may still be in it, and is then reviewed.
        if text_box
            .text
            .as_ref()
            .is_none_or(|text| text.contains(['(', '=', ';']))
        {
            self.others.push(text_box.path.clone());
        }
        self.readmes.push(text_box);
    }

    /// `nesting` is the number of archives around the entry.
    fn take(&mut self, entry: Entry, assignment: &Assignment, nesting: usize) -> Visited {
        let path = entry.path;
        let ignored = match entry.content {
            Content::Refused(_) => None,
            Content::Installed => Some(path.as_str()),
            // Its sources are the course's, and the provided copy is on the class path.
            _ if assignment.provides_jar(file_name(&path)) => Some(path.as_str()),
            _ if is_build_product(file_name(&path)) && !archive::is_junk(&path) => {
                Some(path.as_str())
            }
            _ => archive::junk_part(&path),
        };
        if let Some(part) = ignored {
            if self.ignored.len() < MAX_IGNORED_LISTED
                && !self.ignored.iter().any(|known| known == part)
            {
                self.ignored.push(part.to_owned());
            }
            return Ok(());
        }
        if !is_media(&path) {
            self.used.add_entry()?;
        }
        match entry.content {
            Content::Refused(reason) => self.refuse(path, reason),
            Content::Folder | Content::Installed => {}
            Content::Unreadable(cause) => return Err(cause),
            Content::File(reader) if archive::is_archive(&path) => {
                self.unpack(&path, reader, assignment, nesting)?;
            }
            Content::File(reader) => self.take_file(path, reader, assignment)?,
        }
        Ok(())
    }

    /// A README that is not read may name a partner, so it is not taken for missing.
    fn refuse(&mut self, path: String, reason: Refusal) {
        if is_named_readme(&path) {
            let path = path.clone();
            self.readmes.push(ReadmeFile { path, text: None });
        }
        self.refused.push(Refused { path, reason });
    }

    fn take_file(
        &mut self,
        path: String,
        reader: &mut dyn Read,
        assignment: &Assignment,
    ) -> Visited {
        let name = file_name(&path);
        if notebook::is_notebook(name) && assignment.toolchains.contains_key("python") {
            return self.take_notebook(&path, reader);
        }
        let is_source = toolchain_for_file(name, &assignment.toolchains).is_some();
        let is_readme = !is_source && is_named_readme(&path);
        let is_text_box = pasted::is_text_box(&path);
        // A program is sometimes saved with no extension, or as a text file.
        let may_be_source = regex!(r"(?i)^[^.]*(\.txt)*$").is_match(name);
        if !is_source && !is_readme && !is_text_box && !may_be_source {
            self.take_data(path, reader);
            return Ok(());
        }

        if is_readme || is_text_box {
            self.prose.push(path.clone());
        }
        if is_readme && assignment.readme.is_none() {
            return Ok(());
        }
        let max_bytes = if is_readme {
            MAX_DOCUMENT_BYTES
        } else {
            MAX_FILE_BYTES
        };
        let mut bytes = Vec::new();
        let read = reader.take(max_bytes + 1).read_to_end(&mut bytes);
        self.used.add_bytes(read.map_err(damaged)? as u64)?;
        let is_too_large = bytes.len() as u64 > max_bytes;
        let may_be_data = !is_source && !is_readme && !is_text_box;
        if is_too_large && may_be_data {
            self.take_data(path, &mut bytes.as_slice().chain(reader));
        } else if is_too_large {
            self.refuse(path, Refusal::LargerThanMib(max_bytes >> 20));
        } else if is_text_box {
            let text = pasted::typed_text(&path, &bytes);
            self.text_box = Some(ReadmeFile { path, text });
        } else if is_readme {
            let text = documents::plain_text(&path, &bytes);
            let text = text.filter(|text| text.len() as u64 <= MAX_FILE_BYTES);
            self.used.add_text(text.as_deref().unwrap_or_default())?;
            self.readmes.push(ReadmeFile { path, text });
        } else {
            let file = TextFile::new(&path, bytes);
            if is_source && !is_readable(&file.text) {
                return Err(FailureCause::NotText);
            }
            if kit_files::is_launcher(&file.text) {
                self.ignored.push(path);
                return Ok(());
            }
            if file.bytes.len() > MAX_NOTE_BYTES && !is_source_code(&file, assignment) {
                self.take_data(file.path, &mut file.bytes.as_slice());
                return Ok(());
            }
            self.keep_text(file)?;
        }
        Ok(())
    }

    fn take_notebook(&mut self, path: &str, reader: &mut dyn Read) -> Visited {
        let mut bytes = Vec::new();
        let read = reader.take(MAX_DOCUMENT_BYTES + 1).read_to_end(&mut bytes);
        self.used.add_bytes(read.map_err(damaged)? as u64)?;
        if bytes.len() as u64 > MAX_DOCUMENT_BYTES {
            self.refuse(
                path.to_owned(),
                Refusal::LargerThanMib(MAX_DOCUMENT_BYTES >> 20),
            );
            return Ok(());
        }
        match notebook::program(&decode(&bytes).0) {
            Some(program) => self.keep_text(TextFile::new(path, program.into_bytes()))?,
            // A missing exercise may be in it, and is then reviewed.
            None => self.others.push(path.to_owned()),
        }
        Ok(())
    }

    fn keep_text(&mut self, mut file: TextFile) -> Visited {
        let is_python = notebook::is_notebook(&file.path) || file.path.ends_with(".py");
        if is_python && let Some(plain) = notebook::plain_python(&file.text) {
            file = TextFile::new(&file.path, plain.into_bytes());
        }
        self.used.add_text(&file.text)?;
        self.files.push(file);
        Ok(())
    }

    fn take_data(&mut self, path: String, reader: &mut dyn Read) {
        if self.others.len() == MAX_ENTRIES {
            return;
        }
        match self.keep(&path, reader) {
            Some(file) => self.data.push(file),
            None => self.unread_data.push(path.clone()),
        }
        self.others.push(path);
    }

    fn keep(&mut self, path: &str, reader: &mut dyn Read) -> Option<KeptFile> {
        if self.data.len() == MAX_DATA_FILES {
            return None;
        }
        let room = MAX_DATA_BYTES.saturating_sub(self.used.data_bytes);
        let max_bytes = room.min(MAX_DATA_FILE_BYTES);
        let mut bytes = Vec::new();
        let read = reader.take(max_bytes + 1).read_to_end(&mut bytes);
        self.used.data_bytes += bytes.len() as u64;
        if read.is_err() || bytes.len() as u64 > max_bytes {
            return None;
        }
        KeptFile::new(path, &bytes)
    }

    fn unpack(
        &mut self,
        path: &str,
        reader: &mut dyn Read,
        assignment: &Assignment,
        nesting: usize,
    ) -> Visited {
        if nesting == MAX_NESTING {
            return Err(FailureCause::PastLimit(UploadLimit::NestedArchives(
                MAX_NESTING,
            )));
        }
        let mut copy = tempfile::spooled_tempfile(MAX_ARCHIVE_BYTES_IN_MEMORY);
        let copied = io::copy(&mut reader.take(MAX_BYTES - self.used.bytes + 1), &mut copy);
        self.used.add_bytes(copied.map_err(damaged)?)?;
        copy.rewind().map_err(failed)?;
        self.unpacked.push(path.to_owned());
        archive::visit_archive(io::BufReader::new(copy), MAX_BYTES, &mut |mut entry| {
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

fn is_named_readme(path: &str) -> bool {
    regex!(r"(?i)read[ _.-]?me").is_match(file_name(path))
}

pub fn is_media(path: &str) -> bool {
    let endings =
        regex!(r"(?i)\.(avi|bmp|gif|heic|jpe?g|m4a|mkv|mov|mp3|mp4|ogg|png|svg|wav|web[mp])$");
    endings.is_match(path) && !is_named_readme(path)
}

/// The model solution, as if it had been handed in.
pub fn read_solution(assignment: &Assignment) -> Upload {
    let mut upload = Upload::named("solution".into());
    for (path, bytes) in &assignment.files.by_path {
        if let Some(path) = path.strip_prefix("solution/") {
            upload.add(Entry::file(path, &mut bytes.as_slice()), assignment);
        }
    }
    upload
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::intake::archive::zip_of;

    fn upload_of(name: &str, mut bytes: &[u8]) -> Upload {
        let assignment = Assignment::load(Path::new("cs112-hw2")).unwrap();
        let mut upload = Upload::default();
        upload.add(Entry::file(name, &mut bytes), &assignment);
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
    fn a_kit_that_is_handed_in_is_ignored() {
        let launcher = include_bytes!("../kit/runners/java/Check.java");
        let files = [
            ("Check.java", launcher.to_vec()),
            ("self-check-files/python/kit_main.py", b"print(1)".to_vec()),
            ("Main.java", b"class Main {}".to_vec()),
        ];
        let upload = upload_of("hw.zip", &zip_of(&files));
        assert_eq!(upload.files.len(), 1);
        assert_eq!(
            upload.ignored,
            ["hw.zip/Check.java", "hw.zip/self-check-files"]
        );
    }

    #[test]
    fn media_and_ignored_folders_use_up_no_limit() {
        let mut files = vec![("demo.mp4".to_owned(), vec![0; 60 << 20])];
        for number in 0..=MAX_ENTRIES {
            files.push((format!("node_modules/m{number}.java"), Vec::new()));
            files.push((format!("sprites/{number}.png"), Vec::new()));
        }
        files.push(("Main.java".into(), b"class Main {}".into()));
        let upload = upload_of("hw.zip", &zip_of(&files));
        assert_eq!(upload.failure, None);
        assert_eq!(upload.files[0].path, "hw.zip/Main.java");
        assert_eq!(upload.ignored, ["hw.zip/node_modules"]);
    }

    #[test]
    fn a_readme_may_have_a_large_picture_but_not_endless_text() {
        let body = b"<w:p><w:t>Ada Example 4021</w:t></w:p>".to_vec();
        let parts = [
            ("word/media/1.png", vec![7; 3 << 20]),
            ("word/document.xml", body),
        ];
        let upload = upload_of("README.docx", &zip_of(&parts));
        assert_eq!(
            upload.readmes[0].text.as_deref(),
            Some("Ada Example 4021\n")
        );
        assert_eq!(
            upload_of("README.txt", &vec![b'x'; 2 << 20]).readmes[0].text,
            None
        );
    }

    #[test]
    fn a_program_that_may_be_central_european_is_in_an_uncertain_encoding() {
        let czech = encoding_rs::WINDOWS_1250
            .encode("print(\"Součet čísel je příliš velký\");")
            .0;
        assert!(
            upload_of("Main.java", &czech).files[0]
                .uncertain_encoding()
                .is_some()
        );
        let western = upload_of("Main.java", b"// Jos\xe9 Muestra");
        assert_eq!(western.files[0].uncertain_encoding(), None);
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
