//! Files that were handed in beside the code, which wait on disk until a program needs them.
//!
//! A whole class is read before anything runs, and its data would not fit in memory. So the bytes
//! go into one temporary file, which has no name by which a program could open it.

use std::collections::HashMap;
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use anyhow::{Context, Result};

use crate::text::digest;

/// For a whole class.
const MOST_BYTES: u64 = 1 << 30;
/// Larger files get only half of the room, so that screenshots leave some for tables and lists.
const SMALL_FILE_BYTES: u64 = 256 << 10;

static STORE: LazyLock<Mutex<Option<Store>>> = LazyLock::new(|| Mutex::new(Store::new()));

struct Store {
    file: Arc<File>,
    length: u64,
    /// By digest, since much of a class hands in the same data.
    offsets: HashMap<Arc<str>, u64>,
}

impl Store {
    fn new() -> Option<Self> {
        Some(Self {
            file: Arc::new(tempfile::tempfile().ok()?),
            length: 0,
            offsets: HashMap::new(),
        })
    }

    fn offset_of(&mut self, digest: &Arc<str>, bytes: &[u8]) -> Option<u64> {
        if let Some(&offset) = self.offsets.get(digest) {
            return Some(offset);
        }
        let size = bytes.len() as u64;
        let is_small = size <= SMALL_FILE_BYTES;
        let room = if is_small { MOST_BYTES } else { MOST_BYTES / 2 };
        let offset = self.length;
        if offset + size > room {
            return None;
        }
        self.file.write_all_at(bytes, offset).ok()?;
        self.length += size;
        self.offsets.insert(Arc::clone(digest), offset);
        Some(offset)
    }
}

#[derive(Clone)]
pub struct KeptFile {
    /// As it was handed in.
    pub path: String,
    pub size: usize,
    /// Of its bytes.
    pub digest: Arc<str>,
    store: Arc<File>,
    offset: u64,
}

impl KeptFile {
    /// `None` when there is no room for it.
    pub fn new(path: &str, bytes: &[u8]) -> Option<Self> {
        let digest = digest([bytes]).into();
        let mut store = STORE.lock().unwrap_or_else(PoisonError::into_inner);
        let store = store.as_mut()?;
        Some(Self {
            path: path.to_owned(),
            size: bytes.len(),
            offset: store.offset_of(&digest, bytes)?,
            digest,
            store: Arc::clone(&store.file),
        })
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        let mut bytes = vec![0; self.size];
        self.store
            .read_exact_at(&mut bytes, self.offset)
            .with_context(|| format!("cannot read the temporary copy of {}", self.path))?;
        Ok(bytes)
    }
}
