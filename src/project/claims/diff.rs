//! What changed between two commits, for any number of pairs from one process.

use crate::project::git::{Git, GitError};
use crate::text::nfc;

#[derive(Debug, Default)]
pub(super) struct Change {
    pub files: Vec<ChangedFile>,
    /// None where a partial clone lacks the files, which also hides renames.
    pub lines: Option<Diffstat>,
}

#[derive(Debug)]
pub(super) struct ChangedFile {
    /// From the top of the working tree.
    pub path: String,
    pub renamed_from: Option<String>,
    pub is_added: bool,
    pub is_deleted: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Diffstat {
    pub added: u64,
    pub removed: u64,
    /// A renamed or binary file may count for more lines elsewhere.
    pub may_be_more: bool,
}

const DIFF: [&str; 9] = [
    "diff-tree",
    "--stdin",
    "--always",
    "-r",
    "-z",
    "--raw",
    "--no-ext-diff",
    "--no-textconv",
    "--ignore-submodules=none",
];

/// The change of each head from its start. Empty if git cannot tell.
pub(super) fn changes(git: &Git, pairs: &[(String, String)]) -> Result<Vec<Change>, GitError> {
    let counted = diff(git, pairs, &["--numstat", "-M"], Some(Diffstat::default()))?;
    if !counted.is_empty() {
        return Ok(counted);
    }
    // Git stops at the first file that a partial clone lacks, but the names need only the trees.
    diff(git, pairs, &["--no-renames"], None)
}

/// Empty if git refuses.
fn diff(
    git: &Git,
    pairs: &[(String, String)],
    options: &[&str],
    lines: Option<Diffstat>,
) -> Result<Vec<Change>, GitError> {
    if pairs.is_empty() {
        return Ok(Vec::new());
    }
    let input = pairs.iter().map(|(head, start)| format!("{head} {start}\n")).collect();
    match git.output(&[&DIFF, options].concat(), input) {
        Ok(output) => {
            let changes = parse(&String::from_utf8_lossy(&output), lines);
            Ok(changes.filter(|all| all.len() == pairs.len()).unwrap_or_default())
        }
        Err(GitError::Refused(_)) => Ok(Vec::new()),
        Err(cause) => Err(cause),
    }
}

/// Each change is its head's id, a raw record for each file, and then a count for each file.
fn parse(output: &str, lines: Option<Diffstat>) -> Option<Vec<Change>> {
    let mut changes: Vec<Change> = Vec::new();
    let mut fields = output.split_terminator('\0');
    while let Some(field) = fields.next() {
        if field.starts_with(':') {
            let status = field.rsplit(' ').next()?;
            let mut path = || Some(nfc(fields.next()?).into_owned());
            let renamed_from = if status.starts_with('R') { Some(path()?) } else { None };
            let file = ChangedFile {
                path: path()?,
                renamed_from,
                is_added: status == "A",
                is_deleted: status == "D",
            };
            changes.last_mut()?.files.push(file);
        } else if let [added, removed, path] = field.splitn(3, '\t').collect::<Vec<_>>()[..] {
            let total = changes.last_mut()?.lines.as_mut()?;
            total.added += added.parse().unwrap_or(0);
            total.removed += removed.parse().unwrap_or(0);
            total.may_be_more |= path.is_empty() || added == "-";
            if path.is_empty() {
                // The two names of a renamed file follow.
                fields.nth(1)?;
            }
        } else {
            changes.push(Change { files: Vec::new(), lines });
        }
    }
    Some(changes)
}
