//! What a game program's output means, and how to type a move for it.
//!
//! Both come from the assignment's `Dialogue`. A program may number the squares from 0, or by row
//! and column. Everywhere else in the referee they are 1 to 9, from the top left.

use regex::Captures;

use super::position::Position;
use crate::assignment::Dialogue;
use crate::text::Pattern;

const NUMBER_WORDS: [&str; 5] = ["zero", "one", "two", "three", "four"];
/// Stands for a move whose column is off the board.
const NO_SUCH_SQUARE: i64 = 0;

/// The mark in each square of a board that a program drew: `X`, `O` or none.
pub type Board = [Option<char>; 9];

/// The result that a program announces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    ProgramWins,
    OpponentWins,
    Draw,
}

/// What a program printed between two waits for input.
pub struct Reading {
    /// The program's moves. They may be illegal.
    pub moves: Vec<i64>,
    /// On its board, a square that was taken has changed hands.
    pub overwrites_a_square: bool,
    pub claim: Option<Claim>,
    /// When it also claims a result, only a request after the claim counts.
    pub asks_for_a_move: bool,
    pub board: Option<Board>,
}

/// `game` is the position before the program's move, and `last_board` the board that it drew last.
/// `is_opening` says that nobody has moved yet.
pub fn read(
    dialogue: &Dialogue,
    text: &str,
    game: &impl Position,
    last_board: Option<Board>,
    is_opening: bool,
) -> Reading {
    // An introduction may explain who wins, and no game ends on its first move.
    let found = if is_opening {
        None
    } else {
        first_claim(dialogue, text)
    };
    // After the claim a new game may begin, and its moves do not belong to this one.
    let (this_game, last_part) = match &found {
        Some(found) => text.split_at(found.offset),
        None => (text, text),
    };

    let board = match &dialogue.board_row {
        Some(row) => fullest_board(row, text),
        None => None,
    };
    let mut moves = announced_moves(dialogue, this_game);
    if moves.is_empty()
        && let Some(board) = &board
    {
        moves = newly_marked_squares(board, game);
    }
    let overwrites_a_square = match (&last_board, &board) {
        (Some(before), Some(after)) => changes_a_mark(before, after),
        _ => false,
    };
    let asks_for_a_move = match &dialogue.prompt {
        Some(prompt) => prompt.is_match(last_part),
        None => false,
    };
    Reading {
        moves,
        overwrites_a_square,
        claim: found.map(|found| found.claim),
        asks_for_a_move,
        board,
    }
}

struct FoundClaim {
    claim: Claim,
    offset: usize,
}

fn first_claim(dialogue: &Dialogue, text: &str) -> Option<FoundClaim> {
    let mut patterns = vec![
        (Claim::ProgramWins, &dialogue.program_wins),
        (Claim::OpponentWins, &dialogue.opponent_wins),
    ];
    if let Some(draw) = &dialogue.draw {
        patterns.push((Claim::Draw, draw));
    }
    let mut claims = Vec::new();
    for (claim, pattern) in patterns {
        if let Some(found) = pattern.find(text) {
            let offset = found.start();
            claims.push(FoundClaim { claim, offset });
        }
    }
    claims.into_iter().min_by_key(|found| found.offset)
}

fn announced_moves(dialogue: &Dialogue, text: &str) -> Vec<i64> {
    let Some(pattern) = &dialogue.announces else {
        return Vec::new();
    };
    let first = i64::from(dialogue.count_from);
    let mut moves = Vec::new();
    for announcement in pattern.captures_iter(text) {
        match captured_numbers(&announcement)[..] {
            [square] if dialogue.has_board() => moves.push(square - first + 1),
            [chips] => moves.push(chips),
            [row, column] => moves.push(square_at(row - first, column - first)),
            _ => {}
        }
    }
    moves
}

/// The row and the column count from 0.
fn square_at(row: i64, column: i64) -> i64 {
    // Without this, a fourth column would pass for the first one of the next row.
    if !(0..3).contains(&column) {
        return NO_SUCH_SQUARE;
    }
    row * 3 + column + 1
}

fn captured_numbers(captures: &Captures) -> Vec<i64> {
    let mut numbers = Vec::new();
    for group in captures.iter().skip(1).flatten() {
        if let Some(number) = parse_number(group.as_str().trim()) {
            numbers.push(number);
        }
    }
    numbers
}

/// A number in digits, or a small one in English.
fn parse_number(word: &str) -> Option<i64> {
    // An `i32` leaves room for the arithmetic on rows and columns.
    if let Ok(number) = word.parse::<i32>() {
        return Some(number.into());
    }
    for (number, name) in (0..).zip(NUMBER_WORDS) {
        if name.eq_ignore_ascii_case(word) {
            return Some(number);
        }
    }
    None
}

/// The board with the most marks is the current one. A program may also draw a key to the squares,
/// the board before its move, or a new game's empty board.
fn fullest_board(row_pattern: &Pattern, text: &str) -> Option<Board> {
    let mut squares = Vec::new();
    for row in row_pattern.captures_iter(text) {
        for group in 1..=3 {
            squares.push(row.get(group).and_then(|square| mark(square.as_str())));
        }
    }
    // Counted from the end, so that a heading which looks like a row is left over.
    let (_, boards) = squares.as_rchunks::<9>();
    let marks = |board: &Board| board.iter().flatten().count();
    boards.iter().copied().max_by_key(marks)
}

fn mark(square: &str) -> Option<char> {
    match square.trim().chars().next()? {
        'x' | 'X' => Some('X'),
        'o' | 'O' => Some('O'),
        _ => None,
    }
}

fn newly_marked_squares(board: &Board, game: &impl Position) -> Vec<i64> {
    let mut squares = Vec::new();
    for (square, mark) in (1..).zip(board) {
        if mark.is_some() && game.taken_by(square).is_none() {
            squares.push(square);
        }
    }
    squares
}

fn changes_a_mark(before: &Board, after: &Board) -> bool {
    let mut squares = before.iter().zip(after);
    squares.any(|(old, new)| old.is_some() && new.is_some() && old != new)
}

/// The line that makes a move, legal or not.
pub fn line_for_move(dialogue: &Dialogue, choice: i64) -> String {
    let first = i64::from(dialogue.count_from);
    let index = choice - 1;
    let number = if dialogue.has_board() {
        index + first
    } else {
        choice
    };
    let row = index.div_euclid(3) + first;
    let column = index.rem_euclid(3) + first;
    dialogue
        .typed_move
        .replace("{move}", &number.to_string())
        .replace("{row}", &row.to_string())
        .replace("{column}", &column.to_string())
}

#[cfg(test)]
mod tests {
    use answer_key::games::TicTacToe;

    use super::*;

    fn dialogue() -> Dialogue {
        let settings = r#"
            game = "tic-tac-toe"
            program_first = []
            typed_move = "{row} {column}"
            count_from = 0
            announces = 'I take (\w+)(?:, (\w+))?'
            board_row = '\[(.)\]\[(.)\]\[(.)\]'
            prompt = "Your move"
            program_wins = "I win"
            opponent_wins = "You win"
            draw = "Draw"
        "#;
        toml::from_str(settings).unwrap()
    }

    /// Reads a reply to an opponent who has taken the top left square.
    fn reply(text: &str, last_board: Option<Board>) -> Reading {
        let game = TicTacToe::default().after(1).unwrap();
        read(&dialogue(), text, &game, last_board, false)
    }

    #[test]
    fn a_move_is_a_number_a_word_or_a_row_and_a_column() {
        assert_eq!(reply("I take 4", None).moves, [5]);
        assert_eq!(reply("I take Two", None).moves, [3]);
        assert_eq!(reply("I take 2, 1", None).moves, [8]);
        assert_eq!(reply("I take 0, 3", None).moves, [NO_SUCH_SQUARE]);
        assert!(reply("I take my time", None).moves.is_empty());
    }

    #[test]
    fn a_move_that_is_not_announced_is_read_from_the_fullest_board() {
        let text = "[a][b][c]\n\
                    [x][ ][ ]\n[ ][o][ ]\n[ ][ ][ ]\n\
                    [1][2][3]\n[4][5][6]\n[7][8][9]\n";
        assert_eq!(reply(text, None).moves, [5]);
    }

    #[test]
    fn a_square_that_changes_hands_is_noticed() {
        let before = reply("[X][ ][ ]\n[ ][ ][ ]\n[ ][ ][ ]\n", None).board;
        assert!(reply("[O][ ][ ]\n[ ][ ][ ]\n[ ][ ][ ]\n", before).overwrites_a_square);
        assert!(!reply("[x][O][ ]\n[ ][ ][ ]\n[ ][ ][ ]\n", before).overwrites_a_square);
    }

    #[test]
    fn the_first_claim_ends_the_game() {
        let reading = reply("Your move: I take 1. You win. I take 4. I win.", None);
        assert_eq!(reading.claim, Some(Claim::OpponentWins));
        assert_eq!(reading.moves, [2]);
        assert!(!reading.asks_for_a_move);
    }

    #[test]
    fn an_introduction_claims_nothing() {
        let text = "You win with three in a row. I take 4. Your move:";
        let reading = read(&dialogue(), text, &TicTacToe::default(), None, true);
        assert_eq!(reading.claim, None);
        assert_eq!(reading.moves, [5]);
        assert!(reading.asks_for_a_move);
    }

    #[test]
    fn moves_are_typed_in_the_programs_numbering() {
        let lines = [1, 6, 0, 10].map(|square| line_for_move(&dialogue(), square));
        assert_eq!(lines, ["0 0", "1 2", "-1 2", "3 0"]);
    }
}
