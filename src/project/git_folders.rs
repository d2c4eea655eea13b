//! What a repository's own files on disk tell, without running git.

use super::lookup::real_path;
use super::read::read_file;
use super::stamp::Stamp;
use std::path::{Path, PathBuf};

/// The top of the working tree that holds `path`.
pub fn working_tree(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// Where git keeps what belongs to one working tree, and what all of a repository's working trees share.
pub(super) struct GitFolders {
    pub own: PathBuf,
    pub shared: PathBuf,
}

impl GitFolders {
    pub fn of(top: &Path) -> Self {
        // In a worktree `.git` is a file that names the real folder, which names the shared one.
        let own = match first_line(&top.join(".git")).strip_prefix("gitdir: ") {
            Some(folder) => top.join(folder),
            None => top.join(".git"),
        };
        Self { shared: own.join(first_line(&own.join("commondir"))), own }
    }

    pub fn exclude_file(&self) -> PathBuf {
        self.shared.join("info/exclude")
    }

    /// The top of each working tree of the repository, in order.
    pub fn worktrees(&self) -> Vec<PathBuf> {
        let linked = std::fs::read_dir(self.shared.join("worktrees")).into_iter().flatten().flatten();
        let marks = linked.map(|entry| entry.path().join(first_line(&entry.path().join("gitdir"))));
        let mut tops: Vec<PathBuf> = marks
            .chain([self.shared.clone()])
            .map(|mark| real_path(&mark))
            .filter(|mark| mark.ends_with(".git"))
            .filter_map(|mark| Some(mark.parent()?.to_owned()))
            .collect();
        tops.sort_unstable();
        tops
    }
}

fn first_line(path: &Path) -> String {
    read_file(path, 4096).map(|(text, _)| text.trim().to_owned()).unwrap_or_default()
}

/// Changes whenever the history of a dictionary may, and costs no process. Empty outside a repository.
pub fn repository_state(path: &Path) -> Vec<Stamp> {
    let real = real_path(path);
    let Some(top) = working_tree(&real) else { return Vec::new() };
    let GitFolders { own, shared } = GitFolders::of(top);
    let branch = first_line(&own.join("HEAD")).replace("ref: ", "");
    let in_git = ["HEAD", "index", "logs/HEAD"].map(|name| own.join(name)).into_iter();
    let in_shared =
        [&branch, "packed-refs", "reftable/tables.list", "info/exclude"].map(|name| shared.join(name));
    let ignores = real
        .ancestors()
        .skip(1)
        .take_while(|folder| folder.starts_with(top))
        .map(|folder| folder.join(".gitignore"));
    in_git.chain(in_shared).chain(ignores).map(|path| Stamp::of(&path)).collect()
}
