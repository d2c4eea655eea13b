//! Upstream's model of what tokens cost and what shorter messages gain, in input-token equivalents.

/// The specification, by the tokenizer that counts the dictionaries.
pub const SPEC_TOKENS: usize = 2618;
/// The model whose prices are taken when none is named.
pub const DEFAULT_MODEL: &str = "claude-opus-5-5";

/// What agents load in place of the specification and the dictionaries, under an arm that withholds those.
pub fn arm_tokens(arm: &str) -> usize {
    match arm {
        "lite" => 339,
        "terse" => 167,
        _ => 0,
    }
}

/// The price of reading a token from a model's cache. Its name may end in a date or a tag.
pub fn read_price(model: &str) -> f64 {
    let prices = [(DEFAULT_MODEL, 0.05), ("claude-fable-5-1", 0.025), ("claude-mythos-5-1", 0.025)];
    prices.iter().find(|(name, _)| model.starts_with(name)).map_or(0.1, |&(_, price)| price)
}

/// With an uncached input token as 1.
#[derive(Clone, Copy, Debug)]
pub struct Prices {
    pub output: f64,
    pub write: f64,
    pub read: f64,
}

impl Prices {
    /// The same where this share of calls finds the cache expired, and writes it again.
    pub fn with_misses(self, share: f64) -> Self {
        Self { read: self.read + share * (self.write - self.read), ..self }
    }
}

/// An amount for each direction of an agent's messages.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    pub sent: f64,
    pub received: f64,
}

impl Traffic {
    pub fn both(amount: f64) -> Self {
        Self { sent: amount, received: amount }
    }

    pub fn total(self) -> f64 {
        self.sent + self.received
    }
}

#[derive(Clone, Debug, Default)]
pub struct Agent {
    pub calls: u32,
    pub messages: Traffic,
    /// The tokens that one message saves.
    pub saving: Traffic,
    /// The call at which its first message comes, if that is known.
    pub first: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct CostModel {
    pub prices: Prices,
    /// Tokens that an agent loads.
    pub load: f64,
    /// Tokens of the plugin's entry in the list of skills.
    pub skill_entry: f64,
    /// Times in a session that a compaction or a resume loads everything again.
    pub reinjections: f64,
    /// Calls after which it is loaded again in any case.
    pub reinject_every: Option<u32>,
    /// Whether an agent's first message comes at once. Otherwise its messages are evenly spread.
    pub starts_with_message: bool,
}

impl CostModel {
    /// What it costs to load `tokens` at call `at`, and keep them until the last.
    pub(super) fn holding(&self, tokens: f64, calls: u32, at: f64) -> f64 {
        let (calls, Prices { write, read, .. }) = (f64::from(calls), self.prices);
        let occasional = if calls > 0.0 { self.reinjections * (calls - at) / calls } else { 0.0 };
        let periodic = self
            .reinject_every
            .map(f64::from)
            .map_or(0.0, |every| ((calls / every).ceil() - 1.0 - (at / every).floor()).max(0.0));
        tokens * (write * (1.0 + occasional + periodic) + read * (calls - at))
    }

    /// The call at which the first of so many messages comes.
    pub(super) fn first_of(&self, agent: &Agent, messages: f64) -> f64 {
        let calls = f64::from(agent.calls);
        let assumed = if self.starts_with_message { 0.0 } else { calls / (messages + 1.0) };
        agent.first.unwrap_or(assumed).min(calls)
    }

    /// What the agent gains if so many of its messages are in brevity.
    pub(super) fn gain(&self, agent: &Agent, short: Traffic) -> f64 {
        let messages = agent.messages.total();
        if messages == 0.0 {
            return 0.0;
        }
        let remaining = f64::from(agent.calls) - self.first_of(agent, messages);
        let rereads = remaining * (messages + 1.0) / (2.0 * messages);
        self.worth(agent.saving, short, rereads)
    }

    /// A saved token is not written once, and is not read again at each later call.
    fn worth(&self, saving: Traffic, messages: Traffic, rereads: f64) -> f64 {
        let Prices { output, write, read } = self.prices;
        saving.sent * messages.sent * (output + read * rereads)
            + saving.received * messages.received * (write + read * rereads)
    }

    /// How many messages, in the agent's mix of sent and received, pay for holding `tokens`. None if no number would.
    fn messages_to_pay_for(&self, tokens: f64, agent: &Agent) -> Option<u64> {
        let gain = self.worth(agent.saving, agent.messages, f64::from(agent.calls) / 2.0);
        let needed = self.holding(tokens, agent.calls, 0.0) * agent.messages.total() / gain;
        // The margin keeps a rounding error from adding a message to an exact quotient.
        (gain > 0.0).then(|| (needed - 1e-9).ceil() as u64)
    }

    pub fn break_even(&self, agent: &Agent) -> Option<u64> {
        self.messages_to_pay_for(self.load + self.skill_entry, agent)
    }

    /// Whether its own messages pay for its load.
    pub(super) fn is_hub(&self, agent: &Agent) -> bool {
        self.messages_to_pay_for(self.load, agent)
            .is_some_and(|needed| agent.messages.total() >= needed as f64)
    }
}
