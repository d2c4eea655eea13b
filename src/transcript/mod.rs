//! Turns agents' transcripts into a thread.

mod collector;
mod line;
mod record;

pub use collector::{Collector, Log};
pub use line::outgoing;
pub use record::{Record, is_brevity};
