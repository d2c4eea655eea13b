//! Spells a message out in plain English.

mod forms;
mod report;
mod sentence;
mod slots;
mod spell;
mod summary;

pub use report::{add_rules, decode_thread};
pub use spell::Speller;
pub use summary::summarize;
