//! Files as the user sees them, in a buffer or on disk, each parsed once for each of its versions.

use super::lookup::real_path;
use super::read::{ReadError, read_file};
use super::stamp::Stamp;
use crate::limits::DICTIONARY_BYTES;
use crate::text::Encoding;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The open buffers that other documents depend on, by real path.
#[derive(Clone, Debug, Default)]
pub struct Buffers {
    texts: FxHashMap<PathBuf, (u64, Arc<str>)>,
    edits: u64,
}

impl Buffers {
    /// An open buffer outranks the file on disk, until it is closed with `None`.
    pub fn set(&mut self, path: &Path, text: Option<&str>) {
        self.edits += 1;
        match text {
            Some(text) => self.texts.insert(real_path(path), (self.edits, text.into())),
            None => self.texts.remove(&real_path(path)),
        };
    }

    /// The bytes that reading `real` would take. A file past the limit takes none.
    pub fn size_of(&self, real: &Path) -> usize {
        let on_disk = || real.metadata().ok().and_then(|metadata| usize::try_from(metadata.len()).ok());
        let size = self.texts.get(real).map(|(_, text)| text.len()).or_else(on_disk);
        size.filter(|&size| size <= DICTIONARY_BYTES).unwrap_or(0)
    }

    /// A dangling link exists, so that it is reported and not passed over.
    pub fn exists(&self, path: &Path) -> bool {
        let is_open = || {
            self.texts.keys().any(|open| open.file_name() == path.file_name())
                && self.texts.contains_key(&real_path(path))
        };
        path.symlink_metadata().is_ok() || is_open()
    }
}

/// What was made of each file, by real path, with the edit of its buffer and its state on disk.
#[derive(Clone, Debug)]
pub struct Parsed<T>(FxHashMap<PathBuf, ((Option<u64>, Stamp), T)>);

impl<T> Default for Parsed<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T: Clone> Parsed<T> {
    pub fn get(
        &mut self,
        real: &Path,
        buffers: &Buffers,
        parse: impl FnOnce(Result<(String, Encoding), ReadError>) -> T,
    ) -> T {
        let buffer = buffers.texts.get(real);
        let stamp = (buffer.map(|&(edit, _)| edit), Stamp::of(real));
        if let Some((_, known)) = self.0.get(real).filter(|(known, _)| *known == stamp) {
            return known.clone();
        }
        let parsed = parse(match buffer {
            Some((_, text)) if text.len() > DICTIONARY_BYTES => Err(ReadError::TooLarge(DICTIONARY_BYTES)),
            // The editor hides how the file is saved, which decides what agents receive.
            Some((_, text)) => {
                let saved = read_file(real, DICTIONARY_BYTES).ok().map(|(_, encoding)| encoding);
                Ok((text.to_string(), saved.filter(|saved| !saved.is_utf8()).unwrap_or_default()))
            }
            None => read_file(real, DICTIONARY_BYTES),
        });
        self.0.insert(real.to_owned(), (stamp, parsed.clone()));
        parsed
    }

    pub fn retain(&mut self, is_wanted: impl Fn(&Path, &T) -> bool) {
        self.0.retain(|path, (_, parsed)| is_wanted(path, parsed));
    }
}
