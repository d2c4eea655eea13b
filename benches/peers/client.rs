//! A blocking LSP client, the same for every server.

use crate::measure::Folder;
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
            json!({"processId": null, "rootUri": root, "workspaceFolders": folders, "capabilities": {}}),
        );
        let sync = &reply["result"]["capabilities"]["textDocumentSync"];
        client.is_incremental = *sync == 2 || sync["change"] == 2;
        client.send(json!({"method": "initialized", "params": {}}));
        let document = json!({"uri": client.uri, "languageId": language, "version": 1, "text": text});
        client.send(json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}));
        let count = client.diagnostics();
        (client, count)
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        let body = message.to_string();
        self.input.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes()).unwrap();
    }

    /// The next response or notification. The server's own requests get an empty answer.
    fn receive(&mut self) -> Value {
        loop {
            let headers = (&mut self.output).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
            let length = headers
                .filter_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok())
                .reduce(usize::max);
            let mut body = vec![0; length.expect("the server has ended")];
            self.output.read_exact(&mut body).unwrap();
            let message: Value = serde_json::from_slice(&body).unwrap();
            if message.get("id").is_none() || message.get("method").is_none() {
                return message;
            }
            self.send(json!({"id": message["id"], "result": null}));
        }
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.counter += 1;
        let id = self.counter;
        self.send(json!({"id": id, "method": method, "params": params}));
        std::iter::repeat_with(|| self.receive()).find(|message| message["id"] == id).unwrap()
    }

    pub fn ask(&mut self, method: &str, (line, character): (usize, usize)) -> Value {
        self.request(
            method,
            json!({"textDocument": {"uri": self.uri}, "position": {"line": line, "character": character}}),
        )
    }

    fn diagnostics(&mut self) -> usize {
        let published = std::iter::repeat_with(|| self.receive())
            .find(|message| message["method"] == "textDocument/publishDiagnostics");
        published.unwrap()["params"]["diagnostics"].as_array().unwrap().len()
    }

    /// Replaces `removed` characters at a place, and waits until there are `expected` diagnostics.
    /// `whole` is the new text, for a server that takes no other kind of change.
    pub fn edit(
        &mut self,
        (line, character): (usize, usize),
        removed: usize,
        inserted: &str,
        whole: &str,
        expected: usize,
    ) {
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
        while self.diagnostics() != expected {}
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
