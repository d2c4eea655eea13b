//! The message loop round tower-lsp's service. Its own loop reorders edits, can deadlock, and dies
//! on a bad frame or a panic. This one handles notifications in order, has no queue that can fill,
//! and answers a panic with an error.

use super::backend::Backend;
use super::background::follow_edits;
use super::framing::Frame;
use super::inbox::Inbox;
use super::lists::Listing;
use super::outbox::Outbox;
use super::parent;
use super::workspace::Workspace;
use futures::{FutureExt, SinkExt, StreamExt};
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::panic::AssertUnwindSafe;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;
use tower_lsp::jsonrpc::{Error, ErrorCode, Id, Request, Response};
use tower_lsp::{LanguageServer, LspService};
use tower_service::Service;

/// How often the dictionaries on disk are looked at. Not every editor can watch files for a server.
const POLL_INTERVAL: Duration = Duration::from_millis(500);

pub async fn run(
    input: impl Read + Send + 'static,
    output: Box<dyn Write + Send>,
    extra_dictionaries: &[PathBuf],
) -> ExitCode {
    let outbox = Arc::new(Outbox::new(output));
    let workspace = Arc::new(Workspace::new(Arc::clone(&outbox), extra_dictionaries));
    let (service, socket) = LspService::new(|client| Backend::new(client, Arc::clone(&workspace)));
    let (mut to_client, mut from_client) = socket.split();
    let forwarder = Arc::clone(&outbox);
    tokio::spawn(async move {
        while let Some(request) = to_client.next().await {
            forwarder.send(&without_null_params(json!(request)));
        }
    });
    tokio::spawn(follow_edits(Arc::clone(&workspace)));
    tokio::spawn(poll_disk(Arc::clone(&workspace)));

    let mut session = Session { service, workspace, outbox, is_shut_down: false };
    let mut inbox = Inbox::reading(input);
    let mut parent = parent::ended(None).boxed();
    loop {
        let frame = tokio::select! {
            biased;
            frame = inbox.next() => frame,
            () = &mut parent => None,
        };
        let Some(frame) = frame else { break };
        match frame {
            Frame::Invalid(cause) => session.reject(Id::Null, ErrorCode::ParseError, cause),
            Frame::Message(message) if message["method"] == "exit" => break,
            Frame::Message(message) if message.get("result").or(message.get("error")).is_some() => {
                if let Ok(response) = serde_json::from_value(message) {
                    // tower-lsp panics if the request that waited for this has been cancelled.
                    _ = AssertUnwindSafe(from_client.send(response)).catch_unwind().await;
                }
            }
            Frame::Message(message) => {
                tracing::debug!(method = message["method"].as_str());
                if message["method"] == "initialize" {
                    parent = parent::ended(message["params"]["processId"].as_i64()).boxed();
                }
                session.handle(message, &mut inbox).await;
            }
        }
    }
    session.workspace.repositories.delete_diffs();
    if session.is_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

async fn poll_disk(workspace: Arc<Workspace>) {
    loop {
        _ = tokio::time::timeout(POLL_INTERVAL, workspace.histories.arrived.notified()).await;
        _ = std::panic::catch_unwind(AssertUnwindSafe(|| workspace.look_at_disk()));
    }
}

fn id_of(message: &Value) -> Option<Id> {
    message.get("id").map(|id| serde_json::from_value(id.clone()).unwrap_or(Id::Null))
}

fn without_null_params(mut message: Value) -> Value {
    if let Some(fields) =
        message.as_object_mut().filter(|fields| fields.get("params").is_some_and(Value::is_null))
    {
        fields.remove("params");
    }
    message
}

struct Session<S> {
    service: LspService<S>,
    workspace: Arc<Workspace>,
    outbox: Arc<Outbox>,
    is_shut_down: bool,
}

impl<S: LanguageServer> Session<S> {
    async fn handle(&mut self, message: Value, inbox: &mut Inbox) {
        let due = inbox.due_with(message).into_iter();
        let (cancelled, wanted): (Vec<_>, Vec<_>) = due.partition(|request| inbox.is_cancelled(request));
        for id in cancelled.iter().filter_map(id_of) {
            self.outbox.respond(Response::from_error(id, Error::request_cancelled()));
        }
        if self.try_answer_list(&wanted) {
            return;
        }
        for message in wanted {
            self.dispatch(message).await;
        }
    }

    async fn dispatch(&mut self, mut message: Value) {
        let id = id_of(&message);
        let Some(method) = message["method"].as_str().map(str::to_owned) else {
            return self.reject(
                id.unwrap_or(Id::Null),
                ErrorCode::InvalidRequest,
                "the message has no method".to_owned(),
            );
        };

        let params = match method.as_str() {
            // Clients send null, {} or nothing for these, and tower-lsp accepts one spelling of each.
            "shutdown" => None,
            "initialized" => Some(json!({})),
            _ => message.get_mut("params").map(Value::take).filter(|params| !params.is_null()),
        };
        let uri = params.as_ref().and_then(|found| found["textDocument"]["uri"].as_str());
        let closed = uri.filter(|_| method == "textDocument/didClose").map(str::to_owned);
        if let Some(opened) = uri.filter(|_| method == "textDocument/didOpen") {
            self.outbox.remember_spelling(opened);
        }
        self.is_shut_down |= method == "shutdown" && self.is_initialized();
        let mut request = Request::build(method);
        if let Some(params) = params {
            request = request.params(params);
        }
        if let Some(id) = id.clone() {
            request = request.id(id);
        }
        self.call(request.finish(), id).await;
        if let Some(uri) = closed {
            self.outbox.forget_spelling(&uri);
        }
    }

    fn is_initialized(&self) -> bool {
        self.workspace.publisher.client().is_some()
    }

    /// False if `requests`, which all ask for the same, are not for a list.
    fn try_answer_list(&self, requests: &[Value]) -> bool {
        let Some(last) = requests.last() else { return false };
        let ids: Vec<Id> = requests.iter().filter_map(id_of).collect();
        // Before `initialize` and after `shutdown`, the service gives the error that is due.
        if ids.is_empty() || self.is_shut_down || !self.is_initialized() {
            return false;
        }
        let listing =
            Listing { workspace: &self.workspace, outbox: &self.outbox, ids: &ids, params: &last["params"] };
        let method = last["method"].as_str().unwrap_or_default();
        let error = match std::panic::catch_unwind(AssertUnwindSafe(|| listing.answer(method))) {
            Ok(None) => return false,
            Ok(Some(Ok(()))) => return true,
            Ok(Some(Err(error))) => error,
            Err(_) => bug(),
        };
        ids.into_iter().for_each(|id| self.outbox.respond(Response::from_error(id, error.clone())));
        true
    }

    async fn call(&mut self, request: Request, id: Option<Id>) {
        _ = std::future::poll_fn(|context| self.service.poll_ready(context)).await;
        let is_initialize = request.method() == "initialize";
        let mut work = AssertUnwindSafe(self.service.call(request)).catch_unwind().boxed();
        let Some(id) = id else {
            _ = work.await;
            return;
        };
        let outbox = Arc::clone(&self.outbox);
        let answer = move |outcome| {
            outbox.respond(match outcome {
                Ok(Ok(Some(response))) => response,
                // tower-lsp drops an unknown `$/` request without the answer that the protocol requires.
                Ok(_) => Response::from_error(id, Error::method_not_found()),
                Err(_) => Response::from_error(id, bug()),
            });
        };
        // Nearly every request is done at its first poll, and so sees the text as of its arrival.
        match (&mut work).now_or_never() {
            Some(outcome) => answer(outcome),
            None if is_initialize => answer(work.await),
            None => _ = tokio::spawn(work.map(answer)),
        }
    }

    fn reject(&self, id: Id, code: ErrorCode, cause: String) {
        tracing::error!("{cause}");
        self.outbox.respond(Response::from_error(id, failure(code, cause)));
    }
}

fn bug() -> Error {
    failure(
        ErrorCode::InternalError,
        "the server hit a bug in this request; its log has the details".to_owned(),
    )
}

fn failure(code: ErrorCode, message: String) -> Error {
    Error { code, message: message.into(), data: None }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::server::framing::read_frame;
    use std::io::{BufReader, Seek};
    use tower_lsp::jsonrpc::Result;
    use tower_lsp::lsp_types::*;

    struct Buggy;

    #[tower_lsp::async_trait]
    impl LanguageServer for Buggy {
        async fn initialize(&self, _: InitializeParams) -> Result<InitializeResult> {
            Ok(InitializeResult::default())
        }

        async fn initialized(&self, _: InitializedParams) {
            panic!("in a notification");
        }

        async fn symbol(&self, _: WorkspaceSymbolParams) -> Result<Option<Vec<SymbolInformation>>> {
            panic!("in a request");
        }

        async fn shutdown(&self) -> Result<()> {
            Ok(())
        }
    }

    #[tokio::test]
    async fn a_panic_answers_its_request_with_an_error_and_the_server_lives() {
        let mut output = tempfile::tempfile().unwrap();
        let outbox = Arc::new(Outbox::new(Box::new(output.try_clone().unwrap())));
        let workspace = Arc::new(Workspace::new(Arc::clone(&outbox), &[]));
        let mut session =
            Session { service: LspService::new(|_| Buggy).0, workspace, outbox, is_shut_down: false };
        session.dispatch(json!({"id": 1, "method": "initialize", "params": {"capabilities": {}}})).await;
        session.dispatch(json!({"method": "initialized"})).await;
        session.dispatch(json!({"id": 2, "method": "workspace/symbol", "params": {"query": ""}})).await;
        session.dispatch(json!({"id": 3, "method": "shutdown"})).await;
        output.rewind().unwrap();
        let mut written = BufReader::new(output);
        let replies = std::iter::from_fn(|| match read_frame(&mut written)? {
            Frame::Message(reply) => Some(json!([reply["id"], reply["error"]["code"]])),
            Frame::Invalid(_) => None,
        });
        assert_eq!(replies.collect::<Value>(), json!([[1, null], [2, -32603], [3, null]]));
    }
}
