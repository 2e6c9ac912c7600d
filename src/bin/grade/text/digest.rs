//! Digests, which name cached findings, versions of code and review items.

use sha2::{Digest, Sha256};

/// A SHA-256 in hex, of parts that cannot run into each other.
pub fn digest<Part: AsRef<[u8]>>(parts: impl IntoIterator<Item = Part>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.as_ref().len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher
        .finalize()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// A digest that is short enough to type.
pub fn short_digest<Part: AsRef<[u8]>>(parts: impl IntoIterator<Item = Part>) -> String {
    digest(parts)[..12].to_owned()
}
