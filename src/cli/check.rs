//! `check`: lints drafts and dictionaries.

use super::findings::{CheckedFile, Format, print_findings};
use super::terminal::{Failure, complain, is_stdin, note, read_input};
use super::{Project, Status};
use crate::ide::{DocumentKind, Environment, Snapshot};
use crate::lint::{Finding, Severity, too_large_document, unreadable_file};
use crate::project::{self, ReadError, SHARED_DICTIONARY, absolute, project_file, read_walked};
use crate::text::{Encoding, LineIndex, apply, counted};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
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

enum Outcome {
    /// Markdown that holds no thread.
    Skipped,
    Clean,
    Found(Box<CheckedFile>),
}

pub fn run(arguments: &Arguments, project: &mut Project) -> Result<Status, Failure> {
    if arguments.fix && arguments.paths.iter().any(|path| is_stdin(path)) {
        return Err(Failure::new("--fix changes files, and cannot change standard input".to_owned()));
    }
    if let (Some(revision), Some(first)) = (&arguments.base, arguments.paths.first()) {
        project::resolve_revision(&absolute(first), revision).map_err(Failure::new)?;
    }
    let (paths, mut failures) = gather(arguments, project);
    let mut jobs = project.loader.environments(paths, &project.folder);
    project.loader.add_sources(&mut jobs, &project.folder);
    failures.extend(settings_failures(&jobs, project));
    let named: FxHashSet<&Path> = arguments.paths.iter().map(PathBuf::as_path).collect();
    let check = |(path, environment): &(PathBuf, Environment)| {
        check(path, named.contains(path.as_path()), environment, arguments, project)
    };
    let outcomes: Vec<_> =
        if jobs.len() < 8 { jobs.iter().map(check).collect() } else { jobs.par_iter().map(check).collect() };
    let (mut files, mut checked) = (Vec::new(), 0);
    for outcome in outcomes {
        checked += usize::from(matches!(outcome, Ok(Outcome::Clean | Outcome::Found(_))));
        match outcome {
            Ok(Outcome::Found(file)) => files.push(*file),
            Ok(Outcome::Clean | Outcome::Skipped) => {}
            Err(failure) => failures.push(failure),
        }
    }
    print_findings(&files, arguments.format, project)?;
    failures.iter().for_each(complain);
    let severities: Vec<Severity> =
        files.iter().flat_map(|file| &file.findings).map(|finding| finding.severity).collect();
    if arguments.format == Format::Text && (failures.is_empty() || checked > 0) {
        note(&summary(checked, &severities));
    }
    Ok(match severities.iter().max() {
        _ if !failures.is_empty() => Status::CouldNotRun,
        Some(Severity::Error | Severity::Warning) => Status::Found,
        _ => Status::Fine,
    })
}

/// Each file once. A file that is named is checked whatever it is called.
fn gather(arguments: &Arguments, project: &mut Project) -> (Vec<PathBuf>, Vec<Failure>) {
    let (mut paths, mut failures) = (Vec::new(), Vec::new());
    for path in &arguments.paths {
        if is_stdin(path) || !path.is_dir() {
            paths.push(path.clone());
            continue;
        }
        // A dictionary that was deleted outright is checked as an empty one.
        let shared = project_file(path, SHARED_DICTIONARY);
        let was_committed = || {
            project::history(&absolute(&shared), arguments.base.as_deref())
                .is_ok_and(|found| !found.committed.definitions().is_empty())
        };
        if shared.symlink_metadata().is_err() && was_committed() {
            project.loader.buffers.set(&absolute(&shared), Some(""));
            paths.push(shared);
        }
        let (found, errors) = project::walk(path);
        paths.extend(found);
        failures.extend(errors.into_iter().map(|error| Failure::new(format!("cannot read {error}"))));
    }
    if arguments.paths.len() > 1 {
        let mut seen = FxHashSet::default();
        paths.retain(|path| seen.insert(absolute(path)));
    }
    (paths, failures)
}

fn settings_failures(jobs: &[(PathBuf, Environment)], project: &Project) -> Vec<Failure> {
    let mut seen = FxHashSet::default();
    let mut failures = Vec::new();
    for settings in jobs
        .iter()
        .map(|(_, environment)| &environment.config.settings)
        .filter(|settings| seen.insert(Arc::as_ptr(settings)))
    {
        let (path, index) = (
            project.shown(settings.path.as_deref().unwrap_or(Path::new(""))),
            LineIndex::new(&settings.text),
        );
        let problems = settings.problems.iter();
        failures.extend(problems.map(|(span, problem)| {
            Failure::new(format!("{path}:{}: {problem}", index.line_of(span.start) + 1))
        }));
    }
    failures
}

/// `is_named` is false for a file that was found in a folder.
fn check(
    path: &Path,
    is_named: bool,
    environment: &Environment,
    arguments: &Arguments,
    project: &Project,
) -> Result<Outcome, Failure> {
    let (is_markdown, mut environment) =
        (matches!(environment.kind, DocumentKind::Markdown), environment.clone());
    let read = match &mut environment.kind {
        DocumentKind::Dictionary(file, history) => {
            *history = Some(Arc::new(
                project::history(&absolute(path), arguments.base.as_deref()).map_err(Failure::new)?,
            ));
            Ok((String::new(), file.encoding))
        }
        DocumentKind::Thread | DocumentKind::Draft(_) | DocumentKind::Markdown if !is_named => {
            read_walked(path)
        }
        _ => read_input(path),
    };
    let outcome = |text, findings: Vec<Finding>, environment| match findings.is_empty() {
        true => Outcome::Clean,
        false => {
            Outcome::Found(Box::new(CheckedFile { path: project.shown(path), text, findings, environment }))
        }
    };
    let (text, encoding) = match read {
        Ok(read) => read,
        Err(ReadError::Content(_) | ReadError::TooLarge(_)) if is_markdown && !is_named => {
            return Ok(Outcome::Skipped);
        }
        Err(ReadError::TooLarge(_)) => {
            return Ok(outcome(String::new(), too_large_document(environment.context()), environment));
        }
        Err(ReadError::Content(cause)) => {
            return Ok(outcome(String::new(), unreadable_file(cause, environment.context()), environment));
        }
        Err(cause) => return Err(Failure::reading(path, &cause)),
    };
    let mut snapshot = Snapshot::new(text, environment);
    let messages = snapshot.environment.messages(&snapshot.text);
    if is_markdown && messages.is_empty() {
        return Ok(Outcome::Skipped);
    }
    let mut findings = snapshot.findings_in(&messages, encoding);
    if arguments.fix && fix(path, &mut snapshot, &findings, encoding)? {
        findings = snapshot.findings(encoding);
    }
    Ok(outcome(snapshot.text, findings, snapshot.environment))
}

/// Applies the safe fixes to the file and to `snapshot`. Returns whether there were any.
fn fix(
    path: &Path,
    snapshot: &mut Snapshot,
    findings: &[Finding],
    encoding: Encoding,
) -> Result<bool, Failure> {
    let safe: Vec<_> =
        findings.iter().filter_map(|finding| finding.fixes.iter().find(|fix| fix.is_safe)).collect();
    if safe.is_empty() {
        return Ok(false);
    }
    snapshot.text = apply(&snapshot.text, safe.iter().flat_map(|fix| fix.edits.clone()).collect());
    let written = project::replace_file(path, &encoding.encode(&snapshot.text));
    written.map_err(|cause| {
        Failure::new(format!("cannot write {}: {}", path.display(), ReadError::from(cause)))
    })?;
    note(&format!("Fixed {} in {}.", counted(safe.len(), "finding"), path.display()));
    Ok(true)
}

fn summary(files: usize, severities: &[Severity]) -> String {
    let counts =
        Severity::ALL.map(|kind| (severities.iter().filter(|&&severity| severity == kind).count(), kind));
    let noun = |kind: Severity| if kind == Severity::Info { "note" } else { kind.name() };
    let found: Vec<String> = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|&(count, kind)| counted(count, noun(kind)))
        .collect();
    match (files, found.is_empty()) {
        (0, _) => "No threads (*.brv) or dictionaries (.brevity/DICT.md) were found.".to_owned(),
        (_, true) => format!("Checked {}: nothing to report.", counted(files, "file")),
        (_, false) => format!("Checked {}: {}.", counted(files, "file"), found.join(", ")),
    }
}
