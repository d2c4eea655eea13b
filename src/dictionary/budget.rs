//! A bound on all the expanding that one request does, and a record of the private meanings that it came upon.

use super::definition::Definition;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

/// In bytes of text produced, and of definitions read beyond what is usual.
const PER_REQUEST: usize = 48 << 20;
/// What an ordinary expansion reads, which is free.
const USUAL_WORK: usize = 512;

/// Each expansion is bounded, but a text can ask for very many.
#[derive(Debug)]
pub struct Budget {
    left: Cell<usize>,
    private_names: RefCell<BTreeSet<String>>,
}

impl Default for Budget {
    fn default() -> Self {
        Self::of(PER_REQUEST)
    }
}

impl Budget {
    pub fn of(bytes: usize) -> Self {
        Self { left: Cell::new(bytes), private_names: RefCell::default() }
    }

    pub fn spend(&self, read: usize, produced: usize) {
        self.left.set(self.left.get().saturating_sub(read.saturating_sub(USUAL_WORK) + produced));
    }

    pub fn is_spent(&self) -> bool {
        self.left.get() == 0
    }

    /// Records `definition` if it is private.
    pub fn note_if_private(&self, definition: &Definition) {
        if definition.is_private() {
            self.private_names.borrow_mut().insert(definition.name.written.clone());
        }
    }

    pub fn note_private(&self, names: &BTreeSet<String>) {
        self.private_names.borrow_mut().extend(names.iter().cloned());
    }

    /// The result of `work`, and the private definitions that it came upon, which are not recorded.
    pub fn apart<T>(&self, work: impl FnOnce() -> T) -> (T, BTreeSet<String>) {
        let before = self.private_names.take();
        (work(), self.private_names.replace(before))
    }

    /// The names of the private definitions that were come upon since this was last called.
    pub fn take_private(&self) -> BTreeSet<String> {
        self.private_names.take()
    }
}
