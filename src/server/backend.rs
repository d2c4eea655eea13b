//! One short handler for each method of the protocol, except those in `lists`.

use super::browsing::Question;
use super::capabilities::offered;
use super::client_support::ClientSupport;
use super::open_document::OpenDocument;
use super::workspace::Workspace;
use super::{
    code_actions, colouring, commands, completing, convert, editing, file_renames, navigation, rename, rent,
    standings,
};
use crate::ide::{Standing, Subject, Symbol, check_renamable};
use crate::limits::PLACES;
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

    fn symbol_at(&self, place: &TextDocumentPositionParams) -> Option<Symbol> {
        self.at(place, |open, offset, _| open.document.symbol_at(offset))
    }

    fn subject_at(&self, place: &TextDocumentPositionParams) -> Option<Subject> {
        self.at(place, |open, offset, _| open.document.subject_at(offset))
    }

    fn question_at(&self, place: &TextDocumentPositionParams) -> Option<Question> {
        self.at(place, |open, offset, _| Question::at(&self.workspace, &open.document, offset))
    }

    async fn standing_at(&self, place: &TextDocumentPositionParams) -> Option<(Arc<Standing>, Subject)> {
        let subject = self.subject_at(place)?;
        Some((standings::standing(&self.workspace, &place.text_document.uri).await?, subject))
    }

    /// Answers a question about a document, if it is open.
    fn on<T>(
        &self,
        id: &TextDocumentIdentifier,
        answer: impl FnOnce(&OpenDocument, ClientSupport) -> T,
    ) -> Option<T> {
        self.workspace.with_analyzed(&id.uri, |open| answer(open, self.workspace.support()))
    }

    /// Answers a question about a position, given as an offset in its document.
    fn at<T>(
        &self,
        place: &TextDocumentPositionParams,
        answer: impl FnOnce(&OpenDocument, usize, ClientSupport) -> Option<T>,
    ) -> Option<T> {
        self.on(&place.text_document, |open, support| {
            answer(open, support.unit.offset(open.document.rope(), place.position), support)
        })?
    }
}

fn uris(folders: Vec<WorkspaceFolder>) -> Vec<Url> {
    folders.into_iter().map(|folder| folder.uri).collect()
}

#[tower_lsp::async_trait]
impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let support = ClientSupport::of(&params.capabilities);
        self.workspace.publisher.connect(self.client.clone(), support);
        let folders = params.workspace_folders.filter(|folders| !folders.is_empty()).map(uris);
        self.workspace.change_folders(&folders.unwrap_or_else(|| params.root_uri.into_iter().collect()), &[]);
        let server_info = ServerInfo {
            name: env!("CARGO_PKG_NAME").to_owned(),
            version: Some(env!("CARGO_PKG_VERSION").to_owned()),
        };
        Ok(InitializeResult { capabilities: offered(support), server_info: Some(server_info) })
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
        completing::prepare(&self.workspace, &params.text_document.uri);
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.workspace.close(&params.text_document.uri);
    }

    async fn did_change_watched_files(&self, _: DidChangeWatchedFilesParams) {
        self.workspace.look_at_disk();
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        self.workspace.change_folders(&uris(params.event.added), &uris(params.event.removed));
        self.workspace.refresh();
    }

    async fn will_rename_files(&self, params: RenameFilesParams) -> Result<Option<WorkspaceEdit>> {
        Ok(file_renames::edit(&self.workspace, &params.files))
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        commands::execute(&self.workspace, params).await.map(Some)
    }

    async fn semantic_tokens_full_delta(
        &self,
        params: SemanticTokensDeltaParams,
    ) -> Result<Option<SemanticTokensFullDeltaResult>> {
        Ok(self.on(&params.text_document, |open, _| {
            colouring::delta(&self.workspace, open, &params.previous_result_id)
        }))
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        Ok(self.on(&params.text_document, |open, _| {
            colouring::in_range(&self.workspace, open, params.range).into()
        }))
    }

    async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        let place = params.text_document_position_params;
        let rope = self.on(&place.text_document, |open, _| open.document.rope().clone());
        let mut found =
            self.at(&place, |open, offset, _| navigation::definition(&self.workspace, open, offset));
        if let Some(question) = self.question_at(&place)
            && let Some(jump) = question.jump(&self.workspace).await
        {
            jump.warning.inspect(|warning| self.workspace.publisher.warn(warning));
            return Ok(jump.location.map(Into::into));
        }
        if found.is_none() {
            let span =
                self.standing_at(&place).await.and_then(|(standing, subject)| standing.settlement(subject));
            let range = rope.zip(span).map(|(rope, span)| self.workspace.support().unit.range(&rope, span));
            found = range.map(|range| Location::new(place.text_document.uri, range));
        }
        Ok(found.map(Into::into))
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let place = params.text_document_position;
        if let Some(reference) = self.subject_at(&place).and_then(|subject| subject.reference) {
            return navigation::mentions(&self.workspace, reference, &place.text_document.uri)
                .await
                .map(Some);
        }
        let Some(symbol) = self.symbol_at(&place) else { return Ok(None) };
        navigation::references(
            &self.workspace,
            symbol,
            &place.text_document.uri,
            params.context.include_declaration,
        )
        .await
        .map(Some)
    }

    async fn symbol(&self, params: WorkspaceSymbolParams) -> Result<Option<Vec<SymbolInformation>>> {
        navigation::workspace_symbols(&self.workspace, &params.query).await.map(Some)
    }

    async fn prepare_rename(
        &self,
        place: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>> {
        let Some(symbol) = self.symbol_at(&place) else { return Ok(None) };
        check_renamable(&symbol).map_err(editing::refusal)?;
        Ok(self.on(&place.text_document, |open, support| PrepareRenameResponse::RangeWithPlaceholder {
            range: support.unit.range(open.document.rope(), symbol.key),
            placeholder: symbol.definition.name.key.clone(),
        }))
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let place = params.text_document_position;
        let Some(symbol) = self.symbol_at(&place) else { return Ok(None) };
        rename::rename(&self.workspace, symbol, &place.text_document.uri, &params.new_name).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        Ok(code_actions::code_actions(&self.workspace, &params).await)
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        let found = self.on(&params.text_document, |open, support| {
            let unanswered = open.document.unanswered();
            let lens = unanswered
                .map(|(span, title)| convert::lens(support.unit.range(open.document.rope(), span), &title));
            (lens, open.document.environment().clone())
        });
        match found {
            Some((Some(lens), _)) => Ok(Some(vec![lens])),
            Some((None, environment)) => rent::lens(&self.workspace, environment).await,
            None => Ok(None),
        }
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        Ok(self.on(&params.text_document, |open, ClientSupport { unit, .. }| {
            let rope = open.document.rope();
            let hints = open.document.hints(unit.span(rope, params.range));
            let convert =
                |(span, label): (Span, String)| convert::inlay_hint(unit.position(rope, span.end), &label);
            self.workspace.publisher.cut(hints.into_iter().map(convert), PLACES, "hints", &open.uri)
        }))
    }

    async fn signature_help(&self, params: SignatureHelpParams) -> Result<Option<SignatureHelp>> {
        // A space opens the help only after the verb, so that it stays closed once it is dismissed.
        let is_any_space = params.context.is_some_and(|context| {
            context.trigger_kind == SignatureHelpTriggerKind::TRIGGER_CHARACTER && !context.is_retrigger
        });
        Ok(self.at(&params.text_document_position_params, |open, offset, _| {
            open.document
                .signature(offset)
                .filter(|found| found.is_fresh || !is_any_space)
                .as_ref()
                .map(convert::signature)
        }))
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let place = params.text_document_position_params;
        let found = self.at(&place, |open, offset, _| {
            let environment = open.document.environment();
            let defined = environment.dictionary_file().and_then(|file| {
                let definition = file.entry_before(offset)?.definition;
                definition
                    .name_span
                    .contains(offset)
                    .then(|| (Arc::clone(definition), Arc::clone(file), Arc::clone(&environment.config)))
            });
            Some((open.document.hover(offset), defined, open.document.rope().clone()))
        });
        let Some((mut hover, defined, rope)) = found else { return Ok(None) };
        if let Some((hover, (definition, file, config))) = hover.as_mut().zip(defined) {
            hover.page.paragraph(rent::of(&self.workspace, definition, file, &config).await?);
        }
        let question = self.question_at(&place);
        if let Some((standing, subject)) = self.standing_at(&place).await {
            hover = standing.added_to(hover, subject);
        }
        if let Some(question) = question {
            hover = question.added_to(hover).await;
        }
        Ok(hover.map(|hover| convert::hover(&hover, &rope, self.workspace.support())))
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        Ok(completing::completions(&self.workspace, params).await.map(Into::into))
    }
}
