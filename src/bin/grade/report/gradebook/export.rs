//! What exporting to a gradebook comes to.

pub struct Export {
    /// What was done, and who was left out, a line each.
    pub report: Vec<String>,
    /// The name and the bytes of each file for the output folder.
    pub files: Vec<(&'static str, Vec<u8>)>,
    /// How to import those, in order.
    pub steps: Vec<String>,
}
