//! One short handler for each method of the protocol.

use super::capabilities::{Abilities, offered};
use super::workspace::{OpenDocument, Workspace};
use super::{commands, convert, semantic_tokens};
use crate::text::Span;
use serde_json::Value;
use std::sync::Arc;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, LanguageServer};

pub struct Backend {
    client: Client,
    workspace: Arc<Workspace>,
}

impl Backend {
    pub fn new(client: Client, workspace: Arc<Workspace>) -> Self {
        Self { client, workspace }
    }

    fn semantic_tokens(&self, uri: &Url, range: Option<Range>) -> Option<SemanticTokens> {
        let unit = self.workspace.abilities().unit;
        self.workspace.with_document(uri, |open| {
            let rope = open.document.rope();
            let span = range.map_or(Span::new(0, rope.len_bytes()), |range| unit.span(rope, range));
            Some(semantic_tokens::encode(&open.document.highlights(span), rope, unit))
        })
    }

    /// Answers a question about a position, given as an offset in its document.
    fn at<T>(
        &self,
        place: &TextDocumentPositionParams,
        answer: impl FnOnce(&OpenDocument, usize, Abilities) -> Option<T>,
    ) -> Option<T> {
        let abilities = self.workspace.abilities();
        self.workspace.with_document(&place.text_document.uri, |open| {
            answer(open, abilities.unit.offset(open.document.rope(), place.position), abilities)
        })
    }
}

fn uris(folders: Vec<WorkspaceFolder>) -> Vec<Url> {
    folders.into_iter().map(|folder| folder.uri).collect()
}

#[tower_lsp::async_trait]
impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let abilities = Abilities::of(&params.capabilities);
        self.workspace.set_abilities(abilities);
        let folders = params.workspace_folders.filter(|folders| !folders.is_empty()).map(uris);
        self.workspace.change_folders(&folders.unwrap_or_else(|| params.root_uri.into_iter().collect()), &[]);
        let server_info = ServerInfo {
            name: env!("CARGO_PKG_NAME").to_owned(),
            version: Some(env!("CARGO_PKG_VERSION").to_owned()),
        };
        Ok(InitializeResult { capabilities: offered(abilities), server_info: Some(server_info) })
    }

    async fn initialized(&self, _: InitializedParams) {
        let message = format!(
            "brevity-lsp {} reads brevity {}",
            env!("CARGO_PKG_VERSION"),
            crate::vocabulary::SPEC_VERSION
        );
        let client = self.client.clone();
        tokio::spawn(async move { client.log_message(MessageType::INFO, message).await });
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.workspace.open(params.text_document);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.workspace.change(&params.text_document, params.content_changes);
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.workspace.close(&params.text_document.uri);
    }

    async fn did_change_watched_files(&self, _: DidChangeWatchedFilesParams) {
        self.workspace.refresh();
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        self.workspace.change_folders(&uris(params.event.added), &uris(params.event.removed));
        self.workspace.refresh();
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        commands::execute(&self.workspace, params).map(Some)
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        Ok(self.semantic_tokens(&params.text_document.uri, None).map(Into::into))
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        Ok(self.semantic_tokens(&params.text_document.uri, Some(params.range)).map(Into::into))
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        Ok(self.at(&params.text_document_position_params, |open, offset, abilities| {
            Some(convert::hover(&open.document.hover(offset)?, open.document.rope(), abilities))
        }))
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        Ok(self.at(&params.text_document_position, |open, offset, abilities| {
            Some(
                convert::completions(open.document.completions(offset), open.document.rope(), abilities)
                    .into(),
            )
        }))
    }
}
