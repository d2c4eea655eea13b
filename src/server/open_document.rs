//! A document that the client has open.

use super::lock::lock;
use super::token_cache::SentTokens;
use crate::ide::{Document, Environment, Readings, Standing};
use crate::project::FileKind;
use crate::text::Span;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Instant;
use tokio::sync::OnceCell;
use tower_lsp::lsp_types::Url;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// Definitions have only moved in their file.
    Places,
    Meaning,
}

pub struct OpenDocument {
    pub uri: Url,
    pub path: Option<PathBuf>,
    pub version: i32,
    pub kind: FileKind,
    pub document: Document,
    /// A dictionary's first diagnostics wait until then for git, so that they need not be sent twice.
    pub withheld_until: Option<Instant>,
    /// Differs after each change, so that work on another thread can tell that it is out of date. It
    /// is 0 before the first.
    pub revision: u64,
    /// Whether the document's conflicts are those of this revision.
    pub are_conflicts_current: bool,
    /// Whether git has been asked about this revision since a ref last moved.
    pub are_claims_current: bool,
    pub standing: Arc<OnceCell<Arc<Standing>>>,
    pub readings: Arc<Readings>,
    pub sent_tokens: Mutex<Option<SentTokens>>,
}

impl OpenDocument {
    pub fn edit(&mut self, span: Span, text: &str) {
        let unchanged = self.document.edit(span, text);
        lock(&self.sent_tokens).iter_mut().for_each(|sent| sent.unchanged = sent.unchanged.and(unchanged));
        self.outdate(Change::Meaning);
    }

    pub fn set_environment(&mut self, environment: Environment) -> Change {
        let change = if self.document.environment().reads_like(&environment) {
            Change::Places
        } else {
            Change::Meaning
        };
        self.document.set_environment(environment);
        self.readings = Arc::default();
        self.outdate(change);
        change
    }

    fn outdate(&mut self, change: Change) {
        static REVISIONS: AtomicU64 = AtomicU64::new(1);
        (self.revision, self.standing) = (REVISIONS.fetch_add(1, Ordering::Relaxed), Arc::default());
        self.are_claims_current = self.kind == FileKind::Dictionary;
        self.are_conflicts_current =
            self.kind == FileKind::Dictionary || (self.are_conflicts_current && change == Change::Places);
    }

    /// Whether other documents are read against this one.
    pub fn is_depended_on(&self) -> bool {
        matches!(self.kind, FileKind::Dictionary | FileKind::Settings | FileKind::Source)
    }
}
