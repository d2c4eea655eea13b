//! The sizes past which input is refused or output is cut. All are far above real use.

pub const DOCUMENT_BYTES: usize = 16 << 20;
pub const DICTIONARY_BYTES: usize = 1 << 20;
pub const FRAME_BYTES: usize = 64 << 20;
/// Findings that are shown for one file.
pub const FINDINGS: usize = 1000;

/// Why something larger than `limit` bytes was not read.
pub fn excess(limit: usize) -> String {
    format!("it is larger than the limit of {} MiB", limit >> 20)
}
