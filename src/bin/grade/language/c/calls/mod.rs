//! The harness for calls in C and C++.
//!
//! The harness includes the student's file, so that functions and classes can be called with no
//! header, and keep their own lines. Each case becomes the body of a function. The linker starts
//! the program in the harness, and drops the student's own `main` with all else that is unused.

mod declarations;
pub mod errors;
mod scope;

use std::collections::BTreeSet;

use super::calls::scope::Scope;
use super::source::CFamily;
use crate::language::harness::{Harness, Subject};
use crate::model::BuildFile;
use crate::syntax::words;
use crate::text::regex;

const STEM: &str = "answer-key-calls";
const CASES_FILE: &str = "answer-key-cases.h";

const FLAGS: [&str; 3] = [
    "-Wl,--wrap=main",
    "-ffunction-sections",
    "-Wl,--gc-sections",
];

const C_HEADERS: &str = "assert.h ctype.h errno.h float.h limits.h math.h stdbool.h stddef.h \
    stdint.h stdio.h stdlib.h string.h";

const CPP_HEADERS: &str = "cassert cctype cfloat climits cstdint cstdio cstdlib cstring iostream \
    stdexcept string";

/// These take long to compile, so each is included only when a case has one of its words.
#[rustfmt::skip]
const CPP_HEADERS_ON_DEMAND: [(&str, &str); 20] = [
    ("algorithm", "all_of any_of binary_search copy count count_if equal fill find find_if \
        for_each is_sorted max_element min_element none_of reverse sort stable_sort transform"),
    ("array", "array"),
    ("cmath", "abs acos asin atan atan2 ceil cos exp fabs floor fmod hypot isinf isnan log log10 \
        log2 pow round sin sqrt tan trunc INFINITY M_PI NAN"),
    ("deque", "deque"),
    ("fstream", "fstream ifstream ofstream"),
    ("functional", "function greater"),
    ("iomanip", "quoted setfill setprecision setw"),
    ("limits", "numeric_limits"),
    ("list", "list"),
    ("map", "map multimap"),
    ("memory", "make_shared make_unique shared_ptr unique_ptr"),
    ("numeric", "accumulate iota"),
    ("queue", "priority_queue queue"),
    ("set", "multiset set"),
    ("sstream", "istringstream ostringstream stringstream"),
    ("stack", "stack"),
    ("tuple", "make_tuple tie tuple"),
    ("unordered_map", "unordered_map"),
    ("unordered_set", "unordered_set"),
    ("vector", "vector"),
];

pub fn harness(language: &CFamily, subject: &Subject, calls: &[&str]) -> Harness {
    let mut scope = Scope::new(language, subject.files);
    let cases = Cases::read(language, calls, &mut scope);
    scope.include_for(&cases.words);

    let mut start = String::new();
    for path in &scope.included {
        start += &format!("#include \"{path}\"\n");
    }
    start += &format!("#include \"{CASES_FILE}\"\n");
    let file = match language {
        CFamily::C => format!("{STEM}.c"),
        CFamily::Cpp => format!("{STEM}.cpp"),
    };
    let mut files = vec![
        BuildFile::source(&file, &start),
        BuildFile {
            is_compiled: false,
            ..BuildFile::source(CASES_FILE, &cases_text(language, &cases, &scope))
        },
    ];
    for given in subject.files {
        files.push(BuildFile {
            is_compiled: given.is_compiled && !scope.is_seen(&given.path),
            ..given.clone()
        });
    }

    let mut flags = Vec::from(FLAGS.map(String::from));
    // The compiler would work out `strlen("abc")` itself, and never call the student's `strlen`.
    for name in scope.names().intersection(&cases.words) {
        flags.push(format!("-fno-builtin-{name}"));
    }
    Harness {
        files,
        file,
        main: STEM.into(),
        flags,
        ..Harness::default()
    }
}

#[derive(Default)]
struct Cases {
    /// Each has blank lines in place of its `#include` lines, which cannot stand in a function.
    bodies: Vec<String>,
    /// Those lines, but for the ones that name the program's own files.
    includes: Vec<String>,
    /// The names that the bodies use.
    words: BTreeSet<String>,
}

impl Cases {
    fn read(language: &CFamily, calls: &[&str], scope: &mut Scope) -> Self {
        let include = regex!(r#"(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]"#);
        let mut cases = Self::default();
        for call in calls {
            for found in include.captures_iter(call) {
                let line = found[0].to_owned();
                if !scope.include_path(&found[1]) && !cases.includes.contains(&line) {
                    cases.includes.push(line);
                }
            }
            let body = include.replace_all(call, "").into_owned();
            let function = format!("int body() {{\n{body}\n}}");
            match language.parse(&function) {
                Some(parsed) => {
                    let names = parsed.tokens.iter().filter(|token| token.is_word());
                    cases.words.extend(names.map(|token| token.text.to_owned()));
                }
                None => cases.words.extend(words(&body).map(str::to_owned)),
            }
            cases.bodies.push(body);
        }
        cases
    }
}

/// All of the harness that follows the student's code.
fn cases_text(language: &CFamily, cases: &Cases, scope: &Scope) -> String {
    let mut text = include_str!("c_warnings.h").to_owned();
    if !cases.bodies.is_empty() {
        text += &standard_includes(language, cases, scope);
    }
    let mut opening = String::new();
    match language {
        // C would call a function of the wrong type, where its file leaves the header out.
        CFamily::C => {
            for prototype in scope.unseen_prototypes(&cases.words) {
                text += &format!("{}\n", prototype.text);
            }
        }
        // The student's own `swap` or `stack` has to hide the standard one.
        CFamily::Cpp => {
            opening += "using namespace std;\n";
            for name in scope.names().intersection(&cases.words) {
                opening += &format!("using ::{name};\n");
            }
        }
    }
    let mut functions = String::new();
    for (index, body) in cases.bodies.iter().enumerate() {
        text += &format!(
            "static int answer_key_case_{index}(int argc, char **argv) {{\n{opening}{{\n\
             #line 1 \"case.call\"\n{body}\n}}\nreturn 0;\n}}\n"
        );
        functions += &format!("answer_key_case_{index}, ");
    }
    text + &include_str!("c_main.h").replace("CASE_FUNCTIONS, ", &functions)
}

/// They come after the student's code, which must not lean on them. The student's names are put
/// aside meanwhile, since a program is free to use the names of a header that it does not include.
fn standard_includes(language: &CFamily, cases: &Cases, scope: &Scope) -> String {
    let mut before = String::new();
    let mut after = String::new();
    let macros = scope.macros();
    let mut own_names = macros.clone();
    // In C++, a name such as `size` may be a member of a standard class too, which has to keep it.
    if matches!(language, CFamily::C) {
        own_names.extend(scope.names());
    }
    for name in own_names.iter().filter(|name| !name.starts_with('_')) {
        before += &format!("#pragma push_macro(\"{name}\")\n#undef {name}\n");
        if !macros.contains(name) {
            before += &format!("#define {name} answer_key_standard_{name}\n");
        }
        after += &format!("#pragma pop_macro(\"{name}\")\n");
    }
    let mut includes = String::new();
    for header in standard_headers(language, &cases.words) {
        includes += &format!("#include <{header}>\n");
    }
    for line in &cases.includes {
        includes += &format!("{line}\n");
    }
    before + &includes + &after
}

fn standard_headers(language: &CFamily, used: &BTreeSet<String>) -> Vec<&'static str> {
    if matches!(language, CFamily::C) {
        return C_HEADERS.split(' ').collect();
    }
    let mut headers: Vec<&str> = CPP_HEADERS.split(' ').collect();
    for (header, names) in CPP_HEADERS_ON_DEMAND {
        if names.split(' ').any(|name| used.contains(name)) {
            headers.push(header);
        }
    }
    headers
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The text of the harness's first file, and the files that are named to the compiler.
    fn built(sources: &[(&str, &str)], call: &str) -> (String, Vec<String>) {
        let mut files = Vec::new();
        for (path, text) in sources {
            files.push(BuildFile {
                is_compiled: path.ends_with(".c"),
                ..BuildFile::source(path, text)
            });
        }
        let subject = Subject {
            all_calls: &[],
            needs: &Default::default(),
            files: &files,
            main: "own",
            solution_main: "own",
        };
        let files = harness(&CFamily::C, &subject, &[call]).files;
        let start = String::from_utf8(files[0].bytes.clone()).unwrap();
        let compiled = files.into_iter().filter(|file| file.is_compiled);
        (start, compiled.map(|file| file.path).collect())
    }

    #[test]
    fn a_header_with_no_guard_is_included_once() {
        let sources = [
            ("own.c", "#include \"lib/../a.h\"\n"),
            ("a.h", "struct a { int x; }; int f(void);"),
            ("a.c", "int f(void) { return 1; }"),
        ];
        let (start, compiled) = built(&sources, "#include \"a.h\"\nf();");
        assert_eq!(start.matches("#include").count(), 2, "{start}");
        assert_eq!(compiled, ["answer-key-calls.c", "a.c"]);
    }

    #[test]
    fn a_file_is_included_when_only_it_declares_what_is_called() {
        let sources = [
            ("own.c", "int f(void) { return 1; }"),
            ("more.c", "double g(void) { return 2; }"),
            ("pasted.h", "int f(void);"),
        ];
        let (start, compiled) = built(&sources, "f(); g();");
        assert!(start.contains("more.c") && !start.contains("pasted.h"));
        assert_eq!(compiled, ["answer-key-calls.c"]);
    }
}
