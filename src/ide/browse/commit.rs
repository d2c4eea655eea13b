//! A commit, as its hover shows it.

use crate::page::Page;
use crate::text::{SHORT_ID_LENGTH, code, counted, cut, listed, visible};
use jiff::Timestamp;

const MAX_BRANCHES: usize = 5;
const MAX_FILES: usize = 20;
const MAX_TEXT_LENGTH: usize = 300;

#[derive(Debug)]
pub struct Commit {
    pub id: String,
    pub subject: String,
    pub author: String,
    pub time: Option<Timestamp>,
    pub parents: Vec<String>,
    /// Those that contain it.
    pub branches: Vec<String>,
    /// Against its first parent. None if the clone lacks what it takes to compare them.
    pub files: Option<Vec<ChangedFile>>,
}

#[derive(Debug)]
pub struct ChangedFile {
    /// None if it is new.
    pub before: Option<String>,
    /// None if it was deleted.
    pub after: Option<String>,
    /// Lines added and removed. None for a binary file.
    pub lines: Option<(u64, u64)>,
}

/// An id as messages write it.
pub(super) fn short(id: &str) -> &str {
    id.get(..SHORT_ID_LENGTH).unwrap_or(id)
}

/// `+3/-4`.
pub(super) fn diffstat(files: &[ChangedFile]) -> String {
    let counts = files.iter().filter_map(|file| file.lines);
    let (added, removed) = counts.fold((0, 0), |sum, lines| (sum.0 + lines.0, sum.1 + lines.1));
    format!("+{added}/-{removed}")
}

impl Commit {
    pub fn short_id(&self) -> &str {
        short(&self.id)
    }

    pub fn page(&self) -> Page {
        let mut page = Page::default();
        if !self.subject.trim().is_empty() {
            page.heading(cut(&self.subject, MAX_TEXT_LENGTH));
        }
        page.paragraph(format!(
            "Commit {} by {}{}. {}",
            code(self.short_id()),
            cut(&self.author, MAX_TEXT_LENGTH),
            self.written_time(),
            self.whereabouts()
        ));
        let Some(files) = &self.files else {
            page.paragraph("Git could not list its changes, as happens in a shallow or partial clone.");
            return page;
        };
        let against = if self.parents.len() > 1 { " against its first parent" } else { "" };
        if files.is_empty() {
            page.paragraph(format!("It changes no file{against}."));
            return page;
        }
        page.paragraph(format!("It changes {}{against}, {}:", counted(files.len(), "file"), diffstat(files)));
        let mut rows: Vec<String> = files.iter().take(MAX_FILES).map(ChangedFile::row).collect();
        if files.len() > MAX_FILES {
            rows.push(format!("and {} more", files.len() - MAX_FILES));
        }
        page.verbatim(&rows.join("\n"));
        page
    }

    /// What stands above its diff.
    pub fn header(&self) -> String {
        let (author, subject) = (visible(&self.author), visible(&self.subject));
        format!("commit {}\nAuthor: {author}{}\n\n    {subject}\n\n", self.id, self.written_time())
    }

    fn written_time(&self) -> String {
        self.time.map(|time| time.strftime(", %F %H:%MZ").to_string()).unwrap_or_default()
    }

    fn whereabouts(&self) -> String {
        if self.branches.is_empty() {
            return "No branch of this clone contains it.".to_owned();
        }
        let mut names: Vec<String> = self.branches.iter().take(MAX_BRANCHES).map(|name| code(name)).collect();
        if self.branches.len() > MAX_BRANCHES {
            names.push(format!("{} more", self.branches.len() - MAX_BRANCHES));
        }
        format!("It is on {}.", listed(names, "and"))
    }
}

impl ChangedFile {
    fn row(&self) -> String {
        let name = match (&self.before, &self.after) {
            (Some(before), Some(after)) if before != after => format!("{before} -> {after}"),
            (Some(path), Some(_)) => path.clone(),
            (None, Some(path)) => format!("{path} (new)"),
            (Some(path), None) => format!("{path} (deleted)"),
            (None, None) => String::new(),
        };
        let size = self.lines.map_or("binary".to_owned(), |(added, removed)| format!("+{added}/-{removed}"));
        format!("{size:<9} {}", visible(&name))
    }
}
