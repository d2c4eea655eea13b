//! What a dictionary costs and saves: one code lens for the file, and a sentence in each definition's hover.

use super::workspace::Workspace;
use crate::dictionary::{Definition, DictionaryFile};
use crate::economy::Usage;
use crate::ide::{Environment, own_rent, total_rent};
use std::sync::Arc;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{CodeLens, Command, Range};

pub async fn lens(workspace: &Workspace, environment: Environment) -> Result<Option<Vec<CodeLens>>> {
    let Some(file) = environment.dictionary_file().cloned() else { return Ok(None) };
    let usage = usage(workspace, &file, None).await?;
    let title = counted(move || total_rent(&file, &environment.config.dictionary, &usage)).await?;
    let command = Some(Command::new(title, String::new(), None));
    Ok(Some(vec![CodeLens { range: Range::default(), command, data: None }]))
}

pub async fn of(
    workspace: &Workspace,
    definition: Arc<Definition>,
    file: Arc<DictionaryFile>,
) -> Result<String> {
    let usage = usage(workspace, &file, Some(Arc::clone(&definition))).await?;
    counted(move || own_rent(&definition, &file, &usage)).await
}

async fn usage(workspace: &Workspace, file: &DictionaryFile, only: Option<Arc<Definition>>) -> Result<Usage> {
    let scope = workspace.scope_of_file(&file.source.path);
    let search = workspace.search(scope, move |searched| Some(searched.snapshot.usage(only.as_deref())));
    Ok(search.await?.found.into_iter().fold(Usage::default(), Usage::merged))
}

/// The tokenizer takes a while to load, so counting stays off the thread that serves edits.
async fn counted(count: impl FnOnce() -> String + Send + 'static) -> Result<String> {
    tokio::task::spawn_blocking(count).await.map_err(|_| Error::internal_error())
}
