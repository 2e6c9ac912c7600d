//! An exercise's `referee` settings: the rules of the game, and whatever the assignment fixes of
//! the dialogue. The referee discovers the rest of the dialogue from each program.

use answer_key::games::Player;
use serde::Deserialize;

use super::{GameResult, PileRules};
use crate::text::Pattern;

const MOST_CHIPS: u8 = 120;
const USUAL_BUDGET_SECONDS: u32 = 120;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RefereeSettings {
    pub game: GameName,
    pile: Option<Pile>,
    most: Option<u8>,
    last_loses: Option<bool>,
    both_sides: Option<bool>,
    #[serde(default)]
    pub end_of_input: EndOfInput,
    /// Playing less than perfectly is an error.
    #[serde(default)]
    pub must_be_perfect: bool,
    /// How much of the program's own time the referee spends before it settles for a sample.
    #[serde(default = "default_budget_seconds")]
    pub budget_seconds: u32,

    /// The lines that make the program move first.
    program_first: Option<Vec<String>>,
    /// The lines that make the program move second.
    program_second: Option<Vec<String>>,
    /// How a move is typed: with `{move}`, or `{row}` and `{column}`.
    pub typed_move: Option<String>,
    /// The number of the first square, row and column.
    pub count_from: Option<u8>,
    /// Captures the program's move: one number, or a row and a column.
    pub announces: Option<Pattern>,
    /// Captures the three squares of one row of a redrawn board.
    pub board_row: Option<Pattern>,
    /// The request for the opponent's move.
    pub prompt: Option<Pattern>,
    pub program_wins: Option<Pattern>,
    pub opponent_wins: Option<Pattern>,
    pub draw: Option<Pattern>,
    /// Questions on the way, such as "press Enter", with the line that answers each.
    #[serde(default)]
    replies: Vec<Reply>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Reply {
    when: Pattern,
    answer: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, clap::ValueEnum)]
pub enum GameName {
    #[serde(rename = "game-of-15")]
    #[value(name = "game-of-15")]
    GameOf15,
    #[serde(rename = "tic-tac-toe")]
    TicTacToe,
}

/// The chips at the start. It is `None` for whatever the program shows.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "toml::Value")]
struct Pile(Option<u8>);

impl TryFrom<toml::Value> for Pile {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let chips = value
            .as_integer()
            .and_then(|chips| u8::try_from(chips).ok());
        match chips {
            Some(1..=MOST_CHIPS) => Ok(Self(chips)),
            _ if value.as_str() == Some("shown") => Ok(Self(None)),
            _ => Err(format!(
                "`pile` is a whole number up to {MOST_CHIPS}, or \"shown\""
            )),
        }
    }
}

/// What a program has to do when its input ends.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "toml::Value")]
pub enum EndOfInput {
    #[default]
    Anything,
    /// Even by a crash.
    Stops,
    StopsCleanly,
}

impl TryFrom<toml::Value> for EndOfInput {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match (value.as_bool(), value.as_str()) {
            (Some(false), _) => Ok(Self::Anything),
            (Some(true), _) => Ok(Self::StopsCleanly),
            (_, Some("stops")) => Ok(Self::Stops),
            _ => Err("`end_of_input` is true, false or \"stops\""),
        }
    }
}

fn default_budget_seconds() -> u32 {
    USUAL_BUDGET_SECONDS
}

impl RefereeSettings {
    pub fn has_board(&self) -> bool {
        self.game == GameName::TicTacToe
    }

    /// `None` for a game with a board.
    pub fn pile_rules(&self) -> Option<PileRules> {
        let usual = PileRules::GAME_OF_15;
        (!self.has_board()).then(|| PileRules {
            pile: self.pile.map_or(usual.pile, |pile| pile.0),
            most: self.most.unwrap_or(usual.most),
            last_loses: self.last_loses.unwrap_or(usual.last_loses),
        })
    }

    /// The lines that put the program on this side, if the assignment gives them.
    pub fn setup(&self, side: Player) -> Option<&[String]> {
        match side {
            Player::First => self.program_first.as_deref(),
            Player::Second => self.program_second.as_deref(),
        }
    }

    pub fn gives_setup(&self) -> bool {
        self.program_first.is_some() || self.program_second.is_some()
    }

    /// Whether the assignment says how to start, how to read a move, and how a game ends. Then
    /// nothing is guessed, not even how a move is typed.
    pub fn gives_whole_dialogue(&self) -> bool {
        self.gives_setup() && self.reads_moves() && self.gives_endings()
    }

    /// Whether a pattern of the assignment's finds the program's move.
    pub fn reads_moves(&self) -> bool {
        self.announces.is_some() || self.board_row.is_some()
    }

    pub fn gives_endings(&self) -> bool {
        self.program_wins.is_some()
    }

    /// The first result that the assignment's patterns find in a text, and where it starts.
    pub fn first_result(&self, text: &str) -> Option<(usize, GameResult)> {
        let mut results = Vec::new();
        for (result, pattern) in [
            (GameResult::ProgramWins, &self.program_wins),
            (GameResult::OpponentWins, &self.opponent_wins),
            (GameResult::Draw, &self.draw),
        ] {
            if let Some(found) = pattern.as_ref().and_then(|pattern| pattern.find(text)) {
                results.push((found.start(), result));
            }
        }
        results.into_iter().min()
    }

    /// An assignment that sets up only one side asks for no other.
    pub fn needs_both_sides(&self) -> bool {
        let sets_up_one = self.program_first.is_some() != self.program_second.is_some();
        self.both_sides.unwrap_or(!sets_up_one)
    }

    /// The same game, with what other settings say of the dialogue.
    pub fn with_dialogue_of(&self, other: Self) -> Self {
        Self {
            game: self.game,
            pile: self.pile,
            most: self.most,
            last_loses: self.last_loses,
            ..other
        }
    }

    /// The line that answers a question in this output, if it holds one of the `replies`.
    pub fn reply_to(&self, output: &str) -> Option<&str> {
        let mut replies = self.replies.iter();
        let reply = replies.find(|reply| reply.when.is_match(output))?;
        Some(&reply.answer)
    }

    /// Says what is wrong with the settings, if the referee could not play by them.
    pub fn validate(&self) -> Result<(), &'static str> {
        self.validate_rules()?;
        if let Some(announces) = &self.announces
            && count_groups(announces) == 0
        {
            return Err("`announces` must capture the move in ( )");
        }
        if let Some(board_row) = &self.board_row {
            if count_groups(board_row) != 3 {
                return Err("`board_row` must capture three squares in ( )");
            }
            if !self.has_board() {
                return Err("this game has no board for `board_row`");
            }
        }
        let gives_endings = self.gives_endings();
        if gives_endings != self.opponent_wins.is_some() || (self.draw.is_some() && !gives_endings)
        {
            return Err("give both `program_wins` and `opponent_wins`, or none of the endings");
        }
        if self.has_board() && gives_endings && self.draw.is_none() {
            return Err("this game can be drawn: give `draw`");
        }
        if self.count_from > Some(1) {
            return Err("`count_from` is 0 or 1");
        }
        if let Some(form) = &self.typed_move {
            let has_both = form.contains("{row}") && form.contains("{column}");
            if !(form.contains("{move}") || (self.has_board() && has_both)) {
                return Err("`typed_move` needs {move}, or on a board {row} and {column}");
            }
        }
        Ok(())
    }

    fn validate_rules(&self) -> Result<(), &'static str> {
        if self.needs_both_sides() && self.program_first.is_some() != self.program_second.is_some()
        {
            return Err(
                "with `both_sides`, give both `program_first` and `program_second`, or neither",
            );
        }
        let Some(rules) = self.pile_rules() else {
            if self.pile.is_some() || self.most.is_some() || self.last_loses.is_some() {
                return Err("this game has no pile for `pile`, `most` or `last_loses`");
            }
            return Ok(());
        };
        if !PileRules::LARGEST_TAKES.contains(&rules.most) {
            return Err("`most` is from 2 to 10");
        }
        if rules.pile.is_some_and(|pile| pile < rules.smallest_pile()) {
            return Err("`pile` has to be more than twice `most`");
        }
        Ok(())
    }
}

/// How many groups a pattern captures, apart from the whole match.
fn count_groups(pattern: &Pattern) -> usize {
    pattern.captures_len() - 1
}

#[cfg(test)]
mod tests {
    use super::*;

    const VALID: &str = r#"
        game = "tic-tac-toe"
        program_first = ["n"]
        typed_move = "{row} {column}"
        count_from = 0
        announces = 'I take (\d)'
        board_row = '(.)(.)(.)'
        program_wins = "I win"
        opponent_wins = "You win"
        draw = "Draw"
    "#;

    fn parse(settings: &str) -> RefereeSettings {
        toml::from_str(settings).unwrap()
    }

    #[test]
    fn setting_up_one_side_asks_for_no_other() {
        let settings = parse(VALID);
        assert_eq!(settings.validate(), Ok(()));
        assert_eq!(settings.setup(Player::First).unwrap(), ["n"]);
        assert!(settings.gives_whole_dialogue() && !settings.needs_both_sides());
    }

    #[test]
    fn the_name_of_the_game_is_enough() {
        let settings = parse("game = 'game-of-15'");
        assert_eq!(settings.validate(), Ok(()));
        assert_eq!(settings.pile_rules(), Some(PileRules::GAME_OF_15));
        assert!(settings.needs_both_sides());
        let shown = parse("game = 'game-of-15'\npile = 'shown'");
        assert_eq!(shown.pile_rules().unwrap().pile, None);
    }

    #[test]
    fn the_message_names_the_setting_that_is_wrong() {
        let edits = [
            (r"(\d)", r"\d", "`announces` must capture"),
            ("(.)(.)(.)", "(.)(.)", "three squares"),
            ("tic-tac-toe", "game-of-15", "no board"),
            ("draw =", "#", "`draw`"),
            ("opponent_wins =", "#", "`opponent_wins`"),
            ("count_from = 0", "count_from = 2", "`count_from`"),
            ("count_from = 0", "pile = 21", "no pile"),
            ("count_from = 0", "both_sides = true", "`program_second`"),
            ("{column}", "{col}", "`typed_move`"),
        ];
        for (from, to, expected) in edits {
            let message = parse(&VALID.replace(from, to)).validate().unwrap_err();
            assert!(message.contains(expected), "{message}");
        }
        for wrong in [
            "pile = 'many'",
            "pile = 0",
            "pile = 6",
            "most = 1",
            "end_of_input = 1",
        ] {
            let parsed =
                toml::from_str::<RefereeSettings>(&format!("game = 'game-of-15'\n{wrong}"));
            let message = match parsed {
                Ok(settings) => settings.validate().unwrap_err().to_owned(),
                Err(error) => error.message().to_owned(),
            };
            assert!(
                message.contains(wrong.split(' ').next().unwrap()),
                "{message}"
            );
        }
    }
}
