//! Lists a project's folders when they are first asked for, and remembers them.

use super::lookup::is_inside;
use super::stamp::Stamp;
use crate::lint::{Folders, Listing};
use rustc_hash::FxHashMap;
use std::path::PathBuf;
use std::sync::{PoisonError, RwLock};

/// A larger folder is not listed, so that a first look stays quick.
const MAX_ENTRIES: usize = 5000;
const MAX_FOLDERS: usize = 2000;

#[derive(Debug)]
pub struct ListedFolders {
    root: PathBuf,
    known: RwLock<FxHashMap<String, (Stamp, Option<Listing>)>>,
}

impl ListedFolders {
    pub fn new(root: PathBuf) -> Self {
        Self { root, known: RwLock::default() }
    }

    /// Whether a folder that was listed has gained or lost a name. Saving a file does neither.
    pub fn has_changed(&self) -> bool {
        let mut known = self.known.write().unwrap_or_else(PoisonError::into_inner);
        known.iter_mut().any(|(folder, (stamp, listing))| {
            let now = Stamp::of(&self.root.join(folder));
            std::mem::replace(stamp, now.clone()) != now && self.read(folder) != *listing
        })
    }

    fn read(&self, folder: &str) -> Option<Listing> {
        let name = |entry: std::fs::DirEntry| {
            let kind = entry.file_type().ok()?;
            let is_folder = kind.is_dir() || (kind.is_symlink() && entry.path().is_dir());
            Some(entry.file_name().into_string().ok()? + if is_folder { "/" } else { "" })
        };
        let path = self.root.join(folder);
        if !is_inside(&path, &self.root) {
            return None;
        }
        let entries = std::fs::read_dir(path).ok()?.flatten();
        let mut names: Vec<String> = entries.take(MAX_ENTRIES + 1).filter_map(name).collect();
        names.sort_unstable();
        (names.len() <= MAX_ENTRIES).then(|| names.into())
    }
}

impl Folders for ListedFolders {
    fn list(&self, folder: &str) -> Option<Listing> {
        let known = self.known.read().unwrap_or_else(PoisonError::into_inner);
        if known.contains_key(folder) || known.len() >= MAX_FOLDERS {
            return known.get(folder)?.1.clone();
        }
        drop(known);
        let found = (Stamp::of(&self.root.join(folder)), self.read(folder));
        self.known
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(folder.to_owned())
            .or_insert(found)
            .1
            .clone()
    }
}
