//! The sentences for what the referee finds. In all of them, "it" is the student's program.

use super::location::at;
use crate::model::Crash;
use crate::referee::{
    Absence, Coverage, Forfeit, GameCrash, GameDoubt, GameResult, GameRule, PileRules, Strength,
    Unfollowed, UnreadEnding, Violation,
};
use crate::text::{count, list};

pub const HOW_TO_RULE_ON_AN_ENDING: &str =
    "  The grader cannot read it. Keep it if it says so, and otherwise give it a cost.";

/// For the student. Whether the cause is in the program or in the referee is not known.
pub const NOT_FOLLOWED: &str = "The grader could not work out how to play your game, so nothing \
                                was taken off. Your instructor will look at it.";

/// What a rule asks of a program.
pub fn rule(rule: GameRule) -> &'static str {
    match rule {
        GameRule::PlaysFirst => "When the program goes first, it starts the game with a move.",
        GameRule::PlaysSecond => "When the program goes second, it waits for the opponent's move.",
        GameRule::MovesLegally => "In each of its turns, the program makes one legal move.",
        GameRule::RefusesIllegalMoves => {
            "When the opponent types an illegal move, the program asks again, and the game does \
             not change."
        }
        GameRule::StopsAtTheEnd => "The program stops the game exactly when the game is over.",
        GameRule::NamesTheWinner => "At the end, the program says who won, or that it is a draw.",
        GameRule::StopsAtEndOfInput => {
            "When the input ends (Ctrl-D, or Ctrl-Z on Windows), the program stops."
        }
        GameRule::PlaysPerfectly => "The program loses only when no move could prevent it.",
    }
}

/// What the program did, in words that follow "it" or "your program".
pub fn violation(violation: Violation) -> &'static str {
    match violation {
        Violation::NoMove => "shows no move when it is its turn",
        Violation::MoveOutOfTurn => "makes a move when it is the opponent's turn",
        Violation::IllegalMove => "makes an illegal move",
        Violation::SeveralMoves => "makes more than one move in a turn",
        Violation::AcceptsIllegalMove => "lets the opponent's illegal move change or end the game",
        Violation::IllegalMoveChangesGame => "lets the opponent's illegal move change the game",
        Violation::EndsEarly => "stops before the game is over",
        Violation::PlaysOnAfterEnd => "keeps playing after the game is over",
        Violation::UncleanEnd => "does not stop normally when the game is over",
        Violation::ResultTooEarly => "gives a result before the game is over",
        Violation::CallsWinADraw => "says that the game is a draw when one player has won",
        Violation::WrongWinner => "names a winner who has not won",
        Violation::NoResult | Violation::NamesNobody => "does not make clear how the game ended",
        Violation::PlaysOneSide => "plays only one side, and has to be able to go first or second",
        Violation::RefusesLegalMove => "does not take a legal move from the opponent",
        Violation::WrongPosition => "shows a position that does not follow from the moves",
        Violation::PlaysAnotherGame => "plays another game than the assignment's",
        Violation::MisnumbersSquares => "numbers the squares in another way than its prompt says",
        Violation::IgnoresEndOfInput => "does not stop when the input ends",
        Violation::CrashesAtEndOfInput => "crashes when the input ends",
        Violation::AvoidableLoss => "loses a game that a better move would have saved",
    }
}

/// Why a person should look at the verdict.
pub fn doubt(doubt: GameDoubt) -> String {
    let sentence = match doubt {
        GameDoubt::PlaysAnotherGame { played, asked } => {
            let rules = other_rules(played, asked);
            return format!(
                "{rules} That was counted as one error, and it was refereed by its own rules."
            );
        }
        GameDoubt::NotFollowed => {
            "The referee could not follow the dialogue, so nothing was judged and nothing was \
             taken off. Play the game yourself, and set its score."
        }
        GameDoubt::MisnumbersSquares => {
            "The program takes other numbers for the squares than its prompt offers. That was \
             counted as one error, and it was refereed by the numbers that it takes."
        }
        GameDoubt::OtherSideNotFound => {
            "The referee found no answers that make the program play the other side, but it may \
             have missed one. Nothing was taken off for that."
        }
        GameDoubt::MostGamesUnfinished => {
            "Most games were not played to their end, and the program crashes or runs into a \
             limit. No small change was found for that, and it may hide other errors."
        }
        GameDoubt::LostPositionChargedOnce => {
            "The program seems to lose track of the state of the game. Everything that follows \
             from that was counted as one error."
        }
        GameDoubt::MayHaveLostPosition => {
            "The program may lose track of the state of the game. If so, these errors have one \
             cause."
        }
        GameDoubt::DialogueNotUnderstood => {
            "The referee could not follow the dialogue. The program may be right and only use \
             other words, so the transcript needs to be read."
        }
        GameDoubt::NoGameFinished => {
            "The program did not finish any game. One small mistake may stop everything, or the \
             program may be incomplete."
        }
        GameDoubt::PerfectPlayUnproven => {
            "Not every possible game was played, so the program may not play perfectly in the \
             others."
        }
        GameDoubt::TooFewGames => {
            "The program is slow or runs into a limit, so only a few games were played, and an \
             error may have been missed. If it is only slow, raise `budget_seconds`."
        }
    };
    sentence.to_owned()
}

pub fn other_rules(played: PileRules, asked: PileRules) -> String {
    let mut differences = Vec::new();
    if played.pile != asked.pile {
        differences.push(match played.pile {
            Some(chips) => format!("the pile starts at {chips}"),
            None => "the pile differs from game to game".to_owned(),
        });
    }
    if played.most != asked.most {
        differences.push(format!("a player takes up to {}", played.most));
    }
    if played.last_loses != asked.last_loses {
        let fate = if played.last_loses { "loses" } else { "wins" };
        differences.push(format!("whoever takes the last chip {fate}"));
    }
    format!(
        "The program plays another game, in which {}.",
        differences.join(" and ")
    )
}

pub fn ending_to_check(ending: &UnreadEnding) -> String {
    let result = match ending.result {
        GameResult::ProgramWins => "the program has won",
        GameResult::OpponentWins => "the program's opponent has won",
        GameResult::Draw => "the game is a draw",
    };
    format!("\"{}\" has to say that {result}.", ending.sentence)
}

/// What stands above the transcript of a game that could not be followed.
pub fn what_was_tried(tried: &Unfollowed) -> String {
    let quoted = |lines: &[String]| {
        let each = lines
            .iter()
            .map(|it| format!("\"{}\"", it.replace('\n', "\" then \"")));
        list(each, 24)
    };
    let mut sentences = String::new();
    if !tried.answers.is_empty() {
        sentences += &format!(
            "Before the game, the referee tried the answers {}. ",
            quoted(&tried.answers)
        );
    }
    if tried.moves.len() > 1 {
        sentences += &format!("It tried typing a move as {}. ", quoted(&tried.moves));
    }
    let Some(crash) = &tried.crash else {
        return sentences + "This is one of the games that could not be followed:";
    };
    format!(
        "{sentences}In this game, the program {}. That is a mistake if the lines were typed as \
         the program asks for them:",
        how_it_stops(crash)
    )
}

/// In words that follow "the program".
fn how_it_stops(crash: &GameCrash) -> String {
    let place = at(crash.location.as_ref());
    let limit = match &crash.how {
        Crash::OutOfTime { .. } => Forfeit::TimeLimit,
        Crash::OutOfMemory { .. } => Forfeit::MemoryLimit,
        Crash::TooMuchOutput => Forfeit::OutputLimit,
        Crash::DiskFull { .. } => Forfeit::DiskLimit,
        Crash::TooManyProcesses { .. } => Forfeit::ProcessLimit,
        Crash::Exception(name) => return format!("crashes with {name}{place}"),
        _ => return format!("crashes{place}"),
    };
    forfeit(&limit)
}

/// Why a program is left out of a tournament, in words that follow "it".
pub fn absence(absence: Absence) -> &'static str {
    match absence {
        Absence::Missing => "has no program for this game",
        Absence::DoesNotCompile => "does not compile",
        Absence::NeverAsks => "ends or hangs before it asks for anything",
        Absence::NotFollowed => "has a dialogue that the referee could not follow",
        Absence::OtherRules => "plays by other rules",
    }
}

/// Why a program forfeits, in words that follow "it".
pub fn forfeit(forfeit: &Forfeit) -> String {
    let words = match forfeit {
        Forfeit::Violation(what) => violation(*what),
        Forfeit::Crash {
            message: Some(message),
        } => return format!("crashes ({message})"),
        Forfeit::Crash { message: None } => "crashes",
        Forfeit::TimeLimit => "runs out of time",
        Forfeit::MemoryLimit => "runs out of memory",
        Forfeit::OutputLimit => "prints more than the limit allows",
        Forfeit::DiskLimit => "runs out of disk space",
        Forfeit::ProcessLimit => "starts too many processes or threads",
    };
    words.to_owned()
}

/// How well the program played one side.
pub fn strength(strength: &Strength) -> String {
    let order = if strength.goes_first {
        "first"
    } else {
        "second"
    };
    let when = format!("When the program goes {order}");
    if strength.finished == 0 {
        return format!("{when}, no game was played to its end.");
    }
    let games = finished_games(strength);
    if let Some(moves) = &strength.shortest_loss {
        let numbers = Vec::from_iter(moves.iter().map(u8::to_string));
        let moves = strength.shortest_loss_as_typed.as_ref().unwrap_or(&numbers);
        let shortest = list_moves(moves, strength.goes_first);
        let lost = strength.lost;
        return format!("{when}, it loses {lost} of {games}. The shortest: {shortest}.");
    }
    if !finished_every_possible_game(strength) {
        format!("{when}, it was not beaten in {games}.")
    } else if strength.won == strength.finished {
        format!("{when}, it always wins ({games}).")
    } else {
        format!("{when}, it never loses ({games}).")
    }
}

fn finished_every_possible_game(strength: &Strength) -> bool {
    strength.coverage == Coverage::EveryGame && strength.finished == strength.started
}

/// The games that a sentence about strength rests on.
fn finished_games(strength: &Strength) -> String {
    if finished_every_possible_game(strength) {
        return format!("all {}", count(strength.finished, "possible game"));
    }
    let mut games = count(strength.finished, "game");
    if strength.finished < strength.started {
        games += " that reached the end";
    }
    match strength.coverage {
        Coverage::EveryGame => format!("the {games}"),
        Coverage::RandomSample => format!("a sample of {games}, since it uses chance"),
        Coverage::TooMany => {
            format!("a sample of {games}, since there are too many to play them all")
        }
        Coverage::CutShort => {
            format!("a sample of {games}, since playing them all would take too long")
        }
    }
}

/// Such as `program 2, opponent 3`.
fn list_moves(moves: &[String], program_goes_first: bool) -> String {
    let players = if program_goes_first {
        ["program", "opponent"]
    } else {
        ["opponent", "program"]
    };
    let mut listed = Vec::new();
    for (index, choice) in moves.iter().enumerate() {
        listed.push(format!("{} {choice}", players[index % 2]));
    }
    listed.join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unbeaten() -> Strength {
        Strength {
            goes_first: false,
            coverage: Coverage::EveryGame,
            started: 9,
            finished: 9,
            won: 4,
            lost: 0,
            shortest_loss: None,
            shortest_loss_as_typed: None,
        }
    }

    #[test]
    fn never_losing_is_claimed_only_after_every_possible_game() {
        assert_eq!(
            strength(&unbeaten()),
            "When the program goes second, it never loses (all 9 possible games)."
        );
        let with_an_unfinished_game = Strength {
            started: 10,
            ..unbeaten()
        };
        assert_eq!(
            strength(&with_an_unfinished_game),
            "When the program goes second, it was not beaten in the 9 games that reached the end."
        );
        for coverage in [Coverage::RandomSample, Coverage::CutShort] {
            let sample = Strength {
                coverage,
                ..unbeaten()
            };
            assert!(strength(&sample).contains("was not beaten in a sample of 9 games"));
        }
    }

    #[test]
    fn a_loss_is_shown_with_who_made_each_move() {
        let beaten = Strength {
            lost: 2,
            shortest_loss: Some(vec![3, 1, 2]),
            ..unbeaten()
        };
        assert_eq!(
            strength(&beaten),
            "When the program goes second, it loses 2 of all 9 possible games. \
             The shortest: opponent 3, program 1, opponent 2."
        );
    }

    #[test]
    fn an_unknown_dialogue_is_not_blamed_on_the_program() {
        assert!(doubt(GameDoubt::DialogueNotUnderstood).contains("The program may be right"));
    }
}
