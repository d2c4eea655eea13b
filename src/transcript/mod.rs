//! Turns agents' transcripts into a thread.

mod calls;
mod collector;
mod end;
mod join;
mod line;
mod names;
mod record;
mod register;
mod wrappers;

pub use calls::Call;
pub use collector::Collector;
pub use end::Agent;
pub use line::{outgoing, working_directory};
pub use record::{Log, Record};
pub use register::Register;
