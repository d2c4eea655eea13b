//! Where things stand after a series of messages, whatever those came from.

mod evidence;
mod owed;
mod questions;
mod work_limit;

pub use owed::{Owed, owed};
pub use questions::{answered_number, question_in};
