//! What instructors and students are told about a kit. The runners word their own verdicts.

use super::{Kit, LeftOut, Omission};
use crate::assignment::Check;
use crate::intake::kit_files::FOLDER;
use crate::model::{Entry, Input};
use crate::text::{count, list};

const MOST_FILES_NAMED: usize = 12;

/// A student's computer may be slower than the grader's, and has no sandbox to measure with.
const LIMITS: &str = "the exact limits on time and memory";

/// One line for each thing that the grader judges and the kit does not.
pub fn left_out(all: &[LeftOut]) -> Vec<String> {
    let mut lines = Vec::from_iter(all.iter().map(line));
    lines.push(LIMITS.to_owned());
    lines
}

fn line(left_out: &LeftOut) -> String {
    let what = omission(&left_out.what);
    match &left_out.exercise {
        Some(exercise) => format!("{exercise}: {what}"),
        None => what,
    }
}

fn omission(what: &Omission) -> String {
    match what {
        Omission::HiddenCases(number) => count(number, "hidden case"),
        Omission::SuiteTests(number) => format!("{} of its test suite", count(number, "test")),
        Omission::Game => "all of it, because a referee plays the game".into(),
        Omission::Judge => "all of it, because a judge program reads the output".into(),
        Omission::Interactor => "all of it, because another program talks to it".into(),
        Omission::Check(name) => {
            format!("the check \"{name}\", which compares in a way that the kit does not know")
        }
        Omission::EndingAlone => {
            "how the program ends, since an empty program would pass that alone".into()
        }
        Omission::MemoryCheck => "the memory check, which finds leaks and invalid accesses".into(),
        Omission::Rules => "the rules about what the code has to use, or may not".into(),
        Omission::Unchecked => "the requirements that a person checks by reading".into(),
        Omission::Readme => "the README".into(),
        Omission::Language(name) => {
            format!("programs in `{name}`, which the assignment builds in a way of its own")
        }
    }
}

/// What a failed case is called, as in `Case "zero" (which tests "division")`.
pub fn heading(case: &str, check: &Check) -> String {
    if check.implicit || check.name == case {
        return format!("Case \"{case}\"");
    }
    format!("Case \"{case}\" (which tests \"{}\")", check.name)
}

/// What a program is given in a case, as titles and texts. A runner shows those that are not empty.
pub fn given(input: &Input, typed: &str, check: &Check) -> [(&'static str, String); 4] {
    let arguments = shlex::try_join(input.arguments.iter().map(String::as_str));
    let paths = Vec::from_iter(input.files.iter().map(|file| file.path.as_str()));
    let calls = match &input.entry {
        Entry::Calls(text) => text.as_str(),
        _ => "",
    };
    let input_title = if check.views[0].driver.is_empty() {
        "The input:"
    } else {
        "A test driver calls your class as these lines say:"
    };
    [
        ("The arguments:", arguments.unwrap_or_default()),
        ("The files in its folder:", paths.join("\n")),
        ("The calls:", calls.to_owned()),
        (input_title, typed.to_owned()),
    ]
}

fn bullets(lines: impl IntoIterator<Item = String>) -> String {
    let bullets = lines.into_iter().map(|line| format!("  - {line}\n"));
    bullets.collect()
}

pub fn nothing_to_check(all: &[LeftOut]) -> String {
    let reasons = bullets(all.iter().map(line));
    let reasons = reasons.trim_end();
    format!("a kit would have no case to check, since it leaves out:\n{reasons}")
}

/// For the instructor, once the zip is written.
pub fn summary(kit: &Kit) -> String {
    let cases = count(kit.cases, "visible case");
    let mut text = format!("It holds {cases}, with the answers.\n");
    if !kit.shown_files.is_empty() {
        let files = list(&kit.shown_files, MOST_FILES_NAMED);
        text += &format!("Students can also read these in it: {files}.\n");
    }
    text + "It does not check:\n" + &bullets(left_out(&kit.left_out))
}

/// What the instructor does with the zip.
pub fn steps(kit: &Kit, zip: &str) -> Vec<String> {
    let commands = kit.commands.join("`, or for Java `");
    vec![
        format!("Give {zip} to your students. They unpack it beside their files."),
        format!("They run `{commands}`."),
        "Export it again whenever you change the cases.".to_owned(),
    ]
}

/// The page of help in the kit itself.
pub fn about(title: &str, commands: &[String], all: &[LeftOut]) -> String {
    let first = &commands[0];
    let commands = commands.join("\n\nor, if you write in Java,\n\n    ");
    let left_out = bullets(left_out(all));
    format!(
        "Self-check for {title}\n\n\
         Unpack the whole zip in the folder that holds your own files. The folder\n\
         {FOLDER} has to stay beside the file that you run. Then open a terminal\n\
         there, and run\n\n    {commands}\n\n\
         It builds and runs copies of your files, and shows where your answers first\n\
         differ from the right ones. To run one case and see all of it, add its name:\n\n    \
         {first} NAME\n\n\
         It does not change your files, and it does not hand anything in.\n\
         It gives no grade, and it does not check:\n\n{left_out}"
    )
}
