//! Blackboard's names, and the receipt that comes with each attempt.

use std::collections::BTreeSet;

use jiff::civil::DateTime;

use super::claim::Claim;
use crate::results::{Platform, Uploader, When};
use crate::text::regex;

/// `title` is what Blackboard puts before each user's name, which no single name shows.
pub fn claim(path: &str, title: &str) -> Option<Claim> {
    let pattern = regex!(r"^([^/]+?)_attempt_([0-9]{4}(?:-[0-9]{2}){5})(?:_(.+)|\.txt)$");
    let parts = pattern.captures(path)?;
    let stem = &parts[1];
    let user = stem.strip_prefix(title).unwrap_or(stem);
    let file = parts.get(3).map(|file| file.as_str());
    let uploader = Uploader {
        attachment: None,
        platform: Platform::Blackboard,
        name: user.to_owned(),
        account: user.to_owned(),
        prefix: stem.to_owned(),
    };
    Some(Claim {
        id: user.to_owned(),
        time: Some(parts[2].replace('-', "").parse().ok()?),
        recorded: DateTime::strptime("%Y-%m-%d-%H-%M-%S", &parts[2])
            .ok()
            .map(When::Clock),
        is_attempt: true,
        is_receipt: file.is_none(),
        ..Claim::by(uploader, file.unwrap_or(path))
    })
}

/// The longest start of all the names that ends with an underscore, before the user's name does.
pub fn shared_title(names: &BTreeSet<&str>) -> String {
    let stems: Vec<String> = names
        .iter()
        .filter_map(|name| Some(claim(name, "")?.id))
        .collect();
    let first = stems.first().map_or("", String::as_str);
    for (underscore, _) in first.rmatch_indices('_') {
        let title = &first[..=underscore];
        if stems.iter().all(|stem| stem.starts_with(title)) {
            return title.to_owned();
        }
    }
    String::new()
}

/// Fills in the student's name from a receipt: `Name: Ada Example (ada)`.
pub fn read_receipt(text: &str, uploader: &mut Uploader) {
    if let Some(parts) = regex!(r"(?m)^[^:\n]+:\s*(.+?)\s*\(([^()\n]+)\)\s*$").captures(text) {
        uploader.name = parts[1].to_owned();
        uploader.account = parts[2].to_owned();
    }
}
