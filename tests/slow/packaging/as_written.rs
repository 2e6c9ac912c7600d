//! A program runs with the headers, modules and data that were handed in. When it fails for what
//! we changed or left out, the loss is never final.

use crate::support::fixes::fixed_lines;
use crate::support::{Files, Place, assert_has, assert_lacks, briefs, files, under, with, zip};

/// The lab reads a number, and prints seven times as much.
fn times_seven(class: Vec<(&str, Files)>) -> Place {
    let place = Place::with_class(class);
    let settings = "[[exercise]]\nname = 'lab'\npoints = 10\n";
    place.write("lab/assignment.toml", settings);
    place.write("lab/solution/lab.py", "print(7 * int(input()))\n");
    for number in [2, 5, 11] {
        place.write(&format!("lab/cases/{number}.in"), format!("{number}\n"));
    }
    place
}

/// The start of each id says what it has to get.
fn assert_graded(place: &Place) {
    let results = place.run("class --assignment lab");
    let mut wrong = Vec::new();
    for id in results.ids() {
        let submission = results.of(id);
        let brief = &briefs(submission)[0];
        let is_ours = submission.to_string().contains("not-as-handed-in");
        let is_right = match id.split('-').next().unwrap() {
            "ok" => brief == "perfect 10 []",
            "slip" => brief.starts_with("errors 9") && !brief.ends_with("review"),
            "ours" => is_ours && brief.ends_with("review"),
            "theirs" => !is_ours && !brief.starts_with("perfect") && !brief.starts_with("ungraded"),
            other => panic!("no id starts with {other}"),
        };
        if !is_right {
            wrong.push(format!("{id}: {brief} {}", submission["exercises"][0]));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

fn c_main(start: &str, value: &str) -> String {
    format!(
        "#include <stdio.h>\n{start}\n\
         int main(void) {{ int n; scanf(\"%d\", &n); printf(\"%d\\n\", {value}); }}\n"
    )
}

/// With the header in `include/`, and its source in `lib/`.
fn c_project(name: &str, product: &str) -> Files {
    let include = format!("#include {name}");
    let library = format!("{include}\nint week(int n) {{\n  return {product};\n}}\n");
    files([
        ("src/main.c", &*c_main(&include, "week(n)")),
        ("my lib/calendar.c", &library),
        ("include/week.h", "#include \"days.def\"\nint week(int n);"),
        ("include/days.def", "#define DAYS 7\n"),
        ("old/days.def", "#define DAYS 6\n"),
    ])
}

#[test]
fn sources_are_found_in_any_folder() {
    let up = "\"../include/week.h\"";
    let template = files([
        ("src/main.cpp", &*c_main("#include \"a/w.hpp\"", "week(n)")),
        ("inc/a/w.hpp", "#include \"detail/w.tpp\"\n"),
        ("inc/a/detail/w.tpp", "int week(int n) { return 7 * n; }"),
    ]);
    let unnamed = files([
        ("app/main.c", &*c_main("int week(int n);", "week(n)")),
        ("lib/more.c", "int week(int n) { return 7 * n; }"),
    ]);
    let both = "#include \"part-1.h\"\n#include \"part-2.h\"";
    let numbered = files([
        ("main.c", &*c_main(both, "(A + B) * n")),
        ("part-1.h", "#define A 3\n"),
        ("part-2.h", "#define B 4\n"),
    ]);
    let one_byte = c_main("", "(int)(sizeof \"~\" + 5) * n");
    let latin = one_byte.bytes().map(|b| if b == b'~' { 0xE9 } else { b });
    let large = files([
        ("main.c", c_main("#include \"table.h\"", "DAYS * n")),
        ("table.h", "#define DAYS 7\n".repeat(80_000)),
    ]);
    let rust = "mod time; fn main() { let line = std::io::stdin().lines().next().unwrap();\n\
        let days: i32 = include_str!(\"../data/days.txt\").trim().parse().unwrap();\n\
        println!(\"{}\", time::week::of(line.unwrap().parse().unwrap(), days)); }";
    let cargo = files([
        ("src/main.rs", rust),
        ("src/time/mod.rs", "pub mod week;"),
        (
            "src/time/week.rs",
            "pub fn of(n: i32, d: i32) -> i32 { n * d }",
        ),
        ("data/days.txt", "7\n"),
    ]);
    let python = |import: &str, module: &str| {
        let main = format!("{import} import DAYS\nprint(DAYS * int(input()))\n");
        files([("src/main.py", &*main), (module, "DAYS = 7\n")])
    };
    let no_header = files([("main.c", c_main("#include <week.h>", "week(n)"))]);
    let place = times_seven(vec![
        ("ok-up", c_project(up, "DAYS * n")),
        (
            "ok-angle",
            under("hw 1/", c_project("<week.h>", "DAYS * n")),
        ),
        (
            "ok-windows",
            c_project("\"..\\Include\\Week.h\"", "n * DAYS"),
        ),
        ("slip-in-lib", c_project("\"week.h\"", "DAYS + n")),
        ("ok-template", template),
        ("ok-unnamed", unnamed),
        ("ok-numbered", numbered),
        ("ok-latin", files([("main.c", Vec::from_iter(latin))])),
        ("ours-large", large),
        ("theirs-no-header", no_header),
        ("ok-cargo", cargo),
        ("ok-sibling", python("from util.week", "util/week.py")),
        ("ok-from-top", python("from src.week", "src/week.py")),
        ("ok-relative", python("from .week", "src/week.py")),
        ("ok-renamed", python("from week_copy", "src/week_copy.py")),
    ]);
    assert_graded(&place);
    assert_eq!(fixed_lines(place.results().of("slip-in-lib")), [[3]]);
}

#[test]
fn a_call_includes_a_header_wherever_the_program_keeps_it() {
    let place = Place::with_class([("ok-up", c_project("\"../include/week.h\"", "n * DAYS"))]);
    let settings = "[[exercise]]\nname = 'lab'\npoints = 10\n";
    place.write("lab/assignment.toml", settings);
    place.write_all("lab/solution", &c_project("\"week.h\"", "DAYS * n"));
    let call = "#include \"week.h\"\nprintf(\"%d\", week(2));";
    place.write("lab/cases/two.call", call);
    place.write("lab/cases/two.out", "14");
    assert_graded(&place);
}

fn reading(path: &str) -> String {
    format!("import os, pathlib\ndays = int(open({path}).read())\nprint(days * int(input()))\n")
}

#[test]
fn a_program_has_its_own_data_and_never_the_solutions() {
    let python = |path: &str, data: &str| files([("src/lab.py", &*reading(path)), (data, "7")]);
    let beside = python("'days.txt'", "src/days.txt");
    let from_file = "pathlib.Path(__file__).parent.parent / 'res' / 'days.json'";
    let c = c_main("", "fgetc(fopen(\"../Days.BIN\", \"rb\")) * n");
    let binary = files([("main.c", &*c), ("days.bin", "\x07\0")]);
    let slip = reading("'days.txt'").replace("days *", "days +");
    let has_a_default = "import os\nrate = 6\nfor name in os.listdir():\n    \
        if name.startswith('rate'): rate = int(open(name).read())\nprint(rate * int(input()))\n";
    let too_large = "7".to_owned() + &" ".repeat(17 << 20);
    let place = times_seven(vec![
        ("ok-beside", beside.clone()),
        ("ok-zipped", files([("hw.zip", zip(&beside))])),
        ("ok-top", python("'data/days.csv'", "data/days.csv")),
        ("ok-from-file", python(from_file, "res/days.json")),
        ("ok-windows", python(r"'data\\days.txt'", "data/days.txt")),
        ("ok-sent-again", python("'days.txt'", "src/days-1.txt")),
        ("ok-listed", python("os.listdir()[0]", "src/seven")),
        (
            "ok-has-a-default",
            files([("lab.py", has_a_default), ("rate_2026.txt", "7")]),
        ),
        ("ok-binary", binary),
        ("slip-with-data", with(beside.clone(), "src/lab.py", slip)),
        ("ours-hidden", python("'.days'", "src/.days")),
        ("ours-at-home", python("'/Users/me/days.txt'", "days.txt")),
        (
            "ours-large",
            with(beside.clone(), "src/days.txt", too_large),
        ),
        ("ours-far-away", python("'../../x/days.txt'", "days.txt")),
        ("theirs-none", python("'secret.txt'", "notes.txt")),
    ]);
    place.write("lab/solution/lab.py", reading("'secret.txt'"));
    place.write("lab/solution/secret.txt", "7");
    assert_graded(&place);
    assert_lacks(&place.results().of("ok-listed")["notes"], "Not used");

    place.write("class/ok-beside/src/days.txt", "8");
    let results = place.run("class --assignment lab");
    assert_lacks(&briefs(results.of("ok-beside"))[0], "perfect");
}

#[test]
fn files_that_are_left_from_a_run_at_home_neither_help_nor_harm() {
    let program = "import os, sys\n\
        title = open('title.txt').read()\n\
        if not os.path.exists(sys.argv[1]):\n    print('no file')\n\
        else:\n    open('report.txt', 'w').write(title + open(sys.argv[1]).read())\n";
    let work = |program: &str| {
        files([
            ("lab.py", program),
            ("title.txt", "Marks: "),
            ("marks.txt", "1 2"),
            ("gone.txt", "3"),
            ("report.txt", "Marks: 4 5"),
        ])
    };
    let idle = program.replace("open('report.txt', 'w').write", "len");
    let place = Place::with_class([
        ("ok-writes", work(program)),
        ("ok-appends", work(&program.replace("'w'", "'a'"))),
        ("theirs-writes-nothing", work(&idle)),
    ]);
    let settings = "[[exercise]]\nname = 'lab'\npoints = 10\n";
    place.write("lab/assignment.toml", settings);
    place.write_all("lab/solution", &work(program));
    place.write("lab/cases/there.args", "marks.txt");
    place.write("lab/cases/there.files/marks.txt", "4 5");
    place.write("lab/cases/missing.args", "gone.txt");
    place.write("lab/cases/missing.out", "no file\n");
    assert_graded(&place);
}

#[test]
fn calls_and_suites_find_the_data_too() {
    let module = "import os\n\
        def week(n):\n    return n * int(open('days.txt').read())\n\
        def year():\n    return open(os.path.dirname(__file__) + '/res/year.txt').read()\n";
    let suite = "import unittest\nfrom lab import week, year\n\
        class T(unittest.TestCase):\n    \
        def test_both(self):\n        self.assertEqual((week(2), year()), (14, 'long'))\n";
    let work = files([
        ("lab.py", module),
        ("days.txt", "7"),
        ("res/year.txt", "long"),
    ]);
    let calls = [("cases/a.call", "week(2)"), ("cases/b.call", "year()")];
    for (setting, cases) in [
        ("", files(calls)),
        ("suite = 't/test_it.py'", files([("t/test_it.py", suite)])),
    ] {
        let place = Place::with_class([("ok-data", under("hw/", work.clone()))]);
        let settings = format!("[[exercise]]\nname = 'lab'\npoints = 10\n{setting}");
        place.write_all("lab", &with(cases, "assignment.toml", settings));
        place.write_all("lab/solution", &work);
        assert_graded(&place);
    }
}

#[test]
fn java_keeps_its_resources_and_gets_its_packages_back() {
    let program = |days: &str| {
        let main = format!(
            "package hw;\nimport java.util.Scanner;\npublic class Main {{\n\
             public static void main(String[] x) throws Exception {{\n\
             System.out.println({days} * new Scanner(System.in).nextInt()); }} }}\n"
        );
        files([("src/hw/Main.java", main)])
    };
    let resource = program("new Scanner(Main.class.getResourceAsStream(\"/d.txt\")).nextInt()");
    let file = program("new Scanner(new java.io.File(\"src/hw/d.txt\")).nextInt()");
    let namesakes = |second: &str| {
        let part =
            |name, days| format!("package {name}; public class P {{ public int d = {days}; }}");
        let work = program("(new a.P().d + new b.P().d)");
        let work = with(work, "src/a/P.java", part("a", "3"));
        with(work, "src/b/P.java", part("b", second))
    };
    let mut broken_twice = namesakes("5");
    let main = broken_twice.get_mut("src/hw/Main.java").unwrap();
    main.extend(b"class More { void f(a.P p) { } void f(b.P p) { } }");
    let place = times_seven(vec![
        ("ok-resource", with(resource, "resources/d.txt", "7")),
        ("ok-file", with(file, "src/hw/d.txt", "7")),
        ("ok-namesakes", namesakes("4")),
        ("ours-wrong-namesakes", broken_twice),
        ("ok-own-name", program("Main.class.getName().length()")),
        ("ours-class", with(program("Days.N"), "lib/Days.class", "")),
    ]);
    assert_graded(&place);
    place.assert_same_when_fresh("class --assignment lab");
}

#[test]
fn a_change_to_a_provided_file_is_no_final_loss() {
    let header = "#define HOURS 24\n";
    let work = |value: &str, own_header: &str| {
        let main = c_main("#include \"time_units.h\"", value);
        files([("main.c", &*main), ("time_units.h", own_header)])
    };
    let place = times_seven(vec![
        ("ours-added", work("DAYS * n", "#define DAYS 7\n")),
        ("theirs-untouched", work("DAYS * n", header)),
    ]);
    place.write("lab/provided/time_units.h", header);
    assert_graded(&place);
    assert_has(place.results().of("ours-added"), "time_units.h");
}

#[test]
fn a_game_has_its_data() {
    let game = "#include <stdio.h>\nint main(void) {\n\
        int left = fgetc(fopen(\"start.bin\", \"rb\")), n;\n\
        for (;;) { printf(\"Stones left: %d\\nYour move: \", left);\n\
        if (scanf(\"%d\", &n) != 1) return 0;\n\
        if (n < 1 || n > 3 || n > left) { puts(\"Illegal move.\"); continue; }\n\
        if (!(left -= n)) { puts(\"You win.\"); return 0; }\n\
        n = left % 4 ? left % 4 : 1; printf(\"I take %d.\\n\", n);\n\
        if (!(left -= n)) { puts(\"I win.\"); return 0; } } }\n";
    let work = files([("main.c", game), ("start.bin", "\x0f")]);
    let place = Place::with_class([("ok-game", work)]);
    let settings = "[[exercise]]\nname = 'lab'\npoints = 10\n\
        [exercise.referee]\ngame = 'game-of-15'\nboth_sides = false\n";
    place.write("lab/assignment.toml", settings);
    assert_graded(&place);
}

#[test]
fn feedback_never_shows_a_name_that_was_only_made_safe() {
    let programs = [
        ("crash", "2 jar.py", "print([][1])"),
        ("broken", "2 jar.py", "def f(:::\n ) ) )\n"),
        (
            "rejected",
            "2-jar.c",
            "int main() { return x y z ) ( ; ; ] }",
        ),
        ("slip", "2-jar.c", &c_main("", "7 * n").replace("; }", " }")),
    ];
    let class = programs.map(|(id, name, text)| (id, files([(name, text)])));
    let place = times_seven(class.to_vec());

    place.run("class --assignment lab");

    for (id, name, _) in programs {
        let feedback = place.read(&format!("grades/feedback/{id}.txt"));
        assert_has(&feedback, name);
        assert_lacks(&feedback, "_jar");
        assert_lacks(&feedback, "_-jar");
    }
}
