//! Folds messages, in the order in which they were sent, into where things stand.

use super::agents::{Agent, Agents, Caution};
use super::bans::Bans;
use super::conflict::Conflict;
use super::evidence::Evidence;
use super::files::{File, Files};
use super::index::Frequencies;
use super::item::Item;
use super::ledger::Ledger;
use super::news::News;
use super::numbering::Entries;
use super::orders::Orders;
use super::party::{Place, Sent};
use super::pull::PullRequest;
use super::pulls::Pulls;
use super::reassignment::reassignments;
use super::roster::{Naming, Roster};
use super::rules::Purposes;
use super::waits::{self, Wait, waits};
use crate::dictionary::{Budget, Dictionary};
use crate::message::Margin;
use crate::model::{Checked, Model, Terms, Verdict};
use std::rc::Rc;
use std::sync::Arc;

/// The messages of one team, and what they are read with.
#[derive(Clone, Copy)]
pub struct Conversation<'a> {
    pub messages: &'a [(&'a str, Margin)],
    pub dictionary: &'a Dictionary,
    /// Pairs of names that are one agent's, where the messages may not show it.
    pub other_names: &'a [(String, String)],
    /// What git says of each message's claims, as far as it was asked.
    pub verdicts: &'a [Vec<Checked>],
    /// The indexes of the messages that only tell what git has, in order.
    pub from_git: &'a [usize],
}

#[derive(Debug, Default)]
pub struct State {
    /// One for each message.
    pub messages: Vec<Sent>,
    /// Open and settled, in the order in which they were sent.
    pub items: Vec<Item>,
    pub pull_requests: Vec<PullRequest>,
    pub files: Vec<File>,
    pub agents: Vec<Agent>,
    pub cautions: Vec<Caution>,
    /// For each message, the one pull request of its sender's that it reports on.
    pub topics: Vec<Option<u64>>,
    pub waits: Vec<Wait>,
    /// The pull requests that a merge order names, and that are still to be merged.
    ordered: Vec<u64>,
    pub conflicts: Vec<Conflict>,
    /// The conditions that only words can meet.
    pub(super) awaited: Vec<Terms>,
    /// Whether a limit kept something from being compared with a later message.
    pub is_cut: bool,
}

/// What a fold is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Everything,
    Conflicts,
}

#[derive(Clone, Default)]
pub(super) struct Tracker {
    pub roster: Arc<Roster>,
    messages: Vec<Sent>,
    frequencies: Frequencies,
    purposes: Purposes,
    ledger: Ledger,
    pulls: Pulls,
    files: Files,
    bans: Bans,
    orders: Orders,
    entries: Entries,
    agents: Agents,
    false_claims: Vec<Conflict>,
}

impl State {
    pub fn pull_request(&self, number: u64) -> Option<&PullRequest> {
        let index = self.pull_requests.binary_search_by_key(&number, |pull| pull.number).ok()?;
        Some(&self.pull_requests[index])
    }

    /// Each statement that it points at, some of them several times.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        let of_item =
            |item: &Item| [Some(item.place), item.settled.map(|settled| settled.by), item.candidate];
        (self.items.iter().flat_map(of_item).flatten())
            .chain(self.pull_requests.iter().map(|pull| pull.place))
            .chain(self.waits.iter().map(|wait| wait.place))
            .chain(self.agents.iter().filter_map(|agent| agent.task))
            .chain(self.cautions.iter().map(|caution| caution.place))
            .chain(self.files.iter().flat_map(|file| &file.claims).map(|claim| claim.place))
            .chain(self.conflicts.iter().flat_map(|conflict| conflict.places.iter().copied()))
    }

    /// The pull requests that are not known to have ended, and that are reported or waited for.
    pub fn unfinished_numbers(&self) -> Vec<u64> {
        let open = self.items.iter().filter(|item| item.settled.is_none());
        let reported = self.pull_requests.iter().map(|pull| pull.number);
        let mut numbers: Vec<u64> =
            reported.chain(open.flat_map(|item| item.numbers.clone())).chain(self.ordered.clone()).collect();
        numbers.retain(|&number| !self.pull_request(number).is_some_and(PullRequest::is_over));
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }
}

impl<'a> Conversation<'a> {
    pub fn new(messages: &'a [(&'a str, Margin)], dictionary: &'a Dictionary) -> Self {
        Self { messages, dictionary, other_names: &[], verdicts: &[], from_git: &[] }
    }

    pub fn state(self) -> State {
        self.fold(Goal::Everything)
    }

    /// It is quicker than [`Conversation::state`], since it follows no debt but holds.
    pub fn conflicts(self) -> Vec<Conflict> {
        self.fold(Goal::Conflicts).conflicts
    }

    pub(super) fn fold(self, goal: Goal) -> State {
        let namings = self.messages.iter().map(|&(text, margin)| Naming::of(text, margin, self.dictionary));
        let mut tracker =
            Tracker::new(Arc::new(Roster::of(namings, self.dictionary, self.other_names)), goal);
        tracker.read_until(self.messages.len(), self, &Rc::default());
        tracker.finish()
    }

    pub(super) fn is_from_git(self, message: usize) -> bool {
        self.from_git.binary_search(&message).is_ok()
    }

    pub(super) fn false_claims(self, message: usize) -> impl Iterator<Item = &'a Checked> {
        self.verdicts
            .get(message)
            .into_iter()
            .flatten()
            .filter(|claim| claim.verdict == Verdict::Contradicted)
    }
}

impl Tracker {
    pub fn new(roster: Arc<Roster>, goal: Goal) -> Self {
        Self { roster, ledger: Ledger::new(goal == Goal::Conflicts), ..Self::default() }
    }

    pub fn read_count(&self) -> usize {
        self.messages.len()
    }

    /// Reads on, up to the message with the index `end`.
    pub fn read_until(&mut self, end: usize, conversation: Conversation<'_>, budget: &Rc<Budget>) {
        for index in self.read_count()..end {
            let (text, margin) = conversation.messages[index];
            let model = Model::new(text, margin, conversation.dictionary).sharing(budget);
            let mut sent = Sent::of(index, &model, &self.roster);
            sent.is_from_git = conversation.is_from_git(index);
            self.add(&model, sent, &conversation.false_claims(index).collect::<Vec<_>>());
        }
    }

    fn add(&mut self, model: &Model<'_>, sent: Sent, false_claims: &[&Checked]) {
        self.false_claims
            .extend(false_claims.iter().map(|claim| Conflict::of_false_claim(model, &sent, claim)));
        self.purposes.learn(model);
        let evidence = Evidence::of(model, &sent, &self.purposes, false_claims);
        self.messages.push(sent);
        self.frequencies.add(evidence.lemmas());
        let moves = reassignments(model, &evidence, &self.pulls);
        moves.iter().for_each(|moved| self.pulls.hand_over(&moved.numbers, &moved.from, &moved.to));
        let updates = self.pulls.add(model, &evidence);
        let news = News {
            model,
            evidence: &evidence,
            updates: &updates,
            pulls: &self.pulls,
            purposes: &self.purposes,
            frequencies: &self.frequencies,
        };
        let earlier = self.ledger.items.len();
        self.ledger.add(news, &moves);
        self.agents.add(news, &self.ledger.items[earlier..]);
        self.bans.add(news, &mut self.ledger.conditions);
        self.files.add(news, &moves);
        self.orders.add(news);
        self.entries.add(model, &evidence);
    }

    pub fn finish(mut self) -> State {
        let pulls = &self.pulls;
        self.ledger.finish(pulls);
        let topics = std::mem::take(&mut self.agents.topics);
        let bans = self.bans.standing(&self.ledger.conditions);
        let (agents, cautions) = self.agents.finish(&self.ledger.items, bans, pulls);
        let waits = waits(&self.ledger, &self.orders, pulls, &self.frequencies);
        let (files, mut conflicts) = self.files.finish(pulls);
        conflicts.extend(waits::conflicts(&waits));
        conflicts.extend(self.false_claims);
        conflicts.extend(pulls.conflicts());
        conflicts.extend(self.bans.conflicts(pulls));
        conflicts.extend(self.orders.conflicts(pulls));
        conflicts.extend(self.ledger.breaches.conflicts(pulls));
        conflicts.extend(self.entries.conflicts(pulls));
        conflicts.sort_by(|a, b| (a.kind, &a.places).cmp(&(b.kind, &b.places)));
        conflicts.dedup_by(|a, b| {
            a.kind == b.kind && a.places == b.places && (a.places.len() > 1 || a.message == b.message)
        });
        State {
            ordered: self.orders.standing(pulls).flat_map(|(_, live)| live).collect(),
            awaited: self.ledger.conditions.worded().cloned().collect(),
            messages: self.messages,
            is_cut: self.ledger.is_cut() || self.bans.is_cut() || self.orders.is_cut(),
            items: self.ledger.items,
            pull_requests: self.pulls.into_list(),
            agents,
            cautions,
            topics,
            files,
            waits,
            conflicts,
        }
    }
}
