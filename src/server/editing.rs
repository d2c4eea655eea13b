//! The core's edits as edits to the workspace.

use super::client_support::ClientSupport;
use super::positions::Unit;
use crate::text::{Edit, visible};
use ropey::Rope;
use tower_lsp::jsonrpc::{Error, ErrorCode};
use tower_lsp::lsp_types::*;

/// The protocol's `RequestFailed`.
const REFUSED: i64 = -32803;

/// The edits to one file.
pub struct FileEdits {
    pub uri: Url,
    pub version: Option<i32>,
    pub is_new: bool,
    pub edits: Vec<TextEdit>,
}

pub fn refusal(reason: String) -> Error {
    Error { code: ErrorCode::ServerError(REFUSED), message: visible(&reason).into_owned().into(), data: None }
}

pub fn text_edits(mut edits: Vec<Edit>, rope: &Rope, unit: Unit) -> Vec<TextEdit> {
    // The protocol wants an insertion before a replacement that starts at the same place.
    edits.sort_by_key(|edit| edit.span);
    edits.into_iter().map(|edit| TextEdit::new(unit.range(rope, edit.span), edit.text)).collect()
}

/// None if a file would have to be created, and the client cannot do that.
pub fn workspace_edit(mut files: Vec<FileEdits>, support: ClientSupport) -> Option<WorkspaceEdit> {
    files.retain(|file| !file.edits.is_empty());
    if files.iter().any(|file| file.is_new) && !support.creates_files {
        return None;
    }
    if !support.versioned_edits && !files.iter().any(|file| file.is_new) {
        return Some(WorkspaceEdit::new(files.into_iter().map(|file| (file.uri, file.edits)).collect()));
    }
    let operations = files.into_iter().flat_map(|FileEdits { uri, version, is_new, edits }| {
        let options = Some(CreateFileOptions { overwrite: Some(false), ignore_if_exists: Some(true) });
        let create = is_new.then(|| {
            DocumentChangeOperation::Op(ResourceOp::Create(CreateFile {
                uri: uri.clone(),
                options,
                annotation_id: None,
            }))
        });
        let text_document = OptionalVersionedTextDocumentIdentifier { uri, version };
        create.into_iter().chain([DocumentChangeOperation::Edit(TextDocumentEdit {
            text_document,
            edits: edits.into_iter().map(OneOf::Left).collect(),
        })])
    });
    Some(WorkspaceEdit {
        document_changes: Some(DocumentChanges::Operations(operations.collect())),
        ..Default::default()
    })
}
