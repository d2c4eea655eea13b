//! A document that the client has open.

use crate::ide::Document;
use crate::project::FileKind;
use std::path::PathBuf;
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
}

impl OpenDocument {
    /// Whether other documents are read against this one.
    pub fn is_depended_on(&self) -> bool {
        matches!(self.kind, FileKind::Dictionary | FileKind::Settings | FileKind::Source)
    }
}
