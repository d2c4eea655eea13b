//! Completion, with the repository's refs.

use super::convert;
use super::workspace::Workspace;
use std::sync::Arc;
use tower_lsp::lsp_types::{CompletionList, CompletionParams, Url};

pub async fn completions(workspace: &Workspace, params: CompletionParams) -> Option<CompletionList> {
    let (place, support) = (params.text_document_position, workspace.support());
    let uri = &place.text_document.uri;
    let (config, version, offset, awaits_commit) = workspace.with_analyzed(uri, |open| {
        let offset = support.unit.offset(open.document.rope(), place.position);
        (
            Arc::clone(&open.document.environment().config),
            open.version,
            offset,
            open.document.awaits_commit(offset),
        )
    })?;
    let refs = match workspace.repositories.of(&config) {
        Some(repository) if awaits_commit => repository.current_refs(config).await,
        Some(repository) => repository.last_refs(config),
        None => Arc::default(),
    };
    let is_triggered =
        params.context.is_some_and(|context| context.trigger_character.as_deref() == Some("/"));
    workspace.with_analyzed(uri, |open| {
        // Another key has come meanwhile. An incomplete list has the editor ask again.
        if open.version != version {
            return Some(CompletionList { is_incomplete: true, items: Vec::new() });
        }
        let mut found = open.document.completions(offset, &refs)?;
        // A definition often ends in `/`, and in some editors Enter would accept an item.
        if is_triggered && open.document.environment().dictionary_file().is_some() {
            found.items.clear();
        }
        Some(convert::completions(found, open.document.rope(), support))
    })?
}

/// Has the refs read in the background once a document is being edited.
pub fn prepare(workspace: &Workspace, uri: &Url) {
    let config = workspace.with_document(uri, |open| Some(Arc::clone(&open.document.environment().config)));
    if let Some(config) = config
        && let Some(repository) = workspace.repositories.of(&config)
    {
        repository.prepare_refs(config);
    }
}
