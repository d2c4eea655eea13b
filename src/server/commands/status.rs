//! `brevity-lsp.status`, of a thread or of transcripts.

use super::answer::{answer, bounded, bounded_json};
use super::argument::{Argument, Format, Wanted};
use super::log::{paths_of, read};
use crate::ide::{ProjectConfig, Snapshot};
use crate::limits::PAGE_BYTES;
use crate::project::{ClaimChecker, digest, log_stamp, refs_stamp};
use crate::server::blocking::in_background;
use crate::server::lock::lock;
use crate::server::uri::path_of;
use crate::server::workspace::Workspace;
use crate::status::{Focus, History, Memory, Status};
use crate::transcript::Log;
use serde_json::Value;
use std::path::Path;
use std::sync::{Arc, Mutex};
use tower_lsp::jsonrpc::{Error, Result};

/// What the last status has left for the next.
#[derive(Default)]
pub struct LastStatus {
    /// Holding it also keeps the project loaded while none of its documents is open.
    config: Arc<ProjectConfig>,
    memory: Memory,
}

/// What a status needs of the workspace, on its own thread.
struct Shared {
    claims: Arc<ClaimChecker>,
    last: Arc<Mutex<LastStatus>>,
}

pub async fn run(workspace: &Workspace, mut argument: Argument) -> Result<Value> {
    let shared = Shared { claims: Arc::clone(&workspace.claims), last: Arc::clone(&workspace.last_status) };
    if let Some(wanted) = argument.transcripts(workspace)? {
        return of_transcripts(workspace, wanted, argument, shared).await;
    }
    let Snapshot { text, environment, .. } = argument.take_snapshot(workspace)?;
    in_background(move || {
        let stamp = stamp_of(digest(&text), &environment.config);
        if argument.stamp.as_ref() == Some(&stamp) {
            return Ok(Value::Null);
        }
        let log = Log::of_thread(&text, &environment.messages_to_decode(&text), "".as_ref());
        status_of(&log, &environment.config, &argument, stamp, &shared)
    })
    .await?
}

async fn of_transcripts(
    workspace: &Workspace,
    wanted: Wanted,
    argument: Argument,
    shared: Shared,
) -> Result<Value> {
    let config = workspace.config_at(argument.uri.as_ref().and_then(path_of).as_deref());
    let transcripts = Arc::clone(&workspace.transcripts);
    in_background(move || {
        let paths = paths_of(wanted)?;
        let stamp = stamp_of(log_stamp(&paths), &config);
        if argument.stamp.as_ref() == Some(&stamp) {
            return Ok(Value::Null);
        }
        status_of(&read(&transcripts, &paths)?.log, &config, &argument, stamp, &shared)
    })
    .await?
}

/// It changes with the messages, the dictionaries, the settings and the branches.
fn stamp_of(messages: String, config: &ProjectConfig) -> String {
    let dictionaries: Vec<&str> = config.dictionary.files.iter().map(|file| file.text.as_str()).collect();
    digest(&(messages, dictionaries, &config.settings.text, refs_stamp(&config.root)))
}

fn status_of(
    log: &Log,
    config: &Arc<ProjectConfig>,
    argument: &Argument,
    stamp: String,
    shared: &Shared,
) -> Result<Value> {
    let format = argument.format.unwrap_or(Format::Json);
    // Only JSON has a field for the document. A row would show its whole address.
    let path = match (format, &argument.uri) {
        (Format::Json, uri) => uri.clone().map(String::from).unwrap_or_default(),
        _ => "thread".to_owned(),
    };
    let path_label = |_: &Path| path.clone();
    let focus = Focus::default();
    let mut last = lock(&shared.last);
    if !Arc::ptr_eq(&last.config, config) {
        *last = LastStatus { config: Arc::clone(config), memory: Memory::default() };
    }
    let (status, unchecked) = shared.claims.with_repository(config, |repository| {
        let history = repository.map(|repository| repository as &mut dyn History);
        Status::new(log, &config.dictionary, history, Some(&mut last.memory), &path_label)
    });
    let mut warnings = config.dictionary.problems();
    warnings.extend(log.warnings.iter().cloned().chain(unchecked));
    warnings.extend(status.notices());
    let content = match format {
        Format::Json => bounded_json("status", &status.json(&focus))?,
        Format::Desk => {
            let desk = bounded_json("status", &status.desk(&focus.whole()))?;
            warnings.extend(status.private_notice());
            desk
        }
        Format::Html => bounded(PAGE_BYTES, "status", |output| status.write_html(&focus, output))?.into(),
        Format::Markdown | Format::Text => {
            return Err(Error::invalid_params("the format of a status is `json`, `desk` or `html`"));
        }
    };
    let mut answer = answer(content, warnings);
    answer["stamp"] = stamp.into();
    Ok(answer)
}
