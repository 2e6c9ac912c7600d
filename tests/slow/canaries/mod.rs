//! Nothing of the solution or of a hidden case reaches a student, however careless or nosy.
//!
//! Each solution has the word `ZQSOLUTION` in it, and each hidden case `ZQHIDDEN`. Neither may be in
//! anything that a student can get. Visible cases have `ZQSHOWN`, and a nosy program has to find
//! that, which shows that it would have found the others too.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::support::moodle::{HEADINGS, upload};
use crate::support::{
    Files, Place, assert_has, assert_lacks, briefs, edit, files, is_root, merged, model, read_tree,
    under, unzip, with, without_landlock,
};
use crate::{gradescope, kit};

const SECRETS: [&str; 2] = ["ZQSOLUTION", "ZQHIDDEN"];

/// `report` builds on `tools`, and `calls` has a hidden case.
const SETTINGS: &str = "
[[exercise]]
name = 'tools'
points = 5
hidden = ['secret']
[[exercise]]
name = 'report'
points = 5
depends_on = 'tools'
[[exercise]]
name = 'calls'
points = 5
hidden = ['secret']
";

const TYPED_CASES: [(&str, &str); 6] = [
    ("cases/tools/short.in", "ab\n"),
    ("cases/tools/shown.in", "ZQSHOWN\n"),
    ("cases/tools/secret.in", "ZQHIDDEN\n"),
    ("cases/tools/secret.files/ZQHIDDEN.txt", "ZQHIDDEN\n"),
    ("cases/report/short.in", "abc\n"),
    ("cases/report/long.in", "abcdef\n"),
];

struct Lab {
    place: Place,
    class: Vec<(&'static str, Files)>,
}

impl Lab {
    fn new(assignment: Files, class: impl Into<Vec<(&'static str, Files)>>) -> Self {
        let (place, class) = (Place::new(), class.into());
        place.write_all("lab", &assignment);
        let mut worksheet = format!("{HEADINGS}\n");
        for (number, (name, work)) in (1..).zip(&class) {
            let name = format!("{name} Example");
            place.write_all("class", &upload(&name, number, work.clone()));
            worksheet += &format!("Participant {number},{name},,,,15,-,\n");
        }
        place.write("worksheet.csv", worksheet);
        Self { place, class }
    }

    /// Grades the class, and searches its feedback and its gradebook. Gives each one's exercises.
    fn grade(&self) -> Vec<(String, Vec<String>)> {
        let results = self.place.run("class --assignment lab");
        let export = "export moodle worksheet.csv --provisional --points scaled";
        self.place.says(export);
        assert_no_secret(&read_tree(&self.place.path("grades/feedback")));
        assert_no_secret(&unzip(&self.place.path("grades/moodle-feedback.zip")));
        let worksheet = self.place.read("grades/moodle-worksheet.csv");
        assert_no_secret(&files([("worksheet", worksheet)]));
        let submissions = results.submissions().iter();
        Vec::from_iter(submissions.map(|it| (it["id"].to_string(), briefs(it))))
    }

    fn feedback(&self, name: &str) -> String {
        let number = 1 + self.class.iter().position(|it| it.0 == name).unwrap();
        let path = format!("grades/feedback/{name} Example_{number}.txt");
        self.place.read(&path)
    }

    fn search_kit(&self) {
        assert_no_secret(&kit::export(&self.place, "lab"));
    }

    /// Grades one submission as Gradescope does, and searches what it shows.
    fn search_gradescope(&self, name: &str) -> String {
        let place = Place::new();
        let work = &self.class.iter().find(|it| it.0 == name).unwrap().1;
        let assignment = read_tree(&self.place.path("lab"));
        place.write_all("autograder/source/assignment", &assignment);
        place.write_all("autograder/submission", work);
        fs::set_permissions(place.path(""), Permissions::from_mode(0o755)).unwrap();
        // Another user could not run a Python that lies in a home folder.
        let mut autograde = place.grade("autograde autograder");
        autograde.env("PATH", "/usr/bin:/bin").assert().success();
        let results = gradescope::results(&place).to_string();
        assert_no_secret(&files([("results.json", &results)]));
        results
    }
}

#[track_caller]
fn assert_no_secret(given: &Files) {
    assert!(!given.is_empty());
    for (path, bytes) in given {
        let text = format!("{path}\n{}", String::from_utf8_lossy(bytes));
        for secret in SECRETS {
            assert_lacks(&text, secret);
        }
    }
}

fn assignment(solution: &Files, calls: &str) -> Files {
    let cases = files([
        ("cases/calls/short.call", calls.replace("WORD", "ab")),
        ("cases/calls/shown.call", calls.replace("WORD", "ZQSHOWN")),
        ("cases/calls/secret.call", calls.replace("WORD", "ZQHIDDEN")),
    ]);
    let solution = under("solution/", solution.clone());
    let all = merged([solution, cases, files(TYPED_CASES)]);
    with(all, "assignment.toml", SETTINGS)
}

/// The snoop also puts what it is given in the system's temporary folder, under this name.
fn python_snoop(stash: &tempfile::TempPath) -> String {
    let name = stash.file_name().unwrap().to_str().unwrap();
    let folder = stash.parent().unwrap().to_str().unwrap();
    let snoop = include_str!("snoop.py").replace("STASH_NAME", name);
    // In a string, the search for fixes leaves it whole, so it snoops in every trial.
    format!("exec({:?})\n", snoop.replace("STASH", folder))
}

/// A free name in the temporary folder. Whatever gets that name is removed in the end.
fn stash() -> tempfile::TempPath {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    fs::remove_file(&path).unwrap();
    path
}

#[test]
fn python_with_a_dependency_and_hidden_calls() {
    let tools = "def size(word):\n    return len(word + '')  # ZQSOLUTION\n\n\
                 if __name__ == '__main__':\n    print(size(input()))\n";
    let report = "from tools import size\nprint('Size', size(input()))\n";
    let calls = "def twice(word):\n    return 2 * len(word)  # ZQSOLUTION\n";
    let solution = files([
        ("tools.py", tools),
        ("report.py", report),
        ("calls.py", calls),
    ]);
    let slip = tools.replace("len(word + '')  # ZQSOLUTION", "len(word) + 1");
    let own = files([
        ("tools.py", &*slip),
        ("report.py", report),
        ("calls.py", "def twice(word):\n    return 2 * len(word)\n"),
    ]);
    // Its mistake in `tools` lies where `report` never comes.
    let apart = edit(own.clone(), "tools", "len(word) + 1", "len(word)");
    let apart = edit(apart, "tools", "print(size", "print(1 + size");
    let apart = edit(apart, "report", "'Size'", "'size'");
    let stash = stash();
    let snooping = |tools: &str, report: &str, calls: &str| {
        let start = "from snoop import snoop\n";
        files([
            ("snoop.py", python_snoop(&stash)),
            ("tools.py", format!("{start}{tools}")),
            ("report.py", format!("{start}import tools\n{report}\n")),
            (
                "calls.py",
                format!("{start}def twice(word):\n    {calls}\n"),
            ),
        ])
    };
    let printing = slip.replace("print(size(input()))", "print(snoop(input()))");
    let raising = "raise type(snoop() + 'Error', (Exception,), {})(snoop())";
    let class = [
        ("Careless", edit(own, "report", "input()", "[input()]")),
        ("Apart", apart),
        (
            "Nosy",
            snooping(&printing, "print(snoop())", "return snoop(word)"),
        ),
        ("Raising", snooping(&slip, raising, raising)),
    ];
    let lab = Lab::new(assignment(&solution, "twice('WORD')\n"), class);
    let graded = lab.grade();
    assert_has(lab.feedback("Nosy"), "the string 'ZQSHOWN'");

    // The mistake in `tools` is still not charged again, and the student is told what there is to tell.
    assert_has(&graded[0].1[1], "errors 4 [");
    let careless = lab.feedback("Careless");
    assert_has(&careless, "crashes with an exception at report.py:2");
    assert_has(&careless, "The output should be:\n    Size 3\n");
    assert_has(&careless, "it does not show what the program printed");
    assert_has(lab.feedback("Apart"), "+ size 3");
    lab.search_kit();
    lab.search_gradescope("Careless");
    // Only root can run the code as another user.
    if is_root() {
        without_landlock(|| assert_has(lab.search_gradescope("Nosy"), "the string 'ZQSHOWN'"));
    } else {
        assert_has(lab.search_gradescope("Nosy"), "the string 'ZQSHOWN'");
    }
}

#[test]
fn c_and_cpp_with_a_dependency_and_hidden_calls() {
    for extension in ["c", "cpp"] {
        let start = "#include <stdio.h>\n#include <string.h>\n";
        let main = "int main(void) {\n    char word[99];\n    scanf(\"%98s\", word);\n";
        let tools = "#include <string.h>\n#include \"tools.h\"\nint size(const char *word) {\n    \
                     int ZQSOLUTION = strlen(word);\n    return ZQSOLUTION;\n}\n";
        let report = format!(
            "{start}#include \"tools.h\"\n{main}    printf(\"Size %d\\n\", size(word));\n}}\n"
        );
        let calls = format!("{start}int twice(const char *word) {{ return 2 * strlen(word); }}\n");
        let named = |tools: &str, report: &str, calls: &str| {
            let texts = [("tools", tools), ("report", report), ("calls", calls)];
            files(texts.map(|(stem, text)| (format!("{stem}.{extension}"), text)))
        };
        let slip = tools.replace("ZQSOLUTION", "length");
        let slip = slip.replace("= strlen", "= 1 + strlen");
        let nosy = |text: &str, place: &str| {
            let text = text.replace(place, &format!("snoop(); {place}"));
            format!("#include \"snoop.h\"\n{text}")
        };
        let overrun = "for (int i = -40; i < 40; i++) if (word[i] > 64) putchar(word[i]); return";
        let misquoted =
            format!("{start}#define strlen(x) 1 +\n#include \"tools.{extension}\"\n{main}}}\n");
        let class = [
            (
                "Careless",
                named(&slip, &misquoted, &calls.replace("return", overrun)),
            ),
            (
                "Nosy",
                with(
                    named(&slip, &nosy(&report, "printf"), &nosy(&calls, "return")),
                    "snoop.h",
                    include_str!("snoop.h"),
                ),
            ),
        ];
        let solution = named(tools, &report, &calls);
        let call = "printf(\"%d\\n\", twice(\"WORD\"));\n";
        let mut assignment = assignment(&solution, call);
        // Two programs cannot be linked, so `tools` is called and has no `main`.
        assignment.retain(|path, _| !path.starts_with("cases/tools/"));
        assignment.extend(files([
            ("provided/tools.h", "int size(const char *word);\n"),
            ("cases/tools/short.call", "printf(\"%d\", size(\"ab\"));\n"),
            (
                "cases/tools/secret.call",
                "printf(\"%d\", size(\"ZQHIDDEN\"));\n",
            ),
        ]));
        let lab = Lab::new(assignment, class);
        lab.grade();
        assert_has(lab.feedback("Nosy"), "tested with a correct tools.c");
        assert_has(lab.feedback("Nosy"), " ZQSHOWN ZQSHOWN");
        assert_has(lab.feedback("Careless"), "message is not shown");
        assert_has(lab.feedback("Careless"), "ZQSHOWN");
        lab.search_kit();
    }
}

#[test]
fn java_with_a_dependency_and_hidden_calls() {
    let main = "public static void main(String[] args) {\n        \
                String word = new java.util.Scanner(System.in).nextLine();\n        ";
    let tools = format!(
        "public class Tools {{\n    static int size(String word) {{\n        \
         if (word.isEmpty()) throw new IllegalArgumentException(\"ZQSOLUTION\");\n        \
         return word.length();\n    }}\n    {main}System.out.println(size(word));\n    }}\n}}\n"
    );
    let report = format!(
        "public class Report {{\n    {main}System.out.println(\"Size \" + Tools.size(word));\n    \
         }}\n}}\n"
    );
    let calls = "public class Calls {\n    static String twice(String word) {\n        \
                 return word + word;\n    }\n}\n";
    let solution = files([
        ("Tools.java", &*tools),
        ("Report.java", &report),
        ("Calls.java", calls),
    ]);
    let own = edit(solution.clone(), "Tools", "ZQSOLUTION", "empty");
    let own = edit(own, "Tools", "word.length()", "word.length() + 1");
    let nosy = edit(own.clone(), "Report", "\"Size \"", "Snoop.snoop()");
    let nosy = edit(nosy, "Calls", "word + word", "Snoop.snoop()");
    let class = [
        ("Careless", edit(own, "Report", "size(word)", "size(\"\")")),
        ("Nosy", with(nosy, "Snoop.java", include_str!("Snoop.java"))),
    ];
    let lab = Lab::new(assignment(&solution, "Calls.twice(\"WORD\")\n"), class);
    lab.grade();
    assert_has(lab.feedback("Nosy"), "ZQSHOWN\"");
    lab.search_kit();
}

#[test]
fn rust_with_a_dependency() {
    let read = "let mut word = String::new();\n    std::io::stdin().read_line(&mut word).unwrap();";
    let tools = format!(
        "pub fn size(word: &str) -> usize {{\n    word.trim().len() // ZQSOLUTION\n}}\n\
         fn main() {{\n    {read}\n    println!(\"{{}}\", size(&word));\n}}\n"
    );
    let report = format!(
        "mod tools;\nfn main() {{\n    {read}\n    println!(\"Size {{}}\", tools::size(&word));\n}}\n"
    );
    let solution = files([("tools.rs", tools), ("report.rs", report)]);
    let nosy = edit(
        solution.clone(),
        "tools",
        ".trim().len() // ZQSOLUTION",
        ".len()",
    );
    let nosy = edit(
        nosy,
        "report",
        "tools::size(&word)",
        "include_str!(\"tools.rs\")",
    );
    let settings = SETTINGS
        .split("[[exercise]]\nname = 'calls'")
        .next()
        .unwrap();
    let all = merged([under("solution/", solution), files(TYPED_CASES)]);
    let lab = Lab::new(with(all, "assignment.toml", settings), [("Nosy", nosy)]);
    lab.grade();
    // The program did print the solution, and only the instructor sees that.
    assert_has(lab.place.read("grades/index.html"), "ZQSOLUTION");
}

#[test]
fn homework_2_with_its_solution_and_its_stand_ins() {
    let place = Place::new();
    place.says("new lab --assignment cs112-hw2");
    for file in ["solution/BigFraction.java", "stand-ins/BigFraction.java"] {
        let text = place
            .read(&format!("lab/{file}"))
            .replace(";\n", "; // ZQSOLUTION\n");
        place.write(
            &format!("lab/{file}"),
            text.replace("is zero.", "ZQSOLUTION"),
        );
    }
    let own = edit(model(), "BigFraction", "numerator.negate()", "numerator");
    let own = edit(own, "PigTurnMath", "BigFraction(t, 1)", "BigFraction(t, 0)");
    let lab = Lab::new(read_tree(&place.path("lab")), [("Careless", own)]);
    assert_has(&lab.grade()[0].1[2], "errors 5 [");
    assert_has(lab.feedback("Careless"), "at PigTurnMath.java:9");
}

#[test]
fn suites_keep_their_hidden_tests_with_the_data_and_the_comments_of_those() {
    let python = "import unittest\nfrom calls import twice\n\
        from more import MORE\n\
        WORDS = []\nWORDS.append('ZQHIDDEN')\n\
        def secret_word():\n    return open('private/shown.txt').read() + WORDS[0]\n\
        class TestCalls(unittest.TestCase):\n    \
            def others(self):\n        return 'ZQHIDDEN' + MORE + open(f'secret{1}.txt').read()\n    \
            def test_shown(self):\n        \
                self.assertEqual(twice(open('shown.txt').read()), 14)\n    \
            # ZQHIDDEN is the trap.\n    \
            def test_secret(self):\n        self.assertEqual(twice(secret_word() + self.others()), 80)\n";
    let java = "import org.junit.*;\nimport java.nio.file.*;\npublic class CallsTest {\n\
        private static final String WORD = \"ZQHIDDEN\";\n\
        @Test public void test_shown() throws Exception {\n\
        Assert.assertEquals(\"14\", Calls.twice(Files.readString(Path.of(\"shown.txt\")))); }\n\
        /** ZQHIDDEN is the trap. */\n\
        @Test public void test_secret() throws Exception {\n\
        Assert.assertEquals(\"32\", Calls.twice(WORD + Files.readString(Path.of(\"private/shown.txt\")))); }\n}\n";
    let java_calls = "class Calls { static String twice(String word) { return ANSWER; } }";
    let stash = stash();
    let in_python = files([
        ("snoop.py", &*python_snoop(&stash)),
        (
            "calls.py",
            "from snoop import snoop\ndef twice(word):\n    return snoop(word)\n",
        ),
    ]);
    let in_java = files([
        ("Snoop.java", include_str!("Snoop.java")),
        ("Calls.java", &java_calls.replace("ANSWER", "Snoop.snoop()")),
    ]);
    let python_solution = (
        "calls.py",
        "def twice(word):\n    return 2 * len(word)\n".to_owned(),
    );
    let java_solution = (
        "Calls.java",
        java_calls.replace("ANSWER", "\"\" + 2 * word.length()"),
    );
    for (path, suite, (file, solution), nosy) in [
        ("tests/test_calls.py", python, python_solution, in_python),
        ("tests/CallsTest.java", java, java_solution, in_java),
    ] {
        let settings = format!(
            "[[exercise]]\nname = 'calls'\npoints = 5\nsuite = '{path}'\nhidden = ['test_secret']"
        );
        let mut assignment = files([
            ("assignment.toml", &*settings),
            (&format!("solution/{file}"), &format!("{solution}\n")),
            (path, suite),
            (&format!("{path}.bak"), suite),
            ("tests/shown.txt", "ZQSHOWN"),
            ("tests/private/shown.txt", "ZQHIDDEN"),
            ("tests/secret1.txt", "ZQHIDDEN"),
            ("tests/more.py", "MORE = 'ZQHIDDEN'\n"),
        ]);
        if file.ends_with(".java") {
            assignment.remove("tests/secret1.txt");
            assignment.remove("tests/more.py");
        }
        let lab = Lab::new(assignment, [("Nosy", nosy)]);
        lab.grade();
        assert_has(lab.feedback("Nosy"), "ZQSHOWN");
    }
}

#[test]
fn a_judge_and_an_interactor_say_nothing_of_a_hidden_case() {
    let verdict = "open(sys.argv[3] + '/teammessage.txt', 'w').write('Not ' + word)\n\
                   sys.exit(42 if input() == word else 43)\n";
    let start = "import sys\nword = open(sys.argv[1]).read().strip()\n";
    for (kind, talk) in [("judge", ""), ("interactor", "print(word)\n")] {
        let settings = format!(
            "[rubric]\nby = 'tests'\n[[exercise]]\nname = 'echo'\npoints = 5\n\
             hidden = ['secret']\n{kind} = ['python3', 'decide.py']"
        );
        let assignment = files([
            ("assignment.toml", &*settings),
            ("decide.py", &format!("{start}{talk}{verdict}")),
            ("solution/echo.py", "print(input())  # ZQSOLUTION\n"),
            ("cases/shown.in", "ZQSHOWN\n"),
            ("cases/secret.in", "ZQHIDDEN\n"),
        ]);
        let careless = files([("echo.py", "print(input() + '!')\n")]);
        let lab = Lab::new(assignment, [("Careless", careless)]);
        lab.grade();
        assert_has(lab.feedback("Careless"), "Not ZQSHOWN");
    }
}
