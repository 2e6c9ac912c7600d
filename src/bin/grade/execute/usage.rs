//! Whether a process tree uses more threads, memory or disk than its limits allow.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use super::ending::Limit;
use super::job::Job;
use super::procfs::{self, Stat};
use super::units::megabytes;

/// An empty file takes room too.
const SMALLEST_FILE_BYTES: u64 = 4096;

/// The limit that a job's processes and its folder are past, if any.
pub fn exceeded_limit(job: &Job, processes: &[i32]) -> Option<Limit> {
    let mut threads = 0;
    let mut resident_bytes = 0;
    for &pid in processes {
        if let Some(stat) = Stat::of(pid) {
            threads += stat.threads;
            resident_bytes += stat.resident_bytes;
        }
    }
    if threads > u64::from(job.limits.processes) {
        return Some(Limit::Processes);
    }
    let most_bytes = megabytes(job.limits.memory_mb);
    if resident_bytes > most_bytes && (processes.len() == 1 || shared_once(processes) > most_bytes)
    {
        return Some(Limit::Memory);
    }
    let unlinked_bytes: u64 = processes.iter().copied().map(procfs::unlinked_bytes).sum();
    match megabytes(job.limits.disk_mb).checked_sub(unlinked_bytes) {
        Some(room) if fits(&job.folder, room) => None,
        _ => Some(Limit::Disk),
    }
}

/// Their memory, where a page that a child shares with its parent counts once. It is slow to find.
fn shared_once(processes: &[i32]) -> u64 {
    let mut bytes = 0;
    for &pid in processes {
        let resident = || Some(Stat::of(pid)?.resident_bytes);
        bytes += procfs::proportional_bytes(pid)
            .or_else(resident)
            .unwrap_or(0);
    }
    bytes
}

/// Whether all that is in a folder takes at most this many bytes.
fn fits(folder: &Path, room: u64) -> bool {
    let mut used: u64 = 0;
    let mut pending = vec![folder.to_owned()];
    while let Some(folder) = pending.pop() {
        let entries = match fs::read_dir(folder) {
            Ok(entries) => entries,
            Err(error) => match error.kind() {
                // The program has just removed or replaced it.
                ErrorKind::NotFound | ErrorKind::NotADirectory => continue,
                // A folder that cannot be looked into might hold anything.
                _ => return false,
            },
        };
        for entry in entries.flatten() {
            let Ok(metadata) = entry.metadata() else {
                continue;
            };
            used = used.saturating_add(metadata.len().max(SMALLEST_FILE_BYTES));
            if used > room {
                return false;
            }
            if metadata.is_dir() {
                pending.push(entry.path());
            }
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn empty_files_and_inner_folders_take_room() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("inner")).unwrap();
        fs::write(folder.path().join("inner/data"), [0; 10_000]).unwrap();
        fs::write(folder.path().join("empty"), "").unwrap();
        let needed = 10_000 + 2 * 4096;
        assert!(fits(folder.path(), needed));
        assert!(!fits(folder.path(), needed - 1));
    }
}
