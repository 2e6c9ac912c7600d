//! The kernel's own limits on a process.
//!
//! They are backstops, set above what the supervisor allows, so that it is the supervisor that
//! stops a program and names the limit.

use std::io;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::execute::units::megabytes;
use crate::model::Limits;

/// Every thread's stack counts as data, whether it is used or not.
const STACK_BYTES: u64 = megabytes(8);
const SPARE_DATA_BYTES: u64 = megabytes(256);
const MOST_OPEN_FILES: u64 = 256;

/// Binds the calling process and all that it starts.
pub fn apply(limits: Limits) -> io::Result<()> {
    lower(Resource::Fsize, megabytes(limits.disk_mb) + megabytes(1))?;
    lower(Resource::Nofile, MOST_OPEN_FILES)?;
    lower(Resource::Core, 0)
}

/// Limits the memory that can be reserved for writing, whether or not it is used.
pub fn limit_data(limits: Limits) -> io::Result<()> {
    let stacks = STACK_BYTES * u64::from(limits.processes);
    let data_bytes = megabytes(limits.memory_mb) + SPARE_DATA_BYTES + stacks;
    match lower(Resource::Data, data_bytes) {
        // macOS refuses a limit below what a process has mapped, which is hundreds of gigabytes.
        Err(error) if error.kind() == io::ErrorKind::InvalidInput => Ok(()),
        result => result,
    }
}

/// A limit that is lower already stays, since only root could raise it.
fn lower(resource: Resource, wanted: u64) -> io::Result<()> {
    let most = wanted.min(getrlimit(resource).maximum.unwrap_or(u64::MAX));
    let limit = Rlimit {
        current: Some(most),
        maximum: Some(most),
    };
    Ok(setrlimit(resource, limit)?)
}
