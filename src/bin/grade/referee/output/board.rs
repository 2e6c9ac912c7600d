//! Finds the board in a program's drawings, however it is drawn.
//!
//! Over a few games, two signs appear more and more often, always in the same three columns. Those
//! are the marks. A line that has held one is a row, and so is any line with the same *frame*,
//! which is the line without its three squares. A frame whose squares never change is a decoration,
//! such as a banner that happens to be drawn in a player's mark.

use std::collections::{BTreeMap, BTreeSet};

use super::drawing::{Line, commonest, picture_lines, possible_marks};
use super::screen::Exchange;
use crate::text::Pattern;

/// The squares in a row, and the rows in a board.
pub const SIDE: usize = 3;
pub const SQUARES: usize = SIDE * SIDE;

/// The mark in each square.
pub type Board = [Option<char>; SQUARES];

pub fn count_marks(board: &Board) -> usize {
    board.iter().flatten().count()
}

/// Blank lines between the rows look like rows, so a board may have this many of them.
const TALLEST_BOARD: usize = 12;

/// Where each of the program's squares is drawn. None of these changes what a line of three is.
const ORIENTATIONS: [[usize; SQUARES]; 4] = [
    [0, 1, 2, 3, 4, 5, 6, 7, 8],
    // As on a keypad.
    [6, 7, 8, 3, 4, 5, 0, 1, 2],
    // By x and y, from the top and from the bottom.
    [0, 3, 6, 1, 4, 7, 2, 5, 8],
    [6, 3, 0, 7, 4, 1, 8, 5, 2],
];

#[derive(Clone)]
pub struct Layout {
    /// Whether squares vary in width, so that columns are counted with the spaces taken out.
    is_squeezed: bool,
    marks: [char; 2],
    columns: [usize; SIDE],
    frames: BTreeSet<String>,
    /// How many lines of one board look like rows, and which of them are.
    height: usize,
    rows: [usize; SIDE],
    orientation: [usize; SQUARES],
}

impl Layout {
    /// The layouts that fit the turns of some games. Only playing shows which one is right.
    pub fn candidates(games: &[&[Exchange]]) -> Vec<Self> {
        let mut candidates = Vec::new();
        for is_squeezed in [false, true] {
            let mut by_game = Vec::new();
            for turns in games {
                let drawing = |turn: &Exchange| picture_lines(&turn.reply.text, is_squeezed);
                by_game.push(Vec::from_iter(turns.iter().map(drawing)));
            }
            let drawings = by_game.concat();
            for marks in possible_marks(&by_game) {
                candidates.extend(Self::with_marks(&drawings, marks, is_squeezed));
            }
        }
        candidates
    }

    /// One for each height and each orientation that these drawings allow.
    fn with_marks(drawings: &[Vec<Line>], marks: [char; 2], is_squeezed: bool) -> Vec<Self> {
        let Some(columns) = columns_of(marks, drawings) else {
            return Vec::new();
        };
        let mut layout = Self {
            is_squeezed,
            marks,
            columns,
            frames: BTreeSet::new(),
            height: 0,
            rows: [0; SIDE],
            orientation: ORIENTATIONS[0],
        };
        layout.frames = layout.frames_of_rows(drawings);

        let mut candidates = Vec::new();
        for height in SIDE..=TALLEST_BOARD {
            let Some(rows) = layout.marked_rows(drawings, height) else {
                continue;
            };
            for orientation in ORIENTATIONS {
                candidates.push(Self {
                    height,
                    rows,
                    orientation,
                    ..layout.clone()
                });
            }
        }
        candidates
    }

    /// The frames in which the marks come and go.
    fn frames_of_rows(&self, drawings: &[Vec<Line>]) -> BTreeSet<String> {
        let mut contents: BTreeMap<String, BTreeSet<_>> = BTreeMap::new();
        for line in drawings.iter().flatten() {
            if let Some(frame) = self.frame(line) {
                let squares = self.columns.map(|column| self.mark(line, column));
                contents.entry(frame).or_default().insert(squares);
            }
        }
        contents.retain(|_, seen| seen.len() > 1);
        contents.into_keys().collect()
    }

    /// The lines that hold marks in boards of this height, if there are just three.
    fn marked_rows(&self, drawings: &[Vec<Line>], height: usize) -> Option<[usize; SIDE]> {
        let mut marked = BTreeSet::new();
        for lines in drawings {
            for board in self.like_rows(lines).rchunks_exact(height) {
                marked.extend((0..height).filter(|&row| self.has_a_mark(board[row])));
            }
        }
        Vec::from_iter(marked).try_into().ok()
    }

    /// All the boards in a text, from the top down.
    pub fn boards(&self, text: &str) -> Vec<Board> {
        let lines = picture_lines(text, self.is_squeezed);
        let mut boards = Vec::new();
        // Counted from the end, so that a heading which looks like a row is left over.
        for board in self.like_rows(&lines).rchunks_exact(self.height).rev() {
            boards.push(self.orientation.map(|place| {
                let row = board[self.rows[place / SIDE]];
                self.mark(row, self.columns[place % SIDE])
            }));
        }
        boards
    }

    /// The lines that have the frame of a row.
    fn like_rows<'l>(&self, lines: &'l [Line]) -> Vec<&'l Line> {
        let is_like = |line: &&Line| {
            self.frame(line)
                .is_some_and(|frame| self.frames.contains(&frame))
        };
        lines.iter().filter(is_like).collect()
    }

    fn mark(&self, line: &Line, column: usize) -> Option<char> {
        line.get(column)
            .copied()
            .filter(|sign| self.marks.contains(sign))
    }

    fn has_a_mark(&self, line: &Line) -> bool {
        self.columns
            .iter()
            .any(|&column| self.mark(line, column).is_some())
    }

    /// The line with its squares blank and its labels alike: `A X|O|.` gives `#  | |`. A line that
    /// is too short to be a row has none.
    fn frame(&self, line: &Line) -> Option<String> {
        let mut frame = String::new();
        for (column, &sign) in line.iter().enumerate() {
            frame.push(match sign {
                _ if self.columns.contains(&column) => ' ',
                _ if sign.is_alphanumeric() => '#',
                _ => sign,
            });
        }
        // An empty last square may have been trimmed away, but not the divider before it.
        let [_, middle, _] = self.columns;
        (line.len() > middle + 1).then(|| frame.trim_end().to_owned())
    }
}

/// The three columns in which these marks stand most often, from the left.
fn columns_of(marks: [char; 2], drawings: &[Vec<Line>]) -> Option<[usize; SIDE]> {
    let mut tally = BTreeMap::new();
    for line in drawings.iter().flatten() {
        // A line such as "X, your move" leaves too few signs to be a row.
        let is_short = line.iter().filter(|sign| !sign.is_whitespace()).count() < SIDE;
        let is_repeated = |mark: &char| line.iter().filter(|&sign| sign == mark).count() > SIDE;
        if is_short || marks.iter().any(is_repeated) {
            continue;
        }
        for (column, sign) in line.iter().enumerate() {
            if marks.contains(sign) {
                *tally.entry(column).or_default() += 1;
            }
        }
    }
    let mut columns = commonest(tally, SIDE);
    columns.sort_unstable();
    columns.try_into().ok()
}

/// The boards in a text, by the assignment's pattern for a row.
pub fn boards_by_pattern(row: &Pattern, text: &str) -> Vec<Board> {
    let mut squares = Vec::new();
    for found in row.captures_iter(text) {
        for group in 1..=SIDE {
            let square = found.get(group).map_or("", |square| square.as_str());
            let sign = square.trim().to_uppercase().chars().next();
            squares.push(sign.filter(|&sign| sign == 'X' || sign == 'O'));
        }
    }
    squares.as_rchunks::<SQUARES>().1.to_vec()
}

#[cfg(test)]
mod tests {
    use super::super::screen::Screen;
    use super::*;

    const TURNS: [&str; 3] = ["X...O....", "XO..O..X.", "XOX.OO.XX"];

    /// Whether some layout reads every turn rightly. Each `@` is a square.
    fn is_read(drawing: &str, [blank, cross, nought]: [&str; 3]) -> bool {
        let screens = TURNS.map(|turn| {
            let mut text = drawing.to_owned();
            for square in turn.chars() {
                let sign = match square {
                    'X' => cross,
                    'O' => nought,
                    _ => blank,
                };
                text = text.replacen('@', sign, 1);
            }
            Screen::new(&format!("O moves to 5.\n{text}\nX, your move: "), None)
        });
        let turns = screens.clone().map(|reply| Exchange { choice: 1, reply });
        let layouts = Layout::candidates(&[&turns]);
        layouts.iter().any(|layout| {
            screens.iter().zip(TURNS).all(|(screen, turn)| {
                let [board] = layout.boards(&screen.text)[..] else {
                    return false;
                };
                let name = |mark: Option<char>| match mark {
                    None => '.',
                    _ if mark == board[0] => 'X',
                    _ => 'O',
                };
                String::from_iter(board.map(name)) == turn
            })
        })
    }

    #[test]
    fn a_board_is_read_however_it_is_drawn() {
        let tall = "   |   |\n @ | @ | @\n   |   |\n-----------\n".repeat(3);
        let drawings = [
            (&*tall, [" ", "X", "O"]),
            ("@|@|@\n-|-|-\n@|@|@\n-|-|-\n@|@|@", ["-", "x", "o"]),
            ("_@_|_@_|_@_\n_@_|_@_|_@_\n @ | @ | @", ["_", "X", "0"]),
            ("  1 2 3\nA @ @ @\nB @ @ @\nC @ @ @", [".", "X", "O"]),
            ("@@@\n@@@\n@@@", ["-", "X", "O"]),
            ("[@, @, @]\n[@, @, @]\n[@, @, @]", ["''", "'X'", "'O'"]),
            ("[[@, @, @], [@, @, @], [@, @, @]]", ["None", "1", "-1"]),
            (
                "Row 1: @ @ @\nRow 2: @ @ @\nRow 3: @ @ @",
                ["⬜", "❌", "⭕"],
            ),
            ("@|@|@  1|2|3\n@|@|@  4|5|6\n@|@|@  7|8|9", [" ", "X", "O"]),
        ];
        for (drawing, signs) in drawings {
            assert!(is_read(drawing, signs), "{drawing}");
        }
    }

    #[test]
    fn a_banner_in_a_players_mark_is_no_part_of_the_board() {
        let board = "@ | @ | @\n".repeat(3);
        let banners = [
            "*************\n**** Menu ****\n*************\n",
            "* * * * * * *\n",
            "#*#*#*#*#*#*#\n",
        ];
        for banner in banners {
            for drawing in [format!("{banner}{board}"), format!("{board}{banner}")] {
                assert!(is_read(&drawing, [".", "*", "#"]), "{drawing}");
            }
        }
    }

    #[test]
    fn words_alone_are_no_board() {
        assert!(!is_read(
            "I think about @, @ and @.",
            ["it", "this", "that"]
        ));
    }
}
