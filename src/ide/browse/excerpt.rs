//! The lines that `path:88-104` names, where they were read, and what has become of them.

use super::commit::short;
use crate::page::Page;
use crate::text::{code, counted, cut};

const MAX_LINES: usize = 40;
const MAX_LINE_LENGTH: usize = 200;

/// Counted from 1, with both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineRange {
    pub first: usize,
    pub last: usize,
}

#[derive(Debug)]
pub struct Excerpt {
    pub path: String,
    pub range: LineRange,
    pub origin: Origin,
    /// All the lines of the file. None if the commit has no such file.
    pub file: Option<Vec<String>>,
}

#[derive(Debug)]
pub enum Origin {
    /// The message states no commit.
    Checkout,
    /// The checkout, since git cannot give the file of the stated commit.
    InsteadOf {
        commit: String,
    },
    Commit {
        id: String,
        fate: Fate,
    },
}

/// Where a commit's lines are in the checkout.
#[derive(Debug, PartialEq, Eq)]
pub enum Fate {
    Kept {
        path: String,
        range: LineRange,
    },
    /// Some of them are there, or others have come between them.
    Edited {
        path: String,
        range: LineRange,
    },
    Gone,
}

impl LineRange {
    /// `88` or `88-104`.
    pub(super) fn parse(written: &str) -> Option<Self> {
        let (first, last) = written.split_once('-').unwrap_or((written, written));
        let range = Self { first: first.parse().ok()?, last: last.parse().ok()? };
        (1..=range.last).contains(&range.first).then_some(range)
    }

    /// As many of these lines as `file` has.
    pub fn of<T>(self, file: &[T]) -> &[T] {
        file.get(self.first - 1..self.last.min(file.len())).unwrap_or_default()
    }

    fn in_file(self, path: &str) -> String {
        if self.first == self.last {
            return code(&format!("{path}:{}", self.first));
        }
        code(&format!("{path}:{}-{}", self.first, self.last))
    }
}

impl Excerpt {
    pub fn page(&self) -> Page {
        let mut page = Page::default();
        let lines = self.lines();
        if !lines.is_empty() {
            page.paragraph(format!("{} in {}:", self.range.in_file(&self.path), self.tree()));
            page.verbatim(&numbered(lines, self.range.first));
        }
        let remarks: Vec<String> =
            self.shortfall().into_iter().chain(self.doubt()).chain(self.news()).collect();
        if !remarks.is_empty() {
            page.paragraph(remarks.join(" "));
        }
        page
    }

    /// The file and line at which the lines start today.
    pub fn destination(&self) -> Option<(&str, usize)> {
        if self.lines().is_empty() {
            return None;
        }
        match &self.origin {
            Origin::Checkout | Origin::InsteadOf { .. } => Some((&self.path, self.range.first)),
            Origin::Commit { fate, .. } => match fate {
                Fate::Kept { path, range } | Fate::Edited { path, range } => Some((path, range.first)),
                Fate::Gone => None,
            },
        }
    }

    /// What to tell someone who goes to the lines, unless they find just what the sender saw.
    pub fn warning(&self) -> Option<String> {
        if self.lines().is_empty() {
            return self.shortfall();
        }
        self.doubt()
    }

    fn lines(&self) -> &[String] {
        self.range.of(self.file.as_deref().unwrap_or_default())
    }

    fn tree(&self) -> String {
        match &self.origin {
            Origin::Checkout | Origin::InsteadOf { .. } => "the checkout".to_owned(),
            Origin::Commit { id, .. } => format!("commit {}", code(short(id))),
        }
    }

    fn shortfall(&self) -> Option<String> {
        let Some(file) = &self.file else {
            return Some(format!("There is no {} in {}.", code(&self.path), self.tree()));
        };
        (file.len() < self.range.last).then(|| {
            format!("{} has only {} in {}.", code(&self.path), counted(file.len(), "line"), self.tree())
        })
    }

    fn doubt(&self) -> Option<String> {
        let stated = format!("{} of {}", self.range.in_file(&self.path), self.tree());
        match &self.origin {
            Origin::Checkout | Origin::Commit { fate: Fate::Kept { .. }, .. } => None,
            Origin::Commit { .. } if self.lines().is_empty() => None,
            Origin::InsteadOf { commit } => Some(format!(
                "This clone cannot show commit {}, so the sender may have seen other code here.",
                code(short(commit))
            )),
            Origin::Commit { fate: Fate::Edited { path, range }, .. } => {
                Some(format!("{stated} has been edited. What is left of it is at {}.", range.in_file(path)))
            }
            Origin::Commit { fate: Fate::Gone, .. } => {
                Some(format!("{stated} is gone from that file: removed, rewritten or moved elsewhere."))
            }
        }
    }

    fn news(&self) -> Option<String> {
        let Origin::Commit { fate: Fate::Kept { path, range }, .. } = &self.origin else { return None };
        let has_moved = *path != self.path || range.first != self.range.first;
        has_moved.then(|| format!("In the checkout this is {}.", range.in_file(path)))
    }
}

fn numbered(lines: &[String], first: usize) -> String {
    let shown = &lines[..lines.len().min(MAX_LINES)];
    let width = (first + shown.len() - 1).to_string().len();
    let row = |(number, line): (usize, &String)| format!("{number:>width$}  {}", cut(line, MAX_LINE_LENGTH));
    let mut rows: Vec<String> = (first..).zip(shown).map(row).collect();
    if lines.len() > shown.len() {
        rows.push(format!("and {}", counted(lines.len() - shown.len(), "more line")));
    }
    rows.join("\n")
}
