//! The referee's sentences as format 1 has them.
//!
//! Stored decisions name mistakes and doubts by digests of these exact sentences, so they must
//! never change. They are absent for what that format could not say. The sentences that people read are in `report/words/games.rs`.

use crate::referee::{GameDoubt, Violation};

pub fn violation(violation: Violation) -> Option<&'static str> {
    Some(match violation {
        Violation::NoMove => "makes no move when it is its turn",
        Violation::MoveOutOfTurn => "moves first when its opponent should",
        Violation::IllegalMove => "makes an illegal move",
        Violation::SeveralMoves => "makes more than one move in a turn",
        Violation::AcceptsIllegalMove => "does not refuse an illegal move and ask again",
        Violation::IllegalMoveChangesGame => "lets an illegal move change the game",
        Violation::EndsEarly => "ends a game that is not over",
        Violation::PlaysOnAfterEnd => "plays on after the game is over",
        Violation::UncleanEnd => "does not end the game cleanly",
        Violation::ResultTooEarly => "names a result too early",
        Violation::CallsWinADraw => "calls a won game a draw",
        Violation::WrongWinner => "names the wrong winner",
        Violation::NoResult | Violation::NamesNobody => "does not say who won",
        Violation::AvoidableLoss => "loses a game that it need not",
        _ => return None,
    })
}

pub fn doubt(doubt: GameDoubt) -> Option<&'static str> {
    Some(match doubt {
        GameDoubt::LostPositionChargedOnce => {
            "It seems to lose track of the position, and what follows from that was counted as \
             one error."
        }
        GameDoubt::MayHaveLostPosition => {
            "It may have lost track of the position, and then these errors have one cause."
        }
        GameDoubt::DialogueNotUnderstood => {
            "The referee could not follow the dialogue: read the transcript."
        }
        GameDoubt::NoGameFinished => {
            "It finishes no game: a slip that stops everything, or no solution."
        }
        GameDoubt::PerfectPlayUnproven => {
            "It was too slow for every line to be played, so perfect play is not proven."
        }
        _ => return None,
    })
}
