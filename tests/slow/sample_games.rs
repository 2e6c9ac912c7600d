//! Games that each talk in their own way, refereed with no patterns.
//!
//! Each set in `fixtures/sample-games/` has a `verdicts.csv`, with the rules that each program plays
//! by and the mistake that it was given.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::support::fixes::fixed_lines;
use crate::support::{Place, assert_has, briefs, project, read_tree};

/// Many of the games play at random, so one may now and then be followed less well.
const MOST_IN_REVIEW: usize = 3;

#[derive(Deserialize)]
struct Sample {
    id: String,
    game: String,
    pile: String,
    most: String,
    last_loses: String,
    sides: String,
    error: String,
    line: Option<u64>,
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
}

/// Fails on any wrong verdict that is final. Gives the ids that need review, and those whose line was found.
fn grade(set: &str) -> (Vec<String>, Vec<String>) {
    let folder = project(&format!("fixtures/sample-games/{set}"));
    let mut by_rules: BTreeMap<String, Vec<Sample>> = BTreeMap::new();
    for sample in csv::Reader::from_path(folder.join("verdicts.csv"))
        .unwrap()
        .deserialize()
    {
        let sample: Sample = sample.unwrap();
        by_rules.entry(sample.settings()).or_default().push(sample);
    }
    let (mut in_review, mut with_line, mut wrong) = (Vec::new(), Vec::new(), Vec::new());
    for (settings, samples) in by_rules {
        let class = samples
            .iter()
            .map(|it| (&it.id, read_tree(&folder.join(&it.id))));
        let place = Place::with_class(class);
        place.write("lab/assignment.toml", settings);
        let results = place.run("class --assignment lab");
        for sample in samples {
            let expected = match &*sample.error {
                "" => "perfect 7 []".to_owned(),
                check => format!("errors 6 [{check}]"),
            };
            let found = &briefs(results.of(&sample.id))[0];
            if results.of(&sample.id)["needs_review"] == true {
                in_review.push(sample.id.clone());
            } else if *found != expected {
                wrong.push(format!("{}: {found}", sample.id));
            }
            let lines = fixed_lines(results.of(&sample.id)).concat();
            if sample.line.is_some_and(|line| lines.contains(&line)) {
                with_line.push(sample.id);
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
    (in_review, with_line)
}

#[test]
fn the_first_set_gets_its_verdicts() {
    let (in_review, with_line) = grade("first");
    // "The AI got you!" has to be read by a person.
    assert!(in_review.contains(&"colour-boxes".to_owned()));
    assert!(in_review.len() <= MOST_IN_REVIEW, "{in_review:?}");
    assert!(with_line.contains(&"pirate-stash".to_owned()));
}

#[test]
fn the_second_set_gets_its_verdicts() {
    let (in_review, with_line) = grade("second");
    // So has "You have been defeated by a crab."
    assert!(in_review.contains(&"pebble-crab".to_owned()));
    assert!(in_review.len() <= MOST_IN_REVIEW, "{in_review:?}");
    assert!(with_line.contains(&"coin-jar-arcade".to_owned()));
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
            .filter_map(|it| it.parse::<usize>().ok());
        let played: usize = numbers.sum();
        assert_eq!(played, if id == "endless-pile" { 3 } else { 5 }, "{said}");
        games += played;
    }
    assert_eq!(games, 2 * 9);
    assert!(!said.contains("forfeits"), "{said}");
    assert_has(&said, "endless-pile");
}
