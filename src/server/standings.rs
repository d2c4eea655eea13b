//! The state of a whole thread, which is worked out on another thread when it is first asked for.

use super::uri::DocumentKey;
use super::workspace::Workspace;
use crate::ide::Standing;
use std::sync::Arc;
use tokio::task::spawn_blocking;
use tower_lsp::lsp_types::Url;

/// The state of the document as it is now. It is kept until the next edit.
pub async fn standing(workspace: &Workspace, uri: &Url) -> Option<Arc<Standing>> {
    if let Some(known) = workspace.with_document(uri, |open| open.standing.clone()) {
        return Some(known);
    }
    let (revision, snapshot) =
        workspace.with_document(uri, |open| Some((open.revision, open.document.snapshot())))?;
    let standing = Arc::new(spawn_blocking(move || Standing::of(snapshot)).await.ok()?);
    if let Some(mut open) =
        workspace.documents.get_mut(&DocumentKey::of(uri)).filter(|open| open.revision == revision)
    {
        open.standing = Some(Arc::clone(&standing));
    }
    Some(standing)
}
