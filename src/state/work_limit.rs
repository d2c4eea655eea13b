//! Keeps the matching of answers with items linear in the size of a log.

use std::cell::Cell;

/// Work is counted in bytes read. This is what looking at one item counts as.
pub const VISIT: usize = 16;
const BASE: usize = 256 << 20;
const PER_BYTE: usize = 64;

pub struct WorkLimit {
    left: Cell<usize>,
    is_cut: Cell<bool>,
}

impl WorkLimit {
    pub fn for_input(bytes: usize) -> Self {
        Self {
            left: Cell::new(BASE.saturating_add(bytes.saturating_mul(PER_BYTE))),
            is_cut: Cell::new(false),
        }
    }

    /// Spends `work`, if that much is left.
    pub fn allows(&self, work: usize) -> bool {
        let rest = self.left.get().checked_sub(work);
        rest.map_or_else(|| self.cut(), |rest| self.left.set(rest));
        rest.is_some()
    }

    /// Notes that some matching was left undone.
    pub fn cut(&self) {
        self.is_cut.set(true);
    }

    pub fn is_cut(&self) -> bool {
        self.is_cut.get()
    }
}
