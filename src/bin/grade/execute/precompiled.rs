//! The quick way to compile C++: with `<iostream>` read in advance, which is half of the work for a
//! first program.
//!
//! GCC looks for `iostream.gch` wherever it looks for `iostream`. It takes that only for a file's
//! first `#include`, and only if it was made by the same compiler with the same macros.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::compiler::{self, CompilerOutcome};
use super::job::Job;
use super::workspace::{ConfinedTool, Workspace};
use crate::model::{BuildFile, BuildOptions};
use crate::syntax::Grammar;
use crate::text::{decode_output, regex};

/// It stands in front of the real header, which is read wherever GCC does not take the other.
const HEADER: &str = "#include_next <iostream>\n";

const COMPILED_HEADER: &str = "iostream.gch";
/// The first bytes of a header that GCC has compiled. Clang makes another kind, and does not look
/// for it here.
const SIGNATURE: &[u8] = b"gpch";

/// A folder with the header, compiled for one set of flags.
pub struct Precompiled(PathBuf);

impl Precompiled {
    /// `None` where it would not help these files, might change what these flags mean, or cannot be
    /// made or kept.
    pub fn for_files(
        workspace: &Workspace,
        tool: &ConfinedTool,
        files: &[BuildFile],
        flags: &[String],
    ) -> Option<Self> {
        let toolchain = tool.toolchain();
        let is_cpp = toolchain.built_in && toolchain.grammar() == Some(Grammar::Cpp);
        // It costs more than it saves in a command that has to make its own.
        if !is_cpp || workspace.is_fresh || !workspace.store.lasts {
            return None;
        }
        let mut sources = files.iter().filter(|file| file.is_compiled);
        if !sources.any(|file| includes_it_first(&decode_output(&file.bytes))) {
            return None;
        }
        let flags = flags_to_share(flags)?;
        // GCC does not notice that the system's own headers have changed since.
        let installation = tool.tool.installation();
        let name = tool.name_in_store(&[HEADER, &installation, &flags.join(" ")]);
        let fill = |folder: &Path| fill(folder, workspace, tool, flags);
        let folder = workspace.store.folder(&name, fill).ok()?;
        folder
            .join(COMPILED_HEADER)
            .exists()
            .then_some(Self(folder))
    }

    pub fn add_to(&self, job: &mut Job) {
        let folder = self.0.display().to_string();
        job.command.extend(["-isystem".to_owned(), folder]);
        job.readable.push(self.0.clone());
    }
}

fn includes_it_first(source: &str) -> bool {
    let first = regex!(r"(?m)^[ \t]*#[ \t]*include.*").find(source);
    first.is_some_and(|line| line.as_str().contains("<iostream>"))
}

/// Those with which the header has to be compiled too. `None` if there are any but these and
/// warnings, since GCC does not notice every flag that makes a difference.
fn flags_to_share(flags: &[String]) -> Option<Vec<String>> {
    let mut shared = Vec::new();
    for flag in flags {
        if regex!(r"^-(std=.*|O.?|g)$").is_match(flag) {
            shared.push(flag.clone());
        } else if !regex!(r"^-(w|W[^,]*|pedantic.*)$").is_match(flag) {
            return None;
        }
    }
    Some(shared)
}

/// Where it cannot be made or there is no room for it, the folder says so by being without it.
fn fill(
    folder: &Path,
    workspace: &Workspace,
    tool: &ConfinedTool,
    flags: Vec<String>,
) -> Result<()> {
    let source = BuildFile::source("first.hpp", "#include <iostream>\n");
    let options = BuildOptions {
        flags,
        ..BuildOptions::default()
    };
    let CompilerOutcome::Compiled(built) = compiler::compile(workspace, tool, &[source], &options)?
    else {
        return Ok(());
    };
    fs::write(folder.join("iostream"), HEADER)?;
    let compiled = fs::read(built.path().join("program"))?;
    let path = folder.join(COMPILED_HEADER);
    if compiled.starts_with(SIGNATURE) && fs::write(&path, compiled).is_err() {
        fs::remove_file(path)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shared(flags: &str) -> Option<String> {
        let flags = Vec::from_iter(flags.split(' ').map(String::from));
        flags_to_share(&flags).map(|flags| flags.join(" "))
    }

    #[test]
    fn only_a_first_header_is_taken() {
        assert!(includes_it_first("// #include <map>\n#include<iostream>\n"));
        assert!(!includes_it_first("#include <map>\n#include <iostream>\n"));
    }

    #[test]
    fn warnings_need_no_header_of_their_own() {
        assert_eq!(shared("-w").unwrap(), "");
        let strict = "-std=c++17 -Wall -O2 -pedantic-errors";
        assert_eq!(shared(strict).unwrap(), "-std=c++17 -O2");
    }

    #[test]
    fn any_other_flag_rules_it_out() {
        for flags in ["-Wall -fno-builtin-strlen", "-Wp,-DNDEBUG", "-Iinclude"] {
            assert_eq!(shared(flags), None, "{flags}");
        }
    }
}
