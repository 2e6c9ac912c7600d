//! What a file's name shows: its language, or that a compiler made it.

use std::collections::BTreeMap;

use super::Toolchain;
use crate::text::regex;

/// Whether a compiler or an editor makes a file of this name, and no build of ours needs it.
pub fn is_build_product(name: &str) -> bool {
    regex!(r"\.(class|pyc|o|gch)$|^(module|package)-info\.java$").is_match(name)
}

/// The toolchain and the extension that a file's name shows, as in `Main.java`, `main.PY` or
/// `Main.java-1.txt`.
pub fn toolchain_for_file<'a>(
    name: &str,
    toolchains: &'a BTreeMap<String, Toolchain>,
) -> Option<(&'a Toolchain, &'a str)> {
    let ending = regex!(r"(?i)\.([a-z+]+[0-9]?)(?:-\d+| ?\(\d+\))?(?:\.txt)*$").captures(name)?;
    for toolchain in toolchains.values() {
        for extension in toolchain.extensions.iter().chain(&toolchain.headers) {
            if extension.eq_ignore_ascii_case(&ending[1]) {
                return Some((toolchain, extension));
            }
        }
    }
    None
}
