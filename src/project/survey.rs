//! Proposes a first dictionary from what a repository shows: its base branch, its busy folders and its checks.

use super::git::fields;
use super::read::read_file;
use crate::dictionary::Name;
use crate::limits::DICTIONARY_BYTES;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::path::Path;
use yaml_rust2::parser::{Event, Parser};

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

pub fn first_dictionary(root: &Path) -> String {
    let base = base_branch(root);
    let lines =
        base.iter().map(|branch| format!("base = {branch}")).chain(prefixes(root)).chain(checks(root));
    let conflict = if base.is_some() { "no conflict with base" } else { "no merge conflict" };
    let ready =
        format!("R.ready = branch pushed; all checks succeeded; {conflict}; merging is left to the owner");
    lines.chain([ready]).fold(INTRODUCTION.to_owned(), |text, line| text + &line + "\n")
}

/// The remote's default branch, or else a local one with a usual name, or else the current one.
fn base_branch(root: &Path) -> Option<String> {
    let named = |reference| fields(root, &["symbolic-ref", "--quiet", "--short", reference]).pop();
    let local = || {
        let branches = fields(root, &["for-each-ref", "--format=%(refname:short)", "refs/heads"]);
        ["main", "master", "trunk", "develop"]
            .into_iter()
            .map(str::to_owned)
            .find(|name| branches.contains(name))
    };
    let remote =
        named("refs/remotes/origin/HEAD").and_then(|name| Some(name.strip_prefix("origin/")?.to_owned()));
    remote.or_else(local).or_else(|| named("HEAD")).filter(|name| is_plain(name))
}

fn is_plain(path: &str) -> bool {
    path.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c))
}

/// The folders whose own files changed most in recent commits.
fn prefixes(root: &Path) -> Vec<String> {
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
    let mut taken = FxHashSet::default();
    let line = |(folder, _): (&str, usize)| {
        // A prefix named like a folder at the top would capture real paths.
        let names = folder.rsplit('/').filter(|name| !matches!(*name, "src" | "lib" | "main" | "java"));
        let mut free =
            names.filter(|name| !root.join(name).exists() && Name::parse(&format!("{name}/"), "").is_some());
        Some(format!("{}/ = {folder}/", free.find(|name| taken.insert((*name).to_owned()))?))
    };
    busiest.into_iter().filter_map(line).take(MAX_PREFIXES).collect()
}

/// The jobs of GitHub's workflows that run for pull requests or pushes, and GitLab's jobs.
fn checks(root: &Path) -> Vec<String> {
    let mut paths: Vec<_> = std::fs::read_dir(root.join(".github/workflows"))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "yml" || ending == "yaml"));
    paths.sort();
    let mut jobs: Vec<(String, String)> = Vec::new();
    for (text, _) in paths
        .into_iter()
        .chain([root.join(".gitlab-ci.yml")])
        .filter_map(|path| read_file(&path, DICTIONARY_BYTES).ok())
    {
        let entries = outline(&text);
        let has = |wanted: &[&str]| entries.iter().any(|entry| entry.iter().take(wanted.len()).eq(wanted));
        let is_check = has(&["on", "pull_request"])
            || has(&["on", "pull_request_target"])
            || (has(&["on", "push"]) && !has(&["on", "push", "tags"]));
        for entry in &entries {
            match &entry.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                ["jobs", id] if is_check => jobs.push(((*id).to_owned(), (*id).to_owned())),
                ["jobs", _, "name", name] if is_check && !name.contains("${{") => {
                    jobs.last_mut().into_iter().for_each(|job| job.1 = (*name).to_owned())
                }
                [id, "script"] if !id.starts_with('.') => jobs.push(((*id).to_owned(), (*id).to_owned())),
                _ => {}
            }
        }
    }
    let mut taken = FxHashSet::default();
    jobs.retain(|(id, name)| {
        is_plain(id)
            && !id.contains(['/', '.'])
            && id.len() > 1
            && !name.contains(['«', '»', '\n', '\r'])
            && taken.insert(id.clone())
    });
    jobs.iter().take(MAX_CHECKS).map(|(id, name)| format!("ck.{id} = CI check «{name}»")).collect()
}

/// Each key and value in the top levels of a YAML file, after the keys that lead to it. Anchors are not expanded.
fn outline(yaml: &str) -> Vec<Vec<String>> {
    // For each open collection: whether it is a mapping, and the key whose value is being read.
    let mut open: Vec<(bool, Option<String>)> = Vec::new();
    let (mut parser, mut found) = (Parser::new_from_str(yaml), Vec::new());
    while let Ok((event, _)) = parser.next_token() {
        if let (Event::Scalar(text, ..), ..=3) = (&event, open.len()) {
            found.push(open.iter().filter_map(|(_, key)| key.clone()).chain([text.clone()]).collect());
        }
        let scalar = match event {
            Event::StreamEnd => break,
            Event::MappingStart(..) | Event::SequenceStart(..) => {
                open.push((matches!(event, Event::MappingStart(..)), None));
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => open.pop().map(|_| String::new()),
            Event::Scalar(text, ..) => Some(crate::text::cut(&text, 200).into_owned()),
            Event::Alias(_) => Some(String::new()),
            _ => continue,
        };
        if let Some((true, key)) = open.last_mut() {
            *key = if key.is_some() { None } else { scalar };
        }
    }
    found
}
