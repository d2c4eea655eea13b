//! Finds the folders in which Claude Code keeps a project's transcripts.

use super::git_folders::{GitFolders, working_tree};
use super::lookup::real_path;
use super::read::open;
use super::transcripts::is_transcript_name;
use crate::transcript::working_directory;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

/// A longer folder name is cut here, and gets a hash.
const MAX_NAME_LENGTH: usize = 200;
/// Of a transcript's start, in which its working directory is looked for.
const PEEKED_BYTES: u64 = 1 << 20;
const PEEKED_FILES: usize = 8;
const WORKTREES: &str = ".claude/worktrees";

/// The folders of sessions that were started in `projects`, in their subfolders or in their worktrees.
pub fn transcript_folders(projects: &[&Path]) -> Result<Vec<PathBuf>, String> {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    let all = variable("CLAUDE_CONFIG_DIR")
        .map(PathBuf::from)
        .or_else(|| Some(std::env::home_dir()?.join(".claude")))
        .ok_or("there is no home folder to look for transcripts in")?
        .join("projects");
    let roots: Vec<PathBuf> = projects.iter().flat_map(|project| checkouts(project)).collect();
    let chosen = variable("CLAUDE_CODE_PROJECT_DIR_NAME");
    let is_ours = |folder: &PathBuf| {
        folder.file_name() == chosen.as_deref() || roots.iter().any(|root| belongs(folder, root))
    };
    let mut found: Vec<PathBuf> = children(&all).filter(is_ours).collect();
    found.sort();
    match roots.first().filter(|_| found.is_empty()) {
        Some(root) => {
            let expected = all.join(chosen.unwrap_or_else(|| encoded(root).into()));
            Err(format!("this project has no transcripts: there is no {}", expected.display()))
        }
        None => Ok(found),
    }
}

/// `project`, and the same project in the repository's other checkouts.
fn checkouts(project: &Path) -> Vec<PathBuf> {
    let main = project
        .ancestors()
        .find(|folder| folder.ends_with(WORKTREES))
        .and_then(|folder| folder.ancestors().nth(2));
    let mut found = vec![project.to_owned(), real_path(project)];
    found.extend(main.map(Path::to_owned));
    if let Some(top) = working_tree(project) {
        let inner = project.strip_prefix(top).unwrap_or(project);
        let tops = GitFolders::of(top).worktrees();
        found.extend(tops.iter().map(|top| top.join(inner).components().collect()));
    }
    found
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Each UTF-16 unit that is no letter or digit becomes `-`.
fn encoded(path: &Path) -> String {
    let plain = |unit| u8::try_from(unit).ok().filter(u8::is_ascii_alphanumeric).map_or('-', char::from);
    path.to_string_lossy().encode_utf16().map(plain).collect()
}

/// `app-web` may be `app/web` or a project of its own, so its transcripts or else the disk decide.
fn belongs(folder: &Path, root: &Path) -> bool {
    let (name, own) = (folder.file_name().unwrap_or_default().to_string_lossy(), encoded(root));
    if name == own {
        return true;
    }
    if !name.starts_with(&format!("{own}-")[..(own.len() + 1).min(MAX_NAME_LENGTH)]) {
        return false;
    }
    match started_in(folder) {
        Some(directory) => Path::new(&directory).starts_with(root),
        None => name.starts_with(&encoded(&root.join(WORKTREES))) || is_spelled_by(&name, root),
    }
}

fn started_in(folder: &Path) -> Option<String> {
    children(folder).filter(|file| is_transcript_name(file)).take(PEEKED_FILES).find_map(|file| {
        let lines = BufReader::new(open(&file).ok()?.take(PEEKED_BYTES)).split(b'\n');
        lines.map_while(Result::ok).find_map(|line| working_directory(&line))
    })
}

/// Whether `name` is that of `folder` or of a folder below it.
fn is_spelled_by(name: &str, folder: &Path) -> bool {
    let own = encoded(folder);
    match own.get(..MAX_NAME_LENGTH) {
        Some(start) => name.starts_with(start),
        None => match name.strip_prefix(&own) {
            Some("") => true,
            Some(rest) if rest.starts_with('-') => {
                children(folder).any(|child| child.is_dir() && is_spelled_by(name, &child))
            }
            _ => false,
        },
    }
}
