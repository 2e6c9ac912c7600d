//! The options that warm JVMs get, on top of those in the toolchain's own commands.

/// For both kinds. Their classes are the JDK's or come straight from javac, and need no verifying.
pub const FOR_ALL: [&str; 3] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
];

pub const FOR_COMPILERS: [&str; 3] = [
    // The JVM would log to standard output, where the frames go.
    "-Xlog:disable",
    "-Xmn64m",
    EXPORT_TASK_POOL,
];

/// `JavacTaskPool` is in this package.
pub const EXPORT_TASK_POOL: &str = "--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED";

pub const FOR_HOSTS: [&str; 3] = [
    // An archive that stays at its own address is shared, not copied.
    "-XX:ArchiveRelocationMode=0",
    // A class is defined for each case, so generating code to call it by reflection is wasted.
    "-Dsun.reflect.inflationThreshold=2000000000",
    "-Djdk.reflect.useNativeAccessorOnly=true",
];
