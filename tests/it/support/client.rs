//! A small LSP client that drives the binary over its standard input and output.

use super::{Project, items, strings, text};
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// Only a hang takes this long.
const TIMEOUT: Duration = Duration::from_secs(60);
const CURSOR: &str = "‸";

pub struct Client {
    pub initialized: Value,
    child: Child,
    input: Option<ChildStdin>,
    output: Receiver<Value>,
    unread: VecDeque<Value>,
    next_id: i64,
}

/// The UTF-16 position at the end of `before`.
pub fn position(before: &str) -> Value {
    let line = before.rsplit('\n').next().unwrap();
    json!({"line": before.matches('\n').count(), "character": line.encode_utf16().count()})
}

impl Client {
    pub fn spawn(project: &Project) -> Self {
        Self::of(&mut project.command())
    }

    pub fn of(command: &mut Command) -> Self {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (sender, output) = channel();
        let mut reader = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || {
            let mut header = String::new();
            while reader.read_line(&mut header).is_ok_and(|read| read > 0) {
                let length: usize = header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap();
                let mut body = vec![0; length + 2];
                reader.read_exact(&mut body).unwrap();
                _ = sender.send(serde_json::from_slice(&body).unwrap());
                header.clear();
            }
        });
        Self {
            initialized: Value::Null,
            input: child.stdin.take(),
            child,
            output,
            unread: VecDeque::new(),
            next_id: 0,
        }
    }

    pub fn start(project: &Project) -> Self {
        let kinds = json!({"valueSet": (1..=26).collect::<Vec<_>>()});
        let document = json!({
            "hover": {"contentFormat": ["markdown", "plaintext"]},
            "completion": {"completionItem": {"snippetSupport": true}, "completionItemKind": kinds},
            "documentSymbol": {"hierarchicalDocumentSymbolSupport": true, "symbolKind": kinds},
            "rename": {"prepareSupport": true},
            "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "refactor"]}}},
        });
        let workspace = json!({"workspaceEdit": {"documentChanges": true, "resourceOperations": ["create"]}});
        Self::start_with(
            project,
            json!({"rootUri": project.uri(""), "capabilities": {"textDocument": document, "workspace": workspace}}),
        )
    }

    pub fn start_with(project: &Project, params: Value) -> Self {
        let mut client = Self::spawn(project);
        client.initialized = client.request("initialize", params);
        client.notify("initialized", json!({}));
        client
    }

    pub fn send_bytes(&mut self, body: &[u8]) {
        let frame = [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat();
        self.input.as_mut().unwrap().write_all(&frame).unwrap();
    }

    pub fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        self.send_bytes(message.to_string().as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"method": method, "params": params}));
    }

    /// The next message that satisfies `test`. Others wait their turn.
    pub fn wait_for(&mut self, test: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.unread.iter().position(&test) {
                return self.unread.remove(index).unwrap();
            }
            self.unread.push_back(self.output.recv_timeout(TIMEOUT).expect("the server sent nothing"));
        }
    }

    /// The whole response, with its result or error.
    pub fn exchange(&mut self, method: &str, params: Value) -> Value {
        self.next_id += 1;
        let id = self.next_id;
        self.send(json!({"id": id, "method": method, "params": params}));
        self.wait_for(|message| message["id"] == id && message.get("method").is_none())
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let response = self.exchange(method, params);
        assert_eq!(response.get("error"), None);
        response["result"].clone()
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        let language = if uri.ends_with(".md") { "markdown" } else { "brevity" };
        let document = json!({"uri": uri, "languageId": language, "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    /// Opens `marked` without its `‸`, and returns the parameters of a request at that place.
    pub fn open_at_cursor(&mut self, uri: &str, marked: &str) -> Value {
        let (before, after) = marked.split_once(CURSOR).expect("the fixture has no cursor");
        self.open(uri, &format!("{before}{after}"));
        json!({"textDocument": {"uri": uri}, "position": position(before)})
    }

    pub fn change(&mut self, uri: &str, version: usize, changes: Value) {
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": changes}),
        );
    }

    pub fn close(&mut self, uri: &str) {
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": uri}}));
    }

    /// The parameters of the next diagnostics for `uri`.
    pub fn published(&mut self, uri: &str) -> Value {
        let is_ours = |message: &Value| {
            message["method"] == "textDocument/publishDiagnostics" && message["params"]["uri"] == uri
        };
        self.wait_for(is_ours)["params"].clone()
    }

    pub fn diagnostics(&mut self, uri: &str) -> Vec<Value> {
        items(&self.published(uri)["diagnostics"]).to_vec()
    }

    pub fn codes(&mut self, uri: &str) -> Vec<String> {
        strings(&self.published(uri)["diagnostics"], "code")
    }

    /// Skips the states that a file passes through while it is being written, or before git has answered.
    pub fn await_codes(&mut self, uri: &str, expected: &[&str]) {
        while self.codes(uri) != expected {}
    }

    pub fn hover(&mut self, uri: &str, position: Value) -> String {
        let hover =
            self.request("textDocument/hover", json!({"textDocument": {"uri": uri}, "position": position}));
        text(&hover["contents"]["value"]).to_owned()
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        // The output closes when the process ends, so a hang fails here and does not block.
        while self
            .output
            .recv_timeout(TIMEOUT)
            .map_err(|error| assert_ne!(error, std::sync::mpsc::RecvTimeoutError::Timeout))
            .is_ok()
        {}
        self.child.wait().unwrap().code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
