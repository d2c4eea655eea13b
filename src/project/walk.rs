//! Finds the threads, dictionaries and Markdown files under a folder.

use super::lookup::{DICTIONARY_FOLDER, FileKind};
use std::path::{Path, PathBuf};

/// The files, sorted, and what could not be listed. Ignored folders and `.git` are skipped, and
/// links to folders are not followed, so no loop can form.
pub fn walk(root: &Path) -> (Vec<PathBuf>, Vec<String>) {
    let (mut files, mut errors) = (Vec::new(), Vec::new());
    let mut builder = ignore::WalkBuilder::new(root);
    builder.hidden(false).require_git(false).filter_entry(|entry| entry.file_name() != ".git");
    for entry in builder.build() {
        match entry {
            Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_dir()) => {
                // Listed by hand, since a private dictionary is meant to be git-ignored.
                let inside =
                    std::fs::read_dir(entry.path().join(DICTIONARY_FOLDER)).into_iter().flatten().flatten();
                files.extend(
                    inside
                        .map(|found| found.path())
                        .filter(|path| FileKind::of(path) == Some(FileKind::Dictionary)),
                );
            }
            Ok(entry) => {
                let is_wanted = FileKind::of(entry.path())
                    .is_some_and(|kind| !matches!(kind, FileKind::Settings | FileKind::Source));
                let is_file = entry.file_type().is_some_and(|kind| kind.is_file()) || entry.path().is_file();
                files.extend((is_wanted && is_file).then(|| entry.into_path()));
            }
            Err(error) if error.is_io() => errors.push(error.to_string()),
            Err(_) => {}
        }
    }
    files.sort_unstable();
    files.dedup();
    (files, errors)
}
