//! Runs git, without letting the repository make git run anything.

use super::git_folders::working_tree;
use super::lookup::real_path;
use crate::limits::{DICTIONARY_BYTES, GIT_OUTPUT_BYTES};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

/// Git only takes this long when something in the repository blocks it.
const TIMEOUT: Duration = Duration::from_secs(5);

/// When this whole process stops waiting for git, if it has a time limit.
static DEADLINE: OnceLock<Instant> = OnceLock::new();

/// What a hook's git sets for its children, and would point these commands at the wrong place.
const INHERITED: [&str; 5] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR"];

const READ_BLOBS: [&str; 2] = ["cat-file", "--batch=%(objectsize)"];
const FIND_PROMISOR: [&str; 3] =
    ["config", "--get-regexp", r"^(remote\..*\.promisor|extensions\.partialclone)$"];

#[derive(Debug)]
pub(super) enum GitError {
    NotInstalled,
    TimedOut,
    /// With the first line of git's own complaint.
    Refused(String),
    /// The clone lists the file at this path, but lacks its content.
    NotFetched {
        commit: String,
        path: String,
    },
}

impl std::fmt::Display for GitError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::NotInstalled => f.write_str("git is not installed"),
            Self::TimedOut => write!(f, "git did not answer within {} seconds", TIMEOUT.as_secs()),
            Self::Refused(complaint) if complaint.contains("dubious ownership") => write!(
                f,
                "git says \"{complaint}\". If you trust this repository, add it to git's `safe.directory`"
            ),
            Self::Refused(complaint) => write!(f, "git says \"{complaint}\""),
            Self::NotFetched { commit, path } => write!(
                f,
                "this partial clone lacks that version of {path}. Have git fetch it, with `git show {commit}:{path}`"
            ),
        }
    }
}

struct Output {
    /// -1 if a signal ended git, as output past the limit does.
    status: i32,
    stdout: Vec<u8>,
    stderr: String,
}

impl Output {
    fn refusal(&self) -> GitError {
        let first = self.stderr.lines().find(|line| !line.starts_with("warning:"));
        let complaint = first.unwrap_or("its answer was too long");
        GitError::Refused(complaint.trim_start_matches("fatal: ").to_owned())
    }
}

/// Git in one working tree, for answers that may be long.
#[derive(Debug)]
pub(super) struct Git {
    pub top: PathBuf,
}

impl Git {
    /// What a command that succeeds prints.
    pub fn output(&self, arguments: &[&str], input: String) -> Result<Vec<u8>, GitError> {
        let output = self.run(arguments, input)?;
        if output.status != 0 || output.stdout.len() >= GIT_OUTPUT_BYTES {
            return Err(output.refusal());
        }
        Ok(output.stdout)
    }

    /// As [`read_blobs`].
    pub fn blobs<'o>(
        &self,
        objects: impl Iterator<Item = &'o str>,
    ) -> Result<Vec<Option<Vec<u8>>>, GitError> {
        Ok(split_blobs(&self.run(&READ_BLOBS, one_a_line(objects))?.stdout))
    }

    /// Whether the clone may lack files that its commits have. Only git's "no such key" rules that out.
    pub fn is_partial(&self) -> bool {
        !self.run(&FIND_PROMISOR, String::new()).is_ok_and(|output| output.status == 1)
    }

    fn run(&self, arguments: &[&str], input: String) -> Result<Output, GitError> {
        run_within(&self.top, arguments, input, GIT_OUTPUT_BYTES)
    }
}

/// Makes all later use of git fail once `limit` has passed.
pub fn give_up_after(limit: Duration) {
    _ = DEADLINE.set(Instant::now() + limit);
}

fn run(folder: &Path, arguments: &[&str], input: String) -> Result<Output, GitError> {
    run_within(folder, arguments, input, DICTIONARY_BYTES)
}

fn run_within(folder: &Path, arguments: &[&str], input: String, bytes: usize) -> Result<Output, GitError> {
    let left = DEADLINE.get().map(|deadline| deadline.saturating_duration_since(Instant::now()));
    let time = left.map_or(TIMEOUT, |left| left.min(TIMEOUT));
    if time.is_zero() {
        return Err(GitError::TimedOut);
    }
    let mut command = Command::new("git");
    // Reading the index would run a configured monitor, and a partial clone would fetch.
    command
        .args([
            "--no-pager",
            "--no-optional-locks",
            "-c",
            "core.fsmonitor=",
            "-c",
            "core.useReplaceRefs=false",
            "-C",
        ])
        .arg(folder)
        .args(arguments);
    command.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "none").env("LC_ALL", "C");
    // Grafts, like replace refs, would show another history than the one that others have.
    command.env("GIT_GRAFT_FILE", "");
    for name in INHERITED {
        command.env_remove(name);
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(|_| GitError::NotInstalled)?;
    let (Some(mut stdin), Some(stdout), Some(stderr)) =
        (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        return Err(GitError::NotInstalled);
    };
    // Each pipe has a thread, so that git is never left waiting on a full one.
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let complaints = std::thread::spawn(move || read_to_limit(stderr, bytes));
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(read_to_limit(stdout, bytes)));
    let Ok(stdout) = receiver.recv_timeout(time) else {
        _ = child.kill();
        _ = child.wait();
        return Err(GitError::TimedOut);
    };
    let status = child.wait().ok().and_then(|status| status.code()).unwrap_or(-1);
    let stderr = String::from_utf8_lossy(&complaints.join().unwrap_or_default()).into_owned();
    Ok(Output { status, stdout, stderr })
}

fn read_to_limit(pipe: impl Read, limit: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    _ = pipe.take(limit as u64).read_to_end(&mut bytes);
    bytes
}

/// The exit status and output; None if git is missing or hangs.
pub(super) fn git(folder: &Path, arguments: &[&str]) -> Option<(i32, Vec<u8>)> {
    let output = run(folder, arguments, String::new()).ok()?;
    Some((output.status, output.stdout))
}

/// The fields of a command's output, which ends each with a NUL or a line end.
pub(super) fn fields(folder: &Path, arguments: &[&str]) -> Vec<String> {
    let output = git(folder, arguments).map(|(_, output)| output).unwrap_or_default();
    let separator = if arguments.contains(&"-z") { '\0' } else { '\n' };
    String::from_utf8_lossy(&output)
        .split(separator)
        .filter(|field| !field.is_empty())
        .map(str::to_owned)
        .collect()
}

/// The id of a commit; None if the repository has no such commit.
fn commit_id(top: &Path, revision: &str) -> Result<Option<String>, GitError> {
    let commit = format!("{revision}^{{commit}}");
    let output = run(top, &["rev-parse", "--verify", "--quiet", "--end-of-options", &commit], String::new())?;
    match output.status {
        0 => Ok(Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())),
        1 => Ok(None),
        _ => Err(output.refusal()),
    }
}

/// The file at `path` in `commit`. None only if git is sure that there is no such commit or file.
pub(super) fn committed_file(top: &Path, commit: &str, path: &str) -> Result<Option<Vec<u8>>, GitError> {
    let blob = run(top, &["cat-file", "blob", &format!("{commit}:{path}")], String::new())?;
    if blob.status == 0 {
        return Ok(Some(blob.stdout));
    }
    if !blob.stdout.is_empty() {
        return Err(blob.refusal());
    }
    if commit_id(top, commit)?.is_none() {
        return Ok(None);
    }
    let listing = run(top, &["--literal-pathspecs", "ls-tree", commit, "--", path], String::new())?;
    if listing.status == 0 && listing.stdout.is_empty() {
        return Ok(None);
    }
    let is_partial = git(top, &FIND_PROMISOR).is_some_and(|(status, _)| status == 0);
    if is_partial {
        return Err(GitError::NotFetched { commit: commit.to_owned(), path: path.to_owned() });
    }
    Err(blob.refusal())
}

/// The content of each object, from one process. The list ends early where git fails.
pub(super) fn read_blobs<'o>(top: &Path, objects: impl Iterator<Item = &'o str>) -> Vec<Option<Vec<u8>>> {
    run(top, &READ_BLOBS, one_a_line(objects)).map(|output| split_blobs(&output.stdout)).unwrap_or_default()
}

fn one_a_line<'o>(objects: impl Iterator<Item = &'o str>) -> String {
    objects.map(|object| object.replace('\n', " ") + "\n").collect()
}

fn split_blobs(mut rest: &[u8]) -> Vec<Option<Vec<u8>>> {
    let mut blobs = Vec::new();
    while let Some(end) = memchr::memchr(b'\n', rest) {
        let size = String::from_utf8_lossy(&rest[..end]).parse::<usize>();
        rest = &rest[end + 1..];
        let Ok(size) = size else {
            blobs.push(None);
            continue;
        };
        let Some((blob, after)) = rest.split_at_checked(size + 1) else { break };
        blobs.push(Some(blob[..size].to_vec()));
        rest = after;
    }
    blobs
}

/// The commit that `revision` names in the repository round `path`.
pub fn resolve_revision(path: &Path, revision: &str) -> Result<String, String> {
    let failure = |cause: &str| format!("cannot compare with `{revision}`: {cause}");
    let real = real_path(path);
    let top =
        working_tree(&real).ok_or_else(|| failure(&format!("{} is in no git repository", path.display())))?;
    match commit_id(top, revision) {
        Ok(Some(id)) => Ok(id),
        Ok(None) => Err(failure(&format!("git knows no such commit in {}", top.display()))),
        Err(error) => Err(failure(&error.to_string())),
    }
}
