//! A project's repository, with the answers that git has given so far.

use super::diff::Change;
use super::graph::{Graph, Node};
use crate::ide::ProjectConfig;
use crate::model::Landing;
use crate::project::git::{Git, GitError};
use crate::project::git_folders::working_tree;
use crate::project::lookup::{file_in_project, real_path};
use crate::project::refs::{Branch, base_name, branches, refs_state};
use crate::project::stamp::Stamp;
use crate::vocabulary::BASE;
use rustc_hash::FxHashMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

const RETRY_AFTER: Duration = Duration::from_secs(30);

#[derive(Debug)]
pub struct Repository {
    pub(super) git: Git,
    /// Where a message's paths start.
    pub(super) root: PathBuf,
    /// The same from the top of the working tree: empty, or with a final `/`.
    pub(super) prefix: String,
    base: Option<String>,
    /// Evidence is passed on, so it does not name a base that a private dictionary defines.
    is_base_private: bool,
    /// Of the refs, before git was first asked.
    state: Option<Vec<Stamp>>,
    /// The files of the checkout whose lines were counted.
    files: FxHashMap<PathBuf, Stamp>,
    pub(super) branches: Vec<Branch>,
    /// By the id as it is written.
    pub(super) objects: FxHashMap<String, Object>,
    pub(super) graph: Graph,
    /// By the full ids of the head and of where the change starts. None if git could not tell.
    pub(super) changes: FxHashMap<(String, String), Option<Change>>,
    /// By `commit:path`.
    pub(super) contents: FxHashMap<String, Content>,
    pub(super) landings: Option<FxHashMap<u64, Landing>>,
    pub(super) failure: Option<GitError>,
    /// When git is worth asking again, after it took too long.
    retry_at: Option<Instant>,
}

/// What an id names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Object {
    Commit(String),
    Missing,
    /// Several commits, or something else.
    Unclear,
}

/// What a commit has at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Lines(usize),
    /// A folder, a link or a binary file.
    Other,
    Missing,
}

impl Repository {
    /// None outside a repository, and with `git = false`. It starts no process.
    pub fn of(config: &ProjectConfig) -> Option<Self> {
        if config.settings.is_git_off {
            return None;
        }
        let root = real_path(&config.root);
        let top = working_tree(&root)?;
        let folders = root.strip_prefix(top).ok()?.iter();
        let base = config.dictionary.table.with_key(BASE).first();
        Some(Self {
            git: Git { top: top.to_owned() },
            prefix: folders.map(|name| format!("{}/", name.to_string_lossy())).collect(),
            root: root.clone(),
            base: base_name(&config.dictionary),
            is_base_private: base
                .and_then(|base| base.source.as_ref())
                .is_some_and(|source| source.is_private()),
            state: None,
            files: FxHashMap::default(),
            branches: Vec::new(),
            objects: FxHashMap::default(),
            graph: Graph::default(),
            changes: FxHashMap::default(),
            contents: FxHashMap::default(),
            landings: None,
            failure: None,
            retry_at: None,
        })
    }

    /// Whether a ref has moved or a file has changed, so that the answers no longer hold, or they are overdue.
    pub fn has_moved(&self) -> bool {
        self.state.as_ref().is_some_and(|state| *state != refs_state(&self.git.top))
            || self.files.iter().any(|(path, stamp)| Stamp::of(path) != *stamp)
            || self.retry_at.is_some_and(|time| time <= Instant::now())
    }

    pub(super) fn watch_files<'p>(&mut self, paths: impl Iterator<Item = &'p String>) {
        for path in paths.filter_map(|path| file_in_project(&self.root, path)) {
            self.files.entry(path).or_insert_with_key(|path| Stamp::of(path));
        }
    }

    /// Why claims went unchecked. Without git there is nothing to say.
    pub fn notice(&self) -> Option<String> {
        match self.failure.as_ref()? {
            GitError::NotInstalled => None,
            cause => Some(format!("Claims were not checked against git: {cause}.")),
        }
    }

    /// Runs `ask` once the branches are known. After one failure git is left alone.
    pub(super) fn asking<T: Default>(&mut self, ask: impl FnOnce(&mut Self) -> Result<T, GitError>) -> T {
        if self.failure.is_some() {
            return T::default();
        }
        self.read_branches().and_then(|()| ask(self)).unwrap_or_else(|cause| {
            self.retry_at = matches!(cause, GitError::TimedOut).then(|| Instant::now() + RETRY_AFTER);
            self.failure = Some(cause);
            T::default()
        })
    }

    fn read_branches(&mut self) -> Result<(), GitError> {
        if self.state.is_none() {
            self.state = Some(refs_state(&self.git.top));
            self.branches = branches(&self.git, self.base.as_deref())?;
        }
        Ok(())
    }

    /// The commit that an id names, once it has been looked up and its history read.
    pub(super) fn node(&self, written: &str) -> Option<Node> {
        match self.objects.get(written)? {
            Object::Commit(id) => self.graph.node(id),
            Object::Missing | Object::Unclear => None,
        }
    }

    /// The base's tips, here and on each remote.
    pub(super) fn bases(&self) -> Vec<(&Branch, Node)> {
        self.tips(|branch| branch.is_base)
    }

    pub(super) fn tips(&self, is_wanted: impl Fn(&Branch) -> bool) -> Vec<(&Branch, Node)> {
        let wanted = self.branches.iter().filter(|branch| is_wanted(branch));
        wanted.filter_map(|branch| Some((branch, self.graph.node(&branch.tip)?))).collect()
    }

    /// What evidence calls a branch.
    pub(super) fn label(&self, branch: &Branch) -> String {
        if branch.is_base && self.is_base_private { "the base".to_owned() } else { branch.full_name() }
    }
}
