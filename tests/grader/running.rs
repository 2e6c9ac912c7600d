//! A score depends on the program, and not on chance, on the warm JVM or on the system.

use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use crate::support::{ECHO, Place, assert_has, briefs, files};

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
