//! Counts and lists, as a sentence has them.

/// `1 error`, `2 errors`.
pub fn count(number: impl ToString, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// The first few names, and how many more there are.
pub fn list<Name: AsRef<str>>(names: impl IntoIterator<Item = Name>, most: usize) -> String {
    let names: Vec<Name> = names.into_iter().collect();
    let shown: Vec<&str> = names.iter().take(most).map(AsRef::as_ref).collect();
    let shown = shown.join(", ");
    if names.len() > most {
        format!("{shown} and {} more", names.len() - most)
    } else {
        shown
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_lists_read_as_english() {
        assert_eq!(count(1, "error"), "1 error");
        assert_eq!(count(0.5, "point"), "0.5 points");
        assert_eq!(list(["a", "b"], 2), "a, b");
        assert_eq!(list(["a", "b", "c"], 2), "a, b and 1 more");
    }
}
