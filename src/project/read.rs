//! Reads a file as text, or says why not.

use crate::text::{Encoding, decode};
use std::io::Read;
use std::path::Path;

#[derive(Debug)]
pub enum ReadError {
    /// The file could not be opened or read.
    Access(String),
    /// Its bytes are not text.
    Content(&'static str),
}

impl std::fmt::Display for ReadError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Access(cause) => cause,
            Self::Content(cause) => cause,
        })
    }
}

impl From<std::io::Error> for ReadError {
    fn from(error: std::io::Error) -> Self {
        let text = error.to_string();
        Self::Access(text.split(" (os error").next().unwrap_or(&text).to_lowercase())
    }
}

/// Refuses anything but a regular file, since opening a FIFO or device could block for ever.
pub fn read_file(path: &Path) -> Result<(String, Encoding), ReadError> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        let what = if metadata.is_dir() { "it is a folder" } else { "it is not a regular file" };
        return Err(ReadError::Access(what.to_owned()));
    }
    read_stream(std::fs::File::open(path)?, metadata.len())
}

pub fn read_stream(mut stream: impl Read, expected_length: u64) -> Result<(String, Encoding), ReadError> {
    let mut bytes = Vec::with_capacity(usize::try_from(expected_length).unwrap_or(0).min(1 << 24));
    stream.read_to_end(&mut bytes)?;
    decode(bytes).map_err(ReadError::Content)
}
