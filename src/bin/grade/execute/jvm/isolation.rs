//! Which programs may run in a warm JVM.
//!
//! Each run starts with the program's own state as new, so it may use any part of the JDK that has no
//! state and cannot see the process. The lists name what is known to be so. For anything else, such
//! as threads, files, reflection or properties, the program gets new processes.
//!
//! So does a program that might use identity hash codes, which `WarmCompiler.java` looks for.

use super::class_file::{ClassFile, HOST_CLASS, Reference};

const STATELESS_CLASSES: &[&str] = &[
    "java/lang/Appendable",
    "java/lang/AutoCloseable",
    "java/lang/Boolean",
    "java/lang/Byte",
    "java/lang/CharSequence",
    "java/lang/Character",
    "java/lang/Comparable",
    "java/lang/Double",
    "java/lang/Enum",
    "java/lang/Float",
    "java/lang/Integer",
    "java/lang/Iterable",
    "java/lang/Long",
    "java/lang/Math",
    "java/lang/Number",
    "java/lang/Object",
    "java/lang/Record",
    "java/lang/Runnable",
    "java/lang/Short",
    "java/lang/StrictMath",
    "java/lang/String",
    "java/lang/StringBuffer",
    "java/lang/StringBuilder",
    "java/lang/Throwable",
    "java/lang/invoke/LambdaMetafactory",
    "java/lang/invoke/StringConcatFactory",
    "java/io/BufferedInputStream",
    "java/io/BufferedOutputStream",
    "java/io/BufferedReader",
    "java/io/BufferedWriter",
    "java/io/ByteArrayInputStream",
    "java/io/ByteArrayOutputStream",
    "java/io/DataInputStream",
    "java/io/InputStream",
    "java/io/InputStreamReader",
    "java/io/OutputStream",
    "java/io/OutputStreamWriter",
    "java/io/PrintStream",
    "java/io/PrintWriter",
    "java/io/Reader",
    "java/io/StreamTokenizer",
    "java/io/StringReader",
    "java/io/StringWriter",
    "java/io/Writer",
    "java/nio/charset/StandardCharsets",
    "java/util/concurrent/ThreadLocalRandom",
];

const STATELESS_PACKAGES: &[&str] = &[
    "java/lang/runtime",
    "java/math",
    "java/text",
    "java/util",
    "java/util/concurrent/atomic",
    "java/util/function",
    "java/util/regex",
    "java/util/stream",
];

const SYSTEM_MEMBERS: &[&str] = &[
    "in",
    "out",
    "err",
    "setIn",
    "setOut",
    "setErr",
    "exit",
    "arraycopy",
    "currentTimeMillis",
    "nanoTime",
    "lineSeparator",
];

/// These lie in stateless packages, but use threads, files or the garbage collector.
const EXCLUDED_CLASSES: &[&str] = &[
    "java/util/IdentityHashMap",
    "java/util/ResourceBundle",
    "java/util/ServiceLoader",
    "java/util/Timer",
    "java/util/WeakHashMap",
];

const CONTEXT_LOADER: &str = "getContextClassLoader";

/// Whether a student's classes and the drivers would behave as they do in a new process.
///
/// Those of `own` that are named in `trusted`, or nested in one that is, are not looked into.
pub fn can_run_warm(own: &[ClassFile], trusted: &[&str], drivers: &[ClassFile]) -> bool {
    if own.iter().any(could_disturb_the_host) {
        return false;
    }
    let untrusted = own.iter().filter(|class| {
        let top_level = class.name.split('$').next().unwrap_or_default();
        !trusted.contains(&top_level)
    });
    for reference in untrusted.flat_map(|class| &class.references) {
        let is_in_build = declares(own, &reference.owner) || declares(drivers, &reference.owner);
        if sees_the_process(reference) || !(is_in_build || is_stateless(reference)) {
            return false;
        }
    }
    references(drivers).all(is_allowed_in_driver)
}

/// The same for a program and its tests, which may reflect and use their framework. That is not
/// looked into, so this is enough only for a trial.
pub fn can_be_tried_warm(classes: &[ClassFile]) -> bool {
    let is_of_the_jdk = |reference: &&Reference| {
        let mut packages = ["java/", "javax/", "jdk/", "sun/", "com/sun/"].iter();
        packages.any(|package| reference.owner.starts_with(package))
    };
    let mut of_the_jdk = references(classes).filter(is_of_the_jdk);
    !classes.iter().any(could_disturb_the_host) && of_the_jdk.all(is_allowed_in_driver)
}

/// Whether drivers can be loaded once for all cases. They can if they find the student's classes
/// only through the thread's loader, which is a driver's promise that it keeps nothing that a later
/// case could notice. Nothing here checks that promise.
pub fn can_be_shared(drivers: &[ClassFile]) -> bool {
    let mut uses_context_loader = false;
    for reference in references(drivers) {
        let is_unpackaged = !reference.owner.contains(['/', '[']);
        let names_students_class = is_unpackaged && !declares(drivers, &reference.owner);
        let uses_own_loader =
            reference.name == "forName" && !reference.descriptor.contains("ClassLoader");
        if names_students_class || uses_own_loader {
            return false;
        }
        if reference.name == CONTEXT_LOADER {
            uses_context_loader = true;
        }
    }
    uses_context_loader
}

fn references(classes: &[ClassFile]) -> impl Iterator<Item = &Reference> {
    classes.iter().flat_map(|class| &class.references)
}

fn declares(classes: &[ClassFile], name: &str) -> bool {
    classes.iter().any(|class| class.name == name)
}

/// A class could take the host's name, and a finalizer could run during a later case.
fn could_disturb_the_host(class: &ClassFile) -> bool {
    let has_finalizer = class.methods.iter().any(|method| method.name == "finalize");
    has_finalizer || class.name.starts_with(HOST_CLASS)
}

/// Drivers are the instructor's, and are trusted with reflection.
fn is_allowed_in_driver(reference: &Reference) -> bool {
    let is_reflection = reference.owner == "java/lang/Class"
        || reference.owner.starts_with("java/lang/reflect/")
        || reference.name == "currentThread"
        || reference.name == CONTEXT_LOADER;
    if is_reflection {
        return true;
    }
    // A driver may name a class that this student has not written.
    let is_unpackaged = !reference.owner.contains('/');
    !sees_the_process(reference) && (is_unpackaged || is_stateless(reference))
}

/// Whether a member would show that the JVM is shared, whichever class inherits it.
fn sees_the_process(reference: &Reference) -> bool {
    let owner = reference.owner.as_str();
    let descriptor = reference.descriptor.as_str();
    match reference.name.as_str() {
        // The host gives input only to a program that waits for it, and never to one that polls.
        "available" | "ready" => descriptor.starts_with("()"),
        // The real `System.out` holds single bytes back.
        "write" => descriptor == "(I)V" && !owner.ends_with("Writer"),
        // Given a name, these constructors open a file.
        "<init>" => {
            (owner.starts_with("java/io/Print") || owner == "java/util/Formatter")
                && descriptor.starts_with("(Ljava/lang/String;")
        }
        // A stack trace shows the host's frames, which is harmless only on standard error.
        "printStackTrace" => descriptor != "()V",
        "getStackTrace" => true,
        // A default locale or time zone outlasts the run, and so does the pool of strings.
        "setDefault" | "intern" => true,
        // Parallel streams start threads.
        "stream" => owner.ends_with("/StreamSupport"),
        name => name.starts_with("parallel"),
    }
}

fn is_stateless(reference: &Reference) -> bool {
    let name = reference.name.as_str();
    match reference.owner.as_str() {
        "java/lang/System" => SYSTEM_MEMBERS.contains(&name),
        "java/lang/Class" => matches!(name, "getName" | "getSimpleName" | "desiredAssertionStatus"),
        "java/lang/Thread" | "java/util/concurrent/TimeUnit" => {
            name == "sleep" || name.ends_with("SECONDS")
        }
        class => is_stateless_class(class),
    }
}

fn is_stateless_class(class: &str) -> bool {
    if EXCLUDED_CLASSES.contains(&class) {
        return false;
    }
    let is_array = class.starts_with('[');
    let is_throwable =
        class.starts_with("java/") && (class.ends_with("Exception") || class.ends_with("Error"));
    let (package, _) = class.rsplit_once('/').unwrap_or_default();
    is_array
        || is_throwable
        || STATELESS_CLASSES.contains(&class)
        || STATELESS_PACKAGES.contains(&package)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::execute::jvm::class_file::sample;

    const LOADER: &str = "java/lang/Thread getContextClassLoader ()Ljava/lang/ClassLoader;";
    const FOR_NAME: &str = "java/lang/Class forName (Ljava/lang/String;)Ljava/lang/Class;";

    fn class_using(name: &str, references: &[&str]) -> [ClassFile; 1] {
        [sample::class(name, "run ()V", references)]
    }

    #[test]
    fn what_first_programs_use_runs_warm() {
        for reference in [
            "java/util/Scanner nextInt ()I",
            "java/lang/System exit (I)V",
            "java/lang/Thread sleep (J)V",
            "java/io/IOException printStackTrace ()V",
            "java/io/PrintWriter <init> (Ljava/io/OutputStream;)V",
            "[I clone ()Ljava/lang/Object;",
            "Sum add (II)I",
        ] {
            assert!(
                can_run_warm(&class_using("Sum", &[reference]), &[], &[]),
                "{reference}"
            );
        }
    }

    #[test]
    fn what_could_tell_the_difference_does_not() {
        for reference in [
            "java/lang/Thread start ()V",
            "java/lang/System setProperty (Ljava/lang/String;)V",
            "java/io/File exists ()Z",
            "java/io/PrintWriter <init> (Ljava/lang/String;)V",
            "java/util/Timer cancel ()V",
            "java/util/List parallelStream ()Ljava/util/stream/Stream;",
            "Sum available ()I",
            "WarmHost exit (I)V",
            FOR_NAME,
        ] {
            assert!(
                !can_run_warm(&class_using("Sum", &[reference]), &[], &[]),
                "{reference}"
            );
        }
        assert!(!can_run_warm(
            &[sample::class("Sum", "finalize ()V", &[])],
            &[],
            &[]
        ));
        assert!(!can_run_warm(&class_using("WarmHost", &[]), &[], &[]));
    }

    #[test]
    fn only_the_harness_that_is_named_may_reflect() {
        let reflects = class_using("Harness$Part", &[FOR_NAME]);
        assert!(can_run_warm(&reflects, &["Harness"], &[]));
        assert!(!can_run_warm(&reflects, &["Other"], &[]));
    }

    #[test]
    fn a_driver_may_reflect_but_not_use_files() {
        let reflects = class_using("Driver", &[FOR_NAME, "Unwritten add (II)I"]);
        assert!(can_run_warm(&[], &[], &reflects));
        let uses_files = class_using("Driver", &["java/io/File exists ()Z"]);
        assert!(!can_run_warm(&[], &[], &uses_files));
    }

    #[test]
    fn drivers_are_shared_only_if_they_go_through_the_threads_loader() {
        assert!(can_be_shared(&class_using(
            "Driver",
            &[LOADER, "Driver help ()V"]
        )));
        assert!(!can_be_shared(&class_using("Driver", &[])));
        assert!(!can_be_shared(&class_using(
            "Driver",
            &[LOADER, "Sum add (II)I"]
        )));
        assert!(!can_be_shared(&class_using("Driver", &[LOADER, FOR_NAME])));
    }
}
