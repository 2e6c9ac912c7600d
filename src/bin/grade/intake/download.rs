//! Whose file is whose, by the names that course systems give to the entries of a download.
//!
//! | System     | An entry's name                                    |
//! |------------|----------------------------------------------------|
//! | Moodle     | `Ada Example_123_assignsubmission_file/Main.java`  |
//! | Canvas     | `exampleada_LATE_4021_99900_Main.java`             |
//! | Blackboard | `HW 2_ada_attempt_2026-09-24-21-26-05_Main.java`   |
//! | None       | `ada/Main.java` or `ada.zip`                       |

use std::collections::{BTreeMap, BTreeSet};

use super::archive::{archive_stem, is_archive};
use super::gradescope;
use crate::model::{Platform, SetAsideReason, Uploader};
use crate::text::regex;

/// An entry's submission, and its path inside that.
#[derive(Default)]
pub struct Claim {
    /// The same for all of one submission's entries.
    pub key: String,
    pub id: String,
    pub path: String,
    pub uploader: Option<Uploader>,
    pub late: bool,
    /// From the name, when that tells.
    pub time: Option<i64>,
    /// It is Blackboard's note of an attempt, which has the student's name.
    pub is_receipt: bool,
}

impl Claim {
    fn by(uploader: Uploader, path: &str) -> Self {
        Self {
            key: format!("/{:?}/{}", uploader.platform, uploader.account),
            id: format!("{}_{}", uploader.name, uploader.account),
            path: path.to_owned(),
            uploader: Some(uploader),
            ..Self::default()
        }
    }
}

/// What the names of a whole download show.
pub struct Layout {
    /// The folders around the whole class, with a final slash.
    pub wrapper: String,
    is_canvas: bool,
    /// What Blackboard puts before each user's name.
    title: String,
    /// The time of the latest Blackboard attempt, by its stem.
    latest_attempts: BTreeMap<String, i64>,
}

impl Layout {
    /// The paths of folders end with a slash.
    pub fn recognise(paths: &[String], is_archive: bool) -> Self {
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
        let latest_attempts = latest_attempts(&names);
        // A student may name one archive as Canvas does by chance, but not half of a class.
        let from_canvas = names.iter().filter(|name| canvas(name).is_some()).count();
        Self {
            wrapper,
            is_canvas: 2 * from_canvas >= names.len().max(1),
            title: shared_title(&latest_attempts),
            latest_attempts,
        }
    }

    /// With `may_be_loose`, a file in no folder or archive is a submission by itself.
    pub fn claim(
        &self,
        path: &str,
        is_folder: bool,
        may_be_loose: bool,
    ) -> Result<Claim, SetAsideReason> {
        if let Some(claim) = moodle(path, is_folder) {
            return Ok(claim);
        }
        if self.is_canvas
            && !is_folder
            && let Some(claim) = canvas(path)
        {
            return Ok(claim);
        }
        if let Some(attempt) = blackboard(path)
            && let Some(&latest) = self.latest_attempts.get(attempt.stem)
        {
            if attempt.time < latest {
                return Err(SetAsideReason::EarlierAttempt);
            }
            return Ok(self.claim_attempt(&attempt, path));
        }
        plain(path, is_folder, may_be_loose)
    }

    fn claim_attempt(&self, attempt: &Attempt, path: &str) -> Claim {
        let user = attempt
            .stem
            .strip_prefix(&self.title)
            .unwrap_or(attempt.stem);
        let uploader = Uploader {
            platform: Platform::Blackboard,
            name: user.to_owned(),
            account: user.to_owned(),
            prefix: attempt.stem.to_owned(),
        };
        Claim {
            id: user.to_owned(),
            time: Some(attempt.time),
            is_receipt: attempt.file.is_none(),
            ..Claim::by(uploader, attempt.file.unwrap_or(path))
        }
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
    if moodle(folder, true).is_some() {
        return false;
    }
    if inside.iter().any(|path| has_a_systems_name(path)) {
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

/// Whether a course system named the path, or what lies below any of its folders.
fn has_a_systems_name(mut path: &str) -> bool {
    loop {
        if path == gradescope::METADATA
            || moodle(path, false).is_some()
            || blackboard(path).is_some()
            || canvas(path).is_some()
        {
            return true;
        }
        match path.split_once('/') {
            Some((_, below)) => path = below,
            None => return false,
        }
    }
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
        Ok(claim(top.split('.').next().unwrap_or(top), top))
    } else {
        Err(SetAsideReason::LooseFile)
    }
}

fn moodle(path: &str, is_folder: bool) -> Option<Claim> {
    let path = if is_folder {
        format!("{}/", path.trim_end_matches('/'))
    } else {
        path.to_owned()
    };
    let pattern = regex!(r"(?s)^([^/]*?)_(\d+)_assignsubmission_(?:file|onlinetext)(_?/|_)(.*)$");
    let (_, [name, account, separator, file]) = pattern.captures(&path)?.extract();
    let uploader = Uploader {
        platform: Platform::Moodle,
        name: name.to_owned(),
        account: account.to_owned(),
        prefix: format!("{name}_{account}_assignsubmission_file{separator}"),
    };
    Some(Claim::by(uploader, file.trim_end_matches('/')))
}

fn canvas(path: &str) -> Option<Claim> {
    // A name may end in a digit or two (`team_1`), so long numbers are looked for first.
    let patterns = [
        regex!(r"^(anon)_((?:LATE_)?)([[:alnum:]]+)_(\d+)_([^/]+)$"),
        regex!(r"^([^/]+?)_((?i:LATE_)?)(\d{3,})_(\d{3,})_([^/]+)$"),
        regex!(r"^([^/]+?)_((?i:LATE_)?)(\d+)_(\d+)_([^/]+)$"),
        regex!(r"^([^/]+?)_((?i:LATE_)?)(\d+)_()((?:text|link)\.html)$"),
    ];
    let parts = patterns.iter().find_map(|pattern| pattern.captures(path))?;
    let (_, [name, late_mark, account, attachment, file]) = parts.extract();
    let uploader = Uploader {
        platform: Platform::Canvas,
        name: name.to_owned(),
        account: account.to_owned(),
        prefix: name.to_owned(),
    };
    Some(Claim {
        late: !late_mark.is_empty(),
        // Attachments are numbered in the order in which they arrive.
        time: Some(attachment.parse().unwrap_or(0)),
        ..Claim::by(uploader, file)
    })
}

/// What the name of one of Blackboard's files says.
struct Attempt<'a> {
    /// The assignment's title and the user's name, which nothing in one name tells apart.
    stem: &'a str,
    time: i64,
    /// The file's own name. The receipt has none.
    file: Option<&'a str>,
}

fn blackboard(path: &str) -> Option<Attempt<'_>> {
    let pattern = regex!(r"^([^/]+?)_attempt_([0-9]{4}(?:-[0-9]{2}){5})(?:_(.+)|\.txt)$");
    let parts = pattern.captures(path)?;
    Some(Attempt {
        stem: parts.get(1)?.as_str(),
        time: parts[2].replace('-', "").parse().ok()?,
        file: parts.get(3).map(|file| file.as_str()),
    })
}

fn latest_attempts(names: &BTreeSet<&str>) -> BTreeMap<String, i64> {
    let mut latest = BTreeMap::new();
    for attempt in names.iter().filter_map(|name| blackboard(name)) {
        let time = latest
            .entry(attempt.stem.to_owned())
            .or_insert(attempt.time);
        *time = attempt.time.max(*time);
    }
    latest
}

/// The longest start of all the stems that ends with an underscore.
fn shared_title(attempts: &BTreeMap<String, i64>) -> String {
    let first = attempts.keys().next().map_or("", String::as_str);
    for (underscore, _) in first.rmatch_indices('_') {
        let title = &first[..=underscore];
        if attempts.keys().all(|stem| stem.starts_with(title)) {
            return title.to_owned();
        }
    }
    String::new()
}

/// Fills in the student's name from a Blackboard receipt: `Name: Ada Example (ada)`.
pub fn read_receipt(text: &str, uploader: &mut Uploader) {
    if let Some(parts) = regex!(r"(?m)^[^:\n]+:\s*(.+?)\s*\(([^()\n]+)\)\s*$").captures(text) {
        uploader.name = parts[1].to_owned();
        uploader.account = parts[2].to_owned();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks what becomes of each path of a zip: `id: path inside`, or why it is set aside.
    fn assert_sorted(download: &[(&str, &str)]) {
        let paths: Vec<String> = download.iter().map(|(path, _)| path.to_string()).collect();
        let layout = Layout::recognise(&paths, true);
        for (path, expected) in download {
            let found = match layout.claim(&path[layout.wrapper.len()..], false, false) {
                Ok(claim) if claim.is_receipt => format!("{}: receipt", claim.id),
                Ok(claim) if claim.late => format!("{}, late: {}", claim.id, claim.path),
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
