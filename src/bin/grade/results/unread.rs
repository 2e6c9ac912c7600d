//! Why a part of a download, or of a submission, was not read.

use serde::{Deserialize, Serialize};

/// Why some or all of a submission could not be read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub path: String,
    /// The file lies in an archive of the submission's, whose other files were still read.
    pub is_inside_archive: bool,
    pub cause: FailureCause,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FailureCause {
    /// With the words of the library that found the damage.
    Damaged(String),
    /// It is named like an archive, but it is no zip, 7z, tar or tar.gz.
    UnknownArchive,
    /// It is a tar that breaks off, or a gzip file with something else in it.
    DamagedTar,
    Encrypted,
    /// It is named like source code, but it is binary, or UTF-16 without a byte-order mark.
    NotText,
    PastLimit(UploadLimit),
    /// With the words of the operating system or of a library.
    Other(String),
}

/// A limit on one submission, with its value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum UploadLimit {
    Files(usize),
    UnpackedMib(u64),
    TextMib(usize),
    NestedArchives(usize),
}

/// A file of a submission that was left unread on purpose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refused {
    pub path: String,
    pub reason: Refusal,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Refusal {
    /// A link, or a special file such as a device.
    Link,
    /// Its name in an archive is absolute, or has `..` in it.
    OutsideFolder,
    LargerThanMib(u64),
}

/// Why an entry of a download is part of no submission.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SetAsideReason {
    /// It is hidden, or an operating system left it.
    Junk,
    /// It lies in no student's folder or archive.
    LooseFile,
    /// The same student made a later attempt.
    EarlierAttempt,
    Refused(Refusal),
}
