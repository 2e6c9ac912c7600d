//! Which programs may run warm. A new class loader resets a program's own state, so it may use any
//! part of the JDK that has no state and cannot see the process. The list names what is known to be
//! so: for anything else (threads, files, reflection, properties) the program gets new processes.

use super::class_file::{ClassFile, Reference};

#[rustfmt::skip]
const STATELESS_CLASSES: &[&str] = &[
    "java/lang/Appendable", "java/lang/AutoCloseable", "java/lang/Boolean", "java/lang/Byte", "java/lang/CharSequence",
    "java/lang/Character", "java/lang/Comparable", "java/lang/Double", "java/lang/Enum", "java/lang/Float",
    "java/lang/Integer", "java/lang/Iterable", "java/lang/Long", "java/lang/Math", "java/lang/Number",
    "java/lang/Object", "java/lang/Record", "java/lang/Runnable", "java/lang/Short", "java/lang/StrictMath",
    "java/lang/String", "java/lang/StringBuffer", "java/lang/StringBuilder", "java/lang/Throwable",
    "java/lang/invoke/LambdaMetafactory", "java/lang/invoke/StringConcatFactory",
    "java/io/BufferedInputStream", "java/io/BufferedOutputStream", "java/io/BufferedReader", "java/io/BufferedWriter",
    "java/io/DataInputStream", "java/io/InputStream", "java/io/InputStreamReader", "java/io/OutputStream",
    "java/io/OutputStreamWriter", "java/io/PrintStream", "java/io/PrintWriter", "java/io/Reader",
    "java/io/StreamTokenizer", "java/io/StringReader", "java/io/StringWriter", "java/io/Writer",
    "java/nio/charset/StandardCharsets", "java/util/concurrent/ThreadLocalRandom",
];

#[rustfmt::skip]
const STATELESS_PACKAGES: &[&str] = &[
    "java/lang/runtime", "java/math", "java/text", "java/util", "java/util/concurrent/atomic", "java/util/function",
    "java/util/regex", "java/util/stream",
];

#[rustfmt::skip]
const SYSTEM_MEMBERS: &[&str] = &[
    "in", "out", "err", "setIn", "setOut", "setErr", "exit", "arraycopy", "currentTimeMillis", "nanoTime",
    "lineSeparator",
];

const CONTEXT_LOADER: &str = "getContextClassLoader";

/// Whether drivers can be loaded once for all cases: they find the student's classes only through
/// the thread's loader, which is how a driver says that it keeps no state.
pub fn can_be_shared(drivers: &[ClassFile]) -> bool {
    let references = || drivers.iter().flat_map(|class| &class.references);
    let is_students = |it: &Reference| {
        !it.owner.contains(['/', '[']) && drivers.iter().all(|class| class.name != it.owner)
    };
    let uses_own_loader =
        |it: &Reference| it.name == "forName" && !it.descriptor.contains("ClassLoader");
    references().any(|it| it.name == CONTEXT_LOADER)
        && !references().any(|it| is_students(it) || uses_own_loader(it))
}

pub fn is_contained(own: &[ClassFile], drivers: &[ClassFile]) -> bool {
    let known = |name: &str| own.iter().chain(drivers).any(|class| class.name == name);
    let reflects = |it: &Reference| {
        it.owner == "java/lang/Class"
            || it.owner.starts_with("java/lang/reflect/")
            || matches!(&*it.name, "currentThread" | CONTEXT_LOADER)
    };
    let mut references = own.iter().flat_map(|class| &class.references);
    // Enums hash by identity, so their order in a hash table depends on what the JVM did before.
    let hashes_enums = own.iter().any(|class| class.parent == "java/lang/Enum")
        && references
            .clone()
            .any(|it| it.owner.contains("Hash") || it.owner.ends_with("/Collectors"));
    !hashes_enums
        && !own.iter().any(|class| {
            class.name.starts_with("WarmHost") || class.methods.iter().any(|it| it == "finalize")
        })
        && references.all(|it| !sees_the_process(it) && (known(&it.owner) || is_stateless(it)))
        && drivers
            .iter()
            .flat_map(|class| &class.references)
            .all(|it| {
                // A driver may name a class that this student has not written.
                reflects(it)
                    || (!sees_the_process(it) && (!it.owner.contains('/') || is_stateless(it)))
            })
}

/// Members that give the game away, whichever class inherits them.
fn sees_the_process(
    Reference {
        owner,
        name,
        descriptor,
        ..
    }: &Reference,
) -> bool {
    match name.as_str() {
        // Polling, and single bytes, which the real System.out holds back.
        "available" | "ready" => descriptor.starts_with("()"),
        "write" => descriptor == "(I)V" && !owner.ends_with("Writer"),
        // With a name, these open a file.
        "<init>" => {
            (owner.starts_with("java/io/Print") || owner == "java/util/Formatter")
                && descriptor.starts_with("(Ljava/lang/String;")
        }
        "printStackTrace" => descriptor != "()V",
        "getStackTrace" | "setDefault" => true,
        _ => {
            name.starts_with("parallel") || (name == "stream" && owner.ends_with("/StreamSupport"))
        }
    }
}

fn is_stateless(Reference { owner, name, .. }: &Reference) -> bool {
    let (package, class) = owner.rsplit_once('/').unwrap_or_default();
    match owner.as_str() {
        "java/lang/System" => SYSTEM_MEMBERS.contains(&name.as_str()),
        "java/lang/Class" => matches!(
            name.as_str(),
            "getName" | "getSimpleName" | "desiredAssertionStatus"
        ),
        "java/lang/Thread" | "java/util/concurrent/TimeUnit" => {
            name == "sleep" || name.ends_with("SECONDS")
        }
        _ if matches!(
            class,
            "Timer" | "ServiceLoader" | "ResourceBundle" | "WeakHashMap" | "IdentityHashMap"
        ) =>
        {
            false
        }
        _ => {
            owner.starts_with('[')
                || STATELESS_CLASSES.contains(&owner.as_str())
                || STATELESS_PACKAGES.contains(&package)
                || (package.starts_with("java/")
                    && (class.ends_with("Exception") || class.ends_with("Error")))
        }
    }
}
