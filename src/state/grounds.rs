//! What each settled item was settled by, so that taking that back reopens it.

use super::filing::End;
use super::index::Index;
use super::item::{Debt, Item};
use super::news::News;
use super::release::describes;
use super::report::{Report, Role};
use super::settlement::{Rule, Settlement};
use crate::model::{Act, ActKind, Correction, Match, Slot, Terms, compare};
use crate::vocabulary::{Lemma, Sense};
use rustc_hash::FxHashMap;

/// The rarest things of a statement, any of which a withdrawal may name it by.
const NAMING_THINGS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    /// The settling statement has this writer and this word.
    Word(End, Lemma),
    Pull(u64),
    /// It is the writer's answer with this number.
    Answer(End, u32),
}

#[derive(Clone, Default)]
pub struct Grounds {
    index: Index<Key>,
    /// Of the statement that settled each item, and who wrote it.
    terms: FxHashMap<usize, (Terms, End)>,
}

impl Grounds {
    pub fn add(&mut self, item: usize, settled: Settlement, news: News<'_>) {
        let (evidence, writer) = (news.evidence, End::of(&news.evidence.sent.from));
        // The old side of a `FIX` is no part of what it states.
        let is_stated = |report: &&Report| !matches!(report.role, Role::Withdrawal | Role::Replacement);
        let Some(report) = evidence.within(settled.by.span).find(is_stated) else { return };
        let words = news.frequencies.rarest(&report.terms, NAMING_THINGS);
        self.index.file(words.into_iter().map(|lemma| Key::Word(writer, lemma)), item);
        self.index.file(
            news.model.refs_in(settled.by.span).take(NAMING_THINGS).map(|found| Key::Pull(found.first)),
            item,
        );
        if let Some(&ActKind::Answer { number, .. }) =
            news.model.act_at(settled.by.span.start).map(|act| &act.kind)
        {
            self.index.file([Key::Answer(writer, number)], item);
        }
        self.terms.insert(item, (report.terms.clone(), writer));
    }

    /// For a hold that waits for merges which were reported before it.
    pub fn add_merges(&mut self, item: usize, numbers: impl Iterator<Item = u64>) {
        self.index.file(numbers.map(Key::Pull), item);
    }

    /// The items whose settlement the message withdraws or corrects.
    pub fn taken_back(&mut self, items: &[Item], news: News<'_>) -> Vec<usize> {
        let mut found = Vec::new();
        for (&number, update) in news.updates {
            let Some(since) = update.retracts_since else { continue };
            let rests_on_it = |&id: &usize| {
                items[id]
                    .settled
                    .is_some_and(|settled| settled.by.message >= since && rests_on_state(settled.rule))
            };
            found.extend(self.look_up([Key::Pull(number)], items).into_iter().filter(rests_on_it));
        }
        if news.evidence.takes_back {
            for act in news.model.acts.iter().filter(|act| act.condition.is_none()) {
                found.extend(self.named_by(act, items, news));
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    pub fn is_cut(&self) -> bool {
        self.index.is_cut
    }

    fn look_up(&mut self, keys: impl IntoIterator<Item = Key>, items: &[Item]) -> Vec<usize> {
        self.index.look_up(keys, |_, id| items[id].settled.is_some())
    }

    /// Those that the latest statement settled which the old side of a `FIX` describes.
    fn named_by(&mut self, act: &Act, items: &[Item], news: News<'_>) -> Vec<usize> {
        let ActKind::Fix { old, new: Slot::Filled(new), .. } = act.kind else { return Vec::new() };
        let reports: Vec<&Report> = news.evidence.within(act.span).collect();
        let Some((name, rest)) = reports.split_first() else { return Vec::new() };
        if matches!(new, Correction::Replaced(_)) && !rest.iter().any(|new| undoes(new, name)) {
            return Vec::new();
        }
        let writer = End::of(&news.evidence.sent.from);
        let side = news.model.of_side(old);
        let mut found = match side.acts.first().map(|act| &act.kind) {
            Some(&ActKind::Answer { number, .. }) => self.look_up([Key::Answer(writer, number)], items),
            // To take back a request or a promise undoes nothing that was reported.
            Some(_) if Debt::of(&side.acts[0]).is_some() => Vec::new(),
            // What was said of a pull request is taken back with its state.
            _ if !side.standings().is_empty() => Vec::new(),
            _ => self.described_by(&name.terms, writer, items),
        };
        let place = |&id: &usize| items[id].settled.map(|settled| settled.by);
        let latest = found.iter().map(place).max().flatten();
        found.retain(|id| place(id) == latest);
        found
    }

    fn described_by(&mut self, name: &Terms, writer: End, items: &[Item]) -> Vec<usize> {
        let words = name.lemmas().map(|lemma| Key::Word(writer, lemma));
        let mut found = self.look_up(words.chain(name.pull_requests().map(Key::Pull)), items);
        let is_it = |(terms, by): &(Terms, End)| *by == writer && describes(name, terms, false);
        found.retain(|id| self.terms.get(id).is_some_and(is_it));
        found
    }
}

/// Whether the new side of a `FIX` says that the old is not so, and does not only mend a figure in it.
fn undoes(new: &Report, old: &Report) -> bool {
    let is_short = new.role == Role::Pending || new.is_partial || new.has(Sense::Restriction);
    is_short || new.is_adverse() || compare(&old.terms, &new.terms) == Match::Opposed
}

/// Whether it is a pull request's state that settled an item. A head that was given stays given.
fn rests_on_state(rule: Rule) -> bool {
    use Rule::{ConditionMet, InFinishedWork, MergeGiven, StatusReached, WorkEnded};
    matches!(rule, StatusReached | ConditionMet | WorkEnded | InFinishedWork | MergeGiven)
}
