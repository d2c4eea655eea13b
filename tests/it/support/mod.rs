//! A temporary project, and the binary run inside it.

mod client;
mod edits;

pub use client::{Client, position};
pub use edits::{marked, offset};

use serde_json::Value;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const DICT: &str = ".brevity/DICT.md";
pub const FERRY: &str = include_str!("../../../examples/ferry/.brevity/DICT.md");

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub struct Project {
    pub root: PathBuf,
    home: tempfile::TempDir,
}

pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let home = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(home.path()).unwrap().join("project");
        std::fs::create_dir(&root).unwrap();
        let project = Self { root, home };
        files.iter().for_each(|(path, text)| project.write(path, text));
        project
    }

    /// A copy of a folder of this repository.
    pub fn copy_of(folder: &str) -> Self {
        let (project, source) = (Self::new(&[]), repository().join(folder));
        for entry in ignore::WalkBuilder::new(&source).standard_filters(false).build().flatten() {
            if entry.path().is_file() {
                let relative = entry.path().strip_prefix(&source).unwrap();
                project.write(relative.to_str().unwrap(), std::fs::read(entry.path()).unwrap());
            }
        }
        project
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    /// Writes a shell script that can be run, and returns its path.
    #[cfg(unix)]
    pub fn write_script(&self, path: &str, body: &str) -> PathBuf {
        use std::os::unix::fs::PermissionsExt;
        self.write(path, format!("#!/bin/sh\n{body}\n"));
        let path = self.root.join(path);
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
        path
    }

    pub fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.root.join(path)).unwrap()
    }

    pub fn uri(&self, path: &str) -> String {
        tower_lsp::lsp_types::Url::from_file_path(self.root.join(path)).unwrap().into()
    }

    /// `program`, cut off from the user's own settings.
    pub fn isolated(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.root).env_clear();
        command.envs(
            ["PATH", "SYSTEMROOT"].into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))),
        );
        command.env("HOME", self.home.path()).env("USERPROFILE", self.home.path());
        command
    }

    /// Runs git, which must succeed.
    pub fn git(&self, arguments: &str) {
        let identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
        let outcome = Outcome::of(self.isolated("git").args(identity).args(arguments.split(' ')), "");
        assert_eq!(outcome.status, 0, "git {arguments}: {}", outcome.stderr);
    }

    /// A repository with one commit of `files`.
    pub fn committed(files: &[(&str, &str)]) -> Self {
        let project = Self::new(files);
        ["init -q", "add -A", "commit -qm first"].iter().for_each(|step| project.git(step));
        project
    }

    pub fn command(&self) -> Command {
        self.isolated(env!("CARGO_BIN_EXE_brevity-lsp"))
    }

    /// The binary, which finds `program` before any other of that name.
    #[cfg(unix)]
    pub fn command_preferring(&self, program: &Path) -> Command {
        let path = format!("{}:{}", program.parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut command = self.command();
        command.env("PATH", path);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        self.run_with_input(arguments, "")
    }

    pub fn run_with_input(&self, arguments: &[&str], input: &str) -> Outcome {
        Outcome::of(self.command().args(arguments), input)
    }

    pub fn json(&self, arguments: &[&str]) -> Value {
        self.run(&[arguments, &["--format", "json"]].concat()).json()
    }

    /// The codes that `check` reports.
    pub fn codes(&self, arguments: &[&str]) -> Vec<String> {
        strings(&self.json(&[&["check"], arguments].concat()), "code")
    }
}

impl Outcome {
    pub fn of(command: &mut Command, input: &str) -> Self {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}: {}{}", self.stdout, self.stderr))
    }
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or("")
}

/// One text field of each item of a list.
pub fn strings(list: &Value, field: &str) -> Vec<String> {
    items(list).iter().map(|item| text(&item[field]).to_owned()).collect()
}

/// `text` with today's date, which fixes write, as `TODAY`.
pub fn undated(text: &str) -> String {
    text.replace(&jiff::Timestamp::now().strftime("%F").to_string(), "TODAY")
}
