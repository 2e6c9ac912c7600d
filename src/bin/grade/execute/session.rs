//! The runs of one submission. They may share JVMs, and no other submission's runs ever do.

use std::cell::{Cell, RefCell, RefMut};
use std::rc::Rc;

use anyhow::Result;

use super::conversation::Conversation;
use super::jvm::{Host, NeedsProcess, WarmClasses};
use super::machine::Machine;
use super::program::{Build, Launch};

/// A clone uses the same JVMs, so only one of them may have a run under way.
#[derive(Clone)]
pub struct Session<'a> {
    pub machine: &'a Machine,
    hosts: Rc<RefCell<Hosts>>,
    /// While it is set, only trials run warm.
    uses_processes: Rc<Cell<bool>>,
}

/// The warm JVMs, each from the first run that needs it.
#[derive(Default)]
struct Hosts {
    /// It dies when its stack or its heap is full.
    usual: Option<Host>,
    /// This one does not stop itself then. It has to warm up too, so only the trials of suites
    /// always come here.
    only_for_trials: Option<Host>,
    /// Sends all trials to `only_for_trials`. A game's trial sets it, as does a run that needs a process.
    keeps_trials_apart: bool,
}

/// What is left of a session between its runs. Unlike a session, it can go to another thread.
#[derive(Default)]
pub struct PausedSession(Hosts);

impl<'a> Session<'a> {
    pub fn new(machine: &'a Machine) -> Self {
        Self::resume(machine, PausedSession::default())
    }

    pub fn resume(machine: &'a Machine, paused: PausedSession) -> Self {
        Self {
            machine,
            hosts: Rc::new(RefCell::new(paused.0)),
            uses_processes: Rc::default(),
        }
    }

    /// If that is dropped, the next run has a new JVM.
    pub fn pause(&self) -> PausedSession {
        PausedSession(self.hosts.take())
    }

    /// Does some work with runs. If one cannot be made in the warm JVM after all, the work is done
    /// again, with a new process for each ordinary run, and with trials in a JVM of their own.
    pub fn outlast_the_jvm<T>(&self, mut work: impl FnMut() -> Result<T>) -> Result<T> {
        let mut result = work();
        if result
            .as_ref()
            .is_err_and(|error| error.is::<NeedsProcess>())
        {
            self.keep_trials_apart();
            let was_set = self.uses_processes.replace(true);
            result = work();
            self.uses_processes.set(was_set);
        }
        result
    }

    /// From now on, no trial ends in `NeedsProcess`.
    pub fn keep_trials_apart(&self) {
        self.hosts.borrow_mut().keeps_trials_apart = true;
    }

    /// Starts a run in the warm JVM if it would behave the same there, or else in a new process.
    pub fn start(&self, launch: &Launch) -> Result<Box<dyn Conversation + '_>> {
        if let Some(classes) = &launch.program.build.warm_classes
            && classes.can_start(launch.main())
            && (classes.is_trial || !self.uses_processes.get())
        {
            let run = Host::run(
                self.ready_host(&launch.program.build, classes)?,
                classes,
                launch.main(),
                &launch.all_arguments(),
                launch.allowance,
            );
            return Ok(Box::new(run));
        }
        Ok(Box::new(self.machine.start_process(launch)?))
    }

    /// The JVM of the last run of this kind, or a new one if that cannot take another.
    fn ready_host(&self, build: &Build, classes: &WarmClasses) -> Result<RefMut<'_, Host>> {
        let hosts = self.hosts.borrow_mut();
        let is_apart = classes.is_trial && (hosts.keeps_trials_apart || build.framework.is_some());
        let mut slot = RefMut::map(hosts, |hosts| match is_apart {
            true => &mut hosts.only_for_trials,
            false => &mut hosts.usual,
        });
        slot.take_if(|host| {
            !host.has_framework(build.framework.as_ref()) || !host.wait_until_free()
        });
        let host = match slot.take() {
            Some(host) => host,
            None => self.machine.start_host(build, is_apart)?,
        };
        Ok(RefMut::map(slot, |slot| slot.insert(host)))
    }
}
