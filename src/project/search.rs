//! Reads a project's threads and dictionaries, when a request needs all of them. Nothing is kept,
//! so nothing goes stale and no keystroke ever waits for a walk.

use super::loader::Loader;
use super::lookup::{FileKind, real_path};
use super::{read_file, walk};
use crate::ide::{Basis, Snapshot};
use crate::limits::DOCUMENT_BYTES;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};

impl Loader {
    /// Each file with what it is read against. Files in one folder share one look-up.
    pub fn bases(&mut self, paths: Vec<PathBuf>, fallback: &Path) -> Vec<(PathBuf, Basis)> {
        let mut by_folder: FxHashMap<(Option<PathBuf>, FileKind), Basis> = FxHashMap::default();
        let with_basis = |path: PathBuf| {
            let whole = fallback.join(&path);
            let kind = self.kind_of(&whole).unwrap_or(FileKind::Thread);
            let mut load = || self.basis(Some(&super::absolute(&whole)), kind, fallback);
            let basis = match kind {
                FileKind::Dictionary => load(),
                _ => by_folder.entry((path.parent().map(Path::to_owned), kind)).or_insert_with(load).clone(),
            };
            (path, basis)
        };
        paths.into_iter().map(with_basis).collect()
    }

    /// Gives the drafts among `files` their sources. One listing of a folder is cheaper than a look for each file.
    pub fn add_sources(&mut self, files: &mut [(PathBuf, Basis)], fallback: &Path) {
        let holds_source = |folder: &Path| {
            let mut entries = std::fs::read_dir(fallback.join(folder)).into_iter().flatten().flatten();
            entries.any(|entry| FileKind::of(entry.file_name().as_ref()) == Some(FileKind::Source))
        };
        for group in files.chunk_by_mut(|(a, _), (b, _)| a.parent() == b.parent()) {
            if group.len() < 8 || group[0].0.parent().is_some_and(holds_source) {
                group
                    .iter_mut()
                    .for_each(|(path, basis)| *basis = self.with_source(basis.clone(), &fallback.join(path)));
            }
        }
    }

    /// What `read` finds in `files` and in each file under `roots`, apart from those in `skipped`.
    pub fn search<T: Send>(
        &mut self,
        roots: &[PathBuf],
        files: impl IntoIterator<Item = PathBuf>,
        skipped: impl IntoIterator<Item = PathBuf>,
        read: impl Fn(&Path, &Snapshot) -> Option<T> + Sync,
    ) -> Vec<T> {
        let mut seen: FxHashSet<PathBuf> = skipped.into_iter().map(|path| real_path(&path)).collect();
        let is_inner = |root: &&PathBuf| roots.iter().any(|other| other != *root && root.starts_with(other));
        let mut paths: Vec<PathBuf> = files
            .into_iter()
            .chain(roots.iter().filter(|root| !is_inner(root)).flat_map(|root| walk(root).0))
            .collect();
        paths.retain(|path| seen.insert(real_path(path)));
        let fallback = roots.last().cloned().unwrap_or_default();
        let read_one = |(path, basis): (PathBuf, Basis)| {
            read(&path, &Snapshot::new(read_file(&path, DOCUMENT_BYTES).ok()?.0, basis))
        };
        self.bases(paths, &fallback).into_par_iter().filter_map(read_one).collect()
    }
}
