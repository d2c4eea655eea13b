//! What the client can do, and what the server offers.

use super::positions::Unit;
use tower_lsp::lsp_types::*;

#[derive(Clone, Copy, Debug, Default)]
pub struct Abilities {
    pub unit: Unit,
    pub markdown: bool,
    pub snippets: bool,
    pub nested_symbols: bool,
    pub versioned_edits: bool,
    pub creates_files: bool,
    pub refreshes_tokens: bool,
    pub refreshes_hints: bool,
    pub refreshes_lenses: bool,
}

impl Abilities {
    pub fn of(client: &ClientCapabilities) -> Self {
        let encodings = client.general.as_ref().and_then(|general| general.position_encodings.as_deref());
        let document = client.text_document.as_ref();
        let formats = document.and_then(|found| found.hover.as_ref()?.content_format.as_ref());
        let snippets =
            document.and_then(|found| found.completion.as_ref()?.completion_item.as_ref()?.snippet_support);
        let workspace = client.workspace.as_ref();
        let edits = workspace.and_then(|found| found.workspace_edit.as_ref());
        Self {
            unit: Unit::negotiate(encodings.unwrap_or_default()),
            markdown: formats.is_none_or(|formats| formats.contains(&MarkupKind::Markdown)),
            snippets: snippets == Some(true),
            nested_symbols: document
                .and_then(|found| found.document_symbol.as_ref()?.hierarchical_document_symbol_support)
                == Some(true),
            versioned_edits: edits.and_then(|found| found.document_changes) == Some(true),
            creates_files: edits
                .and_then(|found| found.resource_operations.as_ref())
                .is_some_and(|kinds| kinds.contains(&ResourceOperationKind::Create)),
            refreshes_tokens: workspace.and_then(|found| found.semantic_tokens.as_ref()?.refresh_support)
                == Some(true),
            refreshes_lenses: workspace.and_then(|found| found.code_lens.as_ref()?.refresh_support)
                == Some(true),
            refreshes_hints: workspace.and_then(|found| found.inlay_hint.as_ref()?.refresh_support)
                == Some(true),
        }
    }
}

pub fn offered(abilities: Abilities) -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        ..Default::default()
    };
    let folders = WorkspaceFoldersServerCapabilities {
        supported: Some(true),
        change_notifications: Some(OneOf::Left(true)),
    };
    ServerCapabilities {
        position_encoding: Some(abilities.unit.kind()),
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some([".", "/", "=", "#", "@"].map(String::from).into()),
            ..Default::default()
        }),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: Some(vec![" ".to_owned()]),
            ..Default::default()
        }),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        document_link_provider: Some(DocumentLinkOptions {
            resolve_provider: None,
            work_done_progress_options: Default::default(),
        }),
        folding_range_provider: Some(true.into()),
        rename_provider: Some(OneOf::Right(RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        })),
        code_action_provider: Some(
            CodeActionOptions {
                code_action_kinds: Some(vec![CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR_REWRITE]),
                ..Default::default()
            }
            .into(),
        ),
        code_lens_provider: Some(CodeLensOptions { resolve_provider: None }),
        inlay_hint_provider: Some(OneOf::Left(true)),
        semantic_tokens_provider: Some(
            SemanticTokensOptions {
                legend: super::semantic_tokens::legend(),
                range: Some(true),
                full: Some(SemanticTokensFullOptions::Bool(true)),
                ..Default::default()
            }
            .into(),
        ),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: super::commands::COMMANDS.map(String::from).into(),
            ..Default::default()
        }),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(folders),
            file_operations: None,
        }),
        ..Default::default()
    }
}
