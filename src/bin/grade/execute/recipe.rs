//! All the steps from source files to a build, in any language that does not run on the JVM.
//!
//! The flags are settled first, with what a memory check adds. If the compiler then rejects the
//! files, the toolchain's fallbacks are tried. A second pass over a good build finds its warnings,
//! so that asking for those can never change the program.

use std::sync::Arc;

use anyhow::Result;

use super::compiler::{self, CompileFailure, CompilerOutcome};
use super::ending::Refusals;
use super::precompiled::Precompiled;
use super::program::{Build, Compilation};
use super::workspace::{ConfinedTool, Workspace};
use super::{python, runtime_objects};
use crate::language::{Toolchain, compiler_warnings, count_errors, memory_check};
use crate::model::{BuildFile, BuildOptions, CompilerWarning};
use crate::text::regex;

/// Flags that start so could hide a warning, or stop the pass that looks for them.
const NOT_FOR_WARNINGS: [&str; 5] = ["-W", "-w", "-O", "-pedantic", "-fsanitize"];

struct Recipe<'a> {
    workspace: &'a Workspace,
    tool: &'a ConfinedTool,
    files: Vec<BuildFile>,
    flags: Vec<String>,
}

/// How a compilation ended, and which flags of a fallback it took.
struct Attempt {
    outcome: CompilerOutcome,
    fallback_flags: Vec<String>,
}

/// The program starts in the first file.
pub fn build(
    workspace: &Workspace,
    tool: &ConfinedTool,
    files: &[BuildFile],
    options: &BuildOptions,
) -> Result<Compilation> {
    let toolchain = tool.toolchain();
    let mut recipe = Recipe {
        workspace,
        tool,
        files: files.to_vec(),
        flags: options.flags.clone(),
    };
    recipe.files.retain(|file| !tool.has_in_library(file));
    if recipe.flags.is_empty() {
        recipe.flags.clone_from(&toolchain.default_flags);
    }
    if checks_memory(toolchain, options) {
        recipe.files.extend(memory_check::runtime_files());
        recipe.flags.extend(memory_check::FLAGS.map(String::from));
    }
    runtime_objects::replace_sources(workspace, tool, &mut recipe.files, &recipe.flags);

    let header = Precompiled::for_files(workspace, tool, files, &recipe.flags);
    // A trial is given the flags that the program needed, and expects some of its changes to fail.
    let attempt = if options.is_trial {
        recipe.compile(Vec::new(), header.as_ref())?
    } else {
        recipe.compile_with_fallbacks(header.as_ref())?
    };
    let folder = match attempt.outcome {
        CompilerOutcome::Compiled(folder) => folder,
        CompilerOutcome::Failed(failure) => return Ok(Compilation::Failed(failure)),
    };
    let mut flags = [&attempt.fallback_flags[..], &options.flags].concat();
    let mut warnings = Vec::new();
    if !toolchain.warn.is_empty() && !options.skip_warnings {
        warnings = find_warnings(workspace, tool, files, &flags)?;
    }
    if toolchain.is_c_family() && options.memory_check {
        flags.extend(memory_check::FLAGS_TO_REPEAT.map(String::from));
    }
    let mut words = toolchain.compile.iter().chain(&recipe.flags);
    Ok(Compilation::Built(Arc::new(Build {
        language: toolchain.name.clone(),
        warnings,
        flags,
        has_sanitizer: words.any(|word| memory_check::is_sanitizer_flag(word)),
        folder,
        imports: options.imports.clone(),
        framework: None,
        warm_classes: None,
        refusal: Refusals::default(),
    })))
}

fn find_warnings(
    workspace: &Workspace,
    tool: &ConfinedTool,
    files: &[BuildFile],
    flags: &[String],
) -> Result<Vec<CompilerWarning>> {
    let mut harmless = flags.to_vec();
    harmless.retain(|flag| is_fit_for_warnings(flag));
    // The header has to suit the command's own flags too. `-S` only says where the compiler stops.
    let mut all_flags = [&tool.toolchain().warn[..], &harmless].concat();
    all_flags.retain(|word| word.starts_with('-') && word != "-S");
    let header = Precompiled::for_files(workspace, tool, files, &all_flags);
    let printed = compiler::run_warning_pass(workspace, tool, files, &harmless, |job| {
        if let Some(header) = header {
            header.add_to(job);
        }
    })?;
    Ok(compiler_warnings(&printed))
}

fn is_fit_for_warnings(flag: &str) -> bool {
    flag.starts_with("-Wno-error") || !NOT_FOR_WARNINGS.iter().any(|it| flag.starts_with(it))
}

/// An instructor may also ask for the sanitizer by its own flag.
pub fn checks_memory(toolchain: &Toolchain, options: &BuildOptions) -> bool {
    let mut words = toolchain.compile.iter().chain(&options.flags);
    let is_asked_for = options.memory_check || words.any(|word| memory_check::needs_runtime(word));
    toolchain.is_c_family() && is_asked_for
}

/// An older GCC or Clang does not know a newer standard, and then finds no errors in the source.
fn refuses_a_flag(output: &str) -> bool {
    regex!(r"(?m)^(\S+: )?error: (unrecognized command.line option|invalid value)").is_match(output)
}

impl Recipe<'_> {
    fn compile_with_fallbacks(&self, header: Option<&Precompiled>) -> Result<Attempt> {
        let mut best = self.compile(Vec::new(), header)?;
        // The messages have to be those that the student gets, with no folder of ours in them.
        if header.is_some()
            && let CompilerOutcome::Failed(CompileFailure::Rejected(_)) = best.outcome
        {
            best = self.compile(Vec::new(), None)?;
        }
        for fallback in &self.tool.toolchain().fallbacks {
            let CompilerOutcome::Failed(CompileFailure::Rejected(output)) = &best.outcome else {
                break;
            };
            if !fallback.may_help(&self.flags, output) {
                continue;
            }
            let next = self.compile(fallback.added_to(&best.fallback_flags), None)?;
            // With fewer errors, it is nearer to what the student's own compiler said.
            let is_better = match &next.outcome {
                CompilerOutcome::Compiled(_) => true,
                CompilerOutcome::Failed(CompileFailure::Rejected(next_output)) => {
                    count_errors(next_output) < count_errors(output) && !refuses_a_flag(next_output)
                }
                CompilerOutcome::Failed(CompileFailure::PastLimit(_)) => false,
            };
            if is_better {
                best = next;
            }
        }
        Ok(best)
    }

    fn compile(
        &self,
        fallback_flags: Vec<String>,
        header: Option<&Precompiled>,
    ) -> Result<Attempt> {
        let options = BuildOptions {
            flags: [&fallback_flags[..], &self.flags].concat(),
            ..BuildOptions::default()
        };
        let (workspace, tool) = (self.workspace, self.tool);
        let outcome = compiler::compile_with(workspace, tool, &self.files, &options, |job| {
            if !workspace.is_fresh {
                python::let_compiler_fork(workspace, tool, job);
            }
            if let Some(header) = header {
                header.add_to(job);
            }
        })?;
        Ok(Attempt {
            outcome,
            fallback_flags,
        })
    }
}
