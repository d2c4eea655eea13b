//! Renames a definition in every file that can safely be edited, and names the others.

use super::editing::{FileEdits, refusal, text_edits, workspace_edit};
use super::positions::Unit;
use super::project_search::{Quota, Searched};
use super::uri::path_of;
use super::workspace::Workspace;
use crate::ide::{Occurrence, Rename, Symbol};
use crate::limits::{MESSAGE_BYTES, PLACES, excess, too_many_places};
use crate::project::{INVALID_BYTES, history};
use ropey::Rope;
use std::sync::Arc;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{Url, WorkspaceEdit};

/// What a rename does to one document.
#[derive(Default)]
struct Change {
    edits: Option<FileEdits>,
    /// Its name, and why some or all of it keeps the old name.
    skipped: Option<String>,
}

struct Renaming {
    rename: Rename,
    symbol: Symbol,
    quota: Quota,
    unit: Unit,
}

pub async fn rename(
    workspace: &Workspace,
    symbol: Symbol,
    uri: &Url,
    new_name: &str,
) -> Result<Option<WorkspaceEdit>> {
    let (support, scope) = (workspace.support(), workspace.scope_of(&symbol, uri));
    let definition = Arc::clone(&symbol.definition);
    let is_committed = tokio::task::spawn_blocking(move || {
        let history = definition.source.as_ref().and_then(|source| history(&source.path, None).ok());
        history.is_some_and(|history| history.committed.definition_for(&definition.name).is_some())
    });
    let rename =
        Rename::new(symbol.clone(), new_name, is_committed.await.unwrap_or(false)).map_err(refusal)?;
    let renaming = Renaming { rename, symbol, quota: Quota::of(PLACES), unit: support.unit };
    let search = workspace.search(scope, move |searched| Some(renaming.change(searched))).await?;
    let (mut files, mut skipped) = (Vec::new(), search.unread);
    for change in search.found {
        let change = change.map_err(refusal)?;
        files.extend(change.edits);
        skipped.extend(change.skipped);
    }
    if !skipped.is_empty() {
        workspace.publisher.warn(&format!("The rename skips {}.", skipped.join(". It skips ")));
    }
    Ok(workspace_edit(files, support))
}

impl Renaming {
    /// An error is why the whole rename is refused.
    fn change(&self, searched: Searched<'_>) -> std::result::Result<Change, String> {
        let Searched { uri, version, snapshot } = searched;
        let name = path_of(&uri).map_or(uri.to_string(), |path| path.display().to_string());
        let is_view = !matches!(uri.scheme(), "file" | "untitled");
        // The editor would read such a file in its own way, and the edits would land elsewhere.
        let is_garbled = version.is_none() && snapshot.encoding.is_invalid();
        if is_view || is_garbled {
            let cause = if is_view { "it is a record, and not a file" } else { INVALID_BYTES };
            let found = snapshot.occurrences(&self.symbol);
            if found.iter().any(|&(_, kind)| kind == Occurrence::Declaration) {
                return Err(format!("The name is defined in {name}, which is not edited, since {cause}."));
            }
            let is_used = found.iter().any(|&(_, kind)| kind == Occurrence::Use);
            return Ok(Change { edits: None, skipped: is_used.then(|| format!("{name}: {cause}")) });
        }
        let rope = || Rope::from_str(&snapshot.text);
        let edits = self.rename.edits(snapshot).map_err(|obstacle| {
            let line = obstacle.offset.map(|offset| self.unit.position(&rope(), offset).line + 1);
            format!(
                "{}{}.",
                obstacle.reason,
                line.map_or(String::new(), |line| format!(", at {name}:{line}"))
            )
        })?;
        if self.quota.take(edits.len()) < edits.len() {
            return Err(format!("{}.", too_many_places()));
        }
        let edits = (!edits.is_empty()).then(|| text_edits(edits, &rope(), self.unit));
        Ok(Change {
            edits: edits.map(|edits| FileEdits { uri, version, is_new: false, edits }),
            skipped: self
                .rename
                .may_miss_uses(snapshot)
                .then(|| format!("a message in {name}: {}", excess(MESSAGE_BYTES))),
        })
    }
}
