//! Whom the last sentences of a game name as the winner.
//!
//! A wrong reading here would cost a student a point, so anything in doubt is left unread, and goes
//! to the instructor. The words themselves are in `endings.toml`.

use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

use super::questions::OPPONENTS_NAME;
use super::screen::Sentence;
use crate::referee::GameResult;
use crate::text::regex;

/// Chinese, Japanese and Korean come after this in Unicode. Their words run into their neighbours.
const START_OF_UNSPACED_SCRIPTS: char = '\u{3000}';

/// What else an ending may call the two players.
#[derive(Default)]
pub struct Names<'a> {
    pub programs_mark: Option<char>,
    pub opponents_mark: Option<char>,
    /// The request for a move. If that speaks to "Player 1", the opponent is that player.
    pub prompt: &'a str,
    /// The pattern of the sentence in which the program says its move. It may begin with a name.
    pub announcement: &'a str,
}

#[derive(Deserialize)]
struct Vocabulary {
    wins: Words,
    loses: Words,
    draw: Words,
    program: Words,
    opponent: Words,
    player: Words,
    article: Words,
    hedges: Words,
    praise: Words,
    pity: Words,
}

/// Any one of some patterns, as a whole word.
#[derive(Deserialize)]
#[serde(from = "String")]
struct Words(Regex);

impl From<String> for Words {
    fn from(list: String) -> Self {
        let mut patterns = Vec::new();
        for word in list.split_whitespace() {
            let is_unspaced = word.chars().any(|sign| sign >= START_OF_UNSPACED_SCRIPTS);
            let edge = if is_unspaced { "" } else { r"\b" };
            let word = word.replace('_', " ").replace('*', r"\p{L}*");
            patterns.push(format!("{edge}(?:{word}){edge}"));
        }
        Self(Regex::new(&patterns.join("|")).expect("the words are valid patterns"))
    }
}

impl std::ops::Deref for Words {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        &self.0
    }
}

static WORDS: LazyLock<Vocabulary> =
    LazyLock::new(|| toml::from_str(include_str!("endings.toml")).expect("the words are valid"));

#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Program,
    Opponent,
    /// Such as "Player 2", where nothing shows who that is.
    Unknown,
}

/// The result that the sentences state, if they all state the same one.
pub fn stated(sentences: &[String], names: &Names) -> Option<GameResult> {
    let mut results = Vec::new();
    for sentence in sentences {
        let sentence = sentence.to_lowercase().replace('’', "'");
        // In "I take the last one and win", the second clause has the first one's subject.
        let mut earlier_subject = None;
        for clause in regex!(r"[,;.!?]|\b(?:and|so|but|therefore)\b| - ").split(&sentence) {
            let inherited = earlier_subject.filter(|_| starts_with_its_verb(clause));
            let subject = subject(clause, names).or(inherited);
            results.extend(result_in(clause, subject));
            earlier_subject = subject;
        }
    }
    results.dedup();
    match results[..] {
        [result] => Some(result),
        _ => None,
    }
}

/// The result that the sentences only suggest, as "Well done!" does. That is enough to agree with
/// the true result, but never to contradict it.
pub fn suggested(sentences: &[String]) -> Option<GameResult> {
    let text = sentences.join(" ").to_lowercase();
    if WORDS.hedges.is_match(&text) || WORDS.program.is_match(&text) {
        return None;
    }
    // As in "Perdu !", which is said to the opponent.
    let is_bare = |verb: &Words| {
        sentences.iter().any(|sentence| {
            let is_one_word = !sentence.trim_end_matches(['!', '.', ' ']).contains(' ');
            is_one_word && verb.is_match(&sentence.to_lowercase())
        })
    };
    let is_good = WORDS.praise.is_match(&text) || is_bare(&WORDS.wins);
    let is_bad = WORDS.pity.is_match(&text) || is_bare(&WORDS.loses);
    match (is_good, is_bad) {
        (true, false) => Some(GameResult::OpponentWins),
        (false, true) => Some(GameResult::ProgramWins),
        _ => None,
    }
}

/// As `win` and `is the winner` do.
fn starts_with_its_verb(clause: &str) -> bool {
    let Some(verb) = WORDS.wins.find(clause).or(WORDS.loses.find(clause)) else {
        return false;
    };
    regex!(r"^\W*(then|thus|now|ha(s|ve)|(is|are) the)?\W*$").is_match(&clause[..verb.start()])
}

pub fn speaks_of_winning(sentence: &str) -> bool {
    let sentence = sentence.to_lowercase();
    WORDS.wins.is_match(&sentence) || WORDS.loses.is_match(&sentence)
}

fn result_in(clause: &str, subject: Option<Subject>) -> Option<GameResult> {
    if WORDS.draw.is_match(clause) {
        // With a number it is a line of scores, or "I draw 2".
        return (!regex!(r"\d|\bdraws? the\b|\bnot\b").is_match(clause))
            .then_some(GameResult::Draw);
    }
    let (verb, subject_wins) = match (WORDS.wins.find(clause), WORDS.loses.find(clause)) {
        (Some(verb), None) => (verb, true),
        (None, Some(verb)) => (verb, false),
        _ => return None,
    };
    // As in "Wins: 3" and "You have 2 wins".
    let is_a_score = regex!(r"^\W*\d").is_match(&clause[verb.end()..])
        || regex!(r"(?:have|has|:) \d+ $").is_match(&clause[..verb.start()]);
    if is_a_score || WORDS.hedges.is_match(clause) {
        return None;
    }
    match (subject?, subject_wins) {
        (Subject::Program, true) | (Subject::Opponent, false) => Some(GameResult::ProgramWins),
        (Subject::Program, false) | (Subject::Opponent, true) => Some(GameResult::OpponentWins),
        (Subject::Unknown, _) => None,
    }
}

/// `None` when the clause names nobody.
fn subject(clause: &str, names: &Names) -> Option<Subject> {
    // In "you beat me" and "you lost to the computer", only what comes first is the subject.
    let object =
        regex!(r"\b(?:beats?|beaten|defeated|against|(?:lost|loses?) to) (?:the |my )?\w+");
    let clause = &clause[..object
        .find(clause)
        .map_or(clause.len(), |found| found.start())];

    let mut subjects = Vec::new();
    if WORDS.program.is_match(clause) {
        subjects.push(Subject::Program);
    }
    let mut words = regex!(r"\w+").find_iter(clause);
    let is_named = words.any(|word| word.as_str().eq_ignore_ascii_case(OPPONENTS_NAME));
    if is_named || WORDS.opponent.is_match(clause) {
        subjects.push(Subject::Opponent);
    }
    let by_label = subject_by_mark(clause, names).or(subject_by_number(clause, names));
    match by_label {
        Some(Subject::Unknown) if subjects.is_empty() => return by_label,
        Some(Subject::Unknown) | None => {}
        Some(subject) => subjects.push(subject),
    }
    // A bare "player" is the person.
    let is_labelled = by_label.is_some() || regex!(r"(computer|cpu|ai) player").is_match(clause);
    if !is_labelled && WORDS.player.is_match(clause) {
        subjects.push(Subject::Opponent);
    }
    subjects.dedup();
    match subjects[..] {
        [] => is_programs_name(clause, names).then_some(Subject::Program),
        [subject] => Some(subject),
        _ => Some(Subject::Unknown),
    }
}

/// After "The Captain takes 2", the program is the one meant in "The Captain wins".
fn is_programs_name(clause: &str, names: &Names) -> bool {
    let first_word = |pattern: &str| {
        let mut words = pattern
            .split(' ')
            .filter(|word| !WORDS.article.is_match(word));
        words.next().map(str::to_owned)
    };
    let name = first_word(names.announcement).filter(|word| word.chars().any(char::is_alphabetic));
    name.is_some() && name == first_word(&Sentence::new(clause).pattern)
}

/// "X wins" names whoever has that mark on the board.
fn subject_by_mark(clause: &str, names: &Names) -> Option<Subject> {
    // An "o" before any other word may be Portuguese for "the".
    let marks = regex!(
        r"\b(x)\b|\b([o0])\b(?:\W*$|[')\]]| (?:w[io]n|lo|is|has?|a|hat|player|gan|gag|gew|vence[u]|vinc))"
    );
    let found = marks.captures(clause)?;
    let mark = found.get(1).or(found.get(2))?.as_str().to_uppercase();
    let is = |known: Option<char>| known.is_some_and(|known| known.to_string() == mark);
    Some(match (is(names.programs_mark), is(names.opponents_mark)) {
        (true, false) => Subject::Program,
        (false, true) => Subject::Opponent,
        _ => Subject::Unknown,
    })
}

/// If the prompt speaks to "Player 1", then "Player 2 wins" names the program.
fn subject_by_number(clause: &str, names: &Names) -> Option<Subject> {
    let number_in = |text: &str| {
        let after = WORDS.player.find(text)?.end();
        let label = regex!(r"^\W*(\d|one|two|[ab]\b)").captures(&text[after..]);
        let before = regex!(r"\b(first|second|1st|2nd)\b").captures(text);
        Some(label.or(before)?[1].to_owned())
    };
    let number = number_in(clause)?;
    // "Player 1" and "the first player" may be one and the same.
    let is_digit = |label: &str| matches!(label.as_bytes(), [b'0'..=b'9']);
    Some(match number_in(&names.prompt.to_lowercase()) {
        Some(asked) if asked == number => Subject::Opponent,
        Some(asked) if is_digit(&asked) == is_digit(&number) => Subject::Program,
        _ => Subject::Unknown,
    })
}

#[cfg(test)]
mod tests {
    use GameResult::*;

    use super::*;

    fn read(sentence: &str) -> Option<GameResult> {
        let names = Names {
            programs_mark: Some('O'),
            opponents_mark: Some('X'),
            prompt: "Player 1, your move:",
            announcement: "the capt pock #",
        };
        stated(&[sentence.to_owned()], &names)
    }

    #[test]
    fn the_winner_is_read_in_many_wordings_and_languages() {
        let program = "I win.|O has three in a row and is the winner|I win, want a rematch?|The Captain wins|The computer has beaten you! You lose.|O wins|Player 2 wins|\
            You took the last stick, so I win|I take the last one and win|Winner: CPU|Sorry Ada, you lost|\
            You lost to the computer|J'ai gagné !|Vous avez perdu|Ich habe gewonnen|Perdiste|He ganado|\
            O computador venceu|Ho vinto io|Ты проиграл|电脑赢了";
        let opponent = "You win!|You beat me|Player X has won|Player 1 wins|Player wins|Ada wins|\
            The computer took the last match and loses|I lose|The winner is X|Tu as gagné|¡Ganaste!|\
            Has ganado|Du hast gewonnen|Você ganhou|O vencedor é X|Je hebt gewonnen|あなたの勝ち";
        let draw = "Draw.|It's a tie!|Cat's game|Nobody wins|Match nul|Unentschieden|Empate";
        for (sentences, result) in [
            (program, ProgramWins),
            (opponent, OpponentWins),
            (draw, Draw),
        ] {
            for sentence in sentences.split('|') {
                assert_eq!(read(sentence), Some(result), "{sentence}");
            }
        }
    }

    #[test]
    fn what_is_not_plain_is_not_read() {
        let unclear = "You didn't win|You will win next time|You can't beat me|Computer wins: 0|Ties: 2|\
            I let you win|You were beaten|I win, you win|Game over|You got beat|You played well, but the house wins|The Admiral wins|Nyertem|First player wins";
        for sentence in unclear.split('|') {
            assert_eq!(read(sentence), None, "{sentence}");
        }
        assert_eq!(stated(&["Player X wins".into()], &Names::default()), None);
    }

    #[test]
    fn praise_and_pity_only_suggest() {
        let suggests = |sentence: &str| suggested(&[sentence.to_owned()]);
        assert_eq!(read("Congratulations!"), None);
        assert_eq!(suggests("Congratulations!"), Some(OpponentWins));
        assert_eq!(suggests("Perdu !"), Some(ProgramWins));
        assert_eq!(suggests("Congratulations to me!"), None);
    }
}
