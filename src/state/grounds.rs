//! What each settled item was settled by, so that taking that back reopens it.

use super::evidence::{Report, Role};
use super::filing::End;
use super::index::Index;
use super::item::{Debt, Item};
use super::news::News;
use super::release::describes;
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

#[derive(Default)]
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

    /// The items whose settlement the message withdraws or corrects.
    pub fn taken_back(&mut self, items: &[Item], news: News<'_>) -> Vec<usize> {
        let mut found = Vec::new();
        for (&number, update) in news.updates {
            let Some(since) = update.retracts_since else { continue };
            let rests_on_it = |&id: &usize| {
                items[id].settled.is_some_and(|settled| {
                    settled.by.message >= since && rests_on_state(items[id].kind, settled.rule)
                })
            };
            found.extend(self.look_up([Key::Pull(number)], items).into_iter().filter(rests_on_it));
        }
        for act in news.model.acts.iter().filter(|act| act.condition.is_none() && news.evidence.takes_back) {
            found.extend(self.named_by(act, items, news));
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
        let undoes = |new: &&Report| {
            new.role == Role::Pending
                || new.is_adverse()
                || new.is_partial
                || new.has(Sense::Restriction)
                || compare(&name.terms, &new.terms) == Match::Opposed
        };
        if matches!(new, Correction::Replaced(_)) && !rest.iter().any(undoes) {
            return Vec::new();
        }
        let writer = End::of(&news.evidence.sent.from);
        let side = news.model.of_side(old);
        let mut found = match side.acts.first().map(|act| &act.kind) {
            Some(&ActKind::Answer { number, .. }) => self.look_up([Key::Answer(writer, number)], items),
            // To take back a request or a promise undoes nothing that was reported.
            Some(_) if Debt::of(&side.acts[0]).is_some() => Vec::new(),
            _ => {
                let words = name.terms.lemmas().map(|lemma| Key::Word(writer, lemma));
                let keys: Vec<Key> = words.chain(name.terms.pull_requests().map(Key::Pull)).collect();
                let mut found = self.look_up(keys, items);
                let is_state = !side.standings().is_empty();
                found.retain(|id| {
                    !is_state
                        && self
                            .terms
                            .get(id)
                            .is_some_and(|(terms, by)| *by == writer && describes(&name.terms, terms, false))
                });
                found
            }
        };
        let place = |&id: &usize| items[id].settled.map(|settled| settled.by);
        let latest = found.iter().map(place).max().flatten();
        found.retain(|id| place(id) == latest);
        found
    }
}

/// Whether it is a pull request's state that settled an item. A head that was given stays given.
fn rests_on_state(kind: Debt, rule: Rule) -> bool {
    match rule {
        Rule::StatusReached | Rule::ConditionMet | Rule::WorkEnded | Rule::InFinishedWork => true,
        Rule::MergeGiven => kind == Debt::Reply,
        _ => false,
    }
}
