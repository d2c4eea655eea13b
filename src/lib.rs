//! A language server, linter and decoder for brevity. ARCHITECTURE.md describes the layers.

mod cli;
mod decode;
mod dictionary;
mod economy;
mod english;
#[doc(hidden)]
pub mod fuzzing;
mod ide;
mod limits;
mod lint;
mod message;
mod model;
mod page;
mod paste;
mod project;
mod server;
mod state;
mod status;
mod text;
mod transcript;
mod verify;
mod vocabulary;

pub use cli::run;
