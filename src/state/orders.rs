//! The merge orders in force, and the merges that go against them.

use super::authors::PullRef;
use super::conflict::{Conflict, ConflictKind};
use super::index::Index;
use super::news::News;
use super::party::{Party, Place};
use super::pull::Moment;
use super::pulls::Pulls;
use crate::limits::CLAUSE_THINGS;
use crate::model::{Act, ActKind, AtomKind, Comparison, Correction, Model, Order, Phrase, Slot, Word};
use crate::text::Span;
use crate::vocabulary::{Sense, Status, Verb};

#[derive(Clone)]
pub struct Sequence {
    /// Earliest first.
    pulls: Vec<PullRef>,
    pub by: Party,
    pub place: Place,
    is_replaced: bool,
}

/// A merge, with what an order had put before it.
#[derive(Clone)]
struct Jump {
    order: usize,
    number: u64,
    earlier: Vec<PullRef>,
    place: Place,
    moment: Moment,
}

#[derive(Clone, Default)]
pub struct Orders {
    all: Vec<Sequence>,
    index: Index<PullRef>,
    jumps: Vec<Jump>,
}

/// What one statement does to the orders in force.
#[derive(Default)]
struct Change {
    /// No order between any two of these stands.
    freed: Vec<PullRef>,
    sequence: Vec<PullRef>,
}

impl Orders {
    pub fn add(&mut self, news: News<'_>) {
        for act in news.model.acts.iter().filter(|act| act.condition.is_none()) {
            if let Some(change) = change(act, news) {
                self.apply(change, act, news);
            }
        }
        for (&number, update) in news.updates.iter().filter(|(_, update)| update.has_landed) {
            self.note_merge(number, update.span, news);
        }
    }

    fn naming(&mut self, pulls: impl Iterator<Item = PullRef>, known: &Pulls) -> Vec<usize> {
        let keys = pulls.flat_map(|pull| match known.resolve(pull) {
            Some(number) => known.authors.refs_to(number).collect(),
            None => vec![pull],
        });
        self.index.look_up(keys, |_, id| !self.all[id].is_replaced)
    }

    fn apply(&mut self, change: Change, act: &Act, news: News<'_>) {
        let (sent, pulls) = (&news.evidence.sent, news.pulls);
        let is_correction =
            news.evidence.has_cue(Sense::Correction, act.span, None) || act.authority.is_some();
        let (freed, sequence) = (bound(&change.freed, pulls), bound(&change.sequence, pulls));
        for id in self.naming(freed.iter().chain(&sequence).copied(), pulls) {
            let old = &mut self.all[id];
            let own = bound(&old.pulls, pulls);
            let is_freed = own.iter().filter(|pull| freed.contains(pull)).count() > 1;
            let is_against =
                !own.iter().filter_map(|pull| sequence.iter().position(|other| other == pull)).is_sorted();
            let may_replace = old.place.message != sent.index && (old.by.may_be(&sent.from) || is_correction);
            old.is_replaced = may_replace && (is_freed || is_against || own == sequence);
        }
        if sequence.len() > 1 {
            self.index.file(sequence.iter().copied(), self.all.len());
            self.all.push(Sequence {
                pulls: sequence,
                by: sent.from.clone(),
                place: sent.place(act.span),
                is_replaced: false,
            });
        }
    }

    fn note_merge(&mut self, number: u64, span: Span, news: News<'_>) {
        let (sent, pulls) = (&news.evidence.sent, news.pulls);
        let moment = Moment { message: sent.index, at: pulls.get(number).and_then(|pull| pull.merged_at) };
        for order in self.naming([PullRef::Number(number)].into_iter(), pulls) {
            let all = bound(&self.all[order].pulls, pulls);
            let earlier = all.into_iter().take_while(|&pull| pull != PullRef::Number(number)).collect();
            if self.all[order].place.message < sent.index {
                self.jumps.push(Jump { order, number, earlier, place: sent.place(span), moment });
            }
        }
    }

    /// Each order that stands, with those of its pull requests that are still to be merged.
    pub fn standing<'a>(&'a self, pulls: &'a Pulls) -> impl Iterator<Item = (&'a Sequence, Vec<u64>)> {
        self.all.iter().filter(|order| !order.is_replaced).map(|order| {
            let numbers = order.pulls.iter().filter_map(|&pull| pulls.resolve(pull));
            (order, numbers.filter(|&number| !pulls.is_over(number)).collect())
        })
    }

    pub fn conflicts<'a>(&'a self, pulls: &'a Pulls) -> impl Iterator<Item = Conflict> {
        self.jumps.iter().filter(|jump| pulls.is(jump.number, Status::Merged)).filter_map(|jump| {
            let order = Some(&self.all[jump.order]).filter(|order| !order.is_replaced)?;
            let passed = jump.earlier.iter().filter(|&&pull| pulls.was_live_at(pull, jump.moment));
            let first = passed.filter_map(|&pull| pulls.resolve(pull)).next()?;
            let message = format!(
                "#{} was merged, though {} put #{first} before it, and no message shows that this came first.",
                jump.number,
                order.by.or("an order")
            );
            Some(Conflict::new(ConflictKind::Order, message, [order.place, jump.place]))
        })
    }

    pub fn is_cut(&self) -> bool {
        self.index.is_cut
    }
}

/// With the numbers of those that have been opened.
fn bound(refs: &[PullRef], pulls: &Pulls) -> Vec<PullRef> {
    refs.iter().map(|&pull| pulls.bound(pull)).collect()
}

fn change(act: &Act, news: News<'_>) -> Option<Change> {
    let model = news.model;
    if let ActKind::Order(Slot::Filled(Order::Any(items))) = act.kind {
        return Some(Change { freed: each_named(model, &model.words(items), news), ..Change::default() });
    }
    if let ActKind::Fix { old, new: Slot::Filled(new), .. } = act.kind {
        return correction(&model.of_side(old), new, news);
    }
    // To accept another's order is to give up one's own.
    let may_order = matches!(act.kind, ActKind::Order(_) | ActKind::Accept { .. } | ActKind::Decide(_));
    may_order.then(|| Change { sequence: sequence_in(model, act.text, news), ..Change::default() })
}

fn correction(old: &Model<'_>, new: Correction, news: News<'_>) -> Option<Change> {
    let words = old.words(Span::whole(old.text()));
    let speaks_of_order = |word: &Word| {
        word.has(Sense::Order) || matches!(word.atom.kind, AtomKind::Verb(Verb::Order) | AtomKind::Compare(_))
    };
    if !words.iter().any(speaks_of_order) {
        return None;
    }
    let sequence = match new {
        Correction::Replaced(new) => {
            let side = news.model.of_side(new);
            sequence_in(&side, Span::whole(side.text()), news)
        }
        Correction::Withdrawn(_) => Vec::new(),
    };
    Some(Change { freed: [each_named(old, &words, news), sequence.clone()].concat(), sequence })
}

/// The pull request of each item of `a > b > c`, in an `ORDER` or in any other phrase.
fn sequence_in(model: &Model<'_>, phrase: Phrase, news: News<'_>) -> Vec<PullRef> {
    let is_sign =
        |word: &Word| word.atom.kind == AtomKind::Compare(Comparison::Greater) && !word.atom.bracketed;
    let items: Vec<Vec<Word>> = match model.act_at(phrase.start).map(|act| &act.kind) {
        Some(ActKind::Order(Slot::Filled(Order::Sequence(items)))) => {
            items.iter().map(|&item| model.words(item)).collect()
        }
        _ => model.words(phrase).split(is_sign).map(<[Word]>::to_vec).collect(),
    };
    let named = items.iter().filter_map(|item| news.pulls.authors.named(model, item, &news.evidence.sent));
    named.take(CLAUSE_THINGS).collect()
}

fn each_named(model: &Model<'_>, words: &[Word], news: News<'_>) -> Vec<PullRef> {
    let named = words.chunks(1).filter_map(|word| news.pulls.authors.named(model, word, &news.evidence.sent));
    named.take(CLAUSE_THINGS).collect()
}
