//! Tests of the real binary, through its command line and over the protocol.

mod actions;
mod agreement;
mod cli;
mod commands;
mod completion;
mod corpus;
mod economy;
mod english;
mod fences;
mod format_1;
mod history;
mod hook;
mod hover;
mod limits;
mod load_limit;
mod log;
mod navigation;
mod properties;
mod protocol;
mod reloading;
mod rename;
mod reports;
mod settings;
mod spec;
mod support;
mod verify;
