//! The sample class with its mistakes put right.

use std::collections::BTreeMap;

use crate::support::{Files, edit, project, read_tree};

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
