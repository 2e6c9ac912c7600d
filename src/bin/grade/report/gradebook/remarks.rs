//! What the instructor is told after an export: a line for each kind of remark, with the students
//! whom it is about.

use std::collections::BTreeMap;

/// In the order in which they are shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remark {
    Excused,
    NoRow,
    Late,
    MatchedLoosely,
    InTwoTeams,
    NothingHandedIn,
    Provisional,
    Ungraded,
    Replaced,
}

impl Remark {
    fn heading(self) -> &'static str {
        match self {
            Self::Excused => "Excused, and left so",
            Self::NoRow => "Got no grade, as no row of the gradebook is surely theirs",
            Self::Late => "Late, with nothing taken off",
            Self::MatchedLoosely => "Matched although the name or the id differs",
            Self::InTwoTeams => {
                "Not filled in, as in two teams (set a score with `grade review --student`)"
            }
            Self::NothingHandedIn => {
                "Not filled in, as nothing was handed in (--zero-missing gives an empty cell 0)"
            }
            Self::Provisional => {
                "Not filled in, as provisional (see `grade review`, or add --provisional)"
            }
            Self::Ungraded => {
                "Not filled in, as ungraded (set a score with `grade review --student`)"
            }
            Self::Replaced => "Replaced an earlier grade",
        }
    }
}

#[derive(Default)]
pub struct Remarks(BTreeMap<Remark, Vec<String>>);

impl Remarks {
    pub fn add(&mut self, remark: Remark, about: String) {
        self.0.entry(remark).or_default().push(about);
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (remark, students) in &self.0 {
            lines.push(format!("{}: {}.", remark.heading(), students.join(", ")));
        }
        lines
    }
}
