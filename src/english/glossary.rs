//! What a page has explained so far, so that it explains nothing twice.

use rustc_hash::FxHashSet;
use std::cell::RefCell;

#[derive(Debug, Default)]
pub struct Glossary {
    /// The names of the definitions that have been glossed, listed or spelled out.
    explained: RefCell<FxHashSet<String>>,
    terms: RefCell<Vec<(String, String)>>,
}

impl Glossary {
    /// Whether `name` has not been explained before. From now on it has.
    pub(super) fn insert(&self, name: &str) -> bool {
        self.explained.borrow_mut().insert(name.to_owned())
    }

    /// Lists `name` as the term and meaning that `entry` gives, unless it has been explained.
    pub(super) fn list(&self, name: &str, entry: impl FnOnce() -> (String, String)) {
        if self.insert(name) {
            let entry = entry();
            self.terms.borrow_mut().push(entry);
        }
    }

    /// Each term with its meaning, in the order of first use.
    pub fn into_terms(self) -> Vec<(String, String)> {
        self.terms.into_inner()
    }
}
