//! `workspace/executeCommand`, through which editors do without language logic of their own.

use super::uri::{path_of, uri_of};
use super::workspace::Workspace;
use crate::decode::Thread;
use crate::ide::{Environment, Snapshot};
use crate::limits::{DOCUMENT_BYTES, excess};
use crate::page::Style;
use crate::project::{create_dictionary, read_log, transcript_folders};
use crate::transcript::Record;
use serde::Deserialize;
use serde_json::{Value, json};
use std::path::PathBuf;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{ExecuteCommandParams, Url};

const DECODE: &str = "brevity-lsp.decode";
const CREATE_DICTIONARY: &str = "brevity-lsp.createDictionary";
const LOG: &str = "brevity-lsp.log";
pub const COMMANDS: [&str; 3] = [DECODE, CREATE_DICTIONARY, LOG];

/// The one argument of every command.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Argument {
    uri: Option<Url>,
    text: Option<String>,
    format: Format,
    transcripts: Vec<Url>,
    here: bool,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    #[default]
    Markdown,
    Text,
    Json,
}

pub async fn execute(workspace: &Workspace, params: ExecuteCommandParams) -> Result<Value> {
    let argument = params.arguments.into_iter().next().map(serde_json::from_value).transpose();
    let argument = argument.map_err(|error| Error::invalid_params(format!("{}: {error}", params.command)))?;
    match params.command.as_str() {
        DECODE => decode(workspace, argument.unwrap_or_default()),
        CREATE_DICTIONARY => create(workspace, argument.unwrap_or_default()),
        LOG => log(workspace, argument.unwrap_or_default()).await,
        other => Err(Error::invalid_params(format!("there is no command {other}"))),
    }
}

fn decode(workspace: &Workspace, argument: Argument) -> Result<Value> {
    let open = || workspace.with_document(argument.uri.as_ref()?, |open| Some(open.document.snapshot()));
    let pasted = |text| {
        let config = workspace.config_at(argument.uri.as_ref().and_then(path_of).as_deref());
        Snapshot::new(text, Environment { config, ..Environment::default() })
    };
    let snapshot = argument.text.map(pasted).or_else(open);
    let Snapshot { text, environment } =
        snapshot.ok_or_else(|| Error::invalid_params("give `text`, or the `uri` of an open document"))?;
    if text.len() > DOCUMENT_BYTES {
        return Err(Error::invalid_params(format!(
            "too-large: the text is not decoded, since {}",
            excess(DOCUMENT_BYTES)
        )));
    }
    let dictionary = &environment.config.dictionary;
    let decoded = Thread { text: &text, places: environment.messages_to_decode(&text), dictionary };
    let content = match argument.format {
        Format::Markdown => json!(decoded.page(Style::Markdown(&|_| None))),
        Format::Text => json!(decoded.page(Style::Text)),
        Format::Json => json!(decoded),
    };
    // `json!` would copy the content, which can be large.
    Ok(Value::from_iter([("content", content), ("warnings", json!(dictionary.problems()))]))
}

fn create(workspace: &Workspace, argument: Argument) -> Result<Value> {
    let folder = argument.uri.as_ref().and_then(path_of).unwrap_or_else(|| workspace.fallback(None));
    let (path, created) = create_dictionary(&folder).map_err(Error::invalid_params)?;
    workspace.refresh();
    Ok(json!({"uri": uri_of(&path), "created": created}))
}

async fn log(workspace: &Workspace, argument: Argument) -> Result<Value> {
    let file = |uri: &Url| path_of(uri).ok_or_else(|| Error::invalid_params(format!("{uri} is not a file")));
    let mut paths = argument.transcripts.iter().map(file).collect::<Result<Vec<_>>>()?;
    if argument.here {
        let folder = argument.uri.as_ref().map_or_else(|| Ok(workspace.fallback(None)), file)?;
        paths.extend(
            transcript_folders(&[&folder.components().collect::<PathBuf>()])
                .map_err(Error::invalid_params)?,
        );
    } else if paths.is_empty() {
        return Err(Error::invalid_params("give `transcripts`, or `here`"));
    }
    let (log, failures) = tokio::task::spawn_blocking(move || read_log(&paths, |_, _| ()))
        .await
        .map_err(|_| Error::internal_error())?;
    if log.records.is_empty() && !failures.is_empty() {
        return Err(Error::invalid_params(failures.join("; ")));
    }
    let content: String = log.records.iter().map(Record::as_thread).collect();
    Ok(json!({"content": content, "warnings": ([failures, log.warnings].concat())}))
}
