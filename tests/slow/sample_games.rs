//! Games that each talk in their own way, refereed with no patterns.
//!
//! Each set in `fixtures/sample-games/` has a `verdicts.csv`, with the rules that each program plays
//! by, the mistake that it was given and on which `line`, and what the grader makes of it.
//!
//! The programs' random moves are seeded, so each plays the same games in every run. Only a toss for
//! who starts is left to chance, since a program that could never be on the other side has a mistake.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::support::fixes::fixed_lines;
use crate::support::{Place, assert_has, briefs, files, project, read_tree};

#[derive(Deserialize)]
struct Sample {
    id: String,
    game: String,
    pile: String,
    most: String,
    last_loses: String,
    sides: String,
    error: String,
    /// The line of the fix that is found, if one is.
    fix: Option<u64>,
    /// A person has to read its ending, such as "You have been defeated by a crab."
    review: bool,
}

impl Sample {
    fn settings(&self) -> String {
        let mut settings = format!(
            "[[exercise]]\nname = 'game'\npoints = 7\n[exercise.referee]\n\
             game = '{}'\nboth_sides = {}\n",
            self.game,
            self.sides == "both"
        );
        if self.game == "game-of-15" {
            let pile = self.pile.replace("shown", "'shown'");
            settings += &format!(
                "pile = {pile}\nmost = {}\nlast_loses = {}\n",
                self.most, self.last_loses
            );
        }
        settings
    }

    fn expected(&self) -> Verdict {
        let review = if self.review { " review" } else { "" };
        let (brief, fixed_lines) = match &*self.error {
            "" => (format!("perfect 7 []{review}"), Vec::new()),
            check => (
                format!("errors 6 [{check}]{review}"),
                vec![Vec::from_iter(self.fix)],
            ),
        };
        Verdict { brief, fixed_lines }
    }
}

#[derive(Debug, PartialEq)]
struct Verdict {
    brief: String,
    /// For each error.
    fixed_lines: Vec<Vec<u64>>,
}

/// Grades all the programs of a set that play one game.
fn assert_verdicts(set: &str, game: &str, how_many: usize) {
    let folder = project(&format!("fixtures/sample-games/{set}"));
    let mut table = csv::Reader::from_path(folder.join("verdicts.csv")).unwrap();
    let mut by_rules: BTreeMap<String, Vec<Sample>> = BTreeMap::new();
    for sample in table.deserialize::<Sample>().map(Result::unwrap) {
        if sample.game == game {
            by_rules.entry(sample.settings()).or_default().push(sample);
        }
    }
    let (mut found, mut expected) = (BTreeMap::new(), BTreeMap::new());
    for (settings, samples) in by_rules {
        let work = |sample: &Sample| (sample.id.clone(), read_tree(&folder.join(&sample.id)));
        let place = Place::with_class(samples.iter().map(work));
        place.write("lab/assignment.toml", settings);
        let results = place.run("class --assignment lab");
        for sample in samples {
            let submission = results.of(&sample.id);
            assert_eq!(submission["needs_review"], sample.review, "{}", sample.id);
            let verdict = Verdict {
                brief: briefs(submission).remove(0),
                fixed_lines: fixed_lines(submission),
            };
            found.insert(sample.id.clone(), verdict);
            expected.insert(sample.id.clone(), sample.expected());
        }
    }
    assert_eq!(found, expected);
    assert_eq!(found.len(), how_many);
}

#[test]
fn the_first_set_of_games_of_15_gets_its_verdicts() {
    assert_verdicts("first", "game-of-15", 7);
}

#[test]
fn the_first_set_of_tic_tac_toe_gets_its_verdicts() {
    assert_verdicts("first", "tic-tac-toe", 7);
}

#[test]
fn the_second_set_of_games_of_15_gets_its_verdicts() {
    assert_verdicts("second", "game-of-15", 8);
}

#[test]
fn the_second_set_of_tic_tac_toe_gets_its_verdicts() {
    assert_verdicts("second", "tic-tac-toe", 8);
}

#[test]
fn a_class_in_which_no_two_talk_alike_plays_its_tournament() {
    let folder = project("fixtures/sample-games/first");
    let ids = [
        "matches-in-french",
        "endless-pile",
        "polite-menu",
        "fichas-con-nivel",
    ];
    let place = Place::with_class(ids.map(|id| (id, read_tree(&folder.join(id)))));
    let said = place.says("play game-of-15 class");
    // Three pairs play twice. The one that plays one side meets each of the others once.
    let mut games = 0;
    for id in ids {
        let row = said.lines().find(|line| line.contains(id)).unwrap();
        let numbers = row
            .split_whitespace()
            .filter_map(|word| word.parse::<usize>().ok());
        let played: usize = numbers.sum();
        assert_eq!(played, if id == "endless-pile" { 3 } else { 5 }, "{said}");
        games += played;
    }
    assert_eq!(games, 2 * 9);
    assert!(!said.contains("forfeits"), "{said}");
    assert_has(&said, "endless-pile");
}

#[test]
fn a_row_that_is_refused_at_once_is_sent_no_column() {
    let program = r#"
b = ["."] * 9
def is_over():
    print("\n".join(" ".join(b[i:i + 3]) for i in (0, 3, 6)))
    for line in ("012", "345", "678", "036", "147", "258", "048", "246"):
        marks = {b[int(i)] for i in line}
        if marks in ({"X"}, {"O"}):
            exit(print("You win" if marks == {"X"} else "I win"))
    if "." not in b:
        exit(print("Draw"))
while True:
    row = int(input("Row: "))
    if not 1 <= row <= 3:
        continue
    square = 3 * row + int(input("Column: ")) - 4
    if b[square] == ".":
        b[square] = "X"
        is_over()
        b[b.index(".")] = "O"
        is_over()
"#;
    let place = Place::with_class([("ada", files([("game.py", program)]))]);
    let settings = "[[exercise]]\nname = 'game'\npoints = 7\n\
        referee = { game = 'tic-tac-toe', both_sides = false }\n";
    place.write("lab/assignment.toml", settings);
    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("ada")), ["perfect 7 []"]);
}
