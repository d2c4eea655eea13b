//! What the client can do, and what the server offers.

use super::positions::Unit;
use tower_lsp::lsp_types::*;

#[derive(Clone, Copy, Debug, Default)]
pub struct Abilities {
    pub unit: Unit,
    pub markdown: bool,
    pub snippets: bool,
}

impl Abilities {
    pub fn of(client: &ClientCapabilities) -> Self {
        let encodings = client.general.as_ref().and_then(|general| general.position_encodings.as_deref());
        let document = client.text_document.as_ref();
        let formats = document.and_then(|found| found.hover.as_ref()?.content_format.as_ref());
        let snippets =
            document.and_then(|found| found.completion.as_ref()?.completion_item.as_ref()?.snippet_support);
        Self {
            unit: Unit::negotiate(encodings.unwrap_or_default()),
            markdown: formats.is_none_or(|formats| formats.contains(&MarkupKind::Markdown)),
            snippets: snippets == Some(true),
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
