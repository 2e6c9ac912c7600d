//! Takes out a README's headings, which have capitals just as names do.
//!
//! What follows a heading on its line goes too, unless the heading announces people or an id is in
//! it. So `AUTHORS: Ada Example` stays, and `PROJECT TITLE: Perfect Shuffle` does not.

use super::prose::has_words_of_a_pledge;
use super::sentence::is_in;
use crate::text::regex;

/// Words of headings that are in hardly anyone's name.
const HEADING_WORDS: &str = "about acknowledgements algorithm approach assumptions bugs building \
    challenges compile compiling contents credits decisions dependencies description design \
    details examples features file files getting how implementation input installation \
    instructions introduction issues known limitations notes output overview problems program \
    project purpose references requirements resources result results running sources structure \
    summary testing tests this title todo usage user users version what why";

/// Stands for a heading. It reads as prose, after which no name is expected.
const OTHER_MATTER: &str = "about something else entirely";

pub fn without_headings(text: &str) -> String {
    let mut kept = String::new();
    for line in text.lines() {
        if !is_about_something_else(line) {
            kept += line;
        } else if let Some((_, value)) = line.split_once(':')
            && regex!(r"\p{Lu}\w+ \p{Lu}\w+\W+\w*\d{4}").is_match(value)
        {
            kept += &format!("{OTHER_MATTER}:{value}");
        } else {
            kept += OTHER_MATTER;
            kept.extend(line.trim_end().ends_with(':').then_some(':'));
        }
        kept.push('\n');
    }
    kept
}

fn is_about_something_else(line: &str) -> bool {
    let (heading, has_colon) = match line.split_once(':') {
        Some((heading, _)) => (heading, true),
        None => (line, false),
    };
    let lower_case = heading.to_lowercase();
    let words = lower_case.split(|character: char| !character.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let may_name_someone = regex!(r"\d{3}|\b(by|authors?|partners?|members?|team|students?)\b");
    if words.is_empty() || may_name_someone.is_match(&lower_case) || has_words_of_a_pledge(line) {
        return false;
    }
    // A sentence may well name someone, and has words in lower case.
    let is_heading =
        has_colon || !regex!(r"\b\p{Ll}{4}").is_match(heading) || line.starts_with('#');
    is_heading && words.iter().any(|word| is_in(HEADING_WORDS, word))
}
