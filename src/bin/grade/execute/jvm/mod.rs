//! Java's drivers, and its warm path: one compiler for many submissions, and one JVM for each.

mod class_file;
mod compiler;
mod frames;
mod host;
mod image;
mod isolation;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow};

pub use host::Host;

use super::machine::Folder;
use super::{Compilation, CompileFailure, Machine, Options};
use crate::assignment::Assignment;
use crate::language::JAVA;
use crate::model::{BuildFile, SourceFile};
use class_file::ClassFile;
use compiler::Compilers;
use image::HostImage;

/// For both kinds of warm JVM. Their classes are the JDK's or come straight from javac, and need no verifying.
const WARM_OPTIONS: [&str; 3] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
];

#[derive(Default)]
pub struct Jvm {
    compilers: Option<Compilers>,
    host: Option<HostImage>,
    drivers: Option<Drivers>,
}

struct Drivers {
    folder: Arc<Folder>,
    /// Of the top-level classes.
    names: BTreeSet<String>,
    classes: Vec<ClassFile>,
    can_be_shared: bool,
}

/// A program's classes and the drivers', ready for a warm JVM.
pub struct Classes {
    packed: Arc<Vec<u8>>,
    with_main: BTreeSet<String>,
}

impl Classes {
    /// Any other kind of `main`, or its absence, is for the real launcher to deal with.
    pub fn can_start(&self, class: &str) -> bool {
        self.with_main.contains(class)
    }
}

impl Jvm {
    pub fn prepare(
        machine: &mut Machine,
        assignment: &Assignment,
        options: &Options,
    ) -> Result<()> {
        // The warm path imitates the built-in commands, and would ignore an instructor's own.
        let warm = !options.fresh && machine.language(JAVA).tool.toolchain.built_in;
        if warm {
            machine.jvm.compilers = Some(Compilers::new(machine, options.jobs)?);
        }
        machine.jvm.drivers = Drivers::compile(machine, assignment)?;
        if warm {
            machine.jvm.host = Some(HostImage::build(machine, options.workload)?);
        }
        Ok(())
    }

    pub fn drivers(&self) -> Option<&Folder> {
        self.drivers.as_ref().map(|drivers| &*drivers.folder)
    }

    /// Writes the classes into `folder`. `None` when the real `javac` has to do it.
    pub fn compile(
        &self,
        machine: &Machine,
        sources: &[BuildFile],
        folder: &Path,
    ) -> Result<Option<Result<(), String>>> {
        self.compilers.as_ref().map_or(Ok(None), |compilers| {
            compilers.compile(machine, sources, folder)
        })
    }

    /// The classes in a folder, if they would behave in a warm JVM as they do in a new one.
    pub fn admit(&self, folder: &Path) -> Result<Option<Classes>> {
        if self.host.is_none() {
            return Ok(None);
        }
        let Some(classes) = read_classes(folder)? else {
            return Ok(None);
        };
        // A stand-in brings a driver's source along, and has to be in one loader with that class.
        let is_drivers = |class: &ClassFile| {
            self.drivers
                .as_ref()
                .is_some_and(|drivers| drivers.declares(&class.name))
        };
        let (helpers, own): (Vec<ClassFile>, Vec<ClassFile>) =
            classes.into_iter().partition(is_drivers);
        let drivers = self
            .drivers
            .as_ref()
            .map_or(&[][..], |drivers| &drivers.classes);
        if !isolation::is_contained(&own, drivers) {
            return Ok(None);
        }
        let are_shared = !self.shared_drivers().is_empty();
        let is_needed =
            |driver: &&ClassFile| !are_shared || helpers.iter().any(|it| it.name == driver.name);
        let mut packed = Vec::new();
        for class in own.iter().chain(drivers.iter().filter(is_needed)) {
            let Some(bytes) = class.with_exit_redirected() else {
                return Ok(None);
            };
            frames::pack(&mut packed, &class.name, &bytes);
        }
        let with_main = own
            .iter()
            .chain(drivers)
            .filter(|class| class.has_main)
            .map(|class| class.name.clone());
        Ok(Some(Classes {
            packed: packed.into(),
            with_main: with_main.collect(),
        }))
    }

    /// The drivers that a warm JVM loads once, for all its cases.
    fn shared_drivers(&self) -> &[ClassFile] {
        self.drivers
            .as_ref()
            .filter(|drivers| drivers.can_be_shared)
            .map_or(&[], |it| &it.classes)
    }
}

impl Drivers {
    fn compile(machine: &Machine, assignment: &Assignment) -> Result<Option<Self>> {
        let java = |folder: &str| {
            assignment
                .files
                .below(folder)
                .into_iter()
                .filter(|file| file.path.ends_with(".java"))
        };
        let sources: Vec<SourceFile> = java("drivers").collect();
        if sources.is_empty() {
            return Ok(None);
        }
        let names = sources
            .iter()
            .flat_map(|source| crate::language::declared_classes(&source.text))
            .collect();
        // A driver that calls the student's class directly is compiled against the model solution.
        let as_file = |source: SourceFile| BuildFile::source(&source.path, &source.text);
        let mut files: Vec<BuildFile> = java("drivers").map(as_file).collect();
        let mut compilation = machine.compile(JAVA, &files)?;
        if let Compilation::Failed(_) = compilation {
            files.extend(java("solution").map(as_file));
            compilation = machine.compile(JAVA, &files)?;
        }
        let build = match compilation {
            Compilation::Built(build) => build,
            Compilation::Failed(CompileFailure::Rejected(message)) => {
                return Err(anyhow!(
                    "the assignment's drivers do not compile:\n{message}"
                ));
            }
            Compilation::Failed(failure) => {
                return Err(anyhow!(
                    "the assignment's drivers do not compile: {failure:?}"
                ));
            }
        };
        let mut drivers = Self {
            folder: build.folder.clone(),
            names,
            classes: Vec::new(),
            can_be_shared: false,
        };
        for entry in fs::read_dir(&drivers.folder.0)? {
            let path = entry?.path();
            let class = path
                .file_name()
                .and_then(|name| name.to_str()?.strip_suffix(".class"));
            if path.is_file() && !class.is_some_and(|class| drivers.declares(class)) {
                fs::remove_file(path)?;
            }
        }
        drivers.classes = read_classes(&drivers.folder.0)?.unwrap_or_default();
        drivers.can_be_shared = isolation::can_be_shared(&drivers.classes);
        Ok(Some(drivers))
    }

    fn declares(&self, class: &str) -> bool {
        class
            .split('$')
            .next()
            .is_some_and(|outer| self.names.contains(outer))
    }
}

/// `None` when one is in a form that is not known here.
fn read_classes(folder: &Path) -> Result<Option<Vec<ClassFile>>> {
    let mut classes = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path
            .extension()
            .is_some_and(|extension| extension == "class")
        {
            classes.push(ClassFile::parse(fs::read(path)?));
        }
    }
    Ok(classes.into_iter().collect())
}

#[cfg(any(test, feature = "fuzz"))]
pub fn fuzz_class_file(data: &[u8]) {
    frames::unpack(data).for_each(drop);
    if let Some(class) = ClassFile::parse(data.into()) {
        isolation::is_contained(std::slice::from_ref(&class), &[]);
        class.with_exit_redirected();
    }
}
