//! Follows transcripts as they grow, and reads only the lines that were added.

use super::read::open;
use super::stamp::Stamp;
use super::transcripts::{agent_of, files_to_read, is_transcript_name, read_lines, read_log};
use crate::transcript::{Agent, Collector, Log};
use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::PathBuf;

/// Bytes before the place where reading goes on. If they differ, the file was rewritten and not added to.
const ANCHOR_BYTES: u64 = 4096;

#[derive(Default)]
pub struct Follower {
    /// It has been given each file's complete lines.
    collector: Collector,
    files: Vec<Followed>,
}

struct Followed {
    path: PathBuf,
    /// As its path and its metadata gave it.
    agent: Agent,
    /// The collector's number for it.
    number: usize,
    stamp: Option<Stamp>,
    /// Where its complete lines end.
    end: u64,
    /// The bytes just before `end`.
    anchor: Vec<u8>,
    unfinished_line: Vec<u8>,
}

impl Follower {
    /// What [`read_log`] gives, from only the lines that were added since the last call.
    pub fn read(&mut self, paths: &[PathBuf]) -> (Log, Vec<String>) {
        let (files, notes) = files_to_read(paths);
        // Taken out first, so that after a panic the next call starts afresh.
        let mut current = std::mem::take(self);
        if !current.catch_up(files) {
            return read_log(paths, Collector::default(), |_, _| ());
        }
        let mut collector = current.collector.clone();
        for file in &current.files {
            collector.resume_file(file.number);
            collector.add_line(&file.unfinished_line);
        }
        *self = current;
        let mut log = collector.finish();
        log.warnings.extend(notes);
        (log, Vec::new())
    }

    fn of(paths: Vec<PathBuf>) -> Self {
        let mut collector = Collector::default();
        let start = |path: PathBuf| {
            let agent = agent_of(&path);
            let number = collector.start_file(agent.clone());
            Followed {
                path,
                agent,
                number,
                stamp: None,
                end: 0,
                anchor: Vec::new(),
                unfinished_line: Vec::new(),
            }
        };
        Self { files: paths.into_iter().map(start).collect(), collector }
    }

    /// False if a file is no transcript, or cannot be read.
    fn catch_up(&mut self, paths: Vec<PathBuf>) -> bool {
        if !paths.iter().all(|path| is_transcript_name(path)) {
            return false;
        }
        if self.files.iter().map(|file| &file.path).eq(&paths) && self.read_changed_files() {
            return true;
        }
        *self = Self::of(paths);
        self.read_changed_files()
    }

    /// False if one cannot be read, or has changed in another way than by growing.
    fn read_changed_files(&mut self) -> bool {
        for file in &mut self.files {
            let stamp = Stamp::of(&file.path);
            if file.stamp.as_ref() == Some(&stamp) {
                continue;
            }
            self.collector.resume_file(file.number);
            if file.read_added_lines(stamp, &mut self.collector).is_none() {
                return false;
            }
        }
        true
    }
}

impl Followed {
    fn read_added_lines(&mut self, stamp: Stamp, collector: &mut Collector) -> Option<()> {
        let mut input = open(&self.path).ok()?;
        if let Some(earlier) = &self.stamp {
            let is_as_it_was =
                anchor(&mut input, self.end)? == self.anchor && agent_of(&self.path) == self.agent;
            if !is_as_it_was || stamp.length() <= earlier.length() {
                return None;
            }
        }
        self.stamp = Some(stamp);
        let (length, unfinished_line) =
            read_lines(BufReader::with_capacity(1 << 18, &input), collector, &mut drop).ok()?;
        (self.end, self.unfinished_line) = (self.end + length, unfinished_line);
        self.anchor = anchor(&mut input, self.end)?;
        Some(())
    }
}

/// The bytes just before `end`. It leaves the file at `end`.
fn anchor(file: &mut File, end: u64) -> Option<Vec<u8>> {
    let mut bytes = vec![0; end.min(ANCHOR_BYTES) as usize];
    file.seek(SeekFrom::Start(end.saturating_sub(ANCHOR_BYTES))).ok()?;
    file.read_exact(&mut bytes).ok()?;
    Some(bytes)
}
