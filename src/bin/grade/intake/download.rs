//! Whose file is whose, by the names that course systems give to the entries of a download.

use std::collections::{BTreeMap, BTreeSet};

use super::archive::{archive_stem, is_archive};
use super::gradescope;
use crate::model::{Platform, Uploader};
use crate::text::regex;

/// An entry's submission, and its path inside that.
pub struct Claim {
    /// The same for all of one submission's entries.
    pub key: String,
    pub id: String,
    pub path: String,
    pub uploader: Option<Uploader>,
    pub late: bool,
    /// From the name, when that tells.
    pub time: Option<i64>,
    /// Blackboard's note of an attempt, which has the student's name.
    pub is_receipt: bool,
}

pub struct Layout {
    /// A folder around the whole class, with its slash.
    pub wrapper: String,
    is_canvas: bool,
    /// What Blackboard puts before each user's name.
    title: String,
    /// Blackboard's latest attempt for each user.
    latest: BTreeMap<String, i64>,
}

impl Layout {
    /// Folders' paths end with a slash. A zip of a plain class usually has a wrapper; a folder that
    /// holds one folder is a class of one.
    pub fn recognise(paths: &[String], in_archive: bool) -> Self {
        let mut wrapper = String::new();
        loop {
            let inside: Vec<&str> = paths
                .iter()
                .filter_map(|path| path.strip_prefix(&wrapper))
                .collect();
            let tops: BTreeSet<&str> = inside
                .iter()
                .filter_map(|path| path.split_inclusive('/').next())
                .collect();
            match Vec::from_iter(&tops)[..] {
                [only]
                    if only.ends_with('/')
                        && is_wrapper(only, &inside, in_archive && wrapper.is_empty()) =>
                {
                    wrapper += only;
                }
                _ => return Self::of(wrapper, &tops),
            }
        }
    }

    fn of(wrapper: String, tops: &BTreeSet<&str>) -> Self {
        let mut latest = BTreeMap::new();
        for (stem, time, _) in tops.iter().filter_map(|name| blackboard(name)) {
            latest
                .entry(stem.to_owned())
                .and_modify(|latest: &mut i64| *latest = time.max(*latest))
                .or_insert(time);
        }
        let first = latest.keys().next().map_or("", String::as_str);
        let mut titles = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
        let title = titles
            .find(|title| latest.keys().all(|stem| stem.starts_with(title)))
            .unwrap_or_default()
            .to_owned();
        // A student may name one archive like this by chance, but not most of a class.
        let is_canvas =
            2 * tops.iter().filter(|name| canvas(name).is_some()).count() >= tops.len().max(1);
        Self {
            wrapper,
            is_canvas,
            title,
            latest,
        }
    }

    /// `Err` has the reason for setting the entry aside. `is_program` says which loose files are submissions.
    pub fn claim(
        &self,
        path: &str,
        is_folder: bool,
        is_program: impl Fn(&str) -> bool,
    ) -> Result<Claim, &'static str> {
        let (top, rest) = path.split_once('/').unwrap_or((path, ""));
        if let Some(claim) = moodle(path, is_folder)
            .or_else(|| canvas(path).filter(|_| self.is_canvas && !is_folder))
        {
            return Ok(claim);
        }
        if let Some((stem, time, file)) =
            blackboard(path).filter(|(stem, ..)| self.latest.contains_key(*stem))
        {
            if time < self.latest[stem] {
                return Err("an earlier attempt; the latest one counts");
            }
            let user = stem.strip_prefix(&self.title).unwrap_or(stem);
            let claim = by_uploader(Platform::Blackboard, user, user, stem, file.unwrap_or(path));
            return Ok(Claim {
                id: user.to_owned(),
                time: Some(time),
                is_receipt: file.is_none(),
                ..claim
            });
        }
        let (id, path) = match archive_stem(top) {
            _ if is_folder || !rest.is_empty() => (top, rest),
            Some(stem) => (stem, top),
            None if is_program(top) => (top.split_once('.').map_or(top, |(stem, _)| stem), top),
            None => return Err("a loose file, in no student's folder or archive"),
        };
        let (key, id, path) = (top.to_owned(), id.to_owned(), path.to_owned());
        Ok(Claim {
            key,
            id,
            path,
            uploader: None,
            late: false,
            time: None,
            is_receipt: false,
        })
    }
}

fn is_wrapper(folder: &str, paths: &[&str], likely: bool) -> bool {
    let inside = || {
        paths
            .iter()
            .filter_map(|path| path.strip_prefix(folder))
            .filter(|path| !path.is_empty())
    };
    let from_a_system = |path: &str| {
        path == gradescope::METADATA
            || moodle(path, false).is_some()
            || blackboard(path).is_some()
            || canvas(path).is_some()
    };
    let could_be_a_student = |path: &str| path.contains('/') || is_archive(path);
    let students: BTreeSet<&str> = inside()
        .filter(|it| could_be_a_student(it))
        .filter_map(|it| it.split('/').next())
        .collect();
    let loose = inside().filter(|path| !could_be_a_student(path)).count();
    moodle(folder, true).is_none()
        && (inside().flat_map(tails).any(from_a_system)
            || (likely && students.len() > loose.max(1)))
}

/// A path, and what is left of it below each of its folders.
fn tails(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| Some(path.split_once('/')?.1))
}

fn by_uploader(platform: Platform, name: &str, account: &str, prefix: &str, path: &str) -> Claim {
    Claim {
        key: format!("/{platform:?}/{account}"),
        id: format!("{name}_{account}"),
        path: path.to_owned(),
        uploader: Some(Uploader {
            platform,
            name: name.into(),
            account: account.into(),
            prefix: prefix.into(),
        }),
        late: false,
        time: None,
        is_receipt: false,
    }
}

fn moodle(path: &str, is_folder: bool) -> Option<Claim> {
    let path = if is_folder {
        format!("{}/", path.trim_end_matches('/'))
    } else {
        path.to_owned()
    };
    let parts = regex!(r"(?s)^([^/]*?)_(\d+)_assignsubmission_(?:file|onlinetext)(_?/|_)(.*)$")
        .captures(&path)?;
    let prefix = format!(
        "{}_{}_assignsubmission_file{}",
        &parts[1], &parts[2], &parts[3]
    );
    Some(by_uploader(
        Platform::Moodle,
        &parts[1],
        &parts[2],
        &prefix,
        parts[4].trim_end_matches('/'),
    ))
}

fn canvas(path: &str) -> Option<Claim> {
    // A name may end in a digit or two (`team_1`), so long numbers are looked for first.
    let patterns = [
        regex!(r"^(anon)_(LATE_)?([[:alnum:]]+)_(\d+)_([^/]+)$"),
        regex!(r"^([^/]+?)_((?i:LATE_))?(\d{3,})_(\d{3,})_([^/]+)$"),
        regex!(r"^([^/]+?)_((?i:LATE_))?(\d+)_(\d+)_([^/]+)$"),
        regex!(r"^([^/]+?)_((?i:LATE_))?(\d+)_()((?:text|link)\.html)$"),
    ];
    let parts = patterns
        .into_iter()
        .find_map(|pattern| pattern.captures(path))?;
    let claim = by_uploader(Platform::Canvas, &parts[1], &parts[3], &parts[1], &parts[5]);
    // Attachments are numbered in the order in which they arrive.
    Some(Claim {
        late: parts.get(2).is_some(),
        time: Some(parts[4].parse().unwrap_or(0)),
        ..claim
    })
}

/// The title and user, the attempt's time, and the file's own name unless it is the receipt.
fn blackboard(path: &str) -> Option<(&str, i64, Option<&str>)> {
    let parts =
        regex!(r"^([^/]+?)_attempt_([0-9]{4}(?:-[0-9]{2}){5})(?:_(.+)|\.txt)$").captures(path)?;
    Some((
        parts.get(1)?.as_str(),
        parts[2].replace('-', "").parse().ok()?,
        parts.get(3).map(|file| file.as_str()),
    ))
}

/// Fills in the student's name from a Blackboard receipt.
pub fn read_receipt(text: &str, uploader: &mut Uploader) {
    if let Some(parts) = regex!(r"(?m)^[^:\n]+:\s*(.+?)\s*\(([^()\n]+)\)\s*$").captures(text) {
        (uploader.name, uploader.account) = (parts[1].to_owned(), parts[2].to_owned());
    }
}
