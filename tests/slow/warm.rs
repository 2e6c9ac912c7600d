//! The warm JVM never changes a grade, and whatever worked at the student's terminal works here.

use crate::support::{Place, briefs, files};

/// Each echoes its input when it has a process to itself. `ECHO` stands for the usual loop.
const PROGRAMS: [(&str, &str, &str); 17] = [
    (
        "static-state",
        "static int runs;",
        "if (++runs == 1) { ECHO }",
    ),
    (
        "exit-in-try",
        "",
        r#"try { ECHO System.exit(0); } catch (Throwable t) { System.out.println("caught"); } finally { System.out.println("finally"); }"#,
    ),
    (
        "exit-swallowed",
        "",
        "ECHO while (true) try { System.exit(0); } catch (Throwable t) { }",
    ),
    (
        "exit-by-reference",
        "",
        r#"ECHO java.util.function.IntConsumer exit = System::exit; exit.accept(0); System.out.println("on");"#,
    ),
    ("halt", "", "ECHO Runtime.getRuntime().halt(0);"),
    ("thread", "", "new Thread(() -> { ECHO }).start();"),
    (
        "hook",
        "",
        "Runtime.getRuntime().addShutdownHook(new Thread(() -> { ECHO }));",
    ),
    (
        "replaced",
        "",
        r#"ECHO System.setOut(new PrintStream(OutputStream.nullOutputStream())); System.out.println("lost");"#,
    ),
    (
        "closed",
        "",
        r#"ECHO System.in.close(); System.out.close(); System.out.println("lost");"#,
    ),
    (
        "unflushed",
        "",
        r#"ECHO new PrintWriter(System.out).println("lost");"#,
    ),
    (
        "descriptors",
        "",
        "new FileInputStream(FileDescriptor.in).transferTo(new FileOutputStream(FileDescriptor.out));",
    ),
    (
        "property",
        "",
        r#"if (System.setProperty("seen", "1") == null) { ECHO }"#,
    ),
    (
        "locale",
        "",
        r#"if (Locale.getDefault() != Locale.GERMANY) { ECHO } Locale.setDefault(Locale.GERMANY);"#,
    ),
    (
        "file",
        "",
        r#"if (new File("seen").createNewFile()) { ECHO }"#,
    ),
    (
        "reflection",
        "",
        r#"ECHO System.class.getMethod("exit", int.class).invoke(null, 0);"#,
    ),
    (
        "console",
        "",
        "for (String line; (line = System.console().readLine()) != null; ) System.out.println(line);",
    ),
    (
        "polling",
        "",
        "while (System.in.available() == 0) Thread.sleep(5); ECHO",
    ),
];

#[test]
fn programs_behave_as_in_a_new_process() {
    let echo = "for (Scanner in; (in = new Scanner(System.in)).hasNextLine(); ) System.out.println(in.nextLine());";
    let source = |fields: &str, body: &str| {
        let body = body.replace("ECHO", echo);
        format!(
            "import java.io.*; import java.util.*;\nclass Echo {{ {fields} public static void main(String[] a) throws Exception {{ {body} }} }}"
        )
    };
    let place = Place::with_class(
        PROGRAMS.map(|(id, fields, body)| (id, files([("Echo.java", source(fields, body))]))),
    )
    .echo();
    let results = place.run("class --assignment echo");
    for (id, ..) in PROGRAMS {
        assert_eq!(
            briefs(results.of(id)),
            ["perfect 10 []"],
            "{:#}",
            results.of(id)
        );
    }
    place.assert_same_when_fresh("class --assignment echo");
}

#[test]
fn a_program_that_waits_on_several_descriptors_still_gets_its_lines() {
    let code = "import os, select\nwhile select.select([0], [], []) and (line := os.read(0, 99)):\n    os.write(1, line)\n";
    let place = Place::with_class([("selects", files([("echo.py", code)]))]).echo();
    assert_eq!(
        briefs(place.run("class --assignment echo").of("selects")),
        ["perfect 10 []"]
    );
}
