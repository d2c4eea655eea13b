//! Renames a definition in every file that can safely be edited, and names the others.

use super::editing::{FileEdits, refusal, text_edits, workspace_edit};
use super::positions::Unit;
use super::project_search::{Quota, Searched};
use super::uri::path_of;
use super::workspace::Workspace;
use crate::ide::{Places, Rename, Symbol};
use crate::limits::{MESSAGE_BYTES, PLACES, excess, too_many_places};
use crate::lint::History;
use crate::project::{INVALID_BYTES, history};
use crate::text::code;
use ropey::Rope;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{Url, WorkspaceEdit};

/// What a rename does to one document.
#[derive(Default)]
struct Change {
    edits: Option<FileEdits>,
    /// Sentences that say what keeps the old name, and why.
    notices: Vec<String>,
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
    let (support, mut notices) = (workspace.support(), Vec::new());
    let mut keeps_old_name = is_left_anywhere(workspace, &symbol, uri).await?;
    let history = history_of(&symbol).await?.unwrap_or_else(|cause| {
        notices.push(format!("The old name stays defined, since it may be committed: {cause}."));
        keeps_old_name = true;
        History::default()
    });
    let rename =
        Rename::new(symbol.clone(), new_name, keeps_old_name).map_err(refusal)?.with_history(history);
    let scope = workspace.scope_of(&symbol, uri);
    let renaming = Renaming { rename, symbol, quota: Quota::of(PLACES), unit: support.unit };
    let search = workspace.search(scope, move |searched| Some(renaming.change(searched))).await?;
    notices.extend(search.unread.iter().map(|unread| format!("The rename skips {unread}.")));
    let mut files = Vec::new();
    for change in search.found {
        let change = change.map_err(refusal)?;
        files.extend(change.edits);
        notices.extend(change.notices);
    }
    if !notices.is_empty() {
        workspace.publisher.warn(&notices.join(" "));
    }
    Ok(workspace_edit(files, support))
}

async fn history_of(symbol: &Symbol) -> Result<std::result::Result<History, String>> {
    let Some(source) = symbol.definition.source.clone() else { return Ok(Ok(History::default())) };
    tokio::task::spawn_blocking(move || history(&source.path, None))
        .await
        .map_err(|_| Error::internal_error())
}

/// Whether some text of the project will keep the old name, or might.
async fn is_left_anywhere(workspace: &Workspace, symbol: &Symbol, uri: &Url) -> Result<bool> {
    let (scope, symbol) = (workspace.scope_of(symbol, uri), symbol.clone());
    let is_left = move |searched: Searched<'_>| {
        let places = Places::of(&symbol, searched.snapshot);
        Some(places.leaves_any() || (why_uneditable(&searched).is_some() && !places.is_empty()))
    };
    let search = workspace.search(scope, is_left).await?;
    Ok(search.found.contains(&true) || !search.unread.is_empty())
}

fn why_uneditable(searched: &Searched<'_>) -> Option<&'static str> {
    if !matches!(searched.uri.scheme(), "file" | "untitled") {
        return Some("it is a record, and not a file");
    }
    // The editor would read such a file in its own way, and the edits would land elsewhere.
    (searched.version.is_none() && searched.snapshot.encoding.is_invalid()).then_some(INVALID_BYTES)
}

impl Renaming {
    /// An error is why the whole rename is refused.
    fn change(&self, searched: Searched<'_>) -> std::result::Result<Change, String> {
        let uneditable = why_uneditable(&searched);
        let Searched { uri, version, snapshot } = searched;
        let name = path_of(&uri).map_or(uri.to_string(), |path| path.display().to_string());
        let rope = || Rope::from_str(&snapshot.text);
        let edits = self.rename.edits(snapshot).map_err(|obstacle| match obstacle.offset {
            Some(offset) => {
                format!("{}, at {name}:{}.", obstacle.reason, self.unit.position(&rope(), offset).line + 1)
            }
            None => format!("{}.", obstacle.reason),
        })?;
        let places = Places::of(&self.symbol, snapshot);
        if places.is_empty() && edits.is_empty() {
            return Ok(Change::default());
        }
        if let Some(cause) = uneditable {
            if places.has_definition() {
                return Err(format!("The name is defined in {name}, which is not edited, since {cause}."));
            }
            return Ok(Change { edits: None, notices: vec![format!("The rename skips {name}: {cause}.")] });
        }
        if self.quota.take(edits.len()) < edits.len() {
            return Err(format!("{}.", too_many_places()));
        }
        let mut notices = Vec::new();
        if places.has_definition() && self.rename.committed_text(snapshot).is_some() {
            notices.push(format!(
                "The text of {} has changed since the last commit, so its uses keep that name and the committed text.",
                code(&self.symbol.definition.name.written)
            ));
        }
        if places.is_in_sent {
            notices.push(format!("The sent messages in {name} keep the old name."));
        }
        if places.is_in_unread {
            notices.push(format!("The rename skips a message in {name}: {}.", excess(MESSAGE_BYTES)));
        }
        let edits = text_edits(edits, &rope(), self.unit);
        Ok(Change { edits: Some(FileEdits { uri, version, is_new: false, edits }), notices })
    }
}
