//! The paths that prefixes and patterns have been spelled out to. A project's messages name the same few again and again.

use super::definition::Definition;
use rustc_hash::FxHashMap;
use std::sync::{Arc, PoisonError, RwLock};

const MAX_PATHS: usize = 1024;
const MAX_BYTES: usize = 256;

/// By the word as it is written.
#[derive(Debug, Default)]
pub struct PathCache(RwLock<FxHashMap<String, (Arc<Definition>, String)>>);

impl PathCache {
    pub fn get(&self, word: &str, definition: &Arc<Definition>) -> Option<String> {
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner);
        known.get(word).filter(|(own, _)| Arc::ptr_eq(own, definition)).map(|(_, path)| path.clone())
    }

    pub fn add(&self, word: &str, definition: &Arc<Definition>, path: &str) {
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if known.len() < MAX_PATHS && word.len().max(path.len()) <= MAX_BYTES {
            known.insert(word.to_owned(), (Arc::clone(definition), path.to_owned()));
        }
    }
}
