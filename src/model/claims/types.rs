//! A claim, with all that is needed to check it and nothing borrowed from its message.

use crate::model::{FileChange, Model};
use crate::text::Span;
use crate::vocabulary::is_commit_id;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Claim {
    pub span: Span,
    pub statement: Span,
    pub kind: ClaimKind,
    /// The pull request that it is about.
    pub number: Option<u64>,
    /// What may be the branch that it is about. Git knows whether there is one of that name.
    pub branch: Option<String>,
    /// The commit that it is about: a head, or the commit that a line is in.
    pub head: Option<Commit>,
}

#[derive(Clone, Debug)]
pub enum ClaimKind {
    /// A commit after "in", "on" or "at".
    Exists(Commit),
    /// `is_own` in a `READY` or `DONE` of the sender's.
    Head {
        commit: Commit,
        is_own: bool,
    },
    Merged(Commit),
    /// `contains-<base>=`, or without a base `has=`.
    Contains {
        commit: Commit,
        base: Option<String>,
    },
    Behind(usize),
    FreeWorktree,
    Files(FileList),
    Diffstat {
        added: u64,
        removed: u64,
    },
    Lines {
        file: NamedFile,
        first: usize,
        last: usize,
    },
}

#[derive(Clone, Debug)]
pub struct Commit {
    pub span: Span,
    /// In lower case, and nothing but hexadecimal digits.
    pub id: String,
    /// It may as well be a number or a word, unless the clone has it.
    pub is_doubtful: bool,
}

/// One `FILES` statement.
#[derive(Clone, Debug)]
pub struct FileList {
    pub own: Vec<NamedFile>,
    /// What all the `FILES` of its message say is changed.
    pub changed: Arc<[NamedFile]>,
    pub is_exclusive: bool,
    /// Where a further file can be written. It then goes before a list, and needs a comma after it.
    pub start: usize,
}

#[derive(Clone, Debug)]
pub struct NamedFile {
    /// With any alias expanded.
    pub path: String,
    pub written: String,
    pub change: FileChange,
    /// False for words that may describe any files, such as "the tests" or "…".
    pub is_path: bool,
    /// Lines or a zone narrow it to a part of the file.
    pub is_part: bool,
}

impl Claim {
    /// The commit that is written in it.
    pub fn commit(&self) -> Option<&Commit> {
        match &self.kind {
            ClaimKind::Exists(commit)
            | ClaimKind::Head { commit, .. }
            | ClaimKind::Merged(commit)
            | ClaimKind::Contains { commit, .. } => Some(commit),
            ClaimKind::Behind(_)
            | ClaimKind::FreeWorktree
            | ClaimKind::Files(_)
            | ClaimKind::Diffstat { .. }
            | ClaimKind::Lines { .. } => None,
        }
    }

    /// False for a line in no stated commit, which is looked for in the checkout.
    pub fn needs_git(&self) -> bool {
        self.head.is_some() || !matches!(self.kind, ClaimKind::Lines { .. })
    }
}

impl Commit {
    /// The commit that fills a slot, with or without backticks.
    pub(super) fn in_slot(model: &Model<'_>, slot: Span) -> Option<Self> {
        let span = slot.trimmed_of(model.text(), |c| c == '`');
        let id = model.written(span);
        is_commit_id(id).then(|| Self { span, id: id.to_ascii_lowercase(), is_doubtful: false })
    }

    /// A word that has the shape of a commit.
    pub(super) fn in_text(model: &Model<'_>, span: Span) -> Option<Self> {
        let id = model.written(span);
        let is_mixed = id.contains(|c: char| c.is_ascii_digit()) && id.contains(char::is_alphabetic);
        is_commit_id(id).then(|| Self { span, id: id.to_ascii_lowercase(), is_doubtful: !is_mixed })
    }
}
