//! Plays many games against one Python program, without working out the same opening twice.
//!
//! Most of a referee's games begin as the last one did, and a program that looks ahead spends most of
//! its time on its first move. So the program forks at each line that it reads, and the older process
//! stays where it is. A new game is told what was printed before, as far as the same lines are typed.
//! At the first other line, the deeper processes go, and the one that waited there forks again.
//!
//! `answer_key_branches.py` is the other side. It takes an order at a time: `T` and a line to type,
//! `E` to end the input, or `B` to go back. It prints a mark when it is ready for the next.
//!
//! This suits only a program that plays the same way each time. Whatever is not a plain wait or a
//! clean end is played again in a run of its own.

use anyhow::Result;

use crate::execute::conversation::{Conversation, Event};
use crate::execute::ending::Ending;
use crate::execute::machine::Machine;
use crate::execute::process::Process;
use crate::execute::program::Launch;

const START: &str = "";
const END_INPUT: &str = "E\n";
const GO_BACK: &str = "B\n";

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Waits,
    Ended,
    Failed,
}

const MARKS: [(&[u8], Mark); 3] = [
    (b"\0waits\0", Mark::Waits),
    (b"\0ended\0", Mark::Ended),
    (b"\0failed\0", Mark::Failed),
];

/// An order, and what the program did with it.
#[derive(Clone)]
struct Step {
    order: String,
    output: Vec<u8>,
    mark: Mark,
}

pub struct Branches<'a> {
    machine: &'a Machine,
    launch: Launch<'a>,
    /// It is absent once the program has done something that no mark tells of, such as hang.
    processes: Option<Process>,
    /// A process waits after each of these. The last one takes the next order.
    path: Vec<Step>,
}

impl<'a> Branches<'a> {
    pub fn start(machine: &'a Machine, launch: Launch<'a>) -> Result<Self> {
        let branching = Launch {
            may_branch: true,
            ..launch
        };
        Ok(Self {
            machine,
            launch,
            processes: Some(machine.start_process(&branching)?),
            path: Vec::new(),
        })
    }

    pub fn new_game(&mut self) -> Box<dyn Conversation + '_> {
        Box::new(Game {
            started_at: self.seconds(),
            branches: self,
            orders: vec![START.to_owned()],
            answered: 0,
            last_mark: None,
            bytes_told: 0,
            own_run: None,
        })
    }

    fn seconds(&self) -> f64 {
        self.processes.as_ref().map_or(0.0, Process::seconds)
    }

    /// What the program does with an order, after the first `depth` steps of the path.
    fn step(&mut self, depth: usize, order: &str) -> Result<Option<Step>> {
        if let Some(known) = self.path.get(depth)
            && known.order == order
        {
            return Ok(Some(known.clone()));
        }
        while self.path.len() > depth {
            self.path.pop();
            self.give(GO_BACK)?;
        }
        let step = self.give(order)?;
        self.path
            .extend(step.clone().filter(|step| step.mark == Mark::Waits));
        Ok(step)
    }

    fn give(&mut self, order: &str) -> Result<Option<Step>> {
        let mut output = Vec::new();
        if let Some(processes) = &mut self.processes {
            processes.send(order);
        }
        while let Some(processes) = &mut self.processes {
            match processes.next_event()? {
                Event::Output(bytes) => output.extend(bytes),
                Event::WantsInput { sure: false } => {}
                Event::WantsInput { sure: true } | Event::Ended(_) => self.processes = None,
            }
            for (bytes, mark) in MARKS {
                if let Some(printed) = output.strip_suffix(bytes) {
                    let (order, output) = (order.to_owned(), printed.to_vec());
                    return Ok(Some(Step {
                        order,
                        output,
                        mark,
                    }));
                }
            }
        }
        self.path.clear();
        Ok(None)
    }
}

struct Game<'b, 'a> {
    branches: &'b mut Branches<'a>,
    started_at: f64,
    orders: Vec<String>,
    /// How many of the orders have had their output told.
    answered: usize,
    /// That of the last of those, until it has been told too.
    last_mark: Option<Mark>,
    bytes_told: usize,
    own_run: Option<Process>,
}

impl Game<'_, '_> {
    /// `None` when the game needs a run of its own.
    fn event_of_branch(&mut self) -> Result<Option<Event>> {
        if self.last_mark == Some(Mark::Ended) {
            return Ok(Some(Event::Ended(Ending::CLEAN)));
        }
        let Some(order) = self.orders.get(self.answered) else {
            return Ok(self
                .last_mark
                .take()
                .map(|_| Event::WantsInput { sure: true }));
        };
        let step = self.branches.step(self.answered, order)?;
        // Only a run of its own shows why it failed.
        let Some(step) = step.filter(|step| step.mark != Mark::Failed) else {
            return Ok(None);
        };
        self.answered += 1;
        self.last_mark = Some(step.mark);
        self.bytes_told += step.output.len();
        Ok(Some(Event::Output(step.output)))
    }

    fn start_own_run(&mut self) -> Result<()> {
        let mut run = self.branches.machine.start_process(&self.branches.launch)?;
        for order in &self.orders {
            if let Some(line) = order.strip_prefix('T') {
                run.send(line);
            } else if order == END_INPUT {
                run.close_input();
            }
        }
        self.own_run = Some(run);
        Ok(())
    }
}

impl Conversation for Game<'_, '_> {
    fn send(&mut self, lines: &str) {
        match &mut self.own_run {
            Some(run) => run.send(lines),
            None => self
                .orders
                .extend(lines.lines().map(|line| format!("T{line}\n"))),
        }
    }

    fn close_input(&mut self) {
        match &mut self.own_run {
            Some(run) => run.close_input(),
            None => self.orders.push(END_INPUT.to_owned()),
        }
    }

    fn next_event(&mut self) -> Result<Event> {
        loop {
            let Some(run) = &mut self.own_run else {
                match self.event_of_branch()? {
                    Some(event) => return Ok(event),
                    None => self.start_own_run()?,
                }
                continue;
            };
            let mut event = run.next_event()?;
            if let Event::Output(bytes) = &mut event {
                let repeated = self.bytes_told.min(bytes.len());
                bytes.drain(..repeated);
                self.bytes_told -= repeated;
            }
            return Ok(event);
        }
    }

    fn seconds(&self) -> f64 {
        match &self.own_run {
            Some(run) => run.seconds(),
            None => self.branches.seconds() - self.started_at,
        }
    }

    fn is_busy(&self) -> bool {
        self.own_run.as_ref().is_some_and(Process::is_busy)
    }

    fn is_shortcut(&self) -> bool {
        true
    }
}
