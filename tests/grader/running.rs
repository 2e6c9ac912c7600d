//! A score depends on the program, and not on chance, on the warm JVM or on the system.

use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use crate::support::{ECHO, Files, Place, assert_has, briefs, files};

/// Makes the kernel refuse any new limit on data, as that of macOS does, for the calling thread
/// and all that it starts.
fn refuse_data_limits() {
    let condition = |argument, comparison, value| {
        SeccompCondition::new(argument, SeccompCmpArgLen::Qword, comparison, value).unwrap()
    };
    let is_about_data = condition(1, SeccompCmpOp::Eq, libc::RLIMIT_DATA.into());
    let has_new_limit = condition(2, SeccompCmpOp::Ne, 0);
    let rule = SeccompRule::new(vec![is_about_data, has_new_limit]).unwrap();
    let filter = SeccompFilter::new(
        [(libc::SYS_prlimit64, vec![rule])].into(),
        SeccompAction::Allow,
        SeccompAction::Errno(libc::EINVAL.cast_unsigned()),
        std::env::consts::ARCH.try_into().unwrap(),
    );
    let filter: BpfProgram = filter.unwrap().try_into().unwrap();
    seccompiler::apply_filter(&filter).unwrap();
}

#[test]
fn a_system_that_refuses_a_limit_on_data_still_grades() {
    // The program is right only if the limit really was refused.
    let code = format!(
        "import resource\nassert resource.getrlimit(resource.RLIMIT_DATA)[1] == -1\n{ECHO}"
    );
    let place = Place::with_class([("ada", files([("echo.py", code)]))]).echo();
    // A filter cannot be taken off again, so it gets a thread of its own.
    let grading = std::thread::spawn(move || {
        refuse_data_limits();
        place.run("class --assignment echo --no-sandbox")
    });
    assert_eq!(briefs(grading.join().unwrap().of("ada")), ["perfect 10 []"]);
}

#[test]
fn filters_that_are_installed_beside_an_interpreter_are_hidden() {
    let place = Place::new().echo();
    std::fs::create_dir_all(place.path("tools/bin")).unwrap();
    // A child process makes the copy, so that no other test's child inherits it open for writing.
    let shell = place.path("tools/bin/toy");
    assert_cmd::Command::new("cp")
        .arg("/bin/sh")
        .arg(&shell)
        .assert()
        .success();
    let toolchain = format!(
        "[toolchain.toy]\nextensions = ['toy']\nrun = ['{}', '{{build}}/{{file}}']\n",
        shell.display()
    );
    place.append("echo/assignment.toml", &toolchain);
    // Each of these echoes its input, and each student's program only runs one of them.
    for path in ["bin/helper", "bin/big-fraction", "bin/grade", "lib/pig-1.0"] {
        let installed = format!("tools/{path}");
        place.write(&installed, "cat\n");
        let code = format!("exec 2>&1; . '{}'\n", place.path(&installed).display());
        place.write(&format!("class/{}/echo.toy", path.replace('/', "-")), code);
    }
    let link = place.path("tools/bin/pig-turn-math");
    std::os::unix::fs::symlink("../lib/pig-1.0", link).unwrap();

    let results = place.run("class --assignment echo");

    assert_eq!(briefs(results.of("bin-helper")), ["perfect 10 []"]);
    for id in ["bin-big-fraction", "bin-grade", "lib-pig-1.0"] {
        assert_has(results.of(id), "Permission denied");
    }
}

/// The assignment `echo` with a single case, since each new JVM takes its time.
fn short_echo() -> Place {
    let place = Place::new();
    place.write(
        "echo/assignment.toml",
        "[[exercise]]\nname = 'echo'\npoints = 10\n",
    );
    place.write_echo_case("one", "1\n");
    place
}

/// A Java program with these members, which echoes its input if `condition` holds.
fn java_echo(members: &str, condition: &str) -> Files {
    let code = format!(
        "import java.util.*;
        import java.util.stream.*;
        public class Echo {{
            {members}
            public static void main(String[] args) {{
                if (!({condition})) return;
                Scanner in = new Scanner(System.in);
                while (in.hasNextLine()) System.out.println(in.nextLine());
            }}
        }}"
    );
    files([("Echo.java", code)])
}

const RECURSION: &str = "static int calls;
    static int count(int n) { calls++; return n == 0 ? 0 : 1 + count(n - 1); }
    static boolean printGreatestDepth() {
        try { count(-1); } catch (StackOverflowError expected) { }
        System.out.println(calls);
        return true;
    }";

#[test]
fn deep_recursion_works_warm_and_fresh() {
    let place = short_echo();
    place.write_all(
        "class/ada",
        &java_echo(RECURSION, "count(100000) == 100000"),
    );
    let results = place.run("class --assignment echo");
    assert_eq!(briefs(results.of("ada")), ["perfect 10 []"]);
    place.assert_same_when_fresh("class --assignment echo");
}

#[test]
fn the_stack_overflows_at_the_same_depth_in_every_run() {
    // The solution prints the depth that it reaches, so a copy has to reach the very same one.
    let place = short_echo();
    std::fs::remove_file(place.path("echo/cases/one.out")).unwrap();
    place.write_all(
        "echo/solution",
        &java_echo(RECURSION, "printGreatestDepth()"),
    );
    let students = ["ada", "bob", "cy"];
    for id in students {
        let copy = java_echo(&format!("{RECURSION} int {id};"), "printGreatestDepth()");
        place.write_all(&format!("class/{id}"), &copy);
    }

    let results = place.run("class --assignment echo");

    for id in students {
        assert_eq!(briefs(results.of(id)), ["perfect 10 []"], "{id}");
    }
}

const KEY_CLASSES: &str = "static class Plain { }
    static class Valued { public int hashCode() { return 1; } }
    static class Table extends HashMap<Plain, String> { }
    enum Suit { RED }
    record Card(Suit suit) { }
    record Chain(String name, Chain next) { }";

/// Tells from a stack trace where it runs, and uses nothing that a warm program may not.
const IS_WARM: &str = r#"static boolean isWarm(Object unused) {
        StringBuilder trace = new StringBuilder();
        System.setErr(new java.io.PrintStream(new java.io.OutputStream() {
            public void write(int letter) { trace.append((char) letter); }
        }));
        new Exception().printStackTrace();
        return trace.indexOf("WarmHost") >= 0;
    }"#;

#[test]
fn only_programs_that_might_use_identity_hashes_leave_the_warm_jvm() {
    let by_identity = [
        "new HashMap<Plain, String>()",
        "new HashSet<int[]>()",
        "new HashSet<Card>()",
        "new HashSet<List<StringBuilder>>()",
        "new HashMap()",
        "new Table()",
        "Stream.of(new Plain()).collect(Collectors.toSet())",
        "Stream.of(Suit.RED).collect(Collectors.toCollection(HashSet::new))",
        "new Plain().hashCode()",
        "Objects.hash(1, new int[0])",
    ];
    let by_value = [
        "new HashMap<String, Plain>().entrySet()",
        "new HashSet<List<Integer>>()",
        "new HashSet<Valued>()",
        "new HashSet<Chain>()",
        "new LinkedHashSet<Plain>()",
        "Stream.of(1).collect(Collectors.groupingBy(n -> n % 2))",
        "Arrays.hashCode(new int[0]) + Objects.hash(1, 2.5)",
    ];
    let mut conditions = Vec::from(by_identity.map(|code| format!("!isWarm({code})")));
    conditions.extend(by_value.map(|code| format!("isWarm({code})")));
    let members = format!("{KEY_CLASSES} {IS_WARM}");
    let place = short_echo();
    for (index, condition) in conditions.iter().enumerate() {
        place.write_all(&format!("class/s{index}"), &java_echo(&members, condition));
    }

    let results = place.run("class --assignment echo");

    for (index, condition) in conditions.iter().enumerate() {
        let submission = results.of(&format!("s{index}"));
        assert_eq!(briefs(submission), ["perfect 10 []"], "{condition}");
    }
}

#[test]
fn flags_go_only_to_the_compiler_that_they_were_written_for() {
    let place = Place::with_class([("ada", files([("echo.py", ECHO)]))]).echo();
    place.append("echo/assignment.toml", "flags = ['-Wall']\n");
    place.assert_refuses(
        "run class --assignment echo",
        "`flags` are for one compiler",
    );

    let code =
        "#include <stdio.h>\nint main() { for (int c; (c = getchar()) != EOF;) putchar(c); }";
    place.write("echo/solution/echo.c", code);
    let results = place.run("class --assignment echo");
    assert_eq!(briefs(results.of("ada")), ["perfect 10 []"]);
}
