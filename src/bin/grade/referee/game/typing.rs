//! The ways in which a move may have to be typed.
//!
//! Inside the referee the squares are 1 to 9, in the order of the program's own numbering.

use crate::referee::RefereeSettings;
use crate::referee::output::board;

const SIDE: i64 = board::SIDE as i64;
const LETTERS: i64 = 26;
/// Stands for a move whose column is off the board.
const NO_SUCH_SQUARE: i64 = 0;

/// The commonest first. `{Row}` and `{Move}` are capital letters, and `{r}` and `{m}` small ones.
/// A program that wants the column first needs no form of its own: its board is read on its side.
const FORMS: [&str; 14] = [
    "{move}",
    "{row} {column}",
    "{row}\n{column}",
    "{row},{column}",
    "{Row}{column}",
    "{r}{column}",
    "{row}{column}",
    "{row}, {column}",
    "{column}{Row}",
    "{Row} {column}",
    "{Row}\n{column}",
    "({row},{column})",
    "{m}",
    "{Move}",
];

#[derive(Clone)]
pub struct Typing {
    form: String,
    /// The number of the first square, row and column. A pile has none.
    first: Option<i64>,
}

impl Typing {
    /// All that the settings leave open.
    pub fn candidates(settings: &RefereeSettings) -> Vec<Self> {
        let is_open = settings.has_board() && !settings.gives_whole_dialogue();
        let forms = match &settings.typed_move {
            Some(form) => vec![form.as_str()],
            None if is_open => FORMS.to_vec(),
            None => vec![FORMS[0]],
        };
        let mut candidates = Vec::new();
        for form in forms {
            let has_numbers = form.contains("{move}") || form.contains("{column}");
            let firsts = match settings.count_from {
                Some(first) => vec![first.into()],
                None if is_open && has_numbers => vec![1, 0],
                None => vec![1],
            };
            for first in firsts {
                candidates.push(Self {
                    form: form.to_owned(),
                    first: settings.has_board().then_some(first),
                });
            }
        }
        candidates
    }

    /// The lines that make a move, legal or not. In the form `{Row}{column}`, square 6 is `B3`.
    /// Off the board, only the row is wrong.
    pub fn lines(&self, choice: i64) -> Vec<String> {
        let first = self.first.unwrap_or(1);
        let index = choice - 1;
        let (row, column) = (index.div_euclid(SIDE), index.rem_euclid(SIDE));
        let letter = |index: i64| char::from(b'A' + index.rem_euclid(LETTERS) as u8).to_string();
        let text = (self.form)
            .replace("{move}", &(index + first).to_string())
            .replace("{row}", &(row + first).to_string())
            .replace("{column}", &(column + first).to_string())
            .replace("{Row}", &letter(row))
            .replace("{r}", &letter(row).to_lowercase())
            .replace("{Move}", &letter(index))
            .replace("{m}", &letter(index).to_lowercase());
        text.split('\n').map(str::to_owned).collect()
    }

    /// Whether they differ at most in the number of the first square.
    pub fn has_form_of(&self, other: &Self) -> bool {
        self.form == other.form
    }

    /// How many numbers a move has.
    pub fn width(&self) -> usize {
        if self.has_column() { 2 } else { 1 }
    }

    fn has_column(&self) -> bool {
        self.form.contains("{column}")
    }

    /// The move that a program means by one number, or by a row and a column.
    pub fn meaning(&self, numbers: &[i64]) -> Option<i64> {
        let first = self.first.unwrap_or(1);
        match *numbers {
            [number] => Some(number - first + 1),
            // Without this, a fourth column would pass for the first one of the next row.
            [_, column] if !(0..SIDE).contains(&(column - first)) => Some(NO_SUCH_SQUARE),
            [row, column] => Some((row - first) * SIDE + column - first + 1),
            _ => None,
        }
    }

    /// Whether a prompt that offers these numbers promises another numbering than this one, as `(1-9)`
    /// does where squares count from 0.
    pub fn contradicts(&self, offered: &[i64]) -> bool {
        let Some(first) = self.first else {
            return false;
        };
        let count = if self.has_column() { SIDE } else { SIDE * SIDE };
        let other_first = 1 - first;
        offered == [other_first, other_first + count - 1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typing(form: &str, first: i64) -> Typing {
        Typing {
            form: form.into(),
            first: Some(first),
        }
    }

    #[test]
    fn moves_are_typed_in_the_programs_numbering() {
        let typed =
            |form, first| [1, 6, 0, 10].map(|square| typing(form, first).lines(square).join("/"));
        assert_eq!(typed("{row} {column}", 0), ["0 0", "1 2", "-1 2", "3 0"]);
        assert_eq!(typed("{Row}\n{column}", 1), ["A/1", "B/3", "Z/3", "D/1"]);
        assert_eq!(typed("{move}", 0), ["0", "5", "-1", "9"]);
    }

    #[test]
    fn a_move_is_a_number_or_a_row_and_a_column() {
        let from_0 = typing("{row} {column}", 0);
        assert_eq!(from_0.meaning(&[4]), Some(5));
        assert_eq!(from_0.meaning(&[2, 1]), Some(8));
        assert_eq!(from_0.meaning(&[0, 3]), Some(NO_SUCH_SQUARE));
        assert!(from_0.contradicts(&[1, 3]) && !from_0.contradicts(&[0, 2]));
    }
}
