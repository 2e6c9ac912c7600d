//! What looks like a name or a student id in one sentence.
//!
//! A name is a run of capitalised words that are not on the lists of ordinary ones. An id has at
//! least three digits.

use super::prose::has_words_of_a_pledge;
use crate::text::regex;

/// Words that say that a name follows.
const LABELS: &str = "name names partner partners member members student students author authors \
    team teammate teammates group pair by with signed signature signatures driver navigator \
    submitter";
/// Other words that are no part of a name.
const FILLERS: &str = "id ids sid studentid studentids number numbers no num nr email e-mail mail \
    login full first last and is are am i we my our me the of for a s on submitted written worked \
    done readme honor honour pledge code statement homework hw assignment lab project exercise \
    exercises course class section date due file files notes note known bugs issues description \
    introduction computer science java python programming time hours sincerely respectively none \
    n/a solo alone";
/// Words that say that a number is a program's.
const RESULT_WORDS: &str = "answer equals expected gave gets give gives got output outputs print \
    printed prints produces result results return returned returns score takes took total value \
    yields";
/// Lower-case words inside a name.
const PARTICLES: &str = "de del der den di da dos du la le van von bin binti al el ter y";
/// Words that end a name even when they have a capital.
const NEVER_SURNAMES: &str = "id ids sid studentid and email number no";
/// What follows the first word of a label, as in `Student ID` or `Partner:`.
const LABEL_ENDINGS: &str = ": # id name number no";

#[derive(Clone)]
pub enum Item {
    Name(String),
    Id(String),
}

impl Item {
    pub fn is_id(&self) -> bool {
        matches!(self, Self::Id(_))
    }

    /// Too long to be just any number.
    pub fn is_long_id(&self) -> bool {
        matches!(self, Self::Id(id) if id.len() > 3)
    }

    /// Two words or more, or one in a script that has no capitals, such as Chinese.
    pub fn is_full_name(&self) -> bool {
        let has_case = |letter: char| letter.is_lowercase() || letter.is_uppercase();
        matches!(self, Self::Name(name) if name.contains(' ') || !name.contains(has_case))
    }
}

/// What a comma between two names is taken to mean.
#[derive(Clone, Copy, PartialEq)]
pub enum Commas {
    /// `Example, Ada` is one person.
    FamilyNameFirst,
    /// `Ada, Bob` are two.
    BetweenPeople,
}

#[derive(Default)]
pub struct Sentence {
    items: Vec<Item>,
    /// The index of each name that only a comma parts from the next.
    before_commas: Vec<usize>,
    pub has_label: bool,
    pub is_pledge: bool,
    /// Its ordinary words.
    prose: Vec<String>,
    /// No id comes after an ordinary word.
    pub starts_with_its_items: bool,
    /// It ends with a colon, or is marked as a heading.
    pub introduces: bool,
    /// It starts as only the rest of a sentence would.
    pub continues: bool,
    /// Which line of the README it is on.
    pub line: usize,
}

impl Sentence {
    pub fn read(text: &str, vocabulary: &[String]) -> Self {
        // `ID4021` is a label and an id, and Markdown's underscores are no part of a word.
        let text = regex!(r"(?i)\b(s?id|no)(\d)|_").replace_all(text, "$1 $2");
        let tokens = tokens(&text, vocabulary);
        let words = tokens.iter().filter(|token| token.is_word()).count();
        let is_pledge = words > 3 && has_words_of_a_pledge(&text);
        let needs_capitals = is_pledge || !is_names_in_lower_case(&tokens);

        let mut sentence = Self {
            is_pledge,
            starts_with_its_items: true,
            introduces: regex!(r"^\s*#|:[\s*]*$").is_match(&text),
            continues: regex!(r"^\s*[(\p{Ll}][^:@]*$").is_match(&text),
            ..Self::default()
        };
        let mut in_name = false;
        for (index, token) in tokens.iter().enumerate() {
            let is_name = token.starts_name(needs_capitals)
                || (in_name && token.continues_name(tokens.get(index + 1)));
            if !is_name {
                sentence.add_other(token);
            } else if in_name {
                sentence.extend_name(token.written);
            } else {
                let follows_comma = index > 0 && tokens[index - 1].written == ",";
                sentence.start_name(token.written, follows_comma);
            }
            in_name = is_name;
            if sentence.is_prose() && token.kind == Kind::Id {
                sentence.starts_with_its_items = false;
            }
        }
        sentence
    }

    fn start_name(&mut self, word: &str, follows_comma: bool) {
        if follows_comma && matches!(self.items.last(), Some(Item::Name(_))) {
            self.before_commas.push(self.items.len() - 1);
        }
        self.items.push(Item::Name(word.to_owned()));
    }

    fn extend_name(&mut self, word: &str) {
        if let Some(Item::Name(name)) = self.items.last_mut() {
            name.push(' ');
            name.push_str(word);
        }
    }

    fn add_other(&mut self, token: &Token) {
        match token.kind {
            Kind::Id => self.items.push(Item::Id(token.written.to_owned())),
            Kind::ListedWord => self.has_label |= is_in(LABELS, &token.plain),
            Kind::OtherWord => self.prose.push(token.plain.clone()),
            Kind::Mark => {}
        }
    }

    pub fn is_prose(&self) -> bool {
        !self.prose.is_empty()
    }

    /// The words that are no label, and no part of these names. A letter alone numbers a list.
    pub fn words_beside(&self, team: &[&Item]) -> Vec<String> {
        let mut words = self.prose.clone();
        for item in &self.items {
            let Item::Name(name) = item else {
                continue;
            };
            let has_it = |one: &&Item| matches!(one, Item::Name(whole) if whole.contains(name));
            // In `Former Partner Pat Ghost`, a label and a word before it look like given names.
            let has_label = name
                .rsplit(' ')
                .skip(2)
                .any(|word| is_in(LABELS, &word.to_lowercase()));
            if has_label || !team.iter().any(has_it) {
                words.push(name.to_lowercase());
            }
        }
        words.retain(|word| word.chars().count() > 1);
        words
    }

    pub fn has_id(&self) -> bool {
        self.items.iter().any(Item::is_id)
    }

    pub fn items(&self, commas: Commas) -> Vec<Item> {
        let mut items = self.items.clone();
        if commas == Commas::BetweenPeople {
            return items;
        }
        // Going backwards keeps the earlier indexes right. No name is joined twice.
        let mut last_joined = None;
        for &index in self.before_commas.iter().rev() {
            if let [Item::Name(family), Item::Name(given)] = &items[index..index + 2]
                && !family.contains(' ')
                && last_joined != Some(index + 1)
            {
                items[index] = Item::Name(format!("{given} {family}"));
                items.remove(index + 1);
                last_joined = Some(index);
            }
        }
        items
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Id,
    /// A label, a filler, or one of the assignment's own words.
    ListedWord,
    OtherWord,
    Mark,
}

struct Token<'a> {
    written: &'a str,
    /// In lower case, and without a full stop.
    plain: String,
    kind: Kind,
}

impl Token<'_> {
    fn is_word(&self) -> bool {
        matches!(self.kind, Kind::ListedWord | Kind::OtherWord)
    }

    fn is_lower_case(&self) -> bool {
        self.written.starts_with(char::is_lowercase)
    }

    fn starts_name(&self, needs_capitals: bool) -> bool {
        self.kind == Kind::OtherWord && !(needs_capitals && self.is_lower_case())
    }

    /// `Cy Student` is a name, but `Ada Example Student ID` has a label after one.
    fn continues_name(&self, next: Option<&Self>) -> bool {
        if self.is_lower_case() {
            return self.kind == Kind::OtherWord && is_in(PARTICLES, &self.plain);
        }
        let starts_label = next.is_some_and(|next| is_in(LABEL_ENDINGS, &next.plain));
        self.is_word() && !starts_label && !is_in(NEVER_SURNAMES, &self.plain)
    }
}

fn tokens<'a>(text: &'a str, vocabulary: &[String]) -> Vec<Token<'a>> {
    let pattern = regex!(
        r"(?x) (?<id> \b\p{L}{0,10}[0-9](?:-?[0-9]){2,}\p{L}?\b )
        | (?<word> \p{L}[\p{L}\p{M}]*(?:['’-]\p{L}+)*\.? )
        | \S"
    );
    let mut tokens = Vec::new();
    for found in pattern.captures_iter(text) {
        let written = found.get_match().as_str();
        let plain = written.trim_end_matches('.').to_lowercase();
        let kind = if found.name("id").is_some() {
            Kind::Id
        } else if found.name("word").is_none() {
            Kind::Mark
        } else if is_in(LABELS, &plain) || is_in(FILLERS, &plain) || vocabulary.contains(&plain) {
            Kind::ListedWord
        } else {
            Kind::OtherWord
        };
        tokens.push(Token {
            written,
            plain,
            kind,
        });
    }
    tokens
}

/// Someone who types no capitals can still give a name, on a line with few other words: two, and
/// two more for each id.
fn is_names_in_lower_case(tokens: &[Token]) -> bool {
    let of_kind = |kind: Kind| tokens.iter().filter(move |token| token.kind == kind);
    let has_capitals =
        of_kind(Kind::OtherWord).any(|word| word.written.starts_with(char::is_uppercase));
    let reports_result = tokens.iter().any(|token| is_in(RESULT_WORDS, &token.plain));
    !has_capitals
        && !reports_result
        && of_kind(Kind::OtherWord).count() <= 2 + 2 * of_kind(Kind::Id).count()
}

pub fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}
