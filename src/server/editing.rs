//! Rename and code actions, as edits to the workspace.

use super::client_support::ClientSupport;
use super::open_document::OpenDocument;
use super::positions::Unit;
use super::uri::{DocumentKey, path_of};
use super::workspace::Workspace;
use crate::ide::{Action, ProjectConfig, Rename, Symbol};
use crate::lint::Addition;
use crate::project::{SETTINGS, SHARED_DICTIONARY, project_file};
use crate::text::{Edit, Span, visible};
use ropey::Rope;
use std::path::PathBuf;
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types::*;

/// The protocol's `RequestFailed`.
const REFUSED: i64 = -32803;

/// The edits to one file.
struct FileEdits {
    uri: Url,
    version: Option<i32>,
    is_new: bool,
    edits: Vec<TextEdit>,
}

pub fn refusal(reason: String) -> Error {
    Error { code: ErrorCode::ServerError(REFUSED), message: visible(&reason).into_owned().into(), data: None }
}

fn text_edits(edits: Vec<Edit>, rope: &Rope, unit: Unit) -> Vec<TextEdit> {
    edits.into_iter().map(|edit| TextEdit::new(unit.range(rope, edit.span), edit.text)).collect()
}

/// None if a file would have to be created, and the client cannot do that.
fn workspace_edit(mut files: Vec<FileEdits>, support: ClientSupport) -> Option<WorkspaceEdit> {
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

pub async fn rename(
    workspace: &Workspace,
    symbol: Symbol,
    uri: &Url,
    new_name: &str,
) -> Result<Option<WorkspaceEdit>> {
    let (support, scope) = (workspace.support(), workspace.scope_of(&symbol, uri));
    let rename = Rename::new(symbol, new_name).map_err(refusal)?;
    let outcomes = workspace.search(scope, move |searched| {
        let rope = || Rope::from_str(&searched.snapshot.text);
        Some(match rename.edits(searched.snapshot) {
            Ok(edits) if edits.is_empty() => return None,
            Ok(edits) => Ok(FileEdits {
                edits: text_edits(edits, &rope(), support.unit),
                uri: searched.uri,
                version: searched.version,
                is_new: false,
            }),
            Err(obstacle) => {
                let file = path_of(&searched.uri)
                    .map_or(searched.uri.to_string(), |path| path.display().to_string());
                let place = obstacle
                    .offset
                    .map(|offset| format!(", at {file}:{}", support.unit.position(&rope(), offset).line + 1));
                Err(refusal(format!("{}{}.", obstacle.reason, place.unwrap_or_default())))
            }
        })
    });
    Ok(workspace_edit(outcomes.await?.into_iter().collect::<Result<_>>()?, support))
}

pub fn code_actions(
    workspace: &Workspace,
    open: &OpenDocument,
    span: Span,
    only: Option<&[CodeActionKind]>,
    is_asked_for: bool,
) -> CodeActionResponse {
    let support = workspace.support();
    let convert = |Action { fix, finding }: Action| {
        let kind =
            if finding.is_some() { CodeActionKind::QUICKFIX } else { CodeActionKind::REFACTOR_REWRITE };
        only.is_none_or(|wanted| wanted.iter().any(|prefix| kind.as_str().starts_with(prefix.as_str())))
            .then_some(())?;
        let edits = text_edits(fix.edits, open.document.rope(), support.unit);
        let mut files =
            vec![FileEdits { uri: open.uri.clone(), version: Some(open.version), is_new: false, edits }];
        if let Some(addition) = &fix.addition {
            let (path, text, edit) = place_addition(addition, &open.document.environment().config)?;
            let (uri, edits) = (
                workspace.publisher.uri(&path)?,
                text_edits(vec![edit], &Rope::from_str(text.unwrap_or("")), support.unit),
            );
            if DocumentKey::of(&uri) == DocumentKey::of(&open.uri) {
                files[0].edits.extend(edits);
            } else {
                files.insert(0, FileEdits { uri, version: None, is_new: text.is_none(), edits });
            }
        }
        Some(CodeActionOrCommand::CodeAction(CodeAction {
            title: visible(&fix.title).into_owned(),
            kind: Some(kind),
            diagnostics: finding.map(|finding| workspace.publisher.diagnostics(open, &[finding])),
            edit: Some(workspace_edit(files, support)?),
            is_preferred: fix.is_safe.then_some(true),
            ..Default::default()
        }))
    };
    open.document.actions(span, is_asked_for).into_iter().filter_map(convert).collect()
}

/// The file to add to, its text if it exists, and the insertion. None if it exists and is unusable.
fn place_addition<'s>(
    addition: &Addition,
    config: &'s ProjectConfig,
) -> Option<(PathBuf, Option<&'s str>, Edit)> {
    match addition {
        Addition::Definition(line) => {
            let is_shared =
                |path: &std::path::Path| path.ends_with(project_file("".as_ref(), SHARED_DICTIONARY));
            let file = config.dictionary.files.iter().find(|file| is_shared(&file.source.path));
            (!config.dictionary.failures.iter().any(|failure| is_shared(&failure.path))).then_some(())?;
            let path = file.map_or_else(
                || project_file(&config.root, SHARED_DICTIONARY),
                |file| file.source.path.clone(),
            );
            let text = file.map(|file| file.text.as_str());
            Some((path, text, Edit::append_line(text.unwrap_or(""), line)))
        }
        Addition::Word(word) => {
            let settings = Some(&config.settings).filter(|settings| settings.problems.is_empty())?;
            let path = settings.path.clone().unwrap_or_else(|| project_file(&config.root, SETTINGS));
            Some((path, settings.path.as_ref().map(|_| settings.text.as_str()), settings.add_word(word)))
        }
    }
}
