//! Verdicts on claims about a head's change: its files and its diffstat.

use super::diff::{Change, ChangedFile};
use super::graph::Node;
use super::outcome::{NO_BASE, Outcome, SHORT_HISTORY};
use super::repository::Repository;
use crate::limits::FILE_PAIRS;
use crate::model::{Claim, ClaimKind, FileChange, FileList, NamedFile, Remedy, Verdict};
use crate::project::git::GitError;
use crate::text::{Edit, counted, listed, nfc};

/// A count is far off if it misses by more than so many lines, and by more than a quarter.
const SLACK_LINES: u64 = 10;
/// Files that evidence names.
const NAMED_FILES: usize = 3;

impl Repository {
    /// Reads each head's change, and where a claim does not fit that, the other changes that it may mean.
    pub(super) fn prepare_changes(&mut self, claims: &[&Claim]) -> Result<(), GitError> {
        let mut measured = Vec::new();
        for &claim in claims {
            if let (ClaimKind::Files(_) | ClaimKind::Diffstat { .. }, Some(head)) = (&claim.kind, &claim.head)
                && let Some(head) = self.node(&head.id)
                && let Some(forks) = self.forks(head).filter(|forks| !forks.is_empty())
            {
                measured.push((claim, head, forks));
            }
        }
        self.read_changes(
            &measured.iter().map(|(_, head, forks)| (*head, forks[0].start)).collect::<Vec<_>>(),
        )?;
        let mut others = Vec::new();
        for (claim, head, forks) in &measured {
            let outcome = self.compare(claim, *head, forks[0].start);
            if outcome.is_some_and(|outcome| outcome.verdict == Verdict::Contradicted) {
                others.extend(self.other_starts(*head, forks).into_iter().map(|start| (*head, start)));
            }
        }
        self.read_changes(&others)
    }

    pub(super) fn judge_change(&self, claim: &Claim, head: Node) -> Outcome {
        let Some(forks) = self.forks(head) else { return Outcome::unknown(SHORT_HISTORY) };
        let Some(fork) = forks.first() else { return Outcome::unknown(NO_BASE) };
        let Some(outcome) = self.compare(claim, head, fork.start) else {
            return Outcome::unknown(format!("{} changes none of these files", self.graph.short(head)));
        };
        if outcome.verdict != Verdict::Contradicted {
            return outcome;
        }
        let fits = |start: &Node| {
            self.compare(claim, head, *start).is_some_and(|other| other.verdict != Verdict::Contradicted)
        };
        if let Some(start) = self.other_starts(head, &forks).into_iter().find(fits) {
            let since = self.graph.short(start);
            return Outcome::unknown(format!(
                "{}, but this may mean its change since {since}",
                outcome.evidence
            ));
        }
        if !fork.is_certain && matches!(claim.kind, ClaimKind::Diffstat { .. }) {
            return Outcome::unknown("git does not show where this change began");
        }
        outcome
    }

    /// None if the claim lists files and the change has none of them, so that it is likely about other work.
    fn compare(&self, claim: &Claim, head: Node, start: Node) -> Option<Outcome> {
        let id = self.graph.short(head);
        let Some(change) = self.change(head, start) else {
            return Some(Outcome::unknown(format!("git could not list what {id} changes")));
        };
        match &claim.kind {
            ClaimKind::Files(list) => Comparison { id, prefix: &self.prefix, list, change }.outcome(),
            &ClaimKind::Diffstat { added, removed } => {
                Some(compare_lines(claim, id, (added, removed), change))
            }
            _ => None,
        }
    }
}

fn compare_lines(claim: &Claim, id: &str, (added, removed): (u64, u64), change: &Change) -> Outcome {
    let Some(real) = change.lines else { return Outcome::unknown("this partial clone lacks the files") };
    let value = format!("+{}/-{}", real.added, real.removed);
    let evidence = format!("{id} has {value}");
    if (added, removed) == (real.added, real.removed) {
        return Outcome::confirmed(evidence);
    }
    let is_far = |said: u64, real: u64| said.abs_diff(real) > SLACK_LINES.max(said.max(real) / 4);
    // Another way to diff pairs up other lines, which changes both counts alike.
    let has_same_growth = added.wrapping_sub(removed) == real.added.wrapping_sub(real.removed);
    let may_count_more = real.may_be_more && added > real.added && removed > real.removed;
    if has_same_growth || may_count_more || !(is_far(added, real.added) || is_far(removed, real.removed)) {
        return Outcome::unknown(evidence);
    }
    Outcome::contradicted(evidence).corrected(claim.span, &value)
}

struct Comparison<'a> {
    id: &'a str,
    /// Where the project is in the repository.
    prefix: &'a str,
    list: &'a FileList,
    change: &'a Change,
}

impl Comparison<'_> {
    fn outcome(&self) -> Option<Outcome> {
        let (id, list) = (self.id, self.list);
        if (list.own.len() + list.changed.len()) * self.change.files.len() > FILE_PAIRS {
            return Some(Outcome::unknown("there are too many files to compare"));
        }
        let (named, others): (Vec<&ChangedFile>, Vec<&ChangedFile>) =
            self.change.files.iter().partition(|file| list.changed.iter().any(|name| may_name(name, file)));
        if named.is_empty() && !list.changed.is_empty() {
            return None;
        }
        let spared = list.own.iter().filter(|name| name.change == FileChange::Untouched && !name.is_part);
        if let Some(name) =
            spared.into_iter().find(|name| others.iter().any(|file| self.is_exactly(name, file)))
        {
            return Some(Outcome::contradicted(format!("{id} changes {}", name.written)));
        }
        if list.is_exclusive && !others.is_empty() {
            return Some(self.left_out(&others));
        }
        Some(match list.own.iter().find_map(|name| self.doubt(name)) {
            Some(doubt) => Outcome::unknown(doubt),
            None if list.is_exclusive => Outcome::confirmed(format!("{id} changes no other file")),
            None => Outcome::confirmed(format!("the change of {id} agrees")),
        })
    }

    fn left_out(&self, others: &[&ChangedFile]) -> Outcome {
        let paths: Vec<&str> =
            others.iter().map(|file| file.path.strip_prefix(self.prefix).unwrap_or(&file.path)).collect();
        let mut shown: Vec<String> = paths.iter().take(NAMED_FILES).map(|&path| path.to_owned()).collect();
        if paths.len() > NAMED_FILES {
            shown.push(counted(paths.len() - NAMED_FILES, "more file"));
        }
        let evidence = format!("{} also changes {}", self.id, listed(&shown, "and"));
        let is_vague = self.list.changed.iter().any(|name| self.may_mean_any(name, others));
        let may_be_renamed =
            self.change.lines.is_none() && others.iter().all(|file| file.is_added || file.is_deleted);
        if is_vague || may_be_renamed {
            return Outcome::unknown(evidence);
        }
        let text: String = paths.iter().map(|path| format!("{}, ", spelled(path))).collect();
        let title = format!("Add the {} that the list leaves out", counted(paths.len(), "file"));
        let remedy = Remedy { title, edit: Edit::insert(self.list.start, text) };
        let can_be_written = !paths.iter().any(|path| path.contains(|c: char| c == '`' || c.is_control()));
        Outcome { remedy: Some(remedy).filter(|_| can_be_written), ..Outcome::contradicted(evidence) }
    }

    /// Whether a name that fits no changed file may still mean one of `others`: it is no path, or has the file's
    /// name behind a prefix that this dictionary lacks.
    fn may_mean_any(&self, name: &NamedFile, others: &[&ChangedFile]) -> bool {
        let is_namesake = |file: &&ChangedFile| file.path.rsplit('/').next() == name.path.rsplit('/').next();
        self.file_of(name).is_none() && (!name.is_path || others.iter().any(is_namesake))
    }

    /// Why the change does not bear a name out.
    fn doubt(&self, name: &NamedFile) -> Option<String> {
        let (id, written, file) = (self.id, &name.written, self.file_of(name));
        let is_renamed = file.is_some_and(|file| file.renamed_from.is_some());
        match (name.change, file) {
            (FileChange::Untouched, None) if name.is_path => None,
            (FileChange::Untouched, _) => Some(format!("git cannot tell whether {written} is left alone")),
            (_, None) => Some(format!("{id} does not change {written}")),
            (FileChange::New, Some(file)) if !file.is_added && !is_renamed => {
                Some(format!("{id} changes {written}, but does not add it"))
            }
            (FileChange::Deleted, Some(file)) if !file.is_deleted && !is_renamed => {
                Some(format!("{id} changes {written}, but does not delete it"))
            }
            (FileChange::Touched | FileChange::New | FileChange::Deleted, Some(_)) => None,
        }
    }

    fn file_of(&self, name: &NamedFile) -> Option<&ChangedFile> {
        let files = &self.change.files;
        let exact = files.iter().find(|file| self.is_exactly(name, file));
        exact.or_else(|| files.iter().find(|file| may_name(name, file)))
    }

    /// Whether `name` is the whole path of the file, or of a folder that holds it.
    fn is_exactly(&self, name: &NamedFile, file: &ChangedFile) -> bool {
        let name = nfc(&name.path);
        let rest = file.path.strip_prefix(self.prefix).and_then(|path| path.strip_prefix(&*name));
        rest.is_some_and(|rest| rest.is_empty() || name.ends_with('/'))
    }
}

/// Whether a name may stand for the file: as its path, the end of that, or one of its folders.
fn may_name(name: &NamedFile, file: &ChangedFile) -> bool {
    let mut paths = std::iter::once(&file.path).chain(&file.renamed_from);
    paths.any(|path| {
        let is_absolute = name.path.starts_with('/') && has_parts(&name.path, path);
        is_absolute || has_parts(path, &nfc(&name.path)) || has_parts(path, &name.written)
    })
}

/// Whether `parts` stands in `path` from one slash or end to another.
fn has_parts(path: &str, parts: &str) -> bool {
    let parts = parts.trim_matches('/');
    path.match_indices(parts).any(|(start, _)| {
        let (before, after) = (&path[..start], &path[start + parts.len()..]);
        (before.is_empty() || before.ends_with('/')) && (after.is_empty() || after.starts_with('/'))
    })
}

/// A path as one item of a list.
fn spelled(path: &str) -> String {
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
    if is_plain { path.to_owned() } else { format!("`{path}`") }
}
