//! Loads the dictionaries for a document. Asking again gives the very same `Arc` until one changes.

use super::lookup::{
    absolute, has_dictionary_name, is_template, named_in_environment, nearest, real_path, start_folder,
};
use super::read::read_file;
use crate::dictionary::{Dictionary, DictionaryFile, LoadFailure};
use crate::text::Encoding;
use rustc_hash::FxHashMap;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

#[derive(Debug, Default)]
pub struct Dictionaries {
    /// From `BREVITY_DICT` and `--dict`.
    named: Vec<PathBuf>,
    /// Open editor buffers by real path, each with a number that changes with its text.
    buffers: FxHashMap<PathBuf, (u64, String)>,
    edits: u64,
    files: FxHashMap<PathBuf, (Stamp, Result<Arc<DictionaryFile>, String>)>,
    sets: FxHashMap<(PathBuf, Vec<PathBuf>), Arc<Dictionary>>,
}

/// Differs whenever a file's text may.
#[derive(Debug, PartialEq, Eq)]
enum Stamp {
    Buffer(u64),
    Disk { length: u64, modified: Option<SystemTime>, identity: (u64, i64, i64) },
    Missing,
}

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        // A file that is replaced by a rename may keep its length and its time.
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
        };
        #[cfg(not(unix))]
        let identity = (0, 0, 0);
        Self::Disk { length: metadata.len(), modified: metadata.modified().ok(), identity }
    }
}

impl Dictionaries {
    /// `extra` load after those that are found and those in `BREVITY_DICT`.
    pub fn new(extra: &[PathBuf]) -> Self {
        let named =
            named_in_environment().into_iter().chain(extra.iter().map(|path| absolute(path))).collect();
        Self { named, ..Self::default() }
    }

    pub fn is_dictionary(&self, path: &Path) -> bool {
        let is_named = || {
            let real = real_path(path);
            self.named.iter().any(|named| real_path(named) == real)
        };
        has_dictionary_name(path) || (!self.named.is_empty() && is_named())
    }

    /// An open buffer outranks the file on disk, until it is closed with `None`.
    pub fn set_buffer(&mut self, path: &Path, text: Option<String>) {
        self.edits += 1;
        match text {
            Some(text) => self.buffers.insert(real_path(path), (self.edits, text)),
            None => self.buffers.remove(&real_path(path)),
        };
    }

    /// For a thread in `folder`. Without a project there, the search starts from `fallback`.
    pub fn for_thread(&mut self, folder: Option<&Path>, fallback: &Path) -> Arc<Dictionary> {
        let (start, paths) = self.look_up(folder, fallback);
        self.load(start, paths)
    }

    /// The dictionary file at `path`, and the set that it is judged in.
    pub fn for_dictionary(
        &mut self,
        path: &Path,
        fallback: &Path,
    ) -> (Option<Arc<DictionaryFile>>, Arc<Dictionary>) {
        let (start, mut paths) = if is_template(path) {
            (fallback.to_owned(), Vec::new())
        } else {
            self.look_up(path.parent(), fallback)
        };
        paths.push(path.to_owned());
        let (dictionary, real) = (self.load(start, paths), real_path(path));
        let own = dictionary.files.iter().find(|file| real_path(&file.source.path) == real).cloned();
        (own, dictionary)
    }

    fn look_up(&self, folder: Option<&Path>, fallback: &Path) -> (PathBuf, Vec<PathBuf>) {
        let exists = |path: &Path| {
            path.symlink_metadata().is_ok()
                || (!self.buffers.is_empty() && self.buffers.contains_key(&real_path(path)))
        };
        let start = start_folder(folder, fallback, exists);
        let mut paths = nearest(start, exists);
        paths.extend(self.named.iter().cloned());
        (folder.filter(|_| paths.is_empty()).unwrap_or(start).to_owned(), paths)
    }

    fn load(&mut self, start: PathBuf, paths: Vec<PathBuf>) -> Arc<Dictionary> {
        let (mut files, mut failures, mut seen) = (Vec::new(), Vec::new(), Vec::new());
        for path in &paths {
            let real = real_path(path);
            if !seen.contains(&real) {
                match self.file(path, &real) {
                    Ok(file) => files.push(file),
                    Err(cause) => failures.push(LoadFailure { path: path.clone(), cause }),
                }
                seen.push(real);
            }
        }
        // Folders share a set, unless it is empty and has to say where it looked.
        let key = (if paths.is_empty() { start.clone() } else { PathBuf::new() }, seen);
        let is_same = |known: &&Arc<Dictionary>| {
            known.failures == failures
                && known.files.iter().map(Arc::as_ptr).eq(files.iter().map(Arc::as_ptr))
        };
        if let Some(known) = self.sets.get(&key).filter(is_same) {
            return Arc::clone(known);
        }
        let dictionary = Arc::new(Dictionary::new(files, failures, start));
        self.sets.insert(key, Arc::clone(&dictionary));
        dictionary
    }

    fn file(&mut self, path: &Path, real: &Path) -> Result<Arc<DictionaryFile>, String> {
        let buffer = self.buffers.get(real);
        let stamp = match buffer {
            Some(&(edit, _)) => Stamp::Buffer(edit),
            None => path.metadata().map_or(Stamp::Missing, |metadata| Stamp::of(&metadata)),
        };
        if let Some((_, file)) = self.files.get(real).filter(|(known, _)| *known == stamp) {
            return file.clone();
        }
        let text = match buffer {
            Some((_, text)) => Ok((text.clone(), Encoding::Utf8)),
            None => read_file(path).map_err(|error| error.to_string()),
        };
        let file =
            text.map(|(text, encoding)| Arc::new(DictionaryFile::read(path.to_owned(), text, encoding)));
        self.files.insert(real.to_owned(), (stamp, file.clone()));
        file
    }
}
