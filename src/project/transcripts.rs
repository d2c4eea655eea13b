//! Finds transcripts and streams them. It only reads.

use super::lookup::{FileKind, real_path};
use super::read::{ReadError, invalid_bytes_notice, open, read_stream};
use crate::limits::TRANSCRIPT_LINE_BYTES;
use crate::transcript::{Collector, Log, Record};
use rustc_hash::FxHashSet;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

/// Bytes between two reports of progress.
const PROGRESS_STEP: u64 = 16 << 20;

/// The folders in which Claude Code keeps the transcripts of sessions started in `projects`.
pub fn transcript_folders(projects: &[&Path]) -> Result<Vec<PathBuf>, String> {
    let configured =
        std::env::var_os("CLAUDE_CONFIG_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let all = configured
        .or_else(|| Some(std::env::home_dir()?.join(".claude")))
        .ok_or("there is no home folder to look for transcripts in")?
        .join("projects");
    let encode = |project: &Path| -> String {
        let units = project.to_string_lossy().encode_utf16().collect::<Vec<_>>();
        units
            .into_iter()
            .map(|unit| u8::try_from(unit).ok().filter(u8::is_ascii_alphanumeric).map_or('-', char::from))
            .collect()
    };
    let names: Vec<String> =
        projects.iter().flat_map(|project| [encode(project), encode(&real_path(project))]).collect();
    let is_ours = |folder: &PathBuf| {
        let own = folder.file_name().unwrap_or_default().to_string_lossy();
        names
            .iter()
            .filter_map(|name| own.strip_prefix(name))
            .any(|rest| rest.is_empty() || rest.starts_with("--claude-worktrees-"))
    };
    let found: Vec<PathBuf> = std::fs::read_dir(&all)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .filter(is_ours)
        .collect();
    match names.first().filter(|_| found.is_empty()) {
        Some(name) => {
            Err(format!("this project has no transcripts: there is no {}", all.join(name).display()))
        }
        None => Ok(found),
    }
}

fn is_transcript_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "jsonl")
}

/// A folder's `*.jsonl` files or, if it has none, its threads.
fn files_in(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    let entries =
        ignore::WalkBuilder::new(path).standard_filters(false).sort_by_file_path(Path::cmp).build().flatten();
    let files = entries.map(ignore::DirEntry::into_path).filter(|path| path.is_file());
    let (transcripts, others): (Vec<_>, Vec<_>) = files.partition(|path| is_transcript_name(path));
    if transcripts.is_empty() {
        others.into_iter().filter(|path| FileKind::of(path) == Some(FileKind::Thread)).collect()
    } else {
        transcripts
    }
}

/// The messages under `paths`, and the files that could not be read. `-` is standard input.
/// `progress` is given the bytes read and the bytes in all.
pub fn read_log(paths: &[PathBuf], mut progress: impl FnMut(u64, u64)) -> (Log, Vec<String>) {
    let mut seen = FxHashSet::default();
    let files: Vec<PathBuf> =
        paths.iter().flat_map(|path| files_in(path)).filter(|file| seen.insert(real_path(file))).collect();
    let total = files.iter().filter_map(|file| file.metadata().ok()).map(|metadata| metadata.len()).sum();
    let (mut collector, mut from_threads, mut failures, mut done) =
        (Collector::default(), Log::default(), Vec::new(), 0);
    let mut advance = |bytes: u64| {
        done += bytes;
        if done / PROGRESS_STEP > (done - bytes) / PROGRESS_STEP {
            progress(done, total);
        }
    };
    for file in &files {
        let outcome = read_one(file, &mut collector, &mut from_threads, &mut advance);
        failures.extend(outcome.err().map(|cause| format!("cannot read {}: {cause}", file.display())));
    }
    let mut log = collector.finish();
    log.warnings.extend(
        files.is_empty().then(|| "No transcripts (*.jsonl) or threads (*.brv) were found.".to_owned()),
    );
    log.records.extend(from_threads.records);
    log.warnings.extend(from_threads.warnings);
    // A thread without times keeps its own order.
    if log.records.iter().all(|record| record.at.is_some()) {
        log.records.sort_by_key(|record| record.at);
    }
    (log, failures)
}

/// A file that is neither named nor starts like JSON Lines is a thread.
fn read_one(
    file: &Path,
    collector: &mut Collector,
    from_threads: &mut Log,
    advance: &mut impl FnMut(u64),
) -> Result<(), ReadError> {
    let source: Box<dyn Read> =
        if file == Path::new("-") { Box::new(std::io::stdin()) } else { Box::new(open(file)?) };
    let mut input = BufReader::with_capacity(1 << 18, source);
    let start = input.fill_buf()?;
    let is_json =
        start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).trim_ascii_start().starts_with(b"{");
    if !is_transcript_name(file) && (!is_json || FileKind::of(file) == Some(FileKind::Thread)) {
        let (text, encoding) = read_stream(input)?;
        from_threads.records.extend(Record::all_in(&text));
        from_threads.warnings.extend(invalid_bytes_notice(file, &text, encoding));
        return Ok(());
    }
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let is_session_id = name.len() == 36 && name.matches('-').count() == 4;
    let is_subagent = file.ancestors().any(|folder| folder.ends_with("subagents"));
    // Other lines name a subagent by its id alone.
    let name = name.strip_prefix("agent-").filter(|_| is_subagent).unwrap_or(&name);
    collector
        .start_file(name.chars().take(if is_session_id { 8 } else { usize::MAX }).collect(), is_subagent);
    let mut line = Vec::new();
    while input.by_ref().take(TRANSCRIPT_LINE_BYTES as u64).read_until(b'\n', &mut line)? > 0 {
        advance(line.len() as u64);
        if line.len() == TRANSCRIPT_LINE_BYTES && !line.ends_with(b"\n") {
            advance(input.skip_until(b'\n')? as u64);
            collector.skip_broken_line();
        } else {
            collector.add_line(&line);
        }
        line.clear();
    }
    Ok(())
}
