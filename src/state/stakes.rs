//! A quick look at whether messages could conflict at all, which spares most threads the whole fold.

use super::bans::banned_files;
use super::files::paths;
use crate::model::{ActKind, Model};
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
                ActKind::Hold { .. } | ActKind::Order(_) | ActKind::Accept { .. } => has_wait = true,
                ActKind::Fix { .. } => (has_wait, has_owner) = (true, true),
                ActKind::Own { .. } => has_owner = true,
                ActKind::Number(_) => self.may_conflict = true,
                ActKind::Prohibit(_) => bans.push(act),
                ActKind::Done(_)
                | ActKind::Tell { .. }
                | ActKind::Files { .. }
                | ActKind::Request(_)
                | ActKind::Go(_)
                | ActKind::Decide(_) => {
                    let names_banned_file =
                        || paths(model, act.text).iter().any(|file| self.banned_files.contains(&file.path));
                    self.may_conflict |= self.has_ban_on_acts
                        || (self.has_owner && matches!(act.kind, ActKind::Files { .. }))
                        || (!self.banned_files.is_empty() && names_banned_file());
                }
                ActKind::Claim(_)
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
        // Prose can report or request what is banned, too.
        self.may_conflict |= self.has_ban_on_acts;
        let reported: Vec<u64> = model.standings().iter().map(|stated| stated.number).collect();
        self.may_conflict |= (has_wait && self.has_wait)
            || (has_owner && self.has_owner)
            || reported.iter().any(|number| self.reported.contains(number));
        self.has_wait |= has_wait;
        self.has_owner |= has_owner;
        self.reported.extend(reported);
        for files in bans.into_iter().map(|act| banned_files(model, act)) {
            self.has_ban_on_acts |= files.is_empty();
            self.banned_files.extend(files);
        }
    }
}
