//! A README as running text: its sentences, its pledge, and what is best left out of it.

use unicode_normalization::UnicodeNormalization;

use crate::text::regex;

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
            # Dates in words, and terms
            \b(?:\d{1,2}\ )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)
                (?:t|uary|ruary|ch|il|e|y|ust|tember|ober|ember)?
                \.?\ (?:\d{1,2}(?:st|nd|rd|th)?\b(?:,?\ 20\d\d\b)?|20[2-4]\d\b)
            | \b(?:spring|summer|fall|autumn|winter|class\ of),?\ 20\d\d\b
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
    distraction.replace_all(&text, ";").into_owned()
}

/// The lines and sentences, except those that credit someone who is no partner.
pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    // A full stop ends a sentence, but not after an initial or a title.
    let sentence = regex!(r"(?:\b(?:\p{Lu}|Dr|Prof|Mr|Mrs|Ms|[Nn]o|Jr)\.|[^.!\n]|\.[^\s])+");
    sentence
        .find_iter(text)
        .map(|found| found.as_str())
        .filter(|sentence| sentence.contains(char::is_alphanumeric) && !gives_credit(sentence))
}

fn gives_credit(sentence: &str) -> bool {
    let credit = regex!(
        r"(?x) \bTAs?\b
        | (?i: \b(thanks?|professor|prof|instructor|teacher|lecturer|tutor|dr|helped|help\ from
                  |discussed|consulted|adapted|based\ on|textbook)\b )"
    );
    credit.is_match(sentence)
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
