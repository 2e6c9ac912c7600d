//! What was noticed about who is behind a submission.
//!
//! A student is held as a label, such as `Ada Example (4021)`, and a submission as its id.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum TeamNote {
    ReadmeMissing {
        needs_pledge: bool,
    },
    ReadmeUnreadable {
        path: String,
    },
    NoPledge,
    NoNames,
    NoStudentId {
        name: String,
    },
    /// The name or the id differs from the roster's, but only one student can be meant.
    MatchedLoosely {
        written: String,
        on_roster: String,
    },
    UnknownPartner {
        student: String,
        reason: NoMatch,
    },
    TeamTooLarge {
        limit: usize,
        students: Vec<String>,
    },
    /// Neither its files nor its name lead to anyone on the roster.
    OwnerUnknown,
    UploaderNotOnRoster {
        name: String,
        account: String,
    },
    /// The number in its name is this student's, and the name is not.
    UploaderDisputed {
        name: String,
        account: String,
        owner: String,
    },
    /// Canvas names one member of a group, and nothing names the others.
    GroupMembersUnknown {
        group: String,
    },
    /// It is the one submission that Moodle keeps for all who are in no group.
    DefaultGroup {
        students: Vec<String>,
    },
    /// The README names a student whom the roster does not have in the group.
    NotInGroup {
        student: String,
        group: String,
    },
    /// Only a sentence of the README puts the student in the team, and it may say the opposite.
    NamedInProse {
        student: String,
    },
    /// The README names a full team without the uploader, who gets no grade from it.
    UploaderLeftOut {
        name: String,
    },
    /// The README does not name the student who handed it in, who was added to the team.
    UploaderAdded {
        student: String,
    },
    /// It was uploaded under a name that is not a person's, such as a group's.
    UploadedAs {
        name: String,
        account: String,
    },
    /// A partner's later upload counts in place of this one.
    Superseded {
        by: String,
    },
    /// This upload counts in place of a partner's earlier one.
    Supersedes {
        earlier: String,
    },
    /// A partner's upload has other code and the same time.
    UploadOrderUnknown {
        other: String,
    },
    /// A partner's upload scores differently, and only the times of files make this the later.
    LaterByFileTimes {
        other: String,
    },
    /// A partner's earlier upload has an exercise that this one lacks.
    LacksEarlierWork {
        other: String,
    },
    /// Its README names the same team as this other upload's, which is someone else's.
    SharedReadme {
        other: String,
    },
    InTwoTeams {
        student: String,
        others: Vec<String>,
    },
    IdenticalCode {
        others: Vec<String>,
    },
}

/// Why a name or an id stands for nobody on the roster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoMatch {
    NotOnRoster,
    /// The id is that of this student, whose name is another.
    HasIdOf(String),
    /// The name fits each of these students.
    CouldBe(Vec<String>),
}

impl TeamNote {
    /// Whether the students see it too. The other notes may name other teams.
    pub fn is_for_students(&self) -> bool {
        matches!(
            self,
            Self::ReadmeMissing { .. }
                | Self::NoPledge
                | Self::NoNames
                | Self::NoStudentId { .. }
                | Self::Superseded { .. }
                | Self::Supersedes { .. }
        )
    }

    /// Whether a grade could go to the wrong student unless someone looks.
    pub fn needs_review(&self) -> bool {
        matches!(
            self,
            Self::ReadmeUnreadable { .. }
                | Self::UnknownPartner { .. }
                | Self::TeamTooLarge { .. }
                | Self::OwnerUnknown
                | Self::UploaderNotOnRoster { .. }
                | Self::UploaderLeftOut { .. }
                | Self::UploadOrderUnknown { .. }
                | Self::InTwoTeams { .. }
                | Self::UploaderDisputed { .. }
                | Self::GroupMembersUnknown { .. }
                | Self::DefaultGroup { .. }
                | Self::NotInGroup { .. }
                | Self::NamedInProse { .. }
                | Self::LaterByFileTimes { .. }
                | Self::LacksEarlierWork { .. }
                | Self::SharedReadme { .. }
        )
    }

    /// Whether it puts in doubt the grade of the students who were found.
    pub fn questions_the_team(&self) -> bool {
        matches!(
            self,
            Self::TeamTooLarge { .. }
                | Self::NamedInProse { .. }
                | Self::DefaultGroup { .. }
                | Self::SharedReadme { .. }
        )
    }

    /// Whether it means that the submission may be this student's too, who was not found in it.
    pub fn may_leave_out(&self, label: &str) -> bool {
        match self {
            Self::UnknownPartner {
                reason: NoMatch::CouldBe(people),
                ..
            } => people.iter().any(|person| person == label),
            Self::NotInGroup { student, .. } => student == label,
            Self::UnknownPartner { .. }
            | Self::ReadmeUnreadable { .. }
            | Self::OwnerUnknown
            | Self::UploaderNotOnRoster { .. }
            | Self::UploaderDisputed { .. }
            | Self::UploaderLeftOut { .. }
            | Self::GroupMembersUnknown { .. } => true,
            _ => false,
        }
    }

    /// Whether it says that the README is missing, incomplete or unreadable.
    pub fn is_about_readme(&self) -> bool {
        matches!(
            self,
            Self::ReadmeMissing { .. }
                | Self::ReadmeUnreadable { .. }
                | Self::NoPledge
                | Self::NoNames
                | Self::NoStudentId { .. }
        )
    }
}
