//! Updates aliases when the editor renames the files that they stand for.

use super::editing::{FileEdits, text_edits, workspace_edit};
use super::uri::path_of;
use super::workspace::Workspace;
use crate::ide::following;
use crate::project::real_path;
use ropey::Rope;
use std::collections::BTreeMap;
use std::path::Path;
use tower_lsp::lsp_types::{FileRename, WorkspaceEdit};

pub fn edit(workspace: &Workspace, renames: &[FileRename]) -> Option<WorkspaceEdit> {
    let mut by_project = BTreeMap::new();
    for rename in renames {
        let [Some(old), Some(new)] =
            [&rename.old_uri, &rename.new_uri].map(|uri| path_of(&uri.parse().ok()?))
        else {
            continue;
        };
        let config = workspace.config_at(old.parent());
        let inside = |path: &Path| {
            Some(path.strip_prefix(&config.root).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/"))
        };
        if let Some(pair) = inside(&old).zip(inside(&new)) {
            by_project.entry(config.root.clone()).or_insert((config, Vec::new())).1.push(pair);
        }
    }
    let mut files = Vec::new();
    for (config, renames) in by_project.values() {
        // A dictionary from elsewhere serves other projects too.
        let root = real_path(&config.root);
        let own =
            config.dictionary.files.iter().filter(|file| real_path(&file.source.path).starts_with(&root));
        for file in own.filter(|file| !file.encoding.is_invalid()) {
            let edits = text_edits(
                following(file, &config.dictionary, renames),
                &Rope::from_str(&file.text),
                workspace.support().unit,
            );
            let (uri, version) = workspace.open_version(&file.source.path).unzip();
            let uri =
                uri.or_else(|| workspace.publisher.uri(&file.source.path)).filter(|_| !edits.is_empty());
            files.extend(uri.map(|uri| FileEdits { uri, version, is_new: false, edits }));
        }
    }
    (!files.is_empty()).then(|| workspace_edit(files, workspace.support()))?
}
