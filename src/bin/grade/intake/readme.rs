//! The pledge, names and student ids in a README, as students really type them.

use unicode_normalization::UnicodeNormalization;

use super::names::{Name, same_student};
use crate::model::Student;
use crate::text::regex;

/// Words that say that a name follows.
const LABELS: &str = "name names partner partners member members student students author authors team teammate \
    teammates group pair by with signed signature signatures driver navigator submitter";
/// Other words that are no part of a name.
const FILLERS: &str = "id ids sid studentid studentids number numbers no num nr email e-mail mail login full first \
    last and is are am i we my our me the of for a s on submitted written worked done readme honor honour pledge \
    code statement homework hw assignment lab project exercise exercises course class section date due file files \
    notes note known bugs issues description introduction computer science java python programming time hours \
    sincerely respectively none n/a solo alone";
/// Lower-case words inside a name.
const PARTICLES: &str = "de del der den di da dos du la le van von bin binti al el ter y";

pub struct Readme {
    pub has_pledge: bool,
    pub students: Vec<Student>,
}

#[derive(Clone, PartialEq)]
enum Item {
    Name(String),
    Id(String),
}

struct Sentence {
    items: Vec<Item>,
    /// Where a comma alone parts two names, as in `Example, Ada`: the index of the first.
    commas: Vec<usize>,
    labelled: bool,
    /// It has ordinary words too.
    is_prose: bool,
    is_pledge: bool,
}

/// `vocabulary` has the assignment's own words, such as `shuffler`, which name nobody.
pub fn parse(text: &str, vocabulary: &[String]) -> Readme {
    // A Mac may store an accent apart from its letter.
    let text = without_distractions(&text.nfc().collect::<String>());
    let sentences: Vec<Sentence> = split(&text)
        .take(400)
        .map(|it| Sentence::read(it, vocabulary))
        .collect();
    let is_heading_only = regex!(r"(?im)^\W*(honou?r\s+)?(pledge|code)\W*(todo|tbd|none)?\W*$")
        .replace_all(&text, "");
    let variants = [true, false].map(|join| items(&sentences, join));
    let balanced = |items: &&Vec<(usize, Item)>| {
        2 * items
            .iter()
            .filter(|it| matches!(it.1, Item::Id(_)))
            .count()
            == items.len()
    };
    let mut students: Vec<Student> = Vec::new();
    for student in pair(variants.iter().find(balanced).unwrap_or(&variants[0])) {
        match students.iter_mut().find(|known| {
            same_student(known, &student) && Name::new(&known.name).is(&Name::new(&student.name))
        }) {
            Some(known) => known.id = known.id.take().or(student.id),
            None => students.push(student),
        }
    }
    Readme {
        has_pledge: is_pledge(&is_heading_only),
        students,
    }
}

fn is_pledge(text: &str) -> bool {
    let pattern = regex!(
        r"(?is)\b(pledged?|affirm|(my|our)\s+honou?r|honou?r\s+(code|pledge)|academic\s+(integrity|honesty)|neither\s+given\s+nor|unauthori[sz]ed\s+(aid|help|assistance)|(my|our)\s+own\s+work)\b"
    );
    pattern.is_match(text)
}

/// Takes out what looks like an id or a name and is not: addresses, dates, course numbers.
fn without_distractions(text: &str) -> String {
    let distraction = regex!(
        r"(?x)
        \S+@\S+\w | \w+://\S+ | \b\w+\.(?:java|py|txt|zip|md|class|cpp|rs)\b
        | \b\d{1,2}[/.-]\d{1,2}[/.-]\d{2,4}\b | \b(?:19|20)\d\d[/.-]\d{1,2}[/.-]\d{1,2}\b | \b\d+[.:]\d+\b
        | (?i: \b(?:\d{1,2}\ )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:t|uary|ruary|ch|il|e|y|ust|tember|ober|ember)?
               \.?\ (?:\d{1,2}(?:st|nd|rd|th)?\b(?:,?\ 20\d\d\b)?|20[2-4]\d\b)
             | \b(?:spring|summer|fall|autumn|winter|class\ of),?\ 20\d\d\b
             | \b(?:cs|csc|csci|cse|cis|cosc|comp|cmsc|eecs|ece|math)[\ -]?\d{2,4}[a-z]?\b
             | \b(?:homework|hw|assignment|lab|project|section|exercise)\ ?\#?\ ?\d+\b )
        | \b(?:\p{Lu}\w+\ )+(?:University|College)\b | \b(?:University|College)\ of(?:\ \p{Lu}\w+)+"
    );
    distraction
        .replace_all(&text.replace('\u{a0}', " "), ";")
        .into_owned()
}

/// Lines and sentences, but for those that credit someone who is no partner.
fn split(text: &str) -> impl Iterator<Item = &str> {
    let credit = regex!(
        r"\bTAs?\b|(?i)\b(thanks?|professor|prof|instructor|teacher|lecturer|tutor|dr|helped|help from|discussed|consulted|adapted|based on|textbook)\b"
    );
    // A full stop ends a sentence, but not after an initial or a title.
    let sentence = regex!(r"(?:\b(?:\p{Lu}|Dr|Prof|Mr|Mrs|Ms|[Nn]o|Jr)\.|[^.!\n]|\.[^\s])+");
    sentence
        .find_iter(text)
        .map(|found| found.as_str())
        .filter(|it| it.contains(char::is_alphanumeric) && !credit.is_match(it))
}

fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

impl Sentence {
    fn read(text: &str, vocabulary: &[String]) -> Self {
        let tokens = regex!(
            r"(?<id>\b\p{L}{0,10}[0-9](?:-?[0-9]){2,}\p{L}?\b)|(?<word>\p{L}[\p{L}\p{M}]*(?:['’-]\p{L}+)*\.?)|\S"
        );
        let text = regex!(r"(?i)\b(s?id|no)(\d)|_").replace_all(text, "$1 $2");
        let tokens: Vec<regex::Captures> = tokens.captures_iter(&text).collect();
        let plain = |word: &str| word.trim_end_matches('.').to_lowercase();
        let is_listed = |word: &str| {
            is_in(LABELS, word) || is_in(FILLERS, word) || vocabulary.iter().any(|it| it == word)
        };
        let mut words = tokens
            .iter()
            .filter_map(|token| token.name("word"))
            .map(|word| word.as_str());
        let is_pledge = is_pledge(&text) && words.clone().count() > 3;
        // Someone who types no capitals can still give a name, on a line of its own.
        let no_capitals = !is_pledge
            && words
                .clone()
                .filter(|word| !is_listed(&plain(word)))
                .count()
                <= 2 + 2 * tokens.iter().filter(|it| it.name("id").is_some()).count()
            && !words.any(|word| word.starts_with(char::is_uppercase) && !is_listed(&plain(word)));
        let mut sentence = Self {
            items: Vec::new(),
            commas: Vec::new(),
            labelled: false,
            is_prose: false,
            is_pledge,
        };
        let mut in_name = false;
        for (index, token) in tokens.iter().enumerate() {
            let next = tokens
                .get(index + 1)
                .map_or(String::new(), |next| plain(&next[0]));
            let (written, word) = (&token[0], plain(&token[0]));
            let is_capital = !written.starts_with(char::is_lowercase);
            // `Cy Student` is a name, and `Ada Example Student ID` has a label after one.
            let is_surname = in_name
                && is_capital
                && !is_in("id ids sid studentid and email number no", &word)
                && !is_in(": # id name number no", &next);
            let is_name = token.name("word").is_some()
                && (is_surname
                    || (!is_listed(&word)
                        && (is_capital || no_capitals || (in_name && is_in(PARTICLES, &word)))));
            match sentence.items.last_mut() {
                Some(Item::Name(name)) if is_name && in_name => *name += &format!(" {written}"),
                Some(Item::Name(_)) if is_name && &tokens[index - 1][0] == "," => {
                    sentence.commas.push(sentence.items.len() - 1);
                    sentence.items.push(Item::Name(written.to_owned()));
                }
                _ if is_name => sentence.items.push(Item::Name(written.to_owned())),
                _ if token.name("id").is_some() => {
                    sentence.items.push(Item::Id(written.to_owned()))
                }
                _ => {
                    sentence.labelled |= is_in(LABELS, &word);
                    sentence.is_prose |= token.name("word").is_some() && !is_listed(&word);
                }
            }
            in_name = is_name;
        }
        sentence
    }

    fn has_id(&self) -> bool {
        self.items.iter().any(|item| matches!(item, Item::Id(_)))
    }

    /// With `join`, `Example, Ada` becomes `Ada Example`.
    fn items(&self, join: bool) -> Vec<Item> {
        let mut items = self.items.clone();
        let mut joined_at = None;
        for &first in self.commas.iter().rev().filter(|_| join) {
            if let [Item::Name(last), Item::Name(given)] = &items[first..first + 2]
                && !last.contains(' ')
                && joined_at != Some(first + 1)
            {
                items[first] = Item::Name(format!("{given} {last}"));
                items.remove(first + 1);
                joined_at = Some(first);
            }
        }
        items
    }
}

/// The names and ids that are likely to be the team's, each with the number of its sentence.
fn items(sentences: &[Sentence], join: bool) -> Vec<(usize, Item)> {
    let is_full_name = |item: &Item| matches!(item, Item::Name(name) if name.contains(' ') || !name.contains(|it: char| it.is_lowercase() || it.is_uppercase()));
    let is_long_id = |item: &Item| matches!(item, Item::Id(id) if id.len() > 3);
    let (mut found, mut in_pledge) = (Vec::new(), Vec::new());
    // The team stands together: after the pledge or a label, or beside an id.
    let mut expected = false;
    for (number, sentence) in sentences.iter().enumerate() {
        let items = sentence.items(join);
        let before_id = sentences
            .get(number + 1)
            .is_some_and(|next| next.has_id() && !next.is_prose);
        let count = found.len();
        for (index, item) in items.iter().enumerate() {
            let beside = |test: &dyn Fn(&Item) -> bool| {
                items[index.saturating_sub(1)..items.len().min(index + 2)]
                    .iter()
                    .any(test)
            };
            let likely = match item {
                _ if sentence.is_prose => {
                    (is_full_name(item) && beside(&is_long_id))
                        || (is_long_id(item) && beside(&is_full_name))
                }
                Item::Id(_) => {
                    is_long_id(item) || expected || sentence.labelled || beside(&is_full_name)
                }
                Item::Name(_) if sentence.has_id() => is_full_name(item) || beside(&is_long_id),
                Item::Name(name) => {
                    sentence.labelled
                        || (is_full_name(item)
                            && (before_id || (expected && !name.starts_with(char::is_lowercase))))
                }
            };
            if likely {
                found.push((number, item.clone()));
            } else if sentence.is_pledge && is_full_name(item) {
                in_pledge.push((number, item.clone()));
            }
        }
        expected = found.len() > count
            || sentence.is_pledge
            || (items.is_empty() && !sentence.is_prose && (expected || sentence.labelled));
    }
    if found.iter().any(|(_, item)| matches!(item, Item::Name(_))) {
        found
    } else {
        [in_pledge, found].concat()
    }
}

/// Gives each id to a name: in order when there are as many of each, and else to its neighbour.
fn pair(items: &[(usize, Item)]) -> Vec<Student> {
    let student = |name: &str, id: Option<&String>| Student {
        name: name.trim_end_matches('.').to_owned(),
        id: id.cloned(),
        ..Student::default()
    };
    let names = items.iter().filter_map(|(_, item)| {
        if let Item::Name(name) = item {
            Some(name)
        } else {
            None
        }
    });
    let ids = items.iter().filter_map(|(_, item)| {
        if let Item::Id(id) = item {
            Some(id)
        } else {
            None
        }
    });
    let mut students = Vec::new();
    let mut rest = items;
    // A name and an id that share a sentence, with nothing else in it, belong together whatever the counts.
    let alone_together =
        |a: usize, b: usize| a == b && items.iter().filter(|(number, _)| *number == a).count() == 2;
    let in_order = names.clone().count() == ids.clone().count();
    if in_order
        && !items.windows(2).any(|it| {
            alone_together(it[0].0, it[1].0)
                && std::mem::discriminant(&it[0].1) != std::mem::discriminant(&it[1].1)
        })
    {
        return names
            .zip(ids)
            .map(|(name, id)| student(name, Some(id)))
            .collect();
    }
    while let Some(((_, first), after)) = rest.split_first() {
        let (next, used) = match rest {
            [
                (_, Item::Name(name)),
                (b, Item::Id(_)),
                (c, Item::Name(_)),
                ..,
            ] if alone_together(*b, *c) => (student(name, None), after),
            [(_, Item::Name(name)), (_, Item::Id(id)), after @ ..] => {
                (student(name, Some(id)), after)
            }
            [(a, Item::Id(id)), (b, Item::Name(name)), after @ ..] if a == b => {
                (student(name, Some(id)), after)
            }
            _ => match first {
                Item::Name(name) => (student(name, None), after),
                Item::Id(id) => (student("", Some(id)), after),
            },
        };
        students.push(next);
        rest = used;
    }
    students
}
