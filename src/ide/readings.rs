//! What the work that reads a whole document keeps from one edit to the next. It holds for one dictionary.

use crate::message::PerMessage;
use crate::model::Claim;
use crate::state::{KeptConflicts, KeptState};
use std::sync::Mutex;

/// Each part has a lock of its own, since they are worked on side by side.
#[derive(Default)]
pub struct Readings {
    /// One for each thread of the document.
    pub conflicts: Mutex<Vec<KeptConflicts>>,
    pub state: Mutex<KeptState>,
    pub claims: Mutex<PerMessage<Vec<Claim>>>,
}
