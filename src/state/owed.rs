//! What a series of messages still owes: a fold over their acts. Only explicit evidence closes an item.

use super::evidence::{Target, Withdrawal, finished, merge_awaited, targets};
use super::questions::may_be_same;
use super::work_limit::{VISIT, WorkLimit};
use crate::english::{Names, Writer};
use crate::model::{Act, ActKind, Actor, Correction, Model, RefKind, Stage};
use crate::text::cut;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// Earlier items among which one answer or withdrawal looks for its own.
const MAX_LOOK_BACK: usize = 2000;
/// Characters of a name, which each item repeats.
const MAX_NAME_LENGTH: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Debt {
    Question(u32),
    Reply,
    Request,
    Hold,
    Commitment,
}

/// One statement for which no answer was seen.
#[derive(Debug)]
pub struct Owed {
    /// The number that its message was added with.
    pub message: usize,
    pub kind: Debt,
    pub owed_by: Option<String>,
    pub text: String,
    pub plain: String,
    pub parties: Parties,
    /// How many of its pull requests and issues still lack evidence.
    unmet: usize,
    is_closed: bool,
}

/// The two ends of a message.
#[derive(Clone, Debug)]
pub struct Parties {
    pub from: Option<String>,
    pub to: Option<String>,
}

pub struct Ledger {
    items: Vec<Owed>,
    /// The items, in order, that are about a pull request or issue and have seen no evidence for it.
    waiting: FxHashMap<Target, Vec<usize>>,
    /// The holds that its merge ends.
    held: FxHashMap<Target, Vec<usize>>,
    work: WorkLimit,
}

impl Debt {
    fn of(act: &Act) -> Option<Self> {
        match act.kind {
            _ if act.text.is_empty() => None,
            ActKind::Ask(question) => act.continues.is_none().then_some(Self::Question(question.number)),
            ActKind::Reply(wanted) => wanted.map(|_| Self::Reply),
            ActKind::Request(_) | ActKind::Tell { stage: Stage::Requested, .. } => Some(Self::Request),
            ActKind::Header { .. } => (act.actor == Actor::Recipient).then_some(Self::Request),
            ActKind::Hold { .. } => Some(Self::Hold),
            ActKind::Promise(_) | ActKind::Tell { stage: Stage::Promised, .. } => Some(Self::Commitment),
            ActKind::Tell { stage: Stage::Done | Stage::Refused, .. }
            | ActKind::Claim(_)
            | ActKind::Prohibit(_)
            | ActKind::Unclear(_)
            | ActKind::Answer { .. }
            | ActKind::Abstain(_)
            | ActKind::Done(_)
            | ActKind::Go(_)
            | ActKind::Decide(_)
            | ActKind::Fix { .. }
            | ActKind::Warn(_)
            | ActKind::Reason(_)
            | ActKind::Check { .. }
            | ActKind::Files { .. }
            | ActKind::Own { .. }
            | ActKind::Order(_)
            | ActKind::Number(_)
            | ActKind::Merged { .. }
            | ActKind::Ready { .. }
            | ActKind::Accept { .. }
            | ActKind::Define { .. }
            | ActKind::Empty => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Question(_) => "question",
            Self::Reply => "reply",
            Self::Request => "request",
            Self::Hold => "hold",
            Self::Commitment => "commitment",
        }
    }
}

impl Parties {
    pub fn new(from: Option<&str>, to: Option<&str>) -> Self {
        Self { from: from.map(short_name), to: to.map(short_name) }
    }

    fn name_of(&self, model: &Model<'_>, actor: Actor) -> Option<String> {
        match actor.span() {
            Some(name) => Some(short_name(model.written(name).trim_start_matches('@'))),
            None if actor == Actor::Sender => self.from.clone(),
            None => self.to.clone(),
        }
    }
}

fn short_name(name: &str) -> String {
    cut(name, MAX_NAME_LENGTH).into_owned()
}

impl Ledger {
    /// For messages of this many bytes in all, which sets how much matching may be done.
    pub fn new(bytes: usize) -> Self {
        Self {
            items: Vec::new(),
            waiting: FxHashMap::default(),
            held: FxHashMap::default(),
            work: WorkLimit::for_input(bytes),
        }
    }

    /// Takes the next message. It settles only what earlier ones opened.
    pub fn add(&mut self, number: usize, model: &Model<'_>, parties: &Parties) {
        model.acts.iter().for_each(|act| self.settle(model, act, parties));
        let writer = Writer::new(model)
            .with_names(Names { sender: parties.from.as_deref(), recipient: parties.to.as_deref() });
        for (act, kind) in model.acts.iter().filter_map(|act| Some((act, Debt::of(act)?))) {
            let is_question = matches!(kind, Debt::Question(_));
            let about: BTreeSet<Target> =
                model.refs_in(act.text).filter(|_| !is_question).flat_map(targets).collect();
            for &target in about.iter().filter(|_| self.work.allows(VISIT * 4)) {
                self.waiting.entry(target).or_default().push(self.items.len());
            }
            if let Some(target) = merge_awaited(model, act).filter(|_| kind == Debt::Hold) {
                self.held.entry(target).or_default().push(self.items.len());
            }
            self.items.push(Owed {
                message: number,
                kind,
                owed_by: parties.name_of(model, if is_question { Actor::Recipient } else { act.actor }),
                text: model.written(act.span).to_owned(),
                plain: writer.sentence(act),
                parties: parties.clone(),
                unmet: about.len(),
                is_closed: false,
            });
        }
    }

    /// The open items, and whether a limit kept some evidence from being matched.
    pub fn into_open(mut self) -> (Vec<Owed>, bool) {
        self.items.retain(|item| !item.is_closed);
        (self.items, self.work.is_cut())
    }

    /// Closes what `act` is evidence for. One under a condition is none, unless it is an answer.
    fn settle(&mut self, model: &Model<'_>, act: &Act, parties: &Parties) {
        if let ActKind::Answer { number, .. } = act.kind {
            let fits = |item: &Owed| {
                item.kind == Debt::Question(number)
                    && may_be_same(item.parties.to.as_deref(), parties.from.as_deref())
                    && may_be_same(item.parties.from.as_deref(), parties.to.as_deref())
            };
            let asked = self.recent().find(|&index| fits(&self.items[index]));
            self.close(asked.into_iter().collect());
        } else if act.condition.is_some() {
        } else if let ActKind::Fix { old, new, .. } = &act.kind {
            if let Some(Correction::Withdrawn(_)) = new.filled() {
                self.close(self.withdrawn(&Withdrawal::of(model, *old), parties));
            }
        } else {
            let doer = parties.name_of(model, act.actor);
            finished(model, act)
                .into_iter()
                .flat_map(targets)
                .for_each(|target| self.meet(target, act, doer.as_deref()));
        }
    }

    /// The latest items, newest first.
    fn recent(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.items.len()).rev().take(MAX_LOOK_BACK).take_while(|_| self.work.allows(VISIT))
    }

    /// `found` is what a search of the latest items gave. If that is nothing, an older one may have been meant.
    fn close(&mut self, found: Vec<usize>) {
        if found.is_empty() && self.items.len() > MAX_LOOK_BACK {
            self.work.cut();
        }
        found.into_iter().for_each(|index| self.items[index].is_closed = true);
    }

    /// A `DONE` counts only from whoever owes the item, and only a merge ends a hold.
    fn meet(&mut self, target: Target, evidence: &Act, doer: Option<&str>) {
        let Self { items, waiting, held, work } = self;
        let (is_merge, is_ready) =
            (matches!(evidence.kind, ActKind::Merged { .. }), matches!(evidence.kind, ActKind::Ready { .. }));
        // `ref #12` may be either kind.
        let kinds = [RefKind::PullRequest, RefKind::Issue, RefKind::Unstated].into_iter();
        for kind in kinds
            .filter(|&kind| kind == target.0 || kind == RefKind::Unstated || target.0 == RefKind::Unstated)
        {
            let Some(waiting) =
                waiting.get_mut(&(kind, target.1)).filter(|waiting| work.allows(waiting.len() * VISIT))
            else {
                continue;
            };
            waiting.retain(|&index| {
                let item = &mut items[index];
                let is_met = is_merge
                    || (item.kind != Debt::Hold && (is_ready || may_be_same(item.owed_by.as_deref(), doer)));
                item.unmet -= usize::from(is_met);
                item.is_closed |= item.unmet == 0;
                !is_met
            });
        }
        let ended = is_merge.then(|| held.remove(&target)).flatten();
        ended.into_iter().flatten().for_each(|index| items[index].is_closed = true);
    }

    /// The sender's own item that is quoted or named or, failing that, those about the same pull requests.
    fn withdrawn(&self, withdrawal: &Withdrawal<'_>, parties: &Parties) -> Vec<usize> {
        let own = self.recent().map(|index| (index, &self.items[index]));
        let own = own.filter(|(_, item)| {
            !item.is_closed && may_be_same(item.parties.from.as_deref(), parties.from.as_deref())
        });
        let is_named = |item: &Owed| self.work.allows(item.text.len()) && withdrawal.names(&item.text);
        if let Some((index, _)) = own.clone().find(|(_, item)| is_named(item)) {
            return vec![index];
        }
        let is_about = |index: usize, target: &Target| {
            self.work.allows(VISIT)
                && self.waiting.get(target).is_some_and(|waiting| waiting.binary_search(&index).is_ok())
        };
        let is_meant = |&(index, item): &(usize, &Owed)| {
            !withdrawal.targets.is_empty()
                && withdrawal.targets.iter().all(|target| is_about(index, target))
                && self.work.allows(withdrawal.cost_of_describing(&item.text))
                && withdrawal.describes(&item.text)
        };
        own.filter(is_meant).map(|(index, _)| index).collect()
    }
}
