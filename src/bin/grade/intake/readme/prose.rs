//! A README as running text: its sentences, its pledge, and what is best left out of it.

use regex::Captures;
use unicode_normalization::UnicodeNormalization;

use crate::text::regex;

/// After a name such as `Jun`, a higher number is taken for an id. It does not follow the clock, so
/// that a class is read in the same way whenever it is graded.
const LAST_LIKELY_YEAR: &str = "2029";

/// Puts a semicolon in place of what looks like an id or a name, and is not.
pub fn without_distractions(text: &str) -> String {
    let distraction = regex!(
        r"(?x)
        # Addresses and the names of files
        \S+@\S+\w | \w+://\S+ | \b\w+\.(?:java|py|txt|zip|md|class|cpp|rs)\b
        # Dates in figures, times and decimals
        | \b\d{1,2}[/.-]\d{1,2}[/.-]\d{2,4}\b
        | \b(?:19|20)\d\d[/.-]\d{1,2}[/.-]\d{1,2}\b
        | \b\d+[.:]\d+\b
        | (?i:
            # Dates in words that have a day, and years of graduation
            \b(?:\d{1,2}\ )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)
                (?:t|uary|ruary|ch|il|e|y|ust|tember|ober|ember)?
                \.?\ \d{1,2}(?:st|nd|rd|th)?\b(?:,?\ 20\d\d\b)?
            | \bclass\ of,?\ 20\d\d\b
            # Courses and assignments
            | \b(?:cs|csc|csci|cse|cis|cosc|comp|cmsc|eecs|ece|math)[\ -]?\d{2,4}[a-z]?\b
            | \b(?:homework|hw|assignment|lab|project|section|exercise)\ ?\#?\ ?\d+\b
        )
        # Schools
        | \b(?:\p{Lu}\w+\ )+(?:University|College)\b
        | \b(?:University|College)\ of(?:\ \p{Lu}\w+)+"
    );
    // A Mac may store an accent apart from its letter.
    let text = text.nfc().collect::<String>().replace('\u{a0}', " ");
    let text = regex!(r" ?(\.{3,}|…)").replace_all(&text, ",");
    without_months_and_terms(&distraction.replace_all(&text, ";"))
}

/// Puts a semicolon in place of `May 2026` and `Fall 2026`, but leaves `Li Jun 2031`.
fn without_months_and_terms(text: &str) -> String {
    let with_year = regex!(
        r"(?xi)
        \b((?:\d{1,2}\ )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)
            (?:t|uary|ruary|ch|il|e|y|ust|tember|ober|ember)?\.?)\ (20[2-4]\d)\b
        | \b((?:spring|summer|fall|autumn|winter),?)\ (20\d\d)\b"
    );
    let mut end_of_previous = 0;
    let replaced = with_year.replace_all(text, |found: &Captures| {
        let (whole, [period, year]) = found.extract();
        let start = found.get_match().start();
        let before = &text[end_of_previous..start];
        end_of_previous = found.get_match().end();
        if is_name_with_id(before, period, year) {
            whole.to_owned()
        } else {
            ";".to_owned()
        }
    });
    replaced.into_owned()
}

/// Whether what looks like a month or a season with its year is a student with an id.
fn is_name_with_id(before: &str, period: &str, year: &str) -> bool {
    let is_month_name = regex!(r"(?i)^(jan|mar|march|april|may|june?|august)$").is_match(period);
    let is_season_name = regex!(r"(?i)^(summer|autumn|winter)$").is_match(period);
    let announces_date = regex!(
        r"(?ix) \b(due|dated?|in|on|of|since|until|from|early|late|term|semester
            |submitted|written|created|updated|modified|revised|finished|completed|copyright)
        :?\ +$"
    );
    if !(is_month_name || is_season_name) || announces_date.is_match(before) {
        return false;
    }
    // `Li Jun 2026` is a name and an id, but `Ada Example May 2026` is a name and a date.
    let follows_one_name = regex!(r"\b\p{Lu}\p{L}+ $").is_match(before)
        && !regex!(r"\b\p{Lu}\p{L}+ \p{Lu}\p{L}+ $").is_match(before);
    year > LAST_LIKELY_YEAR || (is_month_name && follows_one_name)
}

/// The lines and sentences.
pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    // A full stop ends a sentence, but not after an initial or a title.
    let sentence = regex!(r"(?:\b(?:\p{Lu}|Dr|Prof|Mr|Mrs|Ms|[Nn]o|Jr)\.|[^.!\n]|\.[^\s])+");
    sentence
        .find_iter(text)
        .map(|found| found.as_str())
        .filter(|sentence| sentence.contains(char::is_alphanumeric))
}

/// Whether a README has a pledge, and not only the heading for one.
pub fn has_pledge(text: &str) -> bool {
    let heading = regex!(r"(?im)^\W*(honou?r\s+)?(pledge|code)\W*(todo|tbd|none)?\W*$");
    has_words_of_a_pledge(&heading.replace_all(text, ""))
}

pub fn has_words_of_a_pledge(text: &str) -> bool {
    let words = regex!(
        r"(?ix) \b(
            pledged? | affirm | (my|our)\s+honou?r | honou?r\s+(code|pledge)
            | academic\s+(integrity|honesty) | neither\s+given\s+nor
            | unauthori[sz]ed\s+(aid|help|assistance) | (my|our)\s+own\s+work
        )\b"
    );
    words.is_match(text)
}
