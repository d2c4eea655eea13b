//! The language server: the only layer that knows the protocol.

mod backend;
mod background;
mod blocking;
mod browsing;
mod capabilities;
mod claims;
mod client_support;
mod code_actions;
mod colouring;
mod commands;
mod completing;
mod convert;
mod editing;
mod file_renames;
mod framing;
mod histories;
mod inbox;
mod links;
mod lists;
mod lock;
mod navigation;
mod open_document;
mod outbox;
mod parent;
mod positions;
mod project_search;
mod publisher;
mod rename;
mod rent;
mod replies;
mod repositories;
mod semantic_tokens;
mod standings;
mod token_cache;
mod transcripts;
mod transport;
mod uri;
mod workspace;

use std::fs::File;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

/// Speaks LSP on standard input and output until `exit`, or until the input ends.
pub fn serve(extra_dictionaries: &[PathBuf]) -> std::io::Result<ExitCode> {
    let level = std::env::var("BREVITY_LOG").ok().and_then(|level| level.parse().ok());
    let logger = tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_max_level(level.unwrap_or(tracing::Level::ERROR));
    _ = logger.try_init();
    serve_on(std::io::stdin(), Box::new(unbuffered_stdout()?), extra_dictionaries)
}

/// `Stdout` flushes at each line end, and so would wake the client once for the header alone.
fn unbuffered_stdout() -> std::io::Result<File> {
    #[cfg(not(windows))]
    let own = std::os::fd::AsFd::as_fd(&std::io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let own = std::os::windows::io::AsHandle::as_handle(&std::io::stdout()).try_clone_to_owned();
    own.map(File::from)
}

pub fn serve_on(
    input: impl Read + Send + 'static,
    output: Box<dyn Write + Send>,
    extra_dictionaries: &[PathBuf],
) -> std::io::Result<ExitCode> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let status = runtime.block_on(transport::run(input, output, extra_dictionaries));
    runtime.shutdown_background();
    Ok(status)
}
