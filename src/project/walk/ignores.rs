//! The ignore rules in force in a folder. The files are read here, since the `ignore` crate opens whatever has
//! such a name, and never returns from a FIFO or a device.

use crate::project::git_folders::{GitFolders, working_tree};
use crate::project::read::read_file;
use ignore::gitignore::{Gitignore, GitignoreBuilder, gitconfig_excludes_path};
use std::path::Path;
use std::sync::Arc;

const MAX_FILE_BYTES: usize = 1 << 20;

/// Each list ends with the rules that count most.
#[derive(Clone, Default)]
pub struct Ignores {
    of_git: Vec<Arc<Gitignore>>,
    /// From `.ignore` files, which outrank git's.
    of_tools: Vec<Arc<Gitignore>>,
}

impl Ignores {
    /// The rules that reach the folder at the real path `root` from outside it.
    pub fn above(root: &Path) -> Self {
        let mut ignores = Self::default();
        let repository = working_tree(root);
        let top = repository.unwrap_or(root);
        let excludes = [gitconfig_excludes_path(), repository.map(|top| GitFolders::of(top).exclude_file())];
        ignores.of_git.extend(excludes.iter().flatten().filter_map(|file| rules(file, top)));
        let above: Vec<&Path> = root.ancestors().skip(1).collect();
        for folder in above.into_iter().rev() {
            let is_read_by_git = repository.is_none_or(|top| folder.starts_with(top));
            ignores = ignores.entering(folder, |name| name == ".ignore" || is_read_by_git);
        }
        ignores
    }

    /// With the rules of `folder` too. `holds` spares the look for a file that is not there.
    pub fn entering(&self, folder: &Path, holds: impl Fn(&str) -> bool) -> Self {
        let mut ignores = self.clone();
        for (name, list) in [(".gitignore", &mut ignores.of_git), (".ignore", &mut ignores.of_tools)] {
            // Git follows no link here either.
            if holds(name) && !folder.join(name).is_symlink() {
                list.extend(rules(&folder.join(name), folder));
            }
        }
        ignores
    }

    /// Whether the real path `path` is ignored.
    pub fn covers(&self, path: &Path, is_folder: bool) -> bool {
        for rules in self.of_git.iter().chain(&self.of_tools).rev() {
            let verdict = rules.matched(path, is_folder);
            if !verdict.is_none() {
                return verdict.is_ignore();
            }
        }
        false
    }
}

/// The rules in `file`, which start from `folder`. None unless it is a regular file within the limit.
fn rules(file: &Path, folder: &Path) -> Option<Arc<Gitignore>> {
    let (text, _) = read_file(file, MAX_FILE_BYTES).ok()?;
    let mut builder = GitignoreBuilder::new(folder);
    for line in text.trim_start_matches('\u{feff}').lines() {
        // A line that is no pattern matches nothing, as in git.
        _ = builder.add_line(None, line);
    }
    builder.build().ok().filter(|rules| !rules.is_empty()).map(Arc::new)
}
