//! `check`: lints drafts and dictionaries.

mod fixing;

use super::findings::{Format, Row, print_findings, rows};
use super::terminal::{Failure, complain, is_stdin, note, read_input};
use super::{Exit, Project};
use crate::ide::{DocumentKind, Environment, Snapshot};
use crate::lint::{Settings, Severity, merged, too_large_document, unreadable_file};
use crate::project::{self, Batches, ReadError, SHARED_DICTIONARY, absolute, project_file, read_walked};
use crate::text::{LineIndex, counted, listed};
use fixing::{fix_dictionary, fix_thread};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files or folders; `-` is standard input
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Apply the fixes that cannot change meaning
    #[arg(long)]
    fix: bool,
    /// Compare dictionaries with this commit, and not with the last
    #[arg(long, value_name = "REV")]
    base: Option<String>,
}

/// What came of one file.
#[derive(Default)]
struct Outcome {
    /// None for a file that could not be read, and for Markdown that holds no thread.
    rows: Option<Vec<Row>>,
    failure: Option<Failure>,
    /// Why git could not give a dictionary's history.
    git_failure: Option<String>,
    /// That git could not tell which definitions are committed, or could not check claims.
    git_notices: Vec<String>,
}

#[derive(Default)]
struct Tally {
    checked: usize,
    findings: BTreeMap<Severity, usize>,
    failures: Vec<Failure>,
    /// The settings files whose problems are among the failures.
    faulty_settings: FxHashSet<PathBuf>,
    /// Those that are among the failures. One cause can stop the history of many files.
    git_failures: FxHashSet<String>,
    git_notices: BTreeSet<String>,
    checkouts: Vec<String>,
    /// The links that lead out of the folders.
    outside: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments, project: &mut Project) -> Result<Exit, Failure> {
    if arguments.fix && arguments.paths.iter().any(|path| is_stdin(path)) {
        return Err(Failure::new("--fix changes files, and cannot change standard input".to_owned()));
    }
    if let (Some(revision), Some(first)) = (&arguments.base, arguments.paths.first()) {
        project::resolve_revision(&absolute(first), revision).map_err(Failure::new)?;
    }
    let mut tally = Tally::default();
    let paths = gather(arguments, project, &mut tally);
    if arguments.fix {
        // Dictionaries come first, since the threads are read against them.
        for path in &paths {
            let fixed = fix_dictionary(path, arguments.base.as_deref(), &mut project.loader, &project.folder);
            tally.failures.extend(fixed.err());
        }
    }
    let (mut loader, project) = (std::mem::take(&mut project.loader), &*project);
    let named: FxHashSet<&Path> = arguments.paths.iter().map(PathBuf::as_path).collect();
    let check = |(path, environment)| {
        check(path, named.contains(path), environment, arguments, project)
            .unwrap_or_else(|failure| Outcome { failure: Some(failure), ..Outcome::default() })
    };
    let mut rows = Batches::new(&mut loader, &paths, &project.folder)
        .with_sources(&tally.outside)
        .flat_map(|batch| {
            batch
                .iter()
                .for_each(|(_, environment)| tally.add_settings(&environment.config.settings, project));
            let outcomes: Vec<Outcome> = match batch.len() {
                ..8 => batch.into_iter().map(check).collect(),
                _ => batch.into_par_iter().map(check).collect(),
            };
            outcomes.into_iter().flat_map(|outcome| tally.add(outcome)).collect::<Vec<_>>()
        })
        .fuse();
    print_findings(rows.by_ref(), arguments.format)?;
    // The fixes and the exit status do not depend on whether the output is read to its end.
    rows.for_each(drop);
    tally.failures.iter().for_each(complain);
    if tally.git_failures.is_empty() {
        tally.git_notices.iter().for_each(|notice| note(notice));
    }
    if !tally.checkouts.is_empty() && arguments.format == Format::Text {
        note(&format!("Other checkouts are checked only when named: {}.", listed(&tally.checkouts, "and")));
    }
    if !tally.outside.is_empty() {
        let links: Vec<String> = tally.outside.iter().map(|link| project.shown(link)).collect();
        note(&format!(
            "Links that lead out of the folder are followed only when named: {}.",
            listed(&links, "and")
        ));
    }
    if arguments.format == Format::Text && (tally.failures.is_empty() || tally.checked > 0) {
        note(&tally.summary());
    }
    Ok(match tally.findings.keys().max() {
        _ if !tally.failures.is_empty() => Exit::CouldNotRun,
        Some(Severity::Error | Severity::Warning) => Exit::Found,
        _ => Exit::Fine,
    })
}

/// Each file once. A file that is named is checked whatever it is called.
fn gather(arguments: &Arguments, project: &mut Project, tally: &mut Tally) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for path in &arguments.paths {
        if is_stdin(path) || !path.is_dir() {
            paths.push(path.clone());
            continue;
        }
        // A dictionary that was deleted outright is checked as an empty one.
        let shared = project_file(path, SHARED_DICTIONARY);
        if shared.symlink_metadata().is_err() {
            match project::history(&absolute(&shared), arguments.base.as_deref()) {
                Ok(history) if history.committed.definitions().is_empty() => {}
                Ok(_) => {
                    project.loader.buffers.set(&absolute(&shared), Some(""));
                    paths.push(shared);
                }
                Err(cause) => tally.add_git_failure(cause),
            }
        }
        let walked = project::walk(path);
        paths.extend(walked.files);
        tally.failures.extend(walked.errors.iter().map(|error| Failure::new(format!("cannot read {error}"))));
        let is_named =
            |found: &&PathBuf| arguments.paths.iter().any(|named| absolute(named) == absolute(found));
        tally.outside.extend(walked.outside.iter().filter(|found| !is_named(found)).cloned());
        tally.checkouts.extend(
            walked.checkouts.iter().filter(|found| !is_named(found)).map(|found| project.shown(found)),
        );
    }
    if arguments.paths.len() > 1 {
        let mut seen = FxHashSet::default();
        paths.retain(|path| seen.insert(absolute(path)));
    }
    paths
}

/// `is_named` is false for a file that was found in a folder.
fn check(
    path: &Path,
    is_named: bool,
    mut environment: Environment,
    arguments: &Arguments,
    project: &Project,
) -> Result<Outcome, Failure> {
    let is_markdown = matches!(environment.kind, DocumentKind::Markdown);
    let mut git_failure = None;
    let read = match &mut environment.kind {
        DocumentKind::Dictionary(file, history) => {
            match project::history(&absolute(path), arguments.base.as_deref()) {
                Ok(found) => *history = Some(Arc::new(found)),
                Err(cause) => git_failure = Some(cause),
            }
            Ok((String::new(), file.encoding))
        }
        DocumentKind::Thread | DocumentKind::Draft(_) | DocumentKind::Markdown if !is_named => {
            read_walked(path)
        }
        _ => read_input(path),
    };
    let outcome = |file: &Snapshot, findings| Outcome {
        rows: Some(rows(path, file, findings, project)),
        ..Outcome::default()
    };
    let unread = |findings| Ok(outcome(&Snapshot::new(String::new(), Environment::default()), findings));
    let mut file = match read {
        Ok(read) => Snapshot::of_file(read, environment),
        Err(ReadError::Content(_) | ReadError::TooLarge(_)) if is_markdown && !is_named => {
            return Ok(Outcome::default());
        }
        Err(ReadError::TooLarge(_)) => return unread(too_large_document(environment.context())),
        Err(ReadError::Content(cause)) => return unread(unreadable_file(cause, environment.context())),
        Err(cause) => return Err(Failure::reading(path, &cause)),
    };
    let mut messages = file.environment.messages(&file.text);
    if is_markdown && messages.is_empty() {
        return Ok(Outcome::default());
    }
    let mut findings = file.findings_in(&messages);
    let mut failure = None;
    if arguments.fix && !findings.is_empty() {
        match fix_thread(path, &mut file) {
            Ok(true) => {
                messages = file.environment.messages(&file.text);
                findings = file.findings_in(&messages);
            }
            Ok(false) => {}
            Err(cause) => failure = Some(cause),
        }
    }
    let (claims, unchecked) = project.claims.findings(&file, &messages, &mut Default::default());
    let findings = merged(findings, &claims, file.environment.context());
    let git_notices = git_notice(&file.environment).into_iter().chain(unchecked).collect();
    Ok(Outcome { failure, git_failure, git_notices, ..outcome(&file, findings) })
}

/// Without git a dictionary has no history, which is no failure but must be said.
fn git_notice(environment: &Environment) -> Option<String> {
    let dictionary = &environment.config.dictionary;
    if let DocumentKind::Dictionary(_, Some(history)) = &environment.kind
        && history.committed.definitions().is_empty()
    {
        dictionary.versions.as_ref()?.committed().as_ref().err()?;
    }
    dictionary.git_notice()
}

impl Tally {
    /// Counts a file, and gives its rows back.
    fn add(&mut self, outcome: Outcome) -> Vec<Row> {
        self.checked += usize::from(outcome.rows.is_some());
        self.failures.extend(outcome.failure);
        if let Some(cause) = outcome.git_failure {
            self.add_git_failure(cause);
        }
        self.git_notices.extend(outcome.git_notices);
        let rows = outcome.rows.unwrap_or_default();
        rows.iter().for_each(|row| *self.findings.entry(row.level).or_default() += 1);
        rows
    }

    fn add_git_failure(&mut self, cause: String) {
        if self.git_failures.insert(cause.clone()) {
            self.failures.push(Failure::new(cause));
        }
    }

    fn add_settings(&mut self, settings: &Settings, project: &Project) {
        let Some(path) = settings.path.as_ref().filter(|_| !settings.problems.is_empty()) else { return };
        if self.faulty_settings.insert(path.clone()) {
            let (path, index) = (project.shown(path), LineIndex::new(&settings.text));
            self.failures.extend(settings.problems.iter().map(|(span, problem)| {
                Failure::new(format!("{path}:{}: {problem}", index.line_of(span.start) + 1))
            }));
        }
    }

    fn summary(&self) -> String {
        let noun = |kind: Severity| if kind == Severity::Info { "note" } else { kind.name() };
        let found: Vec<String> =
            self.findings.iter().rev().map(|(&kind, &count)| counted(count, noun(kind))).collect();
        match (self.checked, found.is_empty()) {
            (0, _) => "No threads (*.brv) or dictionaries (.brevity/DICT.md) were found.".to_owned(),
            (files, true) if !self.git_failures.is_empty() => {
                format!("Checked {}, but not against git's history.", counted(files, "file"))
            }
            (files, true) => format!("Checked {}: nothing to report.", counted(files, "file")),
            (files, false) => format!("Checked {}: {}.", counted(files, "file"), found.join(", ")),
        }
    }
}
