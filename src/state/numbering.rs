//! Which pull request has which entry number, and where two messages give different ones.

use super::conflict::{Conflict, ConflictKind};
use super::evidence::Evidence;
use super::party::{Party, Place};
use super::pulls::Pulls;
use crate::model::{ActKind, AtomKind, Model, Numbering, Phrase, Word};
use crate::vocabulary::{Sense, Status, Verb};
use std::collections::BTreeMap;

/// Entries that one `NUM` assigns, and numbers that one pull request is given.
const MAX_ENTRIES: usize = 64;

struct Entry {
    number: u64,
    by: Party,
    place: Place,
}

#[derive(Default)]
pub struct Entries {
    /// The entries of each pull request. One that has several is in conflict.
    by_request: BTreeMap<u64, Vec<Entry>>,
    /// The pull requests that each entry has been given to.
    holders: BTreeMap<u64, Vec<u64>>,
}

impl Entries {
    pub fn add(&mut self, model: &Model<'_>, evidence: &Evidence) {
        let sent = &evidence.sent;
        for act in model.acts.iter().filter(|act| act.condition.is_none()) {
            match &act.kind {
                ActKind::Fix { old, .. } => self.correct(model, *old, sent.index),
                ActKind::Number(Some(Numbering { first: Some(first), is_pool: false, items, .. })) => {
                    let requests = items.iter().flat_map(|(item, _)| item.numbers()).take(MAX_ENTRIES);
                    for (request, number) in requests.zip(*first..=u64::MAX) {
                        let is_correction = evidence.has_cue(Sense::Correction, act.span, Some(request));
                        if is_correction {
                            self.free(number, sent.index);
                        }
                        let entries = self.by_request.entry(request).or_default();
                        entries.retain(|old| {
                            old.number != number && !is_correction && !old.by.may_be(&sent.from)
                        });
                        let entry = Entry { number, by: sent.from.clone(), place: sent.place(act.span) };
                        entries.extend((entries.len() < MAX_ENTRIES).then_some(entry));
                        self.holders.entry(number).or_default().push(request);
                    }
                }
                _ => {}
            }
        }
    }

    /// Takes an entry from whatever an earlier message gave it to.
    fn free(&mut self, number: u64, message: usize) {
        let holders = self.holders.remove(&number).unwrap_or_default();
        let mut keeps = |request: &u64| {
            let entries = self.by_request.entry(*request).or_default();
            entries.retain(|entry| entry.number != number || entry.place.message == message);
            entries.iter().any(|entry| entry.number == number)
        };
        let mut kept: Vec<u64> = holders.into_iter().filter(|request| keeps(request)).collect();
        kept.truncate(MAX_ENTRIES);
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
            self.by_request
                .get_mut(request)
                .into_iter()
                .for_each(|entries| entries.retain(|entry| entry.place.message == message));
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
        let gives = |entry: &Entry| entry.by.or("a message").to_owned();
        for (&request, entries) in
            self.by_request.iter().filter(|(request, _)| !pulls.is(**request, Status::Closed))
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
        conflicts
    }
}
