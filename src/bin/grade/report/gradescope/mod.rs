//! A Gradescope autograder, and the results that it writes there.

use std::collections::BTreeSet;
use std::fs;
use std::io::{Cursor, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::{Audience, text};
use crate::assignment::{Assignment, Reference};
use crate::model::{Results, Submission};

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

/// `confinement` is a sentence about how the code was confined.
pub fn results(submission: &Submission, results: &Results, confinement: &str) -> Value {
    let mut tests = Vec::new();
    for exercise in &submission.exercises {
        let test = |name: String, audience: Audience, visibility: &str| {
            json!({
                "name": name,
                "status": if exercise.points == Some(exercise.max_points) { "passed" } else { "failed" },
                "output": text::exercise(exercise, &results.rubric, audience),
                "output_format": "text",
                "visibility": visibility,
            })
        };
        let mut shown = test(exercise.name.clone(), Audience::Students, "visible");
        if submission.points.is_some() {
            (shown["score"], shown["max_score"]) =
                (json!(exercise.points), json!(exercise.max_points));
        }
        tests.push(shown);
        if exercise.errors.iter().any(|error| error.hidden) {
            let mut hidden = test(
                format!("{}, with its hidden cases", exercise.name),
                Audience::Instructor,
                "hidden",
            );
            (hidden["score"], hidden["max_score"]) = (json!(0), json!(0));
            tests.push(hidden);
        }
    }
    let output = format!(
        "{}{confinement}\n",
        text::heading(submission, results, Audience::Students)
    );
    let mut document = json!({ "output": output, "output_format": "text", "stdout_visibility": "hidden", "tests": tests });
    // With no score Gradescope reports that the autograder failed, where a 0 would pass for a grade.
    if let Some(points) = submission.points {
        document["score"] = json!(points);
    }
    document
}
