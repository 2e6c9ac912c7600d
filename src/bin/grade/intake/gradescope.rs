//! The list of submitters in a Gradescope export.

use anyhow::{Context, Result};
use yaml_rust2::{Yaml, YamlLoader};

use super::upload::Upload;
use crate::model::Student;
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
        upload.time = time(&fields[":created_at"]).unwrap_or(0);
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

/// The digits from the year to the second, as one number.
fn time(value: &Yaml) -> Option<i64> {
    let mut digits = text(value)?;
    digits.retain(|character| character.is_ascii_digit());
    digits.get(..14)?.parse().ok()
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
        assert_eq!(uploads[0].time, 20_260_924_212_605);
    }
}
