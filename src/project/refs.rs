//! A repository's branches, and which of them are the base.

use super::git::{Git, GitError};
use super::git_folders::{GitFolders, working_tree};
use super::lookup::real_path;
use super::stamp::{Stamp, digest};
use crate::dictionary::{Definition, Dictionary};
use crate::vocabulary::{BASE, Sense, look_up};
use std::path::Path;

#[derive(Clone, Debug)]
pub(super) struct Branch {
    /// Without its remote.
    pub name: String,
    pub remote: Option<String>,
    pub tip: String,
    pub is_checked_out: bool,
    /// It is the base, here or on a remote.
    pub is_base: bool,
}

impl Branch {
    /// As git shows it: `main` or `origin/main`.
    pub fn full_name(&self) -> String {
        match &self.remote {
            Some(remote) => format!("{remote}/{}", self.name),
            None => self.name.clone(),
        }
    }
}

/// The branch that the dictionary calls `base`.
pub(super) fn base_name(dictionary: &Dictionary) -> Option<String> {
    branch_in(dictionary.table.with_key(BASE).first()?)
}

pub(super) fn branch_in(definition: &Definition) -> Option<String> {
    let name = definition.expansion.split_whitespace().next()?.trim_matches('`');
    Some(name.strip_prefix("origin/").unwrap_or(name).to_owned())
}

/// Local branches first. Without a `base`, it is the remote's default, or else any branch with a usual name for one.
pub(super) fn branches(git: &Git, base: Option<&str>) -> Result<Vec<Branch>, GitError> {
    let format = "--format=%(objectname) %(refname) %(symref) %(if)%(worktreepath)%(then)held%(end)";
    let output = git.output(&["for-each-ref", format, "refs/heads", "refs/remotes"], String::new())?;
    let (mut branches, mut default) = (Vec::new(), None);
    for line in String::from_utf8_lossy(&output).lines() {
        let [tip, name, target, held] = line.split(' ').collect::<Vec<_>>()[..] else { continue };
        let Some((remote, name)) = split_name(name) else { continue };
        if target.is_empty() {
            let (tip, is_checked_out) = (tip.to_owned(), !held.is_empty());
            branches.push(Branch { name, remote, tip, is_checked_out, is_base: false });
        } else if name == "HEAD" && (default.is_none() || remote.as_deref() == Some("origin")) {
            default = split_name(target).map(|(_, name)| name);
        }
    }
    let base = base.or(default.as_deref());
    for branch in &mut branches {
        branch.is_base = match base {
            Some(base) => branch.name == base || branch.full_name() == base,
            None => look_up(&branch.name).has(Sense::Base),
        };
    }
    Ok(branches)
}

fn split_name(reference: &str) -> Option<(Option<String>, String)> {
    if let Some(name) = reference.strip_prefix("refs/heads/") {
        return Some((None, name.to_owned()));
    }
    let (remote, name) = reference.strip_prefix("refs/remotes/")?.split_once('/')?;
    Some((Some(remote.to_owned()), name.to_owned()))
}

/// Changes whenever a branch or a worktree's head moves, and costs no process. Git renames each new ref into
/// place, which changes its folder.
pub(super) fn refs_state(top: &Path) -> Vec<Stamp> {
    let shared = GitFolders::of(top).shared;
    let files = ["HEAD", "logs/HEAD", "packed-refs", "reftable/tables.list", "shallow", "objects/pack"];
    let mut state: Vec<Stamp> = files.iter().map(|name| Stamp::of(&shared.join(name))).collect();
    for worktree in folders_in(&shared.join("worktrees")) {
        state.extend(["HEAD", "logs/HEAD"].map(|name| Stamp::of(&worktree.join(name))));
    }
    let mut folders = vec![shared.join("refs/heads"), shared.join("refs/remotes")];
    while let Some(folder) = folders.pop() {
        state.push(Stamp::of(&folder));
        folders.extend(folders_in(&folder));
    }
    state
}

/// A text that changes with [`refs_state`], for the repository that holds `folder`.
pub fn refs_stamp(folder: &Path) -> String {
    digest(&working_tree(&real_path(folder)).map(refs_state))
}

fn folders_in(folder: &Path) -> impl Iterator<Item = std::path::PathBuf> + use<> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir())).map(|entry| entry.path())
}
