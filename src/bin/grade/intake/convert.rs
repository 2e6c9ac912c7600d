//! Turns a PDF into text, or a 7z archive into a zip, in a process of its own.
//!
//! Neither reader limits its own stack, memory or time. One damaged file must not take the rest of
//! the class down with it, so `grade` starts itself again to read it, and lets the kernel stop it.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::AsFd;
use std::process::{Command, ExitCode, Stdio};

use rustix::process::{Resource, Rlimit, setrlimit};
use sevenz_rust2::{Archive, ArchiveReader, Password};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::failure::{damaged, failed};
use crate::own_program::own_program;
use crate::results::FailureCause;

pub const SUBCOMMAND: &str = "--convert-file";
const ENCRYPTED: u8 = 3;
const MOST_MEMORY_BYTES: u64 = 1 << 30;

#[derive(Clone, Copy)]
pub enum Format {
    Pdf,
    SevenZip,
}

impl Format {
    fn name(self) -> &'static str {
        match self {
            Self::Pdf => "pdf",
            Self::SevenZip => "7z",
        }
    }

    /// The most seconds of CPU, and the most bytes written.
    fn limits(self) -> (u64, u64) {
        match self {
            Self::Pdf => (20, 4 << 20),
            Self::SevenZip => (120, 1 << 30),
        }
    }
}

/// A nameless temporary file with the result, ready to be read.
pub fn convert(format: Format, source: &mut dyn Read) -> Result<File, FailureCause> {
    let mut input = tempfile::tempfile().map_err(failed)?;
    io::copy(source, &mut input).map_err(failed)?;
    input.rewind().map_err(failed)?;
    let mut output = tempfile::tempfile().map_err(failed)?;
    // Unit tests and the fuzzer are other programs, which cannot be started so.
    if cfg!(any(test, feature = "fuzz")) {
        convert_here(format, &input, &output)?;
    } else {
        let status = Command::new(own_program().map_err(failed)?)
            .args([SUBCOMMAND, format.name()])
            .stdin(input)
            .stdout(output.try_clone().map_err(failed)?)
            .stderr(Stdio::null())
            .status()
            .map_err(failed)?;
        match status.code() {
            Some(0) => {}
            Some(code) if code == i32::from(ENCRYPTED) => return Err(FailureCause::Encrypted),
            _ => return Err(damaged("or it is too large, or packed in an unusual way")),
        }
    }
    output.rewind().map_err(failed)?;
    Ok(output)
}

/// The process that [`convert`] starts. Its standard input and output are the two files.
pub fn main() -> anyhow::Result<ExitCode> {
    let is_pdf = std::env::args().nth(2).as_deref() == Some(Format::Pdf.name());
    let format = if is_pdf {
        Format::Pdf
    } else {
        Format::SevenZip
    };
    let (seconds, bytes) = format.limits();
    for (resource, most) in [
        (Resource::Cpu, seconds),
        (Resource::Fsize, bytes),
        (Resource::Data, MOST_MEMORY_BYTES),
        (Resource::Core, 0),
    ] {
        let (current, maximum) = (Some(most), Some(most));
        // This fails where the limit is lower already, and for memory on macOS.
        let _ = setrlimit(resource, Rlimit { current, maximum });
    }
    let input = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    let output = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    Ok(match convert_here(format, &input, &output) {
        Ok(()) => ExitCode::SUCCESS,
        Err(FailureCause::Encrypted) => ExitCode::from(ENCRYPTED),
        Err(_) => ExitCode::FAILURE,
    })
}

fn convert_here(format: Format, mut input: &File, mut output: &File) -> Result<(), FailureCause> {
    match format {
        Format::Pdf => {
            let mut bytes = Vec::new();
            input.read_to_end(&mut bytes).map_err(failed)?;
            let text = pdf_extract::extract_text_from_mem(&bytes).map_err(damaged)?;
            output.write_all(text.as_bytes()).map_err(failed)
        }
        Format::SevenZip => repack(input, output).map_err(|error| match error {
            sevenz_rust2::Error::UnsupportedCompressionMethod(method) if method.contains("AES") => {
                FailureCause::Encrypted
            }
            error => damaged(error),
        }),
    }
}

fn repack(input: &File, output: &File) -> Result<(), sevenz_rust2::Error> {
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let mut zip = ZipWriter::new(io::BufWriter::new(output));
    let mut input = io::BufReader::new(input);
    let mut archive = Archive::read(&mut input, &Password::empty())?;
    for entry in archive.files.iter().filter(|entry| !entry.has_stream) {
        let slash = if entry.is_directory { "/" } else { "" };
        let name = format!("{}{slash}", entry.name);
        zip.start_file(name, options).map_err(io::Error::from)?;
    }
    keep_only_entries_with_data(&mut archive);

    let mut unread = archive.files.len();
    let mut reader = ArchiveReader::from_archive(archive, input, Password::empty());
    reader.set_thread_count(1);
    reader.for_each_entries(|entry, content| {
        zip.start_file(&entry.name, options)
            .map_err(io::Error::from)?;
        io::copy(content, &mut zip)?;
        unread -= 1;
        Ok(true)
    })?;
    if unread > 0 {
        return Err(sevenz_rust2::Error::FileNotFound);
    }
    Ok(zip.finish().map_err(io::Error::from)?.flush()?)
}

/// The reader counts a folder or an empty file in the middle of a block as one of the block's
/// files, and so stops before the last ones without an error.
fn keep_only_entries_with_data(archive: &mut Archive) {
    let files = &archive.files;
    let map = &mut archive.stream_map;
    for first in &mut map.block_first_file_index {
        *first = files[..*first]
            .iter()
            .filter(|file| file.has_stream)
            .count();
    }
    let mut have_data = files.iter().map(|file| file.has_stream);
    map.file_block_index
        .retain(|_| have_data.next() == Some(true));
    archive.files.retain(|file| file.has_stream);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_after_a_folder_or_an_empty_file_are_not_lost() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/saved-files/echo.7z");
        let repacked = convert(Format::SevenZip, &mut File::open(path).unwrap()).unwrap();
        let mut zip = zip::ZipArchive::new(repacked).unwrap();
        let mut text = |name| io::read_to_string(zip.by_name(name).unwrap()).unwrap();
        assert!(text("hw/README.txt").starts_with("We pledge"));
        assert_eq!(text("hw/src/__init__.py"), "");
        assert!(text("hw/src/echo.py").starts_with("import sys"));
    }
}
