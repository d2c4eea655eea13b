//! What takes a reading of a whole thread: its conflicts and its state. No keystroke waits for either.

use super::uri::DocumentKey;
use super::workspace::Workspace;
use crate::ide::Standing;
use std::sync::Arc;
use std::time::Duration;
use tokio::task::spawn_blocking;
use tower_lsp::lsp_types::Url;

/// The pause in typing after which conflicts are looked for.
const PAUSE: Duration = Duration::from_millis(150);

/// Keeps each document's conflicts current, and publishes them when they differ.
pub async fn watch_conflicts(workspace: Arc<Workspace>) {
    loop {
        workspace.edited.notified().await;
        loop {
            tokio::time::sleep(PAUSE).await;
            if futures::FutureExt::now_or_never(workspace.edited.notified()).is_none() {
                break;
            }
        }
        for uri in
            workspace.each_document(|open| (!open.has_conflicts).then(|| open.uri.clone())).iter().flatten()
        {
            update_conflicts(&workspace, uri).await;
        }
    }
}

async fn update_conflicts(workspace: &Workspace, uri: &Url) -> Option<()> {
    let (revision, snapshot) =
        workspace.with_document(uri, |open| Some((open.revision, open.document.snapshot())))?;
    let conflicts = spawn_blocking(move || snapshot.conflicts()).await.ok()?;
    let mut open =
        workspace.documents.get_mut(&DocumentKey::of(uri)).filter(|open| open.revision == revision)?;
    open.has_conflicts = true;
    open.document.set_conflicts(conflicts).then(|| workspace.publisher.findings(&open))
}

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
