//! A build's classes in the form in which a warm JVM is given them.

use std::collections::BTreeSet;

use super::class_file::ClassFile;
use super::drivers::Drivers;
use super::{frames, isolation};

pub struct WarmClasses {
    /// The classes that are not in the host's own jar.
    pub(super) packed: Vec<u8>,
    classes_with_main: BTreeSet<String>,
    /// Its runs only suggest a fix, and decide no grade.
    pub is_trial: bool,
}

impl WarmClasses {
    /// `None` when the build has to run in new processes.
    ///
    /// `trusted` names the top-level classes in it that are ours, and are known to run warm.
    pub(super) fn new(
        built: Vec<ClassFile>,
        trusted: &[&str],
        drivers: &Drivers,
        is_trial: bool,
    ) -> Option<Self> {
        // A stand-in brings a driver's source along, and has to be in one loader with that class.
        let mut drivers_in_build = BTreeSet::new();
        let mut own = Vec::new();
        for class in built {
            if drivers.declares(&class.name) {
                drivers_in_build.insert(class.name);
            } else {
                own.push(class);
            }
        }
        if !isolation::can_run_warm(&own, trusted, &drivers.classes) {
            return None;
        }

        let mut to_load = Vec::from_iter(&own);
        for driver in &drivers.classes {
            if !drivers.are_shared || drivers_in_build.contains(&driver.name) {
                to_load.push(driver);
            }
        }
        let mut classes_with_main = BTreeSet::new();
        for class in own.iter().chain(&drivers.classes) {
            if class.has_main() {
                classes_with_main.insert(class.name.clone());
            }
        }
        Some(Self {
            packed: packed(to_load)?,
            classes_with_main,
            is_trial,
        })
    }

    /// The same for the trial of a program with a suite. `starts` are the framework's own classes.
    pub(super) fn on_framework(built: &[ClassFile], starts: &[ClassFile]) -> Option<Self> {
        if !isolation::can_be_tried_warm(built) {
            return None;
        }
        let starts = starts.iter().filter(|class| class.has_main());
        Some(Self {
            packed: packed(built)?,
            classes_with_main: starts.map(ClassFile::name_in_java).collect(),
            is_trial: true,
        })
    }

    /// Any other kind of `main`, or its absence, is for the real launcher to deal with.
    pub fn can_start(&self, class: &str) -> bool {
        self.classes_with_main.contains(class)
    }
}

fn packed<'a>(classes: impl IntoIterator<Item = &'a ClassFile>) -> Option<Vec<u8>> {
    let mut packed = Vec::new();
    for class in classes {
        let bytes = class.with_exit_redirected()?;
        frames::pack_file(&mut packed, &class.name_in_java(), &bytes);
    }
    Some(packed)
}
