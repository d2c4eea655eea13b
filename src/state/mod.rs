//! Where things stand after a series of messages, whatever those came from.

mod evidence;
mod owed;
mod questions;
mod work_limit;

pub use owed::{Debt, Ledger, Owed, Parties};
pub use questions::question_in;
