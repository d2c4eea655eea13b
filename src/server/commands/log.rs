//! `brevity-lsp.log`.

use super::answer::{answer, bounded};
use super::argument::{Argument, Wanted};
use crate::limits::PAGE_BYTES;
use crate::project::{log_stamp, transcript_folders};
use crate::server::blocking::in_background;
use crate::server::transcripts::{LoadedLog, Transcripts};
use crate::server::workspace::Workspace;
use serde_json::Value;
use std::path::PathBuf;
use std::sync::Arc;
use tower_lsp::jsonrpc::{Error, Result};

/// With the `stamp` of an earlier answer, files that have not changed since are not read.
pub async fn run(workspace: &Workspace, argument: Argument) -> Result<Value> {
    let wanted = argument.transcripts(workspace)?;
    let wanted = wanted.ok_or_else(|| Error::invalid_params("give `transcripts`, or `here`"))?;
    let transcripts = Arc::clone(&workspace.transcripts);
    in_background(move || {
        let paths = paths_of(wanted)?;
        let stamp = log_stamp(&paths);
        if argument.stamp.as_ref() == Some(&stamp) {
            return Ok(Value::Null);
        }
        let log = &read(&transcripts, &paths)?.log;
        let content = bounded(PAGE_BYTES, "log", |output| {
            log.records.iter().try_for_each(|record| writeln!(output, "{record}"))
        })?;
        let mut answer = answer(content.into(), log.warnings.clone());
        answer["stamp"] = stamp.into();
        Ok(answer)
    })
    .await?
}

pub(super) fn paths_of(Wanted { mut files, project }: Wanted) -> Result<Vec<PathBuf>> {
    if let Some(project) = project {
        let none_found =
            |cause| Error { data: Some("no-transcripts".into()), ..Error::invalid_params(cause) };
        files.extend(transcript_folders(&[&project]).map_err(none_found)?);
    }
    Ok(files)
}

/// It is an error if nothing at all could be read.
pub(super) fn read(transcripts: &Transcripts, paths: &[PathBuf]) -> Result<Arc<LoadedLog>> {
    let reading = transcripts.read(paths);
    if reading.log.records.is_empty() && !reading.failures.is_empty() {
        return Err(Error::invalid_params(reading.failures.join("; ")));
    }
    Ok(reading)
}
