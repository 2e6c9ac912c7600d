//! Compilers that stay running between submissions. `WarmCompiler.java` is the other side.
//!
//! Each can read only the JDK and the test frameworks: sources go in and classes come out over a pipe.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, mpsc};

use anyhow::{Context, Result, anyhow};

use super::frames::{self, Frame};
use super::jar::{Jar, own_classes};
use super::{archive, options};
use crate::execute::child::Child;
use crate::execute::clock::Clock;
use crate::execute::compiler::{
    self, COMPILER_LIMITS, CompileFailure, CompilerOutcome, write_files,
};
use crate::execute::ending::Exit;
use crate::execute::placeholders::Placeholders;
use crate::execute::scratch::Folder;
use crate::execute::streams::Connection;
use crate::execute::workspace::{ConfinedTool, Workspace};
use crate::model::{BuildFile, BuildOptions};
use crate::text::decode_output;

/// The tags of frames. `WarmCompiler.java` has the same names.
mod tag {
    /// To the compiler, with the packed sources. The first is the class path, and has no name.
    pub const COMPILE: u8 = b'C';
    /// The same for a trial, which is expected to have errors.
    pub const COMPILE_TRIAL: u8 = b'T';
    /// From it, with the packed classes.
    pub const COMPILED: u8 = b'K';
    /// The same, for code that might depend on the hash codes that `Object` gives.
    pub const COMPILED_WITH_IDENTITY_HASHES: u8 = b'H';
    /// From it, with its messages.
    pub const REJECTED: u8 = b'N';
}

const CLASS: &str = "WarmCompiler";
const SOURCE: &str = include_str!("WarmCompiler.java");

/// Each compiler has to warm up for itself, and compiling is the smaller part of grading.
const JOBS_FOR_EACH_COMPILER: usize = 6;

/// After this long a compiler is taken to hang, and the real `javac` gets its full time.
const PATIENCE_SECONDS: f64 = COMPILER_LIMITS.seconds / 4.0;

/// The place of one compiler. It is empty until one is needed, and after one has failed.
type Slot = Option<Child>;

pub struct JavacResult {
    pub outcome: CompilerOutcome,
    /// Such hash codes depend on all that a JVM has done, so they would differ in a warm one.
    pub may_use_identity_hashes: bool,
}

pub struct CompilerPool {
    tool: ConfinedTool,
    jar: Jar,
    /// The folders of the jars that may be on a class path.
    readable: Vec<PathBuf>,
    free_slots: Mutex<mpsc::Receiver<Slot>>,
    return_slot: mpsc::Sender<Slot>,
}

impl CompilerPool {
    pub fn new(
        workspace: &Workspace,
        tool: &ConfinedTool,
        jobs: usize,
        readable: Vec<PathBuf>,
    ) -> Result<Self> {
        let name = tool.name_in_store(&[SOURCE]);
        let folder = workspace
            .store
            .folder(&name, |it| prepare_jar(workspace, tool, it))?;
        let (return_slot, free_slots) = mpsc::channel();
        for _ in 0..jobs.div_ceil(JOBS_FOR_EACH_COMPILER) {
            let _ = return_slot.send(None);
        }
        Ok(Self {
            tool: tool.clone(),
            jar: Jar { folder },
            readable,
            free_slots: Mutex::new(free_slots),
            return_slot,
        })
    }

    /// `None` when the compiler crashed or hung. It is replaced for the next submission.
    pub fn compile(
        &self,
        workspace: &Workspace,
        files: &[BuildFile],
        class_path: Option<&str>,
        is_trial: bool,
    ) -> Result<Option<JavacResult>> {
        let request = if is_trial {
            tag::COMPILE_TRIAL
        } else {
            tag::COMPILE
        };
        let mut slot = self.wait_for_slot()?;
        let reply = self
            .ask(workspace, &mut slot, request, &packed(class_path, files))
            .unwrap_or(None);
        if reply.is_none() {
            slot = None;
        }
        let _ = self.return_slot.send(slot);

        let Some(reply) = reply else {
            return Ok(None);
        };
        let outcome = match reply.tag {
            tag::COMPILED | tag::COMPILED_WITH_IDENTITY_HASHES => {
                let folder = write_classes(workspace, &reply.payload)?;
                // A program may look for a provided file beside its classes.
                let beside = files.iter().filter(|file| !file.is_compiled);
                write_files(folder.path(), beside).context("cannot write to the scratch folder")?;
                CompilerOutcome::Compiled(folder)
            }
            tag::REJECTED => {
                let message = decode_output(&reply.payload);
                CompilerOutcome::Failed(CompileFailure::Rejected(message))
            }
            _ => return Ok(None),
        };
        Ok(Some(JavacResult {
            outcome,
            may_use_identity_hashes: reply.tag == tag::COMPILED_WITH_IDENTITY_HASHES,
        }))
    }

    fn wait_for_slot(&self) -> Result<Slot> {
        let free_slots = self.free_slots.lock();
        Ok(free_slots
            .map_err(|_| anyhow!("a compiler was lost"))?
            .recv()?)
    }

    fn ask(
        &self,
        workspace: &Workspace,
        slot: &mut Slot,
        tag: u8,
        sources: &[u8],
    ) -> Result<Option<Frame>> {
        let compiler = match slot {
            Some(compiler) => compiler,
            None => {
                let folder = workspace.new_folder()?;
                let option = archive::option_to_use(&self.jar.folder);
                let (tool, jar) = (&self.tool, &self.jar);
                slot.insert(start(
                    workspace,
                    tool,
                    jar,
                    &self.readable,
                    &folder,
                    option,
                )?)
            }
        };
        send_sources(compiler, tag, sources);
        frames::receive(compiler, PATIENCE_SECONDS)
    }
}

fn packed(class_path: Option<&str>, files: &[BuildFile]) -> Vec<u8> {
    let mut payload = Vec::new();
    frames::pack_file(&mut payload, "", class_path.unwrap_or_default().as_bytes());
    for file in files.iter().filter(|file| file.is_compiled) {
        frames::pack_file(&mut payload, &file.path, &file.bytes);
    }
    payload
}

fn send_sources(compiler: &mut Child, tag: u8, sources: &[u8]) {
    frames::send(compiler, tag, sources);
    compiler.clock = Clock::start();
}

fn prepare_jar(workspace: &Workspace, tool: &ConfinedTool, folder: &Path) -> Result<()> {
    let source = BuildFile::source(&format!("{CLASS}.java"), SOURCE);
    let build = BuildOptions {
        flags: vec![options::EXPORT_TASK_POOL.to_owned()],
        ..BuildOptions::default()
    };
    let classes = own_classes(compiler::compile(workspace, tool, &[source], &build)?)?;
    let jar = Jar::write(folder, &Vec::from_iter(&classes), false)?;
    archive::make_in(folder, workspace, |scratch, option| {
        let mut compiler = start(workspace, tool, &jar, &[], scratch, option)?;
        // Any large source would do, to load the parts of javac that first programs need.
        let sample = BuildFile::source(&format!("{CLASS}.java"), SOURCE);
        send_sources(&mut compiler, tag::COMPILE, &packed(None, &[sample]));
        compiler.close_input();
        while frames::receive(&mut compiler, COMPILER_LIMITS.seconds)?.is_some() {}
        Ok(compiler
            .ending
            .as_ref()
            .is_some_and(|it| it.exit == Exit::CLEAN))
    })
}

fn start(
    workspace: &Workspace,
    tool: &ConfinedTool,
    jar: &Jar,
    readable: &[PathBuf],
    folder: &Arc<Folder>,
    archive_option: Option<String>,
) -> Result<Child> {
    let toolchain = tool.toolchain();
    let own_options = JavacOptions::of(&toolchain.compile);

    let mut command = vec![tool.tool.resolve(&toolchain.run[0])?];
    command.extend(own_options.for_jvm);
    command.extend(options::all_with(&options::FOR_COMPILERS, archive_option));
    command.push(options::EXPORT_TASK_POOL.to_owned());
    command.extend(["-cp".into(), jar.path().display().to_string(), CLASS.into()]);
    command.extend(own_options.for_compiler);

    let mut job = workspace.tool_job(tool, command, folder, COMPILER_LIMITS);
    job.readable.push(jar.folder.clone());
    job.readable.extend_from_slice(readable);
    job.is_warm_jvm = true;
    Child::start(
        &workspace.supervisors,
        &job,
        Arc::clone(folder),
        Connection::Pipes,
    )
}

/// The options in the toolchain's `javac` command, which a warm compiler has to follow too.
struct JavacOptions {
    for_jvm: Vec<String>,
    for_compiler: Vec<String>,
}

impl JavacOptions {
    fn of(command: &[String]) -> Self {
        let placeholders = Placeholders {
            memory_mb: COMPILER_LIMITS.memory_mb,
            ..Placeholders::default()
        };
        let mut for_jvm = Vec::new();
        let mut for_compiler = Vec::new();
        for option in placeholders.fill(&command[1..]) {
            // The output folder and the sources come last, and a warm compiler has neither.
            if option == "-d" {
                break;
            }
            match option.strip_prefix("-J") {
                Some(jvm_option) => for_jvm.push(jvm_option.to_owned()),
                None => for_compiler.push(option),
            }
        }
        Self {
            for_jvm,
            for_compiler,
        }
    }
}

fn write_classes(workspace: &Workspace, packed: &[u8]) -> Result<Arc<Folder>> {
    let folder = workspace.new_folder()?;
    for class in frames::unpack_files(packed) {
        // The name comes from inside the sandbox, and must not lead out of the folder.
        if class.name.contains('/') || class.name.split('.').any(str::is_empty) {
            continue;
        }
        let path = format!("{}.class", class.name.replace('.', "/"));
        let file = BuildFile::data(&path, class.contents);
        write_files(folder.path(), [&file]).context("cannot write to the scratch folder")?;
    }
    Ok(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_warm_compiler_follows_the_options_of_the_real_one() {
        let command = [
            "javac",
            "-J-Xmx{memory_mb}m",
            "-nowarn",
            "-d",
            ".",
            "{sources}",
        ];
        let options = JavacOptions::of(&command.map(String::from));
        assert_eq!(options.for_jvm, ["-Xmx1024m"]);
        assert_eq!(options.for_compiler, ["-nowarn"]);
    }
}
