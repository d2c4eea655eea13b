//! Where things stand after a series of messages: a fold over their acts, whatever those came from.

mod awaited;
mod bans;
mod conflict;
mod evidence;
mod files;
mod item;
mod ledger;
mod numbering;
mod opening;
mod party;
mod pulls;
mod questions;
mod release;
mod replies;
mod settlement;
mod stakes;
mod tracker;
mod waits;
mod work;

pub use conflict::Conflict;
pub use files::{Claim, File};
pub use item::{Debt, Item};
pub use party::Place;
pub use pulls::PullRequest;
pub use questions::question_in;
pub use settlement::Settlement;
pub use stakes::Stakes;
pub use tracker::{State, Tracker};
