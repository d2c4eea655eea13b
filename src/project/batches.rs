//! Goes through many files a batch at a time, so that memory does not grow with their number.

use super::loader::Loader;
use super::lookup::{
    FileKind, SHARED_DICTIONARY, absolute, is_source_name, project_file, project_root, share_folder,
    source_paths,
};
use crate::ide::Environment;
use crate::limits::DICTIONARY_BYTES;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

/// Enough to keep the cores busy, and few enough that all of their findings fit in memory.
const BATCH_FILES: usize = 128;

/// Yields each file with what it is read against. A project is released once no batch needs it.
pub struct Batches<'a> {
    loader: &'a mut Loader,
    paths: &'a [PathBuf],
    fallback: &'a Path,
    /// For each path, whether a source may stand beside it.
    may_be_draft: Vec<bool>,
    done: usize,
}

impl<'a> Batches<'a> {
    /// `fallback` is where relative paths start, and the project of a file that has none.
    pub fn new(loader: &'a mut Loader, paths: &'a [PathBuf], fallback: &'a Path) -> Self {
        Self { loader, paths, fallback, may_be_draft: vec![false; paths.len()], done: 0 }
    }

    /// Gives drafts their sources, unless these are among the `barred` files.
    pub fn with_sources(mut self, barred: &[PathBuf]) -> Self {
        // One listing of a large folder is cheaper than a look for each file.
        let holds_source = |folder: &Path| {
            let mut entries = std::fs::read_dir(self.fallback.join(folder)).into_iter().flatten().flatten();
            entries.any(|entry| is_source_name(entry.file_name().as_encoded_bytes()))
        };
        let mut start = 0;
        let groups = self.paths.chunk_by(|a, b| share_folder(a, b)).map(|group| {
            start += group.len();
            start - group.len()..start
        });
        let (mut searched, large): (Vec<Range<usize>>, Vec<_>) = groups.partition(|group| group.len() < 8);
        if !large.is_empty() {
            searched.par_extend(
                large
                    .into_par_iter()
                    .filter(|group| self.paths[group.start].parent().is_some_and(holds_source)),
            );
        }
        searched.into_iter().for_each(|group| self.may_be_draft[group].fill(true));
        if !barred.is_empty() {
            let barred: FxHashSet<&PathBuf> = barred.iter().collect();
            for (path, may_be_draft) in self.paths.iter().zip(&mut self.may_be_draft) {
                *may_be_draft &= !source_paths(path).any(|source| barred.contains(&source));
            }
        }
        self
    }

    /// The folder whose files are all read as the one at `path` is. Without a dictionary, that is
    /// its own folder, since a finding then says where the search began.
    fn deciding_folder(&self, path: &Path) -> PathBuf {
        let (folder, exists) =
            (path.parent().unwrap_or(path), |path: &Path| self.loader.buffers.exists(path));
        let root = project_root(folder, exists).filter(|root| exists(&project_file(root, SHARED_DICTIONARY)));
        root.unwrap_or(folder).to_owned()
    }
}

impl<'a> Iterator for Batches<'a> {
    type Item = Vec<(&'a Path, Environment)>;

    fn next(&mut self) -> Option<Self::Item> {
        let rest = &self.paths[self.done..];
        let (mut batch, mut loaded_bytes) = (Vec::new(), 0);
        // The files of one project and kind share one look-up.
        let mut known: FxHashMap<PathBuf, FxHashMap<FileKind, Environment>> = FxHashMap::default();
        'batch: for group in rest[..rest.len().min(BATCH_FILES)].chunk_by(|a, b| share_folder(a, b)) {
            let shared =
                known.entry(self.deciding_folder(&absolute(&self.fallback.join(&group[0])))).or_default();
            for path in group {
                let whole = || absolute(&self.fallback.join(path));
                let kind = FileKind::of(path).filter(|&kind| kind == FileKind::Thread);
                let kind = kind.or_else(|| self.loader.kind_of(&whole())).unwrap_or(FileKind::Thread);
                let mut environment = match shared.get(&kind).filter(|_| kind != FileKind::Dictionary) {
                    Some(environment) => environment.clone(),
                    None if loaded_bytes > DICTIONARY_BYTES / 2 => break 'batch,
                    None => {
                        let environment = self.loader.environment(Some(&whole()), kind, self.fallback);
                        loaded_bytes += environment.config.dictionary.bytes();
                        shared.insert(kind, environment.clone());
                        environment
                    }
                };
                if self.may_be_draft[self.done] {
                    environment = self.loader.with_source(environment, &self.fallback.join(path));
                }
                batch.push((path.as_path(), environment));
                self.done += 1;
            }
        }
        self.loader.release_unused();
        (!batch.is_empty()).then_some(batch)
    }
}
