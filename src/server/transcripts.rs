//! The transcripts that were read last. The desk, their thread and the dictionary's lens all ask for the same ones.

use super::lock::lock;
use crate::project::{Follower, log_stamp};
use crate::transcript::Log;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

/// Sets of transcripts that are followed at once, such as the project's and one in a tab of its own.
const MAX_FOLLOWED: usize = 3;

/// The one that was asked for last is at the front.
#[derive(Default)]
pub struct Transcripts(Mutex<VecDeque<Followed>>);

#[derive(Default)]
struct Followed {
    paths: Vec<PathBuf>,
    follower: Follower,
    last: Option<Arc<LoadedLog>>,
}

pub struct LoadedLog {
    stamp: String,
    /// Each message has the line that it has in the log's own thread, and the warnings start with the failures.
    pub log: Log,
    pub failures: Vec<String>,
}

impl Transcripts {
    /// It blocks, also while another thread is reading, whose result it may then share.
    pub fn read(&self, paths: &[PathBuf]) -> Arc<LoadedLog> {
        let mut all = lock(&self.0);
        let known =
            all.iter().position(|followed| followed.paths == paths).and_then(|index| all.remove(index));
        let mut followed = known.unwrap_or_else(|| Followed { paths: paths.to_vec(), ..Followed::default() });
        let loaded = followed.read();
        all.push_front(followed);
        all.truncate(MAX_FOLLOWED);
        loaded
    }
}

impl Followed {
    fn read(&mut self) -> Arc<LoadedLog> {
        let stamp = log_stamp(&self.paths);
        self.last.take_if(|last| last.stamp != stamp);
        let loaded = self.last.get_or_insert_with(|| {
            let (mut log, failures) = self.follower.read(&self.paths);
            log.number_as_thread();
            log.warnings.splice(..0, failures.iter().cloned());
            Arc::new(LoadedLog { stamp, log, failures })
        });
        Arc::clone(loaded)
    }
}
