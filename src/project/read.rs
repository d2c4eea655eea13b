//! Reads a file as text, or says why not.

use crate::limits;
use crate::text::{Encoding, LineCounter, decode};
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Most threads fit, and so take one read.
const USUAL_BYTES: usize = 8 << 10;

/// Why a file is never rewritten.
pub const INVALID_BYTES: &str = "it has bytes that are not valid UTF-8; see `brevity-lsp explain encoding`";

#[derive(Clone, Debug)]
pub enum ReadError {
    /// The file could not be opened or read.
    Access(String),
    /// Its bytes are not text.
    Content(&'static str),
    /// It has more bytes than this limit.
    TooLarge(usize),
}

impl std::fmt::Display for ReadError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Access(cause) => f.write_str(cause),
            Self::Content(cause) => f.write_str(cause),
            Self::TooLarge(limit) => f.write_str(&limits::excess(*limit)),
        }
    }
}

impl From<std::io::Error> for ReadError {
    fn from(error: std::io::Error) -> Self {
        let text = error.to_string();
        Self::Access(text.split(" (os error").next().unwrap_or(&text).to_lowercase())
    }
}

/// Refuses anything but a regular file, since opening a FIFO or device could block for ever.
fn length_of(path: &Path) -> Result<u64, ReadError> {
    let metadata = path.metadata()?;
    let what = if metadata.is_dir() { "it is a folder" } else { "it is not a regular file" };
    metadata.is_file().then_some(metadata.len()).ok_or_else(|| ReadError::Access(what.to_owned()))
}

pub fn open(path: &Path) -> Result<File, ReadError> {
    length_of(path)?;
    Ok(File::open(path)?)
}

pub fn read_file(path: &Path, limit: usize) -> Result<(String, Encoding), ReadError> {
    match usize::try_from(length_of(path)?) {
        Ok(length) if length <= limit => read_up_to(File::open(path)?, limit, length + 1),
        _ => Err(ReadError::TooLarge(limit)),
    }
}

/// A document that a walk has just seen to be a regular file.
pub fn read_walked(path: &Path) -> Result<(String, Encoding), ReadError> {
    read_up_to(File::open(path)?, limits::DOCUMENT_BYTES, USUAL_BYTES)
}

pub fn read_stream(stream: impl Read) -> Result<(String, Encoding), ReadError> {
    read_up_to(stream, limits::DOCUMENT_BYTES, 0)
}

fn read_up_to(stream: impl Read, limit: usize, capacity: usize) -> Result<(String, Encoding), ReadError> {
    let mut bytes = Vec::with_capacity(capacity);
    if stream.take(limit as u64 + 1).read_to_end(&mut bytes)? > limit {
        return Err(ReadError::TooLarge(limit));
    }
    decode(&bytes).map_err(ReadError::Content)
}

/// For a command that goes on with a text whose invalid bytes are lost.
pub fn invalid_bytes_notice(path: &Path, text: &str, encoding: Encoding) -> Option<String> {
    let line = LineCounter::new(text).line_of(encoding.first_invalid(text)?.start);
    Some(format!("encoding: {}:{line}: some characters are lost, since {INVALID_BYTES}", path.display()))
}
