//! The files that a `FILES` statement names.

use super::types::{FileList, NamedFile};
use crate::dictionary::{Expander, Kind};
use crate::model::{Act, ActKind, Atom, AtomKind, FileChange, Force, Model, Phrase};
use crate::vocabulary::is_path;
use std::sync::Arc;

/// The file, folder or branch that an atom may name.
pub(super) fn named_file(model: &Model<'_>, atom: &Atom) -> Option<NamedFile> {
    let written = model.written(atom.span);
    let path = match atom.kind {
        AtomKind::Alias(_) => {
            let used = model.alias_of(atom)?;
            if used.definition.kind() == Kind::Command {
                return None;
            }
            Expander::read_briefly(model.scope(), model.text(), used)
        }
        AtomKind::Path | AtomKind::Word | AtomKind::Number | AtomKind::Code | AtomKind::Quote => {
            written.to_owned()
        }
        _ => return None,
    };
    let path = path.replace(['`', '"', '«', '»'], "");
    let is_pattern = path.contains(['*', '{', '…', '?']) || path.contains("..");
    Some(NamedFile {
        is_path: is_path(&path) && !is_pattern,
        path: path.trim_start_matches("./").to_owned(),
        written: written.to_owned(),
        change: FileChange::Touched,
        is_part: false,
    })
}

/// None if the statement lists nothing, or only files to read.
pub(super) fn file_list(model: &Model<'_>, act: &Act, changed: &Arc<[NamedFile]>) -> Option<FileList> {
    let ActKind::Files { groups, is_exclusive, .. } = &act.kind else { return None };
    let own = files_of(model, act);
    let edits = model.clauses_of(act).iter().any(|clause| clause.force == Force::Edit);
    if own.is_empty() || (!edits && own.iter().any(|file| file.change != FileChange::Untouched)) {
        return None;
    }
    let start = match groups.first() {
        Some((FileChange::Touched, first)) => model.atoms(*first).first()?.span.start,
        _ => act.text.start,
    };
    Some(FileList { own, changed: Arc::clone(changed), is_exclusive: *is_exclusive, start })
}

/// What any `FILES` of the message says is changed.
pub(super) fn changed_files(model: &Model<'_>) -> Vec<NamedFile> {
    let files = model.acts.iter().flat_map(|act| files_of(model, act));
    files.filter(|file| file.change != FileChange::Untouched).collect()
}

fn files_of(model: &Model<'_>, act: &Act) -> Vec<NamedFile> {
    let ActKind::Files { groups, .. } = &act.kind else { return Vec::new() };
    groups.iter().flat_map(|&(change, group)| files_in(model, group, change)).collect()
}

fn files_in(model: &Model<'_>, group: Phrase, change: FileChange) -> Vec<NamedFile> {
    let mut atoms = model.atoms(group);
    atoms.retain(|atom| !matches!(atom.kind, AtomKind::Diffstat { .. }));
    let mut files = Vec::new();
    for item in atoms.split(|atom| atom.is(',') && !atom.bracketed) {
        let first = files.len();
        let mut is_part = false;
        for run in item.chunk_by(Atom::meets) {
            let (name, is_narrowed) = name_in(run);
            is_part |= is_narrowed;
            if let Some(file) = file_named_by(model, name) {
                files.push(NamedFile { change, ..file });
            }
        }
        // In `not: the tests in a.rs`, the other words narrow the file too.
        is_part |= files.len() > first + 1;
        files[first..].iter_mut().for_each(|file| file.is_part = is_part);
    }
    files
}

/// The name that starts some touching atoms, and whether lines or a zone follow it.
fn name_in(run: &[Atom]) -> (&[Atom], bool) {
    if run[0].is('(') || (run[0].bracketed && !run[0].is('[')) {
        return (&[], true);
    }
    let end = run.iter().position(|atom| matches!(atom.kind, AtomKind::Lines(_)));
    (&run[..end.unwrap_or(run.len())], end.is_some())
}

fn file_named_by(model: &Model<'_>, name: &[Atom]) -> Option<NamedFile> {
    let name = match name {
        [name @ .., stop] if stop.is('.') && name.last().is_some_and(|last| !last.is('.')) => name,
        _ => name,
    };
    if let [only] = name
        && let Some(file) = named_file(model, only)
    {
        return Some(file);
    }
    // Such as `app/[id]/page.tsx` or `src/*.rs`, which counts only if a changed file is spelled so.
    let written = model.written(name.first()?.span.to(name.last()?.span));
    Some(NamedFile {
        path: written.to_owned(),
        written: written.to_owned(),
        change: FileChange::Touched,
        is_path: false,
        is_part: false,
    })
}
