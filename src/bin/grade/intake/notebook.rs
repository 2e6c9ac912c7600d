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
    let heading = regex!(r"# ---- Code cell (\d+) ----$");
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
    let command = regex!(concat!(
        r"(?m)^([ \t]*)(",
        // The statement after `%time` is run.
        r"%time +(?<timed>.*)",
        // For the shell or the notebook itself, with the lines that a backslash joins on.
        r"|(?:(?:\w+ *= *)?![^=\n]|%%?[A-Za-z]|pip3? +install\b)(?:.*\\\r?\n)*.*",
        // For help, as in `len?`.
        r"|[\w.]+\?\??\r?",
        r"|(?<python>get_ipython\(\)\..*|from IPython\.display import display\r?)",
        r")$"
    ));
    let heading = regex!(r"(?m)^# (In\[.*\]:|---- Code cell)|colab\.research");
    let is_from_a_notebook = heading.is_match(text);
    if !is_from_a_notebook && !command.is_match(text) {
        return None;
    }
    let file = Code::parse(Grammar::Python, text)?;
    let plain = command.replace_all(text, |found: &regex::Captures| {
        let (whole, indentation) = (&found[0], &found[1]);
        let is_a_statement = file.has_error() || found.name("python").is_some();
        if !is_a_statement
            || goes_on_from_above(&file, found.get_match().start() + indentation.len())
        {
            return whole.to_owned();
        }
        match found.name("timed") {
            Some(statement) => format!("{indentation}{}", statement.as_str()),
            None => {
                let lines = Vec::from_iter(found[2].split_inclusive('\n'));
                format!("{indentation}pass  # {}", lines.join("# "))
            }
        }
    });
    // A notebook has `display` built in. Its first line is always a comment, and so has room for that.
    let uses_display = regex!(r"(?m)(^|[^.\w])display\(").is_match(&plain);
    if is_from_a_notebook && uses_display && plain.starts_with('#') {
        return Some(format!("from builtins import print as display  {plain}"));
    }
    (plain != text).then(|| plain.into_owned())
}

/// Whether a place is inside a string or inside brackets, where `% 2` may well start a line.
fn goes_on_from_above(file: &Code, place: usize) -> bool {
    let mut depth = 0;
    for token in file.tokens.iter().take_while(|token| token.start < place) {
        match token.text {
            _ if token.is_literal && token.end() > place => return true,
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
    }
    depth > 0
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
        for command in [
            "!pip install x",
            "! ls",
            "pip install x",
            "%cd a",
            "files = !ls",
            "len?",
        ] {
            let rest = "\nr = (1\n%m)\ns = \"\"\"\n!hello\n\"\"\"\n";
            let plain = plain_python(&format!("{command}{rest}"));
            assert_eq!(plain, Some(format!("pass  # {command}{rest}")));
        }
        assert_eq!(
            plain_python("%time x = 1\n!a \\\n b\n").unwrap(),
            "x = 1\npass  # !a \\\n#  b\n"
        );
        assert_eq!(plain_python("x = (a\n    %b)\ndisplay(x)\n"), None);
    }

    #[test]
    fn display_prints_and_the_students_lines_stay_as_they_are() {
        let plain = plain_python("# In[1]:\nif 1: display(2)\n").unwrap();
        assert_eq!(
            plain,
            "from builtins import print as display  # In[1]:\nif 1: display(2)\n"
        );
    }

    #[test]
    fn a_backslash_at_the_very_end_adds_no_line() {
        assert_eq!(plain_python("!ls \\\n").unwrap(), "pass  # !ls \\\n");
    }

    #[test]
    fn a_lone_exclamation_mark_leaves_the_next_line_alone() {
        let plain = plain_python("%cd data\n!\ntotal = 1\n").unwrap();
        assert_eq!(plain, "pass  # %cd data\n!\ntotal = 1\n");
    }
}
