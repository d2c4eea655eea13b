//! Reads the lines that a message names, and follows them from their commit to the checkout.

use super::session::Browser;
use crate::ide::{Excerpt, Fate, LineRange, LinesMention, Origin};
use crate::limits::EXCERPTED_BYTES;
use crate::project::lookup::{file_in_project, is_inside};
use crate::project::read::read_file;
use crate::text::decode;
use similar::{Algorithm, DiffOp, capture_diff_slices_deadline};
use std::path::{Component, Path};
use std::time::{Duration, Instant};

/// Past it, the lines that are still unmatched count as rewritten.
const PATIENCE_WITH_DIFF: Duration = Duration::from_secs(1);

impl Browser {
    /// None if the words name no text file of the project.
    pub fn excerpt(&self, mention: &LinesMention) -> Option<Excerpt> {
        let (path, range) = (self.relative(&mention.path)?, mention.range);
        // Without git there is no telling which tree the lines are of.
        if !self.is_readable() {
            return None;
        }
        let in_checkout = |origin| {
            let file = Some(self.checked_out(&path)?);
            Some(Excerpt { path: path.clone(), range, origin, file })
        };
        let Some(stated) = &mention.commit else { return in_checkout(Origin::Checkout) };
        let instead = || in_checkout(Origin::InsteadOf { commit: stated.clone() });
        let Some(id) = self.commit_id(stated) else { return instead() };
        let tracked = format!("{}{path}", self.prefix());
        let Some(listing) = self.text(&["--literal-pathspecs", "ls-tree", &id, "--", &tracked]) else {
            return instead();
        };
        if listing.is_empty() {
            // A name that is nowhere may be the end of a longer path, or no file at all.
            self.checked_out(&path)?;
            return Some(Excerpt {
                path,
                range,
                origin: Origin::Commit { id, fate: Fate::Gone },
                file: None,
            });
        }
        let Some(blob) = self.ask(&["cat-file", "blob", &format!("{id}:{tracked}")]) else {
            return instead();
        };
        if blob.len() > EXCERPTED_BYTES {
            return instead();
        }
        let file = lines_of(&decode(&blob).ok()?.0);
        let fate = self.fate(&id, &path, &file, range);
        Some(Excerpt { path, range, origin: Origin::Commit { id, fate }, file: Some(file) })
    }

    /// From the root, with `/` between folders. None if it leads out of the project.
    fn relative(&self, named: &str) -> Option<String> {
        let path = Path::new(named).strip_prefix(self.root()).unwrap_or(Path::new(named));
        let parts = path.components().filter(|part| *part != Component::CurDir);
        let names = parts.map(|part| if let Component::Normal(name) = part { name.to_str() } else { None });
        Some(names.collect::<Option<Vec<_>>>()?.join("/"))
    }

    fn checked_out(&self, path: &str) -> Option<Vec<String>> {
        let file = file_in_project(self.root(), path).filter(|file| is_inside(file, self.root()))?;
        Some(lines_of(&read_file(&file, EXCERPTED_BYTES).ok()?.0))
    }

    fn fate(&self, id: &str, path: &str, old: &[String], range: LineRange) -> Fate {
        let in_file = |path: &str| match self.checked_out(path) {
            Some(new) => follow(old, &new, range, path),
            None => Fate::Gone,
        };
        match in_file(path) {
            Fate::Gone => self.renamed(id, path).map_or(Fate::Gone, |path| in_file(&path)),
            fate => fate,
        }
    }

    /// The name that a commit's file has in the index. Comparing with the files themselves would run git's filters.
    fn renamed(&self, id: &str, path: &str) -> Option<String> {
        // A loose match does no harm, since the lines are then looked for.
        let arguments =
            ["diff-index", "--cached", "-z", "-M20%", "--name-status", "--diff-filter=R", id, "--"];
        let listing = self.text(&arguments)?;
        let fields: Vec<&str> = listing.split('\0').collect();
        let rename =
            fields.chunks_exact(3).find(|rename| rename[1].strip_prefix(self.prefix()) == Some(path))?;
        rename[2].strip_prefix(self.prefix()).map(str::to_owned)
    }
}

fn lines_of(text: &str) -> Vec<String> {
    text.lines().map(str::to_owned).collect()
}

/// Where the lines `range` of `old` are in `new`, which is at `path`. A change of indent is no change.
fn follow(old: &[String], new: &[String], range: LineRange, path: &str) -> Fate {
    let [old, new] = [old, new].map(|file| file.iter().map(|line| line.trim()).collect::<Vec<_>>());
    let (wanted, path) = (range.of(&old), path.to_owned());
    let survivors = survivors(&old, &new, range);
    let (Some(&first), Some(&last)) = (survivors.first(), survivors.last()) else {
        return moved(wanted, &old, &new).map_or(Fate::Gone, |range| Fate::Kept { path, range });
    };
    let left = LineRange { first: first + 1, last: last + 1 };
    if left.of(&new) == wanted {
        return Fate::Kept { path, range: left };
    }
    if let Some(range) = moved(wanted, &old, &new) {
        return Fate::Kept { path, range };
    }
    // Blank lines and brackets match anywhere.
    if !survivors.iter().any(|&index| has_words(new[index])) {
        return Fate::Gone;
    }
    Fate::Edited { path, range: left }
}

/// The index in `new` of each line of `range` that a diff leaves alone.
fn survivors(old: &[&str], new: &[&str], range: LineRange) -> Vec<usize> {
    let deadline = Some(Instant::now() + PATIENCE_WITH_DIFF);
    let mut found = Vec::new();
    for step in capture_diff_slices_deadline(Algorithm::Patience, old, new, deadline) {
        if let DiffOp::Equal { old_index, new_index, len } = step {
            let shared = old_index.max(range.first - 1)..(old_index + len).min(range.last);
            found.extend(shared.map(|index| index - old_index + new_index));
        }
    }
    found
}

/// The new place of lines that stand once in each version. A diff takes a move for a removal.
fn moved(wanted: &[&str], old: &[&str], new: &[&str]) -> Option<LineRange> {
    if !wanted.iter().any(|line| has_words(line)) {
        return None;
    }
    only_place(wanted, old)?;
    let index = only_place(wanted, new)?;
    Some(LineRange { first: index + 1, last: index + wanted.len() })
}

fn only_place(wanted: &[&str], file: &[&str]) -> Option<usize> {
    let [wanted, file] = [wanted, file].map(|lines| format!("\n{}\n", lines.join("\n")));
    let start = file.find(&wanted)?;
    (!file[start + 1..].contains(&wanted)).then(|| file[..start].matches('\n').count())
}

fn has_words(line: &str) -> bool {
    line.contains(char::is_alphanumeric)
}
