//! The Python modules of ours that are the same for every program, and so are kept in one folder.

use super::{calls, suites, trials};
use crate::language::toolchain::Toolchain;
use crate::model::BuildFile;
use crate::syntax::Grammar;

/// Many first programs import these, which takes longer than the rest of their run.
pub const COMMON_MODULES: [&str; 2] = ["math", "random"];

/// It is empty for any other language.
pub fn files(toolchain: &Toolchain) -> Vec<BuildFile> {
    if toolchain.grammar() != Some(Grammar::Python) {
        return Vec::new();
    }
    let mut modules = vec![("usercustomize", include_str!("usercustomize.py"))];
    // An instructor's own toolchain may not lead to the folder, so its builds keep their copies.
    if toolchain.built_in {
        modules.extend(calls::MODULES);
        modules.extend(suites::MODULES);
        modules.push(trials::MODULE);
    }
    let file = |(module, text)| BuildFile::source(&format!("{module}.py"), text);
    modules.into_iter().map(file).collect()
}
