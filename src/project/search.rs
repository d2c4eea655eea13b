//! Reads a project's threads and dictionaries, when a request needs all of them. Nothing is kept,
//! so nothing goes stale and no keystroke ever waits for a walk.

use super::loader::Loader;
use super::lookup::{FileKind, is_source_name, real_path, share_folder};
use super::{read_file, walk};
use crate::ide::{Basis, Snapshot};
use crate::limits::DOCUMENT_BYTES;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

impl Loader {
    /// Each file with what it is read against. Neighbours of one kind share one look-up.
    pub fn bases(&mut self, paths: Vec<PathBuf>, fallback: &Path) -> Vec<(PathBuf, Basis)> {
        let mut files: Vec<(PathBuf, Basis)> = Vec::with_capacity(paths.len());
        let mut in_folder: Vec<(FileKind, Basis)> = Vec::new();
        for path in paths {
            if !files.last().is_some_and(|(last, _)| share_folder(last, &path)) {
                in_folder.clear();
            }
            let kind = match FileKind::of(&path) {
                Some(FileKind::Thread) => FileKind::Thread,
                _ => self.kind_of(&fallback.join(&path)).unwrap_or(FileKind::Thread),
            };
            let known = in_folder.iter().find(|(known, _)| *known == kind).map(|(_, basis)| basis.clone());
            let basis = known.unwrap_or_else(|| {
                let basis = self.basis(Some(&super::absolute(&fallback.join(&path))), kind, fallback);
                in_folder.extend((kind != FileKind::Dictionary).then(|| (kind, basis.clone())));
                basis
            });
            files.push((path, basis));
        }
        files
    }

    /// Gives the drafts among `files` their sources. One listing of a folder is cheaper than a look for each file.
    pub fn add_sources(&mut self, files: &mut [(PathBuf, Basis)], fallback: &Path) {
        let holds_source = |folder: &Path| {
            let mut entries = std::fs::read_dir(fallback.join(folder)).into_iter().flatten().flatten();
            entries.any(|entry| is_source_name(entry.file_name().as_encoded_bytes()))
        };
        let groups = files.chunk_by_mut(|(a, _), (b, _)| share_folder(a, b));
        let (mut searched, large): (Vec<_>, Vec<_>) = groups.partition(|group| group.len() < 8);
        if !large.is_empty() {
            searched.par_extend(
                large.into_par_iter().filter(|group| group[0].0.parent().is_some_and(holds_source)),
            );
        }
        for (path, basis) in searched.into_iter().flatten() {
            *basis = self.with_source(basis.clone(), &fallback.join(path));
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
