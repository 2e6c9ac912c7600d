//! A file of a submission that may be source code.

use crate::text::{decode, decode_names, is_uncertain};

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
    pub fn new(path: &str, bytes: Vec<u8>) -> Self {
        let (text, encoding) = decode(&bytes);
        Self {
            path: path.to_owned(),
            bytes,
            text,
            encoding,
        }
    }

    /// Its encoding, if that may be the wrong one. Points that it loses then need review.
    pub fn uncertain_encoding(&self) -> Option<&'static str> {
        // Most Central European letters are some other letter in Windows-1252.
        let may_be_central = || decode_names(&self.bytes).1 == Some("windows-1250");
        self.encoding
            .filter(|encoding| is_uncertain(encoding) || may_be_central())
    }
}
