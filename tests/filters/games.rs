use std::collections::HashSet;

use answer_key::games::{Game, GameOf15, Outcome, Player, TicTacToe};

use crate::filter;

/// The outcome of every game in which `perfect` has this side, against every line of play.
fn outcomes<G: Game>(game: G, side: Player) -> Vec<Outcome> {
    if let Some(outcome) = game.outcome() {
        return vec![outcome];
    }
    let moves: Vec<_> = if game.turn() == side {
        vec![game.best_move().unwrap()]
    } else {
        game.moves().collect()
    };
    moves
        .into_iter()
        .flat_map(|choice| outcomes(game.play(choice).unwrap(), side))
        .collect()
}

fn explore<G: Game + Eq + std::hash::Hash>(
    game: G,
    positions: &mut HashSet<G>,
    ends: &mut Vec<Outcome>,
) {
    positions.insert(game);
    ends.extend(game.outcome());
    for choice in game.moves() {
        explore(game.play(choice).unwrap(), positions, ends);
    }
}

/// Plain search, with no theory: can the player to move force a win?
fn winnable<G: Game>(game: G) -> bool {
    game.moves()
        .map(|choice| game.play(choice).unwrap())
        .any(|next| match next.outcome() {
            Some(outcome) => outcome != Outcome::Draw,
            None => next
                .moves()
                .all(|reply| winnable(next.play(reply).unwrap())),
        })
}

fn wins_whatever_is_winnable<G: Game>(positions: HashSet<G>) -> usize {
    let winnable: Vec<_> = positions
        .into_iter()
        .filter(|game| winnable(*game))
        .collect();
    for game in &winnable {
        assert!(
            outcomes(*game, game.turn())
                .iter()
                .all(|outcome| *outcome == Outcome::Win(game.turn()))
        );
    }
    winnable.len()
}

#[test]
fn perfect_wins_every_winnable_game_of_15() {
    let mut positions = HashSet::new();
    explore(GameOf15::default(), &mut positions, &mut Vec::new());
    assert!(
        positions
            .iter()
            .all(|game| winnable(*game) == (game.chips() % 4 != 0))
    );
    // Twelve such piles, each with either player to move, but for 15 and 14.
    assert_eq!(wins_whatever_is_winnable(positions), 22);
}

#[test]
fn perfect_never_loses_tic_tac_toe() {
    let (mut positions, mut ends) = (HashSet::new(), Vec::new());
    explore(TicTacToe::default(), &mut positions, &mut ends);
    assert_eq!((positions.len(), ends.len()), (5_478, 255_168));
    assert_eq!(
        ends.iter()
            .filter(|outcome| **outcome == Outcome::Draw)
            .count(),
        46_080
    );
    for side in [Player::First, Player::Second] {
        assert!(!outcomes(TicTacToe::default(), side).contains(&Outcome::Win(side.other())));
    }
    assert!(wins_whatever_is_winnable(positions) > 2_000);
}

#[test]
fn a_seed_makes_random_play_repeatable() {
    for name in ["game-of-15", "tic-tac-toe"] {
        let opening = |seed: u32| {
            let arguments = ["--strategy", "random", "--seed", &seed.to_string()];
            filter(name)
                .args(arguments)
                .write_stdin("n\n")
                .assert()
                .success()
                .get_output()
                .stdout
                .clone()
        };
        assert_eq!(opening(1), opening(1));
        assert!((0..20).map(opening).collect::<HashSet<_>>().len() >= 3);
    }
}
