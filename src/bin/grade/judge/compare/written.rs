//! Compares the files that a run wrote with those that the reference wrote.
//!
//! Text is compared as output is, and anything else byte for byte. A file that the reference
//! does not write is no concern of the case's.

use super::mismatch::Mismatch;
use super::{output as compare, signature};
use crate::assignment::{Compare, Expect};
use crate::model::DataFile;
use crate::results::{Problem, WrongFile};
use crate::text::decode;

/// The first expected file that is missing or wrong. `given` are the files that the run began with.
pub fn mismatch(
    compare: &Compare,
    expected: &[DataFile],
    written: &[DataFile],
    given: &[DataFile],
) -> Option<Mismatch> {
    // `only` picks answers out of a dialogue, and would hide most of a file.
    let compare = Compare {
        only: Vec::new(),
        ..compare.clone()
    };
    for wanted in expected {
        let actual = written
            .iter()
            .chain(given)
            .find(|file| file.path == wanted.path);
        if let Some(mismatch) = of_file(&compare, wanted, actual) {
            return Some(mismatch);
        }
    }
    None
}

fn of_file(compare: &Compare, wanted: &DataFile, actual: Option<&DataFile>) -> Option<Mismatch> {
    let path = &wanted.path;
    let new = |how: WrongFile, signature: &str| {
        let problem = Problem::WrongFile {
            path: path.clone(),
            how,
        };
        Mismatch::new(problem, format!("file {signature}"))
    };
    let Some(actual) = actual else {
        return Some(new(WrongFile::NotWritten, "not written"));
    };
    if actual.bytes == wanted.bytes {
        return None;
    }
    // Text has no zero bytes, and two different binary files might read as the same text.
    if wanted.bytes.contains(&0) {
        return Some(new(WrongFile::OtherBytes, "bytes"));
    }
    let expected = decode(&wanted.bytes).0;
    let actual = decode(&actual.bytes).0;
    let at = compare::difference(Expect::Output, compare, &expected, &actual)?;
    let how = WrongFile::OtherText(compare::describe(at, &expected, &actual));
    Some(Mismatch {
        difference: Some(at),
        expected: expected.clone(),
        actual: actual.clone(),
        ..new(how, &signature::of_output(&expected, &actual))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::WrongOutput;

    fn file(path: &str, bytes: &[u8]) -> DataFile {
        DataFile {
            path: path.into(),
            bytes: bytes.into(),
        }
    }

    fn how(expected: &[u8], written: &[DataFile]) -> Option<WrongFile> {
        let found = mismatch(&Compare::default(), &[file("out", expected)], written, &[])?;
        let Problem::WrongFile { how, .. } = found.problem else {
            panic!("another problem was found");
        };
        Some(how)
    }

    #[test]
    fn line_ends_and_other_files_are_free() {
        assert_eq!(
            how(b"1\n2\n", &[file("log", b"x"), file("out", b"1\r\n2")]),
            None
        );
    }

    #[test]
    fn a_missing_or_different_file_is_found() {
        assert_eq!(
            how(b"1\n", &[file("Out", b"1\n")]),
            Some(WrongFile::NotWritten)
        );
        let second_line = WrongFile::OtherText(WrongOutput::AtLine(2));
        assert_eq!(how(b"1\n2\n", &[file("out", b"1\n3\n")]), Some(second_line));
        assert_eq!(
            how(b"\0\n", &[file("out", b"\0\r\n")]),
            Some(WrongFile::OtherBytes)
        );
    }
}
