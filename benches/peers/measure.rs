//! Times commands, in a temporary folder with its own home.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

pub const OURS: &str = env!("CARGO_BIN_EXE_brevity-lsp");

const ROUNDS: usize = 15;

pub struct Folder(tempfile::TempDir);

/// One run of a command.
#[derive(Clone, Copy)]
pub struct Run {
    pub milliseconds: f64,
    pub megabytes: f64,
    pub status: Option<i32>,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("bench").tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    pub fn command(&self, words: &[&str]) -> Command {
        let mut command = Command::new(words[0]);
        command
            .args(&words[1..])
            .current_dir(self.path())
            .env("HOME", self.path())
            .env_remove("BREVITY_DICT")
            .stderr(Stdio::null());
        command
    }

    /// GNU time gives the peak memory, which a direct child would inherit from this larger process.
    pub fn run(&self, words: &[&str]) -> Run {
        let report = tempfile::NamedTempFile::new().unwrap();
        let mut command = self
            .command(&[&["/usr/bin/time", "-qf%M", "-o", report.path().to_str().unwrap()], words].concat());
        let start = Instant::now();
        let status = command.stdin(Stdio::null()).stdout(Stdio::null()).status().unwrap().code();
        let milliseconds = milliseconds_since(start);
        let kilobytes: f64 = std::fs::read_to_string(report.path()).unwrap().trim().parse().unwrap();
        Run { milliseconds, megabytes: kilobytes / 1024.0, status }
    }

    pub fn typical(&self, words: &[&str]) -> Run {
        in_turn([(self, words)])[0]
    }
}

/// Each command's run with the median time. They take turns, so that a slow spell slows all alike.
pub fn in_turn<const N: usize>(commands: [(&Folder, &[&str]); N]) -> [Run; N] {
    let mut rounds: Vec<[Run; N]> =
        (0..ROUNDS).map(|_| commands.map(|(folder, words)| folder.run(words))).collect();
    std::array::from_fn(|index| {
        rounds.sort_by(|a, b| a[index].milliseconds.total_cmp(&b[index].milliseconds));
        rounds[ROUNDS / 2][index]
    })
}

pub fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

pub fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    milliseconds_since(start)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median of as many runs as fit in two seconds, and at least six.
pub fn typical(mut work: impl FnMut()) -> f64 {
    let start = Instant::now();
    median(
        (0..2000).take_while(|&count| count < 6 || start.elapsed().as_secs() < 2).map(|_| timed(&mut work)),
    )
}
