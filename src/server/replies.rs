//! The current branch's facts, for a report or a reply.

use super::workspace::Workspace;
use crate::ide::BranchFacts;
use std::sync::Arc;
use tower_lsp::lsp_types::{Position, Url};

/// None outside a repository, on the base, and if git is slow.
pub async fn branch_facts(workspace: &Workspace, uri: &Url) -> Option<BranchFacts> {
    let config =
        workspace.with_document(uri, |open| Some(Arc::clone(&open.document.environment().config)))?;
    let repository = workspace.repositories.of(&config)?;
    repository.ask(move |browser| browser.branch_facts(&config.dictionary)).await.ok()?
}

/// The message at `position`, followed by the draft of its reply.
pub async fn thread_with_reply(workspace: &Workspace, uri: &Url, position: Position) -> Option<String> {
    let facts = branch_facts(workspace, uri).await;
    workspace.with_analyzed(uri, |open| {
        let offset = workspace.support().unit.offset(open.document.rope(), position);
        open.document.with_reply(offset, facts.as_ref())
    })?
}
