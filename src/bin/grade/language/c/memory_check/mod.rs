//! The memory check for C and C++: what is added to a build, and what its reports mean.
//!
//! AddressSanitizer finds invalid accesses. `runtime.h` is compiled into the program, where it
//! lets the sanitizer work in the sandbox, and reports leaks in the sanitizer's own form.

use crate::model::{BuildFile, MemoryFault};
use crate::text::regex;

/// Reports need `-g` for their lines, and the runtime has to know when `exit` is called.
pub const FLAGS: [&str; 4] = [
    "-fsanitize=address",
    "-g",
    "-fno-omit-frame-pointer",
    "-Wl,--wrap=exit",
];

/// Outside the sandbox, these are enough to see the same faults.
pub const FLAGS_TO_REPEAT: [&str; 2] = ["-fsanitize=address", "-g"];

pub const INSTALL_ADVICE: &str = "install AddressSanitizer's library. It comes with `gcc` on \
    Debian and Ubuntu. Elsewhere, try `sudo dnf install libasan`, or `compiler-rt` for Clang";

/// The runtime is a header, since only a header can be free of the assignment's warnings.
pub fn runtime_files() -> [BuildFile; 2] {
    let header = BuildFile {
        is_compiled: false,
        ..BuildFile::source("answer-key-memory.h", include_str!("runtime.h"))
    };
    let source = BuildFile::source("answer-key-memory.c", "#include \"answer-key-memory.h\"\n");
    [source, header]
}

/// Whether a word of a compiler's command asks for any sanitizer.
pub fn is_sanitizer_flag(word: &str) -> bool {
    word.contains("-fsanitize=")
}

/// Whether a word of a compiler's command asks for a sanitizer that needs the runtime.
pub fn needs_runtime(word: &str) -> bool {
    regex!(r"^-fsanitize=.*\b(address|leak)\b").is_match(word)
}

/// Why the sanitizer stopped a program.
#[derive(Debug, PartialEq, Eq)]
pub enum Cause {
    Fault(MemoryFault),
    /// It caught this signal, which has nothing to do with memory.
    Signal(i32),
    OutOfMemory,
}

/// Each stack is the text of its calls, innermost first. It is empty if the report has none.
pub struct Report<'a> {
    pub cause: Cause,
    /// The sanitizer's own name for it.
    pub name: &'a str,
    pub stopped_at: &'a str,
    pub freed_at: &'a str,
    pub allocated_at: &'a str,
}

impl<'a> Report<'a> {
    /// The report in a program's standard error, if there is one.
    pub fn find(errors: &'a str) -> Option<Self> {
        let heading = regex!(r"ERROR: AddressSanitizer: (?:attempting )?([\w-]+)");
        let found = heading.captures_iter(errors).last()?;
        let name = found.get(1)?.as_str();
        let text = &errors[found.get_match().end()..];
        let cause = cause_of(name, text);
        let allocated_at = stack_after(text, "allocated by thread");
        let stopped_at = match cause {
            Cause::Fault(MemoryFault::Leak) => "",
            _ => stack_after(text, ""),
        };
        Some(Self {
            cause,
            name,
            stopped_at,
            freed_at: stack_after(text, "freed by thread"),
            allocated_at,
        })
    }
}

fn cause_of(name: &str, text: &str) -> Cause {
    let fault = match name {
        "FPE" => return Cause::Signal(libc::SIGFPE),
        "ILL" => return Cause::Signal(libc::SIGILL),
        // These are the first words of its sentences about an allocation that failed.
        "allocator" | "out" | "requested" => return Cause::OutOfMemory,
        "memory-leak" => MemoryFault::Leak,
        "heap-buffer-overflow" => MemoryFault::OutsideAllocation,
        "heap-use-after-free" => MemoryFault::UseAfterFree,
        "stack-use-after-return" | "stack-use-after-scope" => MemoryFault::UseAfterScope,
        // What lies before a local array can look to the sanitizer like a block that was freed.
        "double-free" if text.contains("freed by thread") => MemoryFault::DoubleFree,
        "double-free" | "free" => MemoryFault::InvalidFree,
        "alloc-dealloc-mismatch" | "new-delete-type-mismatch" => MemoryFault::MismatchedFree,
        "stack-overflow" => MemoryFault::StackOverflow,
        "SEGV" if text.contains("points to the zero page") => MemoryFault::NullPointer,
        _ if name.contains("-buffer-") => MemoryFault::OutsideArray,
        _ if name.ends_with("-param-overlap") => MemoryFault::OverlappingCopy,
        _ => MemoryFault::InvalidAccess,
    };
    Cause::Fault(fault)
}

/// The first run of numbered calls after some words.
fn stack_after<'a>(text: &'a str, words: &str) -> &'a str {
    let Some(start) = text.find(words) else {
        return "";
    };
    let stack = regex!(r"(?m)(?:^ +#\d+ .*\n)+").find(&text[start..]);
    stack.map_or("", |stack| stack.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_has_its_stacks_apart() {
        let errors = "debugging\n==7==ERROR: AddressSanitizer: attempting double-free on 0x60:\n\
            \x20   #0 0x1 in free\n    #1 0x2 in pop a.c:9\n\n\
            freed by thread T0 here:\n    #0 0x3 in pop a.c:8\n\n\
            previously allocated by thread T0 here:\n    #0 0x4 in push a.c:3\n";
        let report = Report::find(errors).unwrap();
        assert_eq!(report.cause, Cause::Fault(MemoryFault::DoubleFree));
        assert!(report.stopped_at.ends_with("a.c:9\n"));
        assert_eq!(report.freed_at.trim(), "#0 0x3 in pop a.c:8");
        assert_eq!(report.allocated_at.trim(), "#0 0x4 in push a.c:3");
        assert!(Report::find("Segmentation fault").is_none());
    }

    #[test]
    fn a_division_by_zero_and_a_failed_allocation_are_no_memory_faults() {
        for (heading, cause) in [
            ("FPE on unknown address", Cause::Signal(libc::SIGFPE)),
            ("requested allocation size 0xff exceeds", Cause::OutOfMemory),
            (
                "global-buffer-overflow on",
                Cause::Fault(MemoryFault::OutsideArray),
            ),
            (
                "SEGV on unknown address",
                Cause::Fault(MemoryFault::InvalidAccess),
            ),
        ] {
            let errors = format!("==1==ERROR: AddressSanitizer: {heading}\n");
            assert_eq!(Report::find(&errors).unwrap().cause, cause);
        }
    }
}
