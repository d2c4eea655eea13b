//! Which pull requests can be merged, in what order, and why the others cannot.

use super::conflict::{Conflict, ConflictKind};
use super::item::{Debt, Item};
use super::party::Place;
use super::pull::PullRequest;
use super::tracker::State;
use crate::vocabulary::{Ci, Status};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// Of several reasons, the first in this order names a pull request's readiness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Readiness {
    Conflict,
    Held,
    Unfinished,
    Stale,
    Ready,
}

#[derive(Clone, Debug)]
pub struct Reason {
    pub readiness: Readiness,
    pub message: String,
    pub place: Place,
    /// Its message says little without the statement at its place.
    pub needs_statement: bool,
}

#[derive(Debug)]
pub struct Queued {
    pub number: u64,
    /// The weightiest first. With none, it is ready.
    pub reasons: Vec<Reason>,
}

type Reasons = FxHashMap<u64, Vec<Reason>>;

impl Readiness {
    pub fn name(self) -> &'static str {
        match self {
            Self::Conflict => "conflict",
            Self::Held => "held",
            Self::Unfinished => "unfinished",
            Self::Stale => "stale",
            Self::Ready => "ready",
        }
    }

    fn because(self, message: impl Into<String>, place: Place) -> Reason {
        Reason { readiness: self, message: message.into(), place, needs_statement: false }
    }

    fn because_of_statement(self, message: impl Into<String>, place: Place) -> Reason {
        Reason { needs_statement: true, ..self.because(message, place) }
    }
}

impl Queued {
    pub fn readiness(&self) -> Readiness {
        self.reasons.first().map_or(Readiness::Ready, |reason| reason.readiness)
    }
}

impl State {
    /// The open pull requests: each after those that it waits for, and otherwise the readiest first.
    pub fn merge_queue(&self) -> Vec<Queued> {
        let mut found = Reasons::default();
        self.add_waits(&mut found);
        self.add_items(&mut found);
        self.conflicts.iter().for_each(|conflict| self.add_conflict(conflict, &mut found));
        let last_merge = self.last_merge();
        let queued = |pull: &PullRequest| {
            let mut reasons = found.remove(&pull.number).unwrap_or_default();
            reasons.extend(own_reasons(pull));
            reasons.extend(last_merge.and_then(|merged| self.outdated_by(pull, merged)));
            if reasons.is_empty() && !pull.is_said_ready() {
                reasons.push(Readiness::Unfinished.because("nobody has reported it ready", pull.place));
            }
            reasons.sort_by_key(|reason| reason.readiness);
            Queued { number: pull.number, reasons }
        };
        self.in_merge_order(self.pull_requests.iter().filter(|pull| !pull.is_over()).map(queued).collect())
    }

    fn add_waits(&self, found: &mut Reasons) {
        for wait in &self.waits {
            let Some(number) = wait.waiting_number else { continue };
            let reason = match wait.awaited_number {
                None => Readiness::Held
                    .because_of_statement(format!("it is on hold until {}", wait.awaited), wait.place),
                Some(first) if wait.is_hold => {
                    Readiness::Held.because(format!("it waits for #{first}"), wait.place)
                }
                Some(first) => Readiness::Held.because(format!("it lands after #{first}"), wait.place),
            };
            found.entry(number).or_default().push(reason);
        }
        for ban in &self.cautions {
            for &number in &ban.blocks {
                found
                    .entry(number)
                    .or_default()
                    .push(Readiness::Held.because_of_statement("its merge is forbidden", ban.place));
            }
        }
    }

    fn add_items(&self, found: &mut Reasons) {
        let with_waits: FxHashSet<Place> =
            self.waits.iter().filter(|wait| wait.waiting_number.is_some()).map(|wait| wait.place).collect();
        for item in
            self.items.iter().filter(|item| item.settled.is_none() && !with_waits.contains(&item.place))
        {
            for pull in item.needed_by.iter().filter_map(|&number| self.pull_request(number)) {
                found.entry(pull.number).or_default().extend(item_reason(item, pull));
            }
        }
    }

    fn add_conflict(&self, conflict: &Conflict, found: &mut Reasons) {
        let sides = match conflict.kind {
            // Its waits name the pull requests, and a merge that has happened holds none up.
            ConflictKind::Deadlock | ConflictKind::Order | ConflictKind::Hold => return,
            ConflictKind::Numbering | ConflictKind::Status => &conflict.places[..],
            ConflictKind::Ownership | ConflictKind::Prohibition | ConflictKind::FalseClaim => {
                &conflict.places[conflict.places.len().saturating_sub(1)..]
            }
        };
        let numbers: BTreeSet<(u64, Place)> =
            sides.iter().filter_map(|&place| Some((self.topics[place.message]?, place))).collect();
        for (number, place) in numbers {
            let message = format!("it is part of a conflict ({})", conflict.kind.name());
            found.entry(number).or_default().push(Readiness::Conflict.because(message, place));
        }
    }

    /// The merge that was reported last.
    fn last_merge(&self) -> Option<&PullRequest> {
        self.pull_requests
            .iter()
            .filter(|pull| pull.state() == Status::Merged)
            .max_by_key(|pull| pull.ended_in())
    }

    /// Where git has the head, git says whether it contains the base.
    fn outdated_by(&self, pull: &PullRequest, merged: &PullRequest) -> Option<Reason> {
        let synced = pull.synced_in.filter(|_| pull.in_git.is_none())?;
        let is_later = match merged.merged_at.zip(self.messages[synced].at) {
            Some((merged, synced)) => merged > synced,
            None => merged.ended_in() > Some(synced),
        };
        is_later.then(|| {
            Readiness::Stale.because(
                format!("#{} has been merged since it took the base in", merged.number),
                merged.place,
            )
        })
    }

    fn in_merge_order(&self, mut queue: Vec<Queued>) -> Vec<Queued> {
        let mut before: FxHashMap<u64, Vec<u64>> = FxHashMap::default();
        for (waiting, awaited) in
            self.waits.iter().filter_map(|wait| wait.waiting_number.zip(wait.awaited_number))
        {
            before.entry(waiting).or_default().push(awaited);
        }
        let ready: FxHashSet<u64> =
            queue.iter().filter(|queued| queued.reasons.is_empty()).map(|queued| queued.number).collect();
        // One that only waits for those that are ready is next after them.
        let is_next = |queued: &Queued| {
            let awaited = before.get(&queued.number).map_or(&[][..], Vec::as_slice);
            awaited.iter().filter(|number| ready.contains(number)).count() == queued.reasons.len()
        };
        queue.sort_by_key(|queued| (!is_next(queued), Reverse(queued.readiness()), queued.number));
        // Depth first, with a stack in place of recursion. Each list is used up as it is read, which ends any loop.
        let (mut ranks, mut seen) = (FxHashMap::default(), FxHashSet::default());
        for queued in &queue {
            if !seen.insert(queued.number) {
                continue;
            }
            let mut stack = vec![queued.number];
            while let Some(&number) = stack.last() {
                match before.get_mut(&number).and_then(Vec::pop) {
                    Some(earlier) if seen.insert(earlier) => stack.push(earlier),
                    Some(_) => {}
                    None => {
                        ranks.insert(number, ranks.len());
                        stack.pop();
                    }
                }
            }
        }
        queue.sort_by_key(|queued| ranks[&queued.number]);
        queue
    }
}

/// A `READY` answers for what was asked before it, since much work is reported in other words.
fn item_reason(item: &Item, pull: &PullRequest) -> Option<Reason> {
    if item.kind == Debt::Hold {
        return Some(Readiness::Held.because_of_statement("it is on hold", item.place));
    }
    let is_later = pull.ready_in.is_none_or(|ready| item.place.message >= ready);
    is_later.then(|| {
        Readiness::Unfinished
            .because_of_statement(format!("{} still owes work on it", item.debtor()), item.place)
    })
}

fn own_reasons(pull: &PullRequest) -> Vec<Reason> {
    use Readiness::{Conflict, Stale, Unfinished};
    let mut found: Vec<(Readiness, String)> = Vec::new();
    if pull.state() == Status::Draft {
        found.push((Unfinished, "it is a draft".into()));
    }
    match pull.ci() {
        Some(Ci::Red) => found.push((Unfinished, "its checks are red".into())),
        Some(Ci::Running) => found.push((Unfinished, "its checks are running".into())),
        Some(Ci::Green | Ci::None) => {}
        None => found.push((Unfinished, "the result of its checks is not known".into())),
    }
    match pull.merge_state() {
        Some(Status::Dirty | Status::Conflicting) => {
            found.push((Conflict, "it conflicts with the base".into()))
        }
        Some(Status::Behind) => found.push((Stale, "it is behind the base".into())),
        _ => {}
    }
    if let Some(head) = &pull.in_git {
        if let Some(branch) = head.branch.as_ref().filter(|_| !head.is_tip) {
            found.push((Stale, format!("{branch} has moved past the reported head")));
        }
        if head.contains_base == Some(false) {
            found.push((Stale, "it lacks today's base".into()));
        }
    }
    found.into_iter().map(|(readiness, message)| readiness.because(message, pull.place)).collect()
}
