//! What the names of a whole download show: which system it is from, and how it is wrapped.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::claim::Claim;
use super::{blackboard, brightspace, canvas, moodle};
use crate::intake::archive::{archive_stem, is_archive};
use crate::intake::gradescope;
use crate::results::SetAsideReason;

/// Where a class came from.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Origin {
    Moodle,
    Canvas,
    Brightspace,
    Blackboard,
    Gradescope,
    // A comment for `--help` would put each value on a line of its own. This is a folder, an
    // archive or a file for each submission.
    Folders,
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

pub struct Layout {
    /// The folders around the whole class, with a final slash.
    pub wrapper: String,
    pub origin: Origin,
    /// What Blackboard puts before each user's name.
    title: String,
    /// The time of each submission's latest attempt, by its key.
    latest_attempts: BTreeMap<String, i64>,
}

impl Layout {
    /// The paths of folders end with a slash. An `origin` that is given is not questioned.
    pub fn recognise(paths: &[String], is_archive: bool, origin: Option<Origin>) -> Self {
        let mut wrapper = String::new();
        let mut paths: Vec<&str> = paths.iter().map(String::as_str).collect();
        while let Some(folder) = only_folder(&paths) {
            // A zip of a plain class usually has a wrapper, but a folder that holds one folder is
            // a class of one.
            let expects_wrapper = is_archive && wrapper.is_empty();
            let inside = paths_inside(folder, &paths);
            if !is_wrapper(folder, &inside, expects_wrapper) {
                break;
            }
            wrapper += folder;
            paths = inside;
        }

        let names = top_names(&paths);
        let mut layout = Self {
            wrapper,
            origin: origin.unwrap_or_else(|| origin_of(&names)),
            title: blackboard::shared_title(&names),
            latest_attempts: BTreeMap::new(),
        };
        for name in names {
            if let Some(claim) = layout.systems_claim(name)
                && let Some(time) = claim.time
                && claim.is_attempt
            {
                let latest = layout.latest_attempts.entry(claim.key).or_insert(time);
                *latest = time.max(*latest);
            }
        }
        layout
    }

    /// With `may_be_loose`, a file in no folder or archive is a submission by itself.
    pub fn claim(
        &self,
        path: &str,
        is_folder: bool,
        may_be_loose: bool,
    ) -> Result<Claim, SetAsideReason> {
        let slash = if is_folder { "/" } else { "" };
        match self.systems_claim(&format!("{path}{slash}")) {
            Some(claim) => Ok(claim),
            None => plain(path, is_folder, may_be_loose),
        }
    }

    /// Whether the same student made a later attempt.
    pub fn is_outdated(&self, claim: &Claim) -> bool {
        claim.is_attempt && claim.time.as_ref() < self.latest_attempts.get(&claim.key)
    }

    fn systems_claim(&self, path: &str) -> Option<Claim> {
        match self.origin {
            Origin::Moodle => moodle::claim(path),
            Origin::Canvas => canvas::claim(path),
            Origin::Brightspace => brightspace::claim(path),
            Origin::Blackboard => blackboard::claim(path, &self.title),
            Origin::Gradescope | Origin::Folders => None,
        }
    }
}

/// Nobody writes the other systems' names by chance, so one of those is enough.
fn origin_of(names: &BTreeSet<&str>) -> Origin {
    let has = |claim: fn(&str) -> Option<Claim>| names.iter().any(|name| claim(name).is_some());
    if names.contains(gradescope::METADATA) {
        Origin::Gradescope
    } else if has(moodle::claim) {
        Origin::Moodle
    } else if has(brightspace::claim) {
        Origin::Brightspace
    } else if has(|name| blackboard::claim(name, "")) {
        Origin::Blackboard
    } else if canvas::is_download(names) {
        Origin::Canvas
    } else {
        Origin::Folders
    }
}

/// The first part of a path.
pub fn top(path: &str) -> &str {
    path.split('/').next().unwrap_or_default()
}

/// The names at the top. Those of folders end with a slash.
fn top_names<'a>(paths: &[&'a str]) -> BTreeSet<&'a str> {
    paths
        .iter()
        .filter_map(|path| path.split_inclusive('/').next())
        .collect()
}

fn only_folder<'a>(paths: &[&'a str]) -> Option<&'a str> {
    match Vec::from_iter(top_names(paths))[..] {
        [only] if only.ends_with('/') => Some(only),
        _ => None,
    }
}

fn paths_inside<'a>(folder: &str, paths: &[&'a str]) -> Vec<&'a str> {
    let mut inside: Vec<&str> = paths
        .iter()
        .filter_map(|path| path.strip_prefix(folder))
        .collect();
    inside.retain(|path| !path.is_empty());
    inside
}

/// Whether a folder holds the class, and not one student's files. Unless a wrapper is expected,
/// only a course system's names inside it can show that.
fn is_wrapper(folder: &str, inside: &[&str], expects_wrapper: bool) -> bool {
    if moodle::claim(folder)
        .or(brightspace::claim(folder))
        .is_some()
    {
        return false;
    }
    if holds_a_download(inside) {
        return true;
    }
    let mut students = BTreeSet::new();
    let mut loose_files = 0;
    for path in inside {
        if path.contains('/') || is_archive(path) {
            students.insert(top(path));
        } else {
            loose_files += 1;
        }
    }
    expects_wrapper && students.len() > loose_files.max(1)
}

/// Whether these paths are a course system's, perhaps inside more folders.
fn holds_a_download(paths: &[&str]) -> bool {
    origin_of(&top_names(paths)) != Origin::Folders
        || only_folder(paths).is_some_and(|folder| holds_a_download(&paths_inside(folder, paths)))
}

/// A folder, an archive or a file that is named after its student.
fn plain(path: &str, is_folder: bool, may_be_loose: bool) -> Result<Claim, SetAsideReason> {
    let (top, rest) = path.split_once('/').unwrap_or((path, ""));
    let claim = |id: &str, path: &str| Claim {
        key: top.to_owned(),
        id: id.to_owned(),
        path: path.to_owned(),
        ..Claim::default()
    };
    if is_folder || !rest.is_empty() {
        Ok(claim(top, rest))
    } else if let Some(stem) = archive_stem(top) {
        Ok(claim(stem, top))
    } else if may_be_loose {
        let name = top.trim_end_matches(".txt");
        Ok(claim(
            name.rsplit_once('.').map_or(name, |(stem, _)| stem),
            top,
        ))
    } else {
        Err(SetAsideReason::LooseFile)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks what becomes of each path of a zip: `id: path inside`, or why it is set aside.
    fn assert_sorted(download: &[(&str, &str)]) {
        let paths: Vec<String> = download.iter().map(|(path, _)| path.to_string()).collect();
        let layout = Layout::recognise(&paths, true, None);
        for (path, expected) in download {
            let found = match layout.claim(&path[layout.wrapper.len()..], false, false) {
                Ok(claim) if layout.is_outdated(&claim) => "EarlierAttempt".into(),
                Ok(claim) if claim.is_receipt => format!("{}: receipt", claim.id),
                Ok(claim) if claim.late == Some(true) => {
                    format!("{}, late: {}", claim.id, claim.path)
                }
                Ok(claim) => format!("{}: {}", claim.id, claim.path),
                Err(reason) => format!("{reason:?}"),
            };
            assert_eq!(found, *expected, "{path}");
        }
    }

    #[test]
    fn moodle_in_each_of_its_layouts() {
        assert_sorted(&[
            (
                "Ada Example_123_assignsubmission_file/a.py",
                "Ada Example_123: a.py",
            ),
            (
                "Bob Sample_124_assignsubmission_file_/hw.zip",
                "Bob Sample_124: hw.zip",
            ),
            (
                "Group A_125_assignsubmission_file_a.py",
                "Group A_125: a.py",
            ),
            (
                "Teilnehmer_in_126_assignsubmission_file/src/a.py",
                "Teilnehmer_in_126: src/a.py",
            ),
            (
                "Zoë_127_assignsubmission_onlinetext/onlinetext.html",
                "Zoë_127: onlinetext.html",
            ),
            (
                "Default group_assignsubmission_file/a.py",
                "Default group: a.py",
            ),
            ("notes.pdf", "LooseFile"),
        ]);
        assert_sorted(&[(
            "Ada_123_assignsubmission_file/src/a.py",
            "Ada_123: src/a.py",
        )]);
    }

    #[test]
    fn canvas_with_late_marks_and_odd_names() {
        assert_sorted(&[
            (
                "hw/exampleada_LATE_4021_99900_a-1.py",
                "exampleada_4021, late: a-1.py",
            ),
            (
                "hw/samplebob_late_4022_99800_a.py",
                "samplebob_4022, late: a.py",
            ),
            (
                "hw/müller_lüd_2_4023_99700_a_1_2.py",
                "müller_lüd_2_4023: a_1_2.py",
            ),
            ("hw/anon_x7Kq2_99600_a.py", "anon_x7Kq2: a.py"),
            ("hw/LATE_anon_aB3xZ_99817_a.py", "anon_aB3xZ, late: a.py"),
            ("hw/anon_12345_text.html", "anon_12345: text.html"),
            ("hw/pretendcy_4024_text.html", "pretendcy_4024: text.html"),
        ]);
    }

    #[test]
    fn blackboard_takes_the_latest_attempt() {
        assert_sorted(&[
            (
                "HW_2_a_example_attempt_2026-09-23-21-26-05_a.py",
                "EarlierAttempt",
            ),
            (
                "HW_2_a_example_attempt_2026-09-24-21-26-05_a.py",
                "a_example: a.py",
            ),
            (
                "HW_2_a_example_attempt_2026-09-24-21-26-05.txt",
                "a_example: receipt",
            ),
            (
                "HW_2_b_example_attempt_2026-09-22-21-26-05_a.py",
                "b_example: a.py",
            ),
        ]);
    }

    #[test]
    fn brightspace_takes_the_latest_attempt_in_either_layout() {
        assert_sorted(&[
            (
                "12-67 - Ada Example - Sep 30, 2026 926 PM/a.py",
                "EarlierAttempt",
            ),
            (
                "12-67 - Ada Example - Oct 1, 2026 1026 AM/a.py",
                "Ada Example_12: a.py",
            ),
            (
                "13-67 - Mary-Jo Made - Oct 1, 2026 926 AM - a - b.py",
                "Mary-Jo Made_13: a - b.py",
            ),
            (
                "14-67 - Cy Mock - 1 okt 2026 926/a.py",
                "Cy Mock_14: 1 okt 2026 926/a.py",
            ),
            ("index.html", "LooseFile"),
        ]);
    }

    #[test]
    fn names_that_only_look_like_canvas_are_plain() {
        let classes = [
            ["lee_2026_10_05.py", "jones_2026_10_05.py"],
            ["lee_112_002_hw2.zip", "jones_113_002_hw2.zip"],
            ["lee_112_101_hw2.zip", "jones_112_102_hw2.zip"],
            ["Lee_4021_2_hw.zip", "Jones_4022_2_hw.zip"],
        ];
        for class in classes {
            let paths = class.map(String::from);
            assert_eq!(
                Layout::recognise(&paths, true, None).origin,
                Origin::Folders
            );
        }
    }

    #[test]
    fn a_plain_class_may_have_a_wrapper_and_one_name_like_canvas() {
        assert_sorted(&[
            ("cs112/ada/a.py", "ada: a.py"),
            ("cs112/bob.tar.gz", "bob: bob.tar.gz"),
            (
                "cs112/cy_112_002_hw.zip",
                "cy_112_002_hw: cy_112_002_hw.zip",
            ),
        ]);
        assert_sorted(&[("ada/a.py", "ada: a.py"), ("ada/lib/b.py", "ada: lib/b.py")]);
    }
}
