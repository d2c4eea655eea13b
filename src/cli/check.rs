//! `check`: lints drafts and dictionaries.

use super::findings::{CheckedFile, Format, print_findings};
use super::terminal::{Failure, complain, is_stdin, note, read_input};
use super::{Project, Status};
use crate::dictionary::{Dictionary, DictionaryFile};
use crate::lint::{Context, Severity, lint_dictionary, lint_threads, unreadable_file};
use crate::project::{ReadError, absolute, is_thread_name, today, walk};
use crate::text::{Span, counted};
use jiff::civil::Date;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files or folders; `-` is standard input
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// A file to check, with what it is checked against.
struct Job {
    path: PathBuf,
    shown: String,
    dictionary: Arc<Dictionary>,
    /// Set if the file is itself a dictionary, and has loaded.
    own_file: Option<Arc<DictionaryFile>>,
}

pub fn run(arguments: &Arguments, project: &mut Project) -> Result<Status, Failure> {
    let (paths, mut failures) = gather(&arguments.paths);
    let (jobs, today) = (plan(paths, project), today());
    let outcomes: Vec<_> = match jobs.as_slice() {
        [only] => vec![check(only, today)],
        _ => jobs.par_iter().map(|job| check(job, today)).collect(),
    };
    let mut files = Vec::new();
    for outcome in outcomes {
        outcome.map(|file| files.push(file)).unwrap_or_else(|failure| failures.push(failure));
    }
    print_findings(&files, arguments.format, project)?;
    failures.iter().for_each(complain);
    let severities: Vec<Severity> =
        files.iter().flat_map(|file| &file.findings).map(|finding| finding.severity).collect();
    if arguments.format == Format::Text && (failures.is_empty() || !files.is_empty()) {
        note(&summary(files.len(), &severities));
    }
    Ok(match severities.iter().max() {
        _ if !failures.is_empty() => Status::CouldNotRun,
        Some(Severity::Error | Severity::Warning) => Status::Found,
        _ => Status::Fine,
    })
}

/// Each file once. A file that is named is checked whatever it is called.
fn gather(named: &[PathBuf]) -> (Vec<PathBuf>, Vec<Failure>) {
    let (mut paths, mut failures) = (Vec::new(), Vec::new());
    for path in named {
        if !is_stdin(path) && path.is_dir() {
            let (found, errors) = walk(path);
            paths.extend(found);
            failures.extend(errors.into_iter().map(|error| Failure::new(format!("cannot read {error}"))));
        } else {
            paths.push(path.clone());
        }
    }
    if named.len() > 1 {
        let mut seen = FxHashSet::default();
        paths.retain(|path| seen.insert(absolute(path)));
    }
    (paths, failures)
}

fn plan(paths: Vec<PathBuf>, project: &mut Project) -> Vec<Job> {
    let mut by_folder: FxHashMap<PathBuf, Arc<Dictionary>> = FxHashMap::default();
    let job = |path: PathBuf| {
        let (own_file, dictionary) = if is_stdin(&path) {
            (None, project.dictionary_for(None))
        } else if !is_thread_name(&path) && project.dictionaries.is_dictionary(&absolute(&path)) {
            project.dictionaries.for_dictionary(&absolute(&path), &project.folder)
        } else {
            let folder = path.parent().unwrap_or(Path::new("")).to_owned();
            (None, Arc::clone(by_folder.entry(folder).or_insert_with(|| project.dictionary_for(Some(&path)))))
        };
        Job { shown: project.shown(&path), path, dictionary, own_file }
    };
    paths.into_iter().map(job).collect()
}

fn check(job: &Job, today: Date) -> Result<CheckedFile, Failure> {
    let context = Context { dictionary: &job.dictionary, today };
    let (text, findings) = match &job.own_file {
        Some(file) => (file.text.clone(), lint_dictionary(file, context)),
        None => match read_input(&job.path) {
            Ok((text, encoding)) => {
                let is_markdown = job.path.extension().is_some_and(|extension| extension == "md");
                let threads = if is_markdown { Vec::new() } else { vec![Span::whole(&text)] };
                let findings = lint_threads(&text, &threads, encoding, context);
                (if findings.is_empty() { String::new() } else { text }, findings)
            }
            Err(ReadError::Content(cause)) => (String::new(), vec![unreadable_file(cause)]),
            Err(cause) => return Err(Failure::reading(&job.path, &cause)),
        },
    };
    Ok(CheckedFile { path: job.shown.clone(), text, findings, dictionary: Arc::clone(&job.dictionary) })
}

fn summary(files: usize, severities: &[Severity]) -> String {
    let kinds = [
        (Severity::Error, "error"),
        (Severity::Warning, "warning"),
        (Severity::Info, "note"),
        (Severity::Hint, "hint"),
    ];
    let counts =
        kinds.map(|(kind, noun)| (severities.iter().filter(|&&severity| severity == kind).count(), noun));
    let found: Vec<String> =
        counts.iter().filter(|(count, _)| *count > 0).map(|&(count, noun)| counted(count, noun)).collect();
    match (files, found.is_empty()) {
        (0, _) => "No threads (*.brv) or dictionaries (.brevity/DICT.md) were found.".to_owned(),
        (_, true) => format!("Checked {}: nothing to report.", counted(files, "file")),
        (_, false) => format!("Checked {}: {}.", counted(files, "file"), found.join(", ")),
    }
}
