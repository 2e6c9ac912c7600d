//! Jupyter and Colab notebooks, and the `.py` files that they export. The code cells are the program.

use serde::Deserialize;

use crate::syntax::{Code, Grammar};
use crate::text::regex;

/// These cell magics run their cell as Python. Any other, such as `%%bash`, gives it to something else.
const MAGICS_THAT_RUN_PYTHON: [&str; 3] = ["%%time", "%%timeit", "%%capture"];

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Lines,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Lines {
    Joined(String),
    Apart(Vec<String>),
}

pub fn is_notebook(path: &str) -> bool {
    path.to_lowercase().ends_with(".ipynb")
}

/// The code cells in order, each under a comment with its number. `None` if the notebook is damaged.
pub fn program(json: &str) -> Option<String> {
    let notebook: Notebook = serde_json::from_str(json).ok()?;
    let mut program = String::new();
    let cells = notebook.cells.into_iter();
    for (index, cell) in cells.filter(|cell| cell.cell_type == "code").enumerate() {
        let code = match cell.source {
            Lines::Joined(code) => code,
            Lines::Apart(lines) => lines.concat(),
        };
        let first_word = code.split_whitespace().next().unwrap_or_default();
        let is_python =
            !first_word.starts_with("%%") || MAGICS_THAT_RUN_PYTHON.contains(&first_word);
        program += &format!("# ---- Code cell {} ----\n", index + 1);
        for line in code.lines() {
            program += if is_python { "" } else { "# " };
            program += line;
            program += "\n";
        }
    }
    Some(program)
}

/// The code cell that a line of `program` is in, and the line's number in that cell.
pub fn cell_and_line(program: &str, line: usize) -> Option<(usize, usize)> {
    let heading = regex!(r"^# ---- Code cell (\d+) ----$");
    let mut found = None;
    // A line that is added just before a heading belongs to the cell above that.
    for (index, text) in program
        .lines()
        .enumerate()
        .take(line.saturating_sub(1).max(1))
    {
        if let Some(number) = heading.captures(text) {
            found = Some((number[1].parse().ok()?, (line - (index + 1)).max(1)));
        }
    }
    found
}

/// Python code without what only a notebook understands, such as `!pip install` or `%matplotlib`.
/// Every line keeps its number. `None` if it has nothing of the kind.
pub fn plain_python(text: &str) -> Option<String> {
    let command = regex!(r"(?m)^([ \t]*)((?:![\w./]|%%?[A-Za-z]|get_ipython\(\)\.).*)$");
    let is_from_a_notebook =
        regex!(r"(?m)^# (In\[.*\]:|---- Code cell)|colab\.research").is_match(text);
    if !is_from_a_notebook && !command.is_match(text) {
        return None;
    }
    let file = Code::parse(Grammar::Python, text)?;
    let mut plain = command
        .replace_all(text, |found: &regex::Captures| {
            let start = found.get_match().start() + found[1].len();
            let mut literals = file.tokens.iter().filter(|token| token.is_literal);
            let is_quoted = literals.any(|token| (token.start..token.end()).contains(&start));
            // In code that parses, a line that starts with `%` goes on from the line before it.
            let is_python = !file.has_error() && !found[2].starts_with("get_ipython");
            match is_quoted || is_python {
                true => found[0].to_owned(),
                false => format!("{}pass  # {}", &found[1], &found[2]),
            }
        })
        .into_owned();
    let has_own_display = regex!(r"\b(def|import|as) display\b|\bdisplay *=").is_match(text);
    if (is_from_a_notebook || plain != text) && !has_own_display {
        plain = regex!(r"(?m)^([ \t]*)display\(")
            .replace_all(&plain, "${1}print(")
            .into_owned();
    }
    (plain != text).then_some(plain)
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTEBOOK: &str = r##"{"cells": [
        {"cell_type": "code", "source": ["a = 1\n", "b = 2"]},
        {"cell_type": "markdown", "source": "# Lab"},
        {"cell_type": "code", "source": "%%bash\nls"},
        {"cell_type": "code", "source": "%%time\nc = 3"}
    ]}"##;

    #[test]
    fn only_the_cells_of_python_are_run() {
        let code = plain_python(&program(NOTEBOOK).unwrap()).unwrap();
        let run = Vec::from_iter(code.lines().filter(|line| !line.starts_with('#')));
        assert_eq!(run, ["a = 1", "b = 2", "pass  # %%time", "c = 3"]);
        assert_eq!(program(&NOTEBOOK[..40]), None);
    }

    #[test]
    fn a_line_is_counted_from_the_top_of_its_cell() {
        let code = program(NOTEBOOK).unwrap();
        let places = [3, 4, 9].map(|line| cell_and_line(&code, line).unwrap());
        assert_eq!(places, [(1, 2), (1, 3), (3, 2)]);
    }

    #[test]
    fn commands_go_and_what_only_looks_like_one_stays() {
        let export =
            "!pip install x\nif True:\n    %cd a\ns = \"\"\"\n!hello\n\"\"\"\ndisplay(s)\n";
        assert_eq!(
            plain_python(export).unwrap(),
            "pass  # !pip install x\nif True:\n    pass  # %cd a\ns = \"\"\"\n!hello\n\"\"\"\nprint(s)\n"
        );
        assert_eq!(plain_python("x = (a\n    %b)\ndisplay(x)\n"), None);
    }
}
