//! Counts and lists, as a sentence has them.

/// `1 error`, `2 errors`.
pub fn count(number: impl ToString, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// The first few names, and how many more there are.
pub fn list<Name: AsRef<str>>(names: impl IntoIterator<Item = Name>, most: usize) -> String {
    let names: Vec<Name> = names.into_iter().collect();
    let shown = names
        .iter()
        .take(most)
        .map(AsRef::as_ref)
        .collect::<Vec<&str>>()
        .join(", ");
    if names.len() > most {
        format!("{shown} and {} more", names.len() - most)
    } else {
        shown
    }
}
