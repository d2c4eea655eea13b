//! Takes slow work off the thread that serves edits.

use tower_lsp::jsonrpc::{Error, Result};

/// A panic in `work` becomes an error.
pub async fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Error::internal_error())
}
