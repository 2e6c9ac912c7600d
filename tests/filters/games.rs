//! The two games' rules and perfect play, against a plain search that knows no theory.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use answer_key::games::{Game, GameOf15, Outcome, Player, TicTacToe};

use crate::filter;

/// What can follow from one position.
#[derive(Clone, Copy)]
struct Future {
    /// The outcome when both players do their best.
    best_outcome: Outcome,
    games: usize,
    drawn_games: usize,
}

/// Works out the future of a position, and of every position that can follow it.
fn solve<G: Game + Eq + Hash>(game: G, solved: &mut HashMap<G, Future>) -> Future {
    if let Some(&future) = solved.get(&game) {
        return future;
    }
    let future = match game.outcome() {
        Some(outcome) => Future {
            best_outcome: outcome,
            games: 1,
            drawn_games: usize::from(outcome == Outcome::Draw),
        },
        None => {
            let mut futures = Vec::new();
            for choice in game.moves() {
                futures.push(solve(game.play(choice).unwrap(), solved));
            }
            let outcomes = futures.iter().map(|future| future.best_outcome);
            let best_outcome = outcomes.max_by_key(|&outcome| worth(outcome, game.turn()));
            Future {
                best_outcome: best_outcome.unwrap(),
                games: futures.iter().map(|future| future.games).sum(),
                drawn_games: futures.iter().map(|future| future.drawn_games).sum(),
            }
        }
    };
    solved.insert(game, future);
    future
}

fn worth(outcome: Outcome, player: Player) -> i8 {
    match outcome {
        Outcome::Win(winner) if winner == player => 1,
        Outcome::Draw => 0,
        Outcome::Win(_) => -1,
    }
}

/// A player whose moves never worsen the best outcome wins all that can be won, and loses nothing
/// that can be saved.
fn assert_best_moves_give_nothing_away<G: Game + Eq + Hash>(solved: &HashMap<G, Future>) {
    for (game, future) in solved {
        if game.outcome().is_some() {
            assert_eq!(game.best_move(), None);
        } else {
            let next = game.play(game.best_move().unwrap()).unwrap();
            assert_eq!(solved[&next].best_outcome, future.best_outcome);
        }
    }
}

#[test]
fn the_game_of_15_is_played_perfectly() {
    let mut solved = HashMap::new();
    solve(GameOf15::default(), &mut solved);
    // There are 16 piles, each with either player to move, but for 15 and 14.
    assert_eq!(solved.len(), 30);
    for (game, future) in &solved {
        let can_be_won = future.best_outcome == Outcome::Win(game.turn());
        assert_eq!(can_be_won, game.chips() % 4 != 0, "{game:?}");
    }
    assert_best_moves_give_nothing_away(&solved);
}

#[test]
fn tic_tac_toe_has_its_known_counts_and_is_played_perfectly() {
    let mut solved = HashMap::new();
    let start = solve(TicTacToe::default(), &mut solved);
    assert_eq!(solved.len(), 5_478);
    assert_eq!(start.games, 255_168);
    assert_eq!(start.drawn_games, 46_080);
    assert_eq!(start.best_outcome, Outcome::Draw);
    assert_best_moves_give_nothing_away(&solved);
}

fn random_opening(name: &str, seed: u32) -> Vec<u8> {
    let run = filter(name)
        .args(["--strategy", "random", "--seed", &seed.to_string()])
        .write_stdin("n\n")
        .assert()
        .success();
    run.get_output().stdout.clone()
}

#[test]
fn a_seed_makes_random_play_repeatable() {
    for name in ["game-of-15", "tic-tac-toe"] {
        let mut openings = HashSet::new();
        for seed in 0..12 {
            let opening = random_opening(name, seed);
            assert_eq!(opening, random_opening(name, seed));
            openings.insert(opening);
        }
        assert!(openings.len() >= 3);
    }
}
