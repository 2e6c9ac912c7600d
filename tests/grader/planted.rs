//! The mistakes of `planted.toml`, and the sample class with its own put right.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::support::{Files, edit, project, read_tree};

/// Each class, with its exercise's points.
pub const CLASSES: [(&str, u64); 3] = [
    ("PerfectShuffler", 6),
    ("BigFraction", 8),
    ("PigTurnMath", 6),
];

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plant {
    pub name: String,
    pub exercise: usize,
    pub part: String,
    pub check: String,
    edits: Vec<(String, String)>,
    pub review: bool,
    pub mercy: bool,
    /// It hides other mistakes from any output, or takes a time limit to find.
    pub alone: bool,
    pub slow: bool,
}

pub fn all() -> Vec<Plant> {
    let mut by_class: BTreeMap<String, BTreeMap<String, Plant>> =
        toml::from_str(include_str!("planted.toml")).unwrap();
    let of_class = |(exercise, (class, _)): (usize, (&str, u64))| {
        by_class
            .remove(class)
            .unwrap()
            .into_iter()
            .map(move |(name, plant)| Plant {
                name,
                exercise,
                ..plant
            })
    };
    CLASSES.into_iter().enumerate().flat_map(of_class).collect()
}

impl Plant {
    pub fn apply(&self, files: Files) -> Files {
        self.edits.iter().fold(files, |files, (from, to)| {
            edit(files, CLASSES[self.exercise].0, from, to)
        })
    }
}

/// The files with the mistakes of these names in them.
pub fn plant(files: Files, names: &[&str]) -> Files {
    let all = all();
    names.iter().fold(files, |files, name| {
        all.iter()
            .find(|plant| plant.name == *name)
            .unwrap()
            .apply(files)
    })
}

/// Nine correct solutions, each in a style of its own.
pub fn styles() -> BTreeMap<&'static str, Files> {
    /// A file, a text in it, and what should stand there.
    type Edit = (&'static str, &'static str, &'static str);
    let corrections: [(&str, &[Edit]); 9] = [
        ("ada", &[]),
        (
            "bob",
            &[("Perfect", r#"System.out.print("Enter i or o: ");"#, "")],
        ),
        (
            "cy",
            &[
                ("Perfect", "old = indices;", "old = indices.clone();"),
                (
                    "Big",
                    "n.gcd(d);",
                    "d.signum() < 0 ? n.gcd(d).negate() : n.gcd(d);",
                ),
            ],
        ),
        ("dee", &[]),
        (
            "eli",
            &[(
                "Big",
                "this.num.divide(g); this.den.divide(g);",
                "this.num = this.num.divide(g); this.den = this.den.divide(g);",
            )],
        ),
        ("fay", &[("Pig", "from(0, holdAt)", "from(0, holdAt);")]),
        (
            "gus",
            &[
                ("Perfect", "while(true)", "while(s.hasNextLine())"),
                ("Pig", "holdAt>=0", "holdAt<0"),
            ],
        ),
        (
            "hal",
            &[
                ("Big", "Long.parseLong(", "new BigInteger("),
                ("Big", "Long.parseLong(", "new BigInteger("),
                ("Big", "(difference,", "(difference.negate(),"),
                (
                    "Big",
                    "myNum = myNum.negate(); return this;",
                    "return new BigFraction(myNum.negate(), myDen);",
                ),
                ("Big", "RoundingMode.HALF_UP", "mode"),
            ],
        ),
        (
            "ivy",
            &[
                ("Big", r#"" / ""#, r#""/""#),
                ("Pig", "step = 1", "step = 2"),
            ],
        ),
    ];
    let corrected = |(id, edits): (&'static str, &[Edit])| {
        let files = read_tree(&project("fixtures/sample-class").join(id));
        (
            id,
            edits
                .iter()
                .fold(files, |files, (file, from, to)| edit(files, file, from, to)),
        )
    };
    corrections.into_iter().map(corrected).collect()
}
