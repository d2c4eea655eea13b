//! Reads a file as text, or says why not.

use crate::limits;
use crate::text::{Encoding, decode};
use std::io::Read;
use std::path::Path;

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
pub fn read_file(path: &Path, limit: usize) -> Result<(String, Encoding), ReadError> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        let what = if metadata.is_dir() { "it is a folder" } else { "it is not a regular file" };
        return Err(ReadError::Access(what.to_owned()));
    }
    match usize::try_from(metadata.len()) {
        Ok(length) if length <= limit => read_up_to(std::fs::File::open(path)?, limit, length + 1),
        _ => Err(ReadError::TooLarge(limit)),
    }
}

pub fn read_stream(stream: impl Read) -> Result<(String, Encoding), ReadError> {
    read_up_to(stream, limits::DOCUMENT_BYTES, 0)
}

fn read_up_to(stream: impl Read, limit: usize, capacity: usize) -> Result<(String, Encoding), ReadError> {
    let mut bytes = Vec::with_capacity(capacity);
    if stream.take(limit as u64 + 1).read_to_end(&mut bytes)? > limit {
        return Err(ReadError::TooLarge(limit));
    }
    decode(bytes).map_err(ReadError::Content)
}
