//! The repositories of the open projects. Git is asked only on other threads, so no edit waits for it.

use super::lock::lock;
use crate::ide::{ProjectConfig, Refs};
use crate::project::Browser;
use rustc_hash::FxHashMap;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use tempfile::{NamedTempFile, TempDir};
use tokio::sync::OwnedMutexGuard;
use tokio::task::spawn_blocking;
use tokio::time::timeout;

/// For one answer, however many commands it takes.
const TIME_LIMIT: Duration = Duration::from_secs(5);
/// How long a menu of commits may be put off, since a head that has moved must not be offered.
const PATIENCE_WITH_REFS: Duration = Duration::from_millis(100);
/// Editors know a diff of ours by this start of its folder's name.
const DIFF_FOLDER: &str = "brevity-diffs-";

#[derive(Default)]
pub struct Repositories {
    /// By the project's root.
    known: Mutex<FxHashMap<PathBuf, Arc<SharedBrowser>>>,
    diffs: Mutex<Option<TempDir>>,
}

pub struct SharedBrowser {
    browser: Browser,
    /// As git last gave them. None until it is first asked.
    refs: Mutex<Option<Arc<Refs>>>,
    /// Held while they are read, so that quick keys do not pile up processes.
    reading: Arc<tokio::sync::Mutex<()>>,
}

impl Repositories {
    /// None outside a repository, and where the settings turn git off.
    pub fn of(&self, config: &ProjectConfig) -> Option<Arc<SharedBrowser>> {
        if config.settings.is_git_off {
            return None;
        }
        let mut known = lock(&self.known);
        if !known.contains_key(&config.root) {
            let browser = Browser::of(&config.root)?;
            let repository = SharedBrowser { browser, refs: Mutex::default(), reading: Arc::default() };
            known.insert(config.root.clone(), Arc::new(repository));
        }
        known.get(&config.root).cloned()
    }

    pub fn keep_only(&self, roots: &[PathBuf]) {
        lock(&self.known).retain(|root, _| roots.contains(root));
    }

    /// Saves a diff where only this user can read it, and nobody can edit it by accident.
    pub fn save_diff(&self, name: &str, diff: &[u8]) -> std::io::Result<PathBuf> {
        let mut kept = lock(&self.diffs);
        let folder = match kept.take().filter(|folder| folder.path().is_dir()) {
            Some(folder) => kept.insert(folder),
            None => kept.insert(TempDir::with_prefix(DIFF_FOLDER)?),
        };
        let path = folder.path().join(format!("{name}.diff"));
        if path.exists() {
            return Ok(path);
        }
        let mut file = NamedTempFile::new_in(folder.path())?;
        file.write_all(diff)?;
        let file = file.persist(&path)?;
        let mut permissions = file.metadata()?.permissions();
        permissions.set_readonly(true);
        file.set_permissions(permissions)?;
        Ok(path)
    }

    pub fn delete_diffs(&self) {
        lock(&self.diffs).take();
    }
}

/// Git did not answer in time.
pub struct TooSlow;

impl SharedBrowser {
    pub async fn ask<T: Send + 'static>(
        self: Arc<Self>,
        question: impl FnOnce(&Browser) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>, TooSlow> {
        let work = spawn_blocking(move || question(&self.browser));
        Ok(timeout(TIME_LIMIT, work).await.map_err(|_| TooSlow)?.ok().flatten())
    }

    /// The refs as they were last read. They are read again meanwhile, for the next key.
    pub fn last_refs(self: Arc<Self>, config: Arc<ProjectConfig>) -> Arc<Refs> {
        let last = Arc::clone(lock(&self.refs).get_or_insert_default());
        if let Ok(turn) = Arc::clone(&self.reading).try_lock_owned() {
            spawn_blocking(move || self.read_refs(&config, turn));
        }
        last
    }

    /// The refs as they are now, or none if git is slow.
    pub async fn current_refs(self: Arc<Self>, config: Arc<ProjectConfig>) -> Arc<Refs> {
        let work = async {
            let turn = Arc::clone(&self.reading).lock_owned().await;
            spawn_blocking(move || self.read_refs(&config, turn)).await.ok()
        };
        timeout(PATIENCE_WITH_REFS, work).await.ok().flatten().unwrap_or_default()
    }

    /// Starts the first reading, so that the first completion already has the branches.
    pub fn prepare_refs(self: Arc<Self>, config: Arc<ProjectConfig>) {
        if lock(&self.refs).is_none() {
            self.last_refs(config);
        }
    }

    fn read_refs(&self, config: &ProjectConfig, _turn: OwnedMutexGuard<()>) -> Arc<Refs> {
        let refs = Arc::new(self.browser.refs(&config.dictionary));
        *lock(&self.refs) = Some(Arc::clone(&refs));
        refs
    }
}
