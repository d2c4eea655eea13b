//! The threads and transcripts that a command is given.

use super::terminal::{Failure, complain, note};
use super::{Exit, Project};
use crate::ide::{Environment, ProjectConfig, Snapshot};
use crate::project::{Follower, Repository, holds_transcripts, read_log, transcript_folders};
use crate::status::{History, Memory, Status};
use crate::transcript::{Collector, Log};
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Sources {
    pub log: Log,
    /// Of the first thread's project, or else of this folder's.
    pub config: Arc<ProjectConfig>,
    failures: Vec<String>,
}

impl Sources {
    /// With `here`, this project's transcripts are read too.
    pub fn read(paths: &[PathBuf], here: bool, project: &mut Project) -> Result<Self, Failure> {
        Self::read_with(Collector::default(), paths, here, project)
    }

    pub fn read_with(
        collector: Collector,
        paths: &[PathBuf],
        here: bool,
        project: &mut Project,
    ) -> Result<Self, Failure> {
        let config = Self::config(paths, project);
        let paths = Self::paths(paths, here, &config, project)?;
        let show = |text: String| {
            _ = std::io::stderr().is_terminal().then(|| write!(std::io::stderr(), "\r{text:<40}\r"))
        };
        let (log, failures) = read_log(&paths, collector, |done, total| {
            show(format!("Read {} of {} MiB", done >> 20, total.max(done) >> 20))
        });
        show(String::new());
        Ok(Self { log, config, failures })
    }

    /// The same as [`Sources::read`], from what `follower` has not read yet.
    pub fn follow(
        follower: &mut Follower,
        paths: &[PathBuf],
        here: bool,
        project: &mut Project,
    ) -> Result<Self, Failure> {
        let config = Self::config(paths, project);
        let (log, failures) = follower.read(&Self::paths(paths, here, &config, project)?);
        Ok(Self { log, config, failures })
    }

    pub fn config(paths: &[PathBuf], project: &mut Project) -> Arc<ProjectConfig> {
        let first_thread =
            paths.iter().find(|path| path.extension().is_some_and(|extension| extension == "brv"));
        project.environment_for(first_thread.map_or("-".as_ref(), PathBuf::as_path)).config
    }

    /// The `given` paths, and with `here` the folders of this project's transcripts.
    pub fn paths(
        given: &[PathBuf],
        here: bool,
        config: &ProjectConfig,
        project: &Project,
    ) -> Result<Vec<PathBuf>, Failure> {
        let mut paths = given.to_vec();
        if here {
            paths.extend(transcript_folders(&[&config.root, &project.folder]).map_err(Failure::new)?);
        }
        Ok(paths)
    }

    /// Those of `paths` that are transcripts or hold some.
    pub fn transcripts_in(paths: &[PathBuf], project: &mut Project) -> Result<Option<Self>, Failure> {
        let transcripts: Vec<PathBuf> =
            paths.iter().filter(|path| holds_transcripts(path)).cloned().collect();
        (!transcripts.is_empty()).then(|| Self::read(&transcripts, false, project)).transpose()
    }

    /// Where things stand, checked against the project's repository if it has one.
    pub fn status<'s>(
        &'s self,
        memory: Option<&mut Memory>,
        shown: &'s dyn Fn(&Path) -> String,
    ) -> Status<'s> {
        let mut repository = Repository::of(&self.config);
        let history = repository.as_mut().map(|repository| repository as &mut dyn History);
        let status = Status::new(&self.log, &self.config.dictionary, history, memory, shown);
        if let Some(notice) = repository.and_then(|repository| repository.notice()) {
            note(&notice);
        }
        status
    }

    /// Each message as a document of its own.
    pub fn snapshots(&self) -> impl Iterator<Item = Snapshot> {
        let environment = || Environment { config: Arc::clone(&self.config), ..Environment::default() };
        self.log.records.iter().map(move |record| Snapshot::new(record.in_thread(), environment()))
    }

    /// Says what could not be read.
    pub fn finish(&self) -> Exit {
        self.log.warnings.iter().for_each(|warning| note(warning));
        self.failures.iter().for_each(|failure| complain(&Failure::new(failure.clone())));
        if self.failures.is_empty() { Exit::Fine } else { Exit::CouldNotRun }
    }
}
