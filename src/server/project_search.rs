//! Runs a request over every thread and dictionary of a project, off the thread that serves edits.

use super::blocking::in_background;
use super::uri::uri_of;
use super::workspace::Workspace;
use crate::ide::{Snapshot, Symbol};
use crate::project::Search;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::Url;

/// A document as it stood when a request arrived.
pub struct Searched<'s> {
    pub uri: Url,
    /// None for a file that is not open.
    pub version: Option<i32>,
    pub snapshot: &'s Snapshot,
}

/// Which documents to read, besides those that are open.
#[derive(Default)]
pub struct SearchScope {
    roots: Vec<PathBuf>,
    dictionaries: Vec<PathBuf>,
    /// Set to read this open document and nothing else.
    only: Option<Url>,
}

impl SearchScope {
    pub fn only(uri: &Url) -> Self {
        Self { only: Some(uri.clone()), ..Self::default() }
    }
}

/// Counts the results of all documents together, so that those past a limit are never built.
pub struct Quota {
    limit: usize,
    used: AtomicUsize,
}

impl Quota {
    pub fn of(limit: usize) -> Self {
        Self { limit, used: AtomicUsize::new(0) }
    }

    /// How many of `wanted` more results are within the limit.
    pub fn take(&self, wanted: usize) -> usize {
        wanted.min(self.limit.saturating_sub(self.used.fetch_add(wanted, Ordering::Relaxed)))
    }
}

impl Workspace {
    pub fn whole_scope(&self) -> SearchScope {
        let configs = self.each_document(|open| open.document.environment().config.clone());
        let files = configs.iter().flat_map(|config| &config.dictionary.files);
        SearchScope {
            roots: self.folders(),
            dictionaries: files.map(|file| file.source.path.clone()).collect(),
            only: None,
        }
    }

    /// Everywhere that the symbol, seen in the document `uri`, could be used.
    pub fn scope_of(&self, symbol: &Symbol, uri: &Url) -> SearchScope {
        match &symbol.definition.source {
            Some(source) => self.scope_of_file(&source.path),
            None => SearchScope::only(uri),
        }
    }

    /// The workspace, and the dictionary's own project, which may be larger.
    pub fn scope_of_file(&self, dictionary: &Path) -> SearchScope {
        let mut scope = self.whole_scope();
        let folder = dictionary.parent().filter(|folder| folder.ends_with(".brevity"));
        if let Some(root) =
            folder.and_then(Path::parent).filter(|root| !scope.roots.iter().any(|known| known == root))
        {
            scope.roots.insert(0, root.to_owned());
        }
        scope
    }

    /// What `read` finds in each document, ordered by URI. Open buffers outrank the disk.
    pub async fn search<T: Send + 'static>(
        &self,
        scope: SearchScope,
        read: impl Fn(Searched<'_>) -> Option<T> + Send + Sync + 'static,
    ) -> Result<Search<T>> {
        let is_wanted = |uri: &Url| {
            scope
                .only
                .as_ref()
                .is_none_or(|only| super::uri::DocumentKey::of(only) == super::uri::DocumentKey::of(uri))
        };
        let open = self.each_document(|open| {
            is_wanted(&open.uri)
                .then(|| (open.uri.clone(), open.version, open.path.clone(), open.document.snapshot()))
        });
        let mut loader = self.loader();
        let work = move || {
            let open: Vec<_> = open.into_iter().flatten().collect();
            let keyed = |searched: Searched<'_>| Some((searched.uri.clone(), read(searched)?));
            let skipped = open.iter().filter_map(|(_, _, path, _)| path.clone());
            let Search { mut found, unread } =
                loader.search(&scope.roots, scope.dictionaries, skipped, |path, snapshot| {
                    keyed(Searched { uri: uri_of(path)?, version: None, snapshot })
                });
            found.extend(open.iter().filter_map(|(uri, version, _, snapshot)| {
                keyed(Searched { uri: uri.clone(), version: Some(*version), snapshot })
            }));
            found.sort_by(|(a, _), (b, _)| a.cmp(b));
            Search { found: found.into_iter().map(|(_, result)| result).collect(), unread }
        };
        in_background(work).await
    }
}
