//! What a dictionary costs and saves: one code lens for the file, and a sentence in each definition's hover.

use super::blocking::in_background;
use super::convert;
use super::workspace::Workspace;
use crate::dictionary::{Definition, DictionaryFile};
use crate::economy::Usage;
use crate::ide::{Environment, ProjectConfig, Snapshot, own_rent, total_rent};
use crate::project::transcript_folders;
use std::sync::Arc;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{CodeLens, Range};

pub async fn lens(workspace: &Workspace, environment: Environment) -> Result<Option<Vec<CodeLens>>> {
    let Some(file) = environment.dictionary_file().cloned() else { return Ok(None) };
    let (usage, logged) = usage(workspace, &file, &environment.config, None).await?;
    let title =
        in_background(move || total_rent(&file, &environment.config.dictionary, &usage, logged)).await?;
    Ok(Some(vec![convert::lens(Range::default(), &title)]))
}

pub async fn of(
    workspace: &Workspace,
    definition: Arc<Definition>,
    file: Arc<DictionaryFile>,
    config: &Arc<ProjectConfig>,
) -> Result<String> {
    let (usage, _) = usage(workspace, &file, config, Some(Arc::clone(&definition))).await?;
    in_background(move || own_rent(&definition, &file, &usage)).await
}

/// The uses in the project's threads and transcripts, and how many messages those transcripts have.
async fn usage(
    workspace: &Workspace,
    file: &DictionaryFile,
    config: &Arc<ProjectConfig>,
    only: Option<Arc<Definition>>,
) -> Result<(Usage, usize)> {
    let (scope, wanted) = (workspace.scope_of_file(&file.source.path), only.clone());
    let search = workspace.search(scope, move |searched| Some(searched.snapshot.usage(wanted.as_deref())));
    let in_threads = search.await?.found.into_iter().fold(Usage::default(), Usage::merged);
    let (transcripts, config) = (Arc::clone(&workspace.transcripts), Arc::clone(config));
    in_background(move || {
        let Ok(folders) = transcript_folders(&[&config.root]) else { return (in_threads, 0) };
        let (reading, environment) =
            (transcripts.read(&folders), Environment { config, ..Environment::default() });
        let messages =
            reading.log.records.iter().map(|record| Snapshot::new(record.in_thread(), environment.clone()));
        let usages = messages.map(|message| message.usage(only.as_deref()));
        (usages.fold(in_threads, Usage::merged), reading.log.records.len())
    })
    .await
}
