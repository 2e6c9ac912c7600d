//! Students often hand in the kit along with their work. These signs tell its files from theirs.

/// All of a kit but its launchers is in this folder. The launchers name it too.
pub const FOLDER: &str = "self-check-files";

/// Whether a file that was handed in is a kit's launcher, under whatever name.
pub fn is_launcher(text: &str) -> bool {
    let first_line = text.trim_start_matches(['#', '/', ' ']);
    first_line.starts_with("Answer Key self-check.") && text.contains(FOLDER)
}
