//! What one status leaves for the next of the same log, which then reads only the messages that are new.

use super::sentences::Sentences;
use crate::message::PerMessage;
use crate::model::Claim;
use crate::state::KeptState;
use std::sync::Arc;

/// It holds for one dictionary.
#[derive(Default)]
pub struct Memory {
    pub(super) claims: PerMessage<Vec<Claim>>,
    pub(super) sentences: PerMessage<Arc<Sentences>>,
    pub(super) as_reported: KeptState,
    /// With the merges that only git knows of.
    pub(super) with_merges: KeptState,
}
