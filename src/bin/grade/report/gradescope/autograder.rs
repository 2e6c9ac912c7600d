//! The zip that an instructor uploads to Gradescope as the autograder.
//!
//! It holds the scripts that Gradescope runs, the assignment, and this very program. The program
//! goes in with its own C library and loader, since the container's may be older.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{Cursor, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result, bail};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::assignment::{Assignment, Reference, Suite, Validator};
use crate::language::Toolchain;
use crate::text::{file_name, regex};

const THIS_PROGRAM: &str = "runtime/grade";
const PLAIN_FILE: u32 = 0o644;
const EXECUTABLE: u32 = 0o755;
const COMPRESSION_LEVEL: i64 = 3;
const NEWEST_PACKAGED_JDK: u32 = 25;

type Zip = ZipWriter<Cursor<Vec<u8>>>;

/// The bytes of the zip, for these `languages`. `jdk` is the release that it was verified with.
pub fn autograder(
    assignment: &Assignment,
    languages: &[String],
    jdk: Option<u32>,
) -> Result<Vec<u8>> {
    if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        bail!(
            "the autograder holds this very program, so make it on x86-64 Linux (WSL will do), \
             which Gradescope runs"
        );
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let jdk = jdk.map(packaged_jdk);
    if let Some(release) = jdk {
        add(
            &mut zip,
            "jdk.txt",
            jdk_folder(release).as_bytes(),
            PLAIN_FILE,
        )?;
    }
    let packages = package_list(assignment, languages, jdk);
    let requirements = assignment.requirements();
    if !requirements.is_empty() {
        add(
            &mut zip,
            "requirements.txt",
            requirements.as_bytes(),
            PLAIN_FILE,
        )?;
    }
    add(&mut zip, "packages.txt", packages.as_bytes(), PLAIN_FILE)?;
    add_scripts(&mut zip)?;
    add_this_program(&mut zip)?;
    add_assignment(&mut zip, assignment)?;
    Ok(zip.finish()?.into_inner())
}

/// Whether a file is an autograder that [`autograder`] made.
pub fn is_autograder(path: &Path) -> bool {
    let archive = fs::File::open(path)
        .ok()
        .and_then(|file| zip::ZipArchive::new(file).ok());
    archive.is_some_and(|archive| archive.index_for_name(THIS_PROGRAM).is_some())
}

/// Ubuntu packages only the long-term releases, which are 17 and every fourth after it.
pub fn packaged_jdk(release: u32) -> u32 {
    (17 + release.saturating_sub(17).next_multiple_of(4)).min(NEWEST_PACKAGED_JDK)
}

fn jdk_folder(release: u32) -> String {
    format!("/usr/lib/jvm/java-{release}-openjdk-amd64/bin")
}

fn add(zip: &mut Zip, name: &str, bytes: &[u8], mode: u32) -> Result<()> {
    let options = SimpleFileOptions::default()
        .unix_permissions(mode)
        .compression_level(Some(COMPRESSION_LEVEL));
    zip.start_file(name, options)?;
    zip.write_all(bytes)?;
    Ok(())
}

/// A line for each command or path that is needed, with the packages that `setup.sh` installs
/// when it is missing.
fn package_list(assignment: &Assignment, languages: &[String], jdk: Option<u32>) -> String {
    let mut packages = BTreeMap::new();
    for toolchain in languages
        .iter()
        .map(|language| &assignment.toolchains[language])
    {
        if !toolchain.packages.is_empty() {
            packages.insert(toolchain.tool().to_owned(), toolchain.packages.join(" "));
        }
    }
    if let Some(release) = jdk {
        packages.remove("javac");
        let compiler = format!("{}/javac", jdk_folder(release));
        packages.insert(compiler, format!("openjdk-{release}-jdk-headless"));
    }
    for package in assignment.suites().filter_map(Suite::package) {
        packages.insert(package.proof, package.name.to_owned());
    }
    if !assignment.requirements().is_empty() {
        packages.insert("pip3".into(), "python3-pip".into());
    }
    for command in own_commands(assignment) {
        let interpreter = interpreter(command, assignment);
        if let Some(names) = packages_for(&interpreter) {
            packages.entry(interpreter).or_insert(names);
        }
    }
    let mut list = String::new();
    for (wanted, names) in packages {
        list += &format!("{wanted} {names}\n");
    }
    list
}

/// The commands of the assignment's references, judges and interactors.
fn own_commands(assignment: &Assignment) -> Vec<&[String]> {
    let mut commands = Vec::new();
    for exercise in &assignment.exercises {
        if let Some(Reference::Command(command)) = &exercise.reference {
            commands.push(command.as_slice());
        }
        if let Some(Validator::Judge(command) | Validator::Interactor(command)) =
            &exercise.validator
        {
            commands.push(command);
        }
    }
    commands
}

/// The name of the program that a command starts. For a script, its first line gives that.
fn interpreter(command: &[String], assignment: &Assignment) -> String {
    let script = assignment.files.text(command[0].trim_start_matches("./"));
    let script = script.unwrap_or_default();
    let shebang = regex!(r"\A#! *(?:\S*/env +(?:-S +)?)?(\S+)");
    let program = match shebang.captures(&script) {
        Some(first_line) => first_line[1].to_owned(),
        None => command[0].clone(),
    };
    file_name(&program).to_owned()
}

/// Ubuntu's packages for an interpreter. Its shells and Perl are always installed.
fn packages_for(interpreter: &str) -> Option<String> {
    for toolchain in Toolchain::built_in().into_values() {
        if toolchain.run[0] == interpreter {
            return Some(toolchain.packages.join(" "));
        }
    }
    let package = match interpreter {
        "python" => "python-is-python3",
        "node" => "nodejs",
        "php" => "php-cli",
        "Rscript" => "r-base-core",
        "gawk" | "pypy3" | "racket" | "ruby" => interpreter,
        _ => return None,
    };
    Some(package.to_owned())
}

fn add_scripts(zip: &mut Zip) -> Result<()> {
    let scripts = [
        ("setup.sh", include_str!("setup.sh")),
        ("run_autograder", include_str!("run_autograder.sh")),
        ("grade", include_str!("launcher.sh")),
    ];
    for (name, text) in scripts {
        add(zip, name, text.as_bytes(), EXECUTABLE)?;
    }
    Ok(())
}

fn add_this_program(zip: &mut Zip) -> Result<()> {
    let program = fs::read(std::env::current_exe()?)?;
    add(zip, THIS_PROGRAM, &program, EXECUTABLE)?;

    let memory_map =
        fs::read_to_string("/proc/self/maps").context("cannot list this program's libraries")?;
    for path in mapped_files(&memory_map) {
        if let Some(name) = library_name(path) {
            let library = fs::read(path).with_context(|| format!("cannot read {path}"))?;
            add(zip, &format!("runtime/{name}"), &library, EXECUTABLE)?;
        }
    }
    Ok(())
}

/// The paths in a process's memory map, where each is the last column of some lines.
fn mapped_files(memory_map: &str) -> BTreeSet<&str> {
    let mut paths = BTreeSet::new();
    for line in memory_map.lines() {
        if let Some(start) = line.find('/') {
            paths.insert(&line[start..]);
        }
    }
    paths
}

/// The name by which a library is looked for, or `None` for a file that is no library. That may be
/// `libgcc_s.so.1` for the file `libgcc_s-13-20240101.so.1`.
fn library_name(path: &str) -> Option<String> {
    let (_folder, file) = path.rsplit_once('/')?;
    let parts = regex!(r"^(ld|lib\w+)[\w.-]*?\.so(\.\d+)?").captures(file)?;
    let stem = &parts[1];
    if stem == "ld" {
        return Some("loader".into());
    }
    // An older C library names its files like `libc-2.31.so`, and is looked for as `libc.so.6`.
    let version = parts.get(2).map_or(".6", |version| version.as_str());
    Some(format!("{stem}.so{version}"))
}

fn add_assignment(zip: &mut Zip, assignment: &Assignment) -> Result<()> {
    let mut files = assignment.files.by_path.clone();
    if let Some(folder) = &assignment.folder {
        files.append(&mut files_named_by_references(assignment, folder));
    }
    for (path, bytes) in files {
        // A reference or a judge may be a script, which has to stay executable.
        let mut mode = PLAIN_FILE;
        if let Some(folder) = &assignment.folder
            && let Ok(metadata) = fs::metadata(folder.join(&path))
        {
            mode = metadata.permissions().mode();
        }
        add(zip, &format!("assignment/{path}"), &bytes, mode)?;
    }
    Ok(())
}

/// The files in the assignment's folder that a reference command names.
fn files_named_by_references(assignment: &Assignment, folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for exercise in &assignment.exercises {
        let Some(Reference::Command(words)) = &exercise.reference else {
            continue;
        };
        for word in words {
            let may_leave_the_folder = word.contains("..") || word.starts_with('/');
            // Most words of a command are no file.
            if !may_leave_the_folder && let Ok(bytes) = fs::read(folder.join(word)) {
                files.insert(word.trim_start_matches("./").to_owned(), bytes);
            }
        }
    }
    files
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assignment::Files;

    #[test]
    fn libraries_get_the_names_by_which_they_are_looked_for() {
        let memory_map = "\
1000-2000 r--p 0 08:01 11   /home/ada/my tools/grade
2000-3000 rw-p 0 00:00 0    [heap]
3000-4000 r--p 0 08:01 12   /lib/ld-linux-x86-64.so.2
4000-5000 r--p 0 08:01 13   /lib/libc-2.31.so
5000-6000 r-xp 0 08:01 13   /lib/libc-2.31.so
6000-7000 r--p 0 08:01 14   /lib/libgcc_s-13-20240101.so.1
";
        let paths = mapped_files(memory_map);
        let names: Vec<String> = paths.into_iter().filter_map(library_name).collect();
        assert_eq!(names, ["loader", "libc.so.6", "libgcc_s.so.1"]);
    }

    #[test]
    fn a_suites_framework_and_a_judges_interpreter_are_installed() {
        let settings = "languages = ['java']\n\
            [[exercise]]\nname = 'A'\npoints = 1\nsuite = 'tests/ATest.java'\n\
            [[exercise]]\nname = 'B'\npoints = 1\njudge = ['./judge']\n\
            [[exercise]]\nname = 'C'\npoints = 1\ninteractor = ['ruby', 'play.rb']";
        let mut files = Files::default();
        for (path, text) in [
            ("assignment.toml", settings),
            ("solution/A.java", "class A { }"),
            ("tests/ATest.java", "class ATest { @Test void a() { } }"),
            ("cases/B/one.in", "1"),
            ("cases/C/one.in", "1"),
            ("judge", "#!/usr/bin/env python3\n"),
            ("play.rb", ""),
        ] {
            files.by_path.insert(path.into(), text.into());
        }
        assert_eq!(
            package_list(
                &Assignment::parse(files, "lab", None).unwrap(),
                &["java".into()],
                Some(21)
            ),
            "/usr/lib/jvm/java-21-openjdk-amd64/bin/javac openjdk-21-jdk-headless\n\
             /usr/share/java/junit4.jar junit4\npython3 python3\nruby ruby\n"
        );
        assert_eq!(
            [17, 18, 21, 23, 25, 27].map(packaged_jdk),
            [17, 21, 21, 25, 25, 25]
        );
    }

    #[test]
    fn a_reference_script_goes_in_and_stays_executable() {
        let folder = tempfile::tempdir().unwrap();
        let write = |path: &str, text: &str| {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        };
        let settings = "[[exercise]]\nname = 'echo'\npoints = 1\n\
                        reference = { command = ['./answer.sh', '../outside.txt'] }";
        write("lab/assignment.toml", settings);
        write("lab/cases/echo/one.in", "1\n");
        write("lab/answer.sh", "#!/bin/sh\ncat\n");
        write("outside.txt", "private");
        let lab = folder.path().join("lab");
        fs::set_permissions(lab.join("answer.sh"), fs::Permissions::from_mode(0o755)).unwrap();

        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        add_assignment(&mut zip, &Assignment::load(&lab).unwrap()).unwrap();

        let mut archive = zip.finish_into_readable().unwrap();
        assert_eq!(archive.len(), 3);
        let script = archive.by_name("assignment/answer.sh").unwrap();
        assert_eq!(script.unix_mode().unwrap() & 0o777, 0o755);
    }
}
