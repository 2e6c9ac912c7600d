//! How `grade` starts itself again.

use std::io;
use std::path::PathBuf;

pub fn own_program() -> io::Result<PathBuf> {
    // A launcher that brings its own C library has to be gone through again.
    if let Some(launcher) = std::env::var_os("ANSWER_KEY_LAUNCHER") {
        return Ok(launcher.into());
    }
    if cfg!(target_os = "linux") {
        // This still works after a rebuild has replaced the file.
        return Ok("/proc/self/exe".into());
    }
    std::env::current_exe()
}
