//! The work that waits for a pause in typing: large threads whose dictionary has changed, conflicts and claims.

use super::claims::follow_claims;
use super::lock::lock;
use super::open_document::OpenDocument;
use super::uri::DocumentKey;
use super::workspace::Workspace;
use futures::FutureExt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;
use tokio::task::{spawn_blocking, yield_now};
use tokio::time::timeout;
use tower_lsp::lsp_types::Url;

/// The pause after which documents are read again, and the further one after which conflicts are looked for.
const SHORT_PAUSE: Duration = Duration::from_millis(50);
const LONG_PAUSE: Duration = Duration::from_millis(100);

pub async fn follow_edits(workspace: Arc<Workspace>) {
    tokio::spawn(follow_claims(Arc::clone(&workspace)));
    loop {
        workspace.edited.notified().await;
        while finish_deferred_work(&workspace).await.is_none() {}
    }
}

/// None if another edit came before all was done.
async fn finish_deferred_work(workspace: &Workspace) -> Option<()> {
    let pause = async |length| timeout(length, workspace.edited.notified()).await.err();
    let is_quiet = || workspace.edited.notified().now_or_never().is_none().then_some(());
    let uris = |is_due: fn(&OpenDocument) -> bool| {
        workspace.each_document(|open| is_due(open).then(|| open.uri.clone())).into_iter().flatten()
    };
    pause(SHORT_PAUSE).await?;
    for uri in uris(|open| !open.document.is_analyzed()) {
        _ = catch_unwind(AssertUnwindSafe(|| workspace.catch_up(&uri)));
        yield_now().await;
        is_quiet()?;
    }
    pause(LONG_PAUSE).await?;
    workspace.claims_due.notify_one();
    for uri in uris(|open| !open.are_conflicts_current) {
        update_conflicts(workspace, &uri).await;
        is_quiet()?;
    }
    Some(())
}

/// Publishes them only if they differ.
async fn update_conflicts(workspace: &Workspace, uri: &Url) -> Option<()> {
    let (revision, snapshot, readings) = workspace.with_document(uri, |open| {
        Some((open.revision, open.document.snapshot(), Arc::clone(&open.readings)))
    })?;
    let conflicts =
        spawn_blocking(move || snapshot.conflicts_after(&mut lock(&readings.conflicts))).await.ok()?;
    let mut open =
        workspace.documents.get_mut(&DocumentKey::of(uri)).filter(|open| open.revision == revision)?;
    open.are_conflicts_current = true;
    open.document.set_conflicts(conflicts).then(|| workspace.publisher.findings(&open))
}
