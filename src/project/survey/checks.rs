//! Finds the jobs of GitHub Actions and GitLab CI that check a change.

use crate::limits::DICTIONARY_BYTES;
use crate::project::lookup::is_inside;
use crate::project::read::read_file;
use crate::text::cut;
use std::path::{Path, PathBuf};
use yaml_rust2::parser::{Event, Parser};

/// A job with one of these in its name checks the code, whatever else the name says.
const SURE_WORDS: &str = "test tests testing unit unittest e2e lint lints linter linters linting typecheck \
    clippy rustfmt eslint tsc pytest tox nox mypy ruff flake8 pylint rspec rubocop jest vitest phpunit ctest shellcheck";
const LIKELY_WORDS: &str =
    "ci check checks build compile verify validate vet fmt format style integration coverage analyze audit";
/// What bots and releases do.
const CHORE_WORDS: &str = "announce approve assign automerge autofix backport bot bump cla claude cleanup close \
    comment dco dependabot deploy greet greeting greetings label labeler labeller labels merge mirror notify pages \
    preview publish release renovate stale sync triage upload welcome";

/// In the order in which they are proposed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    Sure,
    Likely,
}

struct Job {
    id: String,
    name: String,
    /// The commands that it runs.
    commands: String,
    /// What its workflow or stage is called.
    group: String,
}

/// The name and meaning of each check, tests and linters first.
pub fn checks(root: &Path) -> Vec<(String, String)> {
    let read = |path: &Path| {
        if !is_inside(path, root) {
            return Vec::new();
        }
        read_file(path, DICTIONARY_BYTES).map(|(text, _)| outline(&text)).unwrap_or_default()
    };
    let mut jobs = Vec::new();
    for path in workflows(root) {
        jobs.extend(github_jobs(&read(&path), &path.file_stem().unwrap_or_default().to_string_lossy()));
    }
    jobs.extend(gitlab_jobs(&read(&root.join(".gitlab-ci.yml"))));
    jobs.retain(|job| job.id.len() > 1 && !job.id.contains(['/', '.', ' ']) && job.evidence().is_some());
    // These would end the quote round the name.
    jobs.retain(|job| !job.name.contains(['«', '»']));
    jobs.sort_by_cached_key(Job::evidence);
    jobs.into_iter().map(|job| (format!("ck.{}", job.id), format!("CI check «{}»", job.name))).collect()
}

impl Job {
    fn new(id: &str, group: &str) -> Self {
        Self { id: id.to_owned(), name: id.to_owned(), commands: String::new(), group: group.to_owned() }
    }

    /// None for a job that is a chore, or shows no sign of checking anything.
    fn evidence(&self) -> Option<Evidence> {
        let title = format!("{} {}", self.id, self.name);
        let says_check = |text: &str| has_any(text, SURE_WORDS) || has_any(text, LIKELY_WORDS);
        if has_any(&title, SURE_WORDS) {
            return Some(Evidence::Sure);
        }
        if has_any(&title, CHORE_WORDS) || (has_any(&self.group, CHORE_WORDS) && !says_check(&self.group)) {
            return None;
        }
        if has_any(&self.commands, SURE_WORDS) {
            return Some(Evidence::Sure);
        }
        let is_likely = says_check(&title) || says_check(&self.commands) || has_any(&self.group, SURE_WORDS);
        is_likely.then_some(Evidence::Likely)
    }
}

fn has_any(text: &str, wanted: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphanumeric());
    words.any(|word| wanted.split(' ').any(|known| known.eq_ignore_ascii_case(word)))
}

fn workflows(root: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(root.join(".github/workflows")).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "yml" || ending == "yaml"));
    paths.sort();
    paths
}

/// None of them, unless the workflow runs for pull requests or branches. Bots use `pull_request_target`.
fn github_jobs(entries: &[Vec<String>], file_stem: &str) -> Vec<Job> {
    let has = |wanted: &[&str]| entries.iter().any(|entry| entry.iter().take(wanted.len()).eq(wanted));
    let is_for_tags = has(&["on", "push", "tags"]) && !has(&["on", "push", "branches"]);
    let is_for_changes = has(&["on", "pull_request"]) || (has(&["on", "push"]) && !is_for_tags);
    if !is_for_changes {
        return Vec::new();
    }
    let title = entries.iter().find(|entry| entry.len() == 2 && entry[0] == "name");
    let group = title.map_or(file_stem, |entry| &entry[1]);
    let mut jobs: Vec<Job> = Vec::new();
    for entry in entries {
        let keys: Vec<&str> = entry.iter().map(String::as_str).collect();
        match (&keys[..], jobs.last_mut()) {
            (["jobs", id], _) => jobs.push(Job::new(id, group)),
            (["jobs", _, "name", name], Some(job)) if !name.contains("${{") => job.name = (*name).to_owned(),
            (["jobs", _, "steps", "run", command], Some(job)) => job.commands.extend([" ", command]),
            _ => {}
        }
    }
    jobs
}

fn gitlab_jobs(entries: &[Vec<String>]) -> Vec<Job> {
    let mut jobs = Vec::new();
    for block in entries.chunk_by(|a, b| a.first() == b.first()) {
        let Some(id) = block[0].first() else { continue };
        let mut job = Job::new(id, "");
        for entry in block {
            match &entry[..] {
                [_, key, stage] if key == "stage" => job.group.clone_from(stage),
                [_, key, command] if key == "script" => job.commands.extend([" ", command]),
                _ => {}
            }
        }
        if !job.commands.is_empty() {
            jobs.push(job);
        }
    }
    jobs
}

/// Each key and value in the top levels of a YAML file, after the keys that lead to it. Anchors are not expanded.
fn outline(yaml: &str) -> Vec<Vec<String>> {
    // For each open collection: whether it is a mapping, and the key whose value is being read.
    let mut open: Vec<(bool, Option<String>)> = Vec::new();
    let (mut parser, mut found) = (Parser::new_from_str(yaml), Vec::new());
    while let Ok((event, _)) = parser.next_token() {
        if let (Event::Scalar(text, ..), ..=5) = (&event, open.len()) {
            found.push(open.iter().filter_map(|(_, key)| key.clone()).chain([text.clone()]).collect());
        }
        let scalar = match event {
            Event::StreamEnd => break,
            Event::MappingStart(..) | Event::SequenceStart(..) => {
                open.push((matches!(event, Event::MappingStart(..)), None));
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => open.pop().map(|_| String::new()),
            Event::Scalar(text, ..) => Some(cut(&text, 200).into_owned()),
            Event::Alias(_) => Some(String::new()),
            _ => continue,
        };
        if let Some((true, key)) = open.last_mut() {
            *key = if key.is_some() { None } else { scalar };
        }
    }
    found
}
