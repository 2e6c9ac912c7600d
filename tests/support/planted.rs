//! The mistakes of `planted.toml`, to be planted in Homework 2's model solution.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::files::{Files, edit};

pub struct Exercise {
    pub class: &'static str,
    pub points: usize,
}

/// Homework 2's exercises, in the order of its results.
pub const EXERCISES: [Exercise; 3] = [
    Exercise {
        class: "PerfectShuffler",
        points: 6,
    },
    Exercise {
        class: "BigFraction",
        points: 8,
    },
    Exercise {
        class: "PigTurnMath",
        points: 6,
    },
];

/// One mistake. The top of `planted.toml` explains `part` and `check`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plant {
    #[serde(skip)]
    pub name: String,
    /// An index into [`EXERCISES`].
    #[serde(skip)]
    pub exercise: usize,
    pub part: String,
    pub check: String,
    /// Each text to replace, with its replacement.
    edits: Vec<(String, String)>,
    /// It hides other mistakes from any output.
    #[serde(default)]
    pub alone: bool,
    /// It takes a time limit to find.
    #[serde(default)]
    pub slow: bool,
}

impl Plant {
    pub fn apply(&self, mut files: Files) -> Files {
        for (from, to) in &self.edits {
            files = edit(files, EXERCISES[self.exercise].class, from, to);
        }
        files
    }
}

pub fn all() -> Vec<Plant> {
    let mut by_class: BTreeMap<String, BTreeMap<String, Plant>> =
        toml::from_str(include_str!("planted.toml")).unwrap();
    let mut plants = Vec::new();
    for (index, exercise) in EXERCISES.iter().enumerate() {
        for (name, mut plant) in by_class.remove(exercise.class).unwrap() {
            plant.name = name;
            plant.exercise = index;
            plants.push(plant);
        }
    }
    assert!(by_class.is_empty(), "a table is named after no exercise");
    plants
}

/// The files, with the mistakes of these names in them.
pub fn plant(mut files: Files, names: &[&str]) -> Files {
    let plants = all();
    for name in names {
        let Some(plant) = plants.iter().find(|plant| plant.name == *name) else {
            panic!("planted.toml has no `{name}`");
        };
        files = plant.apply(files);
    }
    files
}
