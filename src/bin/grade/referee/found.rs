//! What the referee finds when it plays a game against a program.

use std::ops::RangeInclusive;

use answer_key::games::{Outcome, Player};
use serde::{Deserialize, Serialize};

use crate::model::{Crash, Location, Turn};

/// The rules of a game in which the players take chips from a pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PileRules {
    /// The chips at the start. It is `None` for whatever the program shows in each game.
    pub pile: Option<u8>,
    /// The largest take.
    pub most: u8,
    pub last_loses: bool,
}

impl PileRules {
    pub const USUAL_PILE: u8 = 15;
    pub const GAME_OF_15: Self = Self {
        pile: Some(Self::USUAL_PILE),
        most: 3,
        last_loses: false,
    };
    /// What `most` may be, in an assignment or in a program that plays by its own rules.
    pub const LARGEST_TAKES: RangeInclusive<u8> = 2..=10;

    /// The referee learns a dialogue from the turns before the end, so a game needs two rounds.
    pub fn smallest_pile(self) -> u8 {
        2 * self.most + 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GameResult {
    ProgramWins,
    OpponentWins,
    Draw,
}

impl GameResult {
    pub fn of(outcome: Outcome, programs_side: Player) -> Self {
        match outcome {
            Outcome::Draw => Self::Draw,
            Outcome::Win(winner) if winner == programs_side => Self::ProgramWins,
            Outcome::Win(_) => Self::OpponentWins,
        }
    }
}

/// What a program says at the end of a game, where the referee cannot tell whom that names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnreadEnding {
    /// The true one.
    pub result: GameResult,
    pub sentence: String,
}

/// What the referee tried on a program whose dialogue it could not follow.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Unfollowed {
    /// To the questions before the game.
    pub answers: Vec<String>,
    /// One move, in each way in which it was typed.
    pub moves: Vec<String>,
    /// Of one of the attempts.
    pub transcript: Vec<Turn>,
    /// How that attempt ended, if it ended badly.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub crash: Option<GameCrash>,
}

/// A crash or a limit that is only shown. The referee does not know that its moves were legal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameCrash {
    pub how: Crash,
    pub trace: Vec<String>,
    pub location: Option<Location>,
}

/// Why a program takes no part in a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absence {
    Missing,
    DoesNotCompile,
    NeverAsks,
    NotFollowed,
    OtherRules,
}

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
    StopsAtEndOfInput,
    PlaysPerfectly,
}

impl GameRule {
    pub const ALL: [Self; 8] = [
        Self::PlaysFirst,
        Self::PlaysSecond,
        Self::MovesLegally,
        Self::RefusesIllegalMoves,
        Self::StopsAtTheEnd,
        Self::NamesTheWinner,
        Self::StopsAtEndOfInput,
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
            Self::StopsAtEndOfInput => "stops at the end of input",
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
    /// It printed none of the assignment's endings.
    NoResult,
    /// It says nothing at the end, or the same whoever has won.
    NamesNobody,
    AvoidableLoss,
    /// No answer to its questions, and no lot, puts it on the other side.
    PlaysOneSide,
    RefusesLegalMove,
    /// The pile or the board that it shows is not what the moves have made.
    WrongPosition,
    PlaysAnotherGame,
    MisnumbersSquares,
    IgnoresEndOfInput,
    CrashesAtEndOfInput,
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
    /// No game could be followed at all, so nothing was charged.
    NotFollowed,
    /// It was refereed by its own rules, and charged one error for having them.
    PlaysAnotherGame {
        played: PileRules,
        asked: PileRules,
    },
    /// It was refereed by the numbers that it takes, and charged one error for offering others.
    MisnumbersSquares,
    /// It was seen on one side only, but an answer to one of its questions may have been missed.
    OtherSideNotFound,
    NoGameFinished,
    /// A crash with no fix stops most games, and may hide more errors.
    MostGamesUnfinished,
    /// It has to play perfectly, and was too slow for every possible game to be played.
    PerfectPlayUnproven,
    /// It is so slow, and so few games were played, that a mistake may have been missed.
    TooFewGames,
}

/// Which of the possible games were played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Coverage {
    /// One for each way in which an opponent can play.
    EveryGame,
    /// A sample, because chance decides the program's moves or its pile.
    RandomSample,
    /// A sample, because the time ran out or the program kept running into a limit.
    CutShort,
    /// A sample, because the pile is large.
    TooMany,
}

/// How well a program played one side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strength {
    pub goes_first: bool,
    pub coverage: Coverage,
    pub started: usize,
    /// The games that the moves decided, whether or not the program then stopped.
    pub finished: usize,
    pub won: usize,
    pub lost: usize,
    /// Both players' moves in the shortest game that it lost.
    pub shortest_loss: Option<Vec<u8>>,
    /// The same moves as the program has them typed, where that is not by their numbers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shortest_loss_as_typed: Option<Vec<String>>,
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
