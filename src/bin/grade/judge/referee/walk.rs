//! Plays a program on one side, through every game that an opponent can bring about.
//!
//! The walk follows the tree of the opponent's choices. Whenever a game reaches a choice that is
//! new, the opponent takes the lowest move, and leaves each other move as the plan for a later
//! game. That only works while the program replies to the same moves in the same way. One that does
//! not is playing at random, and gets a sample of games.

use std::collections::{HashMap, VecDeque};

use answer_key::games::Player;
use anyhow::Result;

use super::opponent::{Opponent, Record, lowest_move, planned_move};
use super::position::Position;
use super::probe::probe;
use super::seat::Breach;
use crate::execute::Exit;
use crate::model::{Coverage, GameRule};

/// How many games are played on each side against a program that plays at random.
const SAMPLE_GAMES: usize = 100;
/// Fixed, so that everyone in a class meets the same opponent.
const SAMPLE_SEED: u64 = 15;
/// How many of the first games are played twice, to notice a program that plays at random.
const REPEATED_GAMES: usize = 3;
/// How many games may run into a limit before the walk gives up, since each of those is slow.
const MOST_GAMES_AT_A_LIMIT: usize = 2;

/// All that was played with the program on one side.
pub struct Walk {
    pub side: Player,
    pub coverage: Coverage,
    /// The games in which the opponent made only legal moves.
    pub games: Vec<Record>,
    /// The games with one illegal move typed in.
    pub probes: Vec<Record>,
}

/// A broken rule, with the game that shows it.
pub struct BrokenGame<'a> {
    pub record: &'a Record,
    pub breach: Breach,
}

impl Walk {
    pub fn broken_games(&self) -> Vec<BrokenGame<'_>> {
        let mut broken = Vec::new();
        for record in self.games.iter().chain(&self.probes) {
            if let Some(breach) = record.breach.clone() {
                broken.push(BrokenGame { record, breach });
            }
        }
        broken
    }
}

/// Whether any game breaks a rule, whether or not that is charged.
pub fn any_game_breaks(walks: &[Walk], rule: GameRule) -> bool {
    let mut broken_games = walks.iter().flat_map(Walk::broken_games);
    broken_games.any(|game| game.breach.rule == rule)
}

pub fn walk<G: Position>(mut opponent: Opponent) -> Result<Walk> {
    let mut games = Vec::new();
    let coverage = play_every_game::<G>(&mut opponent, &mut games)?;
    if coverage == Coverage::RandomSample {
        play_a_sample::<G>(&mut opponent, &mut games)?;
    }
    let probes = probe::<G>(&mut opponent, &games, coverage)?;
    Ok(Walk {
        side: opponent.program_side,
        coverage,
        games,
        probes,
    })
}

/// Adds to `games` until all have been played, or until it is clear that they cannot be.
fn play_every_game<G: Position>(
    opponent: &mut Opponent,
    games: &mut Vec<Record>,
) -> Result<Coverage> {
    let mut replies = KnownReplies::new(opponent.program_side);
    // A queue puts short plans first, so that a walk which is cut short has seen every opening.
    let mut plans: VecDeque<Vec<u8>> = VecDeque::from([Vec::new()]);
    while let Some(plan) = plans.pop_front() {
        let record = opponent.play(|game: &G, moves| {
            if let Some(choice) = planned_move(&plan, game, moves) {
                return choice;
            }
            for other_move in game.moves().skip(1) {
                plans.push_back([moves, &[other_move]].concat());
            }
            lowest_move(game)
        })?;

        let mut is_consistent = replies.learn(&record);
        if games.len() < REPEATED_GAMES && record.breach.is_none() {
            let repeated = opponent.replay::<G>(&record, None)?;
            is_consistent &= replies.learn(&repeated);
        }
        games.push(record);

        if !is_consistent {
            return Ok(Coverage::RandomSample);
        }
        if !plans.is_empty() && is_too_slow(opponent, games) {
            return Ok(Coverage::CutShort);
        }
    }
    Ok(Coverage::EveryGame)
}

fn play_a_sample<G: Position>(opponent: &mut Opponent, games: &mut Vec<Record>) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(SAMPLE_SEED);
    while games.len() < SAMPLE_GAMES && !is_too_slow(opponent, games) {
        // Every other game is played well, or the program would seldom be seen to lose. Even then
        // the opponent's first move is random, so that those games differ.
        let plays_well = games.len().is_multiple_of(2);
        let record = opponent.play(|game: &G, moves| {
            let choice = if plays_well && moves.len() > 1 {
                game.best_move()
            } else {
                random.choice(game.moves().collect::<Vec<u8>>())
            };
            choice.expect("a game under way has a move")
        })?;
        games.push(record);
    }
    Ok(())
}

fn is_too_slow(opponent: &Opponent, games: &[Record]) -> bool {
    let games_at_a_limit = games.iter().filter(|game| ran_into_a_limit(game)).count();
    let budget_for_one_side = f64::from(opponent.dialogue.budget_seconds) / 2.0;
    games_at_a_limit >= MOST_GAMES_AT_A_LIMIT || opponent.program_seconds > budget_for_one_side
}

fn ran_into_a_limit(game: &Record) -> bool {
    let ending = game
        .breach
        .as_ref()
        .and_then(|breach| breach.ending.as_ref());
    ending.is_some_and(|ending| matches!(ending.exit, Exit::Limit(_)))
}

/// The move that the program made after each sequence of moves.
struct KnownReplies {
    program_side: Player,
    replies: HashMap<Vec<u8>, u8>,
}

impl KnownReplies {
    fn new(program_side: Player) -> Self {
        Self {
            program_side,
            replies: HashMap::new(),
        }
    }

    /// Notes the program's moves in a game. False when one differs from its earlier reply.
    fn learn(&mut self, game: &Record) -> bool {
        let first_own_move = match self.program_side {
            Player::First => 0,
            Player::Second => 1,
        };
        for index in (first_own_move..game.moves.len()).step_by(2) {
            let history = game.moves[..index].to_vec();
            let reply = game.moves[index];
            if *self.replies.entry(history).or_insert(reply) != reply {
                return false;
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use answer_key::games::GameOf15;

    use super::super::scripted::{ChipsLauncher, Flaw, dialogue};
    use super::*;

    fn walk_of(flaws: &[Flaw], side: Player) -> Walk {
        let dialogue = dialogue("");
        let mut launcher = ChipsLauncher::new(flaws);
        walk::<GameOf15>(Opponent::new(&mut launcher, &dialogue, side)).unwrap()
    }

    #[test]
    fn every_possible_game_is_played_once() {
        // A perfect first player leaves 12, 8 and then 4 chips, with three replies to each.
        let walk = walk_of(&[], Player::First);
        let different: HashSet<&Vec<u8>> = walk.games.iter().map(|game| &game.moves).collect();
        assert_eq!(walk.coverage, Coverage::EveryGame);
        assert_eq!(walk.games.len(), 27);
        assert_eq!(different.len(), 27);
    }

    #[test]
    fn each_kind_of_illegal_move_is_probed_once() {
        // The opponent never faces fewer than 4 chips, so it tries 0, 4 and -1.
        assert_eq!(walk_of(&[], Player::First).probes.len(), 3);
    }

    #[test]
    fn a_program_that_plays_at_random_gets_a_sample() {
        let walk = walk_of(&[Flaw::PlaysAtRandom], Player::First);
        assert_eq!(walk.coverage, Coverage::RandomSample);
        assert_eq!(walk.games.len(), SAMPLE_GAMES);
        assert!(walk.broken_games().is_empty());
    }

    #[test]
    fn the_walk_gives_up_on_a_program_that_keeps_hanging() {
        let walk = walk_of(
            &[Flaw::AlwaysTakesOne, Flaw::HangsWhenLosing],
            Player::Second,
        );
        let hangs = walk.games.iter().filter(|game| ran_into_a_limit(game));
        assert_eq!(walk.coverage, Coverage::CutShort);
        assert_eq!(hangs.count(), MOST_GAMES_AT_A_LIMIT);
    }
}
