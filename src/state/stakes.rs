//! A quick look at whether messages could conflict at all, which spares most threads the whole fold.

use super::bans::banned_files;
use super::paths::{paths, with_folders};
use crate::model::{ActKind, Force, Model, Standing};
use crate::vocabulary::Status;
use rustc_hash::FxHashSet;

/// It only skips work, so `false` must be certain.
#[derive(Default)]
pub struct Stakes {
    pub may_conflict: bool,
    /// What the messages so far have had.
    has_wait: bool,
    has_owner: bool,
    has_ban_on_acts: bool,
    banned_files: FxHashSet<String>,
    reported: FxHashSet<u64>,
}

impl Stakes {
    pub fn add(&mut self, model: &Model<'_>) {
        if self.may_conflict {
            return;
        }
        let (mut has_wait, mut has_owner, mut bans) = (false, false, Vec::new());
        for act in &model.acts {
            match act.kind {
                ActKind::Hold { .. } | ActKind::Order(_) | ActKind::Accept { .. } | ActKind::Decide(_) => {
                    has_wait = true
                }
                ActKind::Fix { .. } => (has_wait, has_owner) = (true, true),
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
        let stated = model.standings();
        let reported: Vec<u64> = stated.iter().map(|stated| stated.number).collect();
        let has_merge = stated.iter().any(|stated| stated.standing == Standing::Status(Status::Merged));
        // Prose can report what is held or banned, too.
        let has_deed = || model.clauses().any(|clause| clause.force == Force::Done);
        self.may_conflict |= self.has_ban_on_acts
            || (self.has_wait && (has_wait || has_merge || has_deed()))
            || (has_owner && self.has_owner)
            || reported.iter().any(|number| self.reported.contains(number))
            || self.names_banned_file(model)
            || model.acts.iter().any(|act| !model.written_entries(act).is_empty());
        self.has_wait |= has_wait;
        self.has_owner |= has_owner;
        self.reported.extend(reported);
        for files in bans.into_iter().map(|act| banned_files(model, act)) {
            self.has_ban_on_acts |= files.is_empty();
            self.banned_files.extend(files.into_iter().map(|file| file.path));
        }
    }

    fn names_banned_file(&self, model: &Model<'_>) -> bool {
        if self.banned_files.is_empty() {
            return false;
        }
        let mut files = model.clauses().flat_map(|clause| paths(model, clause));
        files.any(|file| with_folders(&file.path).any(|path| self.banned_files.contains(path)))
    }
}
