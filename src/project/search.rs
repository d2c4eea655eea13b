//! Reads a project's threads and dictionaries, when a request needs all of them. Nothing is kept,
//! so nothing goes stale and no keystroke ever waits for a walk.

use super::batches::Batches;
use super::loader::Loader;
use super::lookup::{FileKind, real_path};
use super::read::read_file;
use super::walk::walk;
use crate::ide::{Environment, Snapshot};
use crate::limits::DOCUMENT_BYTES;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

pub struct Search<T> {
    pub found: Vec<T>,
    /// Each file or folder that could not be read, with the cause.
    pub unread: Vec<String>,
}

impl Loader {
    /// What `read` finds in `files` and in each file under `roots`, apart from those in `skipped`.
    pub fn search<T: Send>(
        &mut self,
        roots: &[PathBuf],
        files: impl IntoIterator<Item = PathBuf>,
        skipped: impl IntoIterator<Item = PathBuf>,
        read: impl Fn(&Path, &Snapshot) -> Option<T> + Sync,
    ) -> Search<T> {
        let (mut paths, mut search) =
            (Vec::from_iter(files), Search { found: Vec::new(), unread: Vec::new() });
        let mut outside = Vec::new();
        for walked in roots.iter().map(|root| walk(root)) {
            paths.extend(walked.files);
            search.unread.extend(walked.errors);
            outside.extend(walked.outside);
        }
        let mut seen: FxHashSet<PathBuf> = skipped.into_iter().map(|path| real_path(&path)).collect();
        paths.retain(|path| seen.insert(real_path(path)));
        for link in outside {
            let has_messages = matches!(FileKind::of(&link), Some(FileKind::Thread | FileKind::Markdown));
            if has_messages && seen.insert(real_path(&link)) {
                search.unread.push(format!("{}: it links to a file outside the project", link.display()));
            }
        }
        let read_one = |(path, environment): (&Path, Environment)| match read_file(path, DOCUMENT_BYTES) {
            Ok(file) => Ok(read(path, &Snapshot::of_file(file, environment))),
            Err(cause) => Err(format!("{}: {cause}", path.display())),
        };
        for batch in Batches::new(self, &paths, &roots.last().cloned().unwrap_or_default()) {
            for outcome in batch.into_par_iter().map(read_one).collect::<Vec<_>>() {
                match outcome {
                    Ok(found) => search.found.extend(found),
                    Err(failure) => search.unread.push(failure),
                }
            }
        }
        search
    }
}
