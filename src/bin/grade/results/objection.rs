//! Why a run failed under the instructor's judge or interactor, though it did not crash.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Objection {
    /// A judge rejected the output.
    WrongAnswer(Messages),
    /// An interactor rejected the dialogue.
    WrongDialogue(Messages),
    /// The program waited for input while the interactor waited for the program.
    BothWait,
}

/// What a judge or an interactor wrote in its feedback folder. Either may be empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Messages {
    /// From `teammessage.txt`.
    pub for_student: String,
    /// From `judgemessage.txt`, which may give the answer away.
    pub for_instructor: String,
}
