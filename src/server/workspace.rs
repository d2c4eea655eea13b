//! The open documents, kept current with the files that they depend on. Nothing here awaits, so
//! diagnostics leave in the order of the edits that caused them.

use super::client_support::ClientSupport;
use super::commands::LastStatus;
use super::histories::Histories;
use super::lock::lock;
use super::open_document::{Change, OpenDocument};
use super::outbox::Outbox;
use super::publisher::Publisher;
use super::repositories::Repositories;
use super::transcripts::Transcripts;
use super::uri::{DocumentKey, path_of};
use crate::ide::{Document, DocumentKind, Environment, ProjectConfig};
use crate::project::{ClaimChecker, FileKind, Loader, real_path};
use crate::text::Span;
use dashmap::DashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use tokio::sync::Notify;
use tower_lsp::lsp_types::*;

/// Git usually answers in a few milliseconds.
const PATIENCE_WITH_GIT: Duration = Duration::from_millis(200);

/// Bytes of a document whose first diagnostics have its conflicts, which then take about a millisecond.
const SMALL_DOCUMENT: usize = 16 << 10;

/// Bytes of open documents that are read again at once when their dictionary changes. The rest wait for a pause.
const READ_AT_ONCE: usize = 64 << 10;

pub struct Workspace {
    pub publisher: Publisher,
    pub histories: Arc<Histories>,
    pub repositories: Repositories,
    folders: Mutex<Vec<PathBuf>>,
    loader: Mutex<Loader>,
    pub documents: DashMap<DocumentKey, OpenDocument>,
    /// Signalled when a document or what it is read against has changed.
    pub edited: Notify,
    pub claims: Arc<ClaimChecker>,
    pub transcripts: Arc<Transcripts>,
    pub last_status: Arc<Mutex<LastStatus>>,
    /// Signalled when claims are to be checked again.
    pub claims_due: Notify,
}

impl Workspace {
    pub fn new(outbox: Arc<Outbox>, extra_dictionaries: &[PathBuf]) -> Self {
        let histories = Arc::<Histories>::default();
        let mut loader = Loader::new(extra_dictionaries);
        loader.version_source = Some(Arc::clone(&histories) as _);
        Self {
            publisher: Publisher::new(outbox),
            histories,
            repositories: Repositories::default(),
            folders: Mutex::default(),
            loader: Mutex::new(loader),
            // The default shard count asks the system for its processors, which slows the start.
            documents: DashMap::with_shard_amount(4),
            edited: Notify::new(),
            claims: Arc::default(),
            transcripts: Arc::default(),
            last_status: Arc::default(),
            claims_due: Notify::new(),
        }
    }

    pub fn support(&self) -> ClientSupport {
        self.publisher.support()
    }

    pub fn folders(&self) -> Vec<PathBuf> {
        lock(&self.folders).clone()
    }

    pub fn change_folders(&self, added: &[Url], removed: &[Url]) {
        // Some clients give a file as the workspace folder.
        let folder = |uri| {
            path_of(uri)
                .map(|path| if path.is_file() { path.parent().unwrap_or(&path).to_owned() } else { path })
        };
        let mut folders = lock(&self.folders);
        folders.retain(|known| !removed.iter().filter_map(folder).any(|gone| gone == *known));
        folders.extend(added.iter().filter_map(folder));
    }

    /// Where the search for a dictionary starts when a document has no project of its own.
    pub fn fallback(&self, path: Option<&Path>) -> PathBuf {
        let folders = lock(&self.folders);
        let own = folders.iter().find(|folder| path.is_some_and(|path| path.starts_with(folder)));
        own.or(folders.first()).cloned().or_else(|| std::env::current_dir().ok()).unwrap_or_default()
    }

    /// The config for text that belongs to a file or folder, or else to the workspace.
    pub fn config_at(&self, path: Option<&Path>) -> Arc<ProjectConfig> {
        let folder = path.and_then(|path| if path.is_dir() { Some(path) } else { path.parent() });
        lock(&self.loader).config(folder, &self.fallback(path))
    }

    /// A copy for work on another thread. It shares what has been read so far.
    pub fn loader(&self) -> Loader {
        lock(&self.loader).clone()
    }

    pub fn open(&self, item: TextDocumentItem) {
        let (key, path) = (DocumentKey::of(&item.uri), path_of(&item.uri));
        let named = match &path {
            Some(path) => lock(&self.loader).kind_of(path),
            // An old version of a dictionary, as in a diff, is in force nowhere.
            None => FileKind::of(Path::new(item.uri.path()))
                .map(|kind| if kind == FileKind::Thread { kind } else { FileKind::Markdown }),
        };
        let kind = match (named, item.language_id.as_str()) {
            (Some(FileKind::Markdown) | None, "brevity") => FileKind::Thread,
            (None, "markdown") => FileKind::Markdown,
            _ => named.unwrap_or(FileKind::Thread),
        };
        let mut open = OpenDocument {
            uri: item.uri,
            path,
            version: item.version,
            kind,
            document: Document::new(&item.text),
            withheld_until: (kind == FileKind::Dictionary).then(|| Instant::now() + PATIENCE_WITH_GIT),
            revision: 0,
            are_conflicts_current: false,
            are_claims_current: false,
            standing: Arc::default(),
            readings: Arc::default(),
            sent_tokens: Mutex::default(),
        };
        let is_depended_on = open.is_depended_on();
        if is_depended_on {
            self.share_buffer(&open, Some(&item.text));
        }
        drop(item.text);
        self.update_environment(&mut open);
        if open.document.rope().len_bytes() <= SMALL_DOCUMENT {
            open.document.set_conflicts(open.document.snapshot().conflicts());
            open.are_conflicts_current = true;
        }
        self.analyze_and_publish(&mut open);
        self.documents.insert(key, open);
        if is_depended_on {
            self.refresh();
        }
    }

    pub fn change(&self, id: &VersionedTextDocumentIdentifier, changes: Vec<TextDocumentContentChangeEvent>) {
        let Some(mut open) = self.documents.get_mut(&DocumentKey::of(&id.uri)) else { return };
        (open.version, open.withheld_until) = (id.version, None);
        for change in changes {
            let rope = open.document.rope();
            let span = change
                .range
                .map_or(Span::new(0, rope.len_bytes()), |range| self.support().unit.span(rope, range));
            open.edit(span, &change.text);
        }
        if open.is_depended_on() {
            self.share_buffer(&open, Some(&open.document.rope().to_string()));
            self.update_environment(&mut open);
            self.analyze_and_publish(&mut open);
            drop(open);
            self.refresh();
        } else {
            self.analyze_and_publish(&mut open);
            self.edited.notify_one();
        }
    }

    pub fn close(&self, uri: &Url) {
        let Some((_, open)) = self.documents.remove(&DocumentKey::of(uri)) else { return };
        self.publisher.closed(&open);
        open.path.iter().for_each(|path| self.histories.forget(path));
        if open.is_depended_on() {
            self.share_buffer(&open, None);
            self.refresh();
        }
        drop(open);
        let roots = self.each_document(|open| open.document.environment().config.root.clone());
        self.repositories.keep_only(&roots);
        self.claims.keep_only(&roots);
        lock(&self.loader).release_unused();
    }

    pub fn with_document<T>(&self, uri: &Url, read: impl FnOnce(&OpenDocument) -> Option<T>) -> Option<T> {
        read(self.documents.get(&DocumentKey::of(uri))?.value())
    }

    /// The same, for a question that its findings or colours answer.
    pub fn with_analyzed<T>(&self, uri: &Url, read: impl FnOnce(&OpenDocument) -> T) -> Option<T> {
        self.catch_up(uri);
        self.with_document(uri, |open| Some(read(open)))
    }

    /// Waits until a dictionary is compared with the last commit. None if its text changes meanwhile.
    pub async fn compare_with_commit(&self, uri: &Url) -> Option<()> {
        let (kind, path, version) =
            self.with_document(uri, |open| Some((open.kind, open.path.clone(), open.version)))?;
        if let (FileKind::Dictionary, Some(path)) = (kind, path) {
            self.histories.catch_up(&path).await;
            self.refresh();
        }
        self.with_document(uri, |open| (open.version == version).then_some(()))
    }

    /// The URI and version of the file at `path`, if it is open under any name.
    pub fn open_version(&self, path: &Path) -> Option<(Url, i32)> {
        let real = real_path(path);
        let is_it = |open: &OpenDocument| {
            open.is_depended_on() && open.path.as_deref().is_some_and(|own| real_path(own) == real)
        };
        self.documents.iter().find(|open| is_it(open)).map(|open| (open.uri.clone(), open.version))
    }

    pub fn each_document<T>(&self, read: impl Fn(&OpenDocument) -> T) -> Vec<T> {
        self.documents.iter().map(|open| read(&open)).collect()
    }

    /// As [`Workspace::refresh`], and notices files that came or went, which no keystroke should wait for.
    pub fn look_at_disk(&self) {
        if lock(&self.loader).forget_changed_checkouts() {
            self.histories.expire();
        }
        if self.claims.forget_moved() {
            self.documents.iter_mut().for_each(|mut open| open.are_claims_current = false);
            self.edited.notify_one();
        }
        for cause in self.histories.take_new_failures() {
            self.publisher.warn(&format!("DICT.md is not compared with the last commit: {cause}."));
        }
        self.refresh();
    }

    /// Re-reads each document whose dictionaries, settings or last commit have changed, and releases the
    /// projects that no open document is in.
    pub fn refresh(&self) {
        let (mut room, mut has_new_meaning) = (READ_AT_ONCE, false);
        for mut open in self.documents.iter_mut() {
            let was_analyzed = open.document.is_analyzed();
            let Some(change) = self.update_environment(&mut open) else {
                self.publish_if_due(&mut open);
                continue;
            };
            has_new_meaning |= change == Change::Meaning;
            let is_cheap = (was_analyzed && change == Change::Places) || open.is_depended_on();
            if let Some(left) = room.checked_sub(if is_cheap { 0 } else { open.document.rope().len_bytes() })
            {
                room = left;
                self.analyze_and_publish(&mut open);
            }
        }
        self.publisher.clear_deleted_settings();
        if has_new_meaning {
            self.publisher.ask_client_to_refresh();
        }
        lock(&self.loader).release_unused();
    }

    fn share_buffer(&self, open: &OpenDocument, text: Option<&str>) {
        if let Some(path) = &open.path {
            lock(&self.loader).buffers.set(path, text);
            self.publisher.note_spelling(&open.uri, text.is_some());
        }
    }

    /// Reads a document that [`Workspace::refresh`] left for later.
    pub fn catch_up(&self, uri: &Url) {
        if let Some(mut open) =
            self.documents.get_mut(&DocumentKey::of(uri)).filter(|open| !open.document.is_analyzed())
        {
            self.analyze_and_publish(&mut open);
        }
    }

    /// None if it is the same as before.
    fn update_environment(&self, open: &mut OpenDocument) -> Option<Change> {
        let environment =
            Some(self.environment_of(open)).filter(|new| !open.document.environment().is_same(new))?;
        self.publisher.settings(&environment.config.settings);
        self.edited.notify_one();
        Some(open.set_environment(environment))
    }

    fn analyze_and_publish(&self, open: &mut OpenDocument) {
        open.document.analyze();
        if open.withheld_until.is_none() {
            self.publisher.findings(open);
        }
        self.publish_if_due(open);
    }

    /// Publishes the findings that a dictionary has withheld, once git has answered or has taken too long.
    fn publish_if_due(&self, open: &mut OpenDocument) {
        let awaits_git = matches!(open.document.environment().kind, DocumentKind::Dictionary(_, None));
        if open.withheld_until.take_if(|until| !awaits_git || *until <= Instant::now()).is_some() {
            self.publisher.findings(open);
        }
    }

    fn environment_of(&self, open: &OpenDocument) -> Environment {
        let (path, mut loader) = (open.path.as_deref(), lock(&self.loader));
        let mut environment = loader.environment(path, open.kind, &self.fallback(path));
        if let (DocumentKind::Dictionary(_, history), Some(path)) = (&mut environment.kind, path) {
            *history = self.histories.get(path);
        }
        match path {
            Some(path) => loader.with_source(environment, path),
            None => environment,
        }
    }
}
