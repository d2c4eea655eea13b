//! Finds the threads, dictionaries and Markdown files under a folder.

use super::lookup::{DICTIONARY_FOLDER, FileKind};
use ignore::{DirEntry, WalkBuilder, WalkState};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

#[derive(Debug, Default)]
pub struct Walk {
    pub files: Vec<PathBuf>,
    /// What could not be listed.
    pub errors: Vec<String>,
    /// The worktrees, submodules and clones inside the folder. They are somebody else's, and are not entered.
    pub checkouts: Vec<PathBuf>,
}

/// Everything is sorted. Ignored folders and `.git` are skipped, and links to folders are not followed, so no
/// loop can form.
pub fn walk(root: &Path) -> Walk {
    let found = Mutex::new(Walk::default());
    let lock = || found.lock().unwrap_or_else(PoisonError::into_inner);
    let mut builder = WalkBuilder::new(root);
    builder.hidden(false).require_git(false).filter_entry(|entry| entry.file_name() != ".git");
    builder.build_parallel().run(|| {
        Box::new(|entry| {
            match entry {
                Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_dir()) => {
                    if entry.depth() > 0 && entry.path().join(".git").exists() {
                        lock().checkouts.push(entry.into_path());
                        return WalkState::Skip;
                    }
                    let dictionaries = dictionaries_of(entry.path());
                    lock().files.extend(dictionaries);
                }
                Ok(entry) if is_wanted(&entry) => lock().files.push(entry.into_path()),
                Err(error) if error.is_io() => lock().errors.push(error.to_string()),
                _ => {}
            }
            WalkState::Continue
        })
    });
    let mut walk = std::mem::take(&mut *lock());
    walk.files.sort_unstable();
    walk.files.dedup();
    walk.errors.sort_unstable();
    walk.checkouts.sort_unstable();
    walk
}

/// Listed by hand, since a private dictionary is meant to be git-ignored.
fn dictionaries_of(folder: &Path) -> Vec<PathBuf> {
    let inside = std::fs::read_dir(folder.join(DICTIONARY_FOLDER)).into_iter().flatten().flatten();
    inside.map(|found| found.path()).filter(|path| FileKind::of(path) == Some(FileKind::Dictionary)).collect()
}

fn is_wanted(entry: &DirEntry) -> bool {
    FileKind::of(entry.path()).is_some_and(|kind| !matches!(kind, FileKind::Settings | FileKind::Source))
        && (entry.file_type().is_some_and(|kind| kind.is_file()) || entry.path().is_file())
}
