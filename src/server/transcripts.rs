//! The transcripts that were read last. The desk, their thread and the dictionary's lens all ask for the same ones.

use super::lock::lock;
use crate::project::{Follower, log_stamp};
use crate::transcript::Log;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

#[derive(Default)]
pub struct Transcripts {
    last: Mutex<Option<Arc<Reading>>>,
    follower: Mutex<Follower>,
}

pub struct Reading {
    stamp: String,
    /// Each message has the line that it has in the log's own thread, and the warnings start with the failures.
    pub log: Log,
    pub failures: Vec<String>,
}

impl Transcripts {
    /// It blocks, also while another thread is reading, whose result it may then share.
    pub fn read(&self, paths: &[PathBuf]) -> Arc<Reading> {
        let mut last = lock(&self.last);
        let stamp = log_stamp(paths);
        last.take_if(|last| last.stamp != stamp);
        let reading = last.get_or_insert_with(|| {
            let (mut log, failures) = lock(&self.follower).read(paths);
            log.number_as_thread();
            log.warnings.splice(..0, failures.iter().cloned());
            Arc::new(Reading { stamp, log, failures })
        });
        Arc::clone(reading)
    }
}
