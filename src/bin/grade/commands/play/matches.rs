//! Finds each entrant's dialogue, and then plays every pair that can meet.

use answer_key::games::Player;
use anyhow::{Result, bail};

use super::entrants::{Code, Entrant};
use crate::assignment::Assignment;
use crate::commands::pipeline::workers;
use crate::execute::{CompileFailure, Machine, Program, Session};
use crate::grading;
use crate::judge::Built;
use crate::judge::examine::launchers::{CommandLauncher, ProgramLauncher};
use crate::referee::{self, Launcher, Side};
use crate::referee::{Absence, RefereeSettings};
use crate::report::tournament::{Pairing, Tournament};

pub struct Hall<'a> {
    pub assignment: &'a Assignment,
    pub machine: &'a Machine,
    pub exercise: usize,
    pub settings: &'a RefereeSettings,
    pub jobs: usize,
    /// In a class, one program that does not compile must not stop the others.
    pub is_a_class: bool,
}

enum Runnable<'a> {
    Command(&'a [String]),
    Program(Program),
}

struct Contestant<'a> {
    runnable: Runnable<'a>,
    sides: Vec<Side<'a>>,
}

impl Hall<'_> {
    pub fn play(&self, entrants: &[Entrant]) -> Result<Tournament> {
        let usual = referee::usual_dialogue(self.settings);
        let mut tournament = Tournament::default();
        let mut contestants = Vec::new();
        let admitted = self.in_parallel(entrants.len(), |it| self.admit(&entrants[it], &usual))?;
        for (entrant, admitted) in entrants.iter().zip(admitted) {
            match admitted {
                Ok(contestant) => {
                    tournament.players.push(entrant.name.clone());
                    if let [only] = &contestant.sides[..] {
                        tournament.one_sided.push((contestants.len(), only.player));
                    }
                    contestants.push(contestant);
                }
                Err(absence) => tournament.absent.push((entrant.name.clone(), absence)),
            }
        }
        let rows = self.in_parallel(contestants.len(), |first| {
            self.play_first(first, &contestants)
        })?;
        for (first, second, duel) in rows.into_iter().flatten() {
            match duel {
                Some(duel) => tournament.pairings.push(Pairing {
                    first,
                    second,
                    duel,
                }),
                None => tournament.has_unequal_piles = true,
            }
        }
        Ok(tournament)
    }

    /// The results of some work on each number below `count`, in order.
    fn in_parallel<T: Send>(
        &self,
        count: usize,
        work: impl Fn(usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let mut results = Vec::new();
        let numbers = Vec::from_iter(0..count);
        workers::for_each(
            &numbers,
            self.jobs,
            |&it| work(it),
            |&it, result| results.push((it, result)),
        );
        results.sort_by_key(|(number, _)| *number);
        results.into_iter().map(|(_, result)| result).collect()
    }

    fn admit<'e>(
        &'e self,
        entrant: &'e Entrant,
        usual: &'e RefereeSettings,
    ) -> Result<Result<Contestant<'e>, Absence>> {
        let name = &entrant.name;
        let runnable = match &entrant.code {
            Code::Missing => return Ok(Err(Absence::Missing)),
            Code::Command(words) => Runnable::Command(words),
            Code::Submission(unit) => {
                match grading::build_program(self.assignment, self.machine, self.exercise, unit)? {
                    Built::Program(program) => Runnable::Program(program),
                    Built::Failed(_) if self.is_a_class => return Ok(Err(Absence::DoesNotCompile)),
                    Built::Failed(CompileFailure::Rejected(message)) => {
                        bail!("{name} does not compile:\n{message}")
                    }
                    Built::Failed(CompileFailure::PastLimit(_)) => {
                        bail!("{name} takes too much time, memory or disk to compile")
                    }
                }
            }
        };
        let session = Session::new(self.machine);
        let sides = session.outlast_the_jvm(|| {
            referee::sides(&mut *launcher(&runnable, &session), self.settings, usual)
        })?;
        Ok(sides.map(|sides| Contestant { runnable, sides }))
    }

    /// One contestant's games as the first player, each with its two places in the list.
    fn play_first(
        &self,
        first: usize,
        contestants: &[Contestant],
    ) -> Result<Vec<(usize, usize, Option<referee::Duel>)>> {
        let mut games = Vec::new();
        let own_session = Session::new(self.machine);
        for second in (0..contestants.len()).filter(|&it| it != first) {
            let (one, other) = (&contestants[first], &contestants[second]);
            let (Some(ones_side), Some(others_side)) =
                (one.side(Player::First), other.side(Player::Second))
            else {
                continue;
            };
            // Each has a session of its own, so that two submissions never share a JVM.
            let others_session = Session::new(self.machine);
            let play = || {
                referee::duel(
                    (&mut *launcher(&one.runnable, &own_session), ones_side),
                    (
                        &mut *launcher(&other.runnable, &others_session),
                        others_side,
                    ),
                )
            };
            let duel = own_session.outlast_the_jvm(|| others_session.outlast_the_jvm(play))?;
            games.push((first, second, duel));
        }
        Ok(games)
    }
}

impl<'a> Contestant<'a> {
    fn side(&self, player: Player) -> Option<&Side<'a>> {
        self.sides.iter().find(|side| side.player == player)
    }
}

fn launcher<'l>(runnable: &'l Runnable, session: &'l Session) -> Box<dyn Launcher + 'l> {
    match runnable {
        Runnable::Command(words) => Box::new(CommandLauncher {
            machine: session.machine,
            words,
        }),
        Runnable::Program(program) => Box::new(ProgramLauncher {
            session,
            program,
            may_fork: false,
        }),
    }
}
