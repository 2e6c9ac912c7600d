//! The list of submitters in a Gradescope export.

use anyhow::{Context, Result};
use yaml_rust2::{Yaml, YamlLoader};

use super::upload::Upload;
use crate::model::Student;
use crate::text::regex;

pub const METADATA: &str = "submission_metadata.yml";

/// An empty upload for each key, named as its folder is.
pub fn uploads(metadata: &str) -> Result<Vec<Upload>> {
    // As a number, an id would lose its leading zeros.
    let quoted = regex!(r"(?m)(:sid:[ \t]*)([0-9]\w*)[ \t]*$").replace_all(metadata, "$1'$2'");
    let documents = YamlLoader::load_from_str(&quoted)
        .with_context(|| format!("{METADATA} is not valid YAML"))?;
    let keys = documents
        .first()
        .and_then(Yaml::as_hash)
        .with_context(|| format!("{METADATA} lists no submissions"))?;
    let text = |value: &Yaml| {
        value
            .as_str()
            .map(str::trim)
            .filter(|text| !text.is_empty())
            .map(str::to_owned)
    };
    let student = |it: &Yaml| Student {
        name: text(&it[":name"]).unwrap_or_default(),
        id: text(&it[":sid"]),
        email: text(&it[":email"]),
        ..Student::default()
    };
    let upload = |(key, fields): (&Yaml, &Yaml)| {
        let mut upload = Upload::named(text(key)?);
        upload.listed = fields[":submitters"]
            .as_vec()
            .into_iter()
            .flatten()
            .map(student)
            .collect();
        let digits = text(&fields[":created_at"])
            .unwrap_or_default()
            .replace(|it: char| !it.is_ascii_digit(), "");
        upload.time = digits
            .get(..14)
            .and_then(|digits| digits.parse().ok())
            .unwrap_or(0);
        Some(upload)
    };
    Ok(keys.iter().filter_map(upload).collect())
}
