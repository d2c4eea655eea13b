//! Asks git about open dictionaries on another thread, so that a slow repository delays no answer.

use super::lock::lock;
use crate::lint::History;
use crate::project::{Stamp, history, repository_state};
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use tokio::sync::Notify;

#[derive(Default)]
pub struct Histories {
    known: Mutex<FxHashMap<PathBuf, Known>>,
    /// Signalled when git has answered.
    pub arrived: Notify,
}

#[derive(Default)]
struct Known {
    /// Of the repository, when git was last asked.
    state: Option<Vec<Stamp>>,
    history: Option<Arc<History>>,
    is_asking: bool,
}

impl Histories {
    /// What git last said of the dictionary at `path`; None until it first answers. It is asked again
    /// only when the repository has changed.
    pub fn get(self: &Arc<Self>, path: &Path) -> Option<Arc<History>> {
        let (state, mut all) = (repository_state(path), lock(&self.known));
        let known = all.entry(path.to_owned()).or_default();
        if !known.is_asking && known.state.as_ref() != Some(&state) {
            if state.is_empty() {
                known.history = Some(Arc::default());
            } else {
                known.is_asking = true;
                let (histories, path) = (Arc::clone(self), path.to_owned());
                tokio::task::spawn_blocking(move || histories.ask(&path));
            }
            known.state = Some(state);
        }
        known.history.clone()
    }

    /// Has git asked again, since a file may have moved without it.
    pub fn expire(&self) {
        lock(&self.known).values_mut().for_each(|known| known.state = None);
    }

    pub fn forget(&self, path: &Path) {
        lock(&self.known).remove(path);
    }

    fn ask(&self, path: &Path) {
        let answer = Arc::new(history(path, None).unwrap_or_default());
        if let Some(known) = lock(&self.known).get_mut(path) {
            (known.history, known.is_asking) = (Some(answer), false);
        }
        self.arrived.notify_one();
    }
}
