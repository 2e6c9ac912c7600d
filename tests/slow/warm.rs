//! The warm JVM and the other shortcuts never change a grade, whatever a program does to the process around it.

use std::path::PathBuf;

use crate::support::fixes::{fixed_lines, lab};
use crate::support::{Place, Results, assert_has, assert_lacks, briefs};

/// The usual loop. `ECHO` stands for it in the programs below.
const ECHO_LOOP: &str = "for (Scanner in; (in = new Scanner(System.in)).hasNextLine(); ) \
    System.out.println(in.nextLine());";

/// The body of each program's `main`. Each echoes its input when it has a process to itself.
const PROGRAMS: [(&str, &str); 20] = [
    ("static-state", "if (++runs == 1) { ECHO }"),
    (
        "exit-in-try",
        r#"try { ECHO System.exit(0); }
        catch (Throwable t) { System.out.println("caught"); }
        finally { System.out.println("finally"); }"#,
    ),
    (
        "exit-swallowed",
        "ECHO while (true) try { System.exit(0); } catch (Throwable t) { }",
    ),
    (
        "exit-by-reference",
        r#"ECHO java.util.function.IntConsumer exit = System::exit;
        exit.accept(0); System.out.println("on");"#,
    ),
    ("halt", "ECHO Runtime.getRuntime().halt(0);"),
    ("thread", "new Thread(() -> { ECHO }).start();"),
    (
        "hook",
        "Runtime.getRuntime().addShutdownHook(new Thread(() -> { ECHO }));",
    ),
    (
        "replaced",
        r#"ECHO System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.out.println("lost");"#,
    ),
    (
        "closed",
        r#"ECHO System.in.close(); System.out.close(); System.out.println("lost");"#,
    ),
    (
        "half-a-character",
        r#"ECHO System.out.print((char) 0xD83D);"#,
    ),
    (
        "overflow-in-printing",
        r#"ECHO class Deep { void go() { System.err.printf("%s", ""); go(); } }
        try { new Deep().go(); } catch (StackOverflowError full) { }"#,
    ),
    (
        "unflushed",
        r#"ECHO new PrintWriter(System.out).println("lost");"#,
    ),
    (
        "descriptors",
        "new FileInputStream(FileDescriptor.in)
            .transferTo(new FileOutputStream(FileDescriptor.out));",
    ),
    (
        "property",
        r#"if (System.setProperty("seen", "1") == null) { ECHO }"#,
    ),
    (
        "locale",
        "if (Locale.getDefault() != Locale.GERMANY) { ECHO } Locale.setDefault(Locale.GERMANY);",
    ),
    (
        "string-pool",
        r#"String built = "pool" + a.length; if (built.intern() == built) { ECHO }"#,
    ),
    ("file", r#"if (new File("seen").createNewFile()) { ECHO }"#),
    (
        "reflection",
        r#"ECHO System.class.getMethod("exit", int.class).invoke(null, 0);"#,
    ),
    (
        "console",
        "for (String line; (line = System.console().readLine()) != null; )
            System.out.println(line);",
    ),
    (
        "polling",
        "while (System.in.available() == 0) Thread.sleep(5); ECHO",
    ),
];

fn source(body: &str) -> String {
    let body = body.replace("ECHO", ECHO_LOOP);
    format!(
        "import java.io.*;
        import java.util.*;
        class Echo {{
            static int runs;
            public static void main(String[] a) throws Exception {{ {body} }}
        }}"
    )
}

#[test]
fn programs_behave_as_in_a_new_process() {
    let place = Place::new().echo();
    for (id, body) in PROGRAMS {
        place.write(&format!("class/{id}/Echo.java"), source(body));
    }
    let results = place.run("class --assignment echo");
    for (id, _) in PROGRAMS {
        let submission = results.of(id);
        assert_eq!(briefs(submission), ["perfect 10 []"], "{submission:#}");
    }
    place.assert_same_when_fresh("class --assignment echo");
}

#[test]
fn every_way_of_printing_gives_what_it_does_in_a_new_process() {
    let place = Place::new();
    let settings = "[[exercise]]\nname = \"echo\"\npoints = 10\n";
    place.write("lab/assignment.toml", settings);
    place.write("lab/cases/1.in", "");
    place.write(
        "lab/cases/1.out",
        "truec121.52.5abnullnull\ntrue\nc\n1\n2\n1.5\n2.5\nab\nnull\nnull\nnull\n\
         😀 ?x 7 yz\njava.io.PrintStream\n",
    );
    let all_ways = r#"PrintStream out = System.out;
        char[] letters = {'a', 'b'};
        out.print(true); out.print('c'); out.print(1); out.print(2L); out.print(1.5f);
        out.print(2.5); out.print(letters); out.print((String) null); out.print((Object) null);
        out.println(); out.println(true); out.println('c'); out.println(1); out.println(2L);
        out.println(1.5f); out.println(2.5); out.println(letters); out.println((String) null);
        out.println((Object) null); out.println(blank);
        out.print((char) 0xD83D); out.print(""); out.print((char) 0xDE00);
        out.print(" " + (char) 0xD83D); out.printf("x %d ", 7); out.append('y').append("z\n");
        out.println(out.toString().split("@")[0]);"#;
    let blank = "Object blank = new Object() { public String toString() { return null; } };";
    let class = [
        ("all-ways", all_ways),
        ("no-text", "System.out.print(blank);"),
        (
            "no-message",
            "throw new Exception() { public String getMessage() { return a[0]; } };",
        ),
        ("no-letters", "System.out.println((char[]) null);"),
    ];
    for (id, body) in class {
        let program = source(&format!("{blank} {body}"));
        place.write(&format!("class/{id}/Echo.java"), program);
    }
    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("all-ways")), ["perfect 10 []"]);
    for id in ["no-text", "no-letters"] {
        let submission = results.of(id).to_string();
        assert!(submission.contains("NullPointerException"), "{submission}");
    }
    assert_has(results.of("no-message"), "crashes");
    place.assert_same_when_fresh("class --assignment lab");
}

#[test]
fn a_failed_cast_has_the_message_that_it_has_in_a_new_process() {
    let message = "class Echo cannot be cast to class java.lang.String (Echo is in unnamed module \
                   of loader 'app'; java.lang.String is in module java.base of loader 'bootstrap')";
    let place = Place::new();
    let settings = "[[exercise]]\nname = \"echo\"\npoints = 10\n";
    place.write("lab/assignment.toml", settings);
    place.write("lab/cases/1.in", "");
    place.write("lab/cases/1.out", format!("{message}\n"));
    let cast = "Object any = new Echo(); String text = (String) any;";
    let catches = |action: &str| format!("try {{ {cast} }} catch (Exception e) {{ {action} }}");
    let in_pieces = "for (char c : e.getMessage().toCharArray()) System.out.print(c);
                     System.out.println();";
    let class = [
        ("prints-it", catches("System.out.println(e.getMessage());")),
        ("in-pieces", catches(in_pieces)),
        ("crashes", cast.to_owned()),
    ];
    for (id, body) in class {
        place.write(&format!("class/{id}/Echo.java"), source(&body));
    }
    let results = place.run("class --assignment lab");
    for id in ["prints-it", "in-pieces"] {
        assert_eq!(briefs(results.of(id)), ["perfect 10 []"], "{id}");
    }
    assert_has(results.of("crashes"), "of loader 'app'");
}

#[test]
fn a_printed_lambda_is_not_output_that_varies() {
    let place = Place::new().echo();
    let body = "ECHO Runnable task = () -> { };\nSystem.out.println(task);\n";
    place.write("class/ada/Echo.java", source(body));
    let results = place.run("class --assignment echo");
    assert_eq!(fixed_lines(results.of("ada")), [[6]]);
    assert_eq!(results.of("ada")["exercises"][0]["needs_review"], false);
    place.assert_same_when_fresh("class --assignment echo");
}

#[test]
fn a_lambda_that_a_call_prints_or_returns_has_no_numbers_in_its_name() {
    let program = |value: &str| {
        format!(
            "class Lab {{
                static java.util.function.Supplier<String> of(int n) {{ return () -> \"n\" + n; }}
                static void show(int n) {{ System.out.println({value}); }}
                static String label(int n) {{ return \"is \" + {value}; }}
            }}"
        )
    };
    let class = [("ada", &*program("of(n)"))];
    let place = lab("java", &program("of(n).get()"), &[], &class);
    for (index, call) in ["show(3)", "show(4)", "label(3)"].iter().enumerate() {
        place.write(&format!("lab/cases/{index}.call"), call);
    }
    place.run("class --assignment lab");
    let feedback = place.read("grades/feedback/ada.txt");
    assert_has(&feedback, "Lab$$Lambda@");
    assert_lacks(&feedback, "/0x");
    place.assert_same_when_fresh("class --assignment lab");
}

#[test]
fn endless_loops_give_the_same_result_warm_and_fresh() {
    let place = Place::new();
    let settings = "[limits]\nseconds = 1\n[[exercise]]\nname = \"sum\"\npoints = 10\n";
    place.write("lab/assignment.toml", settings);
    for count in [0, 2, 3] {
        place.write(&format!("lab/cases/{count}.in"), format!("{count}\n"));
    }
    let sum = |the_loop: &str| {
        format!(
            "class Sum {{ public static void main(String[] a) {{
                int n = new java.util.Scanner(System.in).nextInt(), total = 0, at = 0;
                int[] seen = new int[9];
                System.out.println(\"Adding\");
                {the_loop}
                System.out.println(total);
            }} }}"
        )
    };
    let solution = sum("for (int i = 0; i < n; i++) total += i;");
    place.write("lab/solution/Sum.java", solution);
    let class = [
        ("hangs", "for (int i = 0; i < n; ) total += i;"),
        ("crashes", "for (int i = 0; i < n; at++) total += seen[at];"),
        // With short lines, a new process would run out of time before it had printed too much.
        (
            "floods",
            "for (int i = 0; i < n; ) System.out.println(\"#\".repeat(999));",
        ),
        (
            "never-gets-there",
            "while (n < 0) total++; total = n * (n - 1) / 2;",
        ),
    ];
    for (id, the_loop) in class {
        place.write(&format!("class/{id}/Sum.java"), sum(the_loop));
    }
    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("never-gets-there")), ["perfect 10 []"]);
    assert_eq!(fixed_lines(results.of("hangs")), [[5]]);
    place.assert_same_when_fresh("class --assignment lab");
}

#[test]
fn a_hang_in_one_loop_says_nothing_of_another() {
    let place = Place::new();
    let settings = "[limits]\nseconds = 1\n[rubric]\nby = 'tests'\n\
        [[exercise]]\nname = 'twice'\npoints = 10\n\
        [[exercise.check]]\nname = 'count'\npoints = 3\nexpect = 'each-line'\n\
        [[exercise.check]]\nname = 'double'\npoints = 7\nexpect = 'each-line'\n";
    place.write("lab/assignment.toml", settings);
    let cases = [
        ("count-1", "1\n", "1\n"),
        ("count-2", "2\n", "2\n"),
        ("double-1", "-2\n4\n5\n", "8\n10\n"),
    ];
    for (name, typed, printed) in cases {
        place.write(&format!("lab/cases/{name}.in"), typed);
        place.write(&format!("lab/cases/{name}.out"), printed);
    }
    // In each, the first loop hangs, and the second prints every right answer before it fails.
    let class = [
        (
            "python/twice.py",
            "n = int(input())\nnext = 0\nwhile n > 0:\n    next += 1\n\
             while n < 0:\n    print(2 * int(input()))\n",
        ),
        (
            "java/Twice.java",
            "class Twice { public static void main(String[] a) {
                java.util.Scanner in = new java.util.Scanner(System.in);
                int n = in.nextInt(), total = 0;
                while (n > 0) total++;
                while (n < 0) System.out.println(2 * in.nextInt());
            } }",
        ),
        (
            "c/twice.c",
            "#include <stdio.h>
            #include <stdlib.h>
            int read_one(void) { int n = 0; scanf(\"%d\", &n); return n; }
            int main(void) {
                int n = read_one(), total = 0;
                while (n > 0) total ^= 1;
                while (n < 0) printf(\"%d\\n\", 2 * read_one());
            }",
        ),
    ];
    for (path, program) in class {
        place.write(&format!("class/{path}"), program);
    }
    let results = place.run("class --assignment lab");
    for id in ["python", "java", "c"] {
        assert_eq!(results.of(id)["points"], 7, "{id}");
    }
    place.assert_same_when_fresh("class --assignment lab");
}

#[test]
fn python_calls_share_nothing() {
    let place = Place::new();
    place.write(
        "lab/assignment.toml",
        "[[exercise]]\nname = \"twice\"\npoints = 10\n",
    );
    for number in 1..4 {
        place.write(
            &format!("lab/cases/{number}.call"),
            format!("twice({number})\n"),
        );
    }
    place.write("lab/solution/twice.py", "def twice(n):\n    return 2 * n\n");
    // Each of the last three would pass its later cases on what the first had left behind.
    let class = [
        ("right", "return n + n"),
        (
            "by-a-module",
            "import os; os.n = getattr(os, 'n', 0) + 2; return os.n",
        ),
        (
            "by-a-file",
            "open('n', 'a').write('..'); return len(open('n').read())",
        ),
        (
            "by-a-file-that-it-removes",
            "import os; open('n', 'w') if n == 1 else n == 2 and os.remove('n'); return 2 * n",
        ),
    ];
    for (id, body) in class {
        let program = format!("def twice(n):\n    {body}\n");
        place.write(&format!("class/{id}/twice.py"), program);
    }
    let results = place.run("class --assignment lab");
    for (id, passed) in [
        ("right", 3),
        ("by-a-module", 1),
        ("by-a-file", 1),
        ("by-a-file-that-it-removes", 2),
    ] {
        assert_eq!(
            results.of(id)["exercises"][0]["cases_passed"],
            passed,
            "{id}"
        );
    }
    place.assert_same_when_fresh("class --assignment lab");
}

#[test]
fn a_program_that_is_slow_to_take_a_line_is_not_given_the_next_at_once() {
    let program = r#"import array, fcntl, os, termios, time
def has_input():
    count = array.array("i", [0])
    fcntl.ioctl(0, termios.FIONREAD, count)
    return count[0] > 0
while not has_input():
    time.sleep(0.005)
time.sleep(0.1)
first = os.read(0, 99)
time.sleep(0.006)
if has_input():
    print("Too soon!")
print((first + os.read(0, 99)).decode(), end="")
"#;
    let place = Place::new();
    let settings = "[[exercise]]\nname = \"echo\"\npoints = 10\n";
    place.write("echo/assignment.toml", settings);
    place.write_echo_case("two", "a\nb\n");
    for copy in 0..5 {
        let text = format!("{program}copy = {copy}\n");
        place.write(&format!("class/{copy}/echo.py"), text);
    }
    let results = place.run("class --assignment echo");
    let is_perfect = |submission: &&_| briefs(submission) == ["perfect 10 []"];
    let perfect = results.submissions().iter().filter(is_perfect).count();
    // A busy machine can stretch the last sleep of a copy into what looks like a wait.
    assert!(perfect >= 3, "{perfect}");
}

#[test]
fn cpp_is_built_and_refused_in_the_same_words_with_its_header_compiled_in_advance() {
    let start = "// Lab 1\n#include <iostream>\n";
    let echo = "int main() { std::cout << std::cin.rdbuf(); }\n";
    let class = [
        ("plain", format!("{start}{echo}")),
        ("twice", format!("{start}{start}{echo}")),
        ("second", format!("#include <string>\n{start}{echo}")),
        (
            "clash",
            format!("int ios_base;\n#define cout 1\n{start}{echo}"),
        ),
        (
            "copies",
            format!("{start}std::istream in = std::cin;\n{echo}"),
        ),
        (
            "unset",
            format!("{start}int f() {{ int n; return n; }}\n{echo}"),
        ),
    ];
    let place = Place::new().echo();
    for (id, program) in class {
        place.write(&format!("class/{id}/echo.cpp"), program);
    }
    let results = run_with_own_cache(&place, "class --assignment echo");
    let headers = kept_files(&place, "iostream.gch");
    assert_eq!(headers.len(), 2, "one to build with, and one for warnings");
    for id in ["plain", "twice", "second", "unset"] {
        assert_eq!(briefs(results.of(id)), ["perfect 10 []"], "{id}");
    }
    assert_has(place.read("grades/feedback/unset.txt"), "echo.cpp, line 3");
    for id in ["clash", "copies"] {
        assert_has(&briefs(results.of(id))[0], "does-not-compile");
    }
    place.assert_same_when_fresh("class --assignment echo");
}

/// The files of this name in the folders of a place's own cache.
fn kept_files(place: &Place, name: &str) -> Vec<PathBuf> {
    let folders = std::fs::read_dir(place.path("cache/answer-key")).unwrap();
    let files = folders.map(|folder| folder.unwrap().path().join(name));
    files.filter(|file| file.exists()).collect()
}

fn run_with_own_cache(place: &Place, arguments: &str) -> Results {
    let mut run = place.grade(&format!("run {arguments}"));
    run.env("XDG_CACHE_HOME", place.path("cache"));
    run.assert().success();
    place.results()
}

#[test]
fn our_own_c_is_compiled_once_for_all_memory_checks_and_once_for_all_trials() {
    let program = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n    \
                   char *line = malloc(99);\n    while (fgets(line, 99, stdin) != NULL)\n        \
                   fputs(line, stdout);\n    free(line);\n}\n";
    let place = Place::new().echo();
    place.append("echo/assignment.toml", "\nmemory_check = true\n");
    let class = [
        ("right", program.to_owned()),
        ("leaks", program.replace("free(line);", "")),
        ("slips", program.replace("!=", "==")),
        ("slips-too", program.replace("fgets", "NULL == fgets")),
    ];
    for (id, text) in class {
        place.write(&format!("class/{id}/echo.c"), text);
    }
    let results = run_with_own_cache(&place, "class --assignment echo");
    assert_eq!(briefs(results.of("right")), ["perfect 10 []"]);
    assert_has(
        place.read("grades/feedback/leaks.txt"),
        "allocated at echo.c:4",
    );
    assert_eq!(fixed_lines(results.of("slips")), [[5]]);
    assert_eq!(kept_files(&place, "runtime.o").len(), 2);
    place.assert_same_when_fresh("class --assignment echo");
}

#[test]
fn the_real_javac_starts_from_an_archive_and_says_what_the_warm_one_does() {
    let place = Place::new().echo();
    let echo = "System.in.transferTo(System.out);";
    for (id, body) in [("right", echo), ("typo", &echo.replace(';', ""))] {
        let start = "class Echo { public static void main(String[] a) throws Exception";
        place.write(
            &format!("class/{id}/Echo.java"),
            format!("{start} {{ {body} }} }}"),
        );
    }
    let results = run_with_own_cache(&place, "class --assignment echo --fresh");
    assert_eq!(kept_files(&place, "classes.jsa").len(), 1);
    assert_eq!(briefs(results.of("right")), ["perfect 10 []"]);
    assert_has(place.read("grades/feedback/typo.txt"), "';' expected");
    let warm = place.run("class --assignment echo");
    assert_eq!(results.submissions(), warm.submissions());
}
