//! A quick look at whether messages could conflict at all, which spares most short threads the whole fold.

use super::bans::banned_files;
use super::paths::{paths_among, with_folders};
use crate::model::{ActKind, AtomKind, Force, Model, Phrase, Standing};
use crate::text::Span;
use crate::vocabulary::Status;
use rustc_hash::FxHashSet;

/// It only skips work, so `false` must be certain. It reads clauses only where nothing simpler can tell.
#[derive(Default)]
pub struct Stakes {
    pub may_conflict: bool,
    /// What the messages so far have had.
    has_wait: bool,
    /// A wait that is about more than the pull requests whose numbers it has.
    has_worded_wait: bool,
    has_owner: bool,
    has_ban_on_acts: bool,
    banned_files: FxHashSet<String>,
    numbers: FxHashSet<u64>,
}

impl Stakes {
    pub fn add(&mut self, model: &Model<'_>) {
        if self.may_conflict {
            return;
        }
        let (mut has_wait, mut has_worded_wait, mut has_owner) = (false, false, false);
        let mut bans = Vec::new();
        for act in &model.acts {
            match act.kind {
                ActKind::Hold { what, .. } if is_only_numbers(model, what) => has_wait = true,
                ActKind::Hold { .. } | ActKind::Order(_) | ActKind::Accept { .. } | ActKind::Decide(_) => {
                    (has_wait, has_worded_wait) = (true, true)
                }
                ActKind::Fix { .. } => (has_wait, has_worded_wait, has_owner) = (true, true, true),
                ActKind::Own { .. } => has_owner = true,
                ActKind::Number(_) => self.may_conflict = true,
                ActKind::Prohibit(_) => bans.push(act),
                ActKind::Files { .. } => self.may_conflict |= self.has_owner,
                ActKind::Claim(_)
                | ActKind::Done(_)
                | ActKind::Tell { .. }
                | ActKind::Request(_)
                | ActKind::Go(_)
                | ActKind::Unclear(_)
                | ActKind::Reply(_)
                | ActKind::Ask(_)
                | ActKind::Answer { .. }
                | ActKind::Promise(_)
                | ActKind::Abstain(_)
                | ActKind::Warn(_)
                | ActKind::Reason(_)
                | ActKind::Check { .. }
                | ActKind::Header { .. }
                | ActKind::Merged { .. }
                | ActKind::Ready { .. }
                | ActKind::Define { .. }
                | ActKind::Empty => {}
            }
        }
        self.may_conflict |= self.has_ban_on_acts
            || (has_wait && self.has_wait)
            || (has_owner && self.has_owner)
            || (self.has_worded_wait && reports_deed(model))
            || self.reports_known_number(model)
            || self.names_banned_file(model)
            || model.acts.iter().any(|act| !model.written_entries(act).is_empty());
        self.has_wait |= has_wait;
        self.has_worded_wait |= has_worded_wait;
        self.has_owner |= has_owner;
        for found in model.refs_in(Span::whole(model.text())) {
            // The numbers of a range are not kept.
            self.may_conflict |= found.count() > 1;
            self.numbers.insert(found.first);
        }
        for files in bans.into_iter().map(|act| banned_files(model, act)) {
            self.has_ban_on_acts |= files.is_empty();
            self.banned_files.extend(files.into_iter().map(|file| file.path));
        }
    }

    fn reports_known_number(&self, model: &Model<'_>) -> bool {
        let mut refs = model.refs_in(Span::whole(model.text()));
        refs.any(|found| self.numbers.contains(&found.first))
            && model.standings().iter().any(|stated| self.numbers.contains(&stated.number))
    }

    fn names_banned_file(&self, model: &Model<'_>) -> bool {
        if self.banned_files.is_empty() {
            return false;
        }
        let files = paths_among(model, &model.atoms(model.message.body), true);
        files.iter().any(|file| with_folders(&file.path).any(|path| self.banned_files.contains(path)))
    }
}

fn is_only_numbers(model: &Model<'_>, phrase: Phrase) -> bool {
    let atoms = model.atoms(phrase);
    !atoms.is_empty() && atoms.iter().all(|atom| matches!(atom.kind, AtomKind::Ref(_)) || atom.is(','))
}

/// Prose can report what is held, too.
fn reports_deed(model: &Model<'_>) -> bool {
    model.clauses().any(|clause| clause.force == Force::Done)
        || model.standings().iter().any(|stated| stated.standing == Standing::Status(Status::Merged))
}
