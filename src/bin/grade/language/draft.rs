//! The copy of a source file while it is being repaired. The submission itself is never changed.

use std::cell::OnceCell;

use super::outline::Outline;
use crate::model::Repair;
use crate::text::file_name;

pub struct Draft<'a> {
    /// As it was handed in.
    pub path: &'a str,
    /// As they were handed in.
    pub bytes: &'a [u8],
    /// What the text was decoded from, unless that is plain UTF-8.
    pub encoding: Option<&'static str>,
    /// Of the copy.
    pub name: String,
    /// What the toolchain is given, where that is not the text in UTF-8.
    pub build_bytes: Option<Vec<u8>>,
    pub repairs: Vec<Repair>,
    text: String,
    /// It is read when it is first needed, so that a file is parsed again only after a change.
    outline: OnceCell<Outline>,
}

impl<'a> Draft<'a> {
    pub fn new(path: &'a str, bytes: &'a [u8], text: &str, encoding: Option<&'static str>) -> Self {
        Self {
            path,
            bytes,
            encoding,
            name: file_name(path).to_owned(),
            build_bytes: None,
            repairs: Vec::new(),
            text: text.to_owned(),
            outline: OnceCell::new(),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// With its last slash, or empty at the top of the submission.
    pub(super) fn folder(&self) -> &'a str {
        match self.path.rfind('/') {
            Some(slash) => &self.path[..=slash],
            None => "",
        }
    }

    pub(super) fn set_text(&mut self, text: String) {
        if text != self.text {
            self.text = text;
            self.outline = OnceCell::new();
        }
    }

    pub(super) fn outline(&self, read: impl FnOnce(&str) -> Outline) -> &Outline {
        self.outline.get_or_init(|| read(&self.text))
    }
}

/// A path that would not find its file here. Only the toolchain is given the other, and all that
/// people read has the student's own text.
#[derive(Clone)]
pub struct Correction {
    pub written: String,
    pub meant: String,
}

/// A file of the submission, in any language, that another may ask for by name.
pub struct Neighbour {
    /// As it was handed in.
    pub path: String,
    /// The same folder, with the name of the copy.
    pub path_of_copy: String,
}

impl Neighbour {
    pub fn of(draft: &Draft) -> Self {
        Self {
            path: draft.path.to_owned(),
            path_of_copy: format!("{}{}", draft.folder(), draft.name),
        }
    }
}
