//! Reads a project's threads and dictionaries, when a request needs all of them. Nothing is kept,
//! so nothing goes stale and no keystroke ever waits for a walk.

use super::loader::Loader;
use super::lookup::{
    FileKind, SHARED_DICTIONARY, absolute, is_source_name, project_file, project_root, real_path,
    share_folder,
};
use super::{read_file, walk};
use crate::ide::{Environment, Snapshot};
use crate::limits::DOCUMENT_BYTES;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};

impl Loader {
    /// Each file with what it is read against. The files of one project and kind share one look-up.
    pub fn environments(&mut self, paths: Vec<PathBuf>, fallback: &Path) -> Vec<(PathBuf, Environment)> {
        let mut files: Vec<(PathBuf, Environment)> = Vec::with_capacity(paths.len());
        let mut known: FxHashMap<PathBuf, FxHashMap<FileKind, Environment>> = FxHashMap::default();
        for group in paths.chunk_by(|a, b| share_folder(a, b)) {
            let shared = known.entry(self.deciding_folder(&absolute(&fallback.join(&group[0])))).or_default();
            for path in group {
                let kind = FileKind::of(path).filter(|&kind| kind == FileKind::Thread);
                let kind = kind.or_else(|| self.kind_of(&fallback.join(path))).unwrap_or(FileKind::Thread);
                let mut load = || self.environment(Some(&absolute(&fallback.join(path))), kind, fallback);
                let environment = match kind {
                    FileKind::Dictionary => load(),
                    _ => shared.entry(kind).or_insert_with(load).clone(),
                };
                files.push((path.clone(), environment));
            }
        }
        files
    }

    /// The folder whose files are all read as the one at `path` is. Without a dictionary, that is
    /// its own folder, since a finding then says where the search began.
    fn deciding_folder(&self, path: &Path) -> PathBuf {
        let (folder, exists) = (path.parent().unwrap_or(path), |path: &Path| self.buffers.exists(path));
        let root = project_root(folder, exists).filter(|root| exists(&project_file(root, SHARED_DICTIONARY)));
        root.unwrap_or(folder).to_owned()
    }

    /// Gives the drafts among `files` their sources. One listing of a folder is cheaper than a look for each file.
    pub fn add_sources(&mut self, files: &mut [(PathBuf, Environment)], fallback: &Path) {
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
        for (path, environment) in searched.into_iter().flatten() {
            *environment = self.with_source(environment.clone(), &fallback.join(path));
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
        let read_one = |(path, environment): (PathBuf, Environment)| {
            read(&path, &Snapshot::new(read_file(&path, DOCUMENT_BYTES).ok()?.0, environment))
        };
        self.environments(paths, &fallback).into_par_iter().filter_map(read_one).collect()
    }
}
