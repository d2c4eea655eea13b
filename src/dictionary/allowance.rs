//! A bound on all the expanding that one request does.

use std::cell::Cell;

/// In bytes of definitions read. A thread of the largest size that is allowed needs less.
const PER_REQUEST: usize = 128 << 20;

/// Each expansion is bounded, but a text can ask for very many.
#[derive(Debug)]
pub struct Allowance(Cell<usize>);

impl Default for Allowance {
    fn default() -> Self {
        Self(Cell::new(PER_REQUEST))
    }
}

impl Allowance {
    pub fn spend(&self, work: usize) {
        self.0.set(self.0.get().saturating_sub(work));
    }

    pub fn is_spent(&self) -> bool {
        self.0.get() == 0
    }
}
