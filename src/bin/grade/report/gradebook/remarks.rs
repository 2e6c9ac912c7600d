//! What the instructor is told after an export: a line for each kind of remark, with the students
//! whom it is about.

use std::collections::BTreeMap;

/// In the order in which they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remark {
    Excused,
    NotAssigned,
    Locked,
    Draft,
    Reopened,
    NoRow,
    Late,
    LatePenalty,
    InTwoTeams,
    Unmatched,
    NotInDownload,
    MayHaveTime,
    NothingHandedIn,
    Zeroed,
    MayBePartner,
    HasRoomForPartner,
    Provisional,
    Ungraded,
    Replaced,
    NoFeedback,
    NoFileInCanvas,
    OwnFeedback,
}

impl Remark {
    fn heading(self) -> &'static str {
        match self {
            Self::Excused => "Excused, and left so",
            Self::NotAssigned => "Not filled in, as the assignment was not given to them",
            Self::Locked => "Not filled in, as the grade is locked in Moodle's gradebook",
            Self::Draft => {
                "Not filled in, as it is only a draft (add --provisional to grade drafts)"
            }
            Self::Reopened => {
                "Not filled in, as their attempt was reopened and they may hand in again"
            }
            Self::MayHaveTime => {
                "Not filled in, as they have a deadline of their own that may not have passed"
            }
            Self::NoRow => "Got no grade, as the gradebook or the roster does not have them",
            Self::Late => "Late, with nothing taken off",
            Self::LatePenalty => "Late, with the penalty taken off",
            Self::InTwoTeams => {
                "Not filled in, as in two teams (set a score with `grade review --student`)"
            }
            Self::Unmatched => {
                "Not filled in, as a submission that was not matched may be theirs \
                 (run again with this file as --roster, and see `grade review`)"
            }
            Self::NotInDownload => {
                "Not filled in, as Moodle has a submission that was not graded (download again)"
            }
            Self::NothingHandedIn => {
                "Not filled in, as nothing was handed in (--zero-missing gives an empty cell 0)"
            }
            Self::Zeroed => "Given 0, as nothing was handed in",
            Self::MayBePartner => {
                "Not filled in, as they may be a partner whom a README leaves out \
                 (ask them, and enter their grade or a 0 yourself)"
            }
            Self::HasRoomForPartner => "These submissions have room for a partner",
            Self::Provisional => {
                "Not filled in, as provisional (see `grade review`, or add --provisional)"
            }
            Self::Ungraded => {
                "Not filled in, as ungraded (set a score with `grade review --student`)"
            }
            Self::Replaced => "Replaced an earlier grade",
            Self::OwnFeedback => {
                "Send these their own report from feedback/, as a group gets only one"
            }
            Self::NoFileInCanvas => {
                "Send these their report from feedback/, as Canvas's download had no file from them"
            }
            Self::NoFeedback => {
                "Not in the feedback zip, as Moodle's number for their group is not known"
            }
        }
    }
}

#[derive(Default)]
pub struct Remarks(BTreeMap<Remark, Vec<String>>);

impl Remarks {
    pub fn add(&mut self, remark: Remark, about: String) {
        self.0.entry(remark).or_default().push(about);
    }

    pub fn set(&mut self, remark: Remark, about: Vec<String>) {
        self.0.insert(remark, about);
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (remark, students) in &self.0 {
            lines.push(format!("{}: {}.", remark.heading(), students.join(", ")));
        }
        lines
    }
}
