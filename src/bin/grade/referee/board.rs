//! Finds the board in a program's drawings, however it is drawn.
//!
//! Over a few games, two signs appear more and more often, always in the same three columns. Those
//! are the marks. A line that has held one is a row, and so is any line with the same *frame*,
//! which is the line without its three squares. A frame whose squares never change is a decoration,
//! such as a banner that happens to be drawn in a player's mark.

use std::collections::{BTreeMap, BTreeSet};

use super::screen::Screen;
use crate::text::{Pattern, regex};

/// The mark in each square.
pub type Board = [Option<char>; 9];

/// Blank lines between the rows look like rows, so a board may have this many of them.
const TALLEST_BOARD: usize = 12;

/// Where each of the program's squares is drawn. None of these changes what a line of three is.
const ORIENTATIONS: [[usize; 9]; 4] = [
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
    columns: [usize; 3],
    frames: BTreeSet<String>,
    /// How many lines of one board look like rows, and which of them are.
    height: usize,
    rows: [usize; 3],
    orientation: [usize; 9],
}

type Line = Vec<char>;

impl Layout {
    /// The layouts that fit the turns of some games. Only playing shows which one is right.
    pub fn candidates(games: &[Vec<&Screen>]) -> Vec<Self> {
        let mut candidates = Vec::new();
        for is_squeezed in [false, true] {
            let mut drawings = Vec::new();
            for game in games {
                let turns = game.iter().map(|it| picture_lines(&it.text, is_squeezed));
                drawings.push(Vec::from_iter(turns));
            }
            let all_marks = possible_marks(&drawings);
            let drawings = drawings.concat();
            for marks in all_marks {
                candidates.extend(Self::with_marks(&drawings, marks, is_squeezed));
            }
        }
        candidates
    }

    fn with_marks(drawings: &[Vec<Line>], marks: [char; 2], is_squeezed: bool) -> Vec<Self> {
        let mut tally = BTreeMap::new();
        // A line such as "X, your move" leaves too few signs to be a row.
        let is_long = |line: &&Line| line.iter().filter(|it| !it.is_whitespace()).count() >= 3;
        for line in drawings.iter().flatten().filter(is_long) {
            // No row has one mark more than three times.
            let is_repeated = |mark: &char| line.iter().filter(|&it| it == mark).count() > 3;
            if marks.iter().any(is_repeated) {
                continue;
            }
            for column in (0..line.len()).filter(|&it| marks.contains(&line[it])) {
                *tally.entry(column).or_default() += 1;
            }
        }
        let Ok(mut columns) = <[usize; 3]>::try_from(commonest(tally, 3)) else {
            return Vec::new();
        };
        columns.sort_unstable();
        let mut layout = Self {
            is_squeezed,
            marks,
            columns,
            frames: BTreeSet::new(),
            height: 0,
            rows: [0; 3],
            orientation: ORIENTATIONS[0],
        };
        layout.frames = layout.frames_of_rows(drawings);

        let mut candidates = Vec::new();
        for height in 3..=TALLEST_BOARD {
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
    fn marked_rows(&self, drawings: &[Vec<Line>], height: usize) -> Option<[usize; 3]> {
        let mut marked = BTreeSet::new();
        for lines in drawings {
            for board in self.like_rows(lines).rchunks_exact(height) {
                marked.extend((0..height).filter(|&it| self.has_a_mark(board[it])));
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
            let at = |place: usize| self.mark(board[self.rows[place / 3]], self.columns[place % 3]);
            boards.push(self.orientation.map(at));
        }
        boards
    }

    fn like_rows<'l>(&self, lines: &'l [Line]) -> Vec<&'l Line> {
        let is_like = |line: &&Line| self.frame(line).is_some_and(|it| self.frames.contains(&it));
        lines.iter().filter(is_like).collect()
    }

    fn mark(&self, line: &Line, column: usize) -> Option<char> {
        line.get(column)
            .copied()
            .filter(|it| self.marks.contains(it))
    }

    fn has_a_mark(&self, line: &Line) -> bool {
        self.columns.iter().any(|&it| self.mark(line, it).is_some())
    }

    /// A line that is too short to be a row has none. All labels of rows look the same in it.
    fn frame(&self, line: &Line) -> Option<String> {
        let mut frame = String::new();
        for (column, &sign) in line.iter().enumerate() {
            frame.push(match sign {
                _ if self.columns.contains(&column) => ' ',
                _ if sign.is_alphanumeric() => '#',
                _ => sign,
            });
        }
        (line.len() > self.columns[1] + 1).then(|| frame.trim_end().to_owned())
    }
}

/// X and O, and then the pairs of signs that grow commonest as a game goes on.
fn possible_marks(games: &[Vec<Vec<Line>>]) -> Vec<[char; 2]> {
    let mut growth = BTreeMap::new();
    for turns in games {
        let count =
            |lines: &Vec<Line>, sign| lines.iter().flatten().filter(|&&it| it == sign).count();
        for &sign in BTreeSet::from_iter(turns.iter().flatten().flatten()) {
            let counts = Vec::from_iter(turns.iter().map(|lines| count(lines, sign)));
            let first = counts
                .iter()
                .find(|&&it| it > 0)
                .expect("it is in some turn");
            let most = counts.iter().max().expect("there is a turn");
            let percent_growth = 100 * most / first - 100;
            *growth.entry(sign).or_default() += percent_growth;
        }
    }
    let signs = commonest(growth, 3);
    let mut pairs = vec![['X', 'O']];
    for (index, &first) in signs.iter().enumerate() {
        for &second in &signs[index + 1..] {
            if !matches!([first, second], ['X', 'O'] | ['O', 'X']) {
                pairs.push([first, second]);
            }
        }
    }
    pairs
}

fn commonest<Key>(tally: BTreeMap<Key, usize>, how_many: usize) -> Vec<Key> {
    let mut entries = Vec::from_iter(tally.into_iter().filter(|&(_, count)| count > 0));
    entries.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    entries.truncate(how_many);
    entries.into_iter().map(|(key, _)| key).collect()
}

/// The lines that could be part of a drawing, each up to its first word.
fn picture_lines(text: &str, is_squeezed: bool) -> Vec<Line> {
    // A board that is printed as a list of lists has its rows on one line.
    let text = text
        .replace("], [", "]\n[")
        .replace("[[", "[")
        .replace("]]", "]");
    let mut lines = Vec::new();
    for line in text.lines() {
        // This drops a label such as `Row 1`.
        let line = regex!(r"^\s*\p{L}{3,} ?\d").replace(line, "");
        let line = regex!(r"None|null").replace_all(&line, ".");
        let mut words = regex!(r"\p{L}{2,}").find_iter(&line);
        let word = words.find(|it| !it.as_str().chars().all(|sign| "xoXO".contains(sign)));
        let picture = line[..word.map_or(line.len(), |it| it.start())].to_uppercase();
        if picture
            .split_whitespace()
            .collect::<String>()
            .chars()
            .count()
            >= 2
        {
            lines.push(if is_squeezed {
                squeezed(&picture)
            } else {
                picture.chars().collect()
            });
        }
    }
    lines
}

/// The line with one character for each square, even an empty one.
fn squeezed(line: &str) -> Line {
    let is_divider = |sign: char| "|,[]│┃║".contains(sign);
    let mut signs = Vec::new();
    for sign in line.replace("-1", "N").chars() {
        if sign.is_whitespace() || "'\"".contains(sign) {
            continue;
        }
        if is_divider(sign) && signs.last().is_none_or(|&it| is_divider(it)) {
            signs.push(' ');
        }
        signs.push(sign);
    }
    signs
}

/// The boards in a text, by the assignment's pattern for a row.
pub fn boards_by_pattern(row: &Pattern, text: &str) -> Vec<Board> {
    let mut squares = Vec::new();
    for found in row.captures_iter(text) {
        for group in 1..=3 {
            let square = found.get(group).map_or("", |it| it.as_str());
            let sign = square.trim().to_uppercase().chars().next();
            squares.push(sign.filter(|&it| it == 'X' || it == 'O'));
        }
    }
    squares.as_rchunks::<9>().1.to_vec()
}

#[cfg(test)]
mod tests {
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
        let layouts = Layout::candidates(&[screens.iter().collect()]);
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
