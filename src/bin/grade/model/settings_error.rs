//! A mistake in `assignment.toml`, with its place, so that the message can show the line.

use toml::Spanned;

use crate::text::list;

/// A name in the settings that remembers where it was written.
pub type Name = Spanned<String>;

#[derive(Debug)]
pub struct SettingsError {
    /// In bytes from the start of the file.
    pub offset: usize,
    pub message: String,
}

impl SettingsError {
    pub fn at<T>(place: &Spanned<T>, message: impl Into<String>) -> Self {
        Self {
            offset: place.span().start,
            message: message.into(),
        }
    }

    /// The message, with the number and the text of its line in the settings.
    pub fn with_line(&self, settings: &str) -> anyhow::Error {
        let before = settings.get(..self.offset).unwrap_or(settings);
        let index = before.matches('\n').count();
        let line = settings.lines().nth(index).unwrap_or_default().trim();
        anyhow::anyhow!("line {}: {}\n    {line}", index + 1, self.message)
    }
}

impl From<toml::de::Error> for SettingsError {
    fn from(error: toml::de::Error) -> Self {
        Self {
            offset: error.span().unwrap_or_default().start,
            message: error.message().to_owned(),
        }
    }
}

/// The index of a name among those that it may be. `kind` says what they are, such as "check".
pub fn index_of<'a>(
    name: &Name,
    kind: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Result<usize, SettingsError> {
    let known: Vec<&str> = known.into_iter().collect();
    if let Some(index) = known.iter().position(|known| known == name.get_ref()) {
        return Ok(index);
    }
    let choices = if known.is_empty() {
        "there are none".to_owned()
    } else {
        format!("choose from {}", list(known, 20))
    };
    let message = format!("there is no {kind} called `{name}`: {choices}");
    Err(SettingsError::at(name, message))
}
