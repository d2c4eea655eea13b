//! A language server, linter and decoder for brevity. ARCHITECTURE.md describes the layers.

mod decode;
mod dictionary;
mod lint;
mod message;
mod resolve;
mod text;
mod vocabulary;
