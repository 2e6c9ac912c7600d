//! One game with one program.
//!
//! In a `seat`, each move is typed as the program's `dialogue` wants it. The `reading` of the reply
//! goes to an `umpire`, who keeps the true `position` and names the first rule that is broken.
//!
//! An `Ending` is how a process ended. How a *game* ended is an `End`.

pub mod dialogue;
pub mod position;
mod reading;
pub mod seat;
pub mod talk;
pub mod typing;
pub mod umpire;
