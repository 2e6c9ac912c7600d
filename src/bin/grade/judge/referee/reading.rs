//! What a game program's words mean, by the assignment's description of its dialogue.

use super::rules::Rules;
use crate::assignment::Dialogue;
use crate::text::Pattern;

#[derive(Clone, Copy, PartialEq, Eq)]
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
    pub overwrites: bool,
    pub claim: Option<Claim>,
    /// It asks for a move after all that.
    pub prompts: bool,
    /// The board's marks, when it drew one.
    pub board: Option<[Option<char>; 9]>,
}

/// `game` is the position before the program's move, and `before` the board that it drew last.
pub fn read(
    dialogue: &Dialogue,
    text: &str,
    game: &impl Rules,
    before: Option<[Option<char>; 9]>,
    opening: bool,
) -> Reading {
    let claims = [
        (Some(&dialogue.program_wins), Claim::ProgramWins),
        (Some(&dialogue.opponent_wins), Claim::OpponentWins),
        (dialogue.draw.as_ref(), Claim::Draw),
    ];
    let claims = claims
        .into_iter()
        .filter_map(|(pattern, claim)| Some((pattern?.find(text)?, claim)));
    // An introduction may explain who wins, and no game ends on its first move.
    let claim = claims
        .min_by_key(|(found, _)| found.start())
        .filter(|_| !opening);
    // After the ending, a new game may begin.
    let (during, after) = text.split_at(claim.map_or(text.len(), |(found, _)| found.start()));
    let asks = |text: &str| {
        dialogue
            .prompt
            .as_ref()
            .is_some_and(|prompt| prompt.is_match(text))
    };
    let board = dialogue
        .board_row
        .as_ref()
        .and_then(|row| fullest_board(row, text));
    let mut moves = Vec::from_iter(
        dialogue
            .announces
            .iter()
            .flat_map(|pattern| announced(dialogue, pattern, during)),
    );
    if let (true, Some(board)) = (moves.is_empty(), board) {
        moves = (1..=9u8)
            .filter(|&it| board[usize::from(it) - 1].is_some() && !game.is_taken(it))
            .map(i64::from)
            .collect();
    }
    let changed =
        |(old, new): (&Option<char>, &Option<char>)| old.is_some() && new.is_some() && old != new;
    Reading {
        moves,
        overwrites: before
            .zip(board)
            .is_some_and(|(before, board)| before.iter().zip(&board).any(changed)),
        claim: claim.map(|(_, claim)| claim),
        prompts: asks(if claim.is_some() { after } else { text }),
        board,
    }
}

fn announced(dialogue: &Dialogue, pattern: &Pattern, text: &str) -> Vec<i64> {
    let first = i64::from(dialogue.count_from);
    let number = |word: &str| {
        let spelled = ["zero", "one", "two", "three", "four"]
            .iter()
            .position(|it| it.eq_ignore_ascii_case(word));
        word.parse::<i32>()
            .ok()
            .map(i64::from)
            .or(spelled.map(|number| number as i64))
    };
    let choice = |found: regex::Captures| match found
        .iter()
        .skip(1)
        .flatten()
        .filter_map(|it| number(it.as_str().trim()))
        .collect::<Vec<i64>>()[..]
    {
        [only] if dialogue.has_board() => Some(only - first + 1),
        [only] => Some(only),
        [row, column] if (0..3).contains(&(column - first)) => {
            Some((row - first) * 3 + column - first + 1)
        }
        [_, _] => Some(0),
        _ => None,
    };
    pattern.captures_iter(text).filter_map(choice).collect()
}

/// A program may also draw a key to the squares, the board before its move, or a new game's empty one.
fn fullest_board(row: &Pattern, text: &str) -> Option<[Option<char>; 9]> {
    let mark = |cell: Option<regex::Match>| {
        cell?
            .as_str()
            .trim()
            .to_uppercase()
            .chars()
            .next()
            .filter(|it| "XO".contains(*it))
    };
    let squares: Vec<Option<char>> = row
        .captures_iter(text)
        .flat_map(|found| [1, 2, 3].map(|it| mark(found.get(it))))
        .collect();
    squares
        .as_rchunks::<9>()
        .1
        .iter()
        .copied()
        .max_by_key(|board| board.iter().flatten().count())
}

/// The line that makes a move, legal or not.
pub fn typed(dialogue: &Dialogue, choice: i64) -> String {
    let first = i64::from(dialogue.count_from);
    let number = if dialogue.has_board() {
        choice - 1 + first
    } else {
        choice
    };
    dialogue
        .typed_move
        .replace("{move}", &number.to_string())
        .replace("{row}", &((choice - 1).div_euclid(3) + first).to_string())
        .replace(
            "{column}",
            &((choice - 1).rem_euclid(3) + first).to_string(),
        )
}
