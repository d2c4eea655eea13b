//! `brevity-lsp.status`, of a thread or of transcripts.

use super::answer::{answer, bounded, bounded_json, in_background};
use super::argument::{Argument, Format, Wanted};
use super::log::{paths_of, read};
use crate::ide::{ProjectConfig, Snapshot};
use crate::limits::PAGE_BYTES;
use crate::project::{Repository, digest, log_stamp, refs_stamp};
use crate::server::uri::path_of;
use crate::server::workspace::Workspace;
use crate::status::{Focus, History, Status};
use crate::transcript::Log;
use serde_json::Value;
use std::path::Path;
use std::sync::Arc;
use tower_lsp::jsonrpc::{Error, Result};

pub async fn run(workspace: &Workspace, mut argument: Argument) -> Result<Value> {
    if let Some(wanted) = argument.transcripts(workspace)? {
        return of_transcripts(workspace, wanted, argument).await;
    }
    let Snapshot { text, environment, .. } = argument.take_snapshot(workspace)?;
    in_background(move || {
        let stamp = stamp_of(digest(&text), &environment.config);
        if argument.stamp.as_ref() == Some(&stamp) {
            return Ok(Value::Null);
        }
        let log = Log::of_thread(&text, &environment.messages_to_decode(&text), "".as_ref());
        status_of(&log, &environment.config, &argument, stamp)
    })
    .await
}

async fn of_transcripts(workspace: &Workspace, wanted: Wanted, argument: Argument) -> Result<Value> {
    let config = workspace.config_at(argument.uri.as_ref().and_then(path_of).as_deref());
    let transcripts = Arc::clone(&workspace.transcripts);
    in_background(move || {
        let paths = paths_of(wanted)?;
        let stamp = stamp_of(log_stamp(&paths), &config);
        if argument.stamp.as_ref() == Some(&stamp) {
            return Ok(Value::Null);
        }
        status_of(&read(&transcripts, &paths)?.log, &config, &argument, stamp)
    })
    .await
}

/// It changes with the messages, the dictionaries, the settings and the branches.
fn stamp_of(messages: String, config: &ProjectConfig) -> String {
    let dictionaries: Vec<&str> = config.dictionary.files.iter().map(|file| file.text.as_str()).collect();
    digest(&(messages, dictionaries, &config.settings.text, refs_stamp(&config.root)))
}

fn status_of(log: &Log, config: &ProjectConfig, argument: &Argument, stamp: String) -> Result<Value> {
    let format = argument.format.unwrap_or(Format::Json);
    // Only JSON has a field for the document. A row would show its whole address.
    let path = match (format, &argument.uri) {
        (Format::Json, uri) => uri.clone().map(String::from).unwrap_or_default(),
        _ => "thread".to_owned(),
    };
    let (mut repository, shown) = (Repository::of(config), |_: &Path| path.clone());
    let history = repository.as_mut().map(|repository| repository as &mut dyn History);
    let (status, focus) = (Status::new(log, &config.dictionary, history, &shown), Focus::default());
    let mut warnings = config.dictionary.problems();
    warnings
        .extend(log.warnings.iter().cloned().chain(repository.and_then(|repository| repository.notice())));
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
