//! A thread in plain English: as a page, as JSON, and as the summary of one message.

mod index;
mod json;
mod labelling;
mod layout;
mod marks;
mod questions;
mod rows;
mod summary;
mod thread;

pub use layout::{Layout, add_rules};
pub use summary::summarize;
pub use thread::Thread;
