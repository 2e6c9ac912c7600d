//! What the referee finds when it plays a game against a program.

use serde::{Deserialize, Serialize};

/// A rule that a game program has to keep. Each is one check, and they are reported in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GameRule {
    PlaysFirst,
    PlaysSecond,
    MovesLegally,
    RefusesIllegalMoves,
    StopsAtTheEnd,
    NamesTheWinner,
    PlaysPerfectly,
}

impl GameRule {
    pub const ALL: [Self; 7] = [
        Self::PlaysFirst,
        Self::PlaysSecond,
        Self::MovesLegally,
        Self::RefusesIllegalMoves,
        Self::StopsAtTheEnd,
        Self::NamesTheWinner,
        Self::PlaysPerfectly,
    ];

    /// The name of the rule's check. It is stored in results and is part of fingerprints, so it
    /// must never change.
    pub fn check_name(self) -> &'static str {
        match self {
            Self::PlaysFirst => "plays first",
            Self::PlaysSecond => "plays second",
            Self::MovesLegally => "moves legally",
            Self::RefusesIllegalMoves => "refuses illegal moves",
            Self::StopsAtTheEnd => "stops at the end",
            Self::NamesTheWinner => "names the winner",
            Self::PlaysPerfectly => "plays perfectly",
        }
    }
}

/// What a program did that broke a rule. It names no particular move, so that it is the same for
/// everyone who made the same mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Violation {
    NoMove,
    MoveOutOfTurn,
    IllegalMove,
    SeveralMoves,
    /// After the opponent's illegal move it moved, named a result or ended.
    AcceptsIllegalMove,
    /// It seemed to refuse the opponent's illegal move, but the game then went wrong.
    IllegalMoveChangesGame,
    EndsEarly,
    PlaysOnAfterEnd,
    /// It crashed or met a limit when the game was over.
    UncleanEnd,
    ResultTooEarly,
    CallsWinADraw,
    WrongWinner,
    NoResult,
    AvoidableLoss,
}

/// Why a person should look at the referee's verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GameDoubt {
    /// It seems to lose track of the position, and the rules that this breaks were charged as one.
    LostPositionChargedOnce,
    /// It may have lost track of the position, and the broken rules were charged separately.
    MayHaveLostPosition,
    /// A move or a result was missing, perhaps only because it was in words that we do not know.
    DialogueNotUnderstood,
    NoGameFinished,
    /// It has to play perfectly, and was too slow for every possible game to be played.
    PerfectPlayUnproven,
}

/// Which of the possible games were played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Coverage {
    /// One for each way in which an opponent can play.
    EveryGame,
    /// A sample, because the program plays at random.
    RandomSample,
    /// A sample, because the time ran out or the program kept running into a limit.
    CutShort,
}

/// How well a program played one side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strength {
    pub goes_first: bool,
    pub coverage: Coverage,
    pub started: usize,
    /// The games that were played to their end.
    pub finished: usize,
    pub won: usize,
    pub lost: usize,
    /// Both players' moves in the shortest game that it lost.
    pub shortest_loss: Option<Vec<u8>>,
}

/// Why a program lost a game against another before the moves had decided it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Forfeit {
    Violation(Violation),
    Crash {
        /// The first line that it wrote to standard error.
        message: Option<String>,
    },
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    DiskLimit,
    ProcessLimit,
}
