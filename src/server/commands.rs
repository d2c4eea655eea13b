//! `workspace/executeCommand`, through which editors do without language logic of their own.

use super::uri::{path_of, uri_of};
use super::workspace::Workspace;
use crate::decode::Thread;
use crate::ide::{Environment, Snapshot};
use crate::limits::{DECODED_JSON_BYTES, DOCUMENT_BYTES, PAGE_BYTES, excess};
use crate::page::Style;
use crate::project::{ClaimChecker, Repository, create_dictionary, log_stamp, read_log, transcript_folders};
use crate::status::{Focus, History, Status};
use crate::transcript::{Collector, Log};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{ExecuteCommandParams, Url, WorkspaceEdit};

const DECODE: &str = "brevity-lsp.decode";
const CREATE_DICTIONARY: &str = "brevity-lsp.createDictionary";
const LOG: &str = "brevity-lsp.log";
const STATUS: &str = "brevity-lsp.status";
/// Carries a code action for a client that takes only commands.
pub const APPLY_EDIT: &str = "brevity-lsp.applyEdit";
pub const COMMANDS: [&str; 4] = [DECODE, CREATE_DICTIONARY, LOG, STATUS];

/// The one argument of every command.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Argument {
    uri: Option<Url>,
    text: Option<String>,
    format: Format,
    transcripts: Vec<Url>,
    here: bool,
    stamp: Option<String>,
    edit: WorkspaceEdit,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    #[default]
    Markdown,
    Text,
    Html,
    Json,
}

pub async fn execute(workspace: &Workspace, params: ExecuteCommandParams) -> Result<Value> {
    let argument = params.arguments.into_iter().next().map(serde_json::from_value).transpose();
    let argument = argument.map_err(|error| Error::invalid_params(format!("{}: {error}", params.command)))?;
    match params.command.as_str() {
        DECODE => decode(workspace, argument.unwrap_or_default()).await,
        APPLY_EDIT => apply_edit(workspace, argument.unwrap_or_default()).await,
        CREATE_DICTIONARY => create(workspace, argument.unwrap_or_default()),
        LOG => log(workspace, argument.unwrap_or_default()).await,
        STATUS => status(workspace, argument.unwrap_or_default()).await,
        other => Err(Error::invalid_params(format!("there is no command {other}"))),
    }
}

/// The argument's `text`, or else its open document.
fn snapshot_of(workspace: &Workspace, uri: Option<&Url>, text: Option<String>) -> Result<Snapshot> {
    let open = || workspace.with_document(uri?, |open| Some(open.document.snapshot()));
    let pasted = |text| {
        let config = workspace.config_at(uri.and_then(path_of).as_deref());
        Snapshot::new(text, Environment { config, ..Environment::default() })
    };
    let snapshot = text.map(pasted).or_else(open);
    let snapshot =
        snapshot.ok_or_else(|| Error::invalid_params("give `text`, or the `uri` of an open document"))?;
    if snapshot.text.len() > DOCUMENT_BYTES {
        return Err(Error::invalid_params(format!(
            "too-large: the text is not read, since {}",
            excess(DOCUMENT_BYTES)
        )));
    }
    Ok(snapshot)
}

async fn status(workspace: &Workspace, argument: Argument) -> Result<Value> {
    let Snapshot { text, environment, .. } = snapshot_of(workspace, argument.uri.as_ref(), argument.text)?;
    let path = argument.uri.map(String::from).unwrap_or_default();
    let read = move || {
        let log = Log::of_thread(&text, &environment.messages_to_decode(&text), "".as_ref());
        let (dictionary, shown) = (&environment.config.dictionary, |_: &Path| path.clone());
        let mut repository = Repository::of(&environment.config);
        let history = repository.as_mut().map(|repository| repository as &mut dyn History);
        let status = Status::new(&log, dictionary, history, &shown);
        let warnings =
            log.warnings.iter().cloned().chain(repository.and_then(|repository| repository.notice()));
        let content = bounded_json("status", &status.json(&Focus::default()))?;
        Ok(answer(
            content,
            dictionary.problems().into_iter().chain(warnings).chain(status.notices()).collect(),
        ))
    };
    tokio::task::spawn_blocking(read).await.map_err(|_| Error::internal_error())?
}

async fn decode(workspace: &Workspace, argument: Argument) -> Result<Value> {
    let snapshot = snapshot_of(workspace, argument.uri.as_ref(), argument.text)?;
    let checker = std::sync::Arc::clone(&workspace.claims);
    tokio::task::spawn_blocking(move || decoded(&snapshot, argument.format, &checker))
        .await
        .map_err(|_| Error::internal_error())?
}

fn decoded(
    Snapshot { text, environment, .. }: &Snapshot,
    format: Format,
    checker: &ClaimChecker,
) -> Result<Value> {
    let dictionary = &environment.config.dictionary;
    let thread = Thread::new(text, environment.messages_to_decode(text), dictionary);
    let (verdicts, unchecked) = checker.verdicts(&environment.config, || thread.claims(dictionary));
    let thread = thread.with_verdicts(verdicts);
    let page =
        |style| bounded(PAGE_BYTES, "decode", |output| thread.write_page(style, output)).map(Value::String);
    let content = match format {
        Format::Markdown => page(Style::Markdown(&|_| None))?,
        Format::Text => page(Style::Text)?,
        Format::Html => page(Style::Html)?,
        Format::Json => bounded_json("decode", &thread)?,
    };
    Ok(answer(content, dictionary.problems().into_iter().chain(thread.notices()).chain(unchecked).collect()))
}

/// `json!` would copy the content, which can be large.
fn answer(content: Value, warnings: Vec<String>) -> Value {
    Value::from_iter([("content", content), ("warnings", warnings.into())])
}

/// What `write` writes. Past `limit` bytes, it is stopped, and the user is sent to the `command` that streams.
fn bounded(
    limit: usize,
    command: &str,
    write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
) -> Result<String> {
    // The system gives zeroed pages only as they are written.
    let mut output = Cursor::new(vec![0; limit].into_boxed_slice());
    write(&mut output).map_err(|_| {
        Error::invalid_params(format!(
            "too-large: the result is not sent, since {}. Run `brevity-lsp {command}` in a terminal.",
            excess(limit)
        ))
    })?;
    Ok(String::from_utf8_lossy(&output.get_ref()[..output.position() as usize]).into_owned())
}

fn bounded_json(command: &str, value: &impl Serialize) -> Result<Value> {
    let json = bounded(DECODED_JSON_BYTES, command, |output| Ok(serde_json::to_writer(output, value)?))?;
    serde_json::from_str(&json).map_err(|_| Error::internal_error())
}

async fn apply_edit(workspace: &Workspace, argument: Argument) -> Result<Value> {
    let client = workspace.publisher.client().ok_or_else(Error::internal_error)?;
    client.apply_edit(argument.edit).await.map(|response| json!(response))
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
    tokio::task::spawn_blocking(move || logged(&paths, argument.stamp.as_deref()))
        .await
        .map_err(|_| Error::internal_error())?
}

/// With the `stamp` of an earlier answer, files that have not changed since are not read.
fn logged(paths: &[PathBuf], known: Option<&str>) -> Result<Value> {
    let stamp = log_stamp(paths);
    if known == Some(&stamp) {
        return Ok(Value::Null);
    }
    let (log, failures) = read_log(paths, Collector::default(), |_, _| ());
    if log.records.is_empty() && !failures.is_empty() {
        return Err(Error::invalid_params(failures.join("; ")));
    }
    let content = bounded(PAGE_BYTES, "log", |output| {
        log.records.iter().try_for_each(|record| writeln!(output, "{record}"))
    })?;
    let mut answer = answer(content.into(), [failures, log.warnings].concat());
    answer["stamp"] = stamp.into();
    Ok(answer)
}
