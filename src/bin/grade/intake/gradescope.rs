//! What Gradescope says of submissions: in an export, and to an autograder.

use anyhow::{Context, Result};
use serde_json::Value;
use yaml_rust2::{Yaml, YamlLoader};

use super::dates;
use super::upload::Upload;
use crate::results::{HandIn, Student, When};
use crate::text::regex;

pub const METADATA: &str = "submission_metadata.yml";

/// An upload with no files yet for each submission in the list, named as its folder is.
pub fn uploads(metadata: &str) -> Result<Vec<Upload>> {
    // As a number, an id would lose its leading zeros.
    let quoted = regex!(r"(?m)(:sid:[ \t]*)([0-9]\w*)[ \t]*$").replace_all(metadata, "$1'$2'");
    let documents = YamlLoader::load_from_str(&quoted)
        .with_context(|| format!("{METADATA} is not valid YAML"))?;
    let submissions = documents
        .first()
        .and_then(Yaml::as_hash)
        .with_context(|| format!("{METADATA} lists no submissions"))?;
    let mut uploads = Vec::new();
    for (folder, fields) in submissions {
        let Some(folder) = text(folder) else {
            continue;
        };
        let mut upload = Upload::named(folder);
        if let Some(submitters) = fields[":submitters"].as_vec() {
            upload.listed = submitters.iter().map(student).collect();
        }
        let created = text(&fields[":created_at"]).and_then(|time| dates::read(&time).ok());
        upload.hand_in.recorded = created;
        upload.time = created.map_or(0, When::order);
        upload.is_time_recorded = true;
        uploads.push(upload);
    }
    Ok(uploads)
}

fn student(fields: &Yaml) -> Student {
    Student {
        name: text(&fields[":name"]).unwrap_or_default(),
        id: text(&fields[":sid"]),
        email: text(&fields[":email"]),
        ..Student::default()
    }
}

/// From the `submission_metadata.json` that an autograder is given.
pub fn hand_in_on_gradescope(metadata: &[u8]) -> HandIn {
    let metadata: Value = serde_json::from_slice(metadata).unwrap_or_default();
    let time = |value: &Value| dates::read(value.as_str()?).ok();
    let recorded = time(&metadata["created_at"]);
    let usual_due = time(&metadata["assignment"]["due_date"]);
    let mut extensions = Vec::new();
    for user in metadata["users"].as_array().into_iter().flatten() {
        let own_due = time(&user["assignment"]["due_date"]);
        let is_extension = |own: &When| usual_due.is_none_or(|usual| own.order() > usual.order());
        extensions.push(own_due.filter(is_extension));
    }
    let dues = extensions.iter().flatten().chain(&usual_due);
    let last_due = dues.map(|due| due.order()).max();
    HandIn {
        recorded,
        mark: recorded.zip(last_due).map(|(time, due)| time.order() > due),
        extensions,
        ..HandIn::default()
    }
}

fn text(value: &Yaml) -> Option<String> {
    let text = value.as_str()?.trim();
    if text.is_empty() {
        None
    } else {
        Some(text.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn submitters_keep_the_zeros_of_their_ids() {
        let metadata = "---
submission_1001:
  :submitters:
  - :name: Ada Example
    :sid: 0041
  - :name: Bob Sample
    :sid:
  :created_at: 2026-09-24 21:26:05.1 Z
";
        let uploads = uploads(metadata).unwrap();
        let labels: Vec<String> = uploads[0].listed.iter().map(Student::label).collect();
        assert_eq!(uploads[0].id, "submission_1001");
        assert_eq!(labels, ["Ada Example (0041)", "Bob Sample"]);
        let created = When::Exact("2026-09-24T21:26:05.1Z".parse().unwrap());
        assert_eq!(uploads[0].hand_in.recorded, Some(created));
    }

    #[test]
    fn a_users_own_later_deadline_is_an_extension() {
        let metadata = br#"{
            "created_at": "2026-10-06T14:22:32.365935-07:00",
            "assignment": { "due_date": "2026-10-05T20:59:00.000000-07:00" },
            "users": [
                { "assignment": { "due_date": "2026-10-05T20:59:00.000000-07:00" } },
                { "assignment": { "due_date": "2026-10-07T20:59:00.000000-07:00" } }
            ]
        }"#;
        let hand_in = hand_in_on_gradescope(metadata);
        let extended = When::Exact("2026-10-08T03:59:00Z".parse().unwrap());
        assert_eq!(hand_in.extensions, [None, Some(extended)]);
        assert_eq!(hand_in.mark, Some(false));
        assert_eq!(hand_in_on_gradescope(b"").recorded, None);
    }
}
