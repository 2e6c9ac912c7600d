//! Counts a program's errors by fixing them. An error is a small change to the student's own code
//! that has been run and seen to work.
//!
//! Start at `diagnosis`. Each file imports only from its own row and the rows above:
//!
//! | Files | Job |
//! |---|---|
//! | `builds`, `fuelled`, `bench` | Building many variants of a program, having the runner try them, and counting the cost |
//! | `values`, `marks` | How near a run comes to passing, with its wording set aside |
//! | `probes`, `tester` | A variant on all the cases, and on inputs like them |
//! | `suspects`, `round`, `search` | The fewest small changes that meet a goal |
//! | `members`, `repair` | The whole search: members, then logic, then wording |
//! | `substance`, `own_work` | Whether the program is the student's own attempt at all |
//! | `failures`, `errors` | Which changes are one error, and which check and case show it |
//! | `diagnosis`, `former`, `findings` | All of that for one program, and what is reported |
//! | `games` | The search for a game, which is replayed in place of cases |
//! | `planting` | The other way round: slips in the solution, to test the cases |
//!
//! | Word | Meaning |
//! |---|---|
//! | Patch | Some changes that are made together |
//! | Test | One case under one check |
//! | Probe | An input like the cases, with the solution's answer |
//! | Bench | Where trials are asked for. An *ordinary* run is asked for by the `Examiner` instead. |
//! | Variant | The program with one patch, ready to run on the bench |
//! | Mark | How well one run did. Its *level* is wrong, right in its values, or right. |
//! | Survey | A patch's marks on all the tests |
//! | Goal | The level that is wanted on each test |
//! | Owner | A check that names a member in its `members` |
//! | Implicit check | One that was made for a case that no check in the settings takes |

mod bench;
mod builds;
mod diagnosis;
mod errors;
mod failures;
mod findings;
mod former;
mod fuelled;
mod games;
mod marks;
mod members;
mod own_work;
mod planting;
mod probes;
mod repair;
mod round;
mod search;
mod substance;
mod suspects;
mod tester;
mod values;

pub use findings::{add_to_failed_checks, count_errors, doubt_about_passing};
pub use games::GameFixer;
pub use planting::{MissedSlip, Planting, plant_slips};
