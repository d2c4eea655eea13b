//! Upstream's model of whether loading brevity pays, in input-token equivalents.

use serde::Deserialize;

/// Version 0.5 of the specification, by the tokenizer that counts the dictionaries.
pub const SPEC_TOKENS: usize = 2618;
/// What an agent carries so that it can load the rest on demand.
const STUB_TOKENS: f64 = 138.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    Always,
    FirstMessage,
    HubFirst,
}

/// Each with its name and what it means.
pub const POLICIES: [(Policy, &str, &str); 3] = [
    (Policy::Always, "always", "every agent loads it at the start"),
    (Policy::FirstMessage, "first-message", "each agent loads it at its first message"),
    (Policy::HubFirst, "hub-first", "agents past break-even at the start, the others at their first message"),
];

#[derive(Debug, Deserialize)]
pub struct Agent {
    /// Model calls.
    pub turns: u32,
    pub sent: u32,
    pub received: u32,
    /// The call at which its first message comes. By default messages are evenly spread.
    pub first: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct CostModel {
    /// Tokens that an agent loads.
    pub load: f64,
    /// Tokens that one message saves.
    pub saving: f64,
    /// Prices, with an uncached input token as 1.
    pub output: f64,
    pub write: f64,
    pub read: f64,
}

impl CostModel {
    fn carrying(&self, tokens: f64, calls: f64) -> f64 {
        tokens * (self.write + self.read * calls)
    }

    /// Messages that pay for the load, if `sent_share` of them are sent. None if no number would.
    pub fn break_even(&self, turns: u32, sent_share: f64) -> Option<u64> {
        let price = sent_share * self.output + (1.0 - sent_share) * self.write;
        let gain = self.saving * (price + self.read * f64::from(turns) / 2.0);
        // The margin keeps a rounding error from adding a message to an exact quotient.
        (gain > 0.0).then(|| (self.carrying(self.load, f64::from(turns)) / gain - 1e-9).ceil() as u64)
    }

    pub fn net(&self, team: &[Agent], policy: Policy) -> i64 {
        team.iter().map(|agent| self.net_of(agent, policy)).sum::<f64>().round() as i64
    }

    fn net_of(&self, agent: &Agent, policy: Policy) -> f64 {
        let [turns, sent, received] = [agent.turns, agent.sent, agent.received].map(f64::from);
        let messages = sent + received;
        let remaining = turns - agent.first.unwrap_or(turns / (messages + 1.0));
        let (carried, late_load) = match messages > 0.0 {
            true => (self.read * remaining * (messages + 1.0) / 2.0, self.carrying(self.load, remaining)),
            false => (0.0, 0.0),
        };
        let is_hub = messages > 0.0
            && self.break_even(agent.turns, sent / messages).is_some_and(|needed| messages >= needed as f64);
        let cost = match policy {
            Policy::Always => self.carrying(self.load, turns),
            Policy::HubFirst if is_hub => self.carrying(self.load, turns),
            _ => late_load + self.carrying(STUB_TOKENS, turns),
        };
        self.saving * (sent * self.output + received * self.write + carried) - cost
    }
}
