//! What is owed: each message first settles earlier items, and then opens its own.

use super::awaited::News;
use super::evidence::Evidence;
use super::item::{Debt, Item, Open};
use super::opening::open_items;
use super::questions::{answered, is_evasive, relevance};
use super::release::{released, withdrawn};
use super::replies::given;
use super::settlement::{Rule, Settlement};
use super::work::{Outcome, outcome};
use crate::limits::MATCHED_ITEMS;
use crate::model::{ActKind, Model};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// Parked items that one `#N` brings back, latest first.
const RECALLED_ITEMS: usize = 16;

pub struct Ledger {
    pub items: Vec<Item>,
    /// The open items that evidence is still compared with, oldest first.
    pub open: VecDeque<Open>,
    /// Older ones, by the pull request that they work on. A message that names it brings them back.
    parked: FxHashMap<u64, Vec<Open>>,
    holds_only: bool,
}

impl Ledger {
    pub fn new(holds_only: bool) -> Self {
        Self { items: Vec::new(), open: VecDeque::new(), parked: FxHashMap::default(), holds_only }
    }

    pub fn add(&mut self, model: &Model<'_>, news: News<'_>) {
        let opened = open_items(model, news, &mut self.items, self.holds_only);
        self.recall(news.evidence);
        let has_numbers = self.settle_by_number(model, news.evidence);
        self.settle(news, has_numbers);
        self.settle_other_branches(news.evidence.sent.index);
        let items = &self.items;
        self.open.retain(|open| items[open.item].settled.is_none_or(|settled| awaits_number(open, settled)));
        for open in self.open.iter_mut().filter(|open| news.evidence.sent.may_answer(&open.sent)) {
            open.replies_seen += 1;
        }
        self.open.extend(opened);
        for open in self.open.drain(..self.open.len().saturating_sub(MATCHED_ITEMS)) {
            if let Some(&number) = open.targets.first() {
                self.parked.entry(number).or_default().push(open);
            }
        }
    }

    /// Whether an open item is no longer among those that every message is compared with.
    pub fn is_cut(&self) -> bool {
        let compared = self.open.iter().filter(|open| self.items[open.item].settled.is_none()).count();
        self.items.iter().filter(|item| item.settled.is_none()).count() > compared
    }

    fn recall(&mut self, evidence: &Evidence) {
        if self.parked.is_empty() {
            return;
        }
        let before = self.open.len();
        for number in evidence.numbers() {
            if let Some(parked) = self.parked.get_mut(&number) {
                self.open.extend(parked.drain(parked.len().saturating_sub(RECALLED_ITEMS)..));
            }
        }
        if self.open.len() > before {
            self.open.make_contiguous().sort_by_key(|open| open.item);
        }
    }

    /// `A1` answers the latest question 1, unless it is plainly about an earlier one. Returns whether there is any.
    fn settle_by_number(&mut self, model: &Model<'_>, evidence: &Evidence) -> bool {
        let mut answers = FxHashMap::default();
        for act in &model.acts {
            if let ActKind::Answer { number, .. } = act.kind {
                answers.entry(number).or_insert(act);
            }
        }
        let mut best: FxHashMap<u32, (&Open, usize)> = FxHashMap::default();
        for open in
            self.open.iter().rev().filter(|open| !answers.is_empty() && evidence.sent.may_answer(&open.sent))
        {
            let Debt::Question(number) = open.kind else { continue };
            let score = if answers.contains_key(&number) { relevance(open, evidence) } else { continue };
            let latest = best.entry(number).or_insert((open, score));
            if score >= latest.1 + 2 {
                *latest = (open, score);
            }
        }
        for (number, (open, _)) in best {
            let answer = answers[&number];
            if !is_evasive(model, answer) {
                self.items[open.item].settled =
                    Some(Rule::NumberedAnswer.certainly(evidence.place(answer.span)));
            }
        }
        !answers.is_empty()
    }

    fn settle(&mut self, news: News<'_>, has_numbers: bool) {
        let (Self { items, open, .. }, evidence) = (self, news.evidence);
        let mut openings = Vec::new();
        let mut has_later_question = has_numbers;
        let is_unsettled = |open: &&mut Open| items[open.item].settled.is_none();
        let mut unsettled: Vec<&mut Open> = open.iter_mut().filter(is_unsettled).collect();
        for open in unsettled.iter_mut().rev() {
            items[open.item].settled =
                withdrawn(&open.terms, &open.sent.from, open.kind == Debt::Hold, evidence).or_else(|| {
                    match open.kind {
                        Debt::Request | Debt::Commitment => match outcome(open, news) {
                            Outcome::Settled(settled) => Some(settled),
                            Outcome::Opened(settled, likeness) => {
                                openings.push((likeness, open.item, settled));
                                None
                            }
                            Outcome::Open => None,
                        },
                        Debt::Question(_) => {
                            let is_latest = !has_later_question;
                            has_later_question |= evidence.sent.may_answer(&open.sent);
                            answered(open, evidence, is_latest, has_numbers)
                        }
                        Debt::Hold => released(open, news),
                        Debt::Reply => None,
                    }
                });
        }
        // A new pull request that other evidence accounts for is no sign of more work.
        let is_accounted_for = unsettled.iter().any(|open| {
            matches!(open.kind, Debt::Request | Debt::Commitment)
                && open.targets.is_empty()
                && items[open.item].settled.is_some()
        }) && news.updates.values().filter(|update| update.is_new).count() < 2;
        let closest = openings.iter().max_by_key(|(likeness, ..)| *likeness);
        if let Some(&(_, item, settled)) =
            closest.filter(|(likeness, ..)| !is_accounted_for || likeness.shares_issue)
        {
            items[item].settled = Some(settled);
        }
        for open in unsettled.iter().filter(|open| open.kind == Debt::Reply) {
            let request = open.follows.and_then(|item| items[item].settled);
            items[open.item].settled = items[open.item].settled.or_else(|| given(open, news, request));
        }
    }

    /// Once one branch of an `IF` is done, the other is not owed.
    fn settle_other_branches(&mut self, message: usize) {
        let key =
            |open: &Open| open.branch.map(|(condition, is_else)| (open.sent.index, condition.start, is_else));
        let settled =
            |open: &Open| self.items[open.item].settled.filter(|settled| settled.by.message == message);
        let taken: FxHashMap<_, _> =
            self.open.iter().filter_map(|open| key(open).zip(settled(open))).collect();
        for open in self.open.iter().filter(|_| !taken.is_empty()) {
            let Some((index, start, is_else)) = key(open).filter(|own| !taken.contains_key(own)) else {
                continue;
            };
            let other =
                taken.get(&(index, start, !is_else)).map(|settled| Rule::OtherBranch.probably(settled.by));
            self.items[open.item].settled = self.items[open.item].settled.or(other);
        }
    }
}

/// A question that was only likely answered stays in view, so that its `A1` does not go to an older one.
fn awaits_number(open: &Open, settled: Settlement) -> bool {
    matches!(open.kind, Debt::Question(_)) && !settled.is_certain && open.replies_seen == 0
}
