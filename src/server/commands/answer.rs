//! A command's result, which is worked out on another thread and has a bound.

use crate::limits::{DECODED_JSON_BYTES, excess};
use serde::Serialize;
use serde_json::Value;
use std::io::{Cursor, Write};
use tower_lsp::jsonrpc::{Error, Result};

pub async fn in_background(work: impl FnOnce() -> Result<Value> + Send + 'static) -> Result<Value> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Error::internal_error())?
}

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
    // The system gives zeroed pages only as they are written.
    let mut output = Cursor::new(vec![0; limit].into_boxed_slice());
    write(&mut output).map_err(|_| {
        Error::invalid_params(format!(
            "too-large: the result is not sent, since {}. Run `brevity-lsp {command}` in a terminal.",
            excess(limit)
        ))
    })?;
    Ok(String::from_utf8_lossy(&output.get_ref()[..output.position() as usize]).into_owned())
}

pub fn bounded_json(command: &str, value: &impl Serialize) -> Result<Value> {
    let json = bounded(DECODED_JSON_BYTES, command, |output| Ok(serde_json::to_writer(output, value)?))?;
    serde_json::from_str(&json).map_err(|_| Error::internal_error())
}
