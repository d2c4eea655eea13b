//! The state of a whole thread, which is worked out on another thread when it is first asked for.

use super::lock::lock;
use super::workspace::Workspace;
use crate::ide::Standing;
use std::sync::Arc;
use tokio::task::spawn_blocking;
use tower_lsp::lsp_types::Url;

/// The state of the document as it is now. Requests share it until the next edit.
pub async fn standing(workspace: &Workspace, uri: &Url) -> Option<Arc<Standing>> {
    let (cell, readings, snapshot) = workspace.with_document(uri, |open| {
        let snapshot = (!open.standing.initialized()).then(|| open.document.snapshot());
        Some((Arc::clone(&open.standing), Arc::clone(&open.readings), snapshot))
    })?;
    let work = async || {
        let snapshot = snapshot.ok_or(())?;
        spawn_blocking(move || Arc::new(Standing::of(snapshot, &mut lock(&readings.state))))
            .await
            .map_err(drop)
    };
    cell.get_or_try_init(work).await.ok().cloned()
}
