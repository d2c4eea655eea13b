//! The shared dictionary as other sessions have it: in the last commit, on the base branch and in other worktrees.

use super::budget::Budget;
use super::definition::Definition;
use super::expand::Expander;
use super::file::DictionaryFile;
use super::table::{Scope, Table};
use crate::text::is_space;
use rustc_hash::FxHashSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};

type Later<T> = LazyLock<T, Box<dyn FnOnce() -> T + Send>>;

/// Each part is fetched when it is first needed, since most commands need neither.
#[derive(Debug)]
pub struct Versions {
    /// The file that these are versions of.
    pub path: PathBuf,
    committed: Later<Result<Version, String>>,
    others: Later<Vec<Version>>,
    has_read_others: AtomicBool,
    failure: OnceLock<String>,
}

#[derive(Debug)]
pub struct Version {
    /// Where it is, for a sentence.
    pub place: String,
    text: String,
    pub table: Table,
}

impl Version {
    pub fn new(place: String, file: DictionaryFile) -> Self {
        let mut table = Table::default();
        file.definitions.iter().for_each(|definition| table.add(definition));
        Self { place, text: file.text, table }
    }

    /// What a definition of this version means, with its placeholders left in.
    pub fn meaning(&self, definition: &Arc<Definition>) -> String {
        Expander::read_definition_briefly(Scope::new(&self.table, None), definition, &[])
    }
}

impl PartialEq for Version {
    fn eq(&self, other: &Self) -> bool {
        self.place == other.place && self.text == other.text
    }
}

impl PartialEq for Versions {
    fn eq(&self, other: &Self) -> bool {
        self.committed() == other.committed() && self.others() == other.others()
    }
}

impl Versions {
    pub fn new(
        path: PathBuf,
        committed: impl FnOnce() -> Result<Version, String> + Send + 'static,
        others: impl FnOnce() -> Vec<Version> + Send + 'static,
    ) -> Self {
        Self {
            path,
            committed: LazyLock::new(Box::new(committed)),
            others: LazyLock::new(Box::new(others)),
            has_read_others: AtomicBool::new(false),
            failure: OnceLock::new(),
        }
    }

    /// The last commit's, which is empty if that has no such file. The error says why git could not tell.
    pub fn committed(&self) -> &Result<Version, String> {
        if let Err(cause) = &*self.committed {
            self.failure.get_or_init(|| cause.clone());
        }
        &self.committed
    }

    /// Why git could not tell what is committed, if it has been asked.
    pub fn failure(&self) -> Option<&str> {
        self.failure.get().map(String::as_str)
    }

    /// The base branch's, and then those of other worktrees.
    pub fn others(&self) -> &[Version] {
        self.has_read_others.store(true, Ordering::Relaxed);
        &self.others
    }

    pub fn has_read_others(&self) -> bool {
        self.has_read_others.load(Ordering::Relaxed)
    }

    /// The names in `file` that the last commit lacks, or gives another meaning.
    pub(super) fn uncommitted_names(&self, file: &DictionaryFile) -> FxHashSet<String> {
        let Ok(committed) = self.committed() else { return FxHashSet::default() };
        if committed.text == file.text {
            return FxHashSet::default();
        }
        let mut current = Table::default();
        file.definitions.iter().for_each(|definition| current.add(definition));
        let budget = Budget::default();
        let is_committed = |definition: &Arc<Definition>| {
            let Some(old) = committed.table.definition_for(&definition.name) else { return false };
            let before = bare_meaning(old, Scope::new(&committed.table, None).within(&budget));
            let now = bare_meaning(definition, Scope::new(&current, None).within(&budget));
            before == now || budget.is_spent()
        };
        let changed = current.definitions().iter().filter(|definition| !is_committed(definition));
        changed.map(|definition| definition.name.written.clone()).collect()
    }
}

/// The meaning without what two spellings of it may differ in: spacing, backticks and the names of placeholders.
fn bare_meaning(definition: &Arc<Definition>, scope: Scope<'_>) -> String {
    let arguments: Vec<String> = (0..definition.name.placeholders().count()).map(|n| n.to_string()).collect();
    let meaning = Expander::read_definition_briefly(scope, definition, &arguments);
    meaning.replace(|c| c == '`' || is_space(c), "")
}
