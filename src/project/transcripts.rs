//! Streams transcripts and threads into a log. It only reads.

use super::lookup::{FileKind, is_inside, real_path};
use super::read::{ReadError, invalid_bytes_notice, open, read_file, read_stream};
use super::stamp::{Stamp, digest};
use crate::limits::{MESSAGE_BYTES, TRANSCRIPT_LINE_BYTES};
use crate::message::{Margin, Message, messages_in_markdown, messages_of};
use crate::paste::clean;
use crate::transcript::{Agent, Collector, Log, is_transcript_line};
use rustc_hash::FxHashSet;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

/// Bytes between two reports of progress.
const PROGRESS_STEP: u64 = 16 << 20;
const MAX_METADATA_BYTES: usize = 64 << 10;

pub fn is_transcript_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "jsonl")
}

/// The files of [`candidates_in`], less the links that lead out of the folder.
fn files_in(path: &Path) -> Vec<PathBuf> {
    let (mut files, _) = candidates_in(path);
    files.retain(|file| !leads_out(file, path));
    files
}

fn leads_out(file: &Path, folder: &Path) -> bool {
    file.is_symlink() && !is_inside(file, folder)
}

/// A folder's `*.jsonl` files or, if it has none, its threads. Then the threads that are left out, since they may be
/// saved logs or drafts of the same messages.
fn candidates_in(path: &Path) -> (Vec<PathBuf>, Vec<PathBuf>) {
    if !path.is_dir() {
        return (vec![path.to_owned()], Vec::new());
    }
    let entries =
        ignore::WalkBuilder::new(path).standard_filters(false).sort_by_file_path(Path::cmp).build().flatten();
    let files = entries
        .map(ignore::DirEntry::into_path)
        .filter(|path| path.is_file() && !path.ends_with("journal.jsonl"));
    let (transcripts, others): (Vec<_>, Vec<_>) = files.partition(|path| is_transcript_name(path));
    let threads = others.into_iter().filter(|path| FileKind::of(path) == Some(FileKind::Thread)).collect();
    if transcripts.is_empty() { (threads, Vec::new()) } else { (transcripts, threads) }
}

/// Whether `path` is a transcript, or a folder that has one.
pub fn holds_transcripts(path: &Path) -> bool {
    files_in(path).iter().any(|file| is_transcript_name(file))
}

/// A text that changes when a file under `paths` does.
pub fn log_stamp(paths: &[PathBuf]) -> String {
    let files = paths.iter().flat_map(|path| files_in(path));
    digest(&files.map(|file| (Stamp::of(&file), file)).collect::<Vec<_>>())
}

/// The messages under `paths`, and the files that could not be read. `-` is standard input.
/// `progress` is given the bytes read and the bytes in all.
pub fn read_log(
    paths: &[PathBuf],
    mut collector: Collector,
    mut progress: impl FnMut(u64, u64),
) -> (Log, Vec<String>) {
    let (files, notes) = files_to_read(paths);
    let total = files.iter().filter_map(|file| file.metadata().ok()).map(|metadata| metadata.len()).sum();
    let (mut from_threads, mut failures, mut done) = (Log::default(), Vec::new(), 0);
    let mut advance = |bytes: u64| {
        done += bytes;
        if done / PROGRESS_STEP > (done - bytes) / PROGRESS_STEP {
            progress(done, total);
        }
    };
    for file in &files {
        match read_one(file, files.len() > 1, &mut collector, &mut advance) {
            Ok(thread) => {
                from_threads.records.extend(thread.records);
                from_threads.warnings.extend(thread.warnings);
            }
            Err(cause) => failures.push(format!("cannot read {}: {cause}", file.display())),
        }
    }
    let mut log = collector.finish();
    log.warnings.extend(notes);
    log.records.extend(from_threads.records);
    log.warnings.extend(from_threads.warnings);
    // A thread without times keeps its own order.
    if log.records.iter().all(|record| record.at.is_some()) {
        log.records.sort_by_key(|record| record.at);
    }
    (log, failures)
}

/// Each file under `paths` once, and notes on what is left out.
pub(super) fn files_to_read(paths: &[PathBuf]) -> (Vec<PathBuf>, Vec<String>) {
    let (mut files, mut outside, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
    let mut left_out = Vec::new();
    for path in paths {
        let (candidates, threads) = candidates_in(path);
        left_out.extend(threads);
        for file in candidates {
            if leads_out(&file, path) {
                outside.push(file);
            } else if seen.insert(real_path(&file)) {
                files.push(file);
            }
        }
    }
    let mut notes = Vec::from_iter(
        files.is_empty().then(|| "No transcripts (*.jsonl) or threads (*.brv) were found.".to_owned()),
    );
    for link in outside.iter().filter(|link| !seen.contains(&real_path(link))) {
        notes.push(format!("{} leads out of its folder, and is read only when named.", link.display()));
    }
    left_out.retain(|thread| !seen.contains(&real_path(thread)));
    if let Some(first) = left_out.first() {
        notes.push(format!(
            "The folder has transcripts, so its {} left out. Name one to read it, as with {}.",
            if left_out.len() == 1 { "thread is" } else { "threads are" },
            first.display()
        ));
    }
    (files, notes)
}

/// Gives a transcript to the collector, or returns the messages of a thread.
fn read_one(
    file: &Path,
    is_one_of_several: bool,
    collector: &mut Collector,
    advance: &mut impl FnMut(u64),
) -> Result<Log, ReadError> {
    let mut source: Box<dyn Read> =
        if file == Path::new("-") { Box::new(std::io::stdin()) } else { Box::new(open(file)?) };
    let mut start = Vec::new();
    if !is_transcript_name(file) {
        source.by_ref().take(MESSAGE_BYTES as u64).read_to_end(&mut start)?;
    }
    let input = BufReader::with_capacity(1 << 18, start.as_slice().chain(source));
    if is_thread(file, &String::from_utf8_lossy(&start)) {
        return read_thread(file, input, is_one_of_several);
    }
    collector.start_file(agent_of(file));
    let (_, unfinished) = read_lines(input, collector, advance)?;
    collector.add_line(&unfinished);
    Ok(Log::default())
}

/// Unless its name says, a file is a thread if it does not start like JSON Lines.
fn is_thread(file: &Path, start: &str) -> bool {
    if is_transcript_name(file) {
        return false;
    }
    let start = start.trim_start_matches('\u{feff}').trim_ascii_start();
    FileKind::of(file) == Some(FileKind::Thread) || !start.starts_with('{') || is_pasted_call(start)
}

/// Whether `text` is one JSON object that holds a message, and is no line of a transcript.
fn is_pasted_call(text: &str) -> bool {
    if serde_json::from_str::<serde::de::IgnoredAny>(text).is_err() || is_transcript_line(text) {
        return false;
    }
    clean(&Message::parse(text, Margin::default())).is_some_and(|cleaned| cleaned.report.is_pasted())
}

fn read_thread(file: &Path, input: impl BufRead, is_one_of_several: bool) -> Result<Log, ReadError> {
    let (text, encoding) = read_stream(input)?;
    let fenced = (FileKind::of(file) == Some(FileKind::Markdown)).then(|| messages_in_markdown(&text));
    let places = fenced.filter(|places| !places.is_empty()).unwrap_or_else(|| messages_of(&text));
    let mut log = Log::of_thread(&text, &places, file);
    if is_one_of_several {
        log.warnings.iter_mut().for_each(|note| *note = format!("{}: {note}", file.display()));
    }
    let has_json = text.contains("\"type\":") && text.contains("\"message\":");
    if has_json && FileKind::of(file).is_none() && !is_pasted_call(&text) {
        log.warnings.push(format!(
            "{} was read as a thread, though it holds JSON. A transcript has one object on each line, and nothing else.",
            file.display()
        ));
    }
    log.warnings.extend(invalid_bytes_notice(file, &text, encoding));
    Ok(log)
}

/// Gives the whole lines to the collector. Returns their bytes, and the last line if it has no end yet.
pub(super) fn read_lines(
    mut input: impl BufRead,
    collector: &mut Collector,
    advance: &mut impl FnMut(u64),
) -> std::io::Result<(u64, Vec<u8>)> {
    let (mut line, mut total) = (Vec::new(), 0);
    loop {
        line.clear();
        let mut length = input.by_ref().take(TRANSCRIPT_LINE_BYTES as u64).read_until(b'\n', &mut line)?;
        if line.ends_with(b"\n") {
            collector.add_line(&line);
        } else if length == TRANSCRIPT_LINE_BYTES {
            length += input.skip_until(b'\n')?;
            collector.skip_broken_line();
        } else {
            return Ok((total, line));
        }
        advance(length as u64);
        total += length as u64;
    }
}

/// What a transcript's path tells of its agent.
pub(super) fn agent_of(file: &Path) -> Agent {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let is_session_id = name.len() == 36 && name.matches('-').count() == 4;
    let is_subagent = file.ancestors().any(|folder| folder.ends_with("subagents"));
    // Other lines name a subagent by its id alone.
    let name = name.strip_prefix("agent-").filter(|_| is_subagent).unwrap_or(&name);
    let title =
        read_file(&file.with_extension("meta.json"), MAX_METADATA_BYTES).ok().and_then(|(text, _)| {
            Some(serde_json::from_str::<serde_json::Value>(&text).ok()?["name"].as_str()?.to_owned())
        });
    Agent::new(
        file,
        name.chars().take(if is_session_id { 8 } else { usize::MAX }).collect(),
        is_subagent,
        title,
    )
}
