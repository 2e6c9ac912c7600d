//! The harness for calls in Java.
//!
//! Each case becomes a class of its own, and one more class runs the case that its argument names.
//! They print their records through the classes in this folder. The student's files are
//! compiled as they are, except that their calls of `System.exit` are recorded first.

mod case_class;
mod exits;
mod misfits;
mod snippets;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::members::calls_by_method;
use super::runtime::JavaRuntime;
use super::source::outline;
use crate::language::harness::{Harness, Subject};
use crate::language::messages::first_compiler_message;
use crate::model::{BuildFile, CallError};
use crate::text::{decode, regex};
use case_class::{Callee, case_class};
use exits::with_exits_redirected;

const MAIN: &str = "AnswerKeyCalls";
const PROMPT: &str = "AnswerKeyPrompt";
const VALUES: &str = "AnswerKeyValues";
const VARIABLES: &str = "AnswerKeyVariables";

/// The part of a harness that is always the same.
pub const JAVA_RUNTIME: JavaRuntime = JavaRuntime {
    classes: &[
        (PROMPT, include_str!("AnswerKeyPrompt.java")),
        (VALUES, include_str!("AnswerKeyValues.java")),
    ],
    stub: include_str!("stub/AnswerKeyPrompt.java"),
};
const VARIABLES_SOURCE: &str = include_str!("AnswerKeyVariables.java");

const METHODS_THAT_PRINT: [&str; 3] = ["print", "printf", "println"];

pub fn harness(subject: &Subject, calls: &[&str]) -> Option<Harness> {
    let mut files = vec![source(MAIN, &main_class(calls.len()))];
    files.extend_from_slice(subject.files);
    if !calls.is_empty() {
        redirect_exits(&mut files);
        files.extend(case_files(subject, calls));
    }
    Some(Harness {
        file: files[0].path.clone(),
        files,
        main: MAIN.to_owned(),
        flags: Vec::new(),
        ..Harness::default()
    })
}

/// Each case is a file of its own, so each error says which case it is in.
pub fn rejected(compiler_output: &str) -> BTreeMap<usize, String> {
    let mut rejected = BTreeMap::new();
    for error in
        regex!(r"(?m)^AnswerKeyCase(\d+)\.java:\d+: error: ").captures_iter(compiler_output)
    {
        if let Ok(index) = error[1].parse() {
            let rest = &compiler_output[error.get_match().start()..];
            rejected
                .entry(index)
                .or_insert_with(|| first_compiler_message(rest));
        }
    }
    rejected
}

pub fn explain(subject: &Subject, compiler_output: &str) -> Option<CallError> {
    misfits::misfit(compiler_output, &source_texts(subject)).map(CallError::Java)
}

fn source(class: &str, text: &str) -> BuildFile {
    BuildFile::source(&format!("{class}.java"), text)
}

fn source_texts(subject: &Subject) -> Vec<String> {
    let compiled = subject.files.iter().filter(|file| file.is_compiled);
    compiled.map(|file| decode(&file.bytes).0).collect()
}

fn case_name(index: usize) -> String {
    format!("AnswerKeyCase{index}")
}

fn main_class(case_count: usize) -> String {
    let mut body = String::new();
    for index in 0..case_count {
        let run = format!("{PROMPT}.start(); {}.run$();", case_name(index));
        let _ = writeln!(body, "if (arguments[0].equals(\"{index}\")) {{ {run} }}");
    }
    let main = "public static void main(java.lang.String[] arguments)";
    format!("public final class {MAIN} {{\n{main} {{\n{body}}}\n}}\n")
}

fn redirect_exits(files: &mut [BuildFile]) {
    for file in files {
        if file.is_compiled
            && let Some(text) = with_exits_redirected(&decode(&file.bytes).0, PROMPT)
        {
            file.bytes = text.into_bytes();
        }
    }
}

/// The class for each case, and those that these use.
fn case_files(subject: &Subject, calls: &[&str]) -> Vec<BuildFile> {
    let texts = source_texts(subject);
    let callee = Callee {
        main: subject.main,
        missing_classes: missing_classes(subject, &texts),
        printing_methods: printing_methods(&texts),
    };
    let mut files = JAVA_RUNTIME.sources();
    let mut has_variables = false;
    for (index, text) in calls.iter().enumerate() {
        let class = case_class(&case_name(index), text, &callee);
        has_variables |= class.contains(VARIABLES);
        files.push(source(&case_name(index), &class));
    }
    if has_variables {
        files.push(source(VARIABLES, VARIABLES_SOURCE));
    }
    files
}

fn missing_classes<'a>(subject: &Subject<'a>, texts: &[String]) -> BTreeSet<&'a str> {
    let mut missing: BTreeSet<&str> = subject.needs.iter().map(String::as_str).collect();
    missing.retain(|name| name.starts_with(char::is_uppercase));
    for text in texts {
        let outline = outline(text);
        for name in outline.definitions.iter() {
            missing.remove(name);
        }
        for class in &outline.classes {
            missing.remove(class.as_str());
        }
    }
    missing
}

/// The names of the methods and constructors that print, or that call one that does.
fn printing_methods(texts: &[String]) -> BTreeSet<String> {
    let methods = calls_by_method(texts.iter().map(String::as_str));
    let mut printing = BTreeSet::from(METHODS_THAT_PRINT.map(String::from));
    loop {
        let known = printing.len();
        for (name, calls) in &methods {
            if !calls.is_disjoint(&printing) {
                printing.insert(name.clone());
            }
        }
        if printing.len() == known {
            return printing;
        }
    }
}
