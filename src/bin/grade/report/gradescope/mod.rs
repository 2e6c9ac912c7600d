//! A Gradescope autograder, and the results that it writes there.

use std::collections::BTreeSet;
use std::fs;
use std::io::{Cursor, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result, bail};
use zip::write::{SimpleFileOptions, ZipWriter};

mod results;

pub use results::results;

use crate::assignment::{Assignment, Reference};

/// `grade` goes in with its own C library and loader, since the container's may be older.
pub fn autograder(assignment: &Assignment) -> Result<Vec<u8>> {
    if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        bail!(
            "the autograder holds this very program, so make it on x86-64 Linux (WSL will do), which Gradescope runs"
        );
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, bytes: &[u8], mode: u32| -> Result<()> {
        zip.start_file(
            name,
            SimpleFileOptions::default()
                .unix_permissions(mode)
                .compression_level(Some(3)),
        )?;
        Ok(zip.write_all(bytes)?)
    };
    let tools = assignment
        .toolchains
        .values()
        .filter(|toolchain| !toolchain.packages.is_empty());
    let tools: String = tools
        .map(|it| format!("{} {}\n", it.tool(), it.packages.join(" ")))
        .collect();
    add("packages.txt", tools.as_bytes(), 0o644)?;
    add("setup.sh", include_bytes!("setup.sh"), 0o755)?;
    add("run_autograder", include_bytes!("run_autograder.sh"), 0o755)?;
    add("grade", include_bytes!("launcher.sh"), 0o755)?;
    add("runtime/grade", &fs::read(std::env::current_exe()?)?, 0o755)?;
    let maps =
        fs::read_to_string("/proc/self/maps").context("cannot list this program's libraries")?;
    let libraries: BTreeSet<&str> = maps
        .lines()
        .filter_map(|line| Some(&line[line.find('/')?..]))
        .collect();
    for path in libraries.into_iter().map(Path::new) {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        // A library is looked for by its short name: libgcc_s.so.1, where the file may be libgcc_s-13-20240101.so.1.
        if let Some(parts) =
            crate::text::regex!(r"^(ld|lib\w+)[\w.-]*?\.so(\.\d+)?").captures(&file)
        {
            let version = parts.get(2).map_or(".6", |version| version.as_str());
            let name = if &parts[1] == "ld" {
                "loader".into()
            } else {
                format!("{}.so{version}", &parts[1])
            };
            add(&format!("runtime/{name}"), &fs::read(path)?, 0o755)?;
        }
    }
    let mut files = assignment.files.0.clone();
    let commands = assignment.exercises.iter().filter_map(|it| {
        if let Some(Reference::Command(words)) = &it.reference {
            Some(words)
        } else {
            None
        }
    });
    for word in commands
        .flatten()
        .filter(|word| !word.contains("..") && !word.starts_with('/'))
    {
        let named = assignment
            .folder
            .as_ref()
            .and_then(|folder| fs::read(folder.join(word)).ok());
        files.extend(named.map(|bytes| (word.trim_start_matches("./").to_owned(), bytes)));
    }
    for (path, bytes) in files {
        let mode = assignment
            .folder
            .as_ref()
            .and_then(|it| fs::metadata(it.join(&path)).ok())
            .map(|it| it.permissions().mode());
        add(&format!("assignment/{path}"), &bytes, mode.unwrap_or(0o644))?;
    }
    Ok(zip.finish()?.into_inner())
}
