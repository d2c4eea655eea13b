//! The messages that have arrived and are not handled yet. They show which requests are no longer wanted.

use super::framing::{Frame, read_frame};
use rustc_hash::FxHashMap;
use serde_json::Value;
use std::collections::VecDeque;
use std::io::{BufReader, Read};
use tokio::sync::mpsc;
use tower_lsp::jsonrpc::ErrorCode;

/// What an editor asks by itself after each edit, and so will ask again after the next.
const REPEATED: [&str; 9] = [
    "textDocument/semanticTokens/full",
    "textDocument/semanticTokens/full/delta",
    "textDocument/semanticTokens/range",
    "textDocument/documentLink",
    "textDocument/documentSymbol",
    "textDocument/documentHighlight",
    "textDocument/foldingRange",
    "textDocument/inlayHint",
    "textDocument/codeLens",
];

/// What a waiting notification makes pointless.
#[derive(PartialEq, Eq, Hash)]
enum Target {
    /// By its id, as JSON.
    Request(String),
    /// The repeated requests about the document with this URI.
    Document(String),
}

pub struct Inbox {
    arrivals: mpsc::UnboundedReceiver<Frame>,
    waiting: VecDeque<Frame>,
    /// How many of the waiting frames have each target.
    targets: FxHashMap<Target, usize>,
}

impl Inbox {
    /// Reading goes on while a reply is written, so a client that writes before it reads cannot deadlock.
    pub fn reading(input: impl Read + Send + 'static) -> Self {
        let (sender, arrivals) = mpsc::unbounded_channel();
        std::thread::spawn(move || {
            let mut input = BufReader::with_capacity(1 << 16, input);
            while read_frame(&mut input).is_some_and(|frame| sender.send(frame).is_ok()) {}
        });
        Self::of(arrivals)
    }

    fn of(arrivals: mpsc::UnboundedReceiver<Frame>) -> Self {
        Self { arrivals, waiting: VecDeque::new(), targets: FxHashMap::default() }
    }

    /// None at the end of the input.
    pub async fn next(&mut self) -> Option<Frame> {
        if self.waiting.is_empty() {
            let first = self.arrivals.recv().await?;
            self.add(first);
        }
        while let Ok(frame) = self.arrivals.try_recv() {
            self.add(frame);
        }
        let frame = self.waiting.pop_front()?;
        if let Some((target, count)) = target_of(&frame).and_then(|target| self.targets.remove_entry(&target))
        {
            self.targets.extend((count > 1).then(|| (target, count - 1)));
        }
        Some(frame)
    }

    fn add(&mut self, frame: Frame) {
        if let Some(target) = target_of(&frame) {
            *self.targets.entry(target).or_default() += 1;
        }
        self.waiting.push_back(frame);
    }

    /// The error with which to answer a request that a waiting message cancels or outdates.
    pub fn reason_to_drop(&self, request: &Value) -> Option<ErrorCode> {
        let (id, method) = (request.get("id")?, request["method"].as_str()?);
        let is_outdated = || {
            let uri =
                request["params"]["textDocument"]["uri"].as_str().filter(|_| REPEATED.contains(&method));
            uri.is_some_and(|uri| self.targets.contains_key(&Target::Document(uri.to_owned())))
        };
        if self.targets.is_empty() || matches!(method, "initialize" | "shutdown") {
            None
        } else if self.targets.contains_key(&Target::Request(id.to_string())) {
            Some(ErrorCode::RequestCancelled)
        } else {
            is_outdated().then_some(ErrorCode::ContentModified)
        }
    }
}

fn target_of(frame: &Frame) -> Option<Target> {
    let Frame::Message(message) = frame else { return None };
    let params = &message["params"];
    match message["method"].as_str()? {
        "$/cancelRequest" => Some(Target::Request(params["id"].to_string())),
        "textDocument/didChange" => {
            Some(Target::Document(params["textDocument"]["uri"].as_str()?.to_owned()))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[tokio::test]
    async fn only_what_a_waiting_message_cancels_or_outdates_is_dropped() {
        let about = |uri| json!({"textDocument": {"uri": uri}});
        let messages = [
            json!({"id": 1, "method": "textDocument/foldingRange", "params": about("a")}),
            json!({"id": 2, "method": "textDocument/foldingRange", "params": about("b")}),
            json!({"id": 3, "method": "textDocument/hover", "params": about("a")}),
            json!({"id": 4, "method": "textDocument/hover", "params": about("b")}),
            json!({"method": "textDocument/didChange", "params": about("a")}),
            json!({"method": "$/cancelRequest", "params": {"id": 4}}),
            json!({"id": 5, "method": "textDocument/foldingRange", "params": about("a")}),
        ];
        let (sender, arrivals) = mpsc::unbounded_channel();
        messages.into_iter().for_each(move |message| sender.send(Frame::Message(message)).unwrap());
        let (mut inbox, mut dropped) = (Inbox::of(arrivals), Vec::new());
        while let Some(Frame::Message(message)) = inbox.next().await {
            dropped.extend(inbox.reason_to_drop(&message).map(|code| json!([message["id"], code])));
        }
        assert_eq!(dropped, [json!([1, -32801]), json!([4, -32800])]);
    }
}
