//! Tests of the real binary, through its command line and over the protocol.

mod cli;
mod commands;
mod completion;
mod corpus;
mod hover;
mod protocol;
mod reloading;
mod spec;
mod support;
