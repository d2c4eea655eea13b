//! Runs git for one project, and keeps its answers until a ref moves.

use crate::project::git::{Git, GitError};
use crate::project::git_folders::{GitFolders, working_tree};
use crate::project::lookup::real_path;
use crate::project::refs::{Branch, branches, refs_state};
use crate::project::stamp::Stamp;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Past it, all that is kept is forgotten.
const MAX_KEPT_BYTES: usize = 8 << 20;

#[derive(Debug)]
pub struct Browser {
    root: PathBuf,
    /// From the top of the working tree to the root: empty, or with a `/` at its end.
    prefix: String,
    git: Git,
    kept: Mutex<Kept>,
}

#[derive(Debug, Default)]
struct Kept {
    state: Vec<Stamp>,
    /// By the arguments and the input. None where git refused.
    outputs: FxHashMap<String, Option<Arc<[u8]>>>,
    bytes: usize,
    /// By the name that the dictionary gives the base.
    bases: FxHashMap<Option<String>, Vec<Branch>>,
}

impl Browser {
    /// None outside a repository. It starts no process.
    pub fn of(root: &Path) -> Option<Self> {
        let real = real_path(root);
        let top = working_tree(&real)?;
        let folders = real.strip_prefix(top).ok()?.iter();
        let prefix = folders.map(|name| format!("{}/", name.to_string_lossy())).collect();
        Some(Self { root: root.to_owned(), prefix, git: Git { top: top.to_owned() }, kept: Mutex::default() })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Whether git is installed, and accepts the repository.
    pub fn is_readable(&self) -> bool {
        self.ask(&["rev-parse", "--git-dir"]).is_some()
    }

    pub(super) fn prefix(&self) -> &str {
        &self.prefix
    }

    /// The base, here and on each remote.
    pub(super) fn base_branches(&self, name: Option<String>) -> Option<Vec<Branch>> {
        let state = self.state();
        if let Some(known) = self.kept_in(&state).bases.get(&name) {
            return Some(known.clone());
        }
        let mut found = branches(&self.git, name.as_deref()).ok()?;
        found.retain(|branch| branch.is_base);
        self.kept_in(&state).bases.insert(name, found.clone());
        Some(found)
    }

    /// The id of the one commit that starts with `prefix`.
    pub(super) fn commit_id(&self, prefix: &str) -> Option<String> {
        self.commit_ids(&[prefix]).pop()?
    }

    /// The same for many, from one process.
    pub fn commit_ids(&self, prefixes: &[&str]) -> Vec<Option<String>> {
        if prefixes.is_empty() {
            return Vec::new();
        }
        let input = prefixes.iter().map(|prefix| format!("{prefix}^{{commit}}\n")).collect();
        let output = self.ask_with(&["cat-file", "--batch-check=%(objectname)"], input).unwrap_or_default();
        let output = String::from_utf8_lossy(&output);
        let mut answers = output.lines();
        // Git would also take a branch or a tag of that name.
        let id = |prefix: &&str| {
            let answer = answers.next().filter(|answer| !answer.contains(' '))?;
            answer.starts_with(&prefix.to_ascii_lowercase()).then(|| answer.to_owned())
        };
        prefixes.iter().map(id).collect()
    }

    pub(super) fn text(&self, arguments: &[&str]) -> Option<String> {
        Some(String::from_utf8_lossy(&self.ask(arguments)?).into_owned())
    }

    /// The output of a command that succeeds.
    pub(super) fn ask(&self, arguments: &[&str]) -> Option<Arc<[u8]>> {
        self.ask_with(arguments, String::new())
    }

    fn ask_with(&self, arguments: &[&str], input: String) -> Option<Arc<[u8]>> {
        let (state, key) = (self.state(), format!("{}\0{input}", arguments.join("\0")));
        if let Some(known) = self.kept_in(&state).outputs.get(&key) {
            return known.clone();
        }
        let answer = match self.git.output(arguments, input) {
            Ok(output) => Some(Arc::<[u8]>::from(output)),
            Err(GitError::TimedOut) => return None,
            Err(_) => None,
        };
        let mut kept = self.kept_in(&state);
        kept.bytes += key.len() + answer.as_deref().map_or(0, <[u8]>::len);
        kept.outputs.insert(key, answer.clone());
        answer
    }

    fn kept_in(&self, state: &[Stamp]) -> MutexGuard<'_, Kept> {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.state != state || kept.bytes > MAX_KEPT_BYTES {
            *kept = Kept { state: state.to_vec(), ..Kept::default() };
        }
        kept
    }

    /// Changes whenever an answer may. Renames are read from the index, and remotes from the configuration.
    fn state(&self) -> Vec<Stamp> {
        let GitFolders { own, shared } = GitFolders::of(&self.git.top);
        let mut state = refs_state(&self.git.top);
        state.extend([Stamp::of(&own.join("index")), Stamp::of(&shared.join("config"))]);
        state
    }
}
