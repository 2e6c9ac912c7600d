//! What a program's output means: its move, the position that it shows, and the result.

use super::dialogue::Dialogue;
use crate::referee::GameResult;
use crate::referee::output::board::{Board, boards_by_pattern, count_marks};
use crate::referee::output::numbers::Role;
use crate::referee::output::screen::{Screen, number};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Opening,
    /// After a legal move, which was made with this many chips on the table, if the game has any.
    Turn(Option<i64>),
    /// After a move that should have been refused.
    Refusal,
}

#[derive(Default)]
pub struct Reading {
    /// The moves that it says that it makes. They may be illegal.
    pub announced: Vec<i64>,
    /// The last pile that it shows, and the pile before the move that it announces.
    pub chips: Option<i64>,
    pub chips_at_first: Option<i64>,
    pub board: Option<Board>,
    /// The pile has gone up again. Nothing after that was read.
    pub starts_again: bool,
    /// By the assignment's patterns, if it has any.
    pub result: Option<GameResult>,
    pub asks_for_a_move: bool,
}

/// `I take 2, which leaves 9. Your move:` announces 2, shows 9 chips, and asks for a move.
pub fn read(dialogue: &Dialogue, screen: &Screen, stage: Stage) -> Reading {
    let mut reading = Reading {
        asks_for_a_move: dialogue.asks_for_a_move(screen),
        ..Reading::default()
    };
    read_numbers(dialogue, screen, stage, &mut reading);
    reading.board = current_board(dialogue, &screen.text, stage);

    // An introduction may explain who wins, and no game ends on its first move.
    let result = dialogue.settings.first_result(&screen.text);
    let result = result.filter(|_| stage != Stage::Opening);
    reading.result = result.map(|(_, result)| result);
    if let Some(pattern) = &dialogue.settings.announces {
        // If it asks for a move after the result, it may have begun a new game.
        let end = result.filter(|_| reading.asks_for_a_move);
        let this_game = &screen.text[..end.map_or(screen.text.len(), |(offset, _)| offset)];
        reading.announced.clear();
        for found in pattern.captures_iter(this_game) {
            let mut numbers = Vec::new();
            for group in found.iter().skip(1).flatten() {
                numbers.extend(number(group.as_str().trim()));
            }
            reading.announced.extend(dialogue.typing.meaning(&numbers));
        }
    }
    reading
}

fn read_numbers(dialogue: &Dialogue, screen: &Screen, stage: Stage, reading: &mut Reading) {
    // Within a game the pile only falls, so a pile above this belongs to the next game.
    let mut ceiling = match stage {
        Stage::Turn(chips) => chips,
        _ => None,
    };
    for sentence in &screen.sentences {
        for (index, mention) in sentence.mentions.iter().enumerate() {
            // A complaint about a move is full of sentences that no game has shown.
            let role = match stage {
                Stage::Refusal => dialogue.numbers.role(&mention.slot),
                _ => dialogue.numbers.likely_role(mention),
            };
            match role {
                Some(Role::Pile) if ceiling.is_some_and(|ceiling| mention.value > ceiling) => {
                    reading.starts_again = true;
                    return;
                }
                Some(Role::Pile) => {
                    let taken: i64 = reading.announced.iter().sum();
                    reading.chips_at_first.get_or_insert(mention.value + taken);
                    reading.chips = Some(mention.value);
                    ceiling = ceiling.and(reading.chips);
                }
                Some(Role::Move) => {
                    let all = sentence.numbers();
                    if let Some(numbers) = all.get(index..index + dialogue.typing.width()) {
                        reading.announced.extend(dialogue.typing.meaning(numbers));
                    }
                }
                None => {}
            }
        }
    }
}

/// In a game it is the one with the most marks. A program may also draw a key to the squares, the
/// board before its move, or a new game's empty board. An opening may begin with an example.
fn current_board(dialogue: &Dialogue, text: &str, stage: Stage) -> Option<Board> {
    let mut boards = match (&dialogue.settings.board_row, &dialogue.layout) {
        (Some(row), _) => boards_by_pattern(row, text),
        (None, Some(layout)) => layout.boards(text),
        (None, None) => Vec::new(),
    };
    if stage == Stage::Opening {
        boards.retain(|board| count_marks(board) <= 1);
    }
    boards.into_iter().max_by_key(count_marks)
}
