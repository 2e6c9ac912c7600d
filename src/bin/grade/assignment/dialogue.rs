//! How a game program talks, so that the referee can follow it.

use answer_key::games::Player;
use serde::Deserialize;

use crate::text::Pattern;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dialogue {
    pub game: GameName,
    /// The lines that make the program move first. Absent when it never does.
    pub program_first: Option<Vec<String>>,
    pub program_second: Option<Vec<String>>,
    /// How a move is typed: with `{move}`, or `{row}` and `{column}`.
    #[serde(default = "plain_move")]
    pub typed_move: String,
    /// The number of the first square, row and column.
    #[serde(default = "one")]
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
    /// How much of the program's own time a walk may take before it settles for a sample.
    #[serde(default = "two_minutes")]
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

fn plain_move() -> String {
    "{move}".into()
}

fn one() -> u8 {
    1
}

fn two_minutes() -> u32 {
    120
}

impl Dialogue {
    /// The lines that put the program on this side, if it can be.
    pub fn setup(&self, side: Player) -> Option<&[String]> {
        if side == Player::First {
            &self.program_first
        } else {
            &self.program_second
        }
        .as_deref()
    }

    pub fn has_board(&self) -> bool {
        self.game == GameName::TicTacToe
    }

    pub fn validate(&self) -> Result<(), &'static str> {
        let on_board = self.has_board();
        let has = |field: &str| self.typed_move.contains(field);
        let rules = [
            (
                self.program_first.is_some() || self.program_second.is_some(),
                "give `program_first` or `program_second`",
            ),
            (
                self.announces.is_some() || self.board_row.is_some(),
                "give `announces` or `board_row`",
            ),
            (
                self.announces.iter().all(|it| it.captures_len() > 1),
                "`announces` must capture the move in ( )",
            ),
            (
                self.board_row.iter().all(|it| it.captures_len() == 4),
                "`board_row` must capture three squares in ( )",
            ),
            (
                on_board || self.board_row.is_none(),
                "this game has no board for `board_row`",
            ),
            (
                !on_board || self.draw.is_some(),
                "this game can be drawn: give `draw`",
            ),
            (self.count_from <= 1, "`count_from` is 0 or 1"),
            (
                has("{move}") || (on_board && has("{row}") && has("{column}")),
                "`typed_move` needs {move}, or on a board {row} and {column}",
            ),
        ];
        rules
            .into_iter()
            .find(|(holds, _)| !holds)
            .map_or(Ok(()), |(_, message)| Err(message))
    }
}
