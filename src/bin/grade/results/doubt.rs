//! Why an exercise's score is provisional until a person has looked.

use serde::{Deserialize, Serialize};

use super::unread::Refused;
use crate::model::{Liberty, Unavailable};
use crate::referee::GameDoubt;

/// Review items are named by the stored form of these, so a variant keeps its name and its fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Doubt {
    /// The exercise is missing, but these files were not graded and might hold it.
    MayBeInOtherFiles {
        unused: Vec<String>,
        refused: Vec<Refused>,
    },
    /// Another copy of the program would get another score.
    OtherCopyDiffers {
        graded: String,
        other: String,
        other_is_better: bool,
    },
    /// There are so many different copies that this may be more than one submission.
    ManyCopies {
        count: usize,
    },

    /// It lost points, and its source was read in this encoding, which is only a guess.
    UncertainEncoding(String),
    /// It lost points, and did not get these files as they were handed in.
    NotAsHandedIn {
        files: Vec<String>,
    },
    /// It fails for lack of something that its author's computer may have.
    Needs(Unavailable),

    /// It does not compile, but would with one small change.
    CompilesWithFix,

    /// It does not do the same each time that it is given one input.
    OutputVaries,
    /// This check was failed for a value that differs only in a way in which a right one might.
    ValueMayBeRight {
        check: String,
    },

    /// It runs only with these sources too, in which the exercise's rules were not checked.
    RulesNotChecked {
        files: Vec<String>,
    },

    /// Whether it passes depends on something that the grader changed about its runs.
    DependsOn(Liberty),

    /// It crashes or prints nothing, whatever the input.
    NoAnswers,
    SameAnswerEveryTime,
    /// It is right only where students were given the answer.
    OnlyExamplesRight,
    /// A suite or a validator accepts nothing that shows work.
    NoCasePasses,

    /// These functions are not written, and the rest is what the solution has too.
    OnlyGivenCode(Vec<String>),

    /// Its answers are written into it, and it is wrong on inputs that are like the cases.
    AnswersWrittenIn,

    /// No small changes make every case pass, so the score is an estimate.
    NoFixFound,
    /// Its fixes make every case pass, but it still differs from the solution on other inputs.
    FixMayBeLuck,
    /// It works with a correct version of this member, which may hold more than one mistake.
    MemberReplaced(String),
    /// This member is not written. It has no cases of its own, and those of others need it.
    SharedMemberUnwritten(String),

    /// With one error fewer, it would be scored by deduction and not by mercy.
    OneErrorOverLimit {
        errors: usize,
    },

    /// It could not be built with the solution's version of this file from another exercise.
    DoesNotFitSolution {
        file: String,
    },
    /// It does better with the solution's version of this file than with its own.
    BetterWithSolution {
        file: String,
    },

    Game(GameDoubt),
    /// Read from a `results.json` of release 0.1, which stored only the English sentence.
    Sentence(String),
}
