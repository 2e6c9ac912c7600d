//! A conversation with a trial, in which running out of fuel looks like running out of time.

use anyhow::Result;

use crate::execute::{Conversation, Ending, Event, Limit};
use crate::language::trials::Readings;

pub struct Fuelled<'a>(pub Box<dyn Conversation + 'a>);

/// What stands in place of the errors of a run that was stopped so, and has taken no seconds.
pub const OUT_OF_FUEL: &str = "out of fuel";

impl Conversation for Fuelled<'_> {
    fn send(&mut self, lines: &str) {
        self.0.send(lines);
    }

    fn close_input(&mut self) {
        self.0.close_input();
    }

    fn next_event(&mut self) -> Result<Event> {
        Ok(match self.0.next_event()? {
            Event::Ended(ending) if Readings::read(&ending.errors).ran_out_of_fuel => {
                Event::Ended(Ending {
                    errors: OUT_OF_FUEL.into(),
                    ..Limit::Time.into()
                })
            }
            event => event,
        })
    }

    fn seconds(&self) -> f64 {
        self.0.seconds()
    }

    fn is_busy(&self) -> bool {
        self.0.is_busy()
    }
}
