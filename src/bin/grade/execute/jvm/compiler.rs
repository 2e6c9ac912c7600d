//! Warm compilers. Each can read only the JDK: sources go in and classes come out over a pipe.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex, mpsc};

use anyhow::{Context, Result, anyhow};

use super::{WARM_OPTIONS, frames};
use crate::execute::Machine;
use crate::execute::build::COMPILER_LIMITS;
use crate::execute::child::Child;
use crate::execute::clock::Clock;
use crate::execute::machine::Folder;
use crate::language::JAVA;
use crate::model::BuildFile;

/// Each compiler has to warm up for itself, and compiling is the smaller part of grading.
const JOBS_FOR_EACH: usize = 6;

const OPTIONS: [&str; 3] = [
    "-Xlog:disable",
    "-Xmn64m",
    "--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED",
];

pub struct Compilers {
    source: Arc<Folder>,
    /// A place for each compiler, empty until it is needed.
    idle: Mutex<mpsc::Receiver<Option<Child>>>,
    put_back: mpsc::Sender<Option<Child>>,
}

impl Compilers {
    pub fn new(machine: &Machine, jobs: usize) -> Result<Self> {
        let source = machine.folder()?;
        fs::write(
            source.0.join("WarmCompiler.java"),
            include_str!("WarmCompiler.java"),
        )?;
        let (put_back, idle) = mpsc::channel();
        for _ in 0..jobs.div_ceil(JOBS_FOR_EACH) {
            let _ = put_back.send(None);
        }
        Ok(Self {
            source,
            idle: Mutex::new(idle),
            put_back,
        })
    }

    /// `None` when the compiler crashed or hung. It is replaced for the next submission.
    pub fn compile(
        &self,
        machine: &Machine,
        sources: &[BuildFile],
        folder: &Path,
    ) -> Result<Option<Result<(), String>>> {
        let mut place = self
            .idle
            .lock()
            .map_err(|_| anyhow!("a compiler was lost"))?
            .recv()?;
        let reply = self.ask(machine, &mut place, sources).ok().flatten();
        let _ = self.put_back.send(place.filter(|_| reply.is_some()));
        match reply {
            Some((b'K', classes)) => {
                for (name, bytes) in
                    frames::unpack(&classes).filter(|(name, _)| !name.contains('/'))
                {
                    fs::write(folder.join(format!("{name}.class")), bytes)
                        .context("cannot write to the scratch folder")?;
                }
                Ok(Some(Ok(())))
            }
            Some((_, message)) => Ok(Some(Err(String::from_utf8_lossy(&message).into_owned()))),
            None => Ok(None),
        }
    }

    fn ask(
        &self,
        machine: &Machine,
        place: &mut Option<Child>,
        sources: &[BuildFile],
    ) -> Result<Option<(u8, Vec<u8>)>> {
        let child = match place {
            Some(child) => child,
            None => place.insert(self.start(machine)?),
        };
        let mut payload = Vec::new();
        sources
            .iter()
            .for_each(|source| frames::pack(&mut payload, &source.path, &source.bytes));
        frames::send(child, b'C', &payload);
        child.clock = Clock::start();
        frames::receive(child, COMPILER_LIMITS.seconds / 4.0)
    }

    fn start(&self, machine: &Machine) -> Result<Child> {
        let language = machine.language(JAVA);
        let mut command = vec![language.tool.resolve("java")?.display().to_string()];
        // The cold compiler's own options: those after -J are for its JVM, and the rest for javac.
        let options = &language.tool.toolchain.compile;
        let (for_jvm, for_javac): (Vec<&String>, Vec<&String>) = options[1..]
            .iter()
            .take_while(|option| *option != "-d")
            .partition(|option| option.starts_with("-J"));
        let memory_mb = COMPILER_LIMITS.memory_mb.to_string();
        command.extend(
            for_jvm
                .iter()
                .map(|option| option[2..].replace("{memory_mb}", &memory_mb)),
        );
        command.extend(WARM_OPTIONS.into_iter().chain(OPTIONS).map(str::to_owned));
        command.push(
            self.source
                .0
                .join("WarmCompiler.java")
                .display()
                .to_string(),
        );
        command.extend(for_javac.into_iter().cloned());
        let folder = machine.folder()?;
        let mut job = machine.job(Some(language), command, &folder.0, COMPILER_LIMITS);
        job.readable.push(self.source.0.clone());
        job.is_tame = true;
        Child::start(&job, folder, false)
    }
}
