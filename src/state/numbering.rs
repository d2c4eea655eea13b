//! Which pull request has which entry number, and where two messages give different ones.

use super::conflict::{Conflict, ConflictKind};
use super::evidence::Evidence;
use super::party::{Party, Place};
use super::pulls::Pulls;
use crate::limits::CLAUSE_THINGS;
use crate::model::{Act, ActKind, AtomKind, Model, Numbering, Phrase, Word, WrittenEntry};
use crate::vocabulary::{Sense, Status, Verb};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone)]
struct Entry {
    number: u64,
    by: Party,
    to: Party,
    place: Place,
}

#[derive(Clone, Default)]
pub struct Entries {
    /// The entries of each pull request. One that has several is in conflict.
    by_pull: BTreeMap<u64, Vec<Entry>>,
    /// The pull requests that each entry has been given to.
    holders: BTreeMap<u64, Vec<u64>>,
    /// The entries that each pull request writes, by `entry n in #P`.
    written: BTreeMap<u64, Vec<Entry>>,
}

impl Entries {
    pub fn add(&mut self, model: &Model<'_>, evidence: &Evidence) {
        for act in model.acts.iter().filter(|act| act.condition.is_none()) {
            if let ActKind::Fix { old, .. } = act.kind {
                self.correct(model, old, evidence.sent.index);
            }
            if let ActKind::Number(Some(numbering)) = &act.kind {
                self.assign(numbering, act, evidence);
            }
            for WrittenEntry { number, pull_request: request } in model.written_entries(act) {
                let sent = &evidence.sent;
                let entries = self.written.entry(request).or_default();
                // A later message gives all of a pull request's entries anew.
                if entries.last().is_some_and(|old| old.place.message != sent.index) {
                    entries.clear();
                }
                entries.push(Entry {
                    number,
                    by: sent.from.clone(),
                    to: sent.to.clone(),
                    place: sent.place(act.span),
                });
            }
        }
    }

    fn assign(&mut self, numbering: &Numbering, act: &Act, evidence: &Evidence) {
        let Some(first) = numbering.first.filter(|_| !numbering.is_pool) else { return };
        let sent = &evidence.sent;
        let requests = numbering.items.iter().flat_map(|(item, _)| item.numbers()).take(CLAUSE_THINGS);
        for (request, number) in requests.zip(first..=u64::MAX) {
            let is_correction = evidence.has_cue(Sense::Correction, act.span, Some(request));
            if is_correction {
                self.free(number, sent.index);
            }
            let entries = self.by_pull.entry(request).or_default();
            entries.retain(|old| old.number != number && !is_correction && !old.by.may_be(&sent.from));
            // Two are enough to show a conflict.
            entries.truncate(1);
            entries.push(Entry {
                number,
                by: sent.from.clone(),
                to: sent.to.clone(),
                place: sent.place(act.span),
            });
            self.holders.entry(number).or_default().push(request);
        }
    }

    /// Takes an entry from whatever an earlier message gave it to.
    fn free(&mut self, number: u64, message: usize) {
        let holders = self.holders.remove(&number).unwrap_or_default();
        let mut keeps = |request: &u64| {
            let entries = self.by_pull.entry(*request).or_default();
            entries.retain(|entry| entry.number != number || entry.place.message == message);
            entries.iter().any(|entry| entry.number == number)
        };
        let mut kept: Vec<u64> = holders.into_iter().filter(|request| keeps(request)).collect();
        kept.truncate(CLAUSE_THINGS);
        self.holders.insert(number, kept);
    }

    /// `FIX entry 12 -> 13` voids that entry, or only that of the pull request that it names.
    fn correct(&mut self, model: &Model<'_>, old: Phrase, message: usize) {
        let phrase = model.of_side(old);
        let whole = crate::text::Span::whole(phrase.text());
        let names_entry = |word: &Word| word.has(Sense::Entry) || word.atom.kind == AtomKind::Verb(Verb::Num);
        if !phrase.words(whole).iter().any(names_entry) {
            return;
        }
        let requests: Vec<u64> = phrase.refs_in(whole).map(|found| found.first).collect();
        for request in &requests {
            self.written.remove(request);
            if let Some(entries) = self.by_pull.get_mut(request) {
                entries.retain(|entry| entry.place.message == message);
            }
        }
        let atoms = phrase.atoms(whole);
        let numbers = atoms.iter().filter(|atom| atom.kind == AtomKind::Number && requests.is_empty());
        numbers
            .filter_map(|atom| phrase.written(atom.span).parse().ok())
            .for_each(|number| self.free(number, message));
    }

    pub fn conflicts(&self, pulls: &Pulls) -> Vec<Conflict> {
        let mut conflicts = Vec::new();
        let mut holders: BTreeMap<u64, (u64, &Entry)> = BTreeMap::new();
        let mut disputed = BTreeSet::new();
        let gives = |entry: &Entry| entry.by.or("a message").to_owned();
        for (&request, entries) in
            self.by_pull.iter().filter(|(request, _)| !pulls.is(**request, Status::Closed))
        {
            if let [first, .., last] = &entries[..] {
                let message = format!(
                    "#{request} has entry {} from {}, and entry {} from {}.",
                    first.number,
                    gives(first),
                    last.number,
                    gives(last)
                );
                conflicts.push(Conflict::new(ConflictKind::Numbering, message, [first.place, last.place]));
            }
            for entry in entries {
                let &mut (other, first) = holders.entry(entry.number).or_insert((request, entry));
                if first.place.message != entry.place.message {
                    disputed.insert(entry.number);
                    let message = format!(
                        "Entry {} goes to #{other} from {}, and to #{request} from {}.",
                        entry.number,
                        gives(first),
                        gives(entry)
                    );
                    conflicts.push(Conflict::new(
                        ConflictKind::Numbering,
                        message,
                        [first.place, entry.place],
                    ));
                }
            }
        }
        conflicts.extend(self.writing_conflicts(&holders, &disputed, pulls));
        conflicts
    }

    /// Two pull requests write one entry, or one writes an entry that was given to another agent's.
    fn writing_conflicts(
        &self,
        holders: &BTreeMap<u64, (u64, &Entry)>,
        disputed: &BTreeSet<u64>,
        pulls: &Pulls,
    ) -> Vec<Conflict> {
        let (mut writers, mut conflicts) = (BTreeMap::new(), Vec::new());
        let live = self.written.iter().filter(|(request, _)| !pulls.is(**request, Status::Closed));
        for (request, entry) in
            live.flat_map(|(&request, entries)| entries.iter().map(move |entry| (request, entry)))
        {
            if disputed.contains(&entry.number) {
                continue;
            }
            let writer = *writers.entry(entry.number).or_insert((request, entry));
            // A pull request may write the entry of one that has landed, or that it was told to write.
            let holder = holders.get(&entry.number).filter(|(holder, given)| {
                !pulls.is_over(*holder) && !given.to.may_be(&entry.by) && !given.by.may_be(&entry.by)
            });
            let rival = [writer].into_iter().chain(holder.copied()).find(|&(other, _)| other != request);
            let Some((other, first)) = rival.filter(|(_, first)| first.place.message != entry.place.message)
            else {
                continue;
            };
            let message = format!("Entry {} is taken by both #{other} and #{request}.", entry.number);
            let given = holders.get(&entry.number).filter(|(holder, _)| [other, request].contains(holder));
            let places = [first.place, entry.place].into_iter().chain(given.map(|(_, given)| given.place));
            conflicts.push(Conflict::new(ConflictKind::Numbering, message, places));
        }
        conflicts
    }
}
