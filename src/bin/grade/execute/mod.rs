//! Building and running programs: confined, within limits, and through one kind of conversation.
//!
//! A [`Machine`] compiles files into a [`Build`]. A [`Session`] starts a [`Launch`] of a program
//! and gives a [`Conversation`] with it. Behind that is a new process, the fork of a Python that has
//! started already, or a warm JVM.
//!
//! Each file imports only from its own row and the rows above, and never in a circle:
//!
//! | Files | Job |
//! |---|---|
//! | `units`, `ending`, `error_tail`, `conversation`, `descriptors` | The shared types |
//! | `scratch`, `store`, `working_files`, `other_user`, `job` | A process's folder and its command, and what is kept between commands |
//! | `procfs`, `clock` | Watching a process, and timing it |
//! | `streams`, `sandbox/`, `usage`, `supervisor/` | Confining one process tree, and enforcing its limits |
//! | `child`, `process` | Talking to a supervised process |
//! | `tool`, `placeholders`, `workspace`, `compiler` | From a toolchain's commands to jobs |
//! | `python/`, `jvm/`, `precompiled`, `runtime_objects` | Quick starts: forks of Python, warm compilers, warm JVMs, a header for C++, and our own C |
//! | `program`, `recipe`, `machine`, `session`, `trusted` | What the rest of the grader uses |

mod branches;
mod child;
mod clock;
mod compiler;
mod conversation;
mod descriptors;
mod ending;
mod error_tail;
mod job;
mod jvm;
mod machine;
mod other_user;
mod placeholders;
mod precompiled;
mod process;
mod procfs;
mod program;
mod python;
mod recipe;
mod runtime_objects;
mod sandbox;
mod scratch;
mod session;
mod store;
mod streams;
pub mod supervisor;
mod tool;
mod trusted;
mod units;
mod usage;
mod working_files;
mod workspace;

pub use branches::Branches;
pub use compiler::CompileFailure;
pub use conversation::{Allowance, Conversation, Event, Finished, finish};
pub use ending::{Ending, Exit, Limit};
pub use job::Confinement;
#[cfg(any(test, feature = "fuzz"))]
pub use jvm::fuzz_class_file;
pub use jvm::{DriverSources, JvmSources};
pub use machine::Needs;
pub use machine::{Machine, Options};
pub use program::{Build, Compilation, Launch, Program};
pub use scratch::remove_scratch;
pub use session::{PausedSession, Session};
pub use store::Store;
pub use tool::Tool;
pub use trusted::PrivateFolder;
