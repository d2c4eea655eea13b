//! The messages that have arrived and are not handled yet. They show which requests are cancelled, and
//! which are asked again.

use super::framing::{Frame, read_frame};
use rustc_hash::FxHashMap;
use serde_json::Value;
use std::collections::VecDeque;
use std::io::{BufReader, Read};
use tokio::sync::mpsc;

/// The long lists that an editor asks for after each edit. They depend on nothing but the document.
const REPEATED: [&str; 3] =
    ["textDocument/documentLink", "textDocument/documentSymbol", "textDocument/foldingRange"];

/// What a waiting frame bears on.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Target {
    /// It cancels the request with this id, as JSON.
    Request(String),
    /// It asks for this list of the document with this URI.
    List(&'static str, String),
}

pub struct Inbox {
    arrivals: mpsc::UnboundedReceiver<Frame>,
    waiting: VecDeque<Frame>,
    /// How many of the waiting frames have each target.
    targets: FxHashMap<Target, usize>,
    /// The requests that wait for the answer to a later one for the same list.
    put_off: FxHashMap<Target, Vec<Value>>,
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
        Self {
            arrivals,
            waiting: VecDeque::new(),
            targets: FxHashMap::default(),
            put_off: FxHashMap::default(),
        }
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
        if let Some((target, count)) = target_in(&frame).and_then(|target| self.targets.remove_entry(&target))
            && count > 1
        {
            self.targets.insert(target, count - 1);
        }
        Some(frame)
    }

    fn add(&mut self, frame: Frame) {
        if let Some(target) = target_in(&frame) {
            *self.targets.entry(target).or_default() += 1;
        }
        self.waiting.push_back(frame);
    }

    pub fn is_cancelled(&self, request: &Value) -> bool {
        let can_be_cancelled =
            request["method"].as_str().is_some_and(|method| !matches!(method, "initialize" | "shutdown"));
        let is_named = |id: &Value| self.targets.contains_key(&Target::Request(id.to_string()));
        !self.targets.is_empty() && can_be_cancelled && request.get("id").is_some_and(is_named)
    }

    /// The requests that are due with `message`, which comes last. A list that is asked for again in a burst is worked
    /// out once, at the last request's turn, so until then there are none.
    pub fn due_with(&mut self, message: Value) -> Vec<Value> {
        let Some(list @ Target::List(..)) = target_of(&message) else { return vec![message] };
        let is_asked_again = self.targets.contains_key(&list);
        // Its cancellation would be gone by the last one's turn.
        if is_asked_again && self.is_cancelled(&message) {
            return vec![message];
        }
        self.put_off.entry(list.clone()).or_default().push(message);
        if is_asked_again {
            return Vec::new();
        }
        self.put_off.remove(&list).unwrap_or_default()
    }
}

fn target_of(message: &Value) -> Option<Target> {
    let (method, params) = (message["method"].as_str()?, &message["params"]);
    if method == "$/cancelRequest" {
        return Some(Target::Request(params["id"].to_string()));
    }
    let list = REPEATED.into_iter().find(|&list| list == method && message.get("id").is_some())?;
    Some(Target::List(list, params["textDocument"]["uri"].as_str()?.to_owned()))
}

fn target_in(frame: &Frame) -> Option<Target> {
    match frame {
        Frame::Message(message) => target_of(message),
        Frame::Invalid(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[tokio::test]
    async fn a_list_is_due_once_in_a_burst_and_only_a_cancelled_request_is_dropped() {
        let about = |uri| json!({"textDocument": {"uri": uri}});
        let messages = [
            json!({"id": 1, "method": "textDocument/foldingRange", "params": about("a")}),
            json!({"id": 2, "method": "textDocument/foldingRange", "params": about("b")}),
            json!({"id": 3, "method": "textDocument/hover", "params": about("a")}),
            json!({"id": 4, "method": "textDocument/hover", "params": about("b")}),
            json!({"method": "textDocument/didChange", "params": about("a")}),
            json!({"id": 6, "method": "textDocument/foldingRange", "params": about("a")}),
            json!({"method": "$/cancelRequest", "params": {"id": 4}}),
            json!({"method": "$/cancelRequest", "params": {"id": 6}}),
            json!({"id": 5, "method": "textDocument/foldingRange", "params": about("a")}),
        ];
        let (sender, arrivals) = mpsc::unbounded_channel();
        messages.into_iter().for_each(move |message| sender.send(Frame::Message(message)).unwrap());
        let (mut inbox, mut cancelled, mut turns) = (Inbox::of(arrivals), Vec::new(), Vec::new());
        while let Some(Frame::Message(message)) = inbox.next().await {
            let due = inbox.due_with(message);
            cancelled.extend(due.iter().filter(|due| inbox.is_cancelled(due)).map(|due| due["id"].clone()));
            turns.push(due.iter().map(|due| due["id"].clone()).collect::<Value>());
        }
        assert_eq!(cancelled, [4, 6]);
        assert_eq!(json!(turns), json!([[], [2], [3], [4], [null], [6], [null], [null], [1, 5]]));
    }
}
