//! Moodle's names, as folders or flat. A group's are like a student's, with the group's own number.

use super::claim::Claim;
use crate::results::{Platform, Uploader};
use crate::text::regex;

pub fn claim(path: &str) -> Option<Claim> {
    let pattern =
        regex!(r"(?s)^([^/]*?)((?:_\d+)?)_assignsubmission_(file|onlinetext)(_?/|_)(.*)$");
    let (_, [name, number, kind, separator, file]) = pattern.captures(path)?.extract();
    let uploader = Uploader {
        attachment: None,
        platform: Platform::Moodle,
        name: name.to_owned(),
        account: number.trim_start_matches('_').to_owned(),
        prefix: format!("{name}{number}_assignsubmission_file{separator}"),
    };
    Some(Claim {
        // Online text carries the time of the download.
        time: (kind == "onlinetext").then_some(0),
        ..Claim::by(uploader, file)
    })
}
