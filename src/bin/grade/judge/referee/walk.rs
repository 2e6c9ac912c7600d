//! Plays a program through every line that an opponent has, or through a sample when that cannot be.

use std::collections::{HashMap, VecDeque};

use answer_key::games::{Outcome, Player};
use anyhow::Result;

use super::rules::Rules;
use super::seat::{Breach, Rule, Seat};
use crate::assignment::Dialogue;
use crate::execute::{Allowance, Exit, Launch, Program, Session};
use crate::model::Turn;

/// Games for each side against a program that plays at random.
const SAMPLE: usize = 100;
/// Games that are played twice, to notice a program that does.
const REPLAYS: usize = 3;
/// Games that may run into a limit before the walk gives up on a side: each one is slow.
const MOST_LIMITS: usize = 2;

pub struct Record {
    pub moves: Vec<u8>,
    pub turns: Vec<Turn>,
    pub outcome: Option<Outcome>,
    pub breach: Option<Breach>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    EveryLine,
    Random,
    /// The time ran out, or the program kept running into a limit.
    CutShort,
}

pub struct Walk {
    pub side: Player,
    pub games: Vec<Record>,
    /// Games with one illegal move typed in.
    pub probes: Vec<Record>,
    pub coverage: Coverage,
}

impl Walk {
    pub fn breaches(&self) -> impl Iterator<Item = (&Record, &Breach)> {
        self.games
            .iter()
            .chain(&self.probes)
            .filter_map(|record| Some((record, record.breach.as_ref()?)))
    }
}

pub struct Walker<'a, 'm> {
    pub session: &'a mut Session<'m>,
    pub program: &'a Program,
    pub dialogue: &'a Dialogue,
    pub allowance: Allowance,
    pub seconds: f64,
}

impl Walker<'_, '_> {
    pub fn walk<G: Rules>(&mut self, side: Player) -> Result<Walk> {
        let mut walk = Walk {
            side,
            games: Vec::new(),
            probes: Vec::new(),
            coverage: Coverage::EveryLine,
        };
        self.seconds = 0.0;
        // The program's reply to each history, to notice when it changes its mind.
        let mut replies: HashMap<Vec<u8>, u8> = HashMap::new();
        // Short lines first, so that a walk which is cut short has seen every opening.
        let mut lines: VecDeque<Vec<u8>> = VecDeque::from([Vec::new()]);
        while let Some(line) = lines.pop_front() {
            let mut choose = |game: &G, moves: &[u8]| {
                line.get(moves.len())
                    .copied()
                    .filter(|&it| game.play(it).is_some())
                    .unwrap_or_else(|| {
                        lines.extend(game.moves().skip(1).map(|other| [moves, &[other]].concat()));
                        game.moves().next().unwrap_or_default()
                    })
            };
            let record = self.play(side, &mut choose, None)?;
            let again = (walk.games.len() < REPLAYS && record.breach.is_none())
                .then(|| self.follow::<G>(side, &record.moves, None));
            let again = again.transpose()?;
            let steady = [&record]
                .into_iter()
                .chain(&again)
                .all(|game| is_consistent(&game.moves, side, &mut replies));
            walk.games.push(record);
            if !steady {
                walk.coverage = Coverage::Random;
                break;
            }
            if self.must_stop(&walk) && !lines.is_empty() {
                walk.coverage = Coverage::CutShort;
                break;
            }
        }
        let mut random = fastrand::Rng::with_seed(15);
        while walk.coverage == Coverage::Random
            && walk.games.len() < SAMPLE
            && !self.must_stop(&walk)
        {
            // Every other game is played well, or the program would seldom be seen to lose.
            let well = walk.games.len().is_multiple_of(2);
            let mut choose = |game: &G, moves: &[u8]| {
                let good = (well && moves.len() > 1)
                    .then(|| game.best_move())
                    .flatten();
                good.or_else(|| random.choice(game.moves().collect::<Vec<u8>>()))
                    .unwrap_or_default()
            };
            walk.games.push(self.play(side, &mut choose, None)?);
        }
        self.probe::<G>(&mut walk)?;
        Ok(walk)
    }

    fn must_stop(&self, walk: &Walk) -> bool {
        let endings = walk
            .games
            .iter()
            .filter_map(|game| game.breach.as_ref()?.ending.as_ref());
        endings
            .filter(|ending| matches!(ending.exit, Exit::Limit(_)))
            .count()
            >= MOST_LIMITS
            || self.seconds > f64::from(self.dialogue.budget_seconds) / 2.0
    }

    /// Tries each kind of illegal move once, in a game that is otherwise known to go well.
    fn probe<G: Rules>(&mut self, walk: &mut Walk) -> Result<()> {
        let mut known: Vec<&Record> = walk.games.iter().collect();
        known.sort_by_key(|record| record.breach.is_some());
        let mut tried: Vec<(i64, bool)> = Vec::new();
        for record in known {
            let mut game = G::default();
            for (ply, &choice) in record.moves.iter().enumerate() {
                for illegal in game
                    .illegal_moves()
                    .into_iter()
                    .filter(|_| game.turn() != walk.side)
                {
                    let is_own = u8::try_from(illegal).is_ok_and(|it| {
                        record.moves[..ply]
                            .iter()
                            .rev()
                            .step_by(2)
                            .any(|&own| own == it)
                    });
                    let kind = match u8::try_from(illegal).is_ok_and(|square| game.is_taken(square))
                    {
                        true => (i64::MAX, is_own),
                        false => (illegal, false),
                    };
                    if tried.contains(&kind)
                        || walk.probes.iter().any(|probe| probe.breach.is_some())
                    {
                        continue;
                    }
                    tried.push(kind);
                    let mut probe =
                        self.follow::<G>(walk.side, &record.moves, Some((ply, illegal)))?;
                    // Going wrong later counts only if the same game went well without the illegal move.
                    let was_fine = record.moves.starts_with(&probe.moves)
                        && (record.breach.is_none() || probe.moves.len() + 2 < record.moves.len())
                        && walk.coverage != Coverage::Random;
                    probe.breach = probe.breach.and_then(|breach| match breach.rule {
                        Rule::RefusesIllegalMoves => Some(breach),
                        _ => was_fine.then(|| {
                            Breach::new(
                                Rule::RefusesIllegalMoves,
                                "lets an illegal move change the game",
                            )
                        }),
                    });
                    walk.probes.push(probe);
                }
                game = game.play(choice).unwrap_or(game);
            }
        }
        Ok(())
    }

    /// Plays the opponent's moves of an earlier game, as far as they are still legal.
    fn follow<G: Rules>(
        &mut self,
        side: Player,
        line: &[u8],
        illegal: Option<(usize, i64)>,
    ) -> Result<Record> {
        let mut choose = |game: &G, moves: &[u8]| {
            line.get(moves.len())
                .copied()
                .filter(|&it| game.play(it).is_some())
                .or(game.moves().next())
                .unwrap_or_default()
        };
        self.play(side, &mut choose, illegal)
    }

    fn play<G: Rules>(
        &mut self,
        side: Player,
        choose: &mut dyn FnMut(&G, &[u8]) -> u8,
        illegal: Option<(usize, i64)>,
    ) -> Result<Record> {
        let mut seat = Seat::<G>::new(
            self.session
                .start(&Launch::new(self.program, self.allowance))?,
            self.dialogue,
            side,
        );
        let mut played = seat.open()?;
        while played.is_ok() && seat.game.outcome().is_none() {
            // A program that plays at random may have made the move legal.
            let is_illegal = |choice: i64| {
                u8::try_from(choice)
                    .ok()
                    .and_then(|it| seat.game.play(it))
                    .is_none()
            };
            if let Some((_, choice)) =
                illegal.filter(|&(ply, choice)| ply == seat.moves.len() && is_illegal(choice))
            {
                played = seat.provoke(choice)?;
            }
            if played.is_ok() {
                played = seat.oppose(choose(&seat.game, &seat.moves))?;
            }
        }
        self.seconds += seat.seconds();
        Ok(Record {
            outcome: seat.game.outcome(),
            moves: seat.moves,
            turns: seat.turns,
            breach: played.err(),
        })
    }
}

fn is_consistent(moves: &[u8], side: Player, replies: &mut HashMap<Vec<u8>, u8>) -> bool {
    let mut own = (usize::from(side == Player::Second)..moves.len()).step_by(2);
    own.all(|ply| *replies.entry(moves[..ply].to_vec()).or_insert(moves[ply]) == moves[ply])
}
