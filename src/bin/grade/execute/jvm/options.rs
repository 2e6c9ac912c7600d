//! The options that warm JVMs get, on top of those in the toolchain's own commands.

pub const FOR_ALL: &[&str] = &[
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
    // Each interpreted call touches all of these pages. The usual 20 are for writing to a socket.
    // No other kind of machine accepts fewer.
    #[cfg(all(target_arch = "x86_64", target_os = "linux"))]
    "-XX:StackShadowPages=10",
];

pub const FOR_COMPILERS: [&str; 3] = [
    // The JVM would log to standard output, where the frames go.
    "-Xlog:disable",
    "-Xmn64m",
    EXPORT_TASK_POOL,
];

/// `JavacTaskPool` is in this package.
pub const EXPORT_TASK_POOL: &str = "--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED";

pub const FOR_HOSTS: [&str; 6] = [
    // A host needs no thread for signals or notices, and is told its memory outright.
    "-Xrs",
    "-XX:-UseNotificationThread",
    "-XX:-UseContainerSupport",
    // An archive that stays at its own address is shared, not copied.
    "-XX:ArchiveRelocationMode=0",
    // Generating code for a call by reflection takes longer than all such calls do.
    "-Dsun.reflect.inflationThreshold=2000000000",
    "-Djdk.reflect.useNativeAccessorOnly=true",
];
