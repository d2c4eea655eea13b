//! A bound on all the expanding that one request does.

use std::cell::Cell;

/// In bytes of text produced, and of definitions read beyond what is usual.
const PER_REQUEST: usize = 48 << 20;
/// What an ordinary expansion reads, which is free.
const USUAL_WORK: usize = 512;

/// Each expansion is bounded, but a text can ask for very many.
#[derive(Debug)]
pub struct Budget(Cell<usize>);

impl Default for Budget {
    fn default() -> Self {
        Self::of(PER_REQUEST)
    }
}

impl Budget {
    pub fn of(bytes: usize) -> Self {
        Self(Cell::new(bytes))
    }

    pub fn spend(&self, read: usize, produced: usize) {
        self.0.set(self.0.get().saturating_sub(read.saturating_sub(USUAL_WORK) + produced));
    }

    pub fn is_spent(&self) -> bool {
        self.0.get() == 0
    }
}
