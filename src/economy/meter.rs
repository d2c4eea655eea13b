//! A team as its transcripts show it: each agent's calls, bill and messages.

use super::cost::{Agent, Prices, Traffic};
use super::tokens::count_tokens;
use crate::transcript::{Arm, Call, Log, Record};
use jiff::Timestamp;
use std::collections::BTreeMap;

/// The prices of writing to the cache that lasts five minutes, and to the one that lasts an hour.
const SHORT_WRITE: f64 = 1.25;
const LONG_WRITE: f64 = 2.0;

#[derive(Default)]
pub struct Metered {
    /// With only the messages that save something.
    pub agent: Agent,
    /// Prose included.
    pub all_messages: Traffic,
    pub bill: f64,
}

#[derive(Default)]
struct Tally {
    all: Traffic,
    short: Traffic,
    saved: Traffic,
    first: Option<Timestamp>,
}

/// Each agent that made a call, by name. With a `saving`, every message is taken to save that much, even prose.
pub fn meter(log: &Log, prices: Prices, saving: Option<f64>) -> Vec<(String, Metered)> {
    let mut tallies: BTreeMap<&str, Tally> = BTreeMap::new();
    for record in &log.records {
        let saved = saving.or_else(|| saved_by(record));
        for (name, is_sender) in [(&record.from, true), (&record.to, false)] {
            let Some(name) = name else { continue };
            tallies.entry(name).or_default().add(is_sender, saved, record.at);
        }
    }
    let metered = |(name, calls): (&String, &Vec<Call>)| {
        let Tally { all, short, saved, first } = tallies.remove(name.as_str()).unwrap_or_default();
        let calls_before = |time| calls.iter().filter(|call| call.at.is_some_and(|at| at < time)).count();
        let agent = Agent {
            calls: u32::try_from(calls.len()).unwrap_or(u32::MAX),
            messages: short,
            saving: Traffic {
                sent: saved.sent / short.sent.max(1.0),
                received: saved.received / short.received.max(1.0),
            },
            first: first.map(|time| calls_before(time) as f64),
        };
        let bill = calls.iter().map(|call| bill(call, prices)).sum();
        (name.clone(), Metered { agent, all_messages: all, bill })
    };
    log.calls.iter().map(metered).collect()
}

impl Tally {
    fn add(&mut self, is_sender: bool, saved: Option<f64>, at: Option<Timestamp>) {
        let raise = |traffic: &mut Traffic, by: f64| {
            *(if is_sender { &mut traffic.sent } else { &mut traffic.received }) += by;
        };
        raise(&mut self.all, 1.0);
        if let Some(saved) = saved {
            raise(&mut self.short, 1.0);
            raise(&mut self.saved, saved);
            self.first = self.first.or(at);
        }
    }
}

/// The share of its tokens that a message is taken to have lost, as upstream measured it for each arm.
fn shrinkage(record: &Record) -> Option<f64> {
    match record.arm {
        Some(Arm::Off) => None,
        // These two ask for short English, so their messages read as prose.
        Some(Arm::Terse) => Some(0.102),
        Some(Arm::Lite) => Some(0.087),
        Some(Arm::Brevity) | None => (!record.is_prose).then_some(0.154),
    }
}

fn saved_by(record: &Record) -> Option<f64> {
    shrinkage(record).map(|share| count_tokens(&record.text) as f64 * share / (1.0 - share))
}

/// The arms that messages were written under: the commonest first, but `off` last.
pub fn arms_in(log: &Log) -> Vec<Arm> {
    let mut counts: BTreeMap<Arm, usize> = BTreeMap::new();
    for arm in log.records.iter().filter_map(|record| record.arm) {
        *counts.entry(arm).or_default() += 1;
    }
    let mut arms: Vec<Arm> = counts.keys().copied().collect();
    arms.sort_by_key(|arm| (*arm != Arm::Off, counts[arm]));
    arms.reverse();
    arms
}

fn bill(call: &Call, prices: Prices) -> f64 {
    call.input
        + prices.output * call.output
        + SHORT_WRITE * call.short_writes
        + LONG_WRITE * call.long_writes
        + prices.read * call.reads
}

/// The model that made the most calls.
pub fn main_model(log: &Log) -> Option<&str> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for model in log.calls.values().flatten().filter_map(|call| call.model.as_deref()) {
        *counts.entry(model).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(model, _)| model)
}
