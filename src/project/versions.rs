//! Fetches the versions of a shared dictionary that other sessions have.

use super::git::{committed_file, read_blobs};
use super::git_folders::{GitFolders, repository_state, working_tree};
use super::lookup::real_path;
use super::read::read_file;
use super::refs::branch_in;
use super::stamp::Stamp;
use crate::dictionary::{DictionaryFile, Version, Versions};
use crate::limits::{DICTIONARY_BYTES, WORKTREES};
use crate::text::{code, decode};
use crate::vocabulary::BASE;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where a loader gets versions from, if it may not wait for git.
pub trait VersionSource: std::fmt::Debug + Send + Sync {
    /// None until they are known.
    fn versions(self: Arc<Self>, dictionary: &Path) -> Option<Arc<Versions>>;
}

/// A dictionary in a working tree.
#[derive(Clone)]
struct Tracked {
    top: PathBuf,
    /// From the top, with `/` between folders.
    inside: String,
}

/// None outside a repository. Git is not asked until they are needed.
pub fn versions_of(dictionary: &Path) -> Option<Versions> {
    let tracked = Tracked::of(dictionary)?;
    let same = tracked.clone();
    Some(Versions::new(dictionary.to_owned(), move || tracked.committed(), move || same.others()))
}

/// Changes whenever [`versions_of`] may, and costs no process.
pub fn versions_state(dictionary: &Path) -> Vec<Stamp> {
    let Some(tracked) = Tracked::of(dictionary) else { return Vec::new() };
    let shared = GitFolders::of(&tracked.top).shared;
    let branches = ["refs/heads", "refs/remotes/origin"].map(|folder| shared.join(folder));
    let copies = tracked.other_worktrees().into_iter().map(|top| top.join(&tracked.inside));
    let mut state = repository_state(dictionary);
    state.extend(branches.into_iter().chain(copies).map(|path| Stamp::of(&path)));
    state
}

impl Tracked {
    fn of(dictionary: &Path) -> Option<Self> {
        let real = real_path(dictionary);
        let top = working_tree(&real)?;
        let inside = real.strip_prefix(top).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
        Some(Self { top: top.to_owned(), inside })
    }

    fn committed(&self) -> Result<Version, String> {
        let bytes = committed_file(&self.top, "HEAD", &self.inside).map_err(|error| error.to_string())?;
        Ok(Version::new("the last commit".to_owned(), self.parse(&bytes.unwrap_or_default())))
    }

    fn others(&self) -> Vec<Version> {
        let mut versions = self.on_base();
        for top in self.other_worktrees() {
            let Some(file) = read_dictionary(top.join(&self.inside)) else { continue };
            let name = top.file_name().unwrap_or_default().to_string_lossy();
            versions.push(Version::new(format!("the worktree {}", code(&name)), file));
        }
        versions
    }

    /// On the base branch, both the local one and the remote's.
    fn on_base(&self) -> Vec<Version> {
        let branches: Vec<(String, String)> = match self.base_branch() {
            Some(base) => vec![(base.clone(), "heads"), (format!("origin/{base}"), "remotes")],
            None => [("origin/HEAD", "remotes"), ("main", "heads"), ("master", "heads")]
                .map(|(name, folder)| (name.to_owned(), folder))
                .to_vec(),
        }
        .into_iter()
        .map(|(name, folder)| (format!("refs/{folder}/{name}:{}", self.inside), name))
        .collect();
        let blobs = read_blobs(&self.top, branches.iter().map(|(object, _)| object.as_str()));
        let mut versions = Vec::new();
        for ((_, name), blob) in branches.iter().zip(blobs) {
            if let Some(bytes) = blob {
                versions.push(Version::new(format!("the branch {}", code(name)), self.parse(&bytes)));
            }
        }
        versions
    }

    fn base_branch(&self) -> Option<String> {
        let file = read_dictionary(self.top.join(&self.inside))?;
        let base = file.definitions.iter().find(|definition| definition.name.key == BASE)?;
        branch_in(base)
    }

    fn other_worktrees(&self) -> Vec<PathBuf> {
        let mut tops = GitFolders::of(&self.top).worktrees();
        tops.retain(|top| *top != self.top);
        tops.truncate(WORKTREES);
        tops
    }

    fn parse(&self, bytes: &[u8]) -> DictionaryFile {
        let (text, encoding) = decode(bytes).unwrap_or_default();
        DictionaryFile::read(self.top.join(&self.inside), text, encoding)
    }
}

fn read_dictionary(path: PathBuf) -> Option<DictionaryFile> {
    let (text, encoding) = read_file(&path, DICTIONARY_BYTES).ok()?;
    Some(DictionaryFile::read(path, text, encoding))
}
