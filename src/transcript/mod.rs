//! Turns agents' transcripts into a thread.

mod arm;
mod calls;
mod collector;
mod delivery;
mod end;
mod join;
mod line;
mod names;
mod notices;
mod omissions;
mod record;
mod register;
mod thread;
mod wrappers;

pub use arm::Arm;
pub use calls::Call;
pub use collector::Collector;
pub use end::Agent;
pub use line::{is_transcript_line, outgoing, working_directory};
pub use record::{Log, Record, Source};
pub use register::Register;
