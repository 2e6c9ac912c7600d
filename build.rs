//! Fingerprints the grader's sources, so that no result cached by another build is reused.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    // The assignments are built in, and Cargo would not notice a new file among them by itself.
    for input in [
        "src",
        "fixtures/assignments",
        "fixtures/starters",
        "Cargo.lock",
    ] {
        println!("cargo::rerun-if-changed={input}");
        hash(Path::new(input), &mut hasher)?;
    }
    println!(
        "cargo::rustc-env=GRADER_FINGERPRINT={:016x}",
        hasher.finish()
    );
    Ok(())
}

fn hash(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_dir() {
        let mut entries = fs::read_dir(path)?
            .map(|entry| Ok(entry?.path()))
            .collect::<io::Result<Vec<_>>>()?;
        entries.sort();
        return entries.iter().try_for_each(|entry| hash(entry, hasher));
    }
    (path, fs::read(path).ok()).hash(hasher);
    Ok(())
}
