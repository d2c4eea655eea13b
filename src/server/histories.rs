//! Asks git about dictionaries on another thread, so that a slow repository delays no keystroke.

use super::lock::lock;
use crate::dictionary::Versions;
use crate::lint::History;
use crate::project::{Stamp, VersionSource, history, repository_state, versions_of, versions_state};
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use tokio::sync::Notify;

#[derive(Debug, Default)]
pub struct Histories {
    histories: Answers<History>,
    versions: Answers<Versions>,
    /// Why git could not answer, each with whether the user has been told.
    failures: Mutex<FxHashMap<String, bool>>,
    /// Signalled when git has answered.
    pub arrived: Notify,
    /// Wakes all the requests that wait for a history.
    history_arrived: Notify,
}

/// What git last said of each dictionary.
#[derive(Debug)]
struct Answers<T>(Mutex<FxHashMap<PathBuf, Known<T>>>);

#[derive(Debug)]
struct Known<T> {
    /// Of the repository, when git was last asked.
    state: Option<Vec<Stamp>>,
    answer: Option<Arc<T>>,
    is_asking: bool,
}

impl<T> Default for Answers<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Answers<T> {
    /// Whether the repository has changed since git was asked. If so, the caller must ask it.
    fn begin_asking(&self, path: &Path, state: Vec<Stamp>) -> bool {
        let mut all = lock(&self.0);
        let known =
            all.entry(path.to_owned()).or_insert(Known { state: None, answer: None, is_asking: false });
        if known.is_asking || known.state.as_ref() == Some(&state) {
            return false;
        }
        (known.state, known.is_asking) = (Some(state), true);
        true
    }

    fn is_asking(&self, path: &Path) -> bool {
        lock(&self.0).get(path).is_some_and(|known| known.is_asking)
    }

    fn get(&self, path: &Path) -> Option<Arc<T>> {
        lock(&self.0).get(path)?.answer.clone()
    }

    fn set(&self, path: &Path, answer: Option<Arc<T>>) {
        if let Some(known) = lock(&self.0).get_mut(path) {
            (known.answer, known.is_asking) = (answer, false);
        }
    }
}

impl Histories {
    /// The history of the open dictionary at `path`; None until git first answers.
    pub fn get(self: &Arc<Self>, path: &Path) -> Option<Arc<History>> {
        self.ask_if_changed(path);
        self.histories.get(path)
    }

    /// Waits until the history at `path` is that of the repository as it is now.
    pub async fn catch_up(self: &Arc<Self>, path: &Path) {
        // An answer that is on its way may be about an earlier commit.
        self.wait_for_history(path).await;
        self.ask_if_changed(path);
        self.wait_for_history(path).await;
    }

    /// Has git asked again, since a file may have moved without it.
    pub fn expire(&self) {
        lock(&self.histories.0).values_mut().for_each(|known| known.state = None);
    }

    pub fn forget(&self, path: &Path) {
        lock(&self.histories.0).remove(path);
    }

    /// The failures that the user has not been told of.
    pub fn take_new_failures(&self) -> Vec<String> {
        let mut failures = lock(&self.failures);
        let new = failures.iter().filter(|(_, is_told)| !**is_told).map(|(cause, _)| cause.clone()).collect();
        failures.values_mut().for_each(|is_told| *is_told = true);
        new
    }

    fn ask_if_changed(self: &Arc<Self>, path: &Path) {
        let state = repository_state(path);
        let is_in_repository = !state.is_empty();
        if !self.histories.begin_asking(path, state) {
            return;
        }
        if is_in_repository {
            let (histories, path) = (Arc::clone(self), path.to_owned());
            std::thread::spawn(move || histories.ask_for_history(&path));
        } else {
            self.histories.set(path, Some(Arc::default()));
        }
    }

    async fn wait_for_history(&self, path: &Path) {
        loop {
            // Made before the test, so that an answer between the two is not missed.
            let arrival = self.history_arrived.notified();
            if !self.histories.is_asking(path) {
                return;
            }
            arrival.await;
        }
    }

    fn ask_for_history(&self, path: &Path) {
        // A failure is reported with the versions, which ask git the same.
        self.histories.set(path, Some(Arc::new(history(path, None).unwrap_or_default())));
        self.history_arrived.notify_waiters();
        self.arrived.notify_one();
    }

    fn ask_for_versions(&self, path: &Path) {
        let mut answer = versions_of(path).map(Arc::new);
        if let Some(versions) = &answer {
            // Both parts are fetched here, so that no reader waits for one.
            versions.others();
            if let Err(cause) = versions.committed() {
                lock(&self.failures).entry(cause.clone()).or_default();
            }
        }
        // A new `Arc` has every open thread read again.
        let known = self.versions.get(path);
        if known == answer {
            answer = known;
        }
        self.versions.set(path, answer);
        self.arrived.notify_one();
    }
}

impl VersionSource for Histories {
    fn versions(self: Arc<Self>, dictionary: &Path) -> Option<Arc<Versions>> {
        let state = versions_state(dictionary);
        if state.is_empty() {
            return None;
        }
        if self.versions.begin_asking(dictionary, state) {
            let (histories, path) = (Arc::clone(&self), dictionary.to_owned());
            std::thread::spawn(move || histories.ask_for_versions(&path));
        }
        self.versions.get(dictionary)
    }
}
