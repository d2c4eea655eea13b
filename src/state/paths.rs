//! The files and folders that a clause names.

use crate::dictionary::{Expander, Kind};
use crate::model::{Atom, AtomKind, Clause, Force, Model};
use crate::vocabulary::{is_path, word_class};
use std::ops::RangeInclusive;

/// Bytes of a path. Each folder above a file is looked up.
const MAX_PATH_BYTES: usize = 400;

#[derive(Clone, Debug)]
pub struct Mention {
    pub path: String,
    pub lines: Option<RangeInclusive<u64>>,
}

impl Mention {
    /// Whether one may be the other, or hold it. A bare name may be in any folder.
    pub fn is_near(&self, other: &Self) -> bool {
        let (own, theirs) = (self.path.trim_end_matches('/'), other.path.trim_end_matches('/'));
        own.contains(theirs) || theirs.contains(own)
    }

    /// Whether it is `other` or a folder above it, and their lines do not lie apart.
    pub fn covers(&self, other: &Self) -> bool {
        with_folders(&other.path).any(|path| path == self.path) && !are_apart(&self.lines, &other.lines)
    }
}

pub fn are_apart(one: &Option<RangeInclusive<u64>>, other: &Option<RangeInclusive<u64>>) -> bool {
    let (Some(one), Some(other)) = (one, other) else { return false };
    one.end() < other.start() || other.end() < one.start()
}

/// Spelled out. Those in an aside are left out.
pub fn paths(model: &Model<'_>, clause: &Clause) -> Vec<Mention> {
    let expects_files = matches!(clause.force, Force::Edit | Force::Ownership | Force::Prohibition);
    paths_among(model, clause.words.iter().map(|word| &word.atom), expects_files)
}

/// With `expects_files`, a word such as `src/api` is taken for a folder.
pub fn paths_among<'a>(
    model: &Model<'_>,
    atoms: impl IntoIterator<Item = &'a Atom>,
    expects_files: bool,
) -> Vec<Mention> {
    let mut found: Vec<Mention> = Vec::new();
    for atom in atoms.into_iter().filter(|atom| !atom.bracketed) {
        let path = match (atom.kind, model.alias_of(atom)) {
            (AtomKind::Lines(lines), _) => {
                if let Some(file) = found.last_mut() {
                    file.lines = range(model.written(lines.line));
                }
                continue;
            }
            (_, Some(used)) if used.definition.is_value && used.definition.kind() != Kind::Rule => {
                Expander::read_briefly(model.scope(), model.text(), used)
            }
            (AtomKind::Path | AtomKind::Code | AtomKind::Word, _)
                if model.written(atom.span).contains(['/', '.']) =>
            {
                model.written(atom.span).to_owned()
            }
            _ => continue,
        };
        let path = plain_path(&path);
        if path.len() > MAX_PATH_BYTES || path.contains(' ') {
            continue;
        }
        if is_path(path) || path.ends_with('/') || (expects_files && may_be_folder(path)) {
            found.push(Mention { path: path.to_owned(), lines: None });
        }
    }
    found
}

/// A value as the state keeps it.
pub fn plain_path(value: &str) -> &str {
    value.trim_matches('`').trim_start_matches("./").trim_end_matches('*')
}

/// `src/api`, but not `and/or`.
fn may_be_folder(word: &str) -> bool {
    word.contains('/') && word.split('/').all(|part| word_class(part).is_none())
}

fn range(lines: &str) -> Option<RangeInclusive<u64>> {
    let (first, last) = lines.split_once(['-', '–']).unwrap_or((lines, lines));
    Some(first.parse().ok()?..=last.parse().ok()?)
}

/// `a/b.rs`, then `a` and `a/`.
pub fn with_folders(path: &str) -> impl Iterator<Item = &str> {
    let folders = path.match_indices('/').flat_map(|(at, _)| [&path[..at], &path[..=at]]);
    [path].into_iter().chain(folders.filter(move |folder| *folder != path))
}
