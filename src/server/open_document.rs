//! A document that the client has open.

use crate::ide::{Document, Environment, Standing};
use crate::project::FileKind;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;
use tower_lsp::lsp_types::Url;

pub struct OpenDocument {
    pub uri: Url,
    pub path: Option<PathBuf>,
    pub version: i32,
    pub kind: FileKind,
    pub document: Document,
    /// A dictionary's first diagnostics wait until then for git, so that they need not be sent twice.
    pub withheld_until: Option<Instant>,
    /// Differs after each reading, so that work on another thread can tell that it is out of date. It
    /// is 0 before the first.
    pub revision: u64,
    /// Whether the document's conflicts are those of this revision.
    pub has_conflicts: bool,
    pub standing: Option<Arc<Standing>>,
}

impl OpenDocument {
    pub fn analyze(&mut self, environment: Environment) {
        static REVISIONS: AtomicU64 = AtomicU64::new(1);
        self.revision = REVISIONS.fetch_add(1, Ordering::Relaxed);
        (self.has_conflicts, self.standing) = (self.kind == FileKind::Dictionary, None);
        self.document.analyze(environment);
    }

    /// Whether other documents are read against this one.
    pub fn is_depended_on(&self) -> bool {
        matches!(self.kind, FileKind::Dictionary | FileKind::Settings | FileKind::Source)
    }
}
