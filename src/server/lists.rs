//! The requests whose answers list something of every message. They are answered here, and written straight out:
//! tower-lsp first builds a JSON tree of each answer, which takes longer than all the rest of a keystroke.

use super::open_document::OpenDocument;
use super::outbox::Outbox;
use super::workspace::Workspace;
use super::{colouring, links, navigation};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::sync::Arc;
use tower_lsp::jsonrpc::{Error, Id, Result};
use tower_lsp::lsp_types::{Position, TextDocumentIdentifier};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Params {
    text_document: TextDocumentIdentifier,
    position: Option<Position>,
}

pub struct Listing<'a> {
    pub workspace: &'a Workspace,
    pub outbox: &'a Arc<Outbox>,
    /// Of the requests that share the answer.
    pub ids: &'a [Id],
    pub params: &'a Value,
}

impl Listing<'_> {
    /// None for any other method.
    pub fn answer(&self, method: &str) -> Option<Result<()>> {
        let workspace = self.workspace;
        Some(match method.strip_prefix("textDocument/")? {
            "documentSymbol" => self.send(|open, _| navigation::symbols(open, workspace.support())),
            "documentLink" => self.send_links(),
            "foldingRange" => self.send(|open, _| navigation::folds(workspace, open)),
            "semanticTokens/full" => self.send(|open, _| colouring::full(workspace, open)),
            "documentHighlight" if self.params["position"].is_null() => {
                Err(Error::invalid_params("missing field `position`"))
            }
            "documentHighlight" => {
                self.send(|open, position| navigation::highlights(workspace, open, position?))
            }
            _ => return None,
        })
    }

    fn send<T: Serialize>(&self, list: impl FnOnce(&OpenDocument, Option<Position>) -> T) -> Result<()> {
        let params = self.parsed()?;
        let result =
            self.workspace.with_analyzed(&params.text_document.uri, |open| list(open, params.position));
        self.outbox.answer(self.ids, &result);
        Ok(())
    }

    /// Where git has to be asked, the answer is sent later, and other messages go on meanwhile.
    fn send_links(&self) -> Result<()> {
        let uri = self.parsed()?.text_document.uri;
        match self.workspace.with_analyzed(&uri, |open| links::links(self.workspace, open)) {
            Some(links::Links { mut known, pending: Some(pending) }) => {
                let (outbox, ids) = (Arc::clone(self.outbox), self.ids.to_vec());
                tokio::spawn(async move {
                    known.extend(pending.resolve().await);
                    outbox.answer(&ids, &known);
                });
            }
            found => self.outbox.answer(self.ids, &found.map(|links| links.known)),
        }
        Ok(())
    }

    fn parsed(&self) -> Result<Params> {
        Params::deserialize(self.params).map_err(|error| Error::invalid_params(error.to_string()))
    }
}
