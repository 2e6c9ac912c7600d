//! The runs of one submission. They may share a JVM, and no other submission's runs ever do.

use anyhow::Result;

use super::conversation::Conversation;
use super::jvm::Host;
use super::machine::Machine;
use super::program::Launch;

pub struct Session<'a> {
    pub machine: &'a Machine,
    /// The warm JVM, from the first run that can use one.
    host: Option<Host>,
}

impl<'a> Session<'a> {
    pub fn new(machine: &'a Machine) -> Self {
        Self {
            machine,
            host: None,
        }
    }

    /// Starts a run in the warm JVM if it would behave the same there, or else in a new process.
    pub fn start(&mut self, launch: &Launch) -> Result<Box<dyn Conversation + '_>> {
        if let Some(classes) = &launch.program.build.warm_classes
            && classes.can_start(launch.main())
        {
            let host = self.ready_host()?;
            let run = host.run(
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
    fn ready_host(&mut self) -> Result<&mut Host> {
        if let Some(mut host) = self.host.take()
            && host.can_run_again()
        {
            return Ok(self.host.insert(host));
        }
        Ok(self.host.insert(self.machine.start_host()?))
    }
}
