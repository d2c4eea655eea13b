//! Code lenses with a dictionary's rent.

use super::workspace::Workspace;
use crate::economy::Usage;
use crate::ide::{Environment, rent_lenses};
use crate::text::visible;
use ropey::Rope;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{CodeLens, Command};

pub async fn rent(workspace: &Workspace, environment: Environment) -> Result<Option<Vec<CodeLens>>> {
    let Some(file) = environment.dictionary_file().cloned() else { return Ok(None) };
    let usages = workspace
        .search(workspace.scope_of_file(&file.source.path), |searched| Some(searched.snapshot.usage()))
        .await?
        .found;
    let unit = workspace.support().unit;
    // The tokenizer takes a while to load, so this stays off the thread that serves edits.
    let count = move || {
        let (usage, rope) =
            (usages.into_iter().fold(Usage::default(), Usage::merged), Rope::from_str(&file.text));
        let lens = |(span, title): (_, String)| CodeLens {
            range: unit.range(&rope, span),
            command: Some(Command::new(visible(&title).into_owned(), String::new(), None)),
            data: None,
        };
        Some(rent_lenses(&file, &environment.config.dictionary, &usage).into_iter().map(lens).collect())
    };
    tokio::task::spawn_blocking(count).await.map_err(|_| Error::internal_error())
}
