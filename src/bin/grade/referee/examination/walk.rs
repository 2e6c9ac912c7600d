//! Plays a program on one side, through every game that an opponent can bring about.
//!
//! The walk follows the tree of the opponent's choices. Whenever a game reaches a choice that is
//! new, the opponent takes the lowest move, and leaves each other move as the plan for a later
//! game. That only works while the program replies to the same moves in the same way. One that does
//! not is playing at random, and gets a sample of games.

use std::collections::{HashMap, VecDeque};

use answer_key::games::Player;
use anyhow::Result;

use super::opponent::{Opponent, Record, planned_move};
use super::probe::probe;
use crate::execute::Exit;
use crate::referee::game::position::{MOVES_IN_A_ROUND, Position};
use crate::referee::game::typing::Typing;
use crate::referee::game::umpire::Breach;
use crate::referee::{Coverage, GameRule, PileRules};

/// How many games are played on each side against a program that plays at random.
const SAMPLE_GAMES: usize = 100;
/// Fixed, so that everyone in a class meets the same opponent.
const SAMPLE_SEED: u64 = 15;
/// How many of the first games are played twice, to notice a program that plays at random.
const REPEATED_GAMES: usize = 3;
/// How many games may run into a limit before the walk gives up, since each of those is slow.
const MOST_GAMES_AT_A_LIMIT: usize = 2;
/// Each few chips more double the number of games. Past this many, the rest are sampled.
const MOST_GAMES_WITH_A_LARGE_PILE: usize = 250;

/// All that was played with the program on one side.
pub struct Walk {
    pub side: Player,
    pub typing: Typing,
    pub coverage: Coverage,
    /// The games in which the opponent made only legal moves.
    pub games: Vec<Record>,
    /// The games with an illegal move typed in, or with the input ended.
    pub probes: Vec<Record>,
}

/// A broken rule, with the game that shows it.
pub struct BrokenGame<'a> {
    pub record: &'a Record,
    pub breach: Breach,
}

impl Walk {
    /// Whether it stopped before it had played either every game or a whole sample.
    pub fn is_short(&self) -> bool {
        self.coverage != Coverage::EveryGame && self.games.len() < SAMPLE_GAMES
    }

    /// How many moves its longest game has.
    pub fn longest_game(&self) -> usize {
        let lengths = self.games.iter().map(|game| game.moves.len());
        lengths.max().unwrap_or(0)
    }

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

pub fn walk(mut opponent: Opponent) -> Result<Walk> {
    let mut games = Vec::new();
    let coverage = play_every_game(&mut opponent, &mut games)?;
    let sample = match coverage {
        Coverage::RandomSample => SAMPLE_GAMES,
        Coverage::TooMany => games.len() + SAMPLE_GAMES,
        Coverage::EveryGame | Coverage::CutShort => 0,
    };
    play_a_sample(&mut opponent, &mut games, sample)?;
    let probes = probe(&mut opponent, &games, coverage == Coverage::RandomSample)?;
    Ok(Walk {
        side: opponent.side.player,
        typing: opponent.side.dialogue.typing.clone(),
        coverage,
        games,
        probes,
    })
}

/// Adds to `games` until all have been played, or until it is clear that they cannot be.
fn play_every_game(opponent: &mut Opponent, games: &mut Vec<Record>) -> Result<Coverage> {
    let mut replies = KnownReplies::new(opponent.side.player);
    // A queue puts short plans first, so that a walk which is cut short has seen every opening.
    let mut plans: VecDeque<Vec<u8>> = VecDeque::from([Vec::new()]);
    while let Some(plan) = plans.pop_front() {
        let record = opponent.play(|game: &Position, moves| {
            if let Some(choice) = planned_move(&plan, game, moves) {
                return choice;
            }
            for other_move in game.moves().into_iter().skip(1) {
                plans.push_back([moves, &[other_move]].concat());
            }
            game.moves()[0]
        })?;

        let mut is_consistent = replies.learn(&record);
        if games.len() < REPEATED_GAMES && record.breach.is_none() {
            let repeated = opponent.replay(&record, None)?;
            is_consistent &= replies.learn(&repeated);
        }
        let has_large_pile = record.start.chips() > Some(PileRules::USUAL_PILE.into());
        games.push(record);

        if !is_consistent {
            return Ok(Coverage::RandomSample);
        }
        if !plans.is_empty() && is_too_slow(opponent, games) {
            return Ok(Coverage::CutShort);
        }
        // Giving up would mean playing a sample of games, so it goes on while fewer than that are left.
        let has_too_many = games.len() >= MOST_GAMES_WITH_A_LARGE_PILE
            && games.len() + plans.len() > MOST_GAMES_WITH_A_LARGE_PILE + SAMPLE_GAMES;
        if has_large_pile && has_too_many {
            return Ok(Coverage::TooMany);
        }
    }
    Ok(Coverage::EveryGame)
}

/// Adds to `games` until there are `wanted`.
fn play_a_sample(opponent: &mut Opponent, games: &mut Vec<Record>, wanted: usize) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(SAMPLE_SEED);
    while games.len() < wanted && !is_too_slow(opponent, games) {
        // Every other game is played well, or the program would seldom be seen to lose. Even then
        // the opponent's first move is random, so that those games differ.
        let plays_well = games.len().is_multiple_of(2);
        let record = opponent.play(|game: &Position, moves| {
            let choice = if plays_well && moves.len() >= MOVES_IN_A_ROUND {
                game.best_move()
            } else {
                random.choice(game.moves())
            };
            choice.expect("a game under way has a move")
        })?;
        games.push(record);
    }
    Ok(())
}

fn is_too_slow(opponent: &Opponent, games: &[Record]) -> bool {
    let games_at_a_limit = games.iter().filter(|game| ran_into_a_limit(game)).count();
    let budget_for_one_side = f64::from(opponent.side.dialogue.settings.budget_seconds) / 2.0;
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
    start: Option<Position>,
    replies: HashMap<Vec<u8>, u8>,
}

impl KnownReplies {
    fn new(program_side: Player) -> Self {
        Self {
            program_side,
            start: None,
            replies: HashMap::new(),
        }
    }

    /// Notes the program's moves in a game. False when it does not play as it did before.
    fn learn(&mut self, game: &Record) -> bool {
        if *self.start.get_or_insert(game.start) != game.start {
            return false;
        }
        let first_own_move = match self.program_side {
            Player::First => 0,
            Player::Second => 1,
        };
        for index in (first_own_move..game.moves.len()).step_by(MOVES_IN_A_ROUND) {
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

    use super::*;
    use crate::referee::discovery::{Discovery, discover};
    use crate::referee::scripted::{ChipsLauncher, Flaw, PATTERNS, settings};

    fn walk_of(flaws: &[Flaw], side: Player) -> Walk {
        let settings = settings(PATTERNS);
        let mut launcher = ChipsLauncher::new(flaws);
        let Discovery::Found(plan) = discover(&mut launcher, &settings).unwrap() else {
            panic!("the dialogue is given");
        };
        let side = plan.sides.iter().find(|own| own.player == side).unwrap();
        walk(Opponent::new(&mut launcher, side)).unwrap()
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
