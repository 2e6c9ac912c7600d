//! The words of any text, code or not.

pub(super) fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '$') || !character.is_ascii()
}

/// The runs of letters and digits in any text.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !is_word_character(character))
        .filter(|word| !word.is_empty())
}

/// Whether a word is in a list that is written with spaces, as the tables' are.
pub fn is_listed(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}
