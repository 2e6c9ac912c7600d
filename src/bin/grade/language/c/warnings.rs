//! Reads, from what GCC or Clang prints, the warnings that leave a program's result to chance.

use crate::model::{CompilerWarning, WarningKind};
use crate::text::{clip, regex};

const MOST_WARNINGS: usize = 20;
const MOST_MESSAGE_BYTES: usize = 200;

/// Each warning once, in the order in which the compiler gave them.
pub fn compiler_warnings(output: &str) -> Vec<CompilerWarning> {
    // A path that starts with a slash is in a system header, which is not the student's code.
    let pattern = regex!(r"(?m)^([^/\s][^:\n]*):(\d+):\d+: warning: (.*) \[-W([\w-]+)\]$");
    let mut warnings = Vec::new();
    for found in pattern.captures_iter(output) {
        let message = &found[3];
        let (Some(kind), Ok(line)) = (kind_of(&found[4], message), found[2].parse()) else {
            continue;
        };
        let warning = CompilerWarning {
            kind,
            file: found[1].trim_start_matches("./").to_owned(),
            line,
            message: clip(message, MOST_MESSAGE_BYTES),
        };
        if warnings.len() < MOST_WARNINGS && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    warnings
}

fn kind_of(option: &str, message: &str) -> Option<WarningKind> {
    if option.ends_with("uninitialized") {
        return Some(WarningKind::Uninitialised);
    }
    // The same option covers a return type that is left out, and a value that is not wanted.
    if option.starts_with("return-") && message.contains("non-void") {
        return Some(WarningKind::MissingReturn);
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_warnings_about_chance_in_the_programs_own_files_are_kept() {
        let output = "\
            sum.c: In function 'sum':\n\
            sum.c:4:7: warning: 's' may be used uninitialized [-Wmaybe-uninitialized]\n\
            sum.c:4:9: warning: 's' may be used uninitialized [-Wmaybe-uninitialized]\n\
            sum.c:5:7: warning: unused variable 'x' [-Wunused-variable]\n\
            sum.c:6:1: warning: return type defaults to 'int' [-Wreturn-type]\n\
            /usr/include/x.h:9:1: warning: 'y' is used uninitialized [-Wuninitialized]\n\
            ./lib/a.h:8:1: warning: control reaches end of non-void function [-Wreturn-type]\n";
        let warnings = compiler_warnings(output);
        let found: Vec<_> = warnings
            .iter()
            .map(|warning| (warning.kind, warning.file.as_str(), warning.line))
            .collect();
        assert_eq!(
            found,
            [
                (WarningKind::Uninitialised, "sum.c", 4),
                (WarningKind::MissingReturn, "lib/a.h", 8)
            ]
        );
        assert_eq!(warnings[0].message, "'s' may be used uninitialized");
    }
}
