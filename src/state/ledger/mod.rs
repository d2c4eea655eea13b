//! What is owed: each message first reopens and settles earlier items, and then opens its own.

mod settling;

use super::conditions::Conditions;
use super::debts::{Asked, asked};
use super::ending::needed_by;
use super::filing::{Key, RECENT_REPLIES, keys_in, keys_of};
use super::grounds::Grounds;
use super::holds::Breaches;
use super::index::Index;
use super::item::{Debt, Item, Open, Timing};
use super::news::News;
use super::opening::{Opener, add_paraphrases};
use super::owner::is_for_owner;
use super::party::{AgentKey, Party};
use super::pulls::Pulls;
use super::reassignment::Reassignment;
use super::settlement::Rule;
use crate::limits::TRACKED_ITEMS;
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Ledger {
    pub items: Vec<Item>,
    /// One for each item, settled or not, up to the limit. A copy of the ledger shares those that stay as they are.
    pub(super) open: Vec<Arc<Open>>,
    pub conditions: Conditions,
    pub breaches: Breaches,
    index: Index<Key>,
    grounds: Grounds,
    /// Of all that is owed, only holds can be in conflict.
    holds_only: bool,
}

impl Ledger {
    pub fn new(holds_only: bool) -> Self {
        Self { holds_only, ..Self::default() }
    }

    pub fn add(&mut self, news: News<'_>, moves: &[Reassignment]) {
        let reopened = self.reopen(news);
        let met = self.conditions.add(news);
        let mut woken = self.look_up(keys_in(news).into_iter().chain(met.into_iter().map(Key::Condition)));
        woken.extend(&reopened);
        woken.sort_unstable();
        woken.dedup();
        self.settle(&woken, &reopened, news);
        for &id in &woken {
            let open = Arc::make_mut(&mut self.open[id]);
            open.replies_seen += usize::from(open.is_answered_by(&news.evidence.sent));
        }
        moves.iter().for_each(|moved| self.reassign(moved, news));
        self.open_items(news);
    }

    /// Tells each open item whether it is due, and what it holds up.
    pub fn finish(&mut self, pulls: &Pulls) {
        for (item, open) in
            self.items.iter_mut().zip(&mut self.open).filter(|(item, _)| item.settled.is_none())
        {
            if open.is_unbound() {
                Arc::make_mut(open).bind(pulls);
            }
            item.needed_by = needed_by(open, pulls);
            let starts_later = open.awaited().is_some_and(|awaited| !awaited.is_end);
            // Shared words are enough to let a report settle it, but not to call it due.
            let is_guessed = starts_later
                && open
                    .awaited
                    .as_ref()
                    .and_then(|&(_, id)| self.conditions.met(id))
                    .is_some_and(|met| !met.is_certain);
            item.timing = if open.kind == Debt::Hold || !open.is_due || is_guessed || open.branch.is_some() {
                Timing::Waiting
            } else if starts_later {
                Timing::FallenDue
            } else {
                Timing::AtOnce
            };
        }
    }

    /// Whether a limit kept an item from being compared with a message.
    pub fn is_cut(&self) -> bool {
        self.open.len() < self.items.len()
            || self.index.is_cut
            || self.conditions.is_cut()
            || self.grounds.is_cut()
    }

    /// The open items under `keys`.
    fn look_up(&mut self, keys: impl IntoIterator<Item = Key>) -> Vec<usize> {
        self.index.look_up(keys, |key, id| {
            let (item, open) = (&self.items[id], &self.open[id]);
            match key {
                Key::Recent(..) => item.settled.is_none() && open.replies_seen < RECENT_REPLIES,
                // A question that was only likely answered still takes its `A1`, which would else go to an older one.
                Key::Question(..) => {
                    item.settled.is_none_or(|settled| !settled.is_certain && open.replies_seen < 2)
                }
                _ => item.settled.is_none(),
            }
        })
    }

    fn reopen(&mut self, news: News<'_>) -> Vec<usize> {
        let reopened = self.grounds.taken_back(&self.items, news);
        for &id in &reopened {
            let (settled, open) = (self.items[id].settled.take(), &self.open[id]);
            if let Some((_, condition)) =
                open.awaited.as_ref().filter(|_| settled.is_some_and(|old| old.rule == Rule::ConditionMet))
            {
                self.conditions.reopen(*condition, news);
            }
            self.index.file(keys_of(open, news), id);
        }
        reopened
    }

    fn reassign(&mut self, moved: &Reassignment, news: News<'_>) {
        for id in self.look_up(moved.from.key().map(Key::Debtor)) {
            let open = Arc::make_mut(&mut self.open[id]);
            open.bind(news.pulls);
            if moved.takes(open) {
                moved.apply(open, news);
                self.items[id].owed_by = moved.to.clone();
                self.index.file(keys_of(open, news), id);
            }
        }
    }

    fn open_items(&mut self, news: News<'_>) {
        let mut asked = asked(news.model);
        asked.retain(|asked| !self.holds_only || asked.kind == Debt::Hold);
        if asked.is_empty() {
            return;
        }
        let (opener, first) = (Opener::new(&asked, news), self.open.len());
        let mut last_requests = FxHashMap::default();
        for asked in &asked {
            for debtor in opener.debtors(asked).members() {
                self.items.push(opener.item(asked, debtor));
                if self.items.len() <= TRACKED_ITEMS {
                    self.track(asked, debtor, &opener, &mut last_requests);
                }
            }
        }
        let opened = first..self.open.len();
        let mut own: Vec<&mut Open> = self.open[opened.clone()].iter_mut().map(Arc::make_mut).collect();
        add_paraphrases(&mut own, news);
        for id in opened.clone() {
            Arc::make_mut(&mut self.open[id]).siblings = opened.clone();
            self.index.file(keys_of(&self.open[id], news), id);
            if let Some(awaited) = self.open[id].awaited().filter(|_| self.items[id].settled.is_some()) {
                self.grounds
                    .add_merges(id, awaited.merges().iter().filter_map(|&pull| news.pulls.resolve(pull)));
            }
        }
    }

    /// Keeps what the last item is to be compared by. `last_requests` has each debtor's in this message.
    fn track(
        &mut self,
        asked: &Asked<'_>,
        debtor: &Party,
        opener: &Opener<'_>,
        last_requests: &mut FxHashMap<Option<AgentKey>, usize>,
    ) {
        let (id, request) = (self.open.len(), last_requests.get(&debtor.key()).copied());
        let open = opener.open(
            asked,
            debtor,
            request.map(|request| (request, &*self.open[request])),
            &mut self.conditions,
        );
        if asked.kind == Debt::Request && open.branch.is_none() {
            last_requests.insert(debtor.key(), id);
        }
        self.items[id].for_owner = is_for_owner(asked, &open);
        if let Some((_, condition)) = open.awaited.as_ref().filter(|_| asked.kind == Debt::Hold) {
            self.items[id].settled = self.conditions.met(*condition);
        }
        self.open.push(Arc::new(open));
    }
}
