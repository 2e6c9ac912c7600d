//! Limits are set in megabytes and measured in bytes.

pub const fn megabytes(count: u32) -> u64 {
    count as u64 * 1024 * 1024
}
