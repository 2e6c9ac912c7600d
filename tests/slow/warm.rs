//! The warm JVM never changes a grade, whatever a program does to the process around it.

use crate::support::{Place, briefs};

/// The usual loop. `ECHO` stands for it in the programs below.
const ECHO_LOOP: &str = "for (Scanner in; (in = new Scanner(System.in)).hasNextLine(); ) \
    System.out.println(in.nextLine());";

/// The body of each program's `main`. Each echoes its input when it has a process to itself.
const PROGRAMS: [(&str, &str); 17] = [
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
