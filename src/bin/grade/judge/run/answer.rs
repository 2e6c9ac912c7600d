//! What a correct program gives for one input.

use crate::model::DataFile;
use crate::text::digest;

#[derive(Clone, Debug, Default)]
pub struct Answer {
    pub output: String,
    /// The place in the output at which each line was typed. Only the solution shows those.
    pub waits: Vec<usize>,
    /// The solution was seen to end without asking for more than the case has.
    pub stops_reading: bool,
    pub status: i32,
    /// The files that it makes or changes in its working folder.
    pub written: Vec<DataFile>,
    /// False when no program was run, as for an answer that comes from a `.out` file alone.
    pub knows_files: bool,
    /// How long that took. It is 0 for a very short run.
    pub seconds: f64,
}

impl Answer {
    pub fn size(&self) -> usize {
        self.output.len()
            + self
                .written
                .iter()
                .map(|file| file.bytes.len())
                .sum::<usize>()
    }

    pub fn digest(&self) -> String {
        let status = self.status.to_le_bytes();
        let mut parts = vec![self.output.as_bytes(), &status];
        for file in &self.written {
            parts.extend([file.path.as_bytes(), &file.bytes]);
        }
        digest(parts)
    }
}
