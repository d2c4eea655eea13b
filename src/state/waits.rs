//! What waits for what, by holds and by merge orders, and the loops in that.

use super::conflict::{Conflict, ConflictKind};
use super::evidence::Evidence;
use super::item::{Debt, Open};
use super::ledger::Ledger;
use super::party::{Party, Place};
use super::pulls::Pulls;
use crate::limits::MATCHED_ITEMS;
use crate::model::{ActKind, AtomKind, Correction, Model, Order, Phrase, RefKind, Slot, Word, loops};
use crate::text::{Span, listed};
use crate::vocabulary::{Sense, Verb};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// Pull requests of one `ORDER` that are read.
const MAX_ORDERED: usize = 32;

/// One thing that cannot go ahead before another.
#[derive(Clone, Debug)]
pub struct Wait {
    pub waiting: String,
    pub awaited: String,
    /// False for a merge order.
    pub is_hold: bool,
    pub by: Party,
    pub place: Place,
}

struct Sequence {
    /// Earliest first.
    numbers: Vec<u64>,
    by: Party,
    place: Place,
}

/// The merge orders in force.
#[derive(Default)]
pub struct Orders(VecDeque<Sequence>);

impl Orders {
    pub fn add(&mut self, model: &Model<'_>, evidence: &Evidence, pulls: &Pulls) {
        let sent = &evidence.sent;
        let numbers = |phrase: Phrase| -> Vec<u64> {
            let requests = model.refs_in(phrase).filter(|found| found.kind != RefKind::Issue);
            requests.map(|found| found.first).take(MAX_ORDERED).collect()
        };
        let statements = model.acts.iter().filter(|act| act.condition.is_none());
        let orders = statements.filter_map(|act| match &act.kind {
            ActKind::Order(Slot::Filled(Order::Sequence(items))) => {
                let firsts = items.iter().filter_map(|&item| numbers(item).first().copied());
                Some((act, Vec::new(), firsts.take(MAX_ORDERED).collect()))
            }
            &ActKind::Order(Slot::Filled(Order::Any(items))) => Some((act, numbers(items), Vec::new())),
            &ActKind::Fix { old, new: Slot::Filled(new), .. } => {
                let is_order = is_about_order(&model.of_side(old));
                let new = if let Correction::Replaced(new) = new {
                    written_order(model.written(new))
                } else {
                    Vec::new()
                };
                is_order.then(|| {
                    (
                        act,
                        written_numbers(model.written(old))
                            .chain(new.iter().copied())
                            .take(MAX_ORDERED)
                            .collect(),
                        new,
                    )
                })
            }
            // To accept another's order is to give up one's own.
            ActKind::Accept { .. } => {
                let accepted = written_order(model.written(act.text));
                (accepted.len() > 1).then(|| (act, Vec::new(), accepted))
            }
            _ => None,
        });
        for (act, voided, sequence) in orders.take(MATCHED_ITEMS) {
            let may_replace = |old: &Sequence| {
                old.by.may_be(&sent.from) || evidence.has_cue(Sense::Correction, act.span, None)
            };
            self.0.retain(|old| {
                let is_voided = old.numbers.iter().filter(|number| voided.contains(number)).count() > 1;
                let is_replaced =
                    may_replace(old) && (is_voided || old.is_against(&sequence) || old.numbers == sequence);
                old.place.message == sent.index || !is_replaced
            });
            let new = Sequence { numbers: sequence, by: sent.from.clone(), place: sent.place(act.span) };
            self.0.extend((new.numbers.len() > 1).then_some(new));
        }
        if self.0.len() > MATCHED_ITEMS {
            self.0.retain(|order| order.numbers.iter().filter(|&&number| !pulls.is_over(number)).count() > 1);
            self.0.drain(..self.0.len().saturating_sub(MATCHED_ITEMS * 3 / 4));
        }
    }
}

impl Sequence {
    fn is_against(&self, other: &[u64]) -> bool {
        !self.numbers.iter().filter_map(|number| other.iter().position(|own| own == number)).is_sorted()
    }
}

/// Whether the old side of a `FIX` is an `ORDER`, or speaks of one.
fn is_about_order(old: &Model<'_>) -> bool {
    let is_sign = |word: &Word| {
        word.has(Sense::Order) || matches!(word.atom.kind, AtomKind::Verb(Verb::Order) | AtomKind::Compare(_))
    };
    old.words(Span::whole(old.text())).iter().any(is_sign)
}

/// The numbers after each `#`, in a quote too.
fn written_numbers(text: &str) -> impl Iterator<Item = u64> {
    text.split('#').skip(1).filter_map(|rest| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok())
}

/// `#1 > #2` inside another statement.
fn written_order(text: &str) -> Vec<u64> {
    text.split(" > ").filter_map(|item| written_numbers(item).next()).take(MAX_ORDERED).collect()
}

/// All that still waits. A pull request that is merged or closed waits for nothing, and holds nothing up.
pub fn waits(ledger: &Ledger, orders: &Orders, pulls: &Pulls) -> Vec<Wait> {
    let holds: Vec<&Open> = ledger.open.iter().filter(|open| open.kind == Debt::Hold).collect();
    let mut waits = Vec::new();
    for hold in &holds {
        let Some(awaited) = &hold.awaited else { continue };
        let merges = awaited.merges().iter().filter(|&&number| !pulls.is_over(number));
        let mut ends: Vec<String> = merges.map(|number| format!("#{number}")).collect();
        if awaited.merges().is_empty() {
            let is_awaited = |other: &&&Open| other.item != hold.item && awaited.names(&other.terms);
            let held = holds.iter().find(is_awaited);
            ends.extend(held.map_or(vec![awaited.written.clone()], |other| held_things(other)));
        }
        let (by, place) = (&hold.sent.from, ledger.items[hold.item].place);
        for waiting in held_things(hold) {
            let wait = |awaited: &String| Wait {
                waiting: waiting.clone(),
                awaited: awaited.clone(),
                is_hold: true,
                by: by.clone(),
                place,
            };
            waits.extend(ends.iter().map(wait));
        }
    }
    for Sequence { numbers, by, place } in &orders.0 {
        let live: Vec<String> = numbers
            .iter()
            .filter(|&&number| !pulls.is_over(number))
            .map(|number| format!("#{number}"))
            .collect();
        waits.extend(live.windows(2).map(|pair| Wait {
            waiting: pair[1].clone(),
            awaited: pair[0].clone(),
            is_hold: false,
            by: by.clone(),
            place: *place,
        }));
    }
    waits
}

/// The pull requests that a hold keeps from merging, or else its own words.
fn held_things(hold: &Open) -> Vec<String> {
    match &hold.targets[..] {
        [] => vec![hold.written.clone()],
        numbers => numbers.iter().take(4).map(|number| format!("#{number}")).collect(),
    }
}

/// Loops of holds, then of orders, then those that take both.
pub fn conflicts(waits: &[Wait]) -> Vec<Conflict> {
    let (mut conflicts, mut reported) = (Vec::new(), FxHashSet::default());
    for only_holds in [Some(true), Some(false), None] {
        let is_taken = |wait: &&Wait| match only_holds {
            Some(is_hold) => wait.is_hold == is_hold,
            None => !reported.contains(&wait.place),
        };
        let taken: Vec<&Wait> = waits.iter().filter(is_taken).collect();
        let edges: Vec<_> = taken.iter().map(|wait| (&wait.waiting, &wait.awaited)).collect();
        for found in loops(&edges) {
            let found: Vec<&Wait> = found.into_iter().map(|index| taken[index]).collect();
            // Within one message it is a self-contradiction.
            if found.iter().any(|wait| wait.place.message != found[0].place.message) {
                reported.extend(found.iter().map(|wait| wait.place));
                let kind =
                    if only_holds == Some(false) { ConflictKind::Order } else { ConflictKind::Deadlock };
                conflicts.push(Conflict::new(kind, describe(&found), found.iter().map(|wait| wait.place)));
            }
        }
    }
    conflicts
}

fn describe(found: &[&Wait]) -> String {
    const SHOWN: usize = 6;
    let step = |wait: &&Wait| match wait.is_hold {
        true => format!("{} waits for {}", wait.waiting, wait.awaited),
        false => format!("{} puts {} before {}", wait.by.or("an order"), wait.awaited, wait.waiting),
    };
    let more = (found.len() > SHOWN).then(|| format!("{} more", found.len() - SHOWN));
    format!("{}, so none can go first.", listed(found.iter().take(SHOWN).map(step).chain(more), "and"))
}
