//! Checks claims against git on another thread, after a pause in typing and whenever a ref moves.

use super::lock::lock;
use super::uri::DocumentKey;
use super::workspace::Workspace;
use std::sync::Arc;
use tokio::task::spawn_blocking;
use tower_lsp::lsp_types::Url;

/// It runs beside the other deferred work, so that a slow git holds none of that up.
pub async fn follow_claims(workspace: Arc<Workspace>) {
    let mut last_notice = None;
    loop {
        workspace.claims_due.notified().await;
        let due = workspace.each_document(|open| (!open.are_claims_current).then(|| open.uri.clone()));
        for uri in due.into_iter().flatten() {
            let Some(notice) = update_claims(&workspace, &uri).await else { continue };
            if last_notice.as_ref() != Some(&notice) {
                workspace.publisher.warn(&notice);
                last_notice = Some(notice);
            }
        }
    }
}

/// Publishes them only if they differ. Returns why git could not be asked.
async fn update_claims(workspace: &Workspace, uri: &Url) -> Option<String> {
    let key = DocumentKey::of(uri);
    let (revision, snapshot, readings) = {
        let mut open = workspace.documents.get_mut(&key)?;
        // Set first, so that a ref that moves while git is asked has the document checked again.
        open.are_claims_current = true;
        (open.revision, open.document.snapshot(), Arc::clone(&open.readings))
    };
    let checker = Arc::clone(&workspace.claims);
    let check = move || {
        let places = snapshot.environment.messages(&snapshot.text);
        checker.findings(&snapshot, &places, &mut lock(&readings.claims))
    };
    let (findings, notice) = spawn_blocking(check).await.ok()?;
    let mut open = workspace.documents.get_mut(&key).filter(|open| open.revision == revision)?;
    if open.document.set_claims(findings) {
        workspace.publisher.findings(&open);
    }
    notice
}
