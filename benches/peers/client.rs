//! A blocking LSP client, the same for every server.

use crate::measure::Folder;
use serde::Deserialize;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

pub struct Client {
    pub uri: String,
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    is_incremental: bool,
    counter: u64,
}

/// What is read of a message whose content does not matter. Building its tree would take longer than the server does.
#[derive(Deserialize)]
struct Head {
    id: Option<Value>,
    method: Option<String>,
    error: Option<Value>,
}

impl Client {
    /// Starts a server, opens `file`, and returns with the number of its first diagnostics.
    pub fn open(command: &[&str], folder: &Folder, file: &str, language: &str, text: &str) -> (Self, usize) {
        let mut child = folder.command(command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        let root = format!("file://{}", folder.path().display());
        let mut client =
            Self { uri: format!("{root}/{file}"), child, input, output, is_incremental: false, counter: 1 };
        let folders = json!([{"uri": root, "name": "bench"}]);
        let reply = client.request(
            "initialize",
            json!({"processId": null, "rootUri": root, "workspaceFolders": folders, "capabilities": {"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}, "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}}}}),
        );
        let sync = &reply["result"]["capabilities"]["textDocumentSync"];
        client.is_incremental = *sync == 2 || sync["change"] == 2;
        client.send(json!({"method": "initialized", "params": {}}));
        client.add(&client.uri.clone(), language, text);
        let count = client.diagnostics().1;
        (client, count)
    }

    /// Opens another document, and does not wait.
    pub fn add(&mut self, uri: &str, language: &str, text: &str) {
        let document = json!({"uri": uri, "languageId": language, "version": 1, "text": text});
        self.send(json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}));
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        let body = message.to_string();
        self.input.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes()).unwrap();
    }

    /// The next response or notification. The server's own requests get an empty answer.
    fn receive(&mut self) -> (Head, Vec<u8>) {
        loop {
            let headers = (&mut self.output).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
            let length = headers
                .filter_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok())
                .reduce(usize::max);
            let mut body = vec![0; length.expect("the server has ended")];
            self.output.read_exact(&mut body).unwrap();
            let head: Head = serde_json::from_slice(&body).unwrap();
            if head.id.is_none() || head.method.is_none() {
                return (head, body);
            }
            self.send(json!({"id": head.id, "result": null}));
        }
    }

    /// Returns the request's id, and does not wait.
    pub fn start(&mut self, method: &str, params: Value) -> u64 {
        self.counter += 1;
        self.send(json!({"id": self.counter, "method": method, "params": params}));
        self.counter
    }

    /// The response with this id, and whether it is an error.
    pub fn finish(&mut self, id: u64) -> (Vec<u8>, bool) {
        let mut messages = std::iter::repeat_with(|| self.receive());
        let (head, body) = messages.find(|(head, _)| head.id == Some(id.into())).unwrap();
        (body, head.error.is_some())
    }

    /// Waits for so many responses, in any order.
    pub fn await_answers(&mut self, count: usize) {
        std::iter::repeat_with(|| self.receive())
            .filter(|(head, _)| head.id.is_some())
            .take(count)
            .for_each(drop);
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.start(method, params);
        serde_json::from_slice(&self.finish(id).0).unwrap()
    }

    pub fn ask(&mut self, method: &str, (line, character): (usize, usize)) -> Value {
        self.request(
            method,
            json!({"textDocument": {"uri": self.uri}, "position": {"line": line, "character": character}}),
        )
    }

    /// The URI and number of the next diagnostics.
    pub fn diagnostics(&mut self) -> (String, usize) {
        let mut messages = std::iter::repeat_with(|| self.receive());
        let published =
            messages.find(|(head, _)| head.method.as_deref() == Some("textDocument/publishDiagnostics"));
        let params = &serde_json::from_slice::<Value>(&published.unwrap().1).unwrap()["params"];
        (params["uri"].as_str().unwrap().to_owned(), params["diagnostics"].as_array().unwrap().len())
    }

    /// Replaces `removed` characters at a place, and does not wait. `whole` is the new text, for a server that takes
    /// no other kind of change.
    pub fn edit(&mut self, (line, character): (usize, usize), removed: usize, inserted: &str, whole: &str) {
        let range = json!({"start": {"line": line, "character": character}, "end": {"line": line, "character": character + removed}});
        let change = if self.is_incremental {
            json!({"range": range, "text": inserted})
        } else {
            json!({"text": whole})
        };
        self.counter += 1;
        let params =
            json!({"textDocument": {"uri": self.uri, "version": self.counter}, "contentChanges": [change]});
        self.send(json!({"method": "textDocument/didChange", "params": params}));
    }

    pub fn process(&self) -> u32 {
        self.child.id()
    }

    /// `VmHWM` is the peak, and `VmRSS` the present size.
    pub fn megabytes(&self, field: &str) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with(field)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
