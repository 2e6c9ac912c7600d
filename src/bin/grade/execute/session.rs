//! The runs of one submission. They may share a JVM, and no other submission's runs ever do.

use anyhow::Result;

use super::jvm::Host;
use super::{Allowance, Conversation, Machine, Program};

/// All that describes one run of a program.
#[derive(Clone, Copy)]
pub struct Launch<'a> {
    pub program: &'a Program,
    /// A driver's class and its arguments. When it is empty, the program itself is started.
    pub driver: &'a [String],
    pub allowance: Allowance,
}

impl<'a> Launch<'a> {
    /// The program as its author would start it.
    pub fn new(program: &'a Program, allowance: Allowance) -> Self {
        Self {
            program,
            driver: &[],
            allowance,
        }
    }
}

pub struct Session<'a> {
    pub machine: &'a Machine,
    host: Option<Host>,
}

impl<'a> Session<'a> {
    pub fn new(machine: &'a Machine) -> Self {
        Self {
            machine,
            host: None,
        }
    }

    /// Starts the program, or a driver (a class and its arguments) on it.
    pub fn start(&mut self, launch: &Launch) -> Result<Box<dyn Conversation + '_>> {
        let Launch {
            program,
            driver,
            allowance,
        } = *launch;
        let entry = if driver.is_empty() {
            std::slice::from_ref(&program.main)
        } else {
            driver
        };
        let Some(classes) = program
            .build
            .classes
            .as_ref()
            .filter(|classes| classes.can_start(&entry[0]))
        else {
            return Ok(Box::new(
                self.machine.start_process(program, driver, allowance)?,
            ));
        };
        let usable = self.host.take().and_then(Host::if_ready);
        let host = self
            .host
            .insert(usable.map_or_else(|| Host::start(self.machine), Ok)?);
        Ok(Box::new(host.run(classes, entry, allowance)))
    }
}
