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
/// These either vary, pause or exit. A pause has to count in each run's time, and an exit has to end each run.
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
    // A trial's runtime resets its own fields for each run.
    let mut classes = classes.to_vec();
    classes.retain(|class| class.name != Dialect::JAVA_CLASS);
    let with_state = classes
        .iter()
        .filter(|class| class.has_static_initializer() || class.has_static_variable());
    let class = match Vec::from_iter(with_state)[..] {
        [] => return StaticState::NothingToWatch,
        [only] => only,
        // What each then holds could depend on the order in which a run first uses them.
        _ => return StaticState::Unwatchable,
    };
    let mut references = classes.iter().flat_map(|class| &class.references);
    if class.has_static_initializer() && references.any(has_to_run_each_time) {
        return StaticState::Unwatchable;
    }
    StaticState::InOneClass(class.name.clone())
}

/// Whether an initializer that used this might not do the same every time.
fn has_to_run_each_time(reference: &Reference) -> bool {
    let owner = &reference.owner;
    let is_a_switch = owner == Dialect::JAVA_CLASS && reference.name == "variant";
    is_a_switch
        || CLASSES_THAT_VARY.iter().any(|name| owner.contains(name))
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
    fn an_initializer_runs_again_where_it_might_hold_the_change_that_is_tried() {
        let runtime = sample::class(Dialect::JAVA_CLASS, INITIALIZER, &[]);
        let metered = sample::class("Table", INITIALIZER, &["AnswerKeyTrial step ()V"]);
        let switched = sample::class("Table", INITIALIZER, &["AnswerKeyTrial variant I"]);
        let watched = StaticState::InOneClass("Table".into());
        assert_eq!(of(&[&runtime, &metered]), watched);
        assert_eq!(of(&[&runtime, &switched]), StaticState::Unwatchable);
    }
}
