//! Which builds may keep one class loader from run to run, in place of getting a new one for each.
//!
//! All that a run can leave behind in a loader is in static fields. `WarmHostProgram.java` runs the
//! static initializer ahead of time, and after each run it checks that the fields are as that left
//! them. This file rules out what it could not see in that way.

use super::class_file::{ClassFile, Reference};
use crate::language::trials::Dialect;

/// What the host has to watch if it keeps a loader.
#[derive(Debug, PartialEq, Eq)]
pub enum StaticState {
    NothingToWatch,
    /// It is all in the class with this name.
    InOneClass(String),
    /// Each run needs a new loader.
    Unwatchable,
}

const CLASSES_THAT_VARY: [&str; 4] = ["Random", "Date", "Calendar", "UUID"];
/// The first four vary. A pause has to count in each run's time, and an exit has to end each run.
const METHODS_TO_RUN_EACH_TIME: [&str; 6] = [
    "random",
    "shuffle",
    "currentTimeMillis",
    "nanoTime",
    "sleep",
    "exit",
];

/// `classes` are all those that the loader would define.
pub fn of(classes: &[&ClassFile]) -> StaticState {
    let with_state = classes
        .iter()
        .filter(|class| class.has_static_initializer() || class.has_static_variable());
    let class = match Vec::from_iter(with_state)[..] {
        [] => return StaticState::NothingToWatch,
        [only] => only,
        // What each then holds could depend on the order in which a run first uses them.
        _ => return StaticState::Unwatchable,
    };
    // A trial's runtime resets its own fields for each run. Since it counts as the one class with state,
    // a student's initializer, which may hold the change that is being tried, always runs again.
    if class.name == Dialect::JAVA_CLASS {
        return StaticState::NothingToWatch;
    }
    let mut references = classes.iter().flat_map(|class| &class.references);
    if class.has_static_initializer() && references.any(has_to_run_each_time) {
        return StaticState::Unwatchable;
    }
    StaticState::InOneClass(class.name.clone())
}

/// Whether an initializer that used this might not do the same every time.
fn has_to_run_each_time(reference: &Reference) -> bool {
    let owner = &reference.owner;
    CLASSES_THAT_VARY.iter().any(|name| owner.contains(name))
        || METHODS_TO_RUN_EACH_TIME.contains(&&*reference.name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::execute::jvm::class_file::sample;

    const INITIALIZER: &str = "<clinit> ()V";
    const RANDOM: &str = "java/lang/Math random ()D";

    #[test]
    fn the_one_class_with_an_initializer_is_watched() {
        let plain = sample::class("Sum", "add ()V", &[]);
        let table = sample::class("Table", INITIALIZER, &[]);
        let other = sample::class("Other", INITIALIZER, &[]);
        assert_eq!(of(&[&plain]), StaticState::NothingToWatch);
        assert_eq!(
            of(&[&plain, &table]),
            StaticState::InOneClass("Table".into())
        );
        assert_eq!(of(&[&other, &table]), StaticState::Unwatchable);
    }

    #[test]
    fn chance_matters_only_where_an_initializer_could_use_it() {
        let die = sample::class("Die", "roll ()I", &[RANDOM]);
        let secret = sample::class("Secret", INITIALIZER, &["Die roll ()I"]);
        assert_eq!(of(&[&die]), StaticState::NothingToWatch);
        assert_eq!(of(&[&die, &secret]), StaticState::Unwatchable);
    }

    #[test]
    fn a_trial_may_have_no_initializer_since_a_change_could_lie_in_it() {
        let runtime = sample::class(Dialect::JAVA_CLASS, INITIALIZER, &[]);
        let table = sample::class("Table", INITIALIZER, &[]);
        assert_eq!(of(&[&runtime]), StaticState::NothingToWatch);
        assert_eq!(of(&[&runtime, &table]), StaticState::Unwatchable);
    }
}
