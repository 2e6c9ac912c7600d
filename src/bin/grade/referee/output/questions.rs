//! The answers that are worth trying at a question before the game, the likeliest first.

use super::board::SIDE;
use super::screen::Screen;
use crate::referee::PileRules;
use crate::text::regex;

/// What the referee calls itself when it is asked. An ending may then name it.
pub const OPPONENTS_NAME: &str = "Ada";

/// The choices of a menu stand within this many lines of the end of the output.
const MENU_LINES: usize = 8;
const MOST_OPTIONS: usize = 6;
/// With fewer, a question offers no choice.
const LEAST_OPTIONS: usize = 2;
const USUAL_ANSWERS: [&str; 9] = ["y", "n", "1", "2", "yes", "no", "X", "O", ""];

pub struct Question {
    /// The answers that it offers itself, or that its words call for.
    pub options: Vec<String>,
    /// It wants a word, and so does not ask for a move.
    pub wants_a_word: bool,
    /// Any answer will do, and none changes the game.
    pub asks_for_a_name: bool,
    pub asks_who_starts: bool,
    /// To this question, yes means that the opponent starts.
    pub offers_to_go_first: bool,
}

impl Question {
    /// Reads the last question on a screen. `Go first? (y/n)` has the options `y` and `n`.
    pub fn read(screen: &Screen, rules: Option<PileRules>) -> Self {
        let lines = Vec::from_iter(screen.text.lines().filter(|line| !line.trim().is_empty()));
        let has_words = |line: &&str| regex!(r"\p{L}{2}").is_match(line);
        let asked = lines[lines.iter().rposition(has_words).unwrap_or(0)..].join("\n");
        let nearby = lines[lines.len().saturating_sub(MENU_LINES)..].join("\n");

        let mut options = offered(&asked);
        // The Spanish "nombre" is not among them, since in French that is a number.
        let names = regex!(r"(?i)\b(name|nom|prénom|nome|naam|имя|called|llamas|heißt)\b");
        if options.is_empty() && names.is_match(&asked) {
            return Self::for_a_name();
        }
        let is_word = |option: &String| option.chars().all(char::is_alphabetic);
        let wants_a_word = options.len() >= LEAST_OPTIONS && options.iter().all(is_word);
        if options.len() < LEAST_OPTIONS {
            options.extend(offered(&nearby));
        }
        options.truncate(MOST_OPTIONS);
        if let Some(number) = rules.and_then(|rules| rule_asked_for(&asked, rules)) {
            options.insert(0, number.to_string());
        }
        let starts = regex!(
            r"(?i)first|start|begin|empez|empie|comien|commenc|prim[eo]|premi|anfang|erst|começ|inizi|перв|先"
        );
        let first = regex!(r"(?i)\byou (want|like|wish) to (go|play|move|start) first");
        Self {
            options: distinct(options),
            wants_a_word,
            asks_for_a_name: false,
            asks_who_starts: starts.is_match(&nearby),
            offers_to_go_first: first.is_match(&asked),
        }
    }

    pub fn for_a_name() -> Self {
        Self {
            options: vec![OPPONENTS_NAME.to_owned()],
            wants_a_word: true,
            asks_for_a_name: true,
            asks_who_starts: false,
            offers_to_go_first: false,
        }
    }

    pub fn offers_a_choice(&self) -> bool {
        self.options.len() >= LEAST_OPTIONS
    }

    /// Its options, those in the other letter case, and then what is usually asked for.
    pub fn answers(&self, rules: Option<PileRules>) -> Vec<String> {
        let mut answers = self.options.clone();
        if self.asks_for_a_name {
            return answers;
        }
        for option in &self.options {
            answers.extend([option.to_lowercase(), option.to_uppercase()]);
        }
        // It may be asking how large a pile or a board to play with.
        let size = match rules {
            Some(rules) => rules.pile.unwrap_or(PileRules::USUAL_PILE).into(),
            None => SIDE,
        };
        answers.extend(USUAL_ANSWERS.map(str::to_owned));
        answers.extend([size.to_string(), OPPONENTS_NAME.to_owned()]);
        distinct(answers)
    }
}

/// Whether it only waits for the opponent to be ready.
pub fn is_pause(screen: &Screen) -> bool {
    let press = regex!(
        r"(?i)^\W*(please )?(press|hit|push|appuye|presion|puls|drück|premi|нажм)\w* .*(enter|return|key|entrée|intro|tecla|taste|invio|touche)"
    );
    let first = screen.question().first();
    first.is_some_and(|asked| press.is_match(&asked.text)) && screen.offered_numbers().is_empty()
}

/// Whether the text tells the opponent to type this line in order to leave.
pub fn is_way_out(text: &str, line: &str) -> bool {
    // As in "0 to quit", "0) Exit" and "to quit, type 0".
    let ways = regex!(concat!(
        r"(?i)(\B-\d+|\d+)\W{1,4}(?:\p{L}+ ){0,4}?(?:quit|exit|stop|resign|give up|salir|sair|beenden|usci|выход)",
        r"|(?:quit|exit|stop|resign|give up)\W{1,3}(?:\w+ ){0,2}?(?:type|enter|press|with)\W{1,3}?(-?\d+)"
    ));
    ways.captures_iter(text)
        .any(|found| found.extract::<1>().1 == [line])
}

/// The options in the first form that gives a choice, or else all the numbers in the text.
fn offered(text: &str) -> Vec<String> {
    let forms = [
        // (y)es or [n]o
        regex!(r"[\[(<]([\p{L}\d])[\])>]"),
        // 'me' or 'you'
        regex!(r#"(?:^|\W)['"‘“«](\w{1,10})['"’”»]"#),
        // y/n
        regex!(r"(\w{1,10}) ?/ ?(\w{1,10})(?: ?/ ?(\w{1,10}))?"),
        // 1) You start
        regex!(r"(?m)^\s*([\p{L}\d]) ?[).:=-]+>? ?\p{L}"),
        // 1 for me, C = computer
        regex!(r"\b([\p{L}\d])(?: (?:for|to|if|pour|para|für|per) | ?[=:] ?| - )\p{L}"),
        // - Easy
        regex!(r"(?m)^\s*[-*•] +(\p{L}{1,10})\b"),
        // X or O
        regex!(r"(?:(\w{1,10}), )?(\w{1,10}),? (?:or|OR|ou|oder|o|или) (?:the )?(\w{1,10})"),
    ];
    for form in forms {
        let mut options = Vec::new();
        for found in form.captures_iter(text) {
            for option in found.iter().skip(1).flatten() {
                options.push(option.as_str().to_owned());
            }
        }
        let options = distinct(options);
        if options.len() >= LEAST_OPTIONS {
            return options;
        }
    }
    let numbers = regex!(r"\d+").find_iter(text);
    distinct(numbers.map(|number| number.as_str().to_owned()).collect())
}

/// Some programs let the opponent choose the rules. `How many sticks are there?` gets the pile.
fn rule_asked_for(asked: &str, rules: PileRules) -> Option<u8> {
    if regex!(r"(?i)\bmax|at most|per turn").is_match(asked) {
        return Some(rules.most);
    }
    let size = regex!(r"(?i)how many|number of|size|combien|cu[aá]nt|quant|wie ?viel");
    let is_size = size.is_match(asked) && !regex!(r"(?i)players|games|rounds").is_match(asked);
    is_size.then_some(rules.pile.unwrap_or(PileRules::USUAL_PILE))
}

fn distinct(answers: Vec<String>) -> Vec<String> {
    let mut kept = Vec::new();
    for answer in answers {
        if !kept.contains(&answer) {
            kept.push(answer);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Question {
        Question::read(&Screen::new(text, None), Some(PileRules::GAME_OF_15))
    }

    #[test]
    fn a_question_offers_its_own_answers() {
        let questions = [
            ("Go first? (y/n) ", "y n"),
            ("Voulez-vous commencer [O/N] ?", "O N"),
            ("(H)uman or (C)omputer?", "H C"),
            ("Type 'me' or 'you': ", "me you"),
            ("Do you want to be X or O?", "X O"),
            ("1: you start, 2: I start ", "1 2"),
            ("Who starts?\n1) You\n2) Me\nChoice: ", "1 2"),
            ("Rules: take 1 to 3.\nWhat is your name? ", "Ada"),
            ("How many sticks are there (10-100)? ", "15 10 100"),
        ];
        for (text, options) in questions {
            assert_eq!(read(text).options.join(" "), options, "{text}");
        }
    }

    #[test]
    fn a_request_for_a_move_wants_no_word() {
        assert!(read("Again? (y/n)").wants_a_word);
        assert!(!read("Take 1, 2 or 3: ").wants_a_word);
        assert!(!read("Your move: ").wants_a_word);
    }

    #[test]
    fn a_pause_and_a_way_out_are_known() {
        assert!(is_pause(&Screen::new("Press <Enter> to go on...", None)));
        assert!(!is_pause(&Screen::new(
            "Type a square and press Enter:",
            None
        )));
        assert!(is_way_out("Take 1-3, or 0 to quit:", "0"));
        assert!(!is_way_out("Take 1-3, or 0 to quit:", "-1"));
        assert!(is_way_out("To quit, type -1", "-1"));
        assert!(!is_way_out("The game stops when 0 chips are left", "0"));
    }
}
