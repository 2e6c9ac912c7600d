//! A value that a call returned, in a form that no language owns.

use serde::Deserialize;

#[derive(Debug, Deserialize)]
pub struct Value {
    /// As the language's own prompt shows it. A value inside another need not have this.
    #[serde(default)]
    pub shown: String,
    /// It is the `None` of a function that never returns anything else, like Java's `void`.
    #[serde(default)]
    pub is_void: bool,
    /// It is a number that is small enough for rounding noise, and is known to be none.
    #[serde(default)]
    pub is_really_tiny: bool,
    #[serde(flatten)]
    pub content: Content,
}

/// An object comes first, since it has a `text` too.
#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum Content {
    Object(Object),
    Number { number: String },
    Text { text: String },
    Word { word: String },
    Sequence { sequence: String, items: Vec<Value> },
    Set { set: Vec<Value> },
    Map { map: Vec<[Value; 2]> },
}

#[derive(Debug, Deserialize)]
pub struct Object {
    #[serde(rename = "object")]
    pub class: String,
    /// What its class's own `__repr__` or `toString` gives.
    pub text: Option<String>,
    /// What its class's own `__str__` gives.
    pub printed: Option<String>,
    /// In the order in which the class declares or sets them.
    #[serde(default)]
    pub fields: Vec<Field>,
}

#[derive(Debug, Deserialize)]
pub struct Field {
    pub name: String,
    pub is_private: bool,
    pub value: Value,
}

impl Value {
    pub fn is_nothing(&self) -> bool {
        matches!(&self.content, Content::Word { word } if word == "None" || word == "null")
    }

    /// The name of its type, in a word that a beginner knows. Words and objects speak for
    /// themselves.
    pub fn type_name(&self) -> Option<&str> {
        match &self.content {
            Content::Object(_) | Content::Word { .. } => None,
            Content::Number { .. } => Some("number"),
            Content::Text { .. } => Some("string"),
            Content::Sequence { sequence, .. } => Some(sequence),
            Content::Set { .. } => Some("set"),
            Content::Map { .. } => Some("dictionary"),
        }
    }

    /// As printing it would show it: a string has no quotes.
    pub fn as_printed(&self) -> &str {
        match &self.content {
            Content::Text { text } => text,
            _ => &self.shown,
        }
    }
}
