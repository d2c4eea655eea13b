//! Fixes and refactorings, as code actions or, for a client that has none, as commands.

use super::commands::APPLY_EDIT;
use super::editing::{FileEdits, text_edits, workspace_edit};
use super::open_document::OpenDocument;
use super::replies::branch_facts;
use super::uri::DocumentKey;
use super::workspace::Workspace;
use crate::dictionary::append_definition;
use crate::ide::{Action, ProjectConfig};
use crate::limits::DICTIONARY_BYTES;
use crate::lint::Addition;
use crate::project::{SETTINGS, SHARED_DICTIONARY, project_file, read_file};
use crate::text::{Edit, visible};
use ropey::Rope;
use serde_json::json;
use std::path::PathBuf;
use tower_lsp::lsp_types::*;

pub async fn code_actions(workspace: &Workspace, params: &CodeActionParams) -> Option<CodeActionResponse> {
    let (uri, only) = (&params.text_document.uri, params.context.only.as_deref());
    let is_asked_for = params.context.trigger_kind != Some(CodeActionTriggerKind::AUTOMATIC);
    // The right edit to a definition depends on whether it is committed.
    workspace.compare_with_commit(uri).await?;
    let (mut response, writing) = workspace.with_analyzed(uri, |open| {
        let span = workspace.support().unit.span(open.document.rope(), params.range);
        let actions = open.document.actions(span, is_asked_for);
        // A fix does not wait for the branch's facts.
        let has_fix = actions.iter().any(|action| action.finding.is_some());
        let writing = (is_asked_for && !has_fix).then(|| Writing::at(open, span.start));
        (converted(workspace, open, actions, only), writing.flatten())
    })?;
    if let Some(writing) = writing {
        response.extend(writing.actions(workspace, uri, only).await.unwrap_or_default());
    }
    Some(response)
}

/// A message to which the current branch's facts or a reply could be added.
struct Writing {
    version: i32,
    offset: usize,
}

impl Writing {
    fn at(open: &OpenDocument, offset: usize) -> Option<Self> {
        let document = &open.document;
        let is_wanted = document.takes_facts(offset) || document.takes_reply(offset);
        is_wanted.then_some(Self { version: open.version, offset })
    }

    /// None if the text has changed while git was asked.
    async fn actions(
        self,
        workspace: &Workspace,
        uri: &Url,
        only: Option<&[CodeActionKind]>,
    ) -> Option<CodeActionResponse> {
        let facts = branch_facts(workspace, uri).await;
        workspace.with_analyzed(uri, |open| {
            if open.version != self.version {
                return None;
            }
            let report = facts.as_ref().and_then(|facts| open.document.adding_facts(self.offset, facts));
            let fixes = report.into_iter().chain(open.document.adding_reply(self.offset, facts.as_ref()));
            Some(converted(workspace, open, fixes.map(|fix| Action { fix, finding: None }).collect(), only))
        })?
    }
}

fn converted(
    workspace: &Workspace,
    open: &OpenDocument,
    actions: Vec<Action>,
    only: Option<&[CodeActionKind]>,
) -> CodeActionResponse {
    let support = workspace.support();
    let convert = |Action { fix, finding }: Action| {
        let kind =
            if finding.is_some() { CodeActionKind::QUICKFIX } else { CodeActionKind::REFACTOR_REWRITE };
        let is_asked_for = |prefix: &CodeActionKind| kind.as_str().starts_with(prefix.as_str());
        if only.is_some_and(|wanted| !wanted.iter().any(is_asked_for)) {
            return None;
        }
        let edits = text_edits(fix.edits, open.document.rope(), support.unit);
        let mut files =
            vec![FileEdits { uri: open.uri.clone(), version: Some(open.version), is_new: false, edits }];
        if let Some(addition) = &fix.addition {
            let added = addition_edits(workspace, addition, &open.document.environment().config)?;
            if DocumentKey::of(&added.uri) == DocumentKey::of(&open.uri) {
                files[0].edits.extend(added.edits);
            } else {
                files.insert(0, added);
            }
        }
        let (title, edit) = (visible(&fix.title).into_owned(), workspace_edit(files, support)?);
        if !support.action_literals {
            let command = Command::new(title, APPLY_EDIT.to_owned(), Some(vec![json!({"edit": edit})]));
            return support.applies_edits.then_some(command.into());
        }
        Some(CodeActionOrCommand::CodeAction(CodeAction {
            title,
            kind: Some(kind),
            diagnostics: finding.map(|finding| workspace.publisher.diagnostics(open, &[finding])),
            edit: Some(edit),
            is_preferred: fix.is_safe.then_some(true),
            ..Default::default()
        }))
    };
    actions.into_iter().filter_map(convert).collect()
}

/// None if the file cannot safely be added to.
fn addition_edits(workspace: &Workspace, addition: &Addition, config: &ProjectConfig) -> Option<FileEdits> {
    let (path, text, edit) = place_addition(addition, config)?;
    let (uri, version) = match workspace.open_version(&path) {
        Some((uri, version)) => (uri, Some(version)),
        None if read_file(&path, DICTIONARY_BYTES).is_ok_and(|(_, encoding)| encoding.is_invalid()) => {
            return None;
        }
        None => (workspace.publisher.uri(&path)?, None),
    };
    let edits = text_edits(vec![edit], &Rope::from_str(text.unwrap_or("")), workspace.support().unit);
    Some(FileEdits { uri, version, is_new: text.is_none(), edits })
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
            if config.dictionary.failures.iter().any(|failure| is_shared(&failure.path)) {
                return None;
            }
            let path = file.map_or_else(
                || project_file(&config.root, SHARED_DICTIONARY),
                |file| file.source.path.clone(),
            );
            let text = file.map(|file| file.text.as_str());
            Some((path, text, append_definition(text.unwrap_or(""), line)))
        }
        Addition::Word(word) => {
            let settings = Some(&config.settings).filter(|settings| settings.problems.is_empty())?;
            let path = settings.path.clone().unwrap_or_else(|| project_file(&config.root, SETTINGS));
            Some((path, settings.path.as_ref().map(|_| settings.text.as_str()), settings.add_word(word)))
        }
    }
}
