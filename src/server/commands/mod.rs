//! `workspace/executeCommand`, through which editors do without language logic of their own.

mod answer;
mod argument;
mod decode;
mod log;
mod status;

pub use status::LastStatus;

use super::blocking::in_background;
use super::replies;
use super::uri::{path_of, uri_of};
use super::workspace::Workspace;
use crate::lint::HEADLINE_BLANK;
use crate::project::create_dictionary;
use argument::Argument;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{ExecuteCommandParams, Position};

const DECODE: &str = "brevity-lsp.decode";
const CREATE_DICTIONARY: &str = "brevity-lsp.createDictionary";
const LOG: &str = "brevity-lsp.log";
const STATUS: &str = "brevity-lsp.status";
const REPLY: &str = "brevity-lsp.reply";
/// Carries a code action for a client that takes only commands.
pub const APPLY_EDIT: &str = "brevity-lsp.applyEdit";
pub const COMMANDS: [&str; 5] = [DECODE, CREATE_DICTIONARY, LOG, STATUS, REPLY];

pub async fn execute(workspace: &Workspace, params: ExecuteCommandParams) -> Result<Value> {
    let argument = params.arguments.into_iter().next().map(serde_json::from_value).transpose();
    let argument = argument.map_err(|error| Error::invalid_params(format!("{}: {error}", params.command)))?;
    let argument = argument.unwrap_or_default();
    match params.command.as_str() {
        DECODE => decode::run(workspace, argument).await,
        APPLY_EDIT => apply_edit(workspace, argument).await,
        CREATE_DICTIONARY => create(workspace, argument).await,
        LOG => log::run(workspace, argument).await,
        STATUS => status::run(workspace, argument).await,
        REPLY => reply(workspace, argument).await,
        other => Err(Error::invalid_params(format!("there is no command {other}"))),
    }
}

async fn apply_edit(workspace: &Workspace, argument: Argument) -> Result<Value> {
    let client = workspace.publisher.client().ok_or_else(Error::internal_error)?;
    client.apply_edit(argument.edit).await.map(|response| json!(response))
}

async fn create(workspace: &Workspace, argument: Argument) -> Result<Value> {
    let folder = argument.uri.as_ref().and_then(path_of).unwrap_or_else(|| workspace.fallback(None));
    let (path, created) =
        in_background(move || create_dictionary(&folder)).await?.map_err(Error::invalid_params)?;
    workspace.refresh();
    Ok(json!({"uri": uri_of(&path), "created": created}))
}

async fn reply(workspace: &Workspace, argument: Argument) -> Result<Value> {
    let position = Position::new(argument.line.saturating_sub(1), 0);
    let thread = match &argument.uri {
        Some(uri) => replies::thread_with_reply(workspace, uri, position).await,
        None => None,
    };
    let content = thread
        .ok_or_else(|| Error::invalid_params("there is no message at that line of an open document"))?;
    Ok(json!({"content": content, "blank": HEADLINE_BLANK}))
}
