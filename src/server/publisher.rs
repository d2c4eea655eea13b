//! What the server tells the client unasked.

use super::client_support::ClientSupport;
use super::convert;
use super::lock::lock;
use super::open_document::OpenDocument;
use super::outbox::Outbox;
use super::uri::{DocumentKey, uri_of};
use crate::lint::{Finding, RelatedPlace, Settings};
use crate::project::FileKind;
use crate::text::{LineIndex, grouped, visible};
use futures::future::OptionFuture;
use ropey::Rope;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use tower_lsp::Client;
use tower_lsp::lsp_types::notification::{LogMessage, PublishDiagnostics, ShowMessage};
use tower_lsp::lsp_types::*;

pub struct Publisher {
    outbox: Arc<Outbox>,
    client: OnceLock<(Client, ClientSupport)>,
    /// The client's URI for each open file that other documents point into.
    spellings: Mutex<FxHashMap<DocumentKey, Url>>,
    /// The settings files that had problems when they were last published.
    faulty_settings: Mutex<FxHashMap<PathBuf, Arc<Settings>>>,
}

impl Publisher {
    pub fn new(outbox: Arc<Outbox>) -> Self {
        Self {
            outbox,
            client: OnceLock::new(),
            spellings: Mutex::default(),
            faulty_settings: Mutex::default(),
        }
    }

    pub fn connect(&self, client: Client, support: ClientSupport) {
        _ = self.client.set((client, support));
    }

    pub fn support(&self) -> ClientSupport {
        self.client.get().map(|&(_, support)| support).unwrap_or_default()
    }

    pub fn note_spelling(&self, uri: &Url, is_open: bool) {
        let (mut spellings, key) = (lock(&self.spellings), DocumentKey::of(uri));
        _ = if is_open { spellings.insert(key, uri.clone()) } else { spellings.remove(&key) };
    }

    /// The URI of a file, as the client spells it if it has the file open.
    pub fn uri(&self, path: &Path) -> Option<Url> {
        let uri = uri_of(path)?;
        Some(lock(&self.spellings).get(&DocumentKey::of(&uri)).cloned().unwrap_or(uri))
    }

    pub fn findings(&self, open: &OpenDocument) {
        if open.kind != FileKind::Settings {
            let diagnostics = self.diagnostics(open, &open.document.findings());
            self.send(open.uri.clone(), diagnostics, Some(open.version));
        }
    }

    pub fn closed(&self, open: &OpenDocument) {
        if open.kind != FileKind::Settings {
            self.send(open.uri.clone(), Vec::new(), None);
        }
    }

    pub fn diagnostics(&self, open: &OpenDocument, findings: &[Finding]) -> Vec<Diagnostic> {
        let mut ropes = FxHashMap::default();
        let convert = |finding: &Finding| {
            let related =
                finding.related.as_ref().and_then(|related| self.locate(open, &related.place, &mut ropes));
            convert::diagnostic(
                finding,
                self.support().unit.range(open.document.rope(), finding.span),
                related,
                self.support(),
            )
        };
        findings.iter().map(convert).collect()
    }

    /// `ropes` keeps the text of each other file that has been pointed into.
    pub fn locate(
        &self,
        open: &OpenDocument,
        place: &RelatedPlace,
        ropes: &mut FxHashMap<PathBuf, Rope>,
    ) -> Option<Location> {
        let unit = self.support().unit;
        match place {
            RelatedPlace::Here(span) => {
                Some(Location::new(open.uri.clone(), unit.range(open.document.rope(), *span)))
            }
            RelatedPlace::File(path, span) => {
                let text = open.document.environment().text_of(path)?;
                let rope = ropes.entry(path.clone()).or_insert_with(|| Rope::from_str(text));
                Some(Location::new(self.uri(path)?, unit.range(rope, *span)))
            }
            RelatedPlace::EarlierDef(_) => None,
        }
    }

    /// Marks the mistakes in a settings file. Since it is seldom open, the first is also shown as a message.
    pub fn settings(&self, settings: &Arc<Settings>) {
        let Some((path, uri)) = settings.path.as_ref().and_then(|path| Some((path, self.uri(path)?))) else {
            return;
        };
        let mut faulty = lock(&self.faulty_settings);
        let before = if settings.problems.is_empty() {
            faulty.remove(path)
        } else {
            faulty.insert(path.clone(), Arc::clone(settings))
        };
        if before.map_or(settings.problems.is_empty(), |before| Arc::ptr_eq(&before, settings)) {
            return;
        }
        let (rope, unit) = (Rope::from_str(&settings.text), self.support().unit);
        let diagnostic = |(span, message): &(_, String)| Diagnostic {
            severity: Some(DiagnosticSeverity::ERROR),
            source: Some(convert::SOURCE.to_owned()),
            ..Diagnostic::new_simple(unit.range(&rope, *span), visible(message).into_owned())
        };
        let is_open = lock(&self.spellings).contains_key(&DocumentKey::of(&uri));
        self.send(uri, settings.problems.iter().map(diagnostic).collect(), None);
        if let Some((span, problem)) = settings.problems.first().filter(|_| !is_open) {
            let line = LineIndex::new(&settings.text).line_of(span.start) + 1;
            let message = visible(&format!("{}:{line}: {problem}", path.display())).into_owned();
            self.outbox.notify::<ShowMessage>(ShowMessageParams { typ: MessageType::ERROR, message });
        }
    }

    pub fn clear_deleted_settings(&self) {
        let is_open = |uri: &Url| lock(&self.spellings).contains_key(&DocumentKey::of(uri));
        lock(&self.faulty_settings).retain(|path, _| {
            let deleted = self.uri(path).filter(|uri| !path.exists() && !is_open(uri));
            deleted.map(|uri| self.send(uri, Vec::new(), None)).is_none()
        });
    }

    pub fn warn(&self, message: &str) {
        let message = visible(message).into_owned();
        self.outbox.notify::<ShowMessage>(ShowMessageParams { typ: MessageType::WARNING, message });
    }

    /// The first `limit` of `items`. The editor's log is told if there were more.
    pub fn cut<T>(&self, items: impl IntoIterator<Item = T>, limit: usize, what: &str, uri: &Url) -> Vec<T> {
        let mut items = items.into_iter();
        let kept: Vec<T> = items.by_ref().take(limit).collect();
        if kept.len() == limit && items.next().is_some() {
            let message =
                format!("too-large: only the first {} {what} of {uri} are sent", grouped(limit as i64));
            self.outbox.notify::<LogMessage>(LogMessageParams { typ: MessageType::WARNING, message });
        }
        kept
    }

    pub fn client(&self) -> Option<&Client> {
        self.client.get().map(|(client, _)| client)
    }

    /// Colours, hints and lenses depend on the dictionary, and the client does not know that.
    pub fn ask_client_to_refresh(&self) {
        let Some((client, support)) = self.client.get().cloned() else { return };
        tokio::spawn(async move {
            let tokens = support.refreshes_tokens.then(|| client.semantic_tokens_refresh());
            let hints = support.refreshes_hints.then(|| client.inlay_hint_refresh());
            let lenses = support.refreshes_lenses.then(|| client.code_lens_refresh());
            futures::future::join3(
                OptionFuture::from(tokens),
                OptionFuture::from(hints),
                OptionFuture::from(lenses),
            )
            .await
        });
    }

    fn send(&self, uri: Url, diagnostics: Vec<Diagnostic>, version: Option<i32>) {
        self.outbox.notify::<PublishDiagnostics>(PublishDiagnosticsParams::new(uri, diagnostics, version));
    }
}
