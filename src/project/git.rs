//! Runs git, without letting the repository make git run anything.

use super::lookup::real_path;
use super::stamp::Stamp;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

/// Git only takes this long when something in the repository blocks it.
const TIMEOUT: Duration = Duration::from_secs(5);
const MAX_OUTPUT_BYTES: u64 = crate::limits::DICTIONARY_BYTES as u64;

/// What a hook's git sets for its children, and would point these commands at the wrong place.
const INHERITED: [&str; 5] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR"];

/// The exit status and output; None if git is missing or hangs.
pub(super) fn git(folder: &Path, arguments: &[&str]) -> Option<(i32, Vec<u8>)> {
    let mut command = Command::new("git");
    // Reading the index would run a configured monitor, and a partial clone would fetch.
    command
        .args(["--no-pager", "--no-optional-locks", "-c", "core.fsmonitor=", "-C"])
        .arg(folder)
        .args(arguments);
    command.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "none");
    INHERITED.iter().for_each(|name| _ = command.env_remove(name));
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    let (stdout, (sender, receiver)) = (child.stdout.take()?, std::sync::mpsc::channel());
    std::thread::spawn(move || {
        let mut output = Vec::new();
        _ = sender.send(stdout.take(MAX_OUTPUT_BYTES).read_to_end(&mut output).map(|_| output));
    });
    let output = receiver.recv_timeout(TIMEOUT).ok().and_then(Result::ok);
    if output.is_none() {
        _ = child.kill();
    }
    // Output past the limit ends git with a signal.
    Some((child.wait().ok()?.code().unwrap_or(-1), output?))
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

/// The top of the working tree that holds `path`.
pub fn working_tree(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// The commit that `revision` names in the repository round `path`.
pub fn resolve_revision(path: &Path, revision: &str) -> Result<String, String> {
    let failure = |cause: &str| format!("cannot compare with `{revision}`: {cause}");
    let real = real_path(path);
    let top =
        working_tree(&real).ok_or_else(|| failure(&format!("{} is in no git repository", path.display())))?;
    match git(
        top,
        &["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{revision}^{{commit}}")],
    ) {
        Some((0, id)) => Ok(String::from_utf8_lossy(&id).trim().to_owned()),
        Some(_) => Err(failure(&format!("git knows no such commit in {}", top.display()))),
        None => Err(failure("git is not installed, or did not answer")),
    }
}

/// Changes whenever the history of a dictionary may, and costs no process. Empty outside a repository.
pub fn repository_state(path: &Path) -> Vec<Stamp> {
    let real = real_path(path);
    let Some(top) = working_tree(&real) else { return Vec::new() };
    let line = |path: PathBuf| {
        super::read_file(&path, 4096).map(|(text, _)| text.trim().to_owned()).unwrap_or_default()
    };
    // In a worktree `.git` is a file that names the real folder, which names the shared one.
    let own =
        line(top.join(".git")).strip_prefix("gitdir: ").map_or(top.join(".git"), |folder| top.join(folder));
    let shared = own.join(line(own.join("commondir")));
    let branch = line(own.join("HEAD")).replace("ref: ", "");
    let in_git = ["HEAD", "index", "logs/HEAD"].map(|name| own.join(name)).into_iter();
    let in_shared =
        [&branch, "packed-refs", "reftable/tables.list", "info/exclude"].map(|name| shared.join(name));
    let ignores = real
        .ancestors()
        .skip(1)
        .take_while(|folder| folder.starts_with(top))
        .map(|folder| folder.join(".gitignore"));
    in_git.chain(in_shared).chain(ignores).map(|path| Stamp::of(&path)).collect()
}
