//! An exercise's `referee` settings: how a game program talks, so that the referee can follow it.

use answer_key::games::Player;
use serde::Deserialize;

use crate::text::Pattern;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dialogue {
    pub game: GameName,
    /// The lines that make the program move first. Absent when it never does.
    pub program_first: Option<Vec<String>>,
    /// The lines that make the program move second. Absent when it never does.
    pub program_second: Option<Vec<String>>,
    /// How a move is typed: with `{move}`, or `{row}` and `{column}`.
    #[serde(default = "default_typed_move")]
    pub typed_move: String,
    /// The number of the first square, row and column.
    #[serde(default = "default_count_from")]
    pub count_from: u8,
    /// Captures the program's move: one number, or a row and a column.
    pub announces: Option<Pattern>,
    /// Captures the three squares of one row of a redrawn board.
    pub board_row: Option<Pattern>,
    /// The request for the opponent's move.
    pub prompt: Option<Pattern>,
    pub program_wins: Pattern,
    pub opponent_wins: Pattern,
    pub draw: Option<Pattern>,
    /// Questions on the way, such as "press Enter", with the line that answers each.
    #[serde(default)]
    pub replies: Vec<Reply>,
    /// Playing less than perfectly is an error.
    #[serde(default)]
    pub must_be_perfect: bool,
    /// How much of the program's own time the referee spends before it settles for a sample.
    #[serde(default = "default_budget_seconds")]
    pub budget_seconds: u32,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reply {
    pub when: Pattern,
    pub answer: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, clap::ValueEnum)]
pub enum GameName {
    #[serde(rename = "game-of-15")]
    #[value(name = "game-of-15")]
    GameOf15,
    #[serde(rename = "tic-tac-toe")]
    TicTacToe,
}

fn default_typed_move() -> String {
    "{move}".into()
}

fn default_count_from() -> u8 {
    1
}

fn default_budget_seconds() -> u32 {
    120
}

impl Dialogue {
    /// The lines that put the program on this side, or `None` when it never plays that side.
    pub fn setup(&self, side: Player) -> Option<&[String]> {
        match side {
            Player::First => self.program_first.as_deref(),
            Player::Second => self.program_second.as_deref(),
        }
    }

    pub fn has_board(&self) -> bool {
        self.game == GameName::TicTacToe
    }

    /// The line that answers a question in this output, if it holds one of the `replies`.
    pub fn reply_to(&self, output: &str) -> Option<&str> {
        let reply = self
            .replies
            .iter()
            .find(|reply| reply.when.is_match(output))?;
        Some(&reply.answer)
    }

    /// Says what is wrong with the settings, if the referee could not play by them.
    pub fn validate(&self) -> Result<(), &'static str> {
        if self.program_first.is_none() && self.program_second.is_none() {
            return Err("give `program_first` or `program_second`");
        }
        if self.announces.is_none() && self.board_row.is_none() {
            return Err("give `announces` or `board_row`");
        }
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
        if self.has_board() && self.draw.is_none() {
            return Err("this game can be drawn: give `draw`");
        }
        if self.count_from > 1 {
            return Err("`count_from` is 0 or 1");
        }
        if !self.typed_move_holds_the_move() {
            return Err("`typed_move` needs {move}, or on a board {row} and {column}");
        }
        Ok(())
    }

    fn typed_move_holds_the_move(&self) -> bool {
        let has = |placeholder: &str| self.typed_move.contains(placeholder);
        has("{move}") || (self.has_board() && has("{row}") && has("{column}"))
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

    fn parse(settings: &str) -> Dialogue {
        toml::from_str(settings).unwrap()
    }

    #[test]
    fn one_side_is_enough() {
        let dialogue = parse(VALID);
        assert_eq!(dialogue.validate(), Ok(()));
        assert_eq!(dialogue.setup(Player::First).unwrap(), ["n"]);
        assert_eq!(dialogue.setup(Player::Second), None);
    }

    #[test]
    fn the_message_names_the_setting_that_is_wrong() {
        let edits = [
            ("program_first", "#", "`program_first`"),
            (r"(\d)", r"\d", "`announces` must capture"),
            ("(.)(.)(.)", "(.)(.)", "three squares"),
            ("tic-tac-toe", "game-of-15", "no board"),
            ("draw =", "#", "`draw`"),
            ("count_from = 0", "count_from = 2", "`count_from`"),
            ("{column}", "{col}", "`typed_move`"),
        ];
        for (from, to, expected) in edits {
            let message = parse(&VALID.replace(from, to)).validate().unwrap_err();
            assert!(message.contains(expected), "{message}");
        }
    }

    #[test]
    fn there_has_to_be_a_way_to_read_a_move() {
        let settings = VALID.replace("announces", "#").replace("board_row", "#");
        let message = parse(&settings).validate().unwrap_err();
        assert_eq!(message, "give `announces` or `board_row`");
    }
}
