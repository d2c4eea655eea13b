//! Writes frames to the client at once and in order, with each URI spelled as the client spelled it.

use super::lock::lock;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::Value;
use serde_json::value::to_raw_value;
use std::io::Write;
use std::sync::Mutex;
use tower_lsp::jsonrpc::{Id, Response};
use tower_lsp::lsp_types::Url;
use tower_lsp::lsp_types::notification::Notification;

pub struct Outbox {
    output: Mutex<Box<dyn Write + Send>>,
    /// The client's spelling of each open URI that `Url` respells.
    spellings: Mutex<FxHashMap<String, String>>,
}

#[derive(Serialize)]
struct Outgoing<P> {
    jsonrpc: &'static str,
    method: &'static str,
    params: P,
}

#[derive(Serialize)]
struct Answer<'a, R> {
    jsonrpc: &'static str,
    id: &'a Id,
    result: &'a R,
}

impl Outbox {
    pub fn new(output: Box<dyn Write + Send>) -> Self {
        Self { output: Mutex::new(output), spellings: Mutex::default() }
    }

    pub fn remember_spelling(&self, raw: &str) {
        if let Ok(parsed) = Url::parse(raw) {
            let mut spellings = lock(&self.spellings);
            if parsed.as_str() == raw {
                spellings.remove(raw);
            } else {
                spellings.insert(parsed.into(), raw.to_owned());
            }
        }
    }

    pub fn forget_spelling(&self, raw: &str) {
        lock(&self.spellings).retain(|_, spelled| spelled != raw);
    }

    pub fn notify<N: Notification>(&self, params: N::Params) {
        self.send(&Outgoing { jsonrpc: "2.0", method: N::METHOD, params });
    }

    pub fn answer(&self, ids: &[Id], result: &impl Serialize) {
        if let [id] = ids {
            return self.send(&Answer { jsonrpc: "2.0", id, result });
        }
        match to_raw_value(result) {
            Ok(result) => {
                ids.iter().for_each(|id| self.send(&Answer { jsonrpc: "2.0", id, result: &result }))
            }
            Err(error) => self.write(Err(error)),
        }
    }

    /// A result may be large, so it is respelled where it is.
    pub fn respond(&self, response: Response) {
        let (id, mut outcome) = response.into_parts();
        let spellings = lock(&self.spellings);
        if let Some(result) = outcome.as_mut().ok().filter(|_| !spellings.is_empty()) {
            respell(result, &spellings);
        }
        self.write(serde_json::to_vec(&Response::from_parts(id, outcome)));
    }

    pub fn send(&self, message: &impl Serialize) {
        let spellings = lock(&self.spellings);
        let respelled = || {
            let mut value = serde_json::to_value(message)?;
            respell(&mut value, &spellings);
            serde_json::to_vec(&value)
        };
        let has_any =
            |body: &[u8]| spellings.keys().any(|uri| memchr::memmem::find(body, uri.as_bytes()).is_some());
        self.write(
            serde_json::to_vec(message).and_then(|body| if has_any(&body) { respelled() } else { Ok(body) }),
        );
    }

    fn write(&self, body: serde_json::Result<Vec<u8>>) {
        let written = body.map_err(std::io::Error::from).and_then(|body| {
            let frame = [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), &body].concat();
            let mut output = lock(&self.output);
            output.write_all(&frame).and_then(|()| output.flush())
        });
        if let Err(error) = written {
            tracing::debug!("cannot write to the client: {error}");
        }
    }
}

fn respell(value: &mut Value, spellings: &FxHashMap<String, String>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| respell(item, spellings)),
        Value::Object(fields) => {
            for (key, mut field) in std::mem::take(fields) {
                match (key.as_str(), &mut field) {
                    ("uri" | "targetUri" | "target", Value::String(uri)) => {
                        *uri = spellings.get(uri).unwrap_or(uri).clone();
                    }
                    (_, inner) => respell(inner, spellings),
                }
                // A workspace edit has URIs as keys.
                fields.insert(spellings.get(&key).cloned().unwrap_or(key), field);
            }
        }
        _ => {}
    }
}
