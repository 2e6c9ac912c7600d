//! The runs of one submission. They may share a JVM, and no other submission's runs ever do.

use std::cell::{Cell, RefCell, RefMut};
use std::rc::Rc;

use anyhow::Result;

use super::conversation::Conversation;
use super::jvm::{Host, JvmDied, WarmClasses};
use super::machine::Machine;
use super::program::{Build, Launch};

/// A clone uses the same JVM, so only one of them may have a run under way.
#[derive(Clone)]
pub struct Session<'a> {
    pub machine: &'a Machine,
    /// The warm JVM, from the first run that can use one.
    host: Rc<RefCell<Option<Host>>>,
    /// While it is set, only trials use that JVM.
    uses_processes: Rc<Cell<bool>>,
}

/// What is left of a session between its runs. Unlike a session, it can go to another thread.
#[derive(Default)]
pub struct PausedSession(Option<Host>);

impl<'a> Session<'a> {
    pub fn new(machine: &'a Machine) -> Self {
        Self::resume(machine, PausedSession::default())
    }

    pub fn resume(machine: &'a Machine, paused: PausedSession) -> Self {
        Self {
            machine,
            host: Rc::new(RefCell::new(paused.0)),
            uses_processes: Rc::default(),
        }
    }

    /// If that is dropped, the next run has a new JVM.
    pub fn pause(&self) -> PausedSession {
        PausedSession(self.host.take())
    }

    /// Does some work with runs. If the warm JVM dies under one, the work is done again, with a
    /// new process for each run that is no trial.
    pub fn outlast_the_jvm<T>(&self, mut work: impl FnMut() -> Result<T>) -> Result<T> {
        match work() {
            Err(error) if error.is::<JvmDied>() => self.in_processes(work),
            result => result,
        }
    }

    /// The same for one case, which is also done again if it overflows the warm JVM's stack. That
    /// JVM builds more of the JDK into a compiled method, so a new process may go deeper.
    pub fn settle_case<T>(&self, mut work: impl FnMut() -> Result<T>) -> Result<T> {
        let result = self.outlast_the_jvm(&mut work);
        let mut slot = self.host.borrow_mut();
        let has_overflowed = slot.take_if(|host| host.has_just_overflowed()).is_some();
        drop(slot);
        if has_overflowed {
            return self.in_processes(work);
        }
        result
    }

    fn in_processes<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let was_set = self.uses_processes.replace(true);
        let result = work();
        self.uses_processes.set(was_set);
        result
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

    /// The JVM of the last run, or a new one if that cannot take another.
    fn ready_host(&self, build: &Build, classes: &WarmClasses) -> Result<RefMut<'_, Host>> {
        let mut slot = self.host.borrow_mut();
        slot.take_if(|host| {
            !host.has_framework(build.framework.as_ref()) || !host.wait_until_free(classes)
        });
        let host = match slot.take() {
            Some(host) => host,
            None => self.machine.start_host(build)?,
        };
        Ok(RefMut::map(slot, |slot| slot.insert(host)))
    }
}
