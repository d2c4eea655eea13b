//! Turns agents' transcripts into a thread, and finds what a thread still owes.

mod collector;
mod effort;
mod evidence;
mod line;
mod owed;
mod questions;
mod record;

pub use collector::{Collector, Log};
pub use line::outgoing;
pub use owed::{Owed, owed};
pub use questions::{answered_number, question_in};
pub use record::{Record, is_brevity};
