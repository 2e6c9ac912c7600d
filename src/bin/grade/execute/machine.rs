//! What all the runs of one command share: the tools, which are known to work, and the workspace.
//!
//! The machine compiles programs and starts processes. It first tries each toolchain on a canary, a
//! trivial program that echoes a line, so that a broken tool is never taken for a student's fault.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::compiler::CompilerOutcome;
use super::conversation::{Allowance, Conversation, Finished, finish};
use super::ending::{Exit, Refusals};
use super::job::Confinement;
use super::jvm::{Host, Jvm, JvmSources};
use super::process::Process;
use super::program::{Build, Compilation, Launch, Program};
use super::sandbox::Secrets;
use super::streams::Connection;
use super::tool::Tool;
use super::units::megabytes;
use super::working_files;
use super::workspace::{ConfinedTool, RunTarget, Workspace};
use super::{python, recipe};
use crate::language::memory_check;
use crate::model::{BuildFile, BuildOptions, Limits};
use crate::text::decode_output;

/// A time limit is at least this many runs of the canary, so a slow machine gets longer.
const CANARIES_IN_A_LIMIT: f64 = 15.0;

/// On top of what two runs of the canary take.
const SECONDS_TO_START: f64 = 0.2;

/// The canary measures how slow the machine is, so it cannot have the usual limit itself.
const MOST_CANARY_SECONDS: f64 = 120.0;

/// What a sanitizer may use for its own records, on top of the program's limit.
const SANITIZER_MB: u32 = 128;

/// To name the lines of a fault, a sanitizer would unpack all that these say of the C library. That
/// takes six times as long as the rest of a run, and only the student's own lines are of use.
const SYSTEM_DEBUG_FILES: &str = "/usr/lib/debug";

const CANARY_LINE: &str = "canary\n";

pub struct Options {
    pub confinement: Confinement,
    /// A new process for every compilation and every case.
    pub fresh: bool,
    pub jobs: usize,
    /// Paths that stay unreadable even inside a folder that tools need.
    pub secrets: Vec<PathBuf>,
}

/// What an assignment needs of the machine.
pub struct Needs<'a> {
    pub limits: Limits,
    /// The assignment's own folder, which no program may read.
    pub folder: Option<&'a Path>,
    pub for_jvm: JvmSources,
    /// How each exercise is built.
    pub builds: Vec<&'a BuildOptions>,
}

pub struct Machine {
    /// It comes before the workspace so that its processes end before their folders go.
    jvm: Option<Jvm>,
    /// Both of these are by language.
    tools: BTreeMap<String, ConfinedTool>,
    canary_seconds: BTreeMap<String, f64>,
    pub(super) workspace: Workspace,
}

impl Machine {
    /// Fails unless each tool can compile and run a trivial program where it is confined.
    pub fn start(needs: &Needs, tools: BTreeMap<String, Tool>, options: &Options) -> Result<Self> {
        let mut secrets = options.secrets.clone();
        secrets.extend(needs.folder.map(Path::to_owned));
        let mut machine = Self {
            jvm: None,
            tools: BTreeMap::new(),
            canary_seconds: BTreeMap::new(),
            workspace: Workspace::create(
                options.confinement,
                options.fresh,
                needs.limits,
                &secrets,
            )?,
        };
        for (language, tool) in tools {
            let advice = tool.toolchain.install.as_deref();
            let complaint = format!(
                "the {language} toolchain does not work here, so nobody was graded; \
                 if it is broken, {}",
                advice.unwrap_or("check its settings")
            );
            machine
                .add_tool(&language, tool, &needs.for_jvm, options)
                .context(complaint)?;
            machine.try_memory_check(&language, &needs.builds)?;
        }
        Ok(machine)
    }

    fn add_tool(
        &mut self,
        language: &str,
        tool: Tool,
        for_jvm: &JvmSources,
        options: &Options,
    ) -> Result<()> {
        let mut tool = self.workspace.confine(tool);
        python::add_library(&self.workspace, &mut tool)?;
        if tool.toolchain().runs_on_jvm() {
            // A warm JVM imitates the built-in commands, and would ignore an instructor's own.
            let may_run_warm = tool.toolchain().built_in && !options.fresh;
            let warm_jobs = may_run_warm.then_some(options.jobs);
            self.jvm = Some(Jvm::start(&self.workspace, &tool, for_jvm, warm_jobs)?);
        }
        self.tools.insert(language.to_owned(), tool);
        let seconds = self.run_canary(language, false)?;
        self.canary_seconds.insert(language.to_owned(), seconds);
        Ok(())
    }

    /// Without its library, a memory check would make every program fail to compile.
    fn try_memory_check(&mut self, language: &str, builds: &[&BuildOptions]) -> Result<()> {
        let toolchain = self.tools[language].toolchain();
        if !builds
            .iter()
            .any(|build| recipe::checks_memory(toolchain, build))
        {
            return Ok(());
        }
        let complaint = format!(
            "memory cannot be checked in {language} here, so nobody was graded; {}",
            memory_check::INSTALL_ADVICE
        );
        let seconds = self.run_canary(language, true).context(complaint)?;
        self.canary_seconds.insert(language.to_owned(), seconds);
        Ok(())
    }

    /// Returns how long the canary took. A language that has none takes no time.
    fn run_canary(&self, language: &str, memory_check: bool) -> Result<f64> {
        let Some((file, text)) = self.tools[language].toolchain().canary() else {
            return Ok(0.0);
        };
        let files = [BuildFile::source(&file, text)];
        let options = BuildOptions {
            memory_check,
            skip_warnings: true,
            ..BuildOptions::default()
        };
        let build = match self.compile(language, &files, &options)? {
            Compilation::Built(build) => build,
            Compilation::Failed(failure) => {
                return Err(failure.into_error("a trivial program does not compile"));
            }
        };
        let program = Program {
            build,
            file,
            main: "Canary".into(),
            own_files: Arc::default(),
        };
        let allowance = Allowance {
            seconds: MOST_CANARY_SECONDS,
            ..self.allowance(language)
        };
        let mut process = self.start_process(&Launch::new(&program, allowance))?;
        let Finished { output, ending, .. } = finish(&mut process, CANARY_LINE)?;
        if output != CANARY_LINE.as_bytes() || ending.exit != Exit::CLEAN {
            let printed = decode_output(&output) + &ending.errors;
            bail!("a trivial program fails ({:?}): {printed}", ending.exit);
        }
        Ok(process.seconds())
    }

    /// A language is started only if a submission or an answer needs it.
    pub fn has_tool(&self, language: &str) -> bool {
        self.tools.contains_key(language)
    }

    pub fn has_sandbox(&self) -> bool {
        self.workspace.confinement != Confinement::None
    }

    /// Whether ordinary runs may take any shortcut.
    pub fn may_run_warm(&self) -> bool {
        !self.workspace.is_fresh
    }

    /// Whether the ordinary runs of a build may be forks.
    pub fn forks(&self, build: &Build) -> bool {
        self.may_run_warm() && python::can_fork(&self.workspace, &self.tools[&build.language])
    }

    /// The assignment's limits for one run, with more time where the machine is slow.
    pub fn allowance(&self, language: &str) -> Allowance {
        let limits = self.workspace.limits;
        let canary_seconds = self.canary_seconds.get(language).unwrap_or(&0.0);
        Allowance {
            seconds: limits.seconds.max(CANARIES_IN_A_LIMIT * canary_seconds),
            per_turn: false,
            output_bytes: megabytes(limits.output_mb),
            terminal: true,
        }
    }

    /// Seconds that are enough for any program to start and do a little.
    pub fn seconds_to_start(&self, language: &str) -> f64 {
        SECONDS_TO_START + 2.0 * self.canary_seconds.get(language).unwrap_or(&0.0)
    }

    /// The program starts in the first file.
    pub fn compile(
        &self,
        language: &str,
        files: &[BuildFile],
        options: &BuildOptions,
    ) -> Result<Compilation> {
        let tool = &self.tools[language];
        let jvm = match &self.jvm {
            Some(jvm) if tool.toolchain().runs_on_jvm() => jvm,
            _ => return recipe::build(&self.workspace, tool, files, options),
        };
        let compilation = jvm.compile(&self.workspace, files, options)?;
        Ok(match compilation.outcome {
            CompilerOutcome::Compiled(folder) => Compilation::Built(Arc::new(Build {
                language: language.to_owned(),
                warnings: Vec::new(),
                flags: options.flags.clone(),
                has_sanitizer: false,
                folder,
                imports: Vec::new(),
                framework: compilation.framework,
                warm_classes: compilation.warm_classes,
                refusal: Refusals::default(),
            })),
            CompilerOutcome::Failed(failure) => Compilation::Failed(failure),
        })
    }

    /// Starts a new process for the program, or for a driver of it.
    pub(super) fn start_process(&self, launch: &Launch) -> Result<Process> {
        let build = &launch.program.build;
        let tool = &self.tools[&build.language];
        let mut builds = Vec::new();
        if launch.has_driver()
            && let Some(drivers) = self.jvm.as_ref().and_then(Jvm::drivers_folder)
        {
            builds.push(drivers);
        }
        if let Some(framework) = &build.framework {
            builds.extend(framework.class_path.iter().map(PathBuf::as_path));
        }
        builds.push(build.folder.path());
        if let Some(jvm) = self.jvm.as_ref().filter(|_| tool.toolchain().runs_on_jvm()) {
            builds.extend(jvm.libraries().iter().map(PathBuf::as_path));
        }
        let target = RunTarget {
            builds: &builds,
            file: &launch.program.file,
            main: launch.main(),
        };
        let folder = self.workspace.new_folder()?;
        let mut job = self.workspace.run_job(tool, &target, &folder)?;
        job.command.extend(launch.all_arguments());
        if let Some(framework) = &build.framework {
            framework.add_to(&mut job);
        }
        if launch.may_fork {
            python::let_run_fork(&self.workspace, tool, &mut job, launch);
        }
        if build.has_sanitizer {
            job.has_sanitizer = true;
            job.limits.memory_mb = job.limits.memory_mb.saturating_add(SANITIZER_MB);
            job.readable = Secrets::new(&[SYSTEM_DEBUG_FILES.into()]).grants(&job.readable);
        }
        working_files::place(launch.files, folder.path()).context("cannot copy a case's files")?;

        let connection = if launch.allowance.terminal && !launch.has_driver() {
            usual_connection(tool)
        } else {
            Connection::Pipes
        };
        let mut process = Process::start(
            &self.workspace.supervisors,
            &job,
            folder,
            connection,
            launch.allowance,
        )?;
        process.note_refusals_in(&build.refusal);
        Ok(process)
    }

    /// Starts a process that is no part of a session, and may outlast many of its runs.
    pub fn start_alone(&self, launch: &Launch) -> Result<Box<dyn Conversation>> {
        Ok(Box::new(self.start_process(launch)?))
    }

    /// Starts a warm JVM.
    pub(super) fn start_host(&self, build: &Build, is_only_for_trials: bool) -> Result<Host> {
        let jvm = self.jvm.as_ref().context("there is no warm JVM")?;
        jvm.start_host(
            &self.workspace,
            build.framework.as_ref(),
            is_only_for_trials,
        )
    }

    /// Starts a command that the instructor typed. It may read the files that its words name.
    pub fn start_command(
        &self,
        words: &[String],
        allowance: Allowance,
    ) -> Result<Box<dyn Conversation>> {
        let mut command = words.to_vec();
        let mut tools = self.tools.values();
        let tool = tools.find(|tool| tool.toolchain().run[0] == words[0]);
        if let Some(tool) = tool {
            command[0] = tool.tool.resolve(&words[0])?;
        }
        // The command runs in a scratch folder, where a relative path would lead nowhere.
        let mut named_paths = Vec::new();
        for word in &mut command {
            if Path::new(word).exists() {
                let path = std::path::absolute(&*word)?;
                *word = path.display().to_string();
                named_paths.push(path);
            }
        }
        let folder = self.workspace.new_folder()?;
        let limits = self.workspace.limits;
        let mut job = match tool {
            Some(tool) => self.workspace.tool_job(tool, command, &folder, limits),
            None => self.workspace.system_job(command, &folder, limits),
        };
        // A program that is found on the PATH is named too.
        if let Ok(program) = which::which_in(&job.command[0], job.environment.get("PATH"), "/") {
            named_paths.push(program);
        }
        job.readable
            .extend(self.workspace.grants_for_instructor(&named_paths));
        let connection = tool.map_or(Connection::Terminal, usual_connection);
        Ok(Box::new(Process::start(
            &self.workspace.supervisors,
            &job,
            folder,
            connection,
            allowance,
        )?))
    }
}

fn usual_connection(tool: &ConfinedTool) -> Connection {
    if tool.toolchain().terminal {
        Connection::Terminal
    } else {
        Connection::Pipes
    }
}
