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
    /// It has had each file's whole lines.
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
    /// Where its whole lines end, and the bytes before that.
    end: u64,
    anchor: Vec<u8>,
    unfinished_line: Vec<u8>,
}

impl Follower {
    /// The same as [`read_log`].
    pub fn read(&mut self, paths: &[PathBuf]) -> (Log, Vec<String>) {
        let (files, notes) = files_to_read(paths);
        let are_transcripts = files.iter().all(|file| is_transcript_name(file));
        let earlier = Some(std::mem::take(self)).filter(|earlier| earlier.follows(&files));
        let current =
            earlier.and_then(Self::read_on).or_else(|| are_transcripts.then(|| Self::of(files))?.read_on());
        let Some(current) = current else { return read_log(paths, Collector::default(), |_, _| ()) };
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

    fn follows(&self, paths: &[PathBuf]) -> bool {
        self.files.iter().map(|file| &file.path).eq(paths)
    }

    /// None if a file cannot be read, or has changed in another way than by growing.
    fn read_on(mut self) -> Option<Self> {
        for file in &mut self.files {
            let stamp = Some(Stamp::of(&file.path));
            if stamp != file.stamp {
                self.collector.resume_file(file.number);
                file.read_on(&mut self.collector)?;
                file.stamp = stamp;
            }
        }
        Some(self)
    }
}

impl Followed {
    fn read_on(&mut self, collector: &mut Collector) -> Option<()> {
        let mut input = open(&self.path).ok()?;
        let has_grown = input.metadata().ok()?.len() > self.end + self.unfinished_line.len() as u64;
        let is_as_it_was = anchor(&mut input, self.end)? == self.anchor && agent_of(&self.path) == self.agent;
        if self.stamp.is_some() && !(has_grown && is_as_it_was) {
            return None;
        }
        let (length, unfinished_line) =
            read_lines(BufReader::with_capacity(1 << 18, &input), collector, &mut drop).ok()?;
        (self.end, self.unfinished_line) = (self.end + length, unfinished_line);
        self.anchor = anchor(&mut input, self.end)?;
        Some(())
    }
}

/// It leaves the file at `end`.
fn anchor(file: &mut File, end: u64) -> Option<Vec<u8>> {
    let mut bytes = vec![0; end.min(ANCHOR_BYTES) as usize];
    file.seek(SeekFrom::Start(end.saturating_sub(ANCHOR_BYTES))).ok()?;
    file.read_exact(&mut bytes).ok()?;
    Some(bytes)
}
