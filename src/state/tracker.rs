//! Folds messages, in the order in which they were sent, into where things stand.

use super::awaited::News;
use super::bans::Bans;
use super::conflict::Conflict;
use super::evidence::Evidence;
use super::files::{File, Files};
use super::item::Item;
use super::ledger::Ledger;
use super::numbering::Entries;
use super::party::Sent;
use super::pulls::{PullRequest, Pulls};
use super::waits::{self, Orders, Wait, waits};
use crate::model::Model;

#[derive(Debug, Default)]
pub struct State {
    /// One for each message.
    pub messages: Vec<Sent>,
    /// Open and settled, in the order in which they were sent.
    pub items: Vec<Item>,
    pub pull_requests: Vec<PullRequest>,
    pub files: Vec<File>,
    pub waits: Vec<Wait>,
    pub conflicts: Vec<Conflict>,
    /// Whether some open item was too far back to be compared with later evidence.
    pub is_cut: bool,
}

pub struct Tracker {
    messages: Vec<Sent>,
    ledger: Ledger,
    pulls: Pulls,
    files: Files,
    bans: Bans,
    orders: Orders,
    entries: Entries,
}

impl Tracker {
    pub fn new() -> Self {
        Self::keeping(false)
    }

    /// Of all that is owed, only holds can be in conflict. This skips the rest.
    pub fn for_conflicts() -> Self {
        Self::keeping(true)
    }

    fn keeping(holds_only: bool) -> Self {
        let (messages, pulls, files, bans, orders, entries) = Default::default();
        Self { ledger: Ledger::new(holds_only), messages, pulls, files, bans, orders, entries }
    }

    pub fn add(&mut self, model: &Model<'_>) {
        let sent = Sent::of(self.messages.len(), model);
        let evidence = Evidence::of(model, &sent);
        self.messages.push(sent);
        let updates = self.pulls.add(model, &evidence);
        let news = News { evidence: &evidence, updates: &updates, pulls: &self.pulls };
        self.ledger.add(model, news);
        self.bans.add(model, news);
        self.files.add(model, &evidence);
        self.orders.add(model, &evidence, &self.pulls);
        self.entries.add(model, &evidence);
    }

    pub fn finish(self) -> State {
        let waits = waits(&self.ledger, &self.orders, &self.pulls);
        let mut conflicts = waits::conflicts(&waits);
        conflicts.extend(self.files.conflicts().chain(self.pulls.conflicts()).chain(self.bans.conflicts()));
        conflicts.extend(self.entries.conflicts(&self.pulls));
        conflicts.sort_by(|a, b| (a.kind, &a.places).cmp(&(b.kind, &b.places)));
        conflicts.dedup_by(|a, b| a.kind == b.kind && a.places == b.places);
        State {
            messages: self.messages,
            is_cut: self.ledger.is_cut(),
            items: self.ledger.items,
            pull_requests: self.pulls.into_list(),
            files: self.files.into_list(),
            waits,
            conflicts,
        }
    }
}
