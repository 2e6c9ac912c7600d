//! Where in a student's source something happened.

use crate::model::Location;

/// Such as ` at Main.java:12`, with its space. It is empty where the place is not known.
pub fn at(location: Option<&Location>) -> String {
    match location {
        Some(place) => format!(" at {}:{}", place.file, place.line),
        None => String::new(),
    }
}
