//! A command's result, which has a bound.

use crate::limits::{DECODED_JSON_BYTES, excess};
use serde::Serialize;
use serde_json::Value;
use std::io::{ErrorKind, Write};
use tower_lsp::jsonrpc::{Error, Result};

/// `json!` would copy the content, which can be large.
pub fn answer(content: Value, warnings: Vec<String>) -> Value {
    Value::from_iter([("content", content), ("warnings", warnings.into())])
}

/// What `write` writes. Past `limit` bytes, it is stopped, and the user is sent to the `command` that streams.
pub fn bounded(
    limit: usize,
    command: &str,
    write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
) -> Result<String> {
    let mut output = Capped { bytes: Vec::new(), limit };
    write(&mut output).map_err(|_| {
        Error::invalid_params(format!(
            "too-large: the result is not sent, since {}. Run `brevity-lsp {command}` in a terminal.",
            excess(limit)
        ))
    })?;
    String::from_utf8(output.bytes).map_err(|_| Error::internal_error())
}

pub fn bounded_json(command: &str, value: &impl Serialize) -> Result<Value> {
    let json = bounded(DECODED_JSON_BYTES, command, |output| Ok(serde_json::to_writer(output, value)?))?;
    serde_json::from_str(&json).map_err(|_| Error::internal_error())
}

struct Capped {
    bytes: Vec<u8>,
    limit: usize,
}

impl Write for Capped {
    fn write(&mut self, more: &[u8]) -> std::io::Result<usize> {
        if self.bytes.len() + more.len() > self.limit {
            return Err(ErrorKind::FileTooLarge.into());
        }
        self.bytes.write(more)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
