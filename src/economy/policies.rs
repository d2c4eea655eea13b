//! What a team gains or loses under each way of loading brevity.

use super::cost::{Agent, CostModel, Traffic};

/// What an agent carries so that it can load the rest on demand.
const STUB_TOKENS: f64 = 138.0;
/// How likely an agent outside the team is to be a message's other end, against one inside.
const UNLISTED_WEIGHT: f64 = 0.0001;
/// The fit ends when each agent's messages are accounted for to within this many.
const TOLERANCE: f64 = 0.01;
/// Totals that no team could have never fit, so the rounds are bounded, alone and times the agents.
const MAX_ROUNDS: usize = 20_000;
const MAX_STEPS: usize = 100_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Policy {
    Always,
    FirstMessage,
    HubFirst,
    HubOnly,
    /// With the tokens of the card from which the others learn to read brevity.
    HubReader(f64),
}

impl Policy {
    pub fn all(reader_tokens: Option<f64>) -> Vec<Self> {
        let fixed = [Self::Always, Self::FirstMessage, Self::HubFirst, Self::HubOnly];
        fixed.into_iter().chain(reader_tokens.map(Self::HubReader)).collect()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Always => "always",
            Self::FirstMessage => "first-message",
            Self::HubFirst => "hub-first",
            Self::HubOnly => "hub-only",
            Self::HubReader(_) => "hub-reader",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Always => "every agent loads it at the start",
            Self::FirstMessage => "each agent loads it at its first message",
            Self::HubFirst => "hubs at the start, the others at their first message",
            Self::HubOnly => "only hubs load it, and use it between themselves",
            Self::HubReader(_) => "hubs write it to everyone; the others load a card for reading it",
        }
    }
}

/// An agent with its place in a team.
pub struct Member<'a> {
    model: &'a CostModel,
    agent: &'a Agent,
    pub is_hub: bool,
    with_hubs: Traffic,
}

pub struct Team<'a> {
    pub members: Vec<Member<'a>>,
}

impl<'a> Team<'a> {
    pub fn new(model: &'a CostModel, agents: &[&'a Agent]) -> Self {
        let hubs: Vec<bool> = agents.iter().map(|agent| model.is_hub(agent)).collect();
        let members = agents.iter().zip(&hubs).zip(traffic_with_hubs(agents, &hubs));
        let member = |((&agent, &is_hub), with_hubs)| Member { model, agent, is_hub, with_hubs };
        Self { members: members.map(member).collect() }
    }

    pub fn net(&self, policy: Policy) -> f64 {
        self.members.iter().map(|member| member.net(policy)).sum()
    }

    /// The most tokens that a reading card may have for the team to stay ahead. None if no card would do, or
    /// nobody would load one.
    pub fn largest_card(&self) -> Option<u64> {
        let without = self.net(Policy::HubReader(0.0));
        let per_token = without - self.net(Policy::HubReader(1.0));
        (without > 0.0 && per_token > 0.0).then(|| (without / per_token).floor() as u64)
    }
}

impl Member<'_> {
    pub fn net(&self, policy: Policy) -> f64 {
        let (model, agent) = (self.model, self.agent);
        let from_start = |tokens| model.holding(tokens, agent.calls, 0.0);
        let on_demand = |tokens, messages: f64| {
            let loaded = || model.holding(tokens, agent.calls, model.first_of(agent, messages));
            from_start(STUB_TOKENS) + if messages > 0.0 { loaded() } else { 0.0 }
        };
        let whole = from_start(model.load + model.skill_entry);
        let (short, cost) = match (policy, self.is_hub) {
            (Policy::Always, _) | (Policy::HubFirst, true) => (agent.messages, whole),
            (Policy::FirstMessage, _) | (Policy::HubFirst, false) => {
                (agent.messages, on_demand(model.load, agent.messages.total()))
            }
            (Policy::HubOnly, true) => (self.with_hubs, whole),
            (Policy::HubOnly, false) => (Traffic::default(), from_start(model.skill_entry)),
            (Policy::HubReader(_), true) => (Traffic { sent: agent.messages.sent, ..self.with_hubs }, whole),
            (Policy::HubReader(card), false) => {
                (Traffic { sent: 0.0, ..self.with_hubs }, on_demand(card, agent.messages.received))
            }
        };
        model.gain(agent, short) - cost
    }
}

/// What each agent sends to hubs and receives from them, estimated from the totals by iterative proportional
/// fitting. The matrix is never built: `i` sends `j` the product of `i`'s sending and `j`'s receiving factor.
fn traffic_with_hubs(agents: &[&Agent], hubs: &[bool]) -> Vec<Traffic> {
    let mut factors = vec![Traffic::both(1.0); agents.len()];
    for _ in 0..MAX_ROUNDS.min(MAX_STEPS / agents.len().max(1)) {
        let receivers: f64 = factors.iter().map(|factor| factor.received).sum();
        let mut error: f64 = 0.0;
        for (factor, agent) in factors.iter_mut().zip(agents) {
            let others = (receivers - factor.received).max(0.0) + UNLISTED_WEIGHT;
            error = error.max((factor.sent * others - agent.messages.sent).abs());
            factor.sent = agent.messages.sent / others;
        }
        let senders: f64 = factors.iter().map(|factor| factor.sent).sum();
        for (factor, agent) in factors.iter_mut().zip(agents) {
            let others = (senders - factor.sent).max(0.0) + UNLISTED_WEIGHT;
            error = error.max((factor.received * others - agent.messages.received).abs());
            factor.received = agent.messages.received / others;
        }
        if error < TOLERANCE {
            break;
        }
    }
    let of_hubs = || factors.iter().zip(hubs).filter(|(_, is_hub)| **is_hub).map(|(factor, _)| factor);
    let (senders, receivers): (f64, f64) =
        (of_hubs().map(|factor| factor.sent).sum(), of_hubs().map(|factor| factor.received).sum());
    let with_other_hubs = |(factor, &is_hub): (&Traffic, &bool)| {
        let own = if is_hub { *factor } else { Traffic::default() };
        Traffic {
            sent: factor.sent * (receivers - own.received),
            received: factor.received * (senders - own.sent),
        }
    };
    factors.iter().zip(hubs).map(with_other_hubs).collect()
}
