//! The sizes past which input is refused or output is cut. All are far above real use.

pub const DOCUMENT_BYTES: usize = 16 << 20;
pub const DICTIONARY_BYTES: usize = 1 << 20;
/// Of the dictionaries in use at once. A file counts once for each set that it is in, since each set is indexed.
pub const ALL_DICTIONARY_BYTES: usize = 16 << 20;
pub const FRAME_BYTES: usize = 64 << 20;
pub const TRANSCRIPT_LINE_BYTES: usize = 64 << 20;
const VERIFIED_BYTES: usize = 64 << 10;
/// Findings that are shown for one file.
pub const FINDINGS: usize = 1000;
/// Symbols that are listed for one file. Editors ask for them unprompted, and each takes some 4 KB to send.
pub const SYMBOLS: usize = 50_000;

/// Why something larger than `limit` bytes was not read.
pub fn excess(limit: usize) -> String {
    format!("it is larger than the limit of {} MiB", limit >> 20)
}

/// `verify` compares every sentence with every statement, which suits one message.
pub fn check_verifiable(source: &str, draft: &str) -> Result<(), String> {
    match source.len().max(draft.len()) > VERIFIED_BYTES {
        true => Err(format!("too-large: a source and a draft may each have {} KiB", VERIFIED_BYTES >> 10)),
        false => Ok(()),
    }
}
