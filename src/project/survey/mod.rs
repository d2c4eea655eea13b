//! Proposes a first dictionary from what a repository shows: its base branch, its busy folders and its checks.

mod checks;

use super::git::fields;
use crate::dictionary::{Dictionary, DictionaryFile, Expander, Kind, Name};
use crate::text::Encoding;
use crate::vocabulary::is_ordinary;
use checks::checks;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const INTRODUCTION: &str = "# brevity dictionary

<!-- Every agent loads this file, so keep it short. Adapt these lines before the first commit.
After that, retire a name and never change it: older messages depend on it. -->

owner = the person who maintains this repository and merges its pull requests
";
const MAX_PREFIXES: usize = 5;
const MAX_CHECKS: usize = 5;
/// A shorter folder, or one that changed less often, would not pay for its line.
const MIN_FOLDER_BYTES: usize = 12;
const MIN_CHANGES: usize = 3;

/// The definitions that are proposed so far, each as its name and its meaning.
#[derive(Default)]
struct Proposal(Vec<(String, String)>);

pub fn first_dictionary(root: &Path) -> String {
    let mut proposal = Proposal::default();
    proposal.add_some(base_branch(root).map(|branch| ("base".to_owned(), branch)), 1);
    let conflict = if proposal.0.is_empty() { "no merge conflict" } else { "no conflict with base" };
    proposal.add_some(prefixes(root), MAX_PREFIXES);
    proposal.add_some(checks(root), MAX_CHECKS);
    let ready =
        format!("R.ready = branch pushed; all checks succeeded; {conflict}; merging is left to the owner");
    format!("{INTRODUCTION}{}{ready}\n", proposal.lines())
}

impl Proposal {
    /// Adds the first `limit` of the candidates with which every line is still read as it is meant.
    fn add_some(&mut self, candidates: impl IntoIterator<Item = (String, String)>, limit: usize) {
        let full = self.0.len() + limit;
        for candidate in candidates {
            self.0.push(candidate);
            if !self.reads_back() {
                self.0.pop();
            }
            if self.0.len() == full {
                return;
            }
        }
    }

    fn lines(&self) -> String {
        self.0.iter().map(|(name, meaning)| format!("{name} = {meaning}\n")).collect()
    }

    fn reads_back(&self) -> bool {
        let file = DictionaryFile::read(PathBuf::new(), self.lines(), Encoding::Utf8);
        let dictionary = Dictionary::new(vec![Arc::new(file)], Vec::new(), PathBuf::new(), &[]);
        let read = dictionary.table.definitions();
        read.len() == self.0.len()
            && read.iter().zip(&self.0).all(|(definition, (name, meaning))| {
                matches!(definition.kind(), Kind::Plain | Kind::Prefix)
                    && definition.name.written == *name
                    && Expander::read_definition(dictionary.scope(), definition, &[]).means == *meaning
            })
    }
}

/// The remote's default branch, or else a local one with a usual name, or else the current one.
/// Git is asked for full names, since it shortens a branch to `heads/main` if a tag is called `main` too.
fn base_branch(root: &Path) -> Option<String> {
    let target = |reference: &str, folder: &str| {
        let full = fields(root, &["symbolic-ref", "--quiet", reference]).pop()?;
        Some(full.strip_prefix(folder)?.to_owned())
    };
    let local = || {
        let branches = fields(root, &["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"]);
        let mut usual = ["main", "master", "trunk", "develop"].into_iter().map(str::to_owned);
        usual.find(|name| branches.contains(name))
    };
    target("refs/remotes/origin/HEAD", "refs/remotes/origin/")
        .or_else(local)
        .or_else(|| target("HEAD", "refs/heads/"))
        .filter(|name| is_plain(name))
}

fn is_plain(path: &str) -> bool {
    path.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c))
}

/// The folders whose own files changed most in recent commits.
fn prefixes(root: &Path) -> Vec<(String, String)> {
    let log = [
        "log",
        "-z",
        "--max-count=500",
        "--no-show-signature",
        "--no-renames",
        "--relative",
        "--format=",
        "--name-only",
    ];
    let (files, mut changes) = (fields(root, &log), FxHashMap::<&str, usize>::default());
    files
        .iter()
        .filter_map(|file| file.trim_start().rsplit_once('/'))
        .for_each(|(folder, _)| *changes.entry(folder).or_default() += 1);
    let is_worth = |&(folder, count): &(&str, usize)| {
        let is_deep = folder.contains('/') && folder.len() >= MIN_FOLDER_BYTES && !folder.starts_with('.');
        is_deep && count >= MIN_CHANGES && is_plain(folder) && root.join(folder).is_dir()
    };
    let mut busiest: Vec<_> = changes.into_iter().filter(is_worth).collect();
    busiest.sort_unstable_by_key(|&(folder, count)| (Reverse(count), folder));
    // A prefix named like a folder at the top, now or lately, would capture real paths.
    let tops = files.iter().filter_map(|file| file.trim_start().split('/').next());
    let mut taken: FxHashSet<String> = tops.map(str::to_lowercase).collect();
    for entry in std::fs::read_dir(root).into_iter().flatten().flatten() {
        taken.insert(entry.file_name().to_string_lossy().to_lowercase());
    }
    let mut prefixes = Vec::new();
    for (folder, _) in busiest {
        if let Some(name) = names_for(folder).into_iter().find(|name| taken.insert(name.to_lowercase())) {
            prefixes.push((format!("{name}/"), format!("{folder}/")));
        }
    }
    prefixes
}

/// What a prefix for `folder` could be called, best first. An ordinary word would capture `client/server`.
fn names_for(folder: &str) -> Vec<String> {
    let mut names = Vec::new();
    for part in folder.rsplit('/').filter(|part| !matches!(*part, "src" | "lib" | "main" | "java")) {
        names.extend([part.to_owned(), abbreviation(part, 3), abbreviation(part, 4)]);
    }
    names.retain(|name| {
        name.len() > 2 && !is_ordinary(name) && Name::parse(&format!("{name}/"), "").is_some()
    });
    names
}

/// The first letter and the consonants after it: `srv` for `server`.
fn abbreviation(word: &str, length: usize) -> String {
    let word = word.to_lowercase();
    let mut letters = word.chars().filter(|c| c.is_alphabetic());
    let first = letters.next();
    first.into_iter().chain(letters.filter(|c| !"aeiou".contains(*c))).take(length).collect()
}
