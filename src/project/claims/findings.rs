//! The findings that git's verdicts give, and repositories that are kept for more than one document.

use super::judge::Moment;
use super::repository::Repository;
use crate::ide::{ProjectConfig, Snapshot};
use crate::lint::{Finding, lint_claims, reports_claims};
use crate::message::{MessagePlace, PerMessage};
use crate::model::{Claim, Verdicts};
use crate::project::refs::base_name;
use rustc_hash::FxHashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError, TryLockError};

/// A project's root and its base.
type Key = (PathBuf, Option<String>);

/// Keeps git's answers, so that the documents of a project share them. A project outside a repository has None.
#[derive(Debug, Default)]
pub struct ClaimChecker(Mutex<FxHashMap<Key, Option<Arc<Mutex<Repository>>>>>);

impl ClaimChecker {
    /// The findings in the messages at `places` of a document, and why git could not be asked. It waits for git.
    /// `kept` has the claims of an earlier version of the document, or none.
    pub fn findings(
        &self,
        file: &Snapshot,
        places: &[MessagePlace],
        kept: &mut PerMessage<Vec<Claim>>,
    ) -> (Vec<Finding>, Option<String>) {
        let context = file.environment.context();
        if places.is_empty() || !reports_claims(context) {
            return (Vec::new(), None);
        }
        let Some(repository) = self.repository(&file.environment.config) else { return (Vec::new(), None) };
        let messages: Vec<_> = places.iter().map(|place| (place.span.of(&file.text), place.margin)).collect();
        let (mut claims, mut findings) = (kept.claims_of(&messages, context.dictionary), Vec::new());
        let lock = || repository.lock().unwrap_or_else(PoisonError::into_inner);
        for thread in places.chunk_by(|_, next| next.number > 0) {
            let (own, later) = claims.split_at(thread.len());
            let verdicts = lock().check(own, Moment::Earlier);
            findings.extend(lint_claims(&verdicts, thread, context));
            claims = later;
        }
        (findings, lock().notice())
    }

    /// The verdicts on the claims that `read` gives for each message, and why git could not be asked.
    pub fn verdicts(
        &self,
        config: &ProjectConfig,
        read: impl FnOnce() -> Vec<Vec<Claim>>,
    ) -> (Verdicts, Option<String>) {
        self.with_repository(config, |repository| {
            repository.map(|repository| repository.check(&read(), Moment::Earlier)).unwrap_or_default()
        })
    }

    /// What `ask` makes of the project's repository as it is now, and why git could not be asked.
    pub fn with_repository<T>(
        &self,
        config: &ProjectConfig,
        ask: impl FnOnce(Option<&mut Repository>) -> T,
    ) -> (T, Option<String>) {
        let Some(kept) = self.repository(config) else { return (ask(None), None) };
        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
        // The kept one stays as it is, so that `forget_moved` still finds that it has moved.
        let mut fresh = if kept.has_moved() { Repository::of(config) } else { None };
        let repository = fresh.as_mut().unwrap_or(&mut kept);
        (ask(Some(repository)), repository.notice())
    }

    /// Forgets the answers that may no longer hold, and says whether there were any. It never waits for git.
    pub fn forget_moved(&self) -> bool {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // A folder may have become a repository.
        all.retain(|_, repository| repository.is_some());
        let before = all.len();
        all.retain(|_, repository| match repository.as_ref().map(|repository| repository.try_lock()) {
            Some(Ok(repository)) => !repository.has_moved(),
            Some(Err(TryLockError::WouldBlock)) => true,
            Some(Err(TryLockError::Poisoned(_))) | None => false,
        });
        all.len() < before
    }

    /// Forgets the projects that are not among `roots`.
    pub fn keep_only(&self, roots: &[PathBuf]) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).retain(|(root, _), _| roots.contains(root));
    }

    fn repository(&self, config: &ProjectConfig) -> Option<Arc<Mutex<Repository>>> {
        if config.settings.is_git_off {
            return None;
        }
        let key = (config.root.clone(), base_name(&config.dictionary));
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.entry(key).or_insert_with(|| Some(Arc::new(Mutex::new(Repository::of(config)?)))).clone()
    }
}
