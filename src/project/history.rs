//! What git knows of a dictionary: its committed definitions, and where their files have gone.

use super::git::{GitError, committed_file, fields, git, resolve_revision};
use super::git_folders::{GitFolders, working_tree};
use super::lookup::{DICTIONARY_FOLDER, real_path};
use crate::dictionary::{Budget, DictionaryFile, Location, Scope, Source, Table};
use crate::lint::{Exposure, History, Moves};
use crate::text::decode;
use std::path::Path;

/// Missing paths whose history is searched, and the commits that are looked at for them.
const MAX_MISSING: usize = 50;
const MAX_COMMITS: &str = "--max-count=12";
/// A file that moved twice is found in a second round.
const ROUNDS: usize = 3;

/// The dictionary at `path` as of `base`, or of the last commit. Having none is normal, and is no error.
pub fn history(path: &Path, base: Option<&str>) -> Result<History, String> {
    let commit = base.map_or(Ok("HEAD".to_owned()), |revision| resolve_revision(path, revision))?;
    let real = real_path(path);
    let located = working_tree(&real).and_then(|top| Some((top, real.strip_prefix(top).ok()?.to_str()?)));
    let Some((top, inside)) = located else { return Ok(History::default()) };
    let inside = inside.replace(std::path::MAIN_SEPARATOR, "/");
    let revision = base.map_or("the last commit".to_owned(), crate::text::code);
    let blob = match committed_file(top, &commit, &inside) {
        Ok(blob) => blob,
        // The product works without git, and `check` notes what it then leaves out.
        Err(GitError::NotInstalled) => None,
        Err(cause) => return Err(format!("cannot compare {inside} with {revision}: {cause}")),
    };
    let committed = blob.and_then(|bytes| decode(&bytes).ok());
    let committed = committed.map(|(text, encoding)| DictionaryFile::read(path.to_owned(), text, encoding));
    let is_private = Source::new(path.to_owned()).is_private();
    let exposure = if is_private { exposure(top, &inside) } else { Exposure::None };
    let mut table = Table::default();
    committed.iter().flat_map(|file| &file.definitions).for_each(|definition| table.add(definition));
    let root = real.parent().filter(|folder| folder.ends_with(DICTIONARY_FOLDER)).and_then(Path::parent);
    let moves = root.map(|root| moves(root, &commit, &table)).unwrap_or_default();
    Ok(History { revision, committed: table, exposure, moves })
}

fn exposure(top: &Path, inside: &str) -> Exposure {
    if would_block_git(top, inside) {
        return Exposure::None;
    }
    let status = |arguments: &[&str]| git(top, arguments).map(|(status, _)| status);
    // A tracked file is never reported as ignored.
    match status(&["check-ignore", "--quiet", "--", &format!("./{inside}")]) {
        Some(1)
            if status(&["--literal-pathspecs", "ls-files", "--error-unmatch", "--", inside]) == Some(0) =>
        {
            Exposure::Tracked
        }
        Some(1) => Exposure::NotIgnored,
        _ => Exposure::None,
    }
}

/// Git opens whatever has the name of an ignore file, and would wait for ever on a FIFO.
fn would_block_git(top: &Path, inside: &str) -> bool {
    let above = Path::new(inside).ancestors().skip(1).map(|folder| top.join(folder).join(".gitignore"));
    let mut files = above.chain([GitFolders::of(top).exclude_file()]);
    files.any(|file| file.metadata().is_ok_and(|found| !found.is_file()))
}

/// Git is asked only if a committed path is missing. It compares trees and the index, and reads no working file.
fn moves(root: &Path, commit: &str, committed: &Table) -> Moves {
    let (mut moves, budget) = (Moves::default(), Budget::default());
    let scope = Scope::new(committed, None).within(&budget);
    let live = committed.definitions().iter().filter(|definition| !definition.is_retired());
    let located = live.filter_map(|definition| Location::of(definition, scope)).map(|location| location.path);
    let is_missing = |path: &String| root.join(path).symlink_metadata().is_err();
    let mut missing: Vec<String> = located.filter(is_missing).take(MAX_MISSING).collect();
    if missing.is_empty() {
        return moves;
    }
    let about = |arguments: &[&str], paths: &[String]| {
        let paths: Vec<&str> = paths.iter().map(String::as_str).collect();
        fields(root, &[&["--literal-pathspecs"], arguments, &["--"], &paths].concat())
    };
    moves.deleted = about(&["ls-files", "-z"], &missing);
    if !moves.deleted.is_empty() {
        moves.untracked = fields(root, &["ls-files", "-z", "--others", "--exclude-standard", "--directory"]);
    }
    add_renames(root, &["diff-index", "--cached", commit], &mut moves);
    for _ in 0..ROUNDS {
        missing = missing
            .into_iter()
            .map(|path| moves.trail(&path).last().unwrap_or(path))
            .filter(is_missing)
            .collect();
        let known = moves.renamed.len();
        let commits =
            if missing.is_empty() { Vec::new() } else { about(&["rev-list", MAX_COMMITS, "HEAD"], &missing) };
        commits
            .iter()
            .for_each(|id| add_renames(root, &["diff-tree", "-r", "--no-commit-id", id], &mut moves));
        if moves.renamed.len() == known {
            break;
        }
    }
    moves
}

fn add_renames(root: &Path, comparison: &[&str], moves: &mut Moves) {
    let options =
        ["-z", "-M", "--relative", "--name-status", "--diff-filter=R", "--no-ext-diff", "--no-textconv"];
    for rename in fields(root, &[&comparison[..1], &options, &comparison[1..]].concat()).chunks_exact(3) {
        moves.renamed.entry(rename[1].clone()).or_insert_with(|| rename[2].clone());
    }
}
