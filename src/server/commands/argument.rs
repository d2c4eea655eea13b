//! The one argument of every command, and the messages that it names.

use crate::ide::{Environment, Snapshot};
use crate::limits::{DOCUMENT_BYTES, excess};
use crate::server::uri::path_of;
use crate::server::workspace::Workspace;
use serde::Deserialize;
use std::path::PathBuf;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{Url, WorkspaceEdit};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Argument {
    pub uri: Option<Url>,
    text: Option<String>,
    pub format: Option<Format>,
    transcripts: Vec<Url>,
    here: bool,
    pub stamp: Option<String>,
    /// Counted from 1.
    pub line: u32,
    pub edit: WorkspaceEdit,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Markdown,
    Text,
    Html,
    Json,
    Desk,
}

/// The transcripts that an argument names.
pub struct Wanted {
    pub files: Vec<PathBuf>,
    /// The folder of the project whose own transcripts are wanted too.
    pub project: Option<PathBuf>,
}

impl Argument {
    /// Its `text`, or else its open document.
    pub fn take_snapshot(&mut self, workspace: &Workspace) -> Result<Snapshot> {
        let uri = self.uri.as_ref();
        let open = || workspace.with_document(uri?, |open| Some(open.document.snapshot()));
        let pasted = |text| {
            let config = workspace.config_at(uri.and_then(path_of).as_deref());
            Snapshot::new(text, Environment { config, ..Environment::default() })
        };
        let snapshot = self.text.take().map(pasted).or_else(open);
        let snapshot =
            snapshot.ok_or_else(|| Error::invalid_params("give `text`, or the `uri` of an open document"))?;
        if snapshot.text.len() > DOCUMENT_BYTES {
            let cause = excess(DOCUMENT_BYTES);
            return Err(Error::invalid_params(format!("too-large: the text is not read, since {cause}")));
        }
        Ok(snapshot)
    }

    /// None if it names no transcripts.
    pub fn transcripts(&self, workspace: &Workspace) -> Result<Option<Wanted>> {
        let file =
            |uri: &Url| path_of(uri).ok_or_else(|| Error::invalid_params(format!("{uri} is not a file")));
        let files = self.transcripts.iter().map(file).collect::<Result<Vec<_>>>()?;
        if !self.here {
            return Ok((!files.is_empty()).then_some(Wanted { files, project: None }));
        }
        let folder = self.uri.as_ref().map_or_else(|| Ok(workspace.fallback(None)), file)?;
        Ok(Some(Wanted { files, project: Some(folder.components().collect()) }))
    }
}
