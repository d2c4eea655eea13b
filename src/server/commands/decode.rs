//! `brevity-lsp.decode`.

use super::answer::{answer, bounded, bounded_json};
use super::argument::{Argument, Format};
use crate::decode::Thread;
use crate::ide::Snapshot;
use crate::limits::PAGE_BYTES;
use crate::page::Style;
use crate::project::ClaimChecker;
use crate::server::blocking::in_background;
use crate::server::workspace::Workspace;
use serde_json::Value;
use std::sync::Arc;
use tower_lsp::jsonrpc::{Error, Result};

pub async fn run(workspace: &Workspace, mut argument: Argument) -> Result<Value> {
    let (snapshot, checker) = (argument.take_snapshot(workspace)?, Arc::clone(&workspace.claims));
    in_background(move || decoded(&snapshot, argument.format.unwrap_or(Format::Markdown), &checker)).await?
}

fn decoded(snapshot: &Snapshot, format: Format, checker: &ClaimChecker) -> Result<Value> {
    let Snapshot { text, environment, .. } = snapshot;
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
        Format::Desk => return Err(Error::invalid_params("only a status has the format `desk`")),
    };
    Ok(answer(content, dictionary.problems().into_iter().chain(thread.notices()).chain(unchecked).collect()))
}
