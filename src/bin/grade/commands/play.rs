use std::path::{Path, PathBuf};

use answer_key::games::{Outcome, Player};
use anyhow::{Context, Result, anyhow};

use super::pipeline::Pipeline;
use super::{SandboxChoice, say};
use crate::assignment::{Assignment, Dialogue, GameName};
use crate::execute::{Allowance, Conversation, Launch, Machine, Program, Session};
use crate::intake::{self, Plan, Unit};
use crate::judge::referee::{Duel, duel};
use crate::report::table::aligned;
use crate::text::visible;

/// Plays programs against each other, each pair in both orders
#[derive(clap::Args)]
#[command(after_help = "\
A player is a command, or a submission: a source file, a folder or an archive. A command runs confined,
with no shell, and can read only the files that its words name. A hang or an illegal move forfeits.

Example:
  grade play game-of-15 'game-of-15 --strategy always-2' 'game-of-15 --strategy copy' submissions/ada")]
pub struct Arguments {
    game: GameName,
    #[arg(value_name = "COMMAND", num_args = 2.., required = true)]
    players: Vec<String>,
    /// The assignment whose dialogue the programs speak
    #[arg(long, value_name = "NAME|FOLDER", default_value = "design-practice")]
    assignment: PathBuf,
    #[command(flatten)]
    sandbox: SandboxChoice,
}

enum Entrant<Code> {
    Command(Vec<String>),
    Submission(Code),
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let assignment = Assignment::load(&self.assignment)?;
        let dialogues = assignment
            .exercises
            .iter()
            .enumerate()
            .filter_map(|(index, it)| Some((index, it.referee.as_ref()?)));
        let mut dialogues = dialogues.filter(|(_, it)| {
            it.game == self.game && it.program_first.is_some() && it.program_second.is_some()
        });
        let (exercise, dialogue) = dialogues.next().context(
            "the assignment has no such game in which programs play both first and second",
        )?;
        let entrants: Vec<Entrant<Unit>> = self
            .players
            .iter()
            .map(|it| entrant(it, &assignment, exercise))
            .collect::<Result<_>>()?;
        let language = |entrant: &Entrant<Unit>| match entrant {
            Entrant::Submission(unit) => Some(unit.language().to_owned()),
            Entrant::Command(words) => assignment
                .toolchains
                .iter()
                .find(|(_, it)| it.run[0] == words[0])
                .map(|(name, _)| name.clone()),
        };
        let languages: Vec<String> = entrants.iter().filter_map(language).collect();
        let pipeline = Pipeline::new(&assignment, self.sandbox.confinement()?, Vec::new());
        let machine = Machine::start(
            &assignment,
            pipeline.tools(languages.iter().map(String::as_str))?,
            &pipeline.options,
        )?;
        let build = |(entrant, name): (Entrant<Unit>, &String)| match entrant {
            Entrant::Command(words) => Ok(Entrant::Command(words)),
            Entrant::Submission(unit) => crate::judge::build(&machine, &unit)?
                .map(Entrant::Submission)
                .map_err(|it| anyhow!("{name} does not compile:\n{it}")),
        };
        let entrants: Vec<Entrant<Program>> = entrants
            .into_iter()
            .zip(&self.players)
            .map(build)
            .collect::<Result<_>>()?;
        let mut games = Vec::new();
        for first in 0..entrants.len() {
            for second in (0..entrants.len()).filter(|&second| second != first) {
                games.push((
                    [first, second],
                    play(&machine, dialogue, [&entrants[first], &entrants[second]])?,
                ));
            }
        }
        say(&if entrants.len() == 2 {
            self.narrate(&games)
        } else {
            self.tabulate(&games)
        });
        Ok(())
    }

    fn narrate(&self, games: &[([usize; 2], Duel)]) -> String {
        let mut lines: Vec<String> = self
            .players
            .iter()
            .enumerate()
            .map(|(index, it)| format!("{}: {it}", letter(index)))
            .collect();
        for (pair, game) in games {
            lines.extend([String::new(), format!("{} goes first.", letter(pair[0]))]);
            let mut chips = 15;
            for (ply, choice) in game.moves.iter().enumerate() {
                let left = (self.game == GameName::GameOf15).then(|| {
                    chips -= choice;
                    format!(" Chips left: {chips}.")
                });
                lines.push(format!(
                    "  {} takes {choice}.{}",
                    letter(pair[ply % 2]),
                    left.unwrap_or_default()
                ));
            }
            lines.extend(self.forfeit(pair, game));
            lines.push(winner(pair, game).map_or("Draw.".into(), |it| {
                format!("{} wins: {}", letter(it), self.players[it])
            }));
        }
        lines.iter().map(|line| visible(line) + "\n").collect()
    }

    fn tabulate(&self, games: &[([usize; 2], Duel)]) -> String {
        let everyone = || 0..self.players.len();
        let titles = ["won", "drawn", "lost"].map(str::to_owned);
        let mut rows = vec![
            [String::new(), "program".into()]
                .into_iter()
                .chain(everyone().map(letter))
                .chain(titles)
                .collect::<Vec<String>>(),
        ];
        for player in everyone() {
            let result = |(pair, game): &([usize; 2], Duel)| {
                winner(pair, game).map_or("draw", |it| if it == player { "win" } else { "loss" })
            };
            let against = |other: usize| {
                games
                    .iter()
                    .find(|(pair, _)| *pair == [player, other])
                    .map_or("-", result)
                    .to_owned()
            };
            let total = |kind: &str| {
                games
                    .iter()
                    .filter(|game| game.0.contains(&player) && result(game) == kind)
                    .count()
                    .to_string()
            };
            let cells = everyone()
                .map(against)
                .chain(["win", "draw", "loss"].map(total));
            rows.push(
                [letter(player), self.players[player].clone()]
                    .into_iter()
                    .chain(cells)
                    .collect(),
            );
        }
        let forfeits = games
            .iter()
            .filter_map(|(pair, game)| self.forfeit(pair, game))
            .map(|line| visible(&line) + "\n");
        format!(
            "{}\nEach row's program goes first; the totals count both orders.\n{}",
            aligned(&rows),
            forfeits.collect::<String>()
        )
    }

    fn forfeit(&self, pair: &[usize; 2], game: &Duel) -> Option<String> {
        let winner = winner(pair, game)?;
        let loser = pair[usize::from(pair[0] == winner)];
        Some(format!(
            "{} forfeits to {}: it {}.",
            letter(loser),
            letter(winner),
            game.forfeit.as_ref()?
        ))
    }
}

/// A, B, ... Z, A1, B1, ...
fn letter(index: usize) -> String {
    let round = if index < 26 {
        String::new()
    } else {
        (index / 26).to_string()
    };
    format!("{}{round}", char::from(b'A' + (index % 26) as u8))
}

fn winner(pair: &[usize; 2], game: &Duel) -> Option<usize> {
    if let Outcome::Win(side) = game.outcome {
        Some(pair[usize::from(side == Player::Second)])
    } else {
        None
    }
}

fn entrant(player: &str, assignment: &Assignment, exercise: usize) -> Result<Entrant<Unit>> {
    let path = Path::new(player);
    if path.exists() {
        let copies = Plan::new(&intake::read_one(path, assignment)?, assignment)
            .copies
            .swap_remove(exercise);
        match copies.into_iter().next() {
            Some(unit) => return Ok(Entrant::Submission(unit)),
            None if path.is_dir() => {
                anyhow::bail!(
                    "{player} has no program for {}",
                    assignment.exercises[exercise].name
                )
            }
            None => {}
        }
    }
    let mut words = shlex::split(player)
        .filter(|words| !words.is_empty())
        .with_context(|| format!("`{player}` is not a command"))?;
    if assignment
        .toolchains
        .values()
        .all(|toolchain| toolchain.run[0] != words[0])
    {
        // The filters are installed beside `grade`, whether or not that folder is on PATH.
        let beside = std::env::current_exe()?.with_file_name(&words[0]);
        let found = which::which(&words[0]).or_else(|_| which::which(beside));
        words[0] = found
            .ok()
            .with_context(|| {
                format!(
                    "`{}` is no program, and no submission for this game",
                    words[0]
                )
            })?
            .display()
            .to_string();
    }
    Ok(Entrant::Command(words))
}

fn play(machine: &Machine, dialogue: &Dialogue, pair: [&Entrant<Program>; 2]) -> Result<Duel> {
    let [mut first, mut second] = [Session::new(machine), Session::new(machine)];
    duel(
        dialogue,
        [start(&mut first, pair[0])?, start(&mut second, pair[1])?],
    )
}

fn start<'a>(
    session: &'a mut Session,
    entrant: &Entrant<Program>,
) -> Result<Box<dyn Conversation + 'a>> {
    let machine = session.machine;
    let allowance = |language: &str| Allowance {
        per_turn: true,
        ..machine.allowance(language)
    };
    match entrant {
        Entrant::Command(words) => machine.start_command(words, allowance("")),
        Entrant::Submission(program) => {
            session.start(&Launch::new(program, allowance(&program.build.language)))
        }
    }
}
