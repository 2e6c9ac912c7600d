//! The options that compilers, warm JVMs and suites get, on top of those in the toolchain's commands.

use crate::execute::job::Job;

/// For a job that runs `java`. Its options have to come before the class, so ours go first.
pub fn add_to(job: &mut Job, more: &[&str], archive_option: Option<String>) {
    job.command.splice(1..1, all_with(more, archive_option));
}

/// Those for all, then `more`, and then the one that names an archive.
pub fn all_with(more: &[&str], archive_option: Option<String>) -> Vec<String> {
    let usual = FOR_ALL.iter().chain(more).map(ToString::to_string);
    usual.chain(archive_option).collect()
}

const FOR_ALL: &[&str] = &[
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    // Their classes are the JDK's or come straight from javac.
    "-XX:-BytecodeVerificationRemote",
    // A young JVM spends much of its time being given its heap, one small page after another.
    "-XX:+UseTransparentHugePages",
    // A tenth of a JVM's start goes on making fast code for these, and nothing here uses them.
    "-XX:-UseAES",
    "-XX:-UseSHA",
    "-XX:-UseGHASHIntrinsics",
    "-XX:-UseBASE64Intrinsics",
    "-XX:-UseCRC32Intrinsics",
    "-XX:-UseCRC32CIntrinsics",
    "-XX:-UseAdler32Intrinsics",
    // An archive that stays at its own address is shared, not copied.
    "-XX:ArchiveRelocationMode=0",
    // Each interpreted call touches all of these pages. The usual 20 are for writing to a socket.
    // No other kind of machine accepts fewer.
    #[cfg(all(target_arch = "x86_64", target_os = "linux"))]
    "-XX:StackShadowPages=10",
];

pub const FOR_COMPILERS: [&str; 4] = [
    // The JVM would log to standard output, where its frames or its messages go.
    "-Xlog:disable",
    "-Xmn32m",
    // With the usual settings, a quarter of its time goes on making fast code for javac itself.
    "-XX:CICompilerCount=1",
    "-XX:C1MaxInlineSize=10",
];

/// `JavacTaskPool` is in this package.
pub const EXPORT_TASK_POOL: &str = "--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED";

pub const FOR_HOSTS: [&str; 9] = [
    // Each of these three saves starting a thread that a host does not use.
    "-Xrs",
    "-XX:+DisableAttachMechanism",
    "-XX:-UseNotificationThread",
    // Its heap is given a size, so it need not look up a container's limits.
    "-XX:-UseContainerSupport",
    // Most hosts then end before their first collection of garbage.
    "-XX:NewSize=16m",
    // Generating code for a call by reflection pays only for a method that is called very often.
    // The `Rehearsal` in `WarmHost.java` makes more calls than this, so that the classes which
    // generate that code are in the archive.
    "-Dsun.reflect.inflationThreshold=1000",
    "-Djdk.reflect.useNativeAccessorOnly=true",
    // A host that dies needs to leave no report.
    "-XX:+SuppressFatalErrorMessage",
    "-XX:-CreateCoredumpOnCrash",
];

/// With these, a host dies when its stack or its heap is full, whatever the program catches or prints.
/// A new process may have more room: it inlines less of the JDK into the program's methods, and has
/// no host on its heap. Also, a class that is first used with no room left can stay broken.
pub const TO_DIE_WHEN_FULL: [&str; 3] = [
    "-XX:AbortVMOnException=java.lang.StackOverflowError",
    "-XX:+ExitOnOutOfMemoryError",
    // The JVM would say why it stops on standard output, among the frames.
    "-XX:+DisplayVMOutputToStderr",
];

/// Many trials recurse without end, so a host that takes only trials goes on until it uses a
/// broken class.
pub const TO_DIE_AT_A_BROKEN_CLASS: [&str; 2] = [
    "-XX:AbortVMOnException=java.lang.NoClassDefFoundError",
    // The message names a broken class with dots, and a missing one with slashes. So this takes
    // any broken class in a package, even a student's own.
    "-XX:AbortVMOnExceptionMessage=.",
];
