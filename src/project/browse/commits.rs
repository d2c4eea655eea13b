//! A commit's details and its diff.

use super::session::Browser;
use crate::ide::{ChangedFile, Commit};
use jiff::Timestamp;
use std::sync::Arc;

impl Browser {
    /// None unless `prefix` starts the id of exactly one commit.
    pub fn commit(&self, prefix: &str) -> Option<Commit> {
        let id = self.commit_id(prefix)?;
        let details =
            self.text(&["rev-list", "-1", "--encoding=UTF-8", "--format=%x00%an%x00%at%x00%s", &id, "--"])?;
        let [_, author, seconds, subject] =
            details.trim_end_matches('\n').split('\0').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        // Only the object itself names the parents that a shallow clone lacks.
        let object = self.text(&["cat-file", "commit", &id])?;
        let header = object.lines().take_while(|line| !line.is_empty());
        let parents: Vec<String> =
            header.filter_map(|line| line.strip_prefix("parent ")).map(str::to_owned).collect();
        Some(Commit {
            subject: subject.to_owned(),
            author: author.to_owned(),
            time: seconds.parse().ok().and_then(|seconds| Timestamp::from_second(seconds).ok()),
            branches: self.branches_containing(&id)?,
            files: self.changed_files(parents.first().map_or("--root", String::as_str), &id),
            parents,
            id,
        })
    }

    /// None if git cannot give all of it.
    pub fn diff(&self, commit: &Commit) -> Option<Vec<u8>> {
        let from = commit.parents.first().map_or("--root", String::as_str);
        let patch = self.compare(&["--patch"], from, &commit.id)?;
        Some([commit.header().as_bytes(), &patch].concat())
    }

    pub(super) fn changed_files(&self, from: &str, to: &str) -> Option<Vec<ChangedFile>> {
        let listing = self.compare(&["-z", "--raw", "--numstat"], from, to)?;
        let listing = String::from_utf8_lossy(&listing);
        let mut fields = listing.split('\0').peekable();
        let mut files = Vec::new();
        while let Some(entry) = fields.next_if(|field| field.starts_with(':')) {
            let path = Some(fields.next()?.to_owned());
            let (before, after) = match entry.rsplit(' ').next()?.chars().next()? {
                'A' => (None, path),
                'D' => (path, None),
                'R' => (path, Some(fields.next()?.to_owned())),
                _ => (path.clone(), path),
            };
            files.push(ChangedFile { before, after, lines: None });
        }
        // The counts follow in the same order. A rename has its two paths in fields of their own.
        for file in &mut files {
            let mut counts = fields.next()?.splitn(3, '\t');
            file.lines = counts.next()?.parse().ok().zip(counts.next()?.parse().ok());
            if counts.next()?.is_empty() {
                fields.nth(1);
            }
        }
        Some(files)
    }

    fn compare(&self, format: &[&str], from: &str, to: &str) -> Option<Arc<[u8]>> {
        let command = [
            "-c",
            "core.quotePath=false",
            "diff-tree",
            "-r",
            "-M",
            "--no-commit-id",
            "--no-ext-diff",
            "--no-textconv",
        ];
        self.ask(&[&command, format, &[from, to, "--"]].concat())
    }

    fn branches_containing(&self, id: &str) -> Option<Vec<String>> {
        let tips = self.tips(&["--contains", id])?;
        Some(tips.into_iter().map(|(full_name, _)| full_name).collect())
    }
}
