//! The open documents, kept current with their dictionaries. Nothing here awaits, so diagnostics
//! leave in the order of the edits that caused them.

use super::capabilities::Abilities;
use super::convert;
use super::outbox::{Outbox, lock};
use super::uri::{DocumentKey, path_of, uri_of};
use crate::dictionary::Dictionary;
use crate::ide::Document;
use crate::lint::{Finding, Place};
use crate::project::{Dictionaries, is_thread_name, today};
use crate::text::Span;
use dashmap::DashMap;
use ropey::Rope;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use tower_lsp::lsp_types::notification::PublishDiagnostics;
use tower_lsp::lsp_types::*;

pub struct Workspace {
    outbox: Arc<Outbox>,
    abilities: OnceLock<Abilities>,
    folders: Mutex<Vec<PathBuf>>,
    dictionaries: Mutex<Dictionaries>,
    documents: DashMap<DocumentKey, OpenDocument>,
    /// The client's URI for each open dictionary.
    dictionary_uris: DashMap<DocumentKey, Url>,
}

pub struct OpenDocument {
    pub uri: Url,
    pub document: Document,
    path: Option<PathBuf>,
    version: i32,
    is_dictionary: bool,
}

impl Workspace {
    pub fn new(outbox: Arc<Outbox>, extra_dictionaries: &[PathBuf]) -> Self {
        Self {
            outbox,
            abilities: OnceLock::new(),
            folders: Mutex::default(),
            dictionaries: Mutex::new(Dictionaries::new(extra_dictionaries)),
            // The default shard count asks the system for its processors, which slows the start.
            documents: DashMap::with_shard_amount(4),
            dictionary_uris: DashMap::with_shard_amount(4),
        }
    }

    pub fn abilities(&self) -> Abilities {
        self.abilities.get().copied().unwrap_or_default()
    }

    pub fn set_abilities(&self, abilities: Abilities) {
        _ = self.abilities.set(abilities);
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

    /// The dictionaries for text that belongs to a file or folder, or else to the workspace.
    pub fn dictionary_at(&self, path: Option<&Path>) -> Arc<Dictionary> {
        let folder = path.and_then(|path| if path.is_dir() { Some(path) } else { path.parent() });
        lock(&self.dictionaries).for_thread(folder, &self.fallback(path))
    }

    pub fn open(&self, item: TextDocumentItem) {
        let (key, path) = (DocumentKey::of(&item.uri), path_of(&item.uri));
        let named = Path::new(item.uri.path());
        let is_dictionary = path.as_ref().is_some_and(|path| lock(&self.dictionaries).is_dictionary(path));
        let is_markdown =
            item.language_id == "markdown" || named.extension().is_some_and(|extension| extension == "md");
        if is_markdown && !is_dictionary && !is_thread_name(named) && item.language_id != "brevity" {
            return;
        }
        let mut open = OpenDocument {
            uri: item.uri,
            document: Document::new(&item.text),
            path,
            version: item.version,
            is_dictionary,
        };
        if is_dictionary {
            self.dictionary_uris.insert(key.clone(), open.uri.clone());
            self.share_buffer(&open, Some(item.text));
        }
        self.reload(&mut open);
        self.documents.insert(key, open);
        if is_dictionary {
            self.refresh();
        }
    }

    pub fn change(&self, id: &VersionedTextDocumentIdentifier, changes: Vec<TextDocumentContentChangeEvent>) {
        let Some(mut open) = self.documents.get_mut(&DocumentKey::of(&id.uri)) else { return };
        open.version = id.version;
        for change in changes {
            let rope = open.document.rope();
            let span = change
                .range
                .map_or(Span::new(0, rope.len_bytes()), |range| self.abilities().unit.span(rope, range));
            open.document.edit(span, &change.text);
        }
        if open.is_dictionary {
            self.share_buffer(&open, Some(open.document.rope().to_string()));
            drop(open);
            self.refresh();
        } else {
            let dictionary = Arc::clone(open.document.dictionary());
            open.document.analyze(dictionary, today());
            self.publish(&open);
        }
    }

    pub fn close(&self, uri: &Url) {
        let Some((key, open)) = self.documents.remove(&DocumentKey::of(uri)) else { return };
        self.outbox.notify::<PublishDiagnostics>(PublishDiagnosticsParams::new(
            open.uri.clone(),
            Vec::new(),
            None,
        ));
        if open.is_dictionary {
            self.dictionary_uris.remove(&key);
            self.share_buffer(&open, None);
            self.refresh();
        }
    }

    pub fn with_document<T>(&self, uri: &Url, read: impl FnOnce(&OpenDocument) -> Option<T>) -> Option<T> {
        read(self.documents.get(&DocumentKey::of(uri))?.value())
    }

    /// Re-reads each document whose dictionaries have changed, in a buffer or on disk.
    pub fn refresh(&self) {
        self.documents.iter_mut().for_each(|mut open| self.reload(&mut open));
    }

    fn share_buffer(&self, open: &OpenDocument, text: Option<String>) {
        if let Some(path) = &open.path {
            lock(&self.dictionaries).set_buffer(path, text);
        }
    }

    fn reload(&self, open: &mut OpenDocument) {
        let (path, today) = (open.path.as_deref(), today());
        let fallback = self.fallback(path);
        let (own_file, dictionary) = match path.filter(|_| open.is_dictionary) {
            Some(path) => lock(&self.dictionaries).for_dictionary(path, &fallback),
            None => (None, lock(&self.dictionaries).for_thread(path.and_then(Path::parent), &fallback)),
        };
        if open.document.is_current(&dictionary, today) {
            return;
        }
        match own_file {
            Some(file) => open.document.analyze_as_dictionary(file, dictionary, today),
            None => open.document.analyze(dictionary, today),
        }
        self.publish(open);
    }

    fn publish(&self, open: &OpenDocument) {
        let (unit, rope) = (self.abilities().unit, open.document.rope());
        let mut ropes = FxHashMap::default();
        let convert = |finding: &Finding| {
            let related =
                finding.related.as_ref().and_then(|related| self.locate(open, &related.place, &mut ropes));
            convert::diagnostic(finding, unit.range(rope, finding.span), related)
        };
        let diagnostics = open.document.findings().iter().map(convert).collect();
        let params = PublishDiagnosticsParams::new(open.uri.clone(), diagnostics, Some(open.version));
        self.outbox.notify::<PublishDiagnostics>(params);
    }

    /// `ropes` keeps the text of each dictionary that has been pointed into.
    fn locate(
        &self,
        open: &OpenDocument,
        place: &Place,
        ropes: &mut FxHashMap<PathBuf, Rope>,
    ) -> Option<Location> {
        let unit = self.abilities().unit;
        match place {
            Place::Here(span) => {
                Some(Location::new(open.uri.clone(), unit.range(open.document.rope(), *span)))
            }
            Place::Dictionary(path, span) => {
                let file = open.document.dictionary().file(path)?;
                let rope = ropes.entry(path.clone()).or_insert_with(|| Rope::from_str(&file.text));
                let uri = uri_of(path)?;
                let spelled = self.dictionary_uris.get(&DocumentKey::of(&uri)).map(|known| known.clone());
                Some(Location::new(spelled.unwrap_or(uri), unit.range(rope, *span)))
            }
            Place::EarlierDef(_) => None,
        }
    }
}
