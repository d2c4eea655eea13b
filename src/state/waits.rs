//! What waits for what, by holds and by merge orders, and the loops in that.

use super::conflict::{Conflict, ConflictKind};
use super::holds::holds_merge;
use super::index::{Frequencies, Index};
use super::item::{Debt, Open};
use super::ledger::Ledger;
use super::orders::Orders;
use super::party::{Party, Place};
use super::pulls::Pulls;
use crate::model::loops;
use crate::text::listed;
use crate::vocabulary::Lemma;
use rustc_hash::FxHashSet;

/// The rarest things of a hold, any of which another hold may wait for it by.
const NAMING_THINGS: usize = 3;

/// One thing that cannot go ahead before another.
#[derive(Clone, Debug)]
pub struct Wait {
    pub waiting: String,
    pub awaited: String,
    /// Each of those, if it is a pull request.
    pub waiting_number: Option<u64>,
    pub awaited_number: Option<u64>,
    /// False for a merge order.
    pub is_hold: bool,
    pub by: Party,
    pub place: Place,
}

/// All that still waits. A pull request that is merged or closed waits for nothing, and holds nothing up.
pub fn waits(ledger: &Ledger, orders: &Orders, pulls: &Pulls, frequencies: &Frequencies) -> Vec<Wait> {
    let mut waits = of_holds(ledger, pulls, frequencies);
    for (order, live) in orders.standing(pulls) {
        waits.extend(live.windows(2).map(|pair| Wait {
            waiting: format!("#{}", pair[1]),
            awaited: format!("#{}", pair[0]),
            waiting_number: Some(pair[1]),
            awaited_number: Some(pair[0]),
            is_hold: false,
            by: order.by.clone(),
            place: order.place,
        }));
    }
    waits
}

fn of_holds(ledger: &Ledger, pulls: &Pulls, frequencies: &Frequencies) -> Vec<Wait> {
    let is_held = |&id: &usize| ledger.open[id].kind == Debt::Hold && ledger.items[id].settled.is_none();
    let holds: Vec<usize> = (0..ledger.open.len()).filter(is_held).collect();
    let (mut by_word, mut labels) = (Index::<Lemma>::default(), FxHashSet::default());
    for &id in holds.iter().filter(|&&id| labels.insert(held_things(&ledger.open[id], pulls))) {
        by_word.file(frequencies.rarest(&ledger.open[id].terms, NAMING_THINGS), id);
    }
    let mut waits = Vec::new();
    for &id in &holds {
        let hold = &ledger.open[id];
        let Some(awaited) = hold.awaited() else { continue };
        let merges = awaited.merges().iter().filter_map(|&pull| pulls.resolve(pull));
        let mut ends: Vec<String> =
            merges.filter(|&number| !pulls.is_over(number)).map(|number| format!("#{number}")).collect();
        if ends.is_empty() {
            let others =
                by_word.look_up(awaited.terms.lemmas(), |_, _| true).into_iter().filter(|&other| other != id);
            let held = others.map(|other| &ledger.open[other]).find(|other| awaited.names(&other.terms));
            ends = held.map_or(vec![awaited.written.clone()], |other| held_things(other, pulls));
        }
        for waiting in held_things(hold, pulls) {
            waits.extend(ends.iter().map(|awaited| Wait {
                waiting: waiting.clone(),
                awaited: awaited.clone(),
                waiting_number: number_of(&waiting).filter(|_| holds_merge(hold)),
                awaited_number: number_of(awaited),
                is_hold: true,
                by: hold.sent.from.clone(),
                place: ledger.items[id].place,
            }));
        }
    }
    waits
}

/// The pull requests that a hold keeps from merging, or else its own words.
fn held_things(hold: &Open, pulls: &Pulls) -> Vec<String> {
    if hold.targets.is_empty() {
        return vec![hold.written.clone()];
    }
    hold.targets.iter().filter(|&&number| !pulls.is_over(number)).map(|number| format!("#{number}")).collect()
}

/// The pull request that an end of a [`Wait`] names.
pub fn number_of(label: &str) -> Option<u64> {
    label.strip_prefix('#')?.parse().ok()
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
    let step = |wait: &&Wait| {
        if wait.is_hold {
            return format!("{} waits for {}", wait.waiting, wait.awaited);
        }
        format!("{} puts {} before {}", wait.by.or("an order"), wait.awaited, wait.waiting)
    };
    let more = (found.len() > SHOWN).then(|| format!("{} more", found.len() - SHOWN));
    format!("{}, so none can go first.", listed(found.iter().take(SHOWN).map(step).chain(more), "and"))
}
