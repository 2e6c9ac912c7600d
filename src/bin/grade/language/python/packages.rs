//! Which of the packages that a lab needs the instructor's Python has.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

use crate::language::Toolchain;
use crate::text::{decode_output, list};

/// Prints each of its arguments that is not installed. The working folder, which may be a
/// student's, is left out of the search.
const FIND_MISSING: &str = "\
import sys
sys.path = [folder for folder in sys.path if folder]
from importlib.metadata import distributions
for name in sys.argv[1:]:
    if not any(distributions(name=name)):
        print(name)";

/// Fails with the names of those that are missing, and the command that installs them.
pub fn require(toolchain: &Toolchain, packages: &[String]) -> Result<()> {
    if packages.is_empty() || !toolchain.built_in || toolchain.name != "python" {
        return Ok(());
    }
    let answer = Command::new(&toolchain.run[0])
        .args(["-c", FIND_MISSING])
        .args(packages)
        .stdin(Stdio::null())
        .output()
        .context("cannot ask Python for its packages")?;
    if !answer.status.success() {
        bail!(
            "cannot ask Python for its packages: {}",
            decode_output(&answer.stderr).trim()
        );
    }
    let printed = decode_output(&answer.stdout);
    let missing = Vec::from_iter(printed.lines());
    if !missing.is_empty() {
        bail!(
            "the assignment needs {}, which Python does not have, so nobody was graded: run \
             `python3 -m pip install {}`, in a virtual environment if your system asks for one",
            list(&missing, missing.len()),
            missing.join(" ")
        );
    }
    Ok(())
}
